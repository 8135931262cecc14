//! A sketch's end of `sketchcade watch`: orders on standard input, and a file that carries the run
//! from one build to the next. The model is never in it, so its shape is free to change.

use super::session::Session;
use crate::machine::files::write_whole;
use crate::machine::interrupt::Interrupt;
use crate::tick::replay::{Event, Replay};
use crate::tick::sketch::Program;
use crate::tick::tweak;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};

/// One line of JSON from `sketchcade watch`.
#[derive(Serialize, Deserialize)]
pub enum Message {
    /// The source was saved.
    Building,
    /// The build is over, and there is nothing to report.
    Settled,
    /// The new build failed, and this one plays on.
    Failed(String),
    /// Write the handover file, and hold still.
    HandOver,
    /// The new build is on screen, so go without writing anything.
    Retire,
}

/// The sketch is interrupted when `sketchcade watch` ends, however that ends.
pub fn listen(interrupt: Interrupt) -> Receiver<Message> {
    let (sender, messages) = channel();
    std::thread::spawn(move || {
        for line in std::io::stdin().lines().map_while(Result::ok) {
            serde_json::from_str(&line).map(|message| sender.send(message)).ok();
        }
        interrupt.raise();
    });
    messages
}

/// Where a window is and how large, in pixels.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Frame {
    pub place: Option<(i32, i32)>,
    pub size: (u32, u32),
}

#[derive(Serialize, Deserialize)]
pub struct Handover {
    pub frame: Frame,
    /// The replay without its tweaks, which the new build may no longer have.
    input: String,
    /// Tick, name and value.
    sets: Vec<(u32, String, String)>,
    /// Each tweak's default in the source, as the old build knew it.
    in_source: HashMap<String, String>,
    history: Vec<(String, Vec<u32>)>,
    tick: u32,
    speed: f32,
    /// Frozen, panel, ghosts and mute.
    switches: [bool; 4],
}

impl Handover {
    pub fn of(session: &Session, frame: Frame) -> Handover {
        let (run, program) = (&session.run, session.run.world.program);
        let tweaks = || program.tweaks().iter().zip(&session.saver.in_source);
        // Saving a tweak must not change the ticks that were played with its old default.
        let saved = tweaks().filter(|(tweak, (saved, _))| tweak.default != *saved);
        let mut sets: Vec<_> =
            saved.map(|(tweak, _)| (0, tweak.name.into(), tweak.default.to_string())).collect();
        let mut input = Replay { seed: run.world.seed, end: run.end, ..Replay::default() };
        for (tick, event) in run.events() {
            match event {
                Event::Set(index, value) => {
                    sets.push((*tick, program.tweaks()[*index].name.into(), value.to_string()))
                }
                Event::Input(_) => input.events.push((*tick, event.clone())),
            }
        }
        Handover {
            frame,
            input: input.to_text(program),
            sets,
            in_source: tweaks().map(|(tweak, (value, _))| (tweak.name.into(), value.to_string())).collect(),
            history: run.history.as_ref().map(|history| history.columns.clone()).unwrap_or_default(),
            tick: run.tick(),
            speed: session.speed,
            switches: [session.frozen, session.shows_panel, session.shows_ghosts, session.options.mute],
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), String> {
        write_whole(path, &serde_json::to_vec(self).map_err(|cause| cause.to_string())?)
    }

    /// `None` for the first build, which has nothing to take over.
    pub fn read(path: &Path) -> Option<Handover> {
        serde_json::from_slice(&std::fs::read(path).ok()?).ok()
    }

    /// The run so far. A tweak that is gone, or whose default was edited by hand, follows the source.
    pub fn replay(&self, program: &Program) -> Result<Replay, String> {
        let mut replay = Replay::parse(&self.input, program, 0).map_err(|(_, cause)| cause)?;
        let still_holds = |(tick, name, value): &(u32, String, String)| {
            let index = tweak::find(program.tweaks(), name).ok()?;
            let tweak = &program.tweaks()[index];
            let is_unedited = self.in_source.get(name) == Some(&tweak.default.to_string());
            is_unedited.then_some((*tick, Event::Set(index, tweak.parse(value).ok()?)))
        };
        replay.events.extend(self.sets.iter().filter_map(still_holds));
        replay.events.sort_by_key(|(tick, _)| *tick);
        Ok(replay)
    }

    /// Plays a new session up to where the old one was.
    pub fn resume(&self, session: &mut Session) {
        session.seek(self.tick);
        let frozen;
        [frozen, session.shows_panel, session.shows_ghosts, session.options.mute] = self.switches;
        session.speed = self.speed;
        let difference =
            session.run.history.as_ref().and_then(|history| history.first_difference(&self.history));
        session.frozen = frozen || difference.is_some() || session.failure.is_some();
        let outcome = difference.map_or(String::new(), |(tick, name)| {
            format!(" The new rules differ from tick {tick}, first in `{name}`. F2 freezes and plays.")
        });
        session.notices.say(format!("Rebuilt, and back at tick {}.{outcome}", session.run.tick()));
    }
}
