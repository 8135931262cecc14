//! Sixty beats a second on any screen, and a clean stop on Ctrl-C.

use crate::tick::TICKS_PER_SECOND;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const BEAT: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// After a stall, more than this is forgotten, so the game never races to catch up.
const MOST_BEATS_AT_ONCE: u32 = 4;

pub struct Pace {
    pub next: Instant,
}

impl Pace {
    /// The beats that have passed since the last call.
    pub fn beats(&mut self, now: Instant) -> u32 {
        let mut beats = 0;
        while self.next <= now && beats < MOST_BEATS_AT_ONCE {
            (self.next, beats) = (self.next + BEAT, beats + 1);
        }
        if self.next <= now {
            self.next = now + BEAT;
        }
        beats
    }
}

/// Ctrl-C, or a polite request to end.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn listen() -> Interrupt {
        let raised = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, raised.clone()).ok();
        }
        // A sketch in an endless loop never takes the flag, and must still be stoppable.
        let unanswered = raised.clone();
        std::thread::spawn(move || {
            loop {
                let was_raised = unanswered.load(Ordering::Relaxed);
                std::thread::sleep(Duration::from_secs(1));
                if was_raised && unanswered.load(Ordering::Relaxed) {
                    std::process::exit(130);
                }
            }
        });
        Interrupt(raised)
    }

    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}
