//! One frame's work, and the reports that follow from it.

use super::protocol::{Frame, Landmark, Needs, PLOTTED_TICKS, Report, Status, Watched};
use super::{OutsideState, Session};
use crate::game::music::Music;
use crate::game::shown::Shown;
use crate::game::watch::Watch;
use crate::runtime::asked::Asked;
use crate::runtime::calls::{Purpose, with_purpose};
use crate::runtime::failure::{Failure, Function};
use crate::runtime::warnings;
use crate::timeline::checks::CheckKind;

/// The least gap between two landmarks of one kind is the timeline's length divided by this.
const LANDMARK_GAP: u32 = 150;

impl Session {
    pub(super) fn frame(&mut self, frame: &Frame) {
        self.painter.density = frame.density;
        self.inspector.shows_handles = frame.shows_handles;
        if self.outside_state != OutsideState::NeedsRestart {
            self.advance(frame);
        }
        warnings::take().into_iter().for_each(|warning| self.host.report(Report::Warning(warning)));
        self.report_status();
        self.host.report(Report::FrameDone);
    }

    fn advance(&mut self, frame: &Frame) {
        if self.goal.is_none() {
            self.run_errands();
        }
        if self.goal.is_none() && self.leave_ghosts() && !self.find_outside_state() {
            self.play(frame.beats);
        }
        if self.goal.is_some() {
            self.report_status();
            self.seek();
        }
        if self.goal.is_some() || self.outside_state == OutsideState::NeedsRestart {
            return;
        }
        let is_painted = self.paint();
        if self.goal.is_some() || !is_painted && self.arrival.is_some() {
            return;
        }
        // A ghost may run into a loop, so the present must be on screen first.
        if is_painted && self.painter.has_shown() && self.arrival.is_none() {
            self.work_on_ghosts();
        }
        if self.find_outside_state() {
            return;
        }
        let is_kept = self.arrive();
        self.look_at_picture();
        self.show_inspection();
        self.extras.best = self.playback.best;
        // Hints are on for the sketch's author, who wants to see a frozen game's shapes and not its Pause card.
        self.extras.hides_pause = frame.hides_pause || self.playback.frozen && self.hints.is_some();
        if is_kept && self.painter.finish(&self.run.world, &self.extras) {
            self.host.show(self.painter.picture());
        }
        if frame.wants_watched {
            self.host.report(Report::Watched(self.watched()));
            self.host.report(Report::Landmarks(self.landmarks()));
        }
    }

    /// Paints towards the present tick. Returns true if the painting has finished, or has failed.
    fn paint(&mut self) -> bool {
        // If `view` has already failed at a later tick, it may fail at this one too. The first failure is
        // kept then, so that the run does not step back tick after tick.
        let (next, host) = (self.run.tick() + 1, self.host);
        let is_hopeless = |failure: &Failure| {
            failure.tick == 0 || failure.function == Function::View && failure.tick >= next
        };
        self.painter.shows_coming_tweaks = self.playback.frozen || self.is_waiting();
        let painted = self.painter.paint(&mut self.run, &|| host.has_time());
        self.run.other_bytes = self.painter.bytes();
        match painted {
            Ok(is_whole) => is_whole,
            Err(failure) => {
                if !self.failure.as_ref().is_some_and(is_hopeless) {
                    self.fail(failure);
                }
                true
            }
        }
    }

    /// The first time that a tick gives two different checksums, asks for a new engine and returns true.
    pub(super) fn find_outside_state(&mut self) -> bool {
        let found = self.run.history.unrepeatable_at.take();
        if found.is_none() || self.outside_state != OutsideState::NoneSeen {
            return false;
        }
        self.playback.unrepeatable_at = found;
        self.ask_for_new_engine();
        true
    }

    pub(super) fn report_changes(&mut self) {
        if let Some(tick) = self.run.changed_from.take() {
            self.painter.forget_from(tick);
            self.saver.forget_from(tick);
            self.forget_hints_from(tick);
            self.inspector.forget();
            self.search = None;
            self.look_ahead.iter_mut().for_each(|ghosts| ghosts.is_stale = true);
            self.host.report(Report::Forgotten(tick));
        }
        self.run.take_events().into_iter().for_each(|patch| self.host.report(Report::Patch(patch)));
    }

    pub(super) fn report_status(&mut self) {
        if let Some(patch) = self.run.take_checks() {
            self.host.report(Report::Patch(patch));
        }
        let (run, tick) = (&self.run, self.present());
        self.host.report(Report::Status(Box::new(Status {
            tick,
            progress: self.goal.map(|_| run.tick()).or(self.painter.redrawn()),
            end: run.replay.end,
            reached: self.reached(),
            seed: run.replay.seed.to_string(),
            mouse: self.mouse_in_world(),
            is_exporting: self.export.is_some(),
            state: Some(run.world.game.state()),
            playback: self.playback.clone(),
            tweaks: self.sliders().iter().map(ToString::to_string).collect(),
            rejected: self.rejected.clone(),
            failure: self.failure.clone(),
            foreseen: self.look_ahead.as_ref().and_then(|ghosts| ghosts.failure.clone()),
            hint: self.hint(),
            undoable: 0,
            checks_to_tick: run.closing_checks(tick),
            checks_to_reached: run.closing_checks(self.reached()),
            drawing: run.history.sum(tick, CheckKind::Drawing),
            music: self.music(),
            is_full_screen: run.world.game.is_full_screen,
            wants_text: Asked::so_far().text,
            has_buttons: run.world.game.awaits_enter(),
            needs: self.needs(),
        })));
    }

    /// The music that should be heard now. `None` unless the game is playing, unmuted and at normal speed.
    fn music(&self) -> Option<Music> {
        let game = &self.run.world.game;
        let is_playing = self.needs() == Needs::Beats && self.playback.speed == 1.0 && !game.paused;
        game.music.clone().filter(|_| is_playing && !self.playback.muted)
    }

    fn needs(&self) -> Needs {
        let is_moving = self.goal.is_some() || self.steps > 0;
        let has_errand = self.export.is_some() || self.search.is_some() || self.is_drawing_seeds();
        let is_at_work = is_moving || has_errand || self.painter.redrawn().is_some() || self.has_ghost_work();
        if self.outside_state == OutsideState::NeedsRestart {
            Needs::Orders
        } else if is_at_work {
            Needs::Time
        } else if self.is_done() {
            Needs::Closing
        } else if self.playback.frozen || self.is_waiting() {
            Needs::Orders
        } else {
            Needs::Beats
        }
    }

    fn watched(&self) -> Vec<Watched> {
        let mut watch = Watch::default();
        watch.shown = Some(Vec::new());
        let outcome = with_purpose(Purpose::Repeat, || self.run.world.watch(&mut watch));
        let mut values = watch.shown.unwrap_or_default();
        if let (Err(failure), None) = (outcome, self.run.world.failure()) {
            values.push(Shown { name: "error".into(), ..Shown::text(failure) });
        }
        let plot = |value: &Shown| self.run.history.plot(&value.name, self.run.tick(), PLOTTED_TICKS);
        values.into_iter().map(|value| Watched { plot: plot(&value), value }).collect()
    }

    fn landmarks(&self) -> Vec<(u32, Landmark)> {
        let run = &self.run;
        let tweaks = run.replay.sets.since(1).iter().map(|(tick, _)| (*tick, Landmark::Tweak));
        let states = run.history.states.all().iter().map(|(tick, state)| (*tick, Landmark::State(*state)));
        let mut landmarks: Vec<_> = tweaks.chain(states).collect();
        let gap = run.replay.end / LANDMARK_GAP;
        landmarks.dedup_by(|later, kept| later.1 == kept.1 && later.0 <= kept.0 + gap);
        landmarks
    }
}
