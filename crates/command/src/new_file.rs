//! Adds files and sketches to a project, and never replaces one.

use crate::Result;
use crate::project::{Project, shown};
use sketchcade_engine::system::files::write_whole;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

/// Cargo reads a hyphen as an underscore, and some disks ignore case.
pub fn is_same(name: &str, other: &str) -> bool {
    name.replace('-', "_").eq_ignore_ascii_case(&other.replace('-', "_"))
}

/// Makes the sketch's file at `path`, relative to the project's root, and lists the sketch in `Cargo.toml`.
pub fn add_to(project: &Project, name: &str, path: &str, source: &str) -> Result<()> {
    let exercises = project.exercise_names();
    if project.sketches.iter().map(|sketch| &sketch.name).chain(&exercises).any(|taken| is_same(taken, name))
    {
        return Err(format!("there is a sketch or an exercise called `{name}` already; choose another name"));
    }
    let (manifest, file) = (project.root.join("Cargo.toml"), project.root.join(path));
    let old = fs::read_to_string(&manifest)
        .map_err(|cause| format!("cannot read {}: {cause}", shown(&manifest)))?;
    let entry = bin_entry(name, path).replace('\n', if old.contains("\r\n") { "\r\n" } else { "\n" });
    create(&file, source)?;
    write_whole(&manifest, (old + &entry).as_bytes()).inspect_err(|_| drop(fs::remove_file(&file)))?;
    println!("Made {}, and listed it in Cargo.toml.", shown(&file));
    Ok(())
}

pub fn bin_entry(name: &str, path: &str) -> String {
    format!("\n[[bin]]\nname = \"{name}\"\npath = \"{path}\"\n")
}

/// Writes a file that is not there yet.
pub fn create(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = fs::create_dir_all(path.parent().unwrap_or(Path::new(".")));
    let written = folder.and_then(|()| File::create_new(path)?.write_all(contents.as_ref()));
    written.map_err(|cause| format!("cannot make {}: {cause}", shown(path)))
}

/// Windows lets no file have a name such as `con` or `com1`. `name` is in small letters.
pub fn is_windows_device(name: &str) -> bool {
    let is_port = ["com", "lpt"].contains(&name.trim_end_matches(char::is_numeric));
    ["con", "prn", "aux", "nul"].contains(&name) || is_port && name.chars().count() == 4
}
