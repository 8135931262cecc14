//! Sixty beats a second on any screen.

use crate::basics::TICKS_PER_SECOND;
use std::time::Duration;

const BEAT: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// The most beats in one frame. After a stall the rest are dropped, so the game never races to catch up.
const MOST_BEATS_AT_ONCE: u32 = 4;

/// Turns the passing of time into beats. Its times may count from any fixed moment.
#[derive(Default)]
pub struct Pace {
    pub next: Duration,
}

impl Pace {
    /// The beats that have passed since the last call.
    pub fn beats(&mut self, now: Duration) -> u32 {
        let mut beats = 0;
        while self.next <= now && beats < MOST_BEATS_AT_ONCE {
            self.next += BEAT;
            beats += 1;
        }
        if self.next <= now {
            // `now` is the time of a screen's frame, so the beats are set to fall between the later frames. If they
            // fell on them, rounding would give one frame no beat and the next two.
            self.next = now + BEAT * 3 / 4;
        }
        beats
    }
}
