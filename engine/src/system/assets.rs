//! A sketch's pictures and sounds, by name.

use super::asset_folders;
use super::asset_name::key;
#[cfg(not(target_family = "wasm"))]
use super::picture_formats::decode;
#[cfg(target_family = "wasm")]
use super::plain_picture::decode;
use crate::basics::failure::refuse;
use crate::raster::image::Image;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock, PoisonError};

/// Part of the program, so that an installed game needs no folder.
pub const BUILT_IN: [(&str, &[u8]); 2] = [
    ("player.png", include_bytes!("../../art/player.png")),
    ("enemy.png", include_bytes!("../../art/enemy.png")),
];

/// More of those, from the program that the engine is part of.
pub static BUNDLED: OnceLock<&[(&str, &[u8])]> = OnceLock::new();

/// Loads a PNG, JPEG, WebP, GIF or BMP file. It is read once, however often this is called.
///
/// It is looked for in the project's `assets` folder, in the current folder and its `assets`, and in
/// `assets` beside the program. As on Windows, letter case does not matter and `\` is the same as `/`.
/// `player.png` and `enemy.png` are built in, until you have files of those names. A picture that is
/// missing or damaged stops the sketch with a message.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// let ship = load_image("player.png");
/// assert_eq!(ship.width(), ship.height());
/// ```
#[track_caller]
pub fn load_image(name: &str) -> Image {
    static LOADED: Mutex<BTreeMap<String, Image>> = Mutex::new(BTreeMap::new());
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if !loaded.contains_key(name) {
        let decoded = read(name).and_then(|bytes| {
            decode(&bytes).map_err(|cause| format!("cannot load the picture `{name}`: {cause}"))
        });
        match decoded {
            Ok(image) => loaded.insert(name.into(), image),
            Err(message) => refuse(message),
        };
    }
    loaded[name].clone()
}

/// The bytes of any asset. The sketch's own file wins over a built-in one.
pub fn read(name: &str) -> Result<Cow<'static, [u8]>, String> {
    if let Some(bytes) = asset_folders::read(name)? {
        return Ok(Cow::Owned(bytes));
    }
    // A page carries those that it needs among its other assets.
    let built_in = if cfg!(target_family = "wasm") { &[] } else { &BUILT_IN[..] };
    match built_in
        .iter()
        .chain(BUNDLED.get().copied().unwrap_or_default())
        .find(|(known, _)| key(known) == key(name))
    {
        Some((_, bytes)) => Ok(Cow::Borrowed(bytes)),
        None => Err(asset_folders::missing(name)),
    }
}
