//! Builds a sketch after each save, by the quickest way that suits it.
//!
//! A sketch is first built by rustc alone, unoptimised, against the library without its window.

use crate::Result;
use crate::advice::Advice;
use crate::compile::{
    Compiler, Effort, Job, Platform, Report, cargo, for_terminal, inputs_of, program_called, sources_in,
};
use crate::process::{self, Ending, Limits};
use crate::project::Project;
use crate::saves::{Saved, Saves};
use sketchcade_desktop::{Address, Build, Letter};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tempfile::TempDir;

/// What the window asks of the builder's thread.
#[derive(Default)]
pub struct Flags {
    pub wants_speed: AtomicBool,
    pub must_stop: AtomicBool,
}

pub struct Builder {
    project: Project,
    name: String,
    source: PathBuf,
    saves: RefCell<Saves>,
    address: Address,
    flags: Arc<Flags>,
    /// `None` until the library is built, and after a change to it.
    compiler: Option<Compiler>,
    /// The sketch uses nannou or another crate.
    needs_other_crates: bool,
    is_optimised: bool,
    /// A folder for each of the last few programs, as Windows lets nobody replace one that runs.
    folders: VecDeque<TempDir>,
    /// The last program, unless the source has changed since.
    program: Option<PathBuf>,
    /// A likely mistake in that program's source.
    hint: Option<Advice>,
    /// The window has been given that program.
    is_program_sent: bool,
    incremental: PathBuf,
    /// Where rustc writes. It reuses far less of its last build if this changes.
    output: TempDir,
}

impl Builder {
    pub fn new(
        project: Project,
        name: &str,
        source: PathBuf,
        saves: Saves,
        address: Address,
        flags: Arc<Flags>,
    ) -> Result<Builder> {
        Ok(Builder {
            incremental: project.workshop()?.join("incremental").join(name),
            output: project.scratch()?,
            needs_other_crates: project.sketch(name).is_ok() && !project.is_plain,
            project,
            name: name.into(),
            source,
            saves: RefCell::new(saves),
            address,
            flags,
            compiler: None,
            is_optimised: false,
            folders: VecDeque::new(),
            program: None,
            hint: None,
            is_program_sent: false,
        })
    }

    pub fn run(mut self) {
        self.answer(Saved::Library);
        while !self.flags.must_stop.load(Relaxed) {
            if let Some(saved) = self.saves.get_mut().next() {
                self.answer(saved);
            } else if self.flags.wants_speed.load(Relaxed) && !self.is_optimised && self.program.is_some() {
                self.optimise();
            }
        }
    }

    fn optimise(&mut self) {
        if let Ok(program) = self.build(false) {
            self.program = Some(program.clone());
            self.address.send(Letter::Build(Build::Faster(program)));
        }
    }

    fn answer(&mut self, saved: Saved) {
        if saved == Saved::Library {
            self.compiler = None;
        }
        let assets = std::mem::take(&mut self.saves.get_mut().changed_assets);
        if saved == Saved::Asset && self.is_program_sent {
            return self.address.send(Letter::Build(Build::NewAssets(assets)));
        }
        self.is_program_sent = false;
        let built = match self.program.take() {
            Some(program) if saved == Saved::Asset => Ok(program),
            _ => {
                self.address.send(Letter::Build(Build::Started));
                self.build(true)
            }
        };
        self.program = built.clone().ok();
        self.saves.get_mut().awaits_new_file = built.is_err();
        // Only the latest save is to show.
        if self.is_overtaken() {
            return;
        }
        match (&built, &self.hint) {
            (Err(error), _) => {
                eprintln!("error: {}\nWaiting for the next save.", for_terminal(&self.project, error))
            }
            (Ok(_), Some(hint)) => eprintln!("hint: {hint}"),
            (Ok(_), None) => {}
        }
        self.is_program_sent = built.is_ok();
        self.address.send(Letter::Build(
            built.map_or_else(Build::Failed, |program| Build::Done(program, self.hint.clone())),
        ));
    }

    fn is_overtaken(&self) -> bool {
        self.flags.must_stop.load(Relaxed) || self.saves.borrow_mut().is_pending()
    }

    fn build(&mut self, shows_warnings: bool) -> Result<PathBuf, Advice> {
        let (report, built) = self.build_by_quickest_way()?;
        let root = self.project.root.clone();
        if let Some(error) = report.first_error(&sources_in(&root)) {
            return Err(error);
        }
        eprint!("{}", if shows_warnings { &report.text[..] } else { "" });
        let main_file = self.source.strip_prefix(&root).unwrap_or(&self.source).to_string_lossy();
        self.hint = report.hint(&main_file, &root, &sources_in(&root));
        Ok(self.keep(&built)?)
    }

    fn build_by_quickest_way(&mut self) -> Result<(Report, PathBuf), Advice> {
        self.is_optimised = self.flags.wants_speed.load(Relaxed);
        if !self.needs_other_crates {
            let (report, built) = self.build_loose(false)?;
            if !report.lacks_a_name() || self.is_overtaken() {
                return Ok((report, built));
            }
        }
        let (report, built) = if self.project.sketch(&self.name).is_ok() {
            let mut cargo = cargo::command(&self.project, Platform::Desktop, "build");
            cargo.args(["--bin", &self.name]);
            let (lines, report) = cargo::run(cargo, &|| self.flags.must_stop.load(Relaxed))?;
            let built = cargo::program_of(&lines)?;
            self.is_optimised = true;
            self.follow_inputs(&built);
            (report, built)
        } else {
            self.build_loose(true)?
        };
        // If there has been a save since, the missing name may have been a typo that is now mended.
        self.needs_other_crates |= report.errors.is_empty() && !self.is_overtaken();
        Ok((report, built))
    }

    /// What rustc said, and where the program is if there was no error.
    fn build_loose(&mut self, has_window: bool) -> Result<(Report, PathBuf)> {
        let compiler = match self.compiler.take() {
            Some(compiler) => compiler,
            None => {
                Compiler::afresh(&self.project, Platform::Desktop, &|| self.flags.must_stop.load(Relaxed))?
            }
        };
        let (effort, cache) =
            if self.is_optimised { (Effort::Optimised, "2") } else { (Effort::Quickest, "0") };
        let job = Job {
            source: &self.source,
            root: &self.project.root,
            out: self.output.path(),
            effort,
            has_window,
        };
        let mut rustc = compiler.command(job);
        rustc
            .arg("-Ccodegen-units=8")
            .arg(format!("-Cincremental={}", self.incremental.join(cache).display()));
        let program = compiler.program_in(job.out);
        self.compiler = Some(compiler);
        let outcome = process::run_until(rustc, &Limits::NONE, &mut |_| self.is_overtaken())?;
        self.follow_inputs(&program);
        if outcome.ending == Ending::Stopped {
            // The linker of a rustc that was stopped may still be writing there.
            self.output = self.project.scratch()?;
        }
        Ok((Report::of_rustc(&outcome), program))
    }

    fn follow_inputs(&mut self, program: &Path) {
        // A build that stops at a syntax error lists none.
        if let Ok(inputs) = inputs_of(program, &self.project.root) {
            self.saves.get_mut().follow(&inputs);
        }
    }

    /// Gives a copy of the program, which the next build leaves alone.
    fn keep(&mut self, built: &Path) -> Result<PathBuf> {
        let folder = self.project.scratch()?;
        let program = program_called(&self.name, folder.path());
        std::fs::copy(built, &program).map_err(|cause| format!("cannot copy the sketch: {cause}"))?;
        self.folders.push_front(folder);
        self.folders.truncate(4);
        Ok(program)
    }
}
