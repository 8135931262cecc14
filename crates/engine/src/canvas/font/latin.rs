//! The letters of the built-in font that every page has. `build.rs` cuts the font down to them.

use std::ops::RangeInclusive;

/// The alphabets of most of Europe, common punctuation, and the mark for a missing letter.
pub const LETTERS: [RangeInclusive<char>; 9] = [
    ' '..='~',
    '\u{A0}'..='ſ',
    '–'..='—',
    '‘'..='„',
    '•'..='•',
    '…'..='…',
    '€'..='€',
    '−'..='−',
    '\u{FFFD}'..='\u{FFFD}',
];
