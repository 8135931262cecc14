//! A folder that mirrors a sketch's files, with live numbers in its source.

use crate::compile::live;
use crate::sandbox::write_scratch;
use sketchcade_engine::session::numbers::{LiveFile, Texts};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// The source files among `inputs`, by their names from `root`.
pub fn texts_of(inputs: &[PathBuf], root: &Path) -> Texts {
    let read = |input: &PathBuf| Some((source_name(input, root)?, fs::read_to_string(input).ok()?));
    inputs.iter().filter_map(read).collect()
}

/// Fills `copy` with each of the inputs that lies in `root`. `None` if one cannot be copied.
pub fn mirror(inputs: &[PathBuf], root: &Path, copy: &Path) -> Option<Vec<LiveFile>> {
    let mut files: Vec<LiveFile> = Vec::new();
    for input in inputs {
        let Some(inside) = name_within(input, root) else { continue };
        let mut bytes = fs::read(input).ok()?;
        if let (Some(name), Ok(text)) = (source_name(input, root), str::from_utf8(&bytes)) {
            // A file that is also included as text must stay as it is. Such a text could be any of them.
            if text.contains(".rs\")") && text.contains("include_") {
                return None;
            }
            let file = live::find(&name, text, files.iter().map(|file| file.numbers.len()).sum());
            bytes = live::copy_of(&file).into();
            files.push(file);
        }
        write_scratch(&copy.join(inside), bytes).ok()?;
    }
    Some(files)
}

fn source_name(input: &Path, root: &Path) -> Option<String> {
    let name =
        name_within(input, root).filter(|name| name.extension().is_some_and(|ending| ending == "rs"))?;
    Some(name.to_str()?.replace('\\', "/"))
}

/// `None` for a path that leaves `root` at any point.
fn name_within<'a>(input: &'a Path, root: &Path) -> Option<&'a Path> {
    let name = input.strip_prefix(root).ok()?;
    let step = |depth: usize, part| {
        if part == Component::ParentDir { depth.checked_sub(1) } else { Some(depth + 1) }
    };
    name.components().try_fold(0, step).map(|_| name)
}
