//! The font that needs no file.

/// Noto Sans.
#[cfg(not(target_family = "wasm"))]
pub fn bytes() -> &'static [u8] {
    notosans::REGULAR_TTF
}

/// A page has the Latin letters, and carries the whole font only if its sketch needs more.
#[cfg(target_family = "wasm")]
pub fn bytes() -> &'static [u8] {
    use crate::system::page_host::{FONT, Question, ask};
    match ask(Question::Asset, FONT.as_bytes()) {
        Some(whole) => whole.leak(),
        None => include_bytes!(concat!(env!("OUT_DIR"), "/latin.ttf")),
    }
}
