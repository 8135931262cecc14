//! From winit's idea of a key to ours.

use nannou::winit::event::{KeyboardInput, VirtualKeyCode as Code};
use sketchcade_engine::basics::key::Key;

/// What a US keyboard has at each scancode. Linux and Windows agree on these; macOS has its own.
const BY_PLACE: &[u8] = if cfg!(target_os = "macos") {
    b"ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM   `"
} else {
    b"  1234567890    QWERTYUIOP    ASDFGHJKL  `  ZXCVBNM"
};

/// WASD and the digits go by place, so that they work in any layout and under an input method.
/// Other keys go by name, and by place where they have no name that we know.
pub fn key(input: &KeyboardInput) -> Option<Key> {
    let placed =
        BY_PLACE.get(input.scancode as usize).and_then(|byte| Key::named(str::from_utf8(&[*byte]).ok()?));
    let goes_by_place = |key: &Key| {
        matches!(key, Key::W | Key::A | Key::S | Key::D)
            || key.name().starts_with(|first: char| first.is_ascii_digit())
    };
    let named = input.virtual_keycode.and_then(by_name);
    match (placed, named) {
        (Some(placed), _) if goes_by_place(&placed) => Some(placed),
        (Some(placed), Some(named)) if goes_by_place(&named) => Some(placed),
        _ => named.or(placed),
    }
}

pub fn is_backquote(input: &KeyboardInput) -> bool {
    input.virtual_keycode == Some(Code::Grave) || BY_PLACE.get(input.scancode as usize) == Some(&b'`')
}

fn by_name(code: Code) -> Option<Key> {
    Some(match code {
        Code::Return | Code::NumpadEnter => Key::Enter,
        Code::Back => Key::Backspace,
        Code::LShift | Code::RShift => Key::Shift,
        Code::LControl | Code::RControl => Key::Control,
        Code::LAlt | Code::RAlt => Key::Alt,
        Code::LBracket => Key::LeftBracket,
        Code::RBracket => Key::RightBracket,
        // The rest have the same names on both sides.
        _ => return Key::named(format!("{code:?}").trim_start_matches("Key").trim_start_matches("Numpad")),
    })
}

#[cfg(all(test, not(target_os = "macos")))]
mod tests {
    use super::*;

    #[expect(deprecated, reason = "winit requires the field")]
    fn at(scancode: u32, virtual_keycode: Option<Code>) -> Option<Key> {
        let state = nannou::winit::event::ElementState::Pressed;
        key(&KeyboardInput { scancode, state, virtual_keycode, modifiers: Default::default() })
    }

    #[test]
    fn wasd_goes_by_place_on_azerty_and_other_letters_by_name() {
        assert_eq!(at(17, Some(Code::Z)), Some(Key::W));
        assert_eq!(at(30, Some(Code::Q)), Some(Key::A));
        assert_eq!(at(44, Some(Code::W)), Some(Key::Z));
        assert_eq!(at(39, Some(Code::M)), Some(Key::M));
        assert_eq!(at(5, Some(Code::Apostrophe)), Some(Key::Digit4));
    }

    #[test]
    fn keys_with_no_name_go_by_place() {
        assert_eq!(
            [17, 30, 31, 32, 19].map(|code| at(code, None).unwrap()),
            [Key::W, Key::A, Key::S, Key::D, Key::R]
        );
        assert_eq!(at(105, Some(Code::Left)), Some(Key::Left));
        assert_eq!(at(59, Some(Code::F1)), None);
    }
}
