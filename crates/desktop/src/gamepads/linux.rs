//! Gamepads through Linux's event devices.

use evdev::{AbsoluteAxisCode as Axis, Device, KeyCode};
use sketchcade_engine::session::pads::{Pad, PadButton};
use std::time::SystemTime;

const BUTTONS: [(KeyCode, PadButton); 9] = [
    (KeyCode::BTN_DPAD_LEFT, PadButton::Left),
    (KeyCode::BTN_DPAD_RIGHT, PadButton::Right),
    (KeyCode::BTN_DPAD_UP, PadButton::Up),
    (KeyCode::BTN_DPAD_DOWN, PadButton::Down),
    (KeyCode::BTN_SOUTH, PadButton::South),
    (KeyCode::BTN_EAST, PadButton::East),
    (KeyCode::BTN_WEST, PadButton::West),
    (KeyCode::BTN_NORTH, PadButton::North),
    (KeyCode::BTN_START, PadButton::Start),
];

/// Looks for devices again for this many seconds after one is plugged in, as it may not be readable at once.
const SETTLING_SECONDS: u64 = 2;

pub struct Reader {
    devices: Vec<Device>,
    /// The modification time of `/dev/input` at the last scan. `None` while new devices are still settling.
    found_for: Option<SystemTime>,
}

impl Reader {
    pub fn new() -> Option<Reader> {
        Some(Reader { devices: Vec::new(), found_for: None })
    }

    pub fn read(&mut self) -> Vec<Pad> {
        let changed = sketchcade_engine::system::files::modified("/dev/input".as_ref());
        if changed != self.found_for {
            let mut pads: Vec<_> = evdev::enumerate().filter(|(_, device)| is_pad(device)).collect();
            pads.sort_by(|one, other| one.0.cmp(&other.0));
            self.devices = pads.into_iter().map(|(_, device)| device).collect();
            let is_new = |time: &SystemTime| time.elapsed().is_ok_and(|age| age.as_secs() < SETTLING_SECONDS);
            self.found_for = changed.filter(|time| !is_new(time));
        }
        self.devices.iter().filter_map(|device| state_of(device).ok()).collect()
    }
}

fn is_pad(device: &Device) -> bool {
    device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH))
}

fn state_of(device: &Device) -> std::io::Result<Pad> {
    let keys = device.get_key_state()?;
    let pressed = BUTTONS.iter().filter(|(theirs, _)| keys.contains(*theirs));
    let mut pad = Pad { buttons: pressed.map(|(_, ours)| *ours).collect(), stick: [0.0; 2] };
    for (axis, info) in device.get_absinfo()? {
        let range = (info.maximum() as f32 - info.minimum() as f32).max(1.0);
        let lean = 2.0 * (info.value() as f32 - info.minimum() as f32) / range - 1.0;
        // Many pads report their D-pad as a second pair of axes, called the hat.
        match axis {
            Axis::ABS_X | Axis::ABS_HAT0X => pad.stick[0] += lean,
            Axis::ABS_Y | Axis::ABS_HAT0Y => pad.stick[1] += lean,
            _ => {}
        }
    }
    Ok(pad)
}
