//! Builds a sketch for the desktop or for a page: one loose file with rustc alone, or a project's with cargo.
//!
//! Most of a `cargo build` goes to the number of crates, so rustc alone is quicker. And with it, a half-done
//! exercise breaks nothing else.

pub mod cargo;
mod dep_info;
pub mod laps;
mod lean;
mod library;
pub mod live;
pub mod page;
mod report;

pub use dep_info::inputs_of;
pub use report::{Report, sources_in};

use crate::Result;
use crate::advice::Advice;
use crate::project::{Project, shown, tool};
use library::Library;
use sketchcade_engine::system::files::write_whole;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Desktop,
    Page,
}

/// How much the compiler does. Ordered by how long that takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Quickest,
    /// For a sketch that has proved slow.
    Optimised,
    /// The sketch and the library are optimised as one.
    Smallest,
}

impl Effort {
    pub fn flags(self, platform: Platform) -> &'static [&'static str] {
        match (self, platform) {
            (Effort::Quickest, Platform::Desktop) => &["-Copt-level=0"],
            // A page gets a second build only in the studio, and only once it has dropped frames.
            (Effort::Quickest, Platform::Page) => &["-Copt-level=1"],
            // The engine is optimised already, and a sketch alone gains nothing at link time.
            (Effort::Optimised, _) => &["-Copt-level=2", "-Clto=off"],
            (Effort::Smallest, _) => {
                &["-Clto=fat", "-Ccodegen-units=1", "-Copt-level=2", "-Clink-arg=--compress-relocations"]
            }
        }
    }
}

/// One loose file to build.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub source: &'a Path,
    /// Where rustc runs. Messages name the files from here.
    pub root: &'a Path,
    /// The folder for the [program](Compiler::program_in), and for the list of its inputs.
    pub out: &'a Path,
    pub effort: Effort,
    /// It may use nannou, at the price of a slower link.
    pub has_window: bool,
}

/// Threads may share one.
pub struct Compiler {
    platform: Platform,
    /// Holds the library's arguments in files, as they overflow a Windows command line.
    arguments: tempfile::TempDir,
    /// Where rustc reads those files and the library.
    pub folders: Vec<PathBuf>,
}

impl Compiler {
    /// Builds the library first, if that is needed.
    pub fn new(project: &Project, platform: Platform) -> Result<Compiler> {
        match platform {
            Platform::Desktop => Compiler::with(project, platform, &Library::for_desktop(project)?),
            Platform::Page => {
                page::check_target()?;
                Ok(Compiler::afresh(project, platform, &|| false)?)
            }
        }
    }

    /// Always has cargo look at the library, but gives up when it `must_stop`.
    pub fn afresh(
        project: &Project,
        platform: Platform,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<Compiler, Advice> {
        Ok(Compiler::with(project, platform, &Library::build(project, platform, must_stop)?)?)
    }

    fn with(project: &Project, platform: Platform, library: &Library) -> Result<Compiler> {
        let arguments = project.scratch()?;
        let folders = library.folders().chain([arguments.path().into()]).collect();
        let compiler = Compiler { platform, arguments, folders };
        for has_window in [false, true] {
            write_whole(&compiler.arguments_file(has_window), library.arguments(has_window).as_bytes())?;
        }
        Ok(compiler)
    }

    fn arguments_file(&self, has_window: bool) -> PathBuf {
        self.arguments.path().join(if has_window { "whole.txt" } else { "lean.txt" })
    }

    /// What it says is for [`Report::of_rustc`].
    pub fn command(&self, job: Job) -> Command {
        let mut rustc = tool("rustc");
        rustc.args(["--edition=2024", "--crate-name=sketch", "--error-format=json"]);
        // The same checks as under `cargo run`, so that a replay ends the same.
        rustc.args(["-Coverflow-checks=on", "-Cdebug-assertions=off"]).args(job.effort.flags(self.platform));
        match self.platform {
            Platform::Page => page::configure_rustc(&mut rustc),
            Platform::Desktop => configure_for_desktop(&mut rustc, job.root),
        }
        rustc.arg(format!("@{}", self.arguments_file(job.has_window).display()));
        rustc.args(["--emit=link,dep-info", "--out-dir"]).arg(job.out);
        rustc.arg(job.source.strip_prefix(job.root).unwrap_or(job.source));
        rustc.current_dir(job.root).stderr(Stdio::piped());
        rustc
    }

    /// What a job has left in its `out`.
    pub fn program_in(&self, out: &Path) -> PathBuf {
        match self.platform {
            Platform::Desktop => program_called("sketch", out),
            Platform::Page => out.join("sketch.wasm"),
        }
    }
}

fn configure_for_desktop(rustc: &mut Command, root: &Path) {
    // `tweaks!` notes the variable, so that Save to source finds the file.
    rustc.arg("-Cstrip=symbols").env("CARGO_MANIFEST_DIR", root);
    if cfg!(target_os = "linux") {
        // A program that is thrown away needs no polish from the linker.
        rustc.arg("-Clink-arg=-Wl,-O0,--build-id=none");
    }
}

/// Where Rust keeps its standard library for a target, or for this machine. The folder need not exist.
fn folder_of_std(target: Option<&str>) -> Result<PathBuf> {
    let mut rustc = tool("rustc");
    rustc.args(["--print", "target-libdir"]).args(target.map(|target| format!("--target={target}")));
    let output = rustc.output().map_err(|cause| format!("cannot run rustc: {cause}"))?;
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().into())
}

/// A build's error as the terminal shows it. All that the compiler said goes into a file, which the text names.
pub fn for_terminal(project: &Project, error: &Advice) -> String {
    let saved = project.workshop().map(|folder| folder.join("last-error.txt"));
    match saved
        .ok()
        .filter(|file| !error.details.is_empty() && write_whole(file, error.details.as_bytes()).is_ok())
    {
        Some(file) => format!("{error}\n(Rust's own words are in {}.)", shown(&file)),
        None => error.to_string(),
    }
}

/// A sketch takes its name from its program's file.
pub fn program_called(name: &str, folder: &Path) -> PathBuf {
    folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}
