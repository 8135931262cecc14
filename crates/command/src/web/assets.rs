//! Chooses the files that a sketch can need, by the texts in its source, and makes each ready for a page.

use super::wanted::Wanted;
use crate::Result;
use sketchcade_engine::system::asset_name::key;
use sketchcade_engine::system::assets::BUILT_IN;
use sketchcade_engine::system::files::read_text;
use sketchcade_engine::system::sound_format;
use sketchcade_engine::system::{picture_formats, plain_picture};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub const PICTURES: [&str; 6] = ["PNG", "JPG", "JPEG", "WEBP", "GIF", "BMP"];
pub const SOUNDS_AND_FONTS: [&str; 6] = ["WAV", "MP3", "FLAC", "OGG", "TTF", "OTF"];

/// In megabytes, with the pictures decoded. A phone cannot open a page that holds more.
const MOST_IN_A_PAGE: usize = 100;
/// A JPEG or WebP with more pixels than this stays compressed, for the browser to decode. Decoded, it would
/// be many times larger.
const LARGEST_DECODED_PHOTO: u32 = 256 * 256;

pub struct Asset {
    /// The name as the user would write it.
    pub name: String,
    pub key: String,
    pub file_length: usize,
    pub bytes: Vec<u8>,
    /// True if `bytes` is still a JPEG or a WebP. Any other picture is in the `plain_picture` format.
    pub is_photo: bool,
    pub warning: Option<String>,
}

/// The files whose names have the same key. It is an error to load a name that has several.
pub(super) struct Found {
    pub name: String,
    paths: Vec<PathBuf>,
    is_in_assets: bool,
}

/// Loads the assets that `texts` name. Each of `homes` is a folder that holds `assets`. The first is the
/// sketch's own, and its files win. A text asset may name more assets, so its content is added to `texts`.
pub fn gather(homes: &[&Path], texts: &mut BTreeSet<String>) -> Result<Vec<Asset>> {
    // As on the desktop, a name is relative to `assets`, or else to the folder that holds `assets`.
    let mut waiting = files_by_key(homes[0], false);
    waiting.retain(|key, _| {
        key.starts_with("ASSETS/") || has_ending(key, &PICTURES) || has_ending(key, &SOUNDS_AND_FONTS)
    });
    waiting.extend(homes.iter().rev().flat_map(|home| files_by_key(&home.join("assets"), true)));
    let mut wanted = Wanted::default();
    let mut chosen = Vec::new();
    let mut total = 0;
    texts.iter().for_each(|text| wanted.add(text));
    loop {
        let words = words_of(texts);
        let named = waiting.iter().filter(|(key, found)| {
            wanted.covers(key, found.is_in_assets)
                || found.is_in_assets && is_named_in_parts(key, &wanted, &words)
        });
        let named: Vec<String> = named.map(|(key, _)| key.clone()).collect();
        if named.is_empty() {
            break;
        }
        for Found { name, paths, .. } in named.iter().filter_map(|key| waiting.remove(key)) {
            let asset = prepare(&name, read(&name, &paths)?);
            total += asset.bytes.len();
            if total > MOST_IN_A_PAGE << 20 {
                return Err(too_large(&name));
            }
            if !has_ending(&asset.key, &PICTURES) && !has_ending(&asset.key, &SOUNDS_AND_FONTS) {
                let text = read_text(&paths[0]).unwrap_or_default();
                wanted.add(&text);
                texts.insert(text);
            }
            chosen.push(asset);
        }
    }
    for (name, bytes) in BUILT_IN {
        if wanted.covers(&key(name), true) && !chosen.iter().any(|asset| asset.key == key(name)) {
            chosen.push(prepare(name, bytes.into()));
        }
    }
    Ok(chosen)
}

/// Each part of a text that could be the name of a folder, as a key.
fn words_of(texts: &BTreeSet<String>) -> BTreeSet<String> {
    let parts = texts.iter().flat_map(|text| text.split(|letter| "/\\\n\t,;=:\"'{}".contains(letter)));
    parts.flat_map(|part| part.split_whitespace().chain([part.trim()])).map(key).collect()
}

/// One text may give the folder and another the file, as in `format!("{name}.png")` with `"enemies/bat"`.
fn is_named_in_parts(key: &str, wanted: &Wanted, words: &BTreeSet<String>) -> bool {
    key.rsplit_once('/').is_some_and(|(folders, file)| {
        folders.split('/').all(|folder| words.contains(folder)) && wanted.covers(file, true)
    })
}

fn too_large(name: &str) -> String {
    format!(
        "with `{name}` the assets pass {MOST_IN_A_PAGE} MB, which is the limit for a page. \
        Make the pictures smaller, and save long sounds as MP3."
    )
}

/// The files in `folder`, by key. Links are not followed, so no other file on the disk gets into a page.
pub(super) fn files_by_key(folder: &Path, is_in_assets: bool) -> BTreeMap<String, Found> {
    let is_worth_a_look = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_built = !is_in_assets && ["target", "vendor", "node_modules"].contains(&&*name);
        entry.depth() == 0 || !name.starts_with('.') && !is_built
    };
    let mut files = BTreeMap::new();
    let walk = WalkDir::new(folder).follow_root_links(!is_in_assets).max_depth(8).into_iter();
    for entry in walk.filter_entry(is_worth_a_look).flatten().filter(|entry| entry.file_type().is_file()) {
        let name =
            entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
        let found = files.entry(key(&name)).or_insert(Found { name, paths: Vec::new(), is_in_assets });
        found.paths.push(entry.into_path());
    }
    files
}

pub fn has_ending(key: &str, endings: &[&str]) -> bool {
    key.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending))
}

fn read(name: &str, paths: &[PathBuf]) -> Result<Vec<u8>> {
    match paths {
        [path] if fs::metadata(path).is_ok_and(|file| file.len() > (MOST_IN_A_PAGE as u64) << 20) => {
            Err(too_large(name))
        }
        [path] => fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display())),
        _ => Err(format!(
            "several files are called `{name}`, but for letter case. Rename or remove all but one."
        )),
    }
}

fn prepare(name: &str, bytes: Vec<u8>) -> Asset {
    let key = key(name);
    let file_length = bytes.len();
    let mut asset = Asset { name: name.into(), key, file_length, bytes, is_photo: false, warning: None };
    match picture_formats::to_rgba(&asset.bytes) {
        Ok(pixels) => {
            let is_lossy = matches!(asset.bytes[..], [0xFF, 0xD8, ..] | [b'R', b'I', b'F', b'F', ..]);
            asset.is_photo = is_lossy && pixels.width() * pixels.height() > LARGEST_DECODED_PHOTO;
            if !asset.is_photo {
                asset.bytes = [&plain_picture::header(pixels.width(), pixels.height())[..], &pixels].concat();
            }
        }
        Err(cause) if has_ending(&asset.key, &PICTURES) => {
            asset.warning = Some(format!("the picture `{name}` will not load: {cause}"));
            asset.bytes = plain_picture::failure(&cause);
        }
        Err(_) => asset.warning = sound_warning(name, &asset.bytes),
    }
    asset
}

/// A warning if some players will not hear this sound.
fn sound_warning(name: &str, bytes: &[u8]) -> Option<String> {
    if let Some(cause) = sound_format::unplayable(bytes) {
        return Some(format!(
            "the sound `{name}` will not play on the desktop, nor in every browser: {cause}."
        ));
    }
    bytes.starts_with(b"OggS").then(|| {
        format!(
            "the sound `{name}` is an Ogg file, which iPhones, iPads and Safari play only from version 18.4. \
            MP3, FLAC and WAV play everywhere."
        )
    })
}
