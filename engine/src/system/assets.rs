//! Finding a sketch's pictures and sounds, wherever it is run from.

use crate::basics::color::rgba;
use crate::basics::failure::refuse;
use crate::raster::image::{Image, LARGEST_IMAGE};
use image::ImageReader as Reader;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

/// Part of the program, so that an installed game needs no folder.
const BUILT_IN: [(&str, &[u8]); 2] = [
    ("player.png", include_bytes!("../../art/player.png")),
    ("enemy.png", include_bytes!("../../art/enemy.png")),
];

/// Loads a PNG or JPEG file. It is read once, however often this is called.
///
/// It is looked for in the project's `assets` folder, in the current folder and its `assets`, and in
/// `assets` beside the program. `player.png` and `enemy.png` are built in. A picture that is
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

fn decode(bytes: &[u8]) -> Result<Image, Box<dyn std::error::Error>> {
    let reader = || Reader::new(Cursor::new(bytes)).with_guessed_format();
    let (width, height) = reader()?.into_dimensions()?;
    if width.max(height) > LARGEST_IMAGE {
        return Err(format!("it is {width} by {height}, and the limit is {LARGEST_IMAGE} a side").into());
    }
    let pixels = reader()?.decode()?.into_rgba8();
    Ok(Image::from_fn(width, height, |x, y| {
        let [red, green, blue, alpha] = pixels.get_pixel(x as u32, y as u32).0;
        rgba(red, green, blue, alpha)
    }))
}

pub fn read(name: &str) -> Result<Cow<'static, [u8]>, String> {
    let places = places(name);
    if let Some(path) = places.iter().find(|path| path.is_file()) {
        return fs::read(path)
            .map(Cow::Owned)
            .map_err(|cause| format!("cannot read {}: {cause}", path.display()));
    }
    let built_in = BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, bytes)| Cow::Borrowed(*bytes));
    built_in.ok_or_else(|| {
        let list: String = places.iter().map(|path| format!("\n  {}", path.display())).collect();
        format!("cannot find `{name}`. It was looked for at:{list}")
    })
}

fn places(name: &str) -> Vec<PathBuf> {
    let here = env::current_dir().ok();
    let program = env::current_exe().unwrap_or_default();
    // A program that cargo built lies two folders below its project.
    let beside_program = [1, 3].map(|up| program.ancestors().nth(up).map(PathBuf::from));
    let homes = [env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from), here.clone()]
        .into_iter()
        .chain(beside_program);
    let mut places = Vec::new();
    for path in homes.flatten().map(|home| home.join("assets")).chain(here).map(|folder| folder.join(name)) {
        if !places.contains(&path) {
            places.push(path);
        }
    }
    places
}
