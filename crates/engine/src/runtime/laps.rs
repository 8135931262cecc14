//! Turns an endless loop into a panic that names its line. `playtest` and `check` build a copy of the sketch in
//! which each `while` and `loop` calls [`lap`].

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// In one call of the sketch's functions, for all its loops together.
const MOST_LAPS: u32 = 5_000_000;

/// The start of the panic's message.
pub const ENDLESS: &str = "this loop does not end";

/// 0 while laps are not limited.
static LEFT: AtomicU32 = AtomicU32::new(0);

/// Limits the laps from now on, or gives the next call its full number.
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
