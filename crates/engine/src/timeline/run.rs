//! A run: the recording, and the present tick, which can be moved to any point of it.

use super::checks::{CheckKind, Expected};
use super::comparison::Comparison;
use super::history::History;
use super::replay::{Replay, Set};
use super::snapshots::{NEAREST_GAP, Snapshots};
use super::sums::Checksummer;
use super::track::{Track, keep_earlier};
use super::world::World;
use crate::basics::input::Action;
use crate::game::sketch::Program;
use crate::game::tweak::Value;
use crate::runtime::calls::quietly;
use crate::runtime::memory;

/// Copies of the model are dropped while they and the model together take more bytes than this.
pub const REWIND_BUDGET: usize = 256 << 20;
const MOST_COPIES: usize = 256;

/// A recording, and the world at one of its ticks.
pub struct Run {
    /// The world at the present tick.
    pub world: World,
    /// The recording. Up to its end, input is replayed from it. After that, new input is added to it.
    pub replay: Replay,
    /// The autopilot is playing.
    pub demo: bool,
    pub history: History,
    pub checksummer: Checksummer,
    /// The earliest tick that has changed since this field was last cleared, for the code that paints the
    /// run.
    pub changed_from: Option<u32>,
    /// Bytes in use that do not count against the budget, such as the canvas's.
    pub other_bytes: usize,
    copies: Snapshots<World>,
    /// The world at the end of the recording, kept during a rewind. Returning to the end restores it, which
    /// is correct even for a sketch whose ticks are not repeatable.
    played: Option<World>,
    /// The recording has changed at or before the present tick, so `world` is out of date.
    is_stale: bool,
    expected: Expected,
    /// The tick for which the autopilot has given its input.
    steered: Option<u32>,
}

impl Run {
    /// A run at tick 0 of this replay.
    pub fn new(program: &'static Program, mut replay: Replay) -> Run {
        let expected = Expected::new(std::mem::take(&mut replay.checks));
        Run { expected, ..Run::at(World::new(program, &replay), replay) }
    }

    /// Another run along the same recording, which can reach `tick` and any later one.
    pub fn fork(&self, tick: u32) -> Run {
        let mut fork = Run::at(self.copy_before(tick), self.replay.clone());
        fork.copies.most = 1;
        fork.keep_copy(NEAREST_GAP);
        fork.copies.most = 0;
        fork
    }

    fn at(world: World, replay: Replay) -> Run {
        Run {
            world,
            expected: Expected::default(),
            replay,
            demo: false,
            history: History::default(),
            checksummer: Checksummer::default(),
            changed_from: None,
            other_bytes: 0,
            copies: Snapshots::new(0),
            played: None,
            is_stale: false,
            steered: None,
        }
    }

    /// Makes the run keep copies of the world, so that seeking is quick.
    pub fn rewindable(mut self) -> Run {
        self.copies = Snapshots::new(MOST_COPIES);
        self.keep_copy(NEAREST_GAP);
        self
    }

    /// Drops all but the recording.
    pub fn into_replay(self) -> Replay {
        self.replay
    }

    /// The same run, for a `view` that now draws something else.
    pub fn with_new_look(mut self) -> Run {
        self.history.forget_views();
        self.expected = Expected::default();
        self
    }

    /// The present tick.
    pub fn tick(&self) -> u32 {
        self.world.tick()
    }

    /// True if the present is at the end of the recording, so the next tick's input is new.
    pub fn is_live(&self) -> bool {
        self.tick() >= self.replay.end
    }

    /// If the autopilot is playing, asks it for the next tick's input.
    pub fn steer(&mut self) {
        if self.demo && self.is_live() && self.steered.replace(self.tick()) != Some(self.tick()) {
            let actions = self.world.ask_autopilot();
            self.add_input(actions);
        }
    }

    /// Runs the next tick.
    pub fn step(&mut self) {
        self.step_towards(self.tick() + 1);
    }

    /// Runs the next tick. Fewer copies of the world are kept while `goal` is far away.
    pub fn step_towards(&mut self, goal: u32) {
        self.steer();
        let next = self.tick() + 1;
        let state = self.world.game.state();
        match self.played.take_if(|played| played.tick() == next) {
            Some(played) => self.world = played,
            None => self.world.step(&self.replay),
        }
        if self.world.game.state() != state {
            self.history.states.set(next, self.world.game.state());
        }
        self.replay.end = self.replay.end.max(self.tick());
        self.keep_copy((goal.saturating_sub(next) / 16).next_power_of_two().clamp(NEAREST_GAP, 1024));
    }

    fn keep_copy(&mut self, gap: u32) {
        if self.tick().is_multiple_of(gap) && self.world.failure().is_none() {
            let is_over_budget = || memory::in_use() > REWIND_BUDGET + self.other_bytes;
            self.copies.offer(self.world.tick(), is_over_budget, || self.world.clone());
        }
    }

    /// Adds the checksum of the present tick's rules to the history. Returns true if it is new there.
    pub fn observe_rules(&mut self) -> bool {
        let sum = self.checksummer.rules(&self.world);
        sum.is_some_and(|sum| self.history.note(self.world.tick(), CheckKind::Rules, sum))
    }

    /// Adds the checksums of the present's `view` to the history.
    pub fn observe_view(&mut self) {
        if let Some(checksum) = self.checksummer.view(&self.world) {
            self.history.note_view(self.world.tick(), checksum);
        }
    }

    /// Compares the present tick with the replay's checks. Returns the result if it has changed and is worth
    /// reporting.
    pub fn verify(&mut self) -> Option<Comparison> {
        if self.world.failure().is_some() {
            return None;
        }
        let before = self.comparison();
        for kind in self.expected.wanted(self.tick()) {
            if let Some(sum) = self.sum_to_compare(kind) {
                self.history.note(self.world.tick(), kind, sum);
            }
        }
        self.expected.verify(self.world.tick(), |tick, kind| self.history.sum(tick, kind));
        Some(self.comparison()).filter(|comparison| *comparison != before && comparison.is_news())
    }

    fn sum_to_compare(&mut self, kind: CheckKind) -> Option<u32> {
        let world = &self.world;
        let findings = &mut self.expected.findings;
        if !kind.is_of_view() {
            let sum = if kind == CheckKind::Rules {
                self.checksummer.rules(world)
            } else {
                self.checksummer.values(world)
            };
            // An arcade game's `state` is watched automatically, so it does not count as one of the sketch's
            // values.
            findings.has_values |=
                self.checksummer.watch.values().count() > usize::from(world.program.is_arcade());
            return sum;
        }
        let checksum = self.checksummer.view(world)?;
        findings.has_unchecked_drawing |= checksum.has_foreign;
        if kind == CheckKind::Look {
            findings.has_unsteady_look |= checksum.has_read();
            return Some(checksum.whole());
        }
        findings.has_unchecked_drawing |= checksum.has_read() || checksum.has_layer;
        Some(checksum.version_2())
    }

    /// What the replay's checks have shown so far.
    pub fn comparison(&self) -> Comparison {
        self.expected.findings.comparison()
    }

    /// True if `goal` can be reached only by going back to an earlier tick than the present.
    pub fn must_go_back_for(&self, goal: u32) -> bool {
        self.is_stale || self.tick() > goal || self.world.failure().is_some() && self.tick() > 0
    }

    /// Moves the present to the nearest stored tick before `goal`, from which the caller can step to `goal`.
    /// The goal's own tick is always run again, so that what it prints is the latest output.
    pub fn jump_towards(&mut self, goal: u32) {
        let before = goal.saturating_sub(1);
        let copied = self.copies.at_or_before(before).map_or(0, |(copied, _)| copied);
        if self.must_go_back_for(goal) || self.tick() < copied {
            let copy = self.copy_before(before);
            let left = std::mem::replace(&mut self.world, copy);
            if !self.is_stale && left.tick() == self.replay.end && left.failure().is_none() {
                self.played = Some(left);
            }
            self.is_stale = false;
            self.keep_copy(NEAREST_GAP);
        }
    }

    /// Moves the present to `goal`, or to a failure on the way there.
    pub fn seek(&mut self, goal: u32) {
        self.jump_towards(goal);
        while self.tick() < goal && self.world.failure().is_none() {
            self.step_towards(goal);
        }
    }

    /// A copy of the world at `tick`, or at the latest earlier tick that has one.
    pub fn copy_before(&self, tick: u32) -> World {
        match self.copies.at_or_before(tick) {
            Some((_, world)) => world.clone(),
            None => self.first_world(),
        }
    }

    /// A new world at tick 0. This runs `model` again.
    pub fn first_world(&self) -> World {
        quietly(|| World::new(self.world.program, &self.replay))
    }

    /// Gives input to the next tick. In the past, this drops the recorded future.
    pub fn add_input(&mut self, actions: Vec<Action>) {
        self.drop_future();
        for action in actions {
            self.replay.input.add(self.tick() + 1, action);
        }
    }

    /// Makes the present tick the end of the recording.
    pub fn drop_future(&mut self) {
        if self.is_live() {
            return;
        }
        let now = self.tick();
        let dropped = self.replay.input.since(now + 1).to_vec();
        self.replay.input.remove_since(now + 1, |_| true);
        // Keep what another window has saved, because rewinding this game does not undo that.
        for (_, action) in dropped.into_iter().filter(|(_, action)| matches!(action, Action::Saved(_))) {
            self.replay.input.add(now + 1, action);
        }
        // Keep the next tick's tweak events: a tweak that was just set is recorded there.
        self.replay.sets.remove_since(now + 2, |_| true);
        self.replay.end = now;
        self.forget_from(now + 1);
    }

    /// The tweaks as the next tick will see them.
    pub fn coming_tweaks(&self) -> Vec<Value> {
        self.replay.tweaks_at(self.tick() + 1)
    }

    /// Sets a tweak from `tick` on. The recorded input is kept, so the same play is run with the new value.
    pub fn set_from(&mut self, tick: u32, set: Set) {
        self.replay.set_from(tick, set);
        self.forget_from(tick);
    }

    /// Replaces the tweak events with `sets`, which must differ from the old ones only from `tick` on.
    pub fn replace_sets(&mut self, tick: u32, sets: Track<Set>) {
        let unreported = self.replay.sets.take_change();
        self.replay.sets = sets;
        self.replay.sets.note_change(unreported.map_or(tick, |other| other.min(tick)));
        self.forget_from(tick);
    }

    /// Replaces the recording. The next seek starts again from tick 0.
    pub fn replace_replay(&mut self, replay: Replay) {
        self.replay = replay;
        self.replay.input.note_change(0);
        self.replay.sets.note_change(0);
        self.forget_from(0);
    }

    fn forget_from(&mut self, tick: u32) {
        self.steered = None;
        self.is_stale |= tick <= self.tick();
        self.played.take_if(|played| played.tick() >= tick);
        self.expected.forget_from(tick);
        self.copies.forget_from(tick);
        self.history.forget_from(tick);
        keep_earlier(&mut self.changed_from, tick);
    }
}
