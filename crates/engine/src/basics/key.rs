//! The keys and mouse buttons, and their names in replay files.

use crate::runtime::asked::Asked;

macro_rules! keys {
    ($($name:ident)*) => {
        /// A key or a mouse button.
        ///
        /// Letters, digits and signs go by their place on a US keyboard. `Mouse` is the left button.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum Key {
            $(#[doc = concat!("`", stringify!($name), "`")] $name),*
        }

        impl Key {
            pub(crate) const ALL: &[(Key, &str)] = &[$((Key::$name, stringify!($name))),*];
        }
    };
}

keys! {
    Left Right Up Down Space Enter Escape Mouse RightMouse MiddleMouse
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    Tab Backspace Delete Insert Home End PageUp PageDown Shift Control Alt
    Minus Equals Comma Period Slash Backslash Semicolon Apostrophe LeftBracket RightBracket
}

impl Key {
    /// The key's name in a replay file. `Digit1` is written as `1`.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        Key::ALL[self as usize].1.trim_start_matches("Digit")
    }

    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Key> {
        let is_named = |&&(key, long): &&(Key, &str)| {
            long.eq_ignore_ascii_case(name) || name.len() == 1 && key.name() == name
        };
        Key::ALL.iter().find(is_named).map(|&(key, _)| key)
    }
}

/// The name of each key, as a sketch writes it after `Key::`.
pub fn names() -> impl Iterator<Item = &'static str> {
    Key::ALL.iter().map(|(_, name)| *name)
}

impl Asked {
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
