//! A slider moves only when the user moves it, and the run on screen follows it.
//!
//! A move is recorded at its tick. While an earlier tick is shown, the move counts from that tick
//! instead. Coming forward again undoes that, and playing on from there makes it final.

use super::{OutsideState, Session};
use crate::game::tweak::Value;
use crate::timeline::replay::{Replay, Set};

impl Session {
    /// A slider that the user has not moved shows what the recording has for the next tick.
    pub(super) fn sliders(&self) -> Vec<Value> {
        let mut values = self.run.replay.tweaks_at(self.present() + 1);
        for Set { index, value } in self.moved_sliders() {
            values[index] = value;
        }
        values
    }

    /// Moving a slider drops its later events, so its last event is where the user left it.
    fn moved_sliders(&self) -> Vec<Set> {
        if self.playback.moved_sliders.is_empty() {
            return Vec::new();
        }
        let latest = self.run.replay.tweaks_at(u32::MAX);
        let tweaks = self.run.world.program.tweaks().iter().enumerate();
        let moved = tweaks.filter(|(_, tweak)| self.playback.moved_sliders.contains(tweak.name));
        moved.map(|(index, _)| Set { index, value: latest[index] }).collect()
    }

    pub(super) fn move_slider(&mut self, index: usize, text: &str) {
        let Some(tweak) = self.run.world.program.tweaks().get(index) else { return };
        let parsed = tweak.parse(text);
        self.rejected = parsed.clone().err().map(|cause| (index, cause));
        let Ok(value) = parsed else { return };
        self.disqualify_score();
        self.playback.moved_sliders.insert(tweak.name.into());
        self.sets_as_played = None;
        // The autopilot would have played differently with the new value, so its recorded future is dropped.
        if self.run.demo && !self.run.is_live() && self.goal.is_none() {
            self.allow_undo();
            self.run.drop_future();
        }
        self.run.set_from(self.present() + 1, Set { index, value });
    }

    /// Makes the moved sliders count from the tick after the present, until this is called again.
    pub(super) fn bring_sliders_to_present(&mut self) {
        if let Some((changed_from, sets)) = self.sets_as_played.take() {
            self.run.replace_sets(changed_from, sets);
        }
        let next = self.present() + 1;
        let later = self.run.replay.sets.since(next + 1);
        // The ticks of an unrepeatable sketch cannot be run again, so its recording must stay as it is.
        if later.is_empty() || self.outside_state == OutsideState::Unrepeatable {
            return;
        }
        let mut moved = self.moved_sliders();
        moved.retain(|slider| later.iter().any(|(_, set)| set.index == slider.index));
        if !moved.is_empty() {
            self.sets_as_played = Some((next, self.run.replay.sets.clone()));
        }
        for set in moved {
            self.run.set_from(next, set);
        }
    }

    /// Sets the sliders' current values at tick 0 of `replay`, so that they apply before `model` runs.
    pub(super) fn put_sliders_at_start(&self, replay: &mut Replay) {
        for (index, value) in self.sliders().into_iter().enumerate() {
            replay.sets.remove_since(0, |set| set.index == index);
            if value != replay.defaults[index] {
                replay.sets.add(0, Set { index, value });
            }
        }
    }

    /// Makes an earlier recording end with the moved sliders as they stand.
    pub(super) fn put_sliders_at_end(&self, replay: &mut Replay) {
        let latest = replay.tweaks_at(u32::MAX);
        for set in self.moved_sliders().into_iter().filter(|set| set.value != latest[set.index]) {
            replay.set_from(replay.end + 1, set);
        }
    }
}
