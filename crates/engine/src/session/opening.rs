//! What a run begins from.

use super::protocol::Playback;
use crate::basics::key::Key;
use crate::basics::suggest::excerpt;
use crate::canvas::Canvas;
use crate::game::saved::Saved;
use crate::game::sketch::Program;
use crate::game::tweak;
use crate::runtime::failure::Failure;
use crate::timeline::reader::{self, Reading};
use crate::timeline::replay::{Replay, Set};
use crate::timeline::sums::Sample;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The command line's options, or a page's, with any file already read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Opening {
    /// The replay's name, for messages, and its text.
    pub replay: Option<(String, String)>,
    pub any_name: bool,
    pub seed: Option<u64>,
    /// For a run whose seed nobody chose.
    pub fresh_seed: u64,
    /// Each as `NAME=VALUE`.
    pub sets: Vec<String>,
    pub demo: bool,
    pub at: Option<u32>,
    pub ticks: Option<u32>,
    pub muted: bool,
    /// The player is the sketch's author, who wants to know why a picture shows nothing.
    pub hints: bool,
    /// The pixels for each canvas pixel, in the pictures that `canvas.save` writes.
    pub scale: Option<f32>,
    /// What earlier runs saved. A replay has its own.
    pub saved: Saved,
    /// These calls ended an earlier engine of this build.
    pub fatal: Vec<Failure>,
    /// The index and the spelling of each live number that has changed since the build.
    pub numbers: Vec<(usize, String)>,
    /// Takes the place of the replay, the seed, `sets` and `at`.
    pub resume: Option<Resume>,
}

/// A run that another engine began. The model is never in it, so its shape is free to change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resume {
    pub reason: Reason,
    pub edit: Edit,
    /// The replay's header and events.
    pub events: String,
    pub tick: u32,
    pub end: u32,
    pub reached: u32,
    pub playback: Playback,
    pub failure: Option<Failure>,
    /// The keys that the player is holding.
    pub held: Vec<Key>,
    /// See [`Reading::known_defaults`].
    pub known_defaults: Vec<(String, String)>,
    /// The other engine's checksums, which this engine compares with its own.
    pub samples: Vec<Sample>,
    pub drawing: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    /// The source or an asset was saved.
    Rebuilt,
    /// The other engine has died.
    Accident,
    /// The other engine is kept, in case this one comes out differently.
    Trial,
}

/// What has changed for [`Reason::Rebuilt`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    #[default]
    Build,
    /// A save has changed only numbers.
    Numbers,
    /// A number is being dragged, or a build has caught up with numbers that are showing already. Neither
    /// gets a notice.
    Quiet,
}

/// Why a run cannot begin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    EmptyReplay { name: String },
    ReplayLine { name: String, line: usize, cause: String },
    Other(String),
}

impl From<String> for Refusal {
    fn from(message: String) -> Refusal {
        Refusal::Other(message)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::EmptyReplay { name } => write!(out, "{name} is empty, so there is nothing to play"),
            Refusal::ReplayLine { name, line, cause } => write!(out, "{name}, line {line}: {cause}"),
            Refusal::Other(message) => message.fmt(out),
        }
    }
}

impl Opening {
    /// The tick to go to before anything is shown, if any.
    pub(super) fn goal(&self) -> Option<u32> {
        self.resume.as_ref().map(|resume| resume.tick).or(self.at)
    }

    /// True for a trial of a sketch that keeps state outside its model. No tick may then be run twice.
    pub(super) fn tries_shared_state(&self) -> bool {
        let Some(resume) = &self.resume else { return false };
        resume.reason == Reason::Trial && resume.playback.unrepeatable_at.is_some()
    }

    /// Returns the replay to play, or an empty one, with the seed and `sets` applied, and any warnings.
    /// Mistakes that would stop the run later are refused here.
    pub fn replay(&self, program: &Program) -> Result<(Replay, Vec<String>), Refusal> {
        Canvas::without_pixels(program.size)?;
        for tweak in program.tweaks() {
            tweak.check_default()?;
        }
        if self.demo && program.autopilot.is_none() {
            return Err(format!("--demo needs an autopilot, and `{}` has none", program.name).into());
        }
        let known_defaults = self.resume.as_ref().map(|resume| &resume.known_defaults[..]);
        let how = Reading { seed: self.fresh_seed, any_name: self.any_name, known_defaults };
        let (name, text) = match (&self.resume, &self.replay) {
            (Some(resume), _) => ("the run so far", &resume.events[..]),
            (None, Some((name, text))) => (&name[..], &text[..]),
            (None, None) => ("", ""),
        };
        if self.replay.is_some() && text.trim().is_empty() && self.ticks.is_none() && !self.demo {
            return Err(Refusal::EmptyReplay { name: name.into() });
        }
        let (mut replay, warnings) = reader::read(text, program, how)
            .map_err(|(line, cause)| Refusal::ReplayLine { name: name.into(), line, cause })?;
        if let Some(resume) = &self.resume {
            replay.end = resume.end;
            return Ok((replay, warnings));
        }
        if self.replay.is_none() {
            replay.saved = self.saved.clone();
        }
        replay.seed = self.seed.unwrap_or(replay.seed);
        for setting in &self.sets {
            let set = parse_setting(program, setting)
                .map_err(|cause| format!("--set {}: {cause}", excerpt(setting)))?;
            replay.sets.add(0, set);
        }
        Ok((replay, warnings))
    }
}

fn parse_setting(program: &Program, setting: &str) -> Result<Set, String> {
    let (name, value) = setting.split_once('=').ok_or("write it as NAME=VALUE; --tweaks lists the names")?;
    let index = tweak::find(program.tweaks(), name.trim())?;
    Ok(Set { index, value: program.tweaks()[index].parse(value)? })
}
