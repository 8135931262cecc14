//! What happens when a call is slow, or an engine fails or dies.

use super::{Effect, Supervisor};
use crate::runtime::calls::{Call, Purpose};
use crate::runtime::failure::{Cause, Failure, Function};
use crate::session::opening::Reason;
use crate::session::protocol::Report;

/// With more accidents than this since the player's last order, no other engine is started.
const MOST_ACCIDENTS: u32 = 5;

/// What has gone wrong with the present code, so that nothing is said or saved twice.
#[derive(Default)]
pub(super) struct Accidents {
    /// The number of accidents since the player's last order.
    pub count: u32,
    pub logged: Option<Failure>,
    /// The call and the tick for which a replay was last kept.
    rescued: Option<(Function, u32)>,
}

impl Supervisor {
    pub(super) fn note_running(&mut self, running: Option<(Call, u32)>) {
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
        // A call that is only slow may be slow at every tick, so a replay is saved just the first time.
        if self.accidents.rescued.is_none() && function != Function::Main {
            self.rescue(function, tick);
        }
    }

    /// True if a slow call is to be stopped without asking. The player did not ask for a ghost. And a player
    /// who has just stopped `view` should not have to stop it again a tick earlier.
    fn is_unwanted(&self, call: Call) -> bool {
        let was_stopped =
            |failure: &Failure| failure.function == Function::View && failure.cause == Cause::Stopped;
        let is_view_again = call.function == Function::View
            && self.mirror.arriving() == Some(Reason::Accident)
            && self.mirror.status.failure.as_ref().is_some_and(was_stopped);
        call.purpose == Purpose::Ghost || is_view_again
    }

    pub(super) fn stop(&mut self) {
        if let Some((call, _)) = self.running {
            self.recover(call, Cause::Stopped);
        }
    }

    pub(super) fn recover(&mut self, call: Call, cause: Cause) {
        if self.builds.is_on_trial() {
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
        self.accidents.count += 1;
        if let Some(build) = self.build.filter(|_| self.accidents.count <= MOST_ACCIDENTS) {
            self.start(build, Reason::Accident);
        }
    }

    pub(super) fn refuse(&mut self, message: String) {
        self.end_engine();
        self.build = None;
        self.effects.push(Effect::Refuse(message));
    }

    pub(super) fn announce(&mut self, failure: Failure) {
        if self.accidents.logged.as_ref() != Some(&failure) {
            self.effects.push(Effect::Log(format!("error: {failure}")));
        }
        self.rescue(failure.function, failure.tick);
        self.accidents.logged = Some(failure);
    }

    fn rescue(&mut self, function: Function, tick: u32) {
        if self.accidents.rescued != Some((function, tick)) && self.mirror.has_recording() {
            self.accidents.rescued = Some((function, tick));
            self.effects.push(Effect::Rescue(tick));
        }
    }
}
