//! Copies a hand-in's source, through the guard, to a folder that holds nothing else.

use super::files::{copy_number, files_in, read_source, stem_before, without_number};
use super::guard::{self, Refusal};
use super::write_scratch;
use crate::Result;
use crate::compile::{laps, live};
use sketchcade_engine::session::numbers::LiveFile;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// In bytes.
const LARGEST_SOURCE: u64 = 1 << 20;
const MOST_INCLUDED: u64 = 8 << 20;
const MOST_FILES: usize = 300;

const PROBE_EXPORT: &str =
    "\n#[unsafe(no_mangle)] extern \"C\" fn sketchcade_probe() { ::sketchcade::__probe() }";

/// The source files of one hand-in that the compiler may read.
pub struct Copies<'a> {
    hand_in: &'a Path,
    /// The originals, keyed by the paths of their copies.
    pub files: BTreeMap<PathBuf, Original>,
    /// The bytes that may still be included.
    room: u64,
}

/// A source file of the student's.
pub struct Original {
    pub path: PathBuf,
    /// The files that it names in `include_str!` and `include_bytes!`.
    pub included: Vec<PathBuf>,
    pub refusal: Option<Refusal>,
}

impl Copies<'_> {
    pub fn of(hand_in: &Path) -> Copies<'_> {
        Copies { hand_in, files: BTreeMap::new(), room: MOST_INCLUDED }
    }

    /// Copies `source` to `root`. If it declares modules, the source files in and below its folder are copied
    /// too.
    pub fn add_crate(&mut self, source: &Path, root: &Path) -> Result<()> {
        let text = self.add(source, root)?;
        if !text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == "mod") {
            return Ok(());
        }
        let folder = source.with_file_name("");
        let mut others = files_in(&folder);
        others.retain(|file| file != source);
        // Of `enemy.rs` and `enemy (1).rs`, the later download is the module.
        others.sort_by_key(|file| std::cmp::Reverse(copy_number(file)));
        for file in others {
            let Some(stem) = stem_before(".rs", &file) else { continue };
            let place = root.with_file_name("").join(file.strip_prefix(&folder).unwrap_or(&file));
            let place = place.with_file_name(format!("{}.rs", without_number(&stem)));
            if !self.files.contains_key(&place) && self.files.len() < MOST_FILES {
                self.add(&file, &place)?;
            }
        }
        Ok(())
    }

    /// Makes the copies count the laps of their loops, and export the probe. The guard has already run, so
    /// the added code may use words that a student may not.
    pub fn prepare_for_robots(&self, main: &Path) -> Result<()> {
        for (place, _) in self.files.iter().filter(|(_, original)| original.refusal.is_none()) {
            let text = read_source(place)?;
            let text = laps::count_in(&text).unwrap_or(text);
            write_scratch(place, if place == main { text + PROBE_EXPORT } else { text })?;
        }
        Ok(())
    }

    /// Rewrites the copies to use live numbers. For each rewritten copy, returns its path, its text before
    /// the rewrite, and the numbers of the student's original file.
    pub fn make_numbers_live(&self) -> Result<Vec<(PathBuf, String, LiveFile)>> {
        let mut changed = Vec::new();
        let mut first = 0;
        for (place, original) in self.files.iter().filter(|(_, original)| original.refusal.is_none()) {
            let plain = read_source(place)?;
            let own = live::find(&original.path.to_string_lossy(), &read_source(&original.path)?, first);
            // The guard and the lap counters have added text to the copy, so its numbers are at other offsets
            // than the original's.
            let copied =
                LiveFile { numbers: live::numbers_in(&plain, first), text: plain.clone(), ..own.clone() };
            if own.spellings().eq(copied.spellings()) {
                write_scratch(place, live::copy_of(&copied))?;
                first += own.numbers.len();
                changed.push((place.clone(), plain, own));
            }
        }
        Ok(changed)
    }

    /// Reads the student's own text of a file, by the name of its copy in the folder `copy`.
    pub fn reader(&self, copy: &Path) -> impl Fn(&str) -> Option<String> {
        let is_accepted = |original: &&Original| original.refusal.is_none();
        move |name| read_source(&self.files.get(&copy.join(name)).filter(is_accepted)?.path).ok()
    }

    /// Copies one file. A refused file is replaced by a `compile_error!` on the line of the refusal, so it
    /// fails the build only if the sketch uses it.
    fn add(&mut self, file: &Path, place: &Path) -> Result<String> {
        let mut included = Vec::new();
        let (text, refusal) = match self.guarded(file, &mut included) {
            Ok(text) => (text, None),
            Err(refusal) => {
                let lines = "\n".repeat(refusal.line - 1);
                (format!("{lines}compile_error!({:?});\n", refusal.reason), Some(refusal))
            }
        };
        write_scratch(place, &text)?;
        self.files.insert(place.into(), Original { path: file.into(), included, refusal });
        Ok(text)
    }

    /// The text to compile in place of `file`. What it includes is added to `included`.
    pub fn guarded(&mut self, file: &Path, included: &mut Vec<PathBuf>) -> Result<String, Refusal> {
        let whole_file = |reason: &str| Refusal { line: 1, reason: reason.into() };
        if fs::metadata(file).is_ok_and(|found| found.len() > LARGEST_SOURCE) {
            return Err(whole_file("a source file may hold at most 1 MB"));
        }
        let text = read_source(file).map_err(|_| whole_file("this file cannot be read"))?;
        guard::rewrite(&text, &mut |name| {
            let (path, bytes) = include(name, file, self.hand_in, &mut self.room)?;
            included.push(path);
            Ok(bytes)
        })
    }
}

/// Reads a file that `source` includes. A path outside the hand-in gives the same error whether or not it
/// exists, so the error reveals nothing.
fn include(name: &str, source: &Path, hand_in: &Path, room: &mut u64) -> Result<(PathBuf, Vec<u8>)> {
    let absent = || format!("{name:?} is not among the files that were handed in");
    // Check the name before touching the disk, since Windows looks up some paths on the network.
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
    // A symbolic link could still lead out of the hand-in.
    let named = hand_in.join(inside);
    let [file, hand_in] = [&named, hand_in].map(|path| path.canonicalize().map_err(|_| absent()));
    let (file, hand_in) = (file?, hand_in?);
    if !file.starts_with(hand_in) || !file.is_file() {
        return Err(absent());
    }
    let length = fs::metadata(&file).map_err(|_| absent())?.len();
    *room =
        room.checked_sub(length).ok_or("a sketch may include at most 8 MB; put large files in `assets`")?;
    Ok((named, fs::read(file).map_err(|_| absent())?))
}
