//! Builds a sketch after each save, by the quickest way that suits it.
//!
//! A sketch is first built by rustc alone, unoptimised, against the library without its window. A copy with live
//! numbers is built next, and takes over, so that a new number needs no new process.

use super::live_copy;
use crate::Result;
use crate::advice::Advice;
use crate::compile::{
    Compiler, Effort, Job, Platform, Report, cargo, for_terminal, inputs_of, program_called, sources_in,
};
use crate::process::{self, Ending, Limits};
use crate::project::Project;
use crate::saves::{Saved, Saves};
use sketchcade_desktop::{Address, Build, Letter};
use sketchcade_engine::session::numbers::{LiveFile, Numbers};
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
    /// The last build of the source itself was optimised.
    is_optimised: bool,
    /// A folder for each of the last few programs, as Windows lets nobody replace one that runs.
    folders: VecDeque<TempDir>,
    /// The files that the last build of the source itself has read.
    inputs: Vec<PathBuf>,
    /// The live numbers that the window has.
    numbers: Numbers,
    /// The window has a program of the latest save.
    is_program_sent: bool,
    incremental: PathBuf,
    /// Where rustc writes. It reuses far less of its last build if this changes.
    output: TempDir,
    /// Holds the copy with live numbers.
    copy: TempDir,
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
            copy: project.scratch()?,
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
            inputs: Vec::new(),
            numbers: Numbers::default(),
            is_program_sent: false,
        })
    }

    pub fn run(mut self) {
        self.answer(Saved::Library);
        while !self.flags.must_stop.load(Relaxed) {
            // New numbers need not wait until the save is sure to be over.
            let saved = self.saves.borrow_mut().next(|| self.tell_texts());
            if let Some(saved) = saved {
                self.answer(saved);
            } else if self.flags.wants_speed.load(Relaxed) && !self.is_optimised && self.is_program_sent {
                self.optimise();
            }
        }
    }

    fn optimise(&mut self) {
        if let Ok((program, _)) = self.build() {
            self.tell(Build::Faster(program));
        }
        self.send_live_copy(Build::LiveCopy);
    }

    fn answer(&mut self, saved: Saved) {
        if saved == Saved::Library {
            self.compiler = None;
        }
        let assets = std::mem::take(&mut self.saves.get_mut().changed_assets);
        if saved == Saved::Asset && self.is_program_sent {
            return self.tell(Build::NewAssets(assets));
        }
        self.is_program_sent = false;
        self.tell_texts();
        self.tell(Build::Started);
        // The source builds sooner than its copy, unless it needs cargo. But when only numbers are new, the window
        // shows them already, and should go on with a program in which the next ones can change too.
        let has_new_numbers = self.numbers.edit(&live_copy::texts_of(&self.inputs, &self.project.root));
        let is_copy_first = has_new_numbers || self.needs_other_crates;
        if is_copy_first {
            self.is_program_sent = self.send_live_copy(Build::Done);
        }
        let lacks_copy = !self.is_program_sent;
        let built = self.build();
        self.saves.get_mut().awaits_new_file = built.is_err();
        // Only the latest save is to show.
        if self.is_overtaken() {
            return;
        }
        self.tell_of_source(built);
        if lacks_copy && self.is_program_sent {
            // An optimised sketch keeps all its speed until a number changes.
            self.send_live_copy(if self.is_optimised { Build::LiveCopy } else { Build::LiveSuccessor });
        }
    }

    /// Builds the copy, and sends it as this kind of `news`. False if it was not sent.
    fn send_live_copy(&mut self, news: fn(PathBuf, Vec<LiveFile>) -> Build) -> bool {
        let Some((program, files)) = self.build_live_copy().filter(|_| !self.is_overtaken()) else {
            return false;
        };
        self.numbers = Numbers::new(files.clone());
        self.tell(news(program, files));
        true
    }

    fn tell_of_source(&mut self, built: Result<(PathBuf, Report), Advice>) {
        let (program, report) = match built {
            Ok(built) => built,
            Err(error) => {
                eprintln!("error: {}\nWaiting for the next save.", for_terminal(&self.project, &error));
                self.is_program_sent = false;
                return self.tell(Build::Failed(error));
            }
        };
        eprint!("{}", report.text);
        if !std::mem::replace(&mut self.is_program_sent, true) {
            self.numbers = Numbers::default();
            self.tell(Build::Done(program, Vec::new()));
        } else if self.is_optimised {
            self.tell(Build::Faster(program));
        }
        let root = &self.project.root;
        let main_file = self.source.strip_prefix(root).unwrap_or(&self.source).to_string_lossy();
        if let Some(hint) = report.hint(&main_file, root, &sources_in(root)) {
            eprintln!("hint: {hint}");
            self.tell(Build::Hint(hint));
        }
    }

    fn tell_texts(&self) {
        self.tell(Build::Edited(live_copy::texts_of(&self.inputs, &self.project.root)));
    }

    fn tell(&self, news: Build) {
        self.address.send(Letter::Build(news));
    }

    fn is_overtaken(&self) -> bool {
        self.flags.must_stop.load(Relaxed) || self.saves.borrow_mut().is_pending()
    }

    /// `None` if the copy does not compile, for whatever reason. The build of the source will tell.
    fn build_live_copy(&mut self) -> Option<(PathBuf, Vec<LiveFile>)> {
        if self.inputs.is_empty() || self.needs_other_crates && !self.project.is_plain {
            return None;
        }
        let is_optimised = self.flags.wants_speed.load(Relaxed) || self.needs_other_crates;
        let root = self.project.root.clone();
        let copy = self.copy.path().to_path_buf();
        let files = live_copy::mirror(&self.inputs, &root, &copy)?;
        let (report, built) = self.build_loose(&copy, self.needs_other_crates, is_optimised).ok()?;
        // A file of an earlier copy may still lie there.
        let is_known = |input: &PathBuf| {
            self.inputs.contains(&input.strip_prefix(&copy).map_or(input.clone(), |name| root.join(name)))
        };
        let is_sound = report.has_built() && inputs_of(&built, &copy).ok()?.iter().all(is_known);
        is_sound.then(|| self.keep(&built).ok()).flatten().map(|program| (program, files))
    }

    fn build(&mut self) -> Result<(PathBuf, Report), Advice> {
        let (report, built) = self.build_by_quickest_way()?;
        if let Some(error) = report.first_error(&sources_in(&self.project.root)) {
            return Err(error);
        }
        Ok((self.keep(&built)?, report))
    }

    fn build_by_quickest_way(&mut self) -> Result<(Report, PathBuf), Advice> {
        self.is_optimised = self.flags.wants_speed.load(Relaxed);
        let root = self.project.root.clone();
        if !self.needs_other_crates {
            let (report, built) = self.build_loose(&root, false, self.is_optimised)?;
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
            self.build_loose(&root, true, self.is_optimised)?
        };
        // If there has been a save since, the missing name may have been a typo that is now mended.
        self.needs_other_crates |= report.errors.is_empty() && !self.is_overtaken();
        Ok((report, built))
    }

    /// What rustc said, and where the program is if there was no error. `root` is the project's, or the copy.
    fn build_loose(
        &mut self,
        root: &Path,
        has_window: bool,
        is_optimised: bool,
    ) -> Result<(Report, PathBuf), Advice> {
        let compiler = match self.compiler.take() {
            Some(compiler) => compiler,
            None => {
                Compiler::afresh(&self.project, Platform::Desktop, &|| self.flags.must_stop.load(Relaxed))?
            }
        };
        let (effort, cache) = if is_optimised { (Effort::Optimised, "2") } else { (Effort::Quickest, "0") };
        let is_copy = root != self.project.root;
        let source = self.source.strip_prefix(&self.project.root).unwrap_or(&self.source);
        let job = Job { source, root, out: self.output.path(), effort, has_window };
        let mut rustc = compiler.command(job);
        let cache = self.incremental.join(if is_copy { format!("{cache}-live") } else { cache.into() });
        rustc.arg("-Ccodegen-units=16").arg(format!("-Cincremental={}", cache.display()));
        rustc.env("CARGO_MANIFEST_DIR", &self.project.root);
        let program = compiler.program_in(job.out);
        self.compiler = Some(compiler);
        let outcome = process::run_until(rustc, &Limits::NONE, &mut |_| self.is_overtaken())?;
        if !is_copy {
            self.follow_inputs(&program);
        }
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
            // Cargo lists the library's files too, which the copy has no use for.
            let is_ours = |input: &PathBuf| !self.saves.borrow().is_in_library(input);
            self.inputs = inputs.into_iter().filter(is_ours).collect();
        }
    }

    /// Gives a copy of the program, which the next build leaves alone.
    fn keep(&mut self, built: &Path) -> Result<PathBuf> {
        let folder = self.project.scratch()?;
        let program = program_called(&self.name, folder.path());
        std::fs::copy(built, &program).map_err(|cause| format!("cannot copy the sketch: {cause}"))?;
        self.folders.push_front(folder);
        self.folders.truncate(8);
        Ok(program)
    }
}
