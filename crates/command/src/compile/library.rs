//! Builds the library that a loose file needs, and gives the arguments with which rustc finds it.

use super::{Platform, cargo};
use crate::Result;
use crate::process::{self, Limits};
use crate::project::{Project, tool};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sketchcade_engine::system::files::{read_text, write_whole};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

const LIBRARY_FILE: &str = "libsketchcade.rlib";

/// Every path comes from cargo's own report.
#[derive(Serialize, Deserialize)]
pub struct Library {
    /// Where rustc finds the other crates.
    arguments: BTreeSet<String>,
    /// The crate `sketchcade`, as cargo has built it.
    whole: Vec<PathBuf>,
    /// The same without the window, which links far sooner. A page's is like that already.
    lean: Vec<PathBuf>,
}

impl Library {
    /// Cargo takes as long to find nothing to do as rustc takes to build an exercise. So its last
    /// report is used again while the library is the one that this command was built with.
    pub fn for_desktop(project: &Project) -> Result<Library> {
        let note = project.workshop()?.join("library.json");
        let noted =
            read_text(&note).ok().and_then(|text| serde_json::from_str::<(String, Library)>(&text).ok());
        if let Some((stamp, library)) = noted
            && library.stamp(project) == Some(stamp)
        {
            return Ok(library);
        }
        let library = Library::build(project, Platform::Desktop, &|| false)?;
        if let Some(stamp) = library.stamp(project) {
            write_whole(&note, serde_json::json!([stamp, library]).to_string().as_bytes())?;
        }
        Ok(library)
    }

    pub fn build(project: &Project, platform: Platform, must_stop: &dyn Fn() -> bool) -> Result<Library> {
        let mut cargo = cargo::command(project, platform, "build");
        cargo.args(["--package", "sketchcade", "--lib"]);
        let (report, _) = cargo::run(cargo, must_stop)?;
        let (whole, source) = find_crate("sketchcade", &report)?;
        let mut library = Library { arguments: search_paths(&report), lean: whole.clone(), whole };
        // `#[derive(Serialize)]` names this crate.
        library.arguments.extend(externs("serde", &find_crate("serde", &report)?.0));
        if platform == Platform::Desktop {
            let (engine, _) = find_crate("sketchcade_engine", &report)?;
            library.lean = vec![library.build_lean(project, &source, &engine)?];
        }
        Ok(library)
    }

    /// A line for each argument.
    pub fn arguments(&self, has_window: bool) -> String {
        let own = externs("sketchcade", if has_window { &self.whole } else { &self.lean });
        self.arguments.iter().chain(&own).map(|argument| format!("{argument}\n")).collect()
    }

    /// Each folder that holds a part of it.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.arguments.iter().filter_map(|argument| argument.strip_prefix("-Ldependency=")).map(PathBuf::from)
    }

    /// Turning a feature off would have cargo build many crates again, so rustc builds the helpers alone.
    fn build_lean(&self, project: &Project, source: &Path, engine: &[PathBuf]) -> Result<PathBuf> {
        // Cargo builds the whole library again whenever the helpers or the engine change.
        let version = format!("{:?} {:?}", self.whole, modified(&self.whole[0]));
        let folder = project.workshop()?.join(format!("lean-{:08x}", crc32fast::hash(version.as_bytes())));
        if folder.join(LIBRARY_FILE).is_file() {
            return Ok(folder.join(LIBRARY_FILE));
        }
        let draft = project.scratch()?;
        let list = draft.path().join("arguments.txt");
        write_whole(&list, Vec::from_iter(self.arguments.iter().cloned()).join("\n").as_bytes())?;
        let mut rustc = tool("rustc");
        rustc.args(["--edition=2024", "--crate-name=sketchcade", "--crate-type=rlib", "--cfg=no_window"]);
        rustc.args(["-Copt-level=2", "-Coverflow-checks=on", "-Cdebug-assertions=off", "--cap-lints=allow"]);
        rustc.arg(format!("@{}", list.display())).args(externs("sketchcade_engine", engine));
        rustc
            .arg("--out-dir")
            .arg(draft.path())
            .arg(source)
            .current_dir(&project.root)
            .stderr(Stdio::piped());
        let outcome = process::run(rustc, &Limits::NONE)?;
        if !outcome.has_succeeded() {
            return Err(format!("cannot build the library without its window:\n{}", outcome.err));
        }
        // This fails if another command has just built the same, which does as well.
        fs::rename(draft.path(), &folder).ok();
        Ok(folder.join(LIBRARY_FILE))
    }

    /// Changes with this command, the built library and Rust. An installed command has none, since the
    /// project's library can change without it.
    fn stamp(&self, project: &Project) -> Option<String> {
        let command = std::env::current_exe().ok().filter(|command| command.starts_with(&project.target))?;
        let times = [modified(self.whole.first()?)?, modified(self.lean.first()?)?, modified(&command)?];
        let rust = tool("rustc").arg("--version").current_dir(&project.root).output().ok()?;
        Some(format!("{command:?} {times:?} {}", String::from_utf8_lossy(&rust.stdout)))
    }
}

fn modified(file: &Path) -> Option<std::time::SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}

fn texts<'a>(line: &'a Value, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    line[field].as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// A crate's files, and the root of its source. Its metadata may be in a file of its own.
fn find_crate(name: &str, report: &[Value]) -> Result<(Vec<PathBuf>, PathBuf)> {
    let lines: Vec<&Value> = report.iter().filter(|line| line["target"]["name"] == name).collect();
    let files: Vec<PathBuf> =
        lines.iter().flat_map(|line| texts(line, "filenames")).map(PathBuf::from).collect();
    match lines.first().and_then(|line| line["target"]["src_path"].as_str()) {
        Some(source) if !files.is_empty() => Ok((files, source.into())),
        _ => Err(format!("cargo built no crate called `{name}`")),
    }
}

fn externs(name: &str, files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|file| format!("--extern={name}={}", file.display())).collect()
}

fn search_paths(report: &[Value]) -> BTreeSet<String> {
    let mut arguments = BTreeSet::new();
    for line in report {
        arguments.extend(texts(line, "linked_paths").map(|path| format!("-L{path}")));
        if line["target"]["kind"][0] != "custom-build" {
            let folders = texts(line, "filenames").filter_map(|file| Path::new(file).parent());
            arguments.extend(folders.map(|folder| format!("-Ldependency={}", folder.display())));
        }
    }
    arguments
}
