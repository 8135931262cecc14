//! The library without its window, against which a loose file links far sooner.
//!
//! Turning a feature off would have cargo build many crates again, so rustc builds the helpers alone.

use super::folder_of_std;
use crate::Result;
use crate::process::{self, Limits};
use crate::project::{Project, tool};
use serde::{Deserialize, Serialize};
use sketchcade_engine::system::files::{modified, write_whole};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

/// As a shared library it holds the engine, so the link after an edit has only the sketch to read. Elsewhere it
/// is static: Windows would have to find the DLL, and may refuse so many exports.
const IS_SHARED: bool = cfg!(all(target_os = "linux", target_env = "gnu"));
const FOLDER_PREFIX: &str = "lean-";
/// Each edit of a helper makes another, of over 20 MB. The last few stay, as a running sketch may need one.
const MOST_KEPT: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Lean {
    pub file: PathBuf,
    /// With these, rustc links a sketch against it.
    pub arguments: Vec<String>,
}

impl Lean {
    /// Builds `source` with these `arguments`, unless this `version` of it is there already.
    pub fn build(project: &Project, source: &Path, arguments: &[String], version: &str) -> Result<Lean> {
        let workshop = project.workshop()?;
        let folder = workshop.join(format!("{FOLDER_PREFIX}{:08x}", crc32fast::hash(version.as_bytes())));
        let file = folder.join(if IS_SHARED { "libsketchcade.so" } else { "libsketchcade.rlib" });
        if !file.is_file() {
            let draft = project.scratch()?;
            compile(project, source, arguments, draft.path(), &file)?;
            // This fails if another command has just built the same, which does as well.
            fs::rename(draft.path(), &folder).ok();
            remove_old_builds(&workshop);
        }
        let mut arguments = vec![format!("--extern=sketchcade={}", file.display())];
        if IS_SHARED {
            arguments.extend(static_std()?);
        }
        Ok(Lean { file, arguments })
    }
}

/// Writes the library into `draft`. It is to become `file`.
fn compile(project: &Project, source: &Path, arguments: &[String], draft: &Path, file: &Path) -> Result<()> {
    let list = draft.join("arguments.txt");
    write_whole(&list, arguments.join("\n").as_bytes())?;
    let mut rustc = tool("rustc");
    rustc.args(["--edition=2024", "--crate-name=sketchcade", "--cfg=no_window", "--cap-lints=allow"]);
    rustc.args(["-Copt-level=2", "-Coverflow-checks=on", "-Cdebug-assertions=off"]);
    if IS_SHARED {
        // With its own symbols bound already, a sketch starts in a third of the time.
        rustc.args(["--crate-type=dylib", "-Cstrip=symbols", "-Clink-arg=-Wl,-Bsymbolic"]);
        // A sketch notes this name as the file to load, so it needs no search path.
        rustc.arg("-Clink-arg=-Xlinker").arg(format!("-Clink-arg=-soname={}", file.display()));
    } else {
        rustc.arg("--crate-type=rlib");
    }
    rustc.arg(format!("@{}", list.display())).arg("--out-dir").arg(draft).arg(source);
    rustc.current_dir(&project.root).stderr(Stdio::piped());
    let outcome = process::run(rustc, &Limits::NONE)?;
    if !outcome.has_succeeded() {
        return Err(format!("cannot build the library without its window:\n{}", outcome.err));
    }
    Ok(())
}

/// The shared library holds Rust's standard library, so that all memory goes through the engine's allocator.
/// These arguments hide Rust's own shared copy, which rustc would link as a second one.
fn static_std() -> Result<Vec<String>> {
    let mut files = paths_that_begin("libstd-", &folder_of_std(None)?);
    files.retain(|file| file.extension().is_some_and(|ending| ending != "so"));
    Ok(files.iter().map(|file| format!("--extern=std={}", file.display())).collect())
}

fn remove_old_builds(workshop: &Path) {
    let mut folders = paths_that_begin(FOLDER_PREFIX, workshop);
    folders.sort_by_key(|folder| modified(folder));
    for folder in folders.iter().rev().skip(MOST_KEPT) {
        fs::remove_dir_all(folder).ok();
    }
}

fn paths_that_begin(prefix: &str, folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    wanted.map(|entry| entry.path()).collect()
}
