//! Builds the library that a loose file needs, and gives the arguments with which rustc finds it.

use super::lean::Lean;
use super::{Platform, cargo};
use crate::Result;
use crate::advice::Advice;
use crate::project::{Project, tool};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sketchcade_engine::system::files::{modified, read_text, write_whole};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Every path comes from cargo's own report.
#[derive(Serialize, Deserialize)]
pub struct Library {
    /// Where rustc finds the other crates.
    arguments: BTreeSet<String>,
    /// The crate `sketchcade`, as cargo has built it.
    whole: Vec<PathBuf>,
    /// The same without the window. `None` for a page, whose library has none anyway.
    lean: Option<Lean>,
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

    pub fn build(
        project: &Project,
        platform: Platform,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<Library, Advice> {
        let mut cargo = cargo::command(project, platform, "build");
        cargo.args(["--package", "sketchcade", "--lib"]);
        let (report, _) = cargo::run(cargo, must_stop)?;
        let (whole, source) = find_crate("sketchcade", &report)?;
        let mut library = Library { arguments: search_paths(&report), whole, lean: None };
        // `#[derive(Serialize)]` names this crate.
        library.arguments.extend(externs("serde", &find_crate("serde", &report)?.0));
        if platform == Platform::Desktop {
            let (engine, _) = find_crate("sketchcade_engine", &report)?;
            let mut arguments = externs("sketchcade_engine", &engine);
            arguments.extend(library.arguments.iter().cloned());
            // Cargo builds the whole library again whenever the helpers or the engine change.
            let version = format!("{:?} {:?}", library.whole, modified(&library.whole[0]));
            library.lean = Some(Lean::build(project, &source, &arguments, &version)?);
        }
        Ok(library)
    }

    /// A line for each argument.
    pub fn arguments(&self, has_window: bool) -> String {
        let own = match &self.lean {
            Some(lean) if !has_window => lean.arguments.clone(),
            _ => externs("sketchcade", &self.whole),
        };
        self.arguments.iter().chain(&own).map(|argument| format!("{argument}\n")).collect()
    }

    /// Each folder that holds a part of it.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.arguments.iter().filter_map(|argument| argument.strip_prefix("-Ldependency=")).map(PathBuf::from)
    }

    /// Changes with this command, the built library and Rust. An installed command has none, since the
    /// project's library can change without it.
    fn stamp(&self, project: &Project) -> Option<String> {
        let command = std::env::current_exe().ok().filter(|command| command.starts_with(&project.target))?;
        let times =
            [modified(self.whole.first()?)?, modified(&self.lean.as_ref()?.file)?, modified(&command)?];
        let rust = tool("rustc").arg("--version").current_dir(&project.root).output().ok()?;
        Some(format!("{command:?} {times:?} {}", String::from_utf8_lossy(&rust.stdout)))
    }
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
