//! Reads the gamepads on a thread of their own.

// On Linux, gilrs would need the development package of libudev to build.
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "windows_and_mac.rs")]
#[cfg_attr(not(any(windows, target_os = "macos", target_os = "linux")), path = "none.rs")]
mod system;

use sketchcade_engine::session::pads::Pad;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const PAUSE_WITH_PADS: Duration = Duration::from_millis(4);
const PAUSE_WITH_NONE: Duration = Duration::from_millis(500);

/// Sends the state of all pads each time that it changes, and then calls `wake`.
pub fn listen(wake: fn()) -> Receiver<Vec<Pad>> {
    let (sender, changes) = channel();
    std::thread::spawn(move || {
        let Some(mut reader) = system::Reader::new() else { return };
        let mut told = Vec::new();
        loop {
            let mut pads = reader.read();
            for pad in &mut pads {
                // Rounded, so that the jitter of a stick at rest does not count as a change.
                pad.stick = pad.stick.map(|lean| (lean * 20.0).round() / 20.0);
            }
            if pads != told {
                if sender.send(pads.clone()).is_err() {
                    return;
                }
                wake();
            }
            told = pads;
            std::thread::sleep(if told.is_empty() { PAUSE_WITH_NONE } else { PAUSE_WITH_PADS });
        }
    });
    changes
}
