//! Which build has the run: a new one, the copy with live numbers, or another of the same source after a trial.

use super::accidents::Accidents;
use super::{BuildId, Effect, Engine, EngineId, LONG_WAY, Supervisor};
use crate::session::mirror::Mirror;
use crate::session::numbers::{LiveFile, Numbers, Texts};
use crate::session::opening::{Edit, Reason};
use crate::session::protocol::{Needs, Order, Report};

/// The builds and the edits that wait for their turn.
#[derive(Default)]
pub(super) struct Builds {
    /// Another build of the running source, which waits for the end of a frame.
    successor: Option<BuildId>,
    /// The build that has the live numbers.
    live: Option<BuildId>,
    /// The source as it was last edited, which may be newer than the build that is on its way.
    texts: Texts,
    has_new_numbers: bool,
    fallback: Option<Fallback>,
}

/// An engine that waits while another, on trial, tries to reach the same game.
struct Fallback {
    engine: Engine,
    mirror: Mirror,
    /// The orders that only the engine on trial has been sent.
    missed: Vec<Order>,
}

impl Builds {
    pub fn is_on_trial(&self) -> bool {
        self.fallback.is_some()
    }

    pub fn keep_for_fallback(&mut self, order: &Order) {
        if let Some(fallback) = &mut self.fallback {
            fallback.missed.push(order.clone());
        }
    }
}

impl Supervisor {
    /// The name and the text of each source file, as far as `watch` or the studio has told them.
    pub(super) fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        let built = self.mirror.numbers.now.iter().map(|file| (&file.name[..], &file.text[..]));
        built.chain(self.builds.texts.iter().map(|(name, text)| (&name[..], &text[..])))
    }

    pub(super) fn take_build(&mut self, build: BuildId, files: Vec<LiveFile>) {
        self.forget_old_code();
        let mut numbers = Numbers::new(files);
        numbers.edit(&self.builds.texts);
        let has_shown = self.mirror.edit != Edit::Build && numbers.now == self.mirror.numbers.now;
        // A build that only catches up with edited numbers needs no notice. If no number has changed, the
        // same build has been offered again for a new asset, which does get a notice.
        let is_follower = has_shown && !self.mirror.numbers.changed().is_empty();
        self.mirror.edit = if is_follower { Edit::Quiet } else { Edit::Build };
        self.mirror.numbers = numbers;
        self.builds.live = Some(build);
        self.start(build, Reason::Rebuilt);
    }

    pub(super) fn take_live_copy(&mut self, build: BuildId, files: Vec<LiveFile>) {
        self.mirror.numbers = Numbers::new(files);
        self.builds.live = Some(build);
        // Numbers may have changed while it was being built.
        self.take_edit(self.builds.texts.clone(), Edit::Quiet);
    }

    pub(super) fn take_successor(&mut self, build: BuildId) {
        // That build has the source's numbers, so it is ignored if any have been changed since.
        if self.mirror.numbers.changed().is_empty() {
            self.builds.successor = Some(build);
        }
    }

    fn forget_old_code(&mut self) {
        self.end_trial(false);
        self.builds.successor = None;
        self.accidents = Accidents::default();
        self.builds.has_new_numbers = false;
    }

    pub(super) fn take_edit(&mut self, texts: Texts, edit: Edit) {
        self.builds.texts = texts;
        let mut numbers = self.mirror.numbers.clone();
        if numbers.edit(&self.builds.texts) {
            self.forget_old_code();
            self.mirror.numbers = numbers;
            self.mirror.edit = edit;
            self.builds.has_new_numbers = true;
        }
    }

    /// Has the engine open its run again, just as a new build's engine would.
    pub(super) fn show_new_numbers(&mut self) {
        let Some(build) = self.builds.live.filter(|_| self.builds.has_new_numbers) else { return };
        let status = &self.mirror.status;
        // During a drag, each value gets its picture and its ghosts before the next is taken.
        let is_at_work = status.needs == Needs::Time && self.frames_on_the_way < LONG_WAY;
        // State outside the model is reset only by a new engine.
        let can_go_on = !self.is_slow() && status.playback.unrepeatable_at.is_none() && !status.is_exporting;
        if !can_go_on || self.engine.is_none_or(|engine| engine.build != build) {
            self.builds.has_new_numbers = false;
            self.start(build, Reason::Rebuilt);
        } else if self.is_ready() && !is_at_work {
            self.builds.has_new_numbers = false;
            self.frames_on_the_way = 0;
            self.effects.push(Effect::Show(Report::Hush));
            let opening = self.mirror.reopening();
            self.send(Order::Open(Box::new(opening)));
            self.mirror.status.needs = Needs::Time;
        }
    }

    pub(super) fn try_successor(&mut self) {
        // A trial begins between frames, when the mirror is complete. A slow call may never finish its frame,
        // so the successor is then used for the next restart instead.
        if self.is_ready() && self.builds.fallback.is_none() && !self.mirror.status.is_exporting {
            self.builds.successor.take().into_iter().for_each(|build| self.start_trial(build));
        } else if self.build.is_some() && (self.is_slow() || self.engine.is_none()) {
            self.build = self.builds.successor.take().or(self.build);
        }
    }

    pub(super) fn start_trial(&mut self, build: BuildId) {
        // An engine that is still on its way has no game to keep.
        if let Some(reason) = self.mirror.arriving() {
            return self.start(build, reason);
        }
        if let Some(engine) = self.engine.take() {
            // Reports from a fallback are ignored, so its `FrameDone` will never arrive.
            let engine = Engine { owes_frame: false, ..engine };
            self.builds.fallback = Some(Fallback { engine, mirror: self.mirror.clone(), missed: Vec::new() });
        }
        self.start(build, Reason::Trial);
    }

    pub(super) fn end_trial(&mut self, is_same: bool) {
        let Some(Fallback { engine, mirror, missed }) = self.builds.fallback.take() else { return };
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

    /// Without its fallback, an engine on trial is kept however it comes out.
    pub(super) fn lose_fallback(&mut self, id: EngineId) {
        if self.builds.fallback.take_if(|fallback| fallback.engine.id == id).is_some() {
            self.effects.push(Effect::End(id));
        }
    }
}
