//! Gamepads through gilrs.

use gilrs::{Axis, Button, Gamepad, Gilrs};
use sketchcade_engine::session::pads::{Pad, PadButton};

const BUTTONS: [(Button, PadButton); 9] = [
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::Start, PadButton::Start),
];

pub struct Reader(Gilrs);

impl Reader {
    pub fn new() -> Option<Reader> {
        Gilrs::new().ok().map(Reader)
    }

    pub fn read(&mut self) -> Vec<Pad> {
        // gilrs updates the state of each pad only as it hands out the events.
        while self.0.next_event().is_some() {}
        self.0.gamepads().map(|(_, pad)| state_of(&pad)).collect()
    }
}

fn state_of(pad: &Gamepad) -> Pad {
    let pressed = BUTTONS.iter().filter(|(theirs, _)| pad.is_pressed(*theirs));
    // In gilrs, y points up.
    let stick = [pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)];
    Pad { buttons: pressed.map(|(_, ours)| *ours).collect(), stick }
}
