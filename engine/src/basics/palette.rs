//! The games' colours. They differ in lightness as well as hue, for colour-blind players.

use super::color::{Color, hex};

/// The games' dark background.
pub const NIGHT: Color = hex(0x121726);
/// Panels and boards, a step lighter than [`NIGHT`].
pub const SLATE: Color = hex(0x222B42);
/// The games' text.
pub const CREAM: Color = hex(0xF5F1E6);
/// Bullets, coins and scores.
pub const GOLD: Color = hex(0xF7C51E);
/// A light orange.
pub const AMBER: Color = hex(0xF2994A);
/// An orange red, for danger.
pub const CORAL: Color = hex(0xE5533D);
/// A bluish green.
pub const MINT: Color = hex(0x3DD6A3);
/// A light blue.
pub const SKY: Color = hex(0x7CCBF7);
/// A deep blue.
pub const OCEAN: Color = hex(0x3575DD);
/// A reddish purple.
pub const ORCHID: Color = hex(0xC77DC4);
