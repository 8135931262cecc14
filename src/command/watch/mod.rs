//! `watch`: rebuilds a sketch at each save, and has the new build take over the old one's run.

mod player;
mod saves;

use crate::Result;
use crate::compile::{LooseCompiler, Report, build_sketch, program_in};
use crate::course::Exercise;
use crate::project::{Project, shown};
use player::{Player, TIME_TO_ANSWER, TIME_TO_WORK};
use saves::{Saved, Saves};
use sketchcade::internal::{Interrupt, Message};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

const LATE: &str = "The new build has not caught up. If this stays, look for an endless loop.";

enum Subject {
    Sketch,
    Exercise(LooseCompiler),
}

struct Watcher<'a> {
    project: Project,
    name: &'a str,
    options: &'a [OsString],
    source: PathBuf,
    subject: Subject,
    scratch: tempfile::TempDir,
    saves: Saves,
    interrupt: Interrupt,
    /// The last build that compiled.
    program: Option<PathBuf>,
    player: Option<Player>,
    /// The window shows an older build than `program`.
    is_behind: bool,
}

pub fn run(name: &str, options: &[OsString]) -> Result<ExitCode> {
    let project = Project::required()?;
    let exercises = Exercise::names(&project);
    let (source, subject) = match project.sketch(name) {
        Ok(sketch) => (sketch.src_path.clone(), Subject::Sketch),
        Err(_) if exercises.iter().any(|known| known == name) => {
            (Exercise::source_of(&project, name), Subject::Exercise(LooseCompiler::new(&project)?))
        }
        Err(_) => {
            let names = project.sketches.iter().map(|sketch| &sketch.name).chain(&exercises);
            return Err(sketchcade::internal::unknown("sketch or exercise", name, names.map(String::as_str)));
        }
    };
    eprintln!("Watching {}. Close the window, or press Ctrl-C, to stop.", shown(&source));
    let (saves, scratch, interrupt) =
        (Saves::watch(&project.root, &source)?, project.scratch()?, Interrupt::listen());
    Watcher {
        project,
        name,
        options,
        source,
        subject,
        scratch,
        saves,
        interrupt,
        program: None,
        player: None,
        is_behind: true,
    }
    .run()
}

impl Watcher<'_> {
    fn run(mut self) -> Result<ExitCode> {
        self.answer(Saved::Source);
        while !self.interrupt.is_raised() {
            if let Some(status) = self.player.as_mut().and_then(Player::exit_code) {
                return Ok(status);
            }
            if let Some(saved) = self.saves.next() {
                self.answer(saved);
            }
        }
        // Dropping the player closes its window, as the user would.
        Ok(ExitCode::SUCCESS)
    }

    fn answer(&mut self, saved: Saved) {
        self.is_behind |= saved != Saved::Source;
        let built = if saved == Saved::Asset { Ok(()) } else { self.build() };
        let is_closed = self.player.as_mut().is_some_and(|player| player.exit_code().is_some());
        if is_closed || self.interrupt.is_raised() {
            return;
        }
        match built.and_then(|()| self.replace_player()) {
            Ok(()) => self.tell(Message::Settled),
            Err(error) => {
                eprintln!("{error}\nWaiting for the next save.");
                self.tell(Message::Failed(error));
            }
        }
    }

    fn build(&mut self) -> Result<()> {
        self.tell(Message::Building);
        let (program, is_new) = match &self.subject {
            Subject::Sketch => build_sketch(&self.project, self.name)?,
            Subject::Exercise(compiler) => {
                let program = program_in(self.scratch.path(), self.name);
                let output = compiler.command(&self.source, &program).output();
                let output = output.map_err(|cause| format!("cannot run rustc: {cause}"))?;
                let report = Report::read(&String::from_utf8_lossy(&output.stderr));
                eprint!("{}", report.text);
                report.first_error.map_or(Ok((program, true)), Err)?
            }
        };
        self.program = Some(program);
        self.is_behind |= is_new;
        Ok(())
    }

    fn replace_player(&mut self) -> Result<()> {
        let (Some(program), true) = (&self.program, self.is_behind) else { return Ok(()) };
        let handover = &self.scratch.path().join("handover.json");
        if self.player.as_mut().is_some_and(|old| !old.hand_over(handover)) {
            eprintln!("The sketch does not answer, perhaps because of an endless loop, so it starts afresh.");
            self.player.take().into_iter().for_each(Player::kill);
        }
        let mut new = Player::start(&self.project, program, self.options, handover)?;
        if let Some(old) = &mut self.player {
            let mut should_give_up = || self.interrupt.is_raised() || self.saves.is_pending();
            if !new.appears(handover, TIME_TO_ANSWER, &mut should_give_up) {
                old.tell(&Message::Failed(LATE.into()));
            }
            if !new.appears(handover, TIME_TO_WORK, should_give_up) {
                let has_stopped = new.exit_code().is_some();
                new.kill();
                return Err(if has_stopped {
                    "The new build stopped at once; the terminal says why."
                } else {
                    LATE
                }
                .into());
            }
            self.player.take().into_iter().for_each(Player::retire);
        }
        (self.player, self.is_behind) = (Some(new), false);
        Ok(())
    }

    fn tell(&mut self, message: Message) {
        self.player.iter_mut().for_each(|player| player.tell(&message));
    }
}
