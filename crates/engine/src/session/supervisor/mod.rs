//! Keeps a run going, whatever happens to its engine. It does no I/O: a shell hands it each [`Event`], and
//! carries out the [`Effect`]s that it gives back. So the desktop and the page behave alike.

mod accidents;
mod builds;

use super::mirror::Mirror;
use super::notice::{Alert, AlertKind, Notice, Remedy, Topic, unrepeatable_message};
use super::numbers::{LiveFile, Texts};
use super::opening::{Edit, Opening, Reason};
use super::pads::{Pad, Pads};
use super::protocol::{Needs, Order, Report};
use crate::runtime::calls::Call;
use crate::runtime::failure::Cause;
use accidents::Accidents;
use builds::Builds;
use serde::{Deserialize, Serialize};

/// In milliseconds. After this long in one call, the player is told.
const SLOW: u32 = 2000;
/// A seek that takes this many frames gets an alert. Each frame is about 25 ms.
const LONG_WAY: u32 = 16;

/// Identifies an engine. Engines are numbered in the order in which they are started.
pub type EngineId = u32;
/// The shell's own number for a build of the sketch.
pub type BuildId = usize;

#[derive(Clone, Debug, Deserialize)]
pub enum Event {
    /// This build, with these live numbers, is to take over the run.
    Built(BuildId, Vec<LiveFile>),
    /// The new text of the source. If only live numbers have changed, they show before the build that follows.
    Edited(Texts, Edit),
    /// The same source, optimised or with live numbers. It takes over only if it comes to the same game.
    BuiltAgain(BuildId),
    /// The same source, with these live numbers. It takes over when one of them changes.
    BuiltLiveCopy(BuildId, Vec<LiveFile>),
    Order(Order),
    /// What the gamepads are doing now.
    Pads(Vec<Pad>),
    Report(EngineId, Report),
    /// The engine has exited, in this call or after it.
    Ended(EngineId, Call, Cause),
    /// The call that the current engine is in, and for how many milliseconds. A shell sends it often.
    Running(Option<(Call, u32)>),
    /// Ends that call, as if it had panicked.
    Stop,
    /// Ends any trial, because the shell is closing and needs the engine that has the game.
    EndTrial,
}

#[derive(Debug, Serialize)]
pub enum Effect {
    Start(EngineId, BuildId),
    Send(EngineId, Order),
    End(EngineId),
    /// A report that the shell is to show, or to play as sound.
    Show(Report),
    /// For the terminal or the console.
    Log(String),
    /// The game's saved data has changed.
    Store,
    /// The replay up to this tick leads to an accident, and is worth keeping.
    Rescue(u32),
    /// An optimised build would help.
    WantsSpeed,
    /// The run cannot go on with this build.
    Refuse(String),
    /// The sketch has called `exit`, and the shell is to do the same.
    Exit(i32),
}

#[derive(Clone, Copy)]
struct Engine {
    id: EngineId,
    build: BuildId,
    owes_frame: bool,
}

#[derive(Default)]
pub struct Supervisor {
    pub mirror: Mirror,
    /// The shell outlasts a sketch that exits or cannot start, as under `watch` and on a page.
    stays_open: bool,
    engine: Option<Engine>,
    engines_started: EngineId,
    /// The build to start again from. `None` before the first, and once it has been refused.
    build: Option<BuildId>,
    builds: Builds,
    accidents: Accidents,
    running: Option<(Call, u32)>,
    /// Something has been ordered since the last frame.
    has_news: bool,
    has_status: bool,
    frames_on_the_way: u32,
    pads: Pads,
    effects: Vec<Effect>,
}

impl Supervisor {
    pub fn new(opening: Opening, stays_open: bool) -> Supervisor {
        Supervisor { mirror: Mirror::new(opening), stays_open, ..Supervisor::default() }
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Built(build, files) => self.take_build(build, files),
            Event::Edited(texts, edit) => self.take_edit(texts, edit),
            Event::BuiltAgain(build) => self.take_successor(build),
            Event::BuiltLiveCopy(build, files) => self.take_live_copy(build, files),
            Event::Order(order) => self.take_order(order),
            Event::Pads(pads) => {
                for action in self.pads.follow(&pads, self.mirror.status.has_buttons) {
                    self.take_order(Order::Input(action));
                }
            }
            Event::Report(id, report) if Some(id) == self.engine() => self.take_report(report),
            Event::Ended(id, call, cause) if Some(id) == self.engine() => self.recover(call, cause),
            Event::Ended(id, ..) => self.lose_fallback(id),
            Event::Report(..) => {}
            Event::Running(running) => self.note_running(running),
            Event::Stop => self.stop(),
            Event::EndTrial => self.end_trial(false),
        }
        self.show_new_numbers();
        self.try_successor();
        std::mem::take(&mut self.effects)
    }

    /// The engine that has the run.
    pub fn engine(&self) -> Option<EngineId> {
        self.engine.map(|engine| engine.id)
    }

    /// True if there is an engine, and it has finished the last frame that was ordered.
    pub fn is_ready(&self) -> bool {
        self.engine.is_some_and(|engine| !engine.owes_frame)
    }

    /// True if time is passing in the sketch.
    pub fn is_playing(&self) -> bool {
        self.engine.is_some() && self.mirror.status.needs == Needs::Beats
    }

    /// True if the engine needs a frame even though no tick is due.
    pub fn has_work(&self) -> bool {
        // While time passes, input and other orders wait for the next beat.
        self.mirror.status.needs == Needs::Time || self.has_news && !self.is_playing()
    }

    /// Makes the next frame due, as the shell wants another picture or the watched values.
    pub fn refresh(&mut self) {
        self.has_news = true;
    }

    pub fn is_slow(&self) -> bool {
        self.running.is_some_and(|(_, time)| time >= SLOW)
    }

    pub fn alert(&self) -> Option<Alert> {
        let slow_call = self.running.filter(|_| self.is_slow()).map(|(call, _)| call);
        let mut alert = Alert::of(&self.mirror.status, slow_call, self.frames_on_the_way >= LONG_WAY)?;
        if let (AlertKind::Failure, Some(failure)) = (alert.kind, &self.mirror.status.failure) {
            let typo = self.sources().find_map(|(file, source)| failure.typo_in(file, source));
            alert.place = typo.or(alert.place);
        }
        Some(alert)
    }

    fn take_order(&mut self, order: Order) {
        let is_players = !matches!(order, Order::Frame(_) | Order::Best(_) | Order::SavedElsewhere(_));
        if is_players {
            self.accidents.count = 0;
        }
        // An engine that is stuck in a call reads no orders, so these orders stop that call.
        if self.is_slow() && matches!(order, Order::ToggleFreeze | Order::Back | Order::StartAfresh) {
            self.stop();
            if !matches!(order, Order::StartAfresh) {
                return;
            }
        }
        if let (None, Some(build)) = (self.engine, self.build)
            && is_players
            && !matches!(order, Order::Input(_))
        {
            self.start(build, Reason::Accident);
        }
        if matches!(order, Order::Export(_)) {
            self.say(Notice::new(Topic::File, "Making the picture…"));
        }
        self.send(order);
    }

    fn send(&mut self, order: Order) {
        let Some(engine) = &mut self.engine else { return };
        let is_frame = matches!(order, Order::Frame(_));
        engine.owes_frame |= is_frame;
        self.has_news = !is_frame;
        if !is_frame {
            self.builds.keep_for_fallback(&order);
        }
        if let Some(order) = self.mirror.note_order(order) {
            self.effects.push(Effect::Send(engine.id, order));
        }
    }

    fn take_report(&mut self, report: Report) {
        match report {
            Report::Status(_) => self.take_status(report),
            Report::Saved(_) => {
                self.mirror.absorb(report);
                self.effects.push(Effect::Store);
            }
            Report::FutureDropped { .. } => {
                self.mirror.absorb(report);
                let notice = Notice::new(Topic::DroppedFuture, "The recorded future is dropped.");
                self.say(Notice { remedy: Some(Remedy::Undo), ..notice });
            }
            Report::Refused(_) | Report::WantsNewEngine if self.builds.is_on_trial() => self.end_trial(false),
            Report::Refused(refusal) => self.refuse(refusal.to_string()),
            Report::WantsNewEngine => self.build.into_iter().for_each(|build| self.start_trial(build)),
            Report::Failed(failure) if failure.is_refusal() && failure.tick == 0 && !self.stays_open => {
                self.refuse(failure.to_string())
            }
            Report::Failed(failure) => self.announce(failure),
            Report::Arrived { is_same } => {
                self.mirror.absorb(report);
                self.end_trial(is_same);
            }
            Report::FrameDone => self.end_frame(),
            _ => self.effects.extend(self.mirror.absorb(report).map(Effect::Show)),
        }
    }

    fn take_status(&mut self, report: Report) {
        let before = self.mirror.status.playback.clone();
        let hinted = self.mirror.status.hint.as_ref().map(|hint| hint.place.clone());
        let is_first = !std::mem::replace(&mut self.has_status, true);
        self.mirror.absorb(report);
        let now = self.mirror.status.playback.clone();
        if let (None, Some(tick)) = (before.unrepeatable_at, now.unrepeatable_at) {
            self.effects.push(Effect::Log(format!("warning: {}", unrepeatable_message(tick))));
        }
        if let Some(hint) =
            self.mirror.status.hint.as_ref().filter(|hint| Some(&hint.place) != hinted.as_ref())
        {
            self.effects.push(Effect::Log(format!("hint: {}: {}", hint.place, hint.text)));
        }
        if before.muted != now.muted && !is_first {
            self.say(Notice::new(Topic::Mute, if now.muted { "Sound off" } else { "Sound on" }));
        }
        self.effects.push(Effect::Show(Report::Status(Box::new(self.mirror.status.clone()))));
    }

    fn end_frame(&mut self) {
        self.engine.iter_mut().for_each(|engine| engine.owes_frame = false);
        let status = &self.mirror.status;
        self.frames_on_the_way = if status.progress.is_some() { self.frames_on_the_way + 1 } else { 0 };
        if status.failure.is_none() && status.needs == Needs::Beats {
            self.accidents.logged = None;
        }
        self.effects.push(Effect::Show(Report::FrameDone));
    }

    fn start(&mut self, build: BuildId, reason: Reason) {
        self.end_engine();
        if std::mem::take(&mut self.mirror.status.is_exporting) {
            self.say(Notice::new(Topic::File, "The picture was cut short, and is not saved."));
        }
        self.engines_started += 1;
        let id = self.engines_started;
        self.engine = Some(Engine { id, build, owes_frame: false });
        self.build = Some(build);
        self.has_news = true;
        self.effects.push(Effect::Start(id, build));
        self.effects.push(Effect::Send(id, Order::Open(Box::new(self.mirror.opening(reason)))));
    }

    fn end_engine(&mut self) {
        self.running = None;
        self.effects.extend(self.engine.take().map(|engine| Effect::End(engine.id)));
        self.effects.push(Effect::Show(Report::Hush));
    }

    fn say(&mut self, notice: Notice) {
        self.effects.push(Effect::Show(Report::Notice(notice)));
    }
}
