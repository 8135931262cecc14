//! Ctrl-C, or a polite request to end, kept until the program is ready to stop.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Whether the program was asked to stop.
#[derive(Clone, Default)]
pub struct Interrupt {
    raised: Arc<AtomicBool>,
    seen: Arc<AtomicBool>,
}

impl Interrupt {
    /// From now on, a signal only raises this.
    pub fn listen() -> Interrupt {
        let interrupt = Interrupt::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, interrupt.raised.clone()).ok();
        }
        interrupt
    }

    /// Ends the program if it does not ask within a second or two, as in an endless loop.
    pub fn enforced(self) -> Interrupt {
        let Interrupt { raised, seen } = self.clone();
        std::thread::spawn(move || {
            while !raised.load(Relaxed) {
                std::thread::sleep(Duration::from_millis(500));
            }
            std::thread::sleep(Duration::from_secs(1));
            if !seen.load(Relaxed) {
                std::process::exit(130);
            }
        });
        self
    }

    /// Stops the program as a signal would.
    pub fn raise(&self) {
        self.raised.store(true, Relaxed);
    }

    /// Whoever hears yes sees to stopping.
    pub fn is_raised(&self) -> bool {
        let is_raised = self.raised.load(Relaxed);
        self.seen.store(is_raised, Relaxed);
        is_raised
    }
}
