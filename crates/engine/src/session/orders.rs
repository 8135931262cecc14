//! Carries out a shell's orders.

use super::notice::Topic;
use super::protocol::{DroppedRun, Order, Report, SeedChoice};
use super::{OutsideState, Session};
use crate::basics::input::Action;
use crate::basics::key::Key;
use crate::game::saved::Saved;
use crate::render::close_up::Framing;
use crate::runtime::calls;
use crate::timeline::reader::{self, Reading};
use crate::timeline::replay::{LAST_TICK, Replay};

impl Session {
    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Frame(frame) => return self.frame(&frame),
            Order::Open(_) | Order::Undo => {}
            Order::Input(action) => self.take_input(action),
            Order::Freeze(frozen) => self.freeze(frozen),
            Order::ToggleFreeze => self.freeze(!self.playback.frozen),
            Order::Seek(tick) => self.freeze_at(tick.min(LAST_TICK)),
            Order::Back => self.freeze_at(self.present().saturating_sub(1)),
            Order::Step => {
                self.freeze(true);
                calls::retry_fatal();
                self.steps += 1;
            }
            Order::Speed(speed) => self.playback.speed = speed.clamp(0.125, 4.0),
            Order::Ghosts(shown) => self.playback.shows_ghosts = shown,
            Order::Inspect(order) => self.inspect(order),
            Order::SeekChange(name) => self.begin_search(name),
            Order::Seed(choice) => self.choose_seed(choice),
            Order::Export(format) => self.begin_export(format),
            Order::Set(index, text) => self.move_slider(index, &text),
            Order::ApplyFromStart => self.apply_from_start(),
            Order::StartAfresh => self.start_afresh(),
            Order::Restore(dropped) => self.restore(dropped),
            Order::SavedElsewhere(values) => self.saved_elsewhere.extend(values),
            Order::Best(stored) => self.playback.best = self.playback.best.map(|best| best.max(stored)),
            Order::CarryOn if self.outside_state == OutsideState::NeedsRestart => {
                self.outside_state = OutsideState::Unrepeatable
            }
            Order::CarryOn => {}
        }
        self.report_changes();
    }

    /// The present, or the tick that it is on its way to.
    pub(super) fn present(&self) -> u32 {
        self.goal.unwrap_or(self.run.tick())
    }

    fn take_input(&mut self, action: Action) {
        let Some(action) = self.use_mouse(action) else { return };
        if self.run.world.takes_as_letter(&action) {
            return;
        }
        if action == Action::Down(Key::M) && self.run.world.program.is_arcade() {
            self.playback.muted = !self.playback.muted;
            self.host.report(Report::Hush);
        } else {
            self.live.add(action);
        }
    }

    pub(super) fn freeze(&mut self, frozen: bool) {
        self.playback.frozen = frozen;
        if frozen {
            self.disqualify_score();
            self.host.report(Report::Hush);
        } else {
            self.playback.inspection.framing = Framing::WHOLE;
            self.playback.inspection.shows_seeds = false;
            calls::retry_fatal();
        }
    }

    pub(super) fn freeze_at(&mut self, tick: u32) {
        self.freeze(true);
        self.steps = 0;
        self.goal = Some(tick);
        self.bring_sliders_to_present();
    }

    /// From here on this game's score does not count, and the player's input may interrupt a `--replay`.
    pub(super) fn disqualify_score(&mut self) {
        self.playback.is_fair = false;
        self.live.locked_until = 0;
    }

    fn apply_from_start(&mut self) {
        let mut replay = self.same_input();
        self.put_sliders_at_start(&mut replay);
        self.disqualify_score();
        self.start_over(replay, self.present());
    }

    fn choose_seed(&mut self, choice: SeedChoice) {
        let seed = self.run.replay.seed;
        let chosen = match choice {
            SeedChoice::Next => Ok(seed.wrapping_add(1)),
            SeedChoice::Previous => Ok(seed.wrapping_sub(1)),
            SeedChoice::Typed(text) => text.trim().parse(),
        };
        match chosen {
            Ok(chosen) => self.take_seed(chosen),
            Err(_) => self.say(Topic::Tweak, "A seed is a whole number, from 0 up.".into()),
        }
    }

    pub(super) fn take_seed(&mut self, seed: u64) {
        let replay = Replay { seed, sets: self.run.replay.sets.clone(), ..self.same_input() };
        self.disqualify_score();
        self.start_over(replay, self.present());
    }

    /// The recording to play again after a change. An autopilot would react to the change, so its input is
    /// dropped and it plays again.
    fn same_input(&self) -> Replay {
        if self.run.demo { self.without_events() } else { self.run.replay.clone() }
    }

    fn start_afresh(&mut self) {
        let mut replay = Replay { saved: Saved::clone(&self.saved), ..self.without_events() };
        self.put_sliders_at_start(&mut replay);
        self.allow_undo();
        self.disqualify_score();
        self.freeze(false);
        self.start_over(replay, 0);
    }

    fn without_events(&self) -> Replay {
        Replay {
            saved: self.run.replay.saved.clone(),
            ..Replay::empty(self.run.world.program, self.run.replay.seed)
        }
    }

    fn restore(&mut self, DroppedRun { events, tick, end }: DroppedRun) {
        // An earlier build with other tweaks may have recorded the dropped run.
        let program = self.run.world.program;
        let known: Vec<_> =
            program.tweaks().iter().map(|tweak| (tweak.name.into(), tweak.default.to_string())).collect();
        let how = Reading { seed: 0, any_name: true, known_defaults: Some(&known) };
        let Ok((mut replay, _)) = reader::read(&events, program, how) else { return };
        replay.end = end;
        replay.defaults.clone_from(&self.run.replay.defaults);
        self.put_sliders_at_end(&mut replay);
        self.freeze(true);
        self.start_over(replay, tick);
        self.bring_sliders_to_present();
    }

    pub(super) fn allow_undo(&mut self) {
        self.report_changes();
        self.host.report(Report::FutureDropped { tick: self.present(), end: self.run.replay.end });
    }

    /// Replaces the recording, and sets `goal`. `model` runs only in the next frame, after the shell has been
    /// sent the new recording.
    fn start_over(&mut self, replay: Replay, goal: u32) {
        calls::retry_fatal();
        self.run.replace_replay(replay);
        self.sets_as_played = None;
        self.goal = Some(goal);
        self.failure = None;
        if self.arrival.take().is_some() {
            self.host.report(Report::Arrived { is_same: true });
        }
        self.host.report(Report::Patch(self.run.header()));
    }
}
