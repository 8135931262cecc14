//! A run as a person drives it: playing, frozen, rewound or tweaked. A session takes orders and
//! gives reports. It owns no clock, file, speaker or command line.

mod arrival;
pub mod description;
pub mod errands;
mod frames;
pub mod headless;
pub mod hints;
mod inspecting;
pub mod keeper;
mod live_input;
mod look_ahead;
pub mod mirror;
pub mod notice;
pub mod numbers;
pub mod opening;
mod orders;
pub mod pace;
pub mod pads;
pub mod probe;
pub mod protocol;
mod saved_data;
mod sliders;
mod stepping;
pub mod supervisor;

#[cfg(test)]
mod tests;

use crate::files::saving::{self, SavedFile};
use crate::game::saved::Saved;
use crate::game::sketch::Program;
use crate::raster::pixmap::Pixmap;
use crate::render::export::{Export, Piece};
use crate::render::overlay::Extras;
use crate::render::painter::Painter;
use crate::render::saver::Saver;
use crate::runtime::calls::{self, Purpose, with_purpose};
use crate::runtime::failure::Failure;
use crate::runtime::live::{self, Reach};
use crate::timeline::replay::{Replay, Set};
use crate::timeline::run::Run;
use crate::timeline::track::Track;
use arrival::Arrival;
use live_input::LiveInput;
use look_ahead::LookAhead;
use notice::{Notice, Topic};
use opening::{Opening, Refusal};
use protocol::{Playback, Report};
use std::rc::Rc;
use std::time::Duration;

/// A host lets long work run for this long in each frame, so that orders are still heard.
pub const TIME_FOR_A_FRAME: Duration = Duration::from_millis(25);

/// The process or the page around a session.
pub trait Host {
    fn report(&self, report: Report);
    /// Called before `FrameDone`, if the picture has changed.
    fn show(&self, picture: &Pixmap);
    /// Called for each new tick, with the files that the sketch saved in it.
    fn save_files(&self, files: Vec<SavedFile>);
    /// Called with each piece of an export. `name` begins the name of its file.
    fn keep(&self, name: &str, piece: Piece);
    /// False once this frame has taken so long that long work should wait for the next.
    fn has_time(&self) -> bool;
}

pub struct Session {
    pub run: Run,
    pub painter: Painter,
    host: &'static dyn Host,
    playback: Playback,
    live: LiveInput,
    /// The tick that the present is on its way to.
    goal: Option<u32>,
    /// The tick at which `--ticks` ends the run.
    last_tick: Option<u32>,
    reached: u32,
    /// The game's data as the shell's store is to hold it.
    saved: Rc<Saved>,
    /// The values that another window or tab has saved. They wait here for the next live tick.
    saved_elsewhere: Saved,
    saver: Saver,
    /// Set while a rewind makes the moved sliders apply from an earlier tick. Holds that tick, and the tweak
    /// events as they were recorded.
    sets_as_played: Option<(u32, Track<Set>)>,
    /// Ticks that `Step` has asked for.
    steps: u32,
    /// Parts of a tick that slow motion has yet to run.
    owed: f32,
    failure: Option<Failure>,
    rejected: Option<(usize, String)>,
    extras: Extras,
    look_ahead: Option<LookAhead>,
    /// The check for state outside the model has finished once, so play need not wait for it again.
    trusts_ghosts: bool,
    arrival: Option<Arrival>,
    outside_state: OutsideState,
    /// `None` unless the opening asks for them.
    hints: Option<hints::Hints>,
    inspector: inspecting::Inspector,
    /// The export that is being made, and the first part of its file's name.
    export: Option<(Export, String)>,
    search: Option<errands::ChangeSearch>,
}

/// What is known of state that the sketch keeps outside its model.
#[derive(Clone, Copy, PartialEq)]
enum OutsideState {
    NoneSeen,
    /// A `static` or an `Rc`. A new engine plays the recording the same, but no engine may run a tick twice.
    Shared,
    /// Ticks have run twice, and this engine waits to be replaced.
    NeedsRestart,
    /// A clock or the like. Not even a new engine repeats the run, so this one carries on.
    Unrepeatable,
}

impl Session {
    /// Runs `model`. All other work waits for the first frame.
    pub fn open(
        program: &'static Program,
        opening: Opening,
        host: &'static dyn Host,
    ) -> Result<Session, Refusal> {
        let (replay, warnings) = opening.replay(program)?;
        for warning in warnings {
            host.report(Report::Notice(Notice::new(Topic::Tweak, warning)));
        }
        prepare_runtime(&opening);
        let run = run_from_start(program, &opening, replay);
        Session::begin(opening, run, host)
    }

    fn begin(opening: Opening, run: Run, host: &'static dyn Host) -> Result<Session, Refusal> {
        let program = run.world.program;
        let goal = opening.goal();
        let is_shared = opening.tries_shared_state();
        let mut session = Session {
            live: LiveInput::new(if goal.is_some() { 0 } else { run.replay.end }),
            run,
            painter: Painter::new(program, 1.0)?.rewindable(),
            host,
            playback: Playback {
                frozen: goal.is_some(),
                muted: opening.muted,
                best: program.is_arcade().then_some(0),
                ..Playback::default()
            },
            goal,
            last_tick: opening.ticks,
            reached: 0,
            // Whoever plays on after a replay loads their own data.
            saved_elsewhere: if opening.replay.is_some() { opening.saved.clone() } else { Saved::new() },
            saved: Rc::new(opening.saved),
            saver: Saver::new(program, opening.scale.unwrap_or(1.0))?,
            sets_as_played: None,
            steps: 0,
            owed: 0.0,
            failure: None,
            rejected: None,
            extras: Extras::default(),
            look_ahead: None,
            trusts_ghosts: false,
            arrival: None,
            inspector: Default::default(),
            export: None,
            search: None,
            hints: opening.hints.then(hints::Hints::default),
            outside_state: if is_shared { OutsideState::Shared } else { OutsideState::NoneSeen },
        };
        session.playback.is_fair = session.can_be_fair() && opening.replay.is_none();
        if let Some(resume) = opening.resume {
            session.take_over(resume);
        }
        host.report(Report::Patch(session.run.header()));
        session.report_changes();
        session.report_status();
        session.note_tick(true);
        if goal.is_none() {
            session.report_saved_data();
            host.save_files(saving::take());
        }
        Ok(session)
    }

    /// Opens the run again, for new numbers. The old ghosts stay until there are new ones, so a drag does not
    /// flicker.
    pub fn reopen(self, opening: Opening) -> Result<Session, Refusal> {
        let (program, host) = (self.run.world.program, self.host);
        let (extras, mut inspector, mut look_ahead) = (self.extras, self.inspector, self.look_ahead);
        drop(self.painter);
        inspector.forget();
        look_ahead.iter_mut().for_each(|ghosts| ghosts.is_stale = true);
        let session = match prepare_runtime(&opening) {
            Reach::Look => {
                let hints = self.hints.map(hints::Hints::with_new_look);
                Session { hints, ..Session::begin(opening, self.run.with_new_look(), host)? }
            }
            Reach::Rules => {
                // The recording stays as it is, and the shell has it. Reading and reporting it again would
                // take longer than all the rest.
                let run = run_from_start(program, &opening, self.run.into_replay());
                Session::begin(opening, run, host)?
            }
        };
        Ok(Session { extras, inspector, look_ahead, ..session })
    }

    /// The latest tick that was on screen, on this line of play.
    pub fn reached(&self) -> u32 {
        self.reached.min(self.run.replay.end)
    }
}

/// Sets the state that all calls into the sketch share. Returns what the opening's numbers can affect.
fn prepare_runtime(opening: &Opening) -> Reach {
    calls::set_fatal_calls(opening.fatal.clone());
    saving::discard();
    live::set(&opening.numbers)
}

/// A run at tick 0 of `replay`. This runs `model`.
fn run_from_start(program: &'static Program, opening: &Opening, replay: Replay) -> Run {
    let purpose = if opening.goal().unwrap_or(0) > 0 { Purpose::Repeat } else { Purpose::Present };
    let mut run = with_purpose(purpose, || Run::new(program, replay));
    run.demo = opening.demo;
    if opening.tries_shared_state() { run } else { run.rewindable() }
}
