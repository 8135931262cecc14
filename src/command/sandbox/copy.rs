//! Copies a hand-in's source, through the guard, to a folder that holds nothing else.

use super::guard::{self, Refusal};
use super::put;
use crate::Result;
use crate::course::hand_ins::{files_in, read_source};
use std::fs;
use std::path::{Path, PathBuf};

/// In bytes.
const LARGEST_SOURCE: u64 = 1 << 20;
const MOST_INCLUDED: u64 = 8 << 20;
const MOST_FILES: usize = 300;

/// `main` becomes the copy of `source`. If that has modules, the source files beside it come too.
pub fn make(source: &Path, hand_in: &Path, main: &Path) -> Result<()> {
    let mut room = MOST_INCLUDED;
    let text = guarded(source, hand_in, &mut room);
    if text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == "mod") {
        let folder = source.with_file_name("");
        let is_other_source =
            |file: &PathBuf| file != source && file.extension().is_some_and(|ending| ending == "rs");
        for file in files_in(&folder).into_iter().filter(is_other_source).take(MOST_FILES) {
            let place = main.with_file_name("").join(file.strip_prefix(&folder).unwrap_or(&file));
            put(&place, guarded(&file, hand_in, &mut room))?;
        }
    }
    put(main, text)
}

/// A file that is refused becomes one error, on the same line. So it matters only if it is used.
fn guarded(file: &Path, hand_in: &Path, room: &mut u64) -> String {
    let whole_file = |reason: &str| Refusal { line: 1, reason: reason.into() };
    let text = match fs::metadata(file) {
        Ok(found) if found.len() > LARGEST_SOURCE => Err(whole_file("a source file may hold at most 1 MB")),
        _ => read_source(file).map_err(|_| whole_file("this file cannot be read")),
    };
    match text.and_then(|text| guard::rewrite(&text, &mut |name| included(name, file, hand_in, room))) {
        Ok(text) => text,
        Err(Refusal { line, reason }) => format!("{}compile_error!({reason:?});\n", "\n".repeat(line - 1)),
    }
}

/// The bytes of a file that `source` names. The error is the same whether or not a file outside is there.
fn included(name: &str, source: &Path, hand_in: &Path, room: &mut u64) -> Result<Vec<u8>> {
    let absent = || format!("{name:?} is not among the files that were handed in");
    // The name is judged before the disk is asked, since Windows takes some names to the network.
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err(absent());
    }
    let mut inside = source.with_file_name("").strip_prefix(hand_in).map_err(|_| absent())?.to_path_buf();
    for part in name.split(['/', '\\']) {
        match part {
            ".." if !inside.pop() => return Err(absent()),
            ".." | "." | "" => {}
            _ => inside.push(part),
        }
    }
    // A link may still lead out.
    let [file, hand_in] =
        [&hand_in.join(inside), hand_in].map(|path| path.canonicalize().map_err(|_| absent()));
    let (file, hand_in) = (file?, hand_in?);
    if !file.starts_with(hand_in) || !file.is_file() {
        return Err(absent());
    }
    let length = fs::metadata(&file).map_err(|_| absent())?.len();
    *room =
        room.checked_sub(length).ok_or("a sketch may include at most 8 MB; put large files in `assets`")?;
    fs::read(file).map_err(|_| absent())
}
