//! Moves the present: forwards in play, or to a goal.

use super::notice::{Notice, Topic};
use super::protocol::Report;
use super::{OutsideState, Session};
use crate::basics::TICKS_PER_SECOND;
use crate::files::saving;
use crate::runtime::calls::{Purpose, with_purpose};
use crate::runtime::failure::Failure;
use crate::timeline::checks::{CheckKind, LONGEST_SPAN};

/// A long seek looks at the watched values once a second, and at each of its last ticks.
pub const CLOSELY_WATCHED_TICKS: u32 = 600;

/// Is this tick compared between an old engine and a new one that is on its way to `goal`?
pub fn is_sampled(tick: u32, goal: u32) -> bool {
    tick.is_multiple_of(LONGEST_SPAN) || tick + CLOSELY_WATCHED_TICKS > goal
}
/// `view` may be slow, so a seek computes the checksums of only this many drawings.
const DRAWINGS_IN_A_SEEK: u32 = 16;

impl Session {
    /// Lets some sixtieths of a second pass.
    pub(super) fn play(&mut self, beats: u32) {
        while self.steps > 0 && self.goal.is_none() {
            self.steps -= 1;
            self.live.discard();
            self.play_tick();
        }
        if self.playback.frozen {
            return self.live.discard();
        }
        self.playback.is_fair &= self.playback.speed == 1.0;
        let ticks_a_beat = self.run.world.program.frame_rate as f32 / TICKS_PER_SECOND as f32;
        self.owed += beats as f32 * self.playback.speed * ticks_a_beat;
        while self.owed >= 1.0 && !self.playback.frozen && !self.is_waiting() && !self.is_done() {
            self.owed -= 1.0;
            self.play_tick();
            if !self.playback.muted && !self.playback.frozen {
                for (cue, volume) in &self.run.world.game.cues {
                    self.host.report(Report::Play(cue.clone(), *volume));
                }
            }
            if !self.host.has_time() {
                break;
            }
        }
        self.owed = self.owed.fract();
    }

    /// A paused game waits for a key, so that a long pause fills neither the run nor a core.
    pub(super) fn is_waiting(&self) -> bool {
        self.run.world.game.paused && self.run.is_live() && self.live.is_idle() && self.last_tick.is_none()
    }

    pub(super) fn is_done(&self) -> bool {
        !self.playback.frozen && self.last_tick.is_some_and(|last| self.run.tick() >= last)
    }

    fn play_tick(&mut self) {
        self.bring_sliders_to_present();
        self.sets_as_played = None;
        if self.live.starts_new_future(&self.run) {
            self.allow_undo();
            self.run.drop_future();
        }
        let is_new = self.run.is_live();
        self.report_saved_data();
        self.give_saved_elsewhere();
        self.live.give(&mut self.run);
        // Drop the files that earlier ticks left waiting. Only a new tick writes files, and does so at once.
        saving::discard();
        self.step(self.run.tick() + 1);
        self.note_tick(true);
        self.view_tick(self.owed < 1.0);
        self.report_saved_data();
        if is_new {
            self.save_files();
        }
        // A restart begins a new game, whose score may count even if the last game's did not.
        if is_new && self.run.world.began == self.run.tick() {
            self.playback.is_fair = self.can_be_fair();
        }
        if self.playback.is_fair {
            self.playback.best = self.playback.best.max(self.run.world.score());
        }
        if self.run.world.game.has_quit {
            self.freeze(true);
            self.report_status();
            self.host.report(Report::Quit);
        }
    }

    fn save_files(&mut self) {
        match self.saver.take_files(&mut self.run) {
            Ok(files) => self.host.save_files(files),
            Err(failure) => self.fail(failure),
        }
    }

    pub(super) fn can_be_fair(&self) -> bool {
        let defaults = self.run.world.program.tweaks().iter().map(|tweak| &tweak.default);
        !self.run.demo && !self.playback.frozen && defaults.eq(self.run.world.tweaks.iter())
    }

    fn step(&mut self, goal: u32) {
        self.run.steer();
        self.report_changes();
        self.run.step_towards(goal);
    }

    /// Goes towards the goal while there is time.
    pub(super) fn seek(&mut self) {
        self.live.in_step = false;
        while let Some(goal) = self.goal {
            if self.outside_state == OutsideState::Shared && self.run.must_go_back_for(goal) {
                return self.ask_for_new_engine();
            }
            self.run.jump_towards(goal);
            if self.run.tick() < goal && self.run.world.failure().is_none() {
                let is_last = self.run.tick() + 1 == goal;
                with_purpose(if is_last { Purpose::Present } else { Purpose::Repeat }, || self.step(goal));
            }
            let (tick, has_failed) = (self.run.tick(), self.run.world.failure().is_some());
            self.goal = (tick < goal).then_some(goal);
            self.note_tick(tick == goal || self.is_worth_watching(tick, goal));
            if tick < goal && !has_failed {
                self.pass_drawing(tick, goal);
            }
            if !self.host.has_time() {
                return;
            }
        }
    }

    fn is_worth_watching(&self, tick: u32, goal: u32) -> bool {
        is_sampled(tick, goal) && self.run.history.sum(tick, CheckKind::Rules).is_none()
    }

    fn pass_drawing(&mut self, tick: u32, goal: u32) {
        if self.painter.is_just_before(tick) {
            with_purpose(Purpose::Repeat, || self.view_tick(true));
        }
        let gap = (goal / DRAWINGS_IN_A_SEEK + 1).next_multiple_of(LONGEST_SPAN);
        if tick.is_multiple_of(gap) && self.run.history.sum(tick, CheckKind::Drawing).is_none() {
            self.run.observe_view();
        }
    }

    /// Runs `view`, which may answer a key or save a picture, even for a tick that nobody will see.
    fn view_tick(&mut self, will_be_seen: bool) {
        if self.run.world.failure().is_some() {
            return;
        }
        let has_time = &|| self.host.has_time();
        self.painter.shows_coming_tweaks = false;
        let painted = if will_be_seen {
            self.painter.paint(&mut self.run, has_time).map(drop)
        } else {
            self.painter.run_view_unseen(&mut self.run, has_time)
        };
        if let Err(failure) = painted {
            self.fail(failure);
        }
    }

    /// Notes the tick that the run has come to, and steps back from it if it failed.
    pub(super) fn note_tick(&mut self, is_watched: bool) {
        let tick = self.run.tick();
        if self.goal.is_none() {
            self.reached = self.reached().max(tick);
        }
        self.failure.take_if(|failure| tick > failure.tick);
        if let Some(failure) = self.run.world.failure() {
            return self.fail(failure.clone());
        }
        if is_watched && self.run.observe_rules() {
            self.run.history.note_numbers(tick, &self.run.checksummer.watch);
            let sample = self.run.checksummer.sample(&self.run.world);
            self.compare_with_other_engine(&sample);
            self.host.report(Report::Sample(sample));
            self.look_for_nan();
        }
        if let Some(comparison) = self.run.verify() {
            self.host.report(Report::Notice(Notice::new(Topic::Replay, format!("Warning: {comparison}"))));
        }
    }

    pub(super) fn fail(&mut self, failure: Failure) {
        if self.failure.as_ref() != Some(&failure) {
            self.report_changes();
            self.host.report(Report::Failed(failure.clone()));
        }
        self.freeze(true);
        self.steps = 0;
        self.goal = failure.tick.checked_sub(1);
        self.failure = Some(failure);
    }

    pub(super) fn ask_for_new_engine(&mut self) {
        self.outside_state = OutsideState::NeedsRestart;
        self.report_status();
        self.host.report(Report::WantsNewEngine);
    }
}
