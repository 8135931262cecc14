//! The font that needs no file.

/// Noto Sans. A subset gives the same pixels for the letters that it keeps, if it keeps their kerning
/// (`GPOS`) and the letters d and p, by which text is aligned.
pub fn bytes() -> &'static [u8] {
    notosans::REGULAR_TTF
}
