//! Turns an endless loop into a panic that names its line. `playtest` and `check` build a copy of the sketch in
//! which each `while` and `loop` calls [`lap`].

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The most laps that all the loops of a sketch may make together in one tick.
const MOST_LAPS: u32 = 5_000_000;

/// The start of the panic's message.
pub const ENDLESS: &str = "this loop does not end";

/// The number of laps that are left, or 0 while laps are not limited.
static LEFT: AtomicU32 = AtomicU32::new(0);

/// Turns the limit on, and resets the laps that are left to the full number.
pub fn allow() {
    LEFT.store(MOST_LAPS, Relaxed);
}

/// Counts one lap of a loop.
#[track_caller]
#[inline]
pub fn lap() {
    match LEFT.load(Relaxed) {
        0 => {}
        1 => panic!("{ENDLESS}: it has gone round five million times in one tick"),
        left => LEFT.store(left - 1, Relaxed),
    }
}
