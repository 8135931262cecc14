//! What the judge needs from a backend: building a sketch, and playing it.

use super::Verdict;
use crate::Result;
use crate::advice::Advice;
use crate::advice::source::Source;
use crate::course::rule::Trace;
use crate::project::Project;
use serde_json::Value;
use sketchcade_engine::session::probe::{Answer, Ask};
use sketchcade_engine::system::files::read_text;
use std::path::{Path, PathBuf};

/// What a scene's replay is called in the engine's messages.
pub const REPLAY_NAME: &str = "scene.replay";

/// How each tick's JSON line begins.
pub const LINE_START: &str = "{\"tick\":";

/// A way to build and run sketches: natively, or in the sandbox.
pub trait Backend: Sync {
    /// Builds a sketch. The outer error is a failure of this machine, and the inner error is a fault in the
    /// sketch.
    fn build(&self, project: &Project, name: &str, source: &Path) -> Result<Result<Built, Verdict>>;

    /// As [`build`](Backend::build), for a sketch that a robot will play.
    fn build_for_robot(
        &self,
        project: &Project,
        name: &str,
        source: &Path,
    ) -> Result<Result<Built, Verdict>> {
        self.build(project, name, source)
    }

    /// Names the backend in the file that caches the solution's traces.
    fn kind(&self) -> &'static str;
}

/// A sketch that has been built.
pub trait Playable: Send + Sync {
    /// Plays one replay from a fresh start, so not even a `static` carries over between plays.
    fn play(&self, replay: &str, seed: u64, wants_picture: bool) -> Result<Play>;

    /// Starts the sketch's probe, through which a robot plays it.
    fn connect(&self) -> Result<Box<dyn Link + '_>>;
}

/// A connection to a sketch's probe.
pub trait Link {
    /// Sends `ask` and waits for the answer. After an `Answer::Attempt`, pass `None` to wait for the next
    /// answer without sending. After an error, the link cannot be used again.
    fn ask(&mut self, ask: Option<&Ask>) -> Result<Answer, Verdict>;
}

pub struct Built {
    pub program: Box<dyn Playable>,
    /// See [`code_in`].
    pub code: String,
    pub warnings: String,
    /// A likely mistake in the source.
    pub hint: Option<Advice>,
}

/// The tokens of these source files, with no spaces and no comments, for a robot to look for a call in.
pub fn code_in(files: &[PathBuf]) -> String {
    let mut code = String::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs")) {
        let source = Source::new("", &read_text(file).unwrap_or_default());
        code.extend(source.all().map(|index| source.word(index)));
    }
    code
}

/// The result of playing one replay with one seed.
pub struct Play {
    pub trace: Trace,
    /// Why the sketch stopped early, if it did.
    pub accident: Option<Verdict>,
}

/// Picks the JSON line of each tick out of a sketch's output. A student's own prints may come between those
/// lines, or at the start of one.
pub fn ticks_in<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Value> {
    let mut ticks = Vec::new();
    for line in lines {
        if let Some(start) = line.find(LINE_START)
            && let Ok(values) = serde_json::from_str::<Value>(&line[start..])
            && values["tick"] == ticks.len() + 1
        {
            ticks.push(values);
        }
    }
    ticks
}
