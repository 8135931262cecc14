//! Builds and plays an untrusted sketch. `docs/marking.md` says what the sketch can and cannot do.
//!
//! `guard` checks the source, `copy` puts the checked files in a folder of their own, this file compiles them
//! to WebAssembly, and `run` plays the result in the program that `runner` builds. The sandbox knows nothing
//! of the course.

mod confine;
mod copy;
pub mod files;
mod foresight;
mod guard;
#[cfg(test)]
mod guard_tests;
pub mod package;
pub mod run;
mod runner;
mod text;
pub mod verdict;

pub use foresight::warn_of_trouble;

use crate::Result;
use crate::advice::Advice;
use crate::compile::{Compiler, Effort, Job, Platform, Report, inputs_of, page, sources_in};
use crate::process::{self, Ending, Limits, Outcome};
use crate::project::{Project, tool};
use crate::web::module::Module;
use copy::{Copies, Original};
use files::{is_main, name_of, read_source};
use sketchcade_engine::runtime::advice::{Place, Quote};
use sketchcade_engine::session::numbers::LiveFile;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use tempfile::TempDir;
use verdict::{Mark, Verdict};

/// rustc's errors for unstable Rust, and for a character that is newer than rustc. After either, rustc goes
/// on to expand the source in ways that the guard does not know. So the rest of its output is hidden.
const BEYOND_THE_GUARD: [&str; 2] = [r#""code":"E0658""#, r#""message":"unknown start of token"#];

#[derive(Clone)]
pub struct Sandbox {
    compiler: Arc<Compiler>,
    /// The toolchain's folder, which holds the real rustc. The `rustc` on the PATH is often rustup's proxy,
    /// which needs environment variables.
    sysroot: PathBuf,
    runner: PathBuf,
    /// If true, modules export the probe that robots play through, which makes them larger.
    pub is_for_robots: bool,
    /// If true, modules are built with live numbers, unless a sketch does not compile with them.
    pub has_live_numbers: bool,
    /// How much the compiler optimises.
    pub effort: Effort,
    /// The limits on each run of the compiler.
    pub limits: Limits,
}

/// A sketch that is ready to run.
pub struct Compiled {
    name: String,
    /// A likely mistake in the source.
    pub hint: Option<Advice>,
    /// The student's own source files that it was built from.
    pub sources: Vec<PathBuf>,
    /// The files that `sources` name in `include_str!` and `include_bytes!`.
    pub included: Vec<PathBuf>,
    /// Each of `sources` that has live numbers. Its name is its whole path.
    pub live_files: Vec<LiveFile>,
    /// The compiler's copies of `sources`, with the main file first.
    copies: Vec<PathBuf>,
    /// Holds the copy of the source, and the module.
    folder: TempDir,
    runner: PathBuf,
}

impl Sandbox {
    /// Builds the library for WebAssembly, and the runner, if that is needed.
    pub fn new(project: &Project) -> Result<Sandbox> {
        page::check_target().map_err(|advice| format!("hand-ins run only as WebAssembly, and {advice}"))?;
        let said = tool("rustc").args(["--print", "sysroot"]).current_dir(&project.root).output();
        let said = said.map_err(|cause| format!("cannot run rustc: {cause}"))?;
        let sysroot = String::from_utf8_lossy(&said.stdout).trim_end().into();
        Ok(Sandbox {
            compiler: Arc::new(Compiler::new(project, Platform::Page)?),
            limits: Limits::TO_BUILD,
            sysroot,
            runner: runner::build(project)?,
            is_for_robots: false,
            has_live_numbers: false,
            effort: Effort::Quickest,
        })
    }

    /// Compiles `source`, which is inside `hand_in` and can use no file outside that folder. `name` must be a
    /// plain word, as it becomes a file name.
    pub fn compile(
        &self,
        project: &Project,
        name: &str,
        source: &Path,
        hand_in: &Path,
    ) -> Result<Result<Compiled, Verdict>> {
        let folder = project.scratch()?;
        let out = folder.path();
        let copy = folder.path().join("source");
        let main = copy.join(if is_main(source) { "main.rs".into() } else { format!("{name}.rs") });
        let mut copies = Copies::of(hand_in);
        copies.add_crate(source, &main)?;
        if self.is_for_robots {
            copies.prepare_for_robots(&main)?;
        }
        let mut library_argument = None;
        let mut library_files = Vec::new();
        if let Some(library) = package::library_of(source, hand_in) {
            let root = copy.join("src").join("lib.rs");
            let out = out.join("library");
            copies.add_crate(&library.source, &root)?;
            match self.build(self.rustc(&root, &copy, &out, "rlib"), &copies, &copy, &out)? {
                Ok((files, _)) => library_files = files,
                Err(verdict) => return Ok(Err(verdict)),
            }
            library_argument =
                Some(format!("--extern={}={}", library.name, out.join("libsketch.rlib").display()));
        }
        let main_crate = || {
            let mut rustc = self.rustc(&main, &copy, out, "bin");
            rustc.args(&library_argument);
            rustc
        };
        let mut live_files = if self.has_live_numbers { copies.make_numbers_live()? } else { Vec::new() };
        let mut built = self.build(main_crate(), &copies, &copy, out)?;
        // Build again without live numbers, so that any error shown is about the student's own code.
        if built.as_ref().is_err_and(|verdict| !verdict.ran_out_of_time) && !live_files.is_empty() {
            live_files.drain(..).try_for_each(|(place, plain, _)| write_scratch(&place, plain))?;
            built = self.build(main_crate(), &copies, &copy, out)?;
        }
        let (files, report) = match built {
            Ok((files, report)) => ([files, library_files].concat(), report),
            Err(verdict) => return Ok(Err(verdict)),
        };
        let originals = || files.iter().filter_map(|file| copies.files.get(file));
        Ok(Ok(Compiled {
            name: name.into(),
            hint: report.hint(&name_of(&main), hand_in, &copies.reader(&copy)),
            sources: originals().map(|original| original.path.clone()).collect(),
            included: originals().flat_map(|original| original.included.clone()).collect(),
            live_files: live_files.into_iter().map(|(.., file)| file).collect(),
            copies: files,
            folder,
            runner: self.runner.clone(),
        }))
    }

    /// Builds one crate from the files in `copy`. Returns the files that the compiler read, and its report.
    fn build(
        &self,
        rustc: Command,
        copies: &Copies,
        copy: &Path,
        out: &Path,
    ) -> Result<Result<(Vec<PathBuf>, Report), Verdict>> {
        fs::create_dir_all(out).map_err(|cause| format!("cannot make a folder: {cause}"))?;
        let outcome = self.run_confined(rustc, copy)?;
        let is_beyond_guard = |line: &&str| BEYOND_THE_GUARD.iter().any(|error| line.contains(error));
        if let Some(refusal) = outcome.err.lines().find(is_beyond_guard) {
            let error = Report::read(refusal).first_error(&copies.reader(copy));
            return Ok(Err(Verdict::of_error(error.unwrap_or_default())));
        }
        let report = Report::of_rustc(&outcome);
        if let Some(error) = report.first_error(&copies.reader(copy)) {
            let mut verdict = Verdict::of_error(error);
            verdict.ran_out_of_time = outcome.ending == Ending::TimedOut;
            let names: BTreeSet<PathBuf> =
                report.errors.iter().flat_map(|error| error.files()).map(PathBuf::from).collect();
            let faulty: Vec<(&PathBuf, &Original)> =
                names.iter().filter_map(|name| Some((name, copies.files.get(&copy.join(name))?))).collect();
            // For a refused file the compiler saw only a `compile_error!`, so its messages would mislead.
            for (name, original) in &faulty {
                if let Some(refusal) = &original.refusal {
                    verdict = self.explain(refusal, &original.path, name, copy)?;
                    break;
                }
            }
            verdict.faulty_files = faulty.iter().map(|(_, original)| original.path.clone()).collect();
            return Ok(Err(verdict));
        }
        // A later Rust may have a way to read a file that the guard does not know.
        let files = inputs_of(&out.join("sketch"), copy)?;
        if !files.iter().all(|file| file.starts_with(copy) && !file.iter().any(|part| part == "..")) {
            return Ok(Err(Verdict::new(Mark::DoesNotCompile, "it uses a file outside the hand-in")));
        }
        Ok(Ok((files, report)))
    }

    /// Runs rustc with write access only to the parent of `copy`, which holds everything of this build.
    fn run_confined(&self, mut rustc: Command, copy: &Path) -> Result<Outcome> {
        let readable = [&self.compiler.folders[..], std::slice::from_ref(&self.sysroot)].concat();
        confine::confine(&mut rustc, &readable, &copy.with_file_name(""))?;
        process::run(rustc, &self.limits)
    }

    /// The verdict on a file that the guard refused, whose copy is called `name`.
    fn explain(
        &self,
        refusal: &guard::Refusal,
        original: &Path,
        name: &Path,
        copy: &Path,
    ) -> Result<Verdict> {
        if refusal.reason == guard::NOT_TOKENS {
            // rustc is better at finding a missing bracket. To print the name of a crate, it splits the file
            // into tokens, but expands no macro and loads no module. So the file needs no guard.
            write_scratch(&copy.join(name), read_source(original)?)?;
            let mut rustc = self.bare_rustc(copy);
            rustc.args([
                "--edition=2024",
                "--error-format=json",
                "--crate-name=sketch",
                "--print=crate-name",
            ]);
            rustc.arg("--").arg(name);
            let report = Report::of_rustc(&self.run_confined(rustc, copy)?);
            if let Some(error) = report.first_error(&sources_in(copy)) {
                return Ok(Verdict::of_error(error));
            }
        }
        let place = Place { file: name.display().to_string(), line: refusal.line, column: 1 };
        let text = read_source(original).unwrap_or_default();
        Ok(Verdict::of_error(match Quote::at(&text, place, usize::MAX) {
            Some(quote) => Advice { quote: Some(Box::new(quote)), ..refusal.reason.clone().into() },
            None => format!("{}:{}: {}", name.display(), refusal.line, refusal.reason).into(),
        }))
    }

    fn rustc(&self, root: &Path, copy: &Path, out: &Path, crate_type: &str) -> Command {
        let mut rustc = self.bare_rustc(copy);
        let job = Job { source: root, root: copy, out, effort: self.effort, has_window: false };
        rustc.args(self.compiler.command(job).get_args());
        // Both crates of a hand-in are called `sketch`, so the metadata must tell them apart.
        rustc.args([format!("--crate-type={crate_type}"), format!("-Cmetadata={crate_type}")]);
        // Forbidding this lint limits the steps that a `const` may take to compute.
        rustc.arg("-Flong_running_const_eval");
        rustc
    }

    /// rustc with an empty environment, so that `env!` and `option_env!` find nothing, however a macro spells
    /// them.
    fn bare_rustc(&self, folder: &Path) -> Command {
        let mut rustc = Command::new(self.sysroot.join("bin").join("rustc"));
        rustc.current_dir(folder).env_clear().stderr(Stdio::piped());
        if let Some(windows) = std::env::var_os("SystemRoot").filter(|_| cfg!(windows)) {
            rustc.env("SystemRoot", windows);
        }
        if cfg!(target_os = "macos") {
            // rustup sets this too, so that the linker finds its LLVM library.
            rustc.env("DYLD_FALLBACK_LIBRARY_PATH", self.sysroot.join("lib"));
        }
        rustc
    }
}

impl Compiled {
    /// The WebAssembly module. Its `sources` are the compiler's copies, and not the student's originals.
    pub fn module(&self) -> Result<Module> {
        let module = Module::read(&self.folder.path().join("sketch.wasm"), self.folder.path())?;
        Ok(Module { sources: self.copies.clone(), hint: self.hint.clone(), ..module })
    }
}

/// Writes a file, making its folder if needed. The write is not atomic, so it is only for scratch files.
pub fn write_scratch(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, bytes));
    written.map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}
