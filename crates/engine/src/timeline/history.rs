//! The checksums and watched numbers of each tick, from the first time that they were computed. A tick that a
//! seek skipped has none.

use super::checks::{Check, CheckKind, LONGEST_SPAN, join_sums};
use super::track::{Track, keep_earlier};
use crate::basics::state::State;
use crate::canvas::checksum::Checksum;
use crate::game::watch::Watch;
use rustc_hash::FxHashMap;

/// The number of ticks between two points of a plot.
pub const PLOT_STEP: u32 = 4;

/// What has been observed of a run's ticks.
#[derive(Default)]
pub struct History {
    /// The checksums of each kind, by tick.
    sums: FxHashMap<CheckKind, Track<u32>>,
    /// Each watched number, by tick.
    numbers: FxHashMap<&'static str, Track<f32>>,
    /// The ticks at which the state of play changed, each with the new state.
    pub states: Track<State>,
    /// The earliest tick whose checksums have changed since this field was last cleared.
    pub changed_from: Option<u32>,
    /// The first tick that gave a different checksum when it was run again.
    pub unrepeatable_at: Option<u32>,
}

impl History {
    /// The checksum of a tick, if it is known.
    pub fn sum(&self, tick: u32, kind: CheckKind) -> Option<u32> {
        self.sums.get(&kind)?.at(tick).next().copied()
    }

    /// Stores a checksum, or compares it with the one that is stored already. Returns true if it is new.
    pub fn note(&mut self, tick: u32, kind: CheckKind, sum: u32) -> bool {
        if let Some(first) = self.sum(tick, kind) {
            if first != sum && kind != CheckKind::Look {
                self.unrepeatable_at.get_or_insert(tick);
            }
            return false;
        }
        self.sums.entry(kind).or_default().add(tick, sum);
        keep_earlier(&mut self.changed_from, tick);
        true
    }

    /// Stores both checksums of a tick's `view`.
    pub fn note_view(&mut self, tick: u32, checksum: &Checksum) {
        self.note(tick, CheckKind::Drawing, checksum.sum());
        self.note(tick, CheckKind::Look, checksum.whole());
    }

    /// Stores the watched values that are numbers, if this tick has a point in the plots.
    pub fn note_numbers(&mut self, tick: u32, watch: &Watch) {
        if !tick.is_multiple_of(PLOT_STEP) {
            return;
        }
        for (name, json) in watch.values() {
            if let Ok(number) = serde_json::from_str(json) {
                self.numbers.entry(name).or_default().set(tick, number);
            }
        }
    }

    /// The values of a watched number in the last `ticks` ticks before `now`. Each is paired with its age in
    /// ticks.
    pub fn plot(&self, name: &str, now: u32, ticks: u32) -> Vec<(u32, f32)> {
        let Some(numbers) = self.numbers.get(name) else { return Vec::new() };
        let recent =
            numbers.between(now.saturating_sub(ticks), now).iter().filter(|(_, number)| number.is_finite());
        recent.map(|(tick, number)| (now - tick, *number)).collect()
    }

    /// Drops everything from `tick` on.
    pub fn forget_from(&mut self, tick: u32) {
        for sums in self.sums.values_mut() {
            sums.forget_from(tick);
        }
        self.states.forget_from(tick);
        for numbers in self.numbers.values_mut() {
            numbers.forget_from(tick);
        }
        keep_earlier(&mut self.changed_from, tick);
    }

    /// Drops the checksums of `view`, for every tick.
    pub fn forget_views(&mut self) {
        self.sums.retain(|kind, _| !kind.is_of_view());
        self.changed_from = Some(0);
    }

    /// The checks for the second that contains tick `last`, up to that tick. Each check covers the longest
    /// unbroken range of ticks whose checksums are known.
    pub fn checks_up_to(&self, last: u32) -> Vec<Check> {
        let first = if last == 0 { 0 } else { (last - 1) / LONGEST_SPAN * LONGEST_SPAN + 1 };
        let mut checks = Vec::new();
        for kind in [CheckKind::Rules, CheckKind::Look] {
            let Some(sums) = self.sums.get(&kind) else { continue };
            let unbroken = sums.between(first, last).chunk_by(|a, b| a.0 + 1 == b.0);
            if let Some(run) = unbroken.max_by_key(|run| run.len()) {
                let sum = join_sums(run.iter().map(|(_, sum)| *sum));
                checks.push(Check { tick: run[run.len() - 1].0, kind, span: run.len() as u32, sum });
            }
        }
        checks
    }
}
