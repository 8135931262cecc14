//! Catches Ctrl-C, a closed terminal and termination signals, so that the program can finish its work first.

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether the program was asked to stop.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Installs the signal handlers. From now on a signal only raises the flag, but a second Ctrl-C ends the
    /// program at once.
    pub fn listen() -> Interrupt {
        let (raised, is_second) = (Arc::default(), Arc::<AtomicBool>::default());
        flag::register_conditional_shutdown(signal_hook::consts::SIGINT, 130, is_second.clone()).ok();
        flag::register(signal_hook::consts::SIGINT, is_second).ok();
        #[cfg(unix)]
        let hang_up = signal_hook::consts::SIGHUP;
        #[cfg(windows)]
        let hang_up = signal_hook::consts::SIGBREAK;
        for signal in TERM_SIGNALS.iter().chain([&hang_up]) {
            flag::register(*signal, Arc::clone(&raised)).ok();
        }
        // Windows ends a program as soon as it has handled the closing of its console.
        // SAFETY: there, each handler runs on a thread of its own, which may sleep.
        #[cfg(windows)]
        unsafe {
            signal_hook::low_level::register(hang_up, || {
                std::thread::sleep(std::time::Duration::from_secs(4))
            })
            .ok();
        }
        Interrupt(raised)
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}
