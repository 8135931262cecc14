//! A list of events or other items, in order of tick.

/// Items with their ticks. It remembers the earliest tick that has changed.
#[derive(Clone, Debug)]
pub struct Track<T> {
    items: Vec<(u32, T)>,
    /// The earliest tick that has changed since [`take_change`](Track::take_change).
    changed_from: Option<u32>,
}

impl<T> Default for Track<T> {
    fn default() -> Track<T> {
        Track::new(Vec::new())
    }
}

impl<T> Track<T> {
    /// Sorts the items by tick. Items of the same tick keep their order.
    pub fn new(mut items: Vec<(u32, T)>) -> Track<T> {
        sort_by_tick(&mut items, |(tick, _)| *tick);
        Track { items, changed_from: Some(0) }
    }

    /// The items at `tick` and after.
    pub fn since(&self, tick: u32) -> &[(u32, T)] {
        &self.items[self.count_before(tick)..]
    }

    /// The items at `tick` and before.
    pub fn until(&self, tick: u32) -> &[(u32, T)] {
        &self.items[..tick.checked_add(1).map_or(self.items.len(), |next| self.count_before(next))]
    }

    /// The items of one tick.
    pub fn at(&self, tick: u32) -> impl Iterator<Item = &T> {
        self.since(tick).iter().take_while(move |(other, _)| *other == tick).map(|(_, item)| item)
    }

    /// The items from `first` to `last`, both included.
    pub fn between(&self, first: u32, last: u32) -> &[(u32, T)] {
        self.until(last).get(self.count_before(first)..).unwrap_or_default()
    }

    /// All the items.
    pub fn all(&self) -> &[(u32, T)] {
        &self.items
    }

    /// Makes this the only item of its tick.
    pub fn set(&mut self, tick: u32, item: T) {
        self.remove(tick);
        self.add(tick, item);
    }

    /// Removes the items of one tick.
    pub fn remove(&mut self, tick: u32) {
        self.items.drain(self.count_before(tick)..self.until(tick).len());
        self.note_change(tick);
    }

    /// Removes the items from `tick` on.
    pub fn forget_from(&mut self, tick: u32) {
        self.remove_since(tick, |_| true);
    }

    /// Adds an item after the others of its tick.
    pub fn add(&mut self, tick: u32, item: T) {
        self.items.insert(self.until(tick).len(), (tick, item));
        self.note_change(tick);
    }

    /// Removes the items from `tick` on for which `is_gone` is true.
    pub fn remove_since(&mut self, tick: u32, is_gone: impl Fn(&T) -> bool) {
        let start = self.count_before(tick);
        if self.items.extract_if(start.., |(_, item)| is_gone(item)).count() > 0 {
            self.note_change(tick);
        }
    }

    /// Marks the track as changed from `tick` on.
    pub fn note_change(&mut self, tick: u32) {
        keep_earlier(&mut self.changed_from, tick);
    }

    /// The earliest tick that has changed since the last call.
    pub fn take_change(&mut self) -> Option<u32> {
        self.changed_from.take()
    }

    fn count_before(&self, tick: u32) -> usize {
        // While a run is being played, nearly every look-up is at its end, and needs no search.
        if self.items.last().is_none_or(|(last, _)| *last < tick) {
            return self.items.len();
        }
        self.items.partition_point(|(other, _)| *other < tick)
    }
}

/// Items of the same tick keep their order. With cached keys, all types of item share one copy of the sorting
/// code, which keeps a page small.
pub fn sort_by_tick<T>(items: &mut [T], tick_of: fn(&T) -> u32) {
    if !items.is_sorted_by_key(tick_of) {
        items.sort_by_cached_key(tick_of);
    }
}

/// Sets `earliest` to `tick`, unless it holds an earlier tick already.
pub fn keep_earlier(earliest: &mut Option<u32>, tick: u32) {
    *earliest = Some(earliest.map_or(tick, |other| other.min(tick)));
}
