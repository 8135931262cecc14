//! Finds the files that a sketch may load on the desktop, and that its page does not have.

use super::assets::{Asset, files_by_key};
use super::mentions::Mentions;
use super::wanted::Wanted;
use sketchcade_engine::system::asset_name::key;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The names of the files that are left out. `home` is the folder that holds `assets`.
pub fn left_out(home: &Path, sources: &[PathBuf], packed: &[Asset]) -> BTreeSet<String> {
    let is_packed = |name: &str| packed.iter().any(|asset| asset.key == key(name));
    let mut texts = Mentions::of(sources).texts;
    texts.retain(|text| !is_packed(text));

    // Texts that are the whole name of a file, which may be outside the project.
    let assets = home.join("assets");
    let exists = |name: &&String| assets.join(name).is_file() || home.join(name).is_file();
    let mut names: BTreeSet<String> = texts.iter().filter(exists).cloned().collect();

    // A name that is built at run time must take its extension from some text, so files with such an
    // extension may be needed.
    let endings: BTreeSet<String> = texts.iter().map(|text| ending_of(text)).collect();
    for entry in WalkDir::new(&assets).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let name = entry.path().strip_prefix(&assets).unwrap_or(entry.path()).to_string_lossy();
        if endings.contains(&ending_of(&name)) && !entry.file_name().to_string_lossy().starts_with('.') {
            names.insert(name.replace('\\', "/"));
        }
    }

    // Outside `assets`, a page packs fewer kinds of file than the desktop can load.
    let mut wanted = Wanted::default();
    texts.iter().for_each(|text| wanted.add(text));
    for (key, found) in files_by_key(home, false) {
        if !key.starts_with("ASSETS/") && wanted.covers(&key, true) {
            names.insert(found.name);
        }
    }

    // What `include_str!` and its like bring in is part of the code.
    let included: Vec<PathBuf> = sources.iter().flat_map(fs::canonicalize).collect();
    let is_included = |path: PathBuf| fs::canonicalize(path).is_ok_and(|path| included.contains(&path));
    names.retain(|name| !is_packed(name) && !is_packed(&format!("assets/{name}")));
    names.retain(|name| !is_included(assets.join(name)) && !is_included(home.join(name)));
    names
}

/// What follows the last dot, or all of a text that has none.
fn ending_of(text: &str) -> String {
    text.rsplit('.').next().unwrap_or(text).to_uppercase()
}
