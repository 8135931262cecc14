//! Looking for an asset on the disk, wherever the sketch is run from.

use super::asset_name::key;
use super::assets::BUILT_IN;
use super::written::LEDGER;
use crate::basics::suggest::near_miss;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

/// In megabytes. The largest picture fits, even as a BMP.
const LARGEST_FILE: u64 = 300;

/// Reads the file from the first asset folder that has it. `None` if no folder has it.
pub fn read(name: &str) -> Result<Option<Vec<u8>>, String> {
    for folder in folders() {
        match &find(&folder, name)[..] {
            [] => {}
            [path] => return read_file(&LEDGER.with_borrow(|ledger| ledger.as_first_found(path))).map(Some),
            paths => {
                return Err(format!(
                    "`{name}` could be any of these, which are one name to Windows. Rename or remove all but one:{}",
                    listed(paths)
                ));
            }
        }
    }
    Ok(None)
}

/// The error message for a file that [`read`] did not find.
pub fn missing(name: &str) -> String {
    // The first folder is where the file should go. Of the others, only those that are there are worth naming.
    let named = folders().into_iter().enumerate().filter(|(index, folder)| *index == 0 || folder.is_dir());
    let mut places: Vec<PathBuf> = named.map(|(_, folder)| folder.join(name)).collect();
    // An absolute name is the same from every folder.
    places.dedup();
    let files =
        folders().into_iter().filter(|folder| folder.ends_with("assets")).flat_map(fs::read_dir).flatten();
    let mut names: Vec<String> =
        files.flatten().map(|file| file.file_name().to_string_lossy().into()).collect();
    names.extend(BUILT_IN.map(|(name, _)| name.to_string()));
    match near_miss(name, names.iter().map(String::as_str)) {
        Some(near) => format!("cannot find `{name}`. Did you mean `{near}`?"),
        None => format!("cannot find `{name}`. It was looked for at:{}", listed(&places)),
    }
}

fn folders() -> Vec<PathBuf> {
    let here = env::current_dir().ok();
    let program = env::current_exe().unwrap_or_default();
    let homes = [
        env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
        here.clone(),
        program.parent().map(PathBuf::from),
        // For a program that is started from its project's build folder by a double click.
        program.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(PathBuf::from),
    ];
    let mut folders = Vec::new();
    for folder in homes.into_iter().flatten().map(|home| home.join("assets")).chain(here) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders
}

/// Every file that `name` could mean, seen from `folder`.
fn find(folder: &Path, name: &str) -> Vec<PathBuf> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let start: PathBuf = path.components().take_while(|part| !matches!(part, Component::Normal(_))).collect();
    let rest = path.strip_prefix(&start).unwrap_or(&path);
    let mut found = search(&folder.join(&start), &key(&rest.to_string_lossy()));
    // The search cannot see into a folder that may be entered but not listed, so try the exact path too.
    if found.is_empty() && folder.join(&path).is_file() {
        found.push(folder.join(&path));
    }
    found.sort();
    found
}

/// Finds the files under `folder` whose key is `wanted`. One file name may match several parts of the key,
/// because a badly unpacked archive leaves files with `\` in their names.
fn search(folder: &Path, wanted: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        match wanted.strip_prefix(&key(&entry.file_name().to_string_lossy())) {
            Some("") if entry.path().is_file() => found.push(entry.path()),
            Some(rest) if rest.starts_with('/') => found.extend(search(&entry.path(), &rest[1..])),
            _ => {}
        }
    }
    found
}

fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    if fs::metadata(path).is_ok_and(|file| file.len() > LARGEST_FILE << 20) {
        return Err(format!("{} is larger than the limit of {LARGEST_FILE} MB", path.display()));
    }
    fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| format!("\n  {}", path.display())).collect()
}
