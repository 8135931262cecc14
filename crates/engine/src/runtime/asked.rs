//! Which input the sketch has asked about so far. Input that it has never asked about does not overwrite the
//! recording after a rewind, and gets no control on a touch screen.

use std::cell::Cell;

/// The kinds of input that the sketch has asked about.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Asked {
    /// A bit for each key.
    pub(crate) keys: u128,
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
}
