//! The colours of typed sprites. They are here because the studio's pixel editor needs them too.

use super::color::{Color, hex};
use super::palette::*;

/// The letters of a sprite that is typed as text, each with its colour.
pub const SPRITE_COLORS: [(char, Color); 18] = [
    ('r', CORAL),
    ('R', hex(0x9C2B2B)),
    ('o', AMBER),
    ('O', hex(0xB8642A)),
    ('y', GOLD),
    ('Y', hex(0xBF8A12)),
    ('g', hex(0x5CCB5F)),
    ('G', hex(0x26804A)),
    ('b', SKY),
    ('B', OCEAN),
    ('p', ORCHID),
    ('P', hex(0x74429C)),
    ('s', hex(0xF2C9A0)),
    ('S', hex(0x7D4E2D)),
    ('w', CREAM),
    ('W', hex(0x9AA3B5)),
    ('k', hex(0x4A5570)),
    ('K', hex(0x0B0E17)),
];
