//! Passes the builds of `sketchcade watch` to the supervisor, and keeps their errors and hints for the window.

use super::Shell;
use super::inbox::Build;
use crate::source::Drags;
use sketchcade_engine::runtime::advice::Advice;
use sketchcade_engine::session::numbers::{LiveFile, Texts};
use sketchcade_engine::session::opening::Edit;
use sketchcade_engine::session::supervisor::{BuildId, Event};
use std::path::PathBuf;

/// The shell's handle on `sketchcade watch`. Dropping it stops the watching and the building.
pub trait Watcher {
    /// The project's folder, where a sketch looks for its assets.
    fn root(&self) -> PathBuf;
    /// Asks for an optimised build, because the current build is slow.
    fn ask_for_speed(&self);
}

#[derive(Default)]
pub struct Builds {
    pub is_building: bool,
    /// Why the latest build is not the one that is running.
    pub error: Option<Advice>,
    /// A likely mistake in the source of the build that is running.
    pub hint: Option<Advice>,
    /// The source as it is on the disk.
    pub saved_texts: Texts,
    pub drags: Drags,
    /// The events that announced each build of the running source. They are sent again when an asset changes,
    /// which restarts the run.
    programs: Vec<Event>,
}

impl Shell {
    pub fn take_build(&mut self, build: Build) {
        match build {
            Build::Started => self.builds.is_building = true,
            Build::Edited(texts) => {
                let with_drags = self.builds.drags.over(&texts);
                self.builds.saved_texts = texts;
                self.handle(Event::Edited(with_drags, Edit::Numbers));
            }
            Build::Hint(hint) => self.builds.hint = Some(hint),
            Build::Failed(error) => {
                self.builds.is_building = false;
                self.builds.error = Some(error);
            }
            Build::Done(program, files) => {
                self.timings.begin("takeover");
                self.quote = None;
                self.lit_line = self.lit_line.take().and_then(|line| self.quote_at(line.place));
                let drags = std::mem::take(&mut self.builds.drags);
                self.builds = Builds { saved_texts: texts_of(&files), drags, ..Builds::default() };
                let build = self.engines.add_build(program);
                self.offer(Event::Built(build, files));
            }
            Build::LiveCopy(program, files) => _ = self.offer_live_copy(program, files),
            Build::LiveSuccessor(program, files) => {
                let build = self.offer_live_copy(program, files);
                self.offer(Event::BuiltAgain(build));
            }
            Build::Faster(program) => {
                let build = self.engines.add_build(program);
                self.offer(Event::BuiltAgain(build));
            }
            Build::NewAssets(files) => {
                // A file that the sketch has saved itself must not restart the run.
                if files.iter().any(|file| self.engines.ledger.entry(file).is_none()) {
                    self.builds.error = None;
                    self.builds.programs.clone().into_iter().for_each(|event| self.handle(event));
                }
            }
        }
    }

    fn offer_live_copy(&mut self, program: PathBuf, files: Vec<LiveFile>) -> BuildId {
        self.builds.saved_texts = texts_of(&files);
        let build = self.engines.add_build(program);
        self.offer(Event::BuiltLiveCopy(build, files));
        build
    }

    fn offer(&mut self, program: Event) {
        self.builds.programs.push(program.clone());
        self.handle(program);
    }
}

/// The name and the text of each file.
pub fn texts_of(files: &[LiveFile]) -> Texts {
    files.iter().map(|file| (file.name.clone(), file.text.clone())).collect()
}
