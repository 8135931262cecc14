//! Turns gamepads into the keys that they stand for. A sketch and a replay see only the keys.

use crate::basics::input::Action;
use crate::basics::key::Key;
use serde::Deserialize;

/// How far a stick must lean to press a key, and how far to keep it held. The gap stops the key from flickering.
const LEAN_TO_PRESS: f32 = 0.5;
const LEAN_TO_HOLD: f32 = 0.35;

/// A button, named by its place on the pad, because makers print different letters on them.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum PadButton {
    Left,
    Right,
    Up,
    Down,
    South,
    East,
    West,
    North,
    Start,
}

/// What one gamepad is doing.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Pad {
    pub buttons: Vec<PadButton>,
    /// From -1 to 1, with y down.
    pub stick: [f32; 2],
}

#[derive(Default)]
pub struct Pads {
    /// Each button that is down: its pad's number, and the key that it gave when it went down.
    down: Vec<(usize, PadButton, Key)>,
}

impl Pads {
    /// The presses and releases that bring the keys in line with `pads`. `has_buttons` says that a menu shows.
    pub fn follow(&mut self, pads: &[Pad], has_buttons: bool) -> Vec<Action> {
        let mut now = Vec::new();
        for (number, pad) in pads.iter().enumerate().take(2) {
            let [x, y] = pad.stick;
            let leans =
                [(PadButton::Left, -x), (PadButton::Right, x), (PadButton::Up, -y), (PadButton::Down, y)];
            let is_leaning = |&(button, lean): &(PadButton, f32)| {
                lean > if self.key_given(number, button).is_some() { LEAN_TO_HOLD } else { LEAN_TO_PRESS }
            };
            let leaning = leans.into_iter().filter(is_leaning).map(|(button, _)| button);
            for button in leaning.chain(pad.buttons.iter().copied()) {
                let key = self.key_given(number, button).unwrap_or(key_of(number, button, has_buttons));
                now.push((number, button, key));
            }
        }
        let mut held = keys_of(&self.down);
        let wanted = keys_of(&now);
        self.down = now;
        let downs: Vec<Key> = wanted.iter().copied().filter(|key| !held.contains(key)).collect();
        held.retain(|key| !wanted.contains(key));
        held.into_iter().map(Action::Up).chain(downs.into_iter().map(Action::Down)).collect()
    }

    fn key_given(&self, number: usize, button: PadButton) -> Option<Key> {
        self.down.iter().find(|down| (down.0, down.1) == (number, button)).map(|down| down.2)
    }
}

/// The keys that are down. Each is listed once, even if two buttons give it.
fn keys_of(down: &[(usize, PadButton, Key)]) -> Vec<Key> {
    let mut keys = Vec::new();
    for (_, _, key) in down {
        if !keys.contains(key) {
            keys.push(*key);
        }
    }
    keys
}

fn key_of(number: usize, button: PadButton, has_buttons: bool) -> Key {
    let for_each_pad = match button {
        PadButton::Left => [Key::Left, Key::A],
        PadButton::Right => [Key::Right, Key::D],
        PadButton::Up => [Key::Up, Key::W],
        PadButton::Down => [Key::Down, Key::S],
        PadButton::South if has_buttons => [Key::Enter, Key::Enter],
        PadButton::South => [Key::Space, Key::F],
        PadButton::East => [Key::Enter, Key::G],
        PadButton::West => [Key::X, Key::Q],
        PadButton::North => [Key::Z, Key::E],
        PadButton::Start => [Key::Escape, Key::Escape],
    };
    for_each_pad[number]
}

#[test]
fn pads_press_and_release_their_keys() {
    use Action::{Down, Up};
    let pad = |buttons: &[PadButton], x| Pad { buttons: buttons.into(), stick: [x, 0.0] };
    let mut pads = Pads::default();
    assert_eq!(pads.follow(&[pad(&[], 0.4)], false), []);
    assert_eq!(pads.follow(&[pad(&[], 0.6), pad(&[], -1.0)], false), [Down(Key::Right), Down(Key::A)]);
    assert_eq!(pads.follow(&[pad(&[PadButton::Right], 0.4)], false), [Up(Key::A)]);
    assert_eq!(pads.follow(&[pad(&[PadButton::South], 0.0)], false), [Up(Key::Right), Down(Key::Space)]);
    // A button that is held when a menu opens does not press the menu.
    assert_eq!(pads.follow(&[pad(&[PadButton::South], 0.0)], true), []);
    assert_eq!(pads.follow(&[], true), [Up(Key::Space)]);
    assert_eq!(pads.follow(&[pad(&[PadButton::South], 0.0)], true), [Down(Key::Enter)]);
}
