//! Takes over another engine's run, and reports whether replaying it gave the same result.

use super::notice::{Notice, Remedy, Topic};
use super::opening::{Edit, Reason, Resume};
use super::protocol::{Playback, Report};
use super::stepping::CLOSELY_WATCHED_TICKS;
use super::{OutsideState, Session};
use crate::runtime::calls::{Purpose, with_purpose};
use crate::runtime::failure::Cause;
use crate::timeline::checks::CheckKind;
use crate::timeline::sums::Sample;

pub struct Arrival {
    reason: Reason,
    edit: Edit,
    samples: Vec<Sample>,
    tick: u32,
    drawing: Option<u32>,
    /// The last tick that matched the other engine. `difference` has the first tick that did not, and what differs.
    same_until: u32,
    difference: Option<(u32, String)>,
}

impl Session {
    pub(super) fn take_over(&mut self, resume: Resume) {
        let Resume { reason, edit, samples, tick, drawing, playback, failure, .. } = resume;
        self.reached = resume.reached;
        self.live.hold(&resume.held);
        if reason == Reason::Rebuilt {
            let best = self.playback.best.and(playback.best.or(Some(0)));
            self.playback = Playback { best, is_fair: false, unrepeatable_at: None, ..playback };
        } else {
            self.playback = playback;
            self.failure = failure;
            if reason == Reason::Accident && self.playback.unrepeatable_at.is_some() {
                self.outside_state = OutsideState::Unrepeatable;
            }
        }
        self.arrival =
            Some(Arrival { reason, edit, samples, tick, drawing, same_until: 0, difference: None });
    }

    pub(super) fn compare_with_other_engine(&mut self, sample: &Sample) {
        let Some(arrival) = self.arrival.as_mut().filter(|arrival| arrival.difference.is_none()) else {
            return;
        };
        let Ok(index) = arrival.samples.binary_search_by_key(&sample.tick, |other| other.tick) else {
            return;
        };
        match sample.difference(&arrival.samples[index]) {
            Some(what) => arrival.difference = Some((sample.tick, what)),
            None => arrival.same_until = sample.tick,
        }
    }

    /// Ends a takeover. Returns true if the shell will keep this engine.
    pub(super) fn arrive(&mut self) -> bool {
        let Some(arrival) = self.arrival.take() else { return true };
        let drawings = arrival.drawing.zip(self.run.history.sum(arrival.tick, CheckKind::Drawing));
        let is_same = arrival.difference.is_none() && drawings.is_none_or(|(theirs, ours)| theirs == ours);
        self.report_status();
        self.host.report(Report::Arrived { is_same });
        if arrival.reason == Reason::Trial {
            return is_same;
        }
        let done = if arrival.edit == Edit::Build { "Rebuilt" } else { "New numbers" };
        let mut notice =
            Notice::new(Topic::Rebuild, format!("{done}, and back at tick {}.", self.run.tick()));
        let mut is_news = arrival.edit != Edit::Quiet;
        if let Some((tick, what)) = arrival.difference {
            is_news |= !self.playback.frozen;
            self.playback.frozen = true;
            if arrival.reason == Reason::Accident || !self.repeats(tick) {
                self.run.history.unrepeatable_at.get_or_insert(tick);
            } else {
                let about = if tick > arrival.same_until + 1 { "about " } else { "" };
                notice.text += &format!(" The new rules differ from {about}tick {tick}, first in {what}.");
                notice.remedy = Some(Remedy::StartAfresh);
            }
        }
        if arrival.reason == Reason::Rebuilt && is_news {
            self.host.report(Report::Notice(notice));
        }
        self.find_outside_state();
        true
    }

    /// True if running `tick` again in this engine gives the same checksums. If not, the sketch is
    /// unrepeatable, and a difference from the other engine is not the edit's fault.
    pub(super) fn repeats(&mut self, tick: u32) -> bool {
        let run = &mut self.run;
        // The ticks run as ghosts, so that a crash here does not move the present.
        with_purpose(Purpose::Ghost, || {
            // A copy of a `HashMap` keeps its order, so an early tick is run from `model`, which makes a new map.
            let mut world =
                if tick <= CLOSELY_WATCHED_TICKS { run.first_world() } else { run.copy_before(tick - 1) };
            world.step_to(tick, &run.replay);
            // A ghost skips any call that has ended an earlier engine, so such a failure proves no difference.
            if world.failure().is_some_and(|failure| !matches!(failure.cause, Cause::Panic { .. })) {
                return true;
            }
            let found = [
                (CheckKind::Rules, run.checksummer.rules(&world)),
                (CheckKind::Drawing, run.checksummer.drawing(&world)),
            ];
            found
                .into_iter()
                .all(|(kind, sum)| run.history.sum(tick, kind).is_none_or(|first| sum == Some(first)))
        })
    }
}
