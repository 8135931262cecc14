//! A sketch as WebAssembly, and the files that it was built from.

use crate::Result;
use crate::advice::Advice;
use crate::compile::{Compiler, Effort, Job, Platform, Report, cargo, inputs_of, page, sources_in};
use crate::process::{self, Limits};
use crate::project::{Project, Target};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Module {
    pub wasm: Vec<u8>,
    /// The sketch's own files, without the library's. The first holds `main`.
    pub sources: Vec<PathBuf>,
    /// A likely mistake in the source.
    pub hint: Option<Advice>,
}

impl Module {
    /// Builds a sketch with cargo.
    pub fn of_sketch(project: &Project, sketch: &Target, effort: Effort) -> Result<Module, Advice> {
        let mut cargo = cargo::command(project, Platform::Page, "rustc");
        cargo.args(["--bin", &sketch.name, "--"]).args(page::LINKING).args(effort.flags(Platform::Page));
        let (lines, report) = cargo::run(cargo, &|| false).map_err(page::explain)?;
        let mut module = Module::read(&cargo::program_of(&lines)?, &project.root)?;
        let own_folder = sketch.src_path.parent().unwrap_or(&project.root);
        for folder in library_folders(&lines) {
            // A sketch in the checkout's `src/bin` lies among the library's files.
            let is_inside = own_folder.starts_with(folder);
            module
                .sources
                .retain(|source| !source.starts_with(folder) || is_inside && source.starts_with(own_folder));
        }
        module.sources.retain(|source| *source != sketch.src_path);
        module.sources.insert(0, sketch.src_path.clone());
        Ok(module.with_hint(&report, &project.root))
    }

    /// Builds a file that cargo does not know, such as an exercise.
    pub fn of_loose_file(project: &Project, source: &Path, effort: Effort) -> Result<Module, Advice> {
        let compiler = Compiler::new(project, Platform::Page)?;
        let out = project.scratch()?;
        let job = Job { source, root: &project.root, out: out.path(), effort, has_window: false };
        let report = Report::of_rustc(&process::run(compiler.command(job), &Limits::NONE)?);
        match report.first_error(&sources_in(&project.root)) {
            Some(error) => Err(page::explain(error)),
            None => Ok(Module::read(&compiler.program_in(out.path()), &project.root)?
                .with_hint(&report, &project.root)),
        }
    }

    /// Prints the compiler's warnings too.
    fn with_hint(self, report: &Report, root: &Path) -> Module {
        eprint!("{}", report.text);
        let main_file = self.sources[0].strip_prefix(root).unwrap_or(&self.sources[0]).to_string_lossy();
        Module { hint: report.hint(&main_file, root, &sources_in(root)), ..self }
    }

    /// Reads a module that is already built. `root` is the folder in which the compiler ran.
    pub fn read(path: &Path, root: &Path) -> Result<Module> {
        let wasm = fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        Ok(Module { wasm, sources: inputs_of(path, root)?, hint: None })
    }
}

/// Where the source of sketchcade and of its engine is.
fn library_folders(report: &[Value]) -> Vec<&Path> {
    let mut folders = Vec::new();
    for target in report.iter().map(|line| &line["target"]) {
        let root = Path::new(target["src_path"].as_str().unwrap_or(""));
        match target["name"].as_str() {
            Some("sketchcade") => folders.extend(root.parent()),
            Some("sketchcade_engine") => folders.extend(root.ancestors().nth(2)),
            _ => {}
        }
    }
    folders
}
