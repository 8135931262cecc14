//! All that a page needs of one sketch, which `page/pack.js` reads.

use super::assets::{self, Asset};
use super::mentions::Mentions;
use super::module::Module;
use crate::Result;
use serde_json::json;
use sketchcade_engine::basics::key::Key;
use sketchcade_engine::system::page_host::FONT;
use std::path::{Path, PathBuf};

/// The built-in font's Latin letters. docs/sharing.md has the command that cut it.
const LATIN_FONT: &[u8] = include_bytes!("page/latin.ttf");

pub struct Pack {
    /// The sketch's name, as its replays have it.
    pub name: String,
    /// Until the sketch has started, and for the preview of a link.
    pub title: String,
    /// Pages with the same `store` on one site share their best score and saved data.
    pub store: String,
    /// The file with `main` and the tweaks.
    pub source: PathBuf,
    pub wasm: Vec<u8>,
    pub assets: Vec<Asset>,
    pub font: &'static [u8],
    keys: Vec<Key>,
}

impl Pack {
    /// `home` is the folder that holds `assets`.
    pub fn new(name: &str, module: Module, home: &Path) -> Result<Pack> {
        let Mentions { mut texts, keys, title } = Mentions::of(&module.sources);
        let assets = assets::gather(home, &mut texts)?;
        let font = font_for(texts.iter().flat_map(|text| text.chars()));
        let title = title.unwrap_or(name.into());
        let source = module.sources.first().cloned().unwrap_or_default();
        Ok(Pack {
            source,
            name: name.into(),
            title,
            store: name.into(),
            wasm: module.wasm,
            assets,
            font,
            keys,
        })
    }

    /// The length of a list in JSON as a little-endian `u32`, that list, and each asset.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut entries = vec![json!({ "key": FONT, "length": self.font.len(), "isPhoto": false })];
        let mut contents = vec![self.font];
        for Asset { key, bytes, is_photo, .. } in &self.assets {
            entries.push(json!({ "key": key, "length": bytes.len(), "isPhoto": is_photo }));
            contents.push(bytes);
        }
        let Pack { name, store, keys, .. } = self;
        let list = json!({ "name": name, "store": store, "keys": keys, "assets": entries });
        let list = list.to_string();
        [&(list.len() as u32).to_le_bytes(), list.as_bytes(), &contents.concat()].concat()
    }
}

/// The whole font is seven times the size, so a page has it only for letters that the small one lacks.
fn font_for(mut letters: impl Iterator<Item = char>) -> &'static [u8] {
    let [latin, whole] =
        [LATIN_FONT, notosans::REGULAR_TTF].map(|bytes| ttf_parser::Face::parse(bytes, 0).ok());
    let has = |face: &Option<ttf_parser::Face>, letter| {
        face.as_ref().is_some_and(|face| face.glyph_index(letter).is_some())
    };
    let needs_whole = |letter: char| {
        !letter.is_ascii()
            && !['\u{FEFF}', '\u{200D}'].contains(&letter)
            && !has(&latin, letter)
            && has(&whole, letter)
    };
    if letters.any(needs_whole) { notosans::REGULAR_TTF } else { LATIN_FONT }
}
