//! Which input the sketch has asked about so far. Input that it has never asked about does not overwrite the
//! recording after a rewind, and gets no control on a touch screen.

use super::key::Key;
use std::cell::Cell;

/// The kinds of input that the sketch has asked about.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Asked {
    /// A bit for each key.
    keys: u128,
    /// The sketch has read the list of all presses.
    pub any_key: bool,
    /// The sketch steers by a `Direction`, which accepts both the arrows and WASD. A touch screen then needs
    /// only the arrows, unless `wasd_alone` is also set.
    pub either_set: bool,
    /// The sketch has read WASD separately from the arrows, as for a second player.
    pub wasd_alone: bool,
    /// The sketch has read the mouse wheel.
    pub wheel: bool,
    /// The sketch has read typed text. Until it does, no text is recorded and the input method stays off.
    pub text: bool,
    /// The sketch has shown a button, which Enter and the arrows work. A touch screen needs no keys for it.
    pub buttons: bool,
}

thread_local! {
    static ASKED: Cell<Asked> = const { Cell::new(Asked { keys: 0, any_key: false, either_set: false, wasd_alone: false, wheel: false, text: false, buttons: false }) };
}

impl Asked {
    /// Everything that the sketch has asked about on this thread.
    pub fn so_far() -> Asked {
        ASKED.get()
    }

    /// Records a question from the sketch, by applying `change`.
    pub fn note(change: impl FnOnce(&mut Asked)) {
        let mut asked = ASKED.get();
        change(&mut asked);
        ASKED.set(asked);
    }

    /// Records that the sketch has asked about this key.
    pub fn note_key(key: Key) {
        Asked::note(|asked| asked.keys |= 1 << key as u32);
    }

    /// Was this key asked for by name?
    pub fn names(&self, key: Key) -> bool {
        self.keys & 1 << key as u32 != 0
    }

    /// Each key that was asked for by name.
    pub fn named_keys(&self) -> Vec<Key> {
        Key::ALL.iter().map(|(key, _)| *key).filter(|key| self.names(*key)).collect()
    }

    /// Does the sketch read this key? Shift, Control and Alt are left to the system's shortcuts, unless the
    /// sketch asks for them by name.
    pub fn covers(&self, key: Key) -> bool {
        let works_buttons = matches!(key, Key::Enter | Key::Left | Key::Right | Key::Up | Key::Down);
        self.names(key)
            || self.buttons && works_buttons
            || self.any_key && !matches!(key, Key::Shift | Key::Control | Key::Alt)
    }
}
