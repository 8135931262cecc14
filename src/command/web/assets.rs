//! Chooses the files that a sketch can need, by the texts in its source, and makes each ready for a page.

use crate::Result;
use sketchcade_engine::system::asset_name::key;
use sketchcade_engine::system::assets::BUILT_IN;
use sketchcade_engine::system::{picture_formats, plain_picture};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const PICTURES: [&str; 6] = ["PNG", "JPG", "JPEG", "WEBP", "GIF", "BMP"];
const SOUNDS_AND_FONTS: [&str; 6] = ["WAV", "MP3", "FLAC", "OGG", "TTF", "OTF"];

/// In megabytes, with the pictures decoded. A phone cannot open a page that holds more.
const MOST_IN_A_PAGE: usize = 100;
/// A JPEG or WebP with more pixels stays as it is, for the browser to decode. Its pixels would take
/// many times its room.
const LARGEST_DECODED_PHOTO: u32 = 256 * 256;

pub struct Asset {
    /// As the user would write it.
    pub name: String,
    pub key: String,
    pub file_length: usize,
    pub bytes: Vec<u8>,
    /// `bytes` is still a JPEG or a WebP. Any other picture is a plain one.
    pub is_photo: bool,
    pub warning: Option<String>,
}

/// The assets that `texts` name, from the folder that holds `assets`. A text file may name more, so
/// it is added to `texts`.
pub fn gather(home: &Path, texts: &mut BTreeSet<String>) -> Result<Vec<Asset>> {
    let (mut waiting, mut chosen, mut total) = (files_in(home), Vec::new(), 0);
    let mut wanted = Wanted::default();
    texts.iter().for_each(|text| wanted.add(text));
    loop {
        let named: Vec<String> = waiting.keys().filter(|key| wanted.covers(key)).cloned().collect();
        if named.is_empty() {
            break;
        }
        for (name, paths) in named.iter().filter_map(|key| waiting.remove(key)) {
            let bytes = read(&name, &paths)?;
            if let Some(text) = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0')) {
                wanted.add(text);
                texts.insert(text.into());
            }
            let asset = prepare(&name, bytes);
            total += asset.bytes.len();
            if total > MOST_IN_A_PAGE << 20 {
                return Err(too_large(&name));
            }
            chosen.push(asset);
        }
    }
    for (name, bytes) in BUILT_IN {
        if wanted.covers(&key(name)) && !chosen.iter().any(|asset| asset.key == key(name)) {
            chosen.push(prepare(name, bytes.into()));
        }
    }
    Ok(chosen)
}

fn too_large(name: &str) -> String {
    format!(
        "with `{name}` the assets pass {MOST_IN_A_PAGE} MB, which is the limit for a page. \
        Make the pictures smaller, and save long sounds as OGG or MP3."
    )
}

/// By key: the name, and each file that has it. A link is not followed, so nothing else on the disk gets in.
fn files_in(home: &Path) -> BTreeMap<String, (String, Vec<PathBuf>)> {
    let is_worth_a_look = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && !entry.path().join("CACHEDIR.TAG").exists()
    };
    let mut files: BTreeMap<String, (String, Vec<PathBuf>)> = BTreeMap::new();
    // As on the desktop, a name counts from `assets` first, and then from the folder around it.
    for folder in [home.join("assets"), home.into()] {
        let walk = WalkDir::new(&folder).max_depth(8).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(is_worth_a_look).flatten().filter(|entry| entry.file_type().is_file())
        {
            let name = entry.path().strip_prefix(&folder).unwrap_or(entry.path()).to_string_lossy();
            let (key, is_in_assets) = (key(&name), entry.path().starts_with(home.join("assets")));
            if is_in_assets || has_ending(&key, &PICTURES) || has_ending(&key, &SOUNDS_AND_FONTS) {
                let (_, paths) = files.entry(key).or_insert((name.replace('\\', "/"), Vec::new()));
                if folder != home
                    || !paths.iter().any(|path| path.starts_with(home.join("assets")) && !is_in_assets)
                {
                    paths.push(entry.into_path());
                }
            }
        }
    }
    files
}

fn has_ending(key: &str, endings: &[&str]) -> bool {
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
    let (key, file_length) = (key(name), bytes.len());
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
        Err(_) => {}
    }
    asset
}

/// The keys that some texts could spell.
#[derive(Default)]
struct Wanted {
    whole: BTreeSet<String>,
    /// Each is the parts that are fixed, with any letters between them.
    patterns: Vec<Vec<String>>,
}

impl Wanted {
    fn add(&mut self, text: &str) {
        // A longer text may be a list of names.
        let words = text.split(|letter: char| letter.is_whitespace() || ",;=:\"'".contains(letter));
        for name in words.chain(text.lines()).map(str::trim).filter(|name| name.contains('.')) {
            self.whole.insert(key(name));
        }
        self.whole.insert(key(text));
        if text.contains('\n') {
            return;
        }
        // `name + ".png"` and `"walk/".to_owned() + name` leave the same gaps as `format!` does.
        let before = if text.starts_with('.') && !text.contains(['/', '\\']) { "{}" } else { "" };
        let after = if text.ends_with(['/', '\\']) { "{}" } else { "" };
        let text = key(&format!("{before}{text}{after}"));
        let after_gap = |part: &str| part.split_once('}').map_or(part, |(_, rest)| rest).to_string();
        let parts: Vec<String> = text.split('{').map(after_gap).collect();
        // "{} points" and "level {}" are for the player, not names.
        let fixed = parts.concat();
        if parts.len() > 1 && fixed.contains(['.', '/']) && fixed.contains(char::is_alphabetic) {
            self.patterns.push(parts);
        }
    }

    fn covers(&self, key: &str) -> bool {
        self.whole.contains(key) || self.patterns.iter().any(|parts| fits(parts, key))
    }
}

fn fits(parts: &[String], key: &str) -> bool {
    let [first, middle @ .., last] = parts else { return false };
    let Some(mut rest) = key.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)) else {
        return false;
    };
    // A gap at the start is no reason to take files from every folder.
    if first.is_empty() && rest.contains('/') && !middle.iter().any(|part| part.contains('/')) {
        return false;
    }
    for part in middle {
        match rest.split_once(part) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    true
}
