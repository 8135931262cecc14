//! Builds and plays a sketch that nobody has vouched for. `docs/marking.md` says what it can and cannot do.
//!
//! `guard` reads its source, `copy` lays what passes in a folder of its own, this file compiles that to
//! WebAssembly, and `run` plays it in the program that `runner` builds.

mod copy;
#[path = "../../runner/frame.rs"]
mod frame;
mod guard;
#[cfg(test)]
mod guard_tests;
pub mod run;
mod runner;
mod text;

use crate::Result;
use crate::compile::Report;
use crate::course::judge::native::compiler_said;
use crate::course::judge::{Mark, Verdict};
use crate::course::limits;
use crate::project::{Project, tool};
use crate::web::module::{Effort, Module, WasmCompiler};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// Unstable Rust, and a letter that is newer than rustc. It refuses both, but goes on to expand the source in
/// ways that the guard does not know. So nothing else that it says is shown.
const BEYOND_THE_GUARD: [&str; 2] = [r#""code":"E0658""#, r#""message":"unknown start of token"#];

pub struct Sandbox {
    compiler: WasmCompiler,
    /// Holds rustc itself. What a path leads to is often rustup, which needs the environment.
    sysroot: PathBuf,
    runner: PathBuf,
}

/// A sketch that is ready to run.
pub struct Compiled {
    name: String,
    /// Holds the copy of the source, and the module.
    folder: TempDir,
    runner: PathBuf,
}

impl Sandbox {
    /// Builds the library for WebAssembly, and the runner, if that is needed.
    pub fn new(project: &Project) -> Result<Sandbox> {
        crate::wasm_target::check()
            .map_err(|advice| format!("hand-ins run only as WebAssembly, and {advice}"))?;
        let said = tool("rustc").args(["--print", "sysroot"]).current_dir(&project.root).output();
        let said = said.map_err(|cause| format!("cannot run rustc: {cause}"))?;
        let sysroot = String::from_utf8_lossy(&said.stdout).trim_end().into();
        Ok(Sandbox { compiler: WasmCompiler::new(project)?, sysroot, runner: runner::build(project)? })
    }

    /// `source` lies in `hand_in`, and can use no file outside that folder. `name` is a plain word.
    pub fn compile(
        &self,
        project: &Project,
        name: &str,
        source: &Path,
        hand_in: &Path,
    ) -> Result<Result<Compiled, Verdict>> {
        let compiled =
            Compiled { name: name.into(), folder: project.scratch()?, runner: self.runner.clone() };
        let (copy, main) = (compiled.copy(), compiled.copy().join(format!("{name}.rs")));
        copy::make(source, hand_in, &main)?;
        let outcome = limits::run(self.rustc(&main, &copy, compiled.folder.path()), &limits::TO_BUILD)?;

        let is_beyond_guard = |line: &&str| BEYOND_THE_GUARD.iter().any(|error| line.contains(error));
        if let Some(refusal) = outcome.err.lines().find(is_beyond_guard) {
            let detail = Report::read(refusal).first_error.unwrap_or_default();
            return Ok(Err(Verdict::new(Mark::DoesNotCompile, detail)));
        }
        if let Err(verdict) = compiler_said(&outcome) {
            return Ok(Err(verdict));
        }
        // A later Rust may have a way to read a file that the guard does not know.
        let is_in_copy = |file: &PathBuf| file.starts_with(&copy) && !file.iter().any(|part| part == "..");
        if !compiled.module()?.sources.iter().all(is_in_copy) {
            return Ok(Err(Verdict::new(Mark::DoesNotCompile, "it uses a file outside the hand-in")));
        }
        Ok(Ok(compiled))
    }

    /// With no environment, `env!` and `option_env!` find nothing, however a macro spells them.
    fn rustc(&self, main: &Path, copy: &Path, out: &Path) -> Command {
        let mut rustc = Command::new(self.sysroot.join("bin").join("rustc"));
        rustc.args(self.compiler.command(main, copy, out, Effort::Quickest).get_args());
        // The lint is a limit in steps on what a `const` may compute.
        rustc.args(["--crate-type=bin", "-Awarnings", "-Flong_running_const_eval"]);
        rustc.current_dir(copy).env_clear();
        if let Some(windows) = std::env::var_os("SystemRoot").filter(|_| cfg!(windows)) {
            rustc.env("SystemRoot", windows);
        }
        if cfg!(target_os = "macos") {
            // As rustup does, so that the linker finds its LLVM.
            rustc.env("DYLD_FALLBACK_LIBRARY_PATH", self.sysroot.join("lib"));
        }
        rustc
    }
}

impl Compiled {
    /// Its sources lie in [`copy`](Compiled::copy).
    pub fn module(&self) -> Result<Module> {
        WasmCompiler::result(self.folder.path(), &self.copy())
    }

    /// Stands for the folder that holds the sketch's main file.
    pub fn copy(&self) -> PathBuf {
        self.folder.path().join("source")
    }
}

/// Makes the file's folder too. Nothing that is written so needs to outlast a power cut.
pub fn put(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, bytes));
    written.map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}
