//! Keeps a run going, whatever happens to its engine. It does no I/O: a shell hands it each [`Event`], and
//! carries out the [`Effect`]s that it gives back. So the desktop and the page behave alike.

use super::mirror::Mirror;
use super::notice::{Alert, Notice, Remedy, Topic, unrepeatable_message};
use super::numbers::{LiveFile, Numbers, Texts};
use super::opening::{Edit, Opening, Reason};
use super::pads::{Pad, Pads};
use super::protocol::{Needs, Order, Report};
use crate::runtime::calls::{Call, Purpose};
use crate::runtime::failure::{Cause, Failure, Function};
use serde::{Deserialize, Serialize};

/// In milliseconds. After this long in one call, the player is told.
const SLOW: u32 = 2000;
/// With more accidents than this since the player's last order, no other engine is started.
const MOST_ACCIDENTS: u32 = 5;
/// A way to a tick that takes this many frames is worth a word. Each is about 25 ms.
const LONG_WAY: u32 = 16;

/// Counts the engines that have been started.
pub type EngineId = u32;
/// The shell's own number for a build of the sketch.
pub type BuildId = usize;

#[derive(Debug, Deserialize)]
pub enum Event {
    /// This build, with these live numbers, is to take over the run.
    Built(BuildId, Vec<LiveFile>),
    /// The source now reads so. If only live numbers have changed, they show before the build that follows.
    Edited(Texts, Edit),
    /// The same source, optimised. It takes over only if it comes to the same game.
    BuiltFaster(BuildId),
    /// The same copy with live numbers, optimised. It waits until numbers change.
    BuiltFasterCopy(BuildId),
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
    /// The shell is closing, and wants the engine that has the game.
    EndTrial,
}

#[derive(Debug, Serialize)]
pub enum Effect {
    Start(EngineId, BuildId),
    Send(EngineId, Order),
    End(EngineId),
    /// A report that is the shell's to show or to play.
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

/// An engine that waits while another, on trial, tries to reach the same game.
struct Fallback {
    engine: Engine,
    mirror: Mirror,
    /// The orders that only the other has had.
    missed: Vec<Order>,
}

#[derive(Default)]
pub struct Supervisor {
    pub mirror: Mirror,
    /// The shell outlasts a sketch that exits or cannot start, as under `watch` and on a page.
    stays_open: bool,
    engine: Option<Engine>,
    fallback: Option<Fallback>,
    engines_started: EngineId,
    /// The build to start again from. `None` before the first, and once it has been refused.
    build: Option<BuildId>,
    /// An optimised build that waits for the end of a frame.
    faster: Option<BuildId>,
    /// The build that has the live numbers. An optimised one that took over from it has none.
    live_build: Option<BuildId>,
    /// The source as it was last edited, which may be newer than the build that is on its way.
    texts: Texts,
    has_new_numbers: bool,
    running: Option<(Call, u32)>,
    accidents: u32,
    /// Something has been ordered since the last frame.
    has_news: bool,
    has_status: bool,
    frames_on_the_way: u32,
    logged: Option<Failure>,
    rescued: Option<(Function, u32)>,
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
            // It has the numbers of the source, and not those that have been dragged since.
            Event::BuiltFaster(_) if !self.mirror.numbers.changed().is_empty() => {}
            Event::BuiltFaster(build) => self.faster = Some(build),
            Event::BuiltFasterCopy(build) => self.live_build = Some(build),
            Event::Order(order) => self.take_order(order),
            Event::Pads(pads) => {
                for action in self.pads.follow(&pads, self.mirror.status.has_buttons) {
                    self.take_order(Order::Input(action));
                }
            }
            Event::Report(id, report) if Some(id) == self.engine() => self.take_report(report),
            Event::Ended(id, call, cause) if Some(id) == self.engine() => self.recover(call, cause),
            Event::Ended(id, ..) => {
                // Without its fallback, an engine on trial is kept however it comes out.
                if self.fallback.take_if(|fallback| fallback.engine.id == id).is_some() {
                    self.effects.push(Effect::End(id));
                }
            }
            Event::Report(..) => {}
            Event::Running(running) => self.note_running(running),
            Event::Stop => self.stop(),
            Event::EndTrial => self.end_trial(false),
        }
        self.show_new_numbers();
        self.try_faster_build();
        std::mem::take(&mut self.effects)
    }

    /// The engine that has the run.
    pub fn engine(&self) -> Option<EngineId> {
        self.engine.map(|engine| engine.id)
    }

    /// Is there an engine, with no frame in hand?
    pub fn is_ready(&self) -> bool {
        self.engine.is_some_and(|engine| !engine.owes_frame)
    }

    /// Does time pass in the sketch?
    pub fn is_playing(&self) -> bool {
        self.engine.is_some() && self.mirror.status.needs == Needs::Beats
    }

    /// Has the engine work for a frame in which no time passes?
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
        Alert::of(&self.mirror.status, slow_call, self.frames_on_the_way >= LONG_WAY)
    }

    fn take_build(&mut self, build: BuildId, files: Vec<LiveFile>) {
        self.forget_old_code();
        let mut numbers = Numbers::new(files);
        numbers.edit(&self.texts);
        let has_shown = self.mirror.edit != Edit::Build && numbers.now == self.mirror.numbers.now;
        // The same build once more is for a new asset.
        let is_follower = has_shown && !self.mirror.numbers.changed().is_empty();
        self.mirror.edit = if is_follower { Edit::Quiet } else { Edit::Build };
        self.mirror.numbers = numbers;
        self.live_build = Some(build);
        self.start(build, Reason::Rebuilt);
    }

    fn forget_old_code(&mut self) {
        self.end_trial(false);
        self.faster = None;
        self.accidents = 0;
        self.logged = None;
        self.rescued = None;
        self.has_new_numbers = false;
    }

    fn take_edit(&mut self, texts: Texts, edit: Edit) {
        self.texts = texts;
        let mut numbers = self.mirror.numbers.clone();
        if numbers.edit(&self.texts) {
            self.forget_old_code();
            self.mirror.numbers = numbers;
            self.mirror.edit = edit;
            self.has_new_numbers = true;
        }
    }

    /// Has the engine open its run again, just as a new build's engine would.
    fn show_new_numbers(&mut self) {
        let Some(build) = self.live_build.filter(|_| self.has_new_numbers) else { return };
        let status = &self.mirror.status;
        // During a drag, each value gets its picture and its ghosts before the next is taken.
        let is_at_work = status.needs == Needs::Time && self.frames_on_the_way < LONG_WAY;
        // State outside the model is reset only by a new engine.
        let can_go_on = !self.is_slow() && status.playback.unrepeatable_at.is_none() && !status.is_exporting;
        if !can_go_on || self.engine.is_none_or(|engine| engine.build != build) {
            self.has_new_numbers = false;
            self.start(build, Reason::Rebuilt);
        } else if self.is_ready() && !is_at_work {
            self.has_new_numbers = false;
            self.frames_on_the_way = 0;
            self.effects.push(Effect::Show(Report::Hush));
            let opening = self.mirror.reopening();
            self.send(Order::Open(Box::new(opening)));
            self.mirror.status.needs = Needs::Time;
        }
    }

    fn take_order(&mut self, order: Order) {
        let is_players = !matches!(order, Order::Frame(_) | Order::Best(_) | Order::SavedElsewhere(_));
        if is_players {
            self.accidents = 0;
        }
        // An engine that is busy hears nothing, so these orders stop it.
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
        self.send(order);
    }

    fn send(&mut self, order: Order) {
        let Some(engine) = &mut self.engine else { return };
        let is_frame = matches!(order, Order::Frame(_));
        engine.owes_frame |= is_frame;
        self.has_news = !is_frame;
        if let Some(fallback) = self.fallback.as_mut().filter(|_| !is_frame) {
            fallback.missed.push(order.clone());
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
            Report::Refused(_) | Report::WantsNewEngine if self.fallback.is_some() => self.end_trial(false),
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
            self.logged = None;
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

    fn try_faster_build(&mut self) {
        // Only between frames is the mirror whole, but a slow call may never finish its frame.
        if self.is_ready() && self.fallback.is_none() && !self.mirror.status.is_exporting {
            self.faster.take().into_iter().for_each(|build| self.start_trial(build));
        } else if self.build.is_some() && (self.is_slow() || self.engine.is_none()) {
            self.build = self.faster.take().or(self.build);
        }
    }

    fn start_trial(&mut self, build: BuildId) {
        // An engine that is still on its way has no game to keep.
        if let Some(reason) = self.mirror.arriving() {
            return self.start(build, reason);
        }
        if let Some(engine) = self.engine.take() {
            // The end of its frame will not be heard.
            let engine = Engine { owes_frame: false, ..engine };
            self.fallback = Some(Fallback { engine, mirror: self.mirror.clone(), missed: Vec::new() });
        }
        self.start(build, Reason::Trial);
    }

    fn end_trial(&mut self, is_same: bool) {
        let Some(Fallback { engine, mirror, missed }) = self.fallback.take() else { return };
        if is_same {
            return self.effects.push(Effect::End(engine.id));
        }
        self.end_engine();
        self.engine = Some(engine);
        self.build = Some(engine.build);
        // The store may have been written meanwhile.
        let keeper = std::mem::take(&mut self.mirror.keeper);
        self.mirror = mirror;
        self.mirror.keeper = keeper;
        self.send(Order::CarryOn);
        missed.into_iter().for_each(|order| self.send(order));
    }

    fn note_running(&mut self, running: Option<(Call, u32)>) {
        let was_slow = self.is_slow();
        self.running = running.filter(|_| self.engine.is_some());
        let Some((call, _)) = self.running.filter(|_| self.is_slow() && !was_slow) else { return };
        self.effects.push(Effect::WantsSpeed);
        if self.is_unwanted(call) {
            return self.stop();
        }
        self.effects.push(Effect::Show(Report::Hush));
        let Call { function, tick, .. } = call;
        self.effects.push(Effect::Log(format!("{function} is still running at tick {tick}. F2 stops it.")));
        // It may be slow and not endless, and so at every tick.
        if self.rescued.is_none() && function != Function::Main {
            self.rescue(function, tick);
        }
    }

    /// Nobody asked for a ghost. And whoever has just stopped `view` need not stop it again a tick earlier.
    fn is_unwanted(&self, call: Call) -> bool {
        let was_stopped =
            |failure: &Failure| failure.function == Function::View && failure.cause == Cause::Stopped;
        let is_view_again = call.function == Function::View
            && self.mirror.arriving() == Some(Reason::Accident)
            && self.mirror.status.failure.as_ref().is_some_and(was_stopped);
        call.purpose == Purpose::Ghost || is_view_again
    }

    fn stop(&mut self) {
        if let Some((call, _)) = self.running {
            self.recover(call, Cause::Stopped);
        }
    }

    fn recover(&mut self, call: Call, cause: Cause) {
        if self.fallback.is_some() {
            return self.end_trial(false);
        }
        self.end_engine();
        let failure = self.mirror.note_accident(call, cause);
        if call.function == Function::Main {
            return self.refuse(failure.to_string());
        }
        match failure.cause {
            Cause::Exit(status) if call.purpose == Purpose::Present && !self.stays_open => {
                self.effects.push(Effect::Log(failure.to_string()));
                self.effects.push(Effect::Exit(status));
            }
            _ => self.announce(failure),
        }
        self.accidents += 1;
        if let Some(build) = self.build.filter(|_| self.accidents <= MOST_ACCIDENTS) {
            self.start(build, Reason::Accident);
        }
    }

    fn refuse(&mut self, message: String) {
        self.end_engine();
        self.build = None;
        self.effects.push(Effect::Refuse(message));
    }

    fn announce(&mut self, failure: Failure) {
        if self.logged.as_ref() != Some(&failure) {
            self.effects.push(Effect::Log(format!("error: {failure}")));
        }
        self.rescue(failure.function, failure.tick);
        self.logged = Some(failure);
    }

    fn rescue(&mut self, function: Function, tick: u32) {
        if self.rescued != Some((function, tick)) && self.mirror.has_recording() {
            self.rescued = Some((function, tick));
            self.effects.push(Effect::Rescue(tick));
        }
    }

    fn say(&mut self, notice: Notice) {
        self.effects.push(Effect::Show(Report::Notice(notice)));
    }
}
