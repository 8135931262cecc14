//! All that a page needs of one sketch, which `web/pack.js` reads.

use super::assets::{self, Asset};
use super::mentions::Mentions;
use super::module::Module;
use crate::Result;
use crate::advice::Advice;
use serde_json::json;
use sketchcade_engine::basics::key::Key;
use sketchcade_engine::system::page_host::FONT;
use sketchcade_web::LATIN_FONT;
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
    pub font: &'static [u8],
    keys: Vec<Key>,
}

impl Pack {
    /// `homes` are as for [`assets::gather`].
    pub fn new(name: &str, module: Module, homes: &[&Path]) -> Result<Pack> {
        let Mentions { mut texts, keys, title } = Mentions::of(&module.sources);
        let assets = assets::gather(homes, &mut texts)?;
        let font = font_for(&texts, &assets);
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
            font,
            keys,
        })
    }

    /// The pack's bytes: the length of a JSON header as a little-endian `u32`, that header, and then each
    /// asset.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut entries = vec![json!({ "key": FONT, "length": self.font.len(), "isPhoto": false })];
        let mut contents = vec![self.font];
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

/// Chooses the built-in font to pack. The whole font is seven times the size of the Latin one, so it is
/// packed only if the sketch has letters that no other font covers.
fn font_for(texts: &BTreeSet<String>, assets: &[Asset]) -> &'static [u8] {
    let files = assets.iter().map(|asset| &asset.bytes[..]).chain([LATIN_FONT]);
    let others: Vec<Face> = files.flat_map(|bytes| Face::parse(bytes, 0)).collect();
    let whole: Vec<Face> = Face::parse(notosans::REGULAR_TTF, 0).into_iter().collect();
    let has = |fonts: &[Face], letter| fonts.iter().any(|font| font.glyph_index(letter).is_some());
    let letters: BTreeSet<char> = texts.iter().flat_map(|text| text.chars()).collect();
    // U+200D, the zero-width joiner, is part of some emoji, and does not need the whole font.
    let needs_whole = |&letter: &char| {
        !letter.is_ascii() && letter != '\u{200D}' && !has(&others, letter) && has(&whole, letter)
    };
    if letters.iter().any(needs_whole) { notosans::REGULAR_TTF } else { LATIN_FONT }
}
