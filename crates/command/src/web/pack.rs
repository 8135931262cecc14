//! All that a page needs of one sketch, which `web/pack.js` reads.

use super::assets::{self, Asset};
use super::mentions::Mentions;
use super::module::Module;
use crate::Result;
use crate::advice::Advice;
use serde_json::json;
use sketchcade_engine::basics::key::Key;
use sketchcade_engine::canvas::font::latin;
use sketchcade_engine::system::page_host::FONT;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use ttf_parser::Face;

pub struct Pack {
    /// The sketch's name, as its replays have it.
    pub name: String,
    /// The title shown until the sketch has started, and in the preview of a link.
    pub title: String,
    /// Pages with the same `store` on one site share their best score and saved data.
    pub store: String,
    /// The name of an older store, which is read while `store` is still empty.
    pub former_store: String,
    /// The sketch's own files. The first has `main` and the tweaks.
    pub sources: Vec<PathBuf>,
    pub wasm: Vec<u8>,
    /// For the author. It is never put into a page.
    pub hint: Option<Advice>,
    pub assets: Vec<Asset>,
    /// Each replay's name and text. `#included=0` in the address plays the first.
    pub replays: Vec<(String, String)>,
    pub has_whole_font: bool,
    keys: Vec<Key>,
}

impl Pack {
    /// `homes` are as for [`assets::gather`].
    pub fn new(name: &str, module: Module, homes: &[&Path]) -> Result<Pack> {
        let Mentions { mut texts, keys, title } = Mentions::of(&module.sources);
        let assets = assets::gather(homes, &mut texts)?;
        let has_whole_font = needs_whole_font(&texts, &assets);
        let title = title.unwrap_or(name.into());
        Ok(Pack {
            sources: module.sources,
            name: name.into(),
            title,
            store: name.into(),
            former_store: name.into(),
            wasm: module.wasm,
            hint: module.hint,
            assets,
            replays: Vec::new(),
            has_whole_font,
            keys,
        })
    }

    /// The pack's bytes: the length of a JSON header as a little-endian `u32`, that header, and then each
    /// asset.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut entries = Vec::new();
        let mut contents = Vec::new();
        if self.has_whole_font {
            entries.push(json!({ "key": FONT, "length": notosans::REGULAR_TTF.len(), "isPhoto": false }));
            contents.push(notosans::REGULAR_TTF);
        }
        for Asset { key, bytes, is_photo, .. } in &self.assets {
            entries.push(json!({ "key": key, "length": bytes.len(), "isPhoto": is_photo }));
            contents.push(bytes);
        }
        let Pack { name, store, former_store, keys, replays, .. } = self;
        let list = json!({ "name": name, "store": store, "formerStore": former_store, "keys": keys, "replays": replays, "assets": entries });
        let list = list.to_string();
        [&(list.len() as u32).to_le_bytes(), list.as_bytes(), &contents.concat()].concat()
    }
}

/// The whole built-in font is seven times the size of its Latin letters, so it is packed only if the sketch has
/// letters that no other font covers.
fn needs_whole_font(texts: &BTreeSet<String>, assets: &[Asset]) -> bool {
    let own: Vec<Face> = assets.iter().flat_map(|asset| Face::parse(&asset.bytes, 0)).collect();
    let whole: Vec<Face> = Face::parse(notosans::REGULAR_TTF, 0).into_iter().collect();
    let has = |fonts: &[Face], letter| fonts.iter().any(|font| font.glyph_index(letter).is_some());
    let mut letters: BTreeSet<char> = texts.iter().flat_map(|text| text.chars()).collect();
    // U+200D, the zero-width joiner, is part of some emoji, and does not need the whole font.
    letters.retain(|letter| !letter.is_ascii() && *letter != '\u{200D}');
    letters.retain(|letter| !latin::LETTERS.iter().any(|range| range.contains(letter)));
    letters.into_iter().any(|letter| !has(&own, letter) && has(&whole, letter))
}
