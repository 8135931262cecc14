//! A bounded number of copies from along a run, so that any tick is near one of them.

use std::collections::VecDeque;

/// Ticks between the copies that lie just behind the present.
const NEAR_GAP: u32 = 32;

/// `spread` covers the whole run, and thins out as that grows. `near` makes stepping back quick.
pub struct Snapshots<T> {
    spread: Vec<(u32, T)>,
    near: VecDeque<(u32, T)>,
    gap: u32,
    most_spread: usize,
    most_near: usize,
}

impl<T> Snapshots<T> {
    pub fn new(most_spread: usize, most_near: usize) -> Snapshots<T> {
        Snapshots { spread: Vec::new(), near: VecDeque::new(), gap: NEAR_GAP, most_spread, most_near }
    }

    /// Takes a `copy` if this tick is one to keep.
    pub fn offer(&mut self, tick: u32, copy: impl FnOnce() -> T) {
        if !tick.is_multiple_of(NEAR_GAP)
            || self.most_spread == 0
            || self.all().any(|(kept, _)| *kept == tick)
        {
            return;
        }
        if tick.is_multiple_of(self.gap) {
            self.spread.push((tick, copy()));
            while self.spread.len() > self.most_spread {
                self.gap *= 2;
                self.spread.retain(|(kept, _)| kept.is_multiple_of(self.gap));
            }
        } else {
            if self.near.len() >= self.most_near {
                self.near.pop_front();
            }
            self.near.push_back((tick, copy()));
        }
    }

    /// The latest copy from `tick` or before.
    pub fn at_or_before(&self, tick: u32) -> Option<&(u32, T)> {
        self.all().filter(|(kept, _)| *kept <= tick).max_by_key(|(kept, _)| *kept)
    }

    pub fn forget_from(&mut self, tick: u32) {
        self.spread.retain(|(kept, _)| *kept < tick);
        self.near.retain(|(kept, _)| *kept < tick);
    }

    fn all(&self) -> impl Iterator<Item = &(u32, T)> {
        self.spread.iter().chain(&self.near)
    }
}
