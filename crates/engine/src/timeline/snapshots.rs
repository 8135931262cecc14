//! Copies taken along a run, so that any tick can be reached quickly from one of them. They are closest
//! together near the present, because most rewinds are short.

use super::track::Track;

/// The number of ticks between the copies that lie just behind the present.
pub const NEAREST_GAP: u32 = 32;

/// Copies of some state, by tick.
pub struct Snapshots<T> {
    copies: Track<T>,
    /// The most copies to keep.
    pub most: usize,
}

impl<T> Snapshots<T> {
    /// An empty set that will keep at most `most` copies.
    pub fn new(most: usize) -> Snapshots<T> {
        Snapshots { copies: Track::default(), most }
    }

    /// Stores the result of `copy`, if this tick is one to keep. Other copies are dropped first, while there
    /// are too many or `is_over_budget` is true.
    pub fn offer(&mut self, tick: u32, is_over_budget: impl Fn() -> bool, copy: impl FnOnce() -> T) {
        if self.most == 0 || !tick.is_multiple_of(NEAREST_GAP) || self.copies.at(tick).next().is_some() {
            return;
        }
        while self.count() >= self.most || is_over_budget() {
            let Some(spare) = self.least_useful(tick) else { return };
            self.copies.remove(spare);
        }
        self.copies.add(tick, copy());
    }

    /// The tick of the best copy to drop: the one that leaves the smallest gap, relative to its distance from
    /// the present.
    fn least_useful(&self, present: u32) -> Option<u32> {
        let ticks: Vec<u32> = self.copies.all().iter().map(|(tick, _)| *tick).collect();
        let loss = |index: usize| {
            let before = if index == 0 { 0 } else { ticks[index - 1] };
            let after = ticks.get(index + 1).copied().unwrap_or(present.max(ticks[index]));
            (after - before) as f32 / (ticks[index].abs_diff(present) as f32 + 64.0).sqrt()
        };
        (0..ticks.len()).min_by(|a, b| loss(*a).total_cmp(&loss(*b))).map(|index| ticks[index])
    }

    /// The latest copy from `tick` or before.
    pub fn at_or_before(&self, tick: u32) -> Option<(u32, &T)> {
        self.copies.until(tick).last().map(|(kept, copy)| (*kept, copy))
    }

    /// Drops the copies from `tick` on.
    pub fn forget_from(&mut self, tick: u32) {
        self.copies.forget_from(tick);
    }

    /// How many copies there are.
    pub fn count(&self) -> usize {
        self.copies.all().len()
    }
}
