//! Colours, as 0-255 values that mix as they are.

use super::maths::{constrain, lerp};

/// A colour. Make one with [`rgb`], [`rgba`], [`gray`], [`hex`] or [`hsb`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color {
    /// 0 to 255.
    pub red: u8,
    /// 0 to 255.
    pub green: u8,
    /// 0 to 255.
    pub blue: u8,
    /// 0 is clear and 255 is solid.
    pub alpha: u8,
}

impl Color {
    /// The same colour, from clear (0) to solid (255).
    pub const fn with_alpha(self, alpha: u8) -> Color {
        Color { alpha, ..self }
    }
}

/// A solid colour.
pub const fn rgb(red: u8, green: u8, blue: u8) -> Color {
    rgba(red, green, blue, 255)
}

/// A colour that lets what is under it show through.
pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Color {
    Color { red, green, blue, alpha }
}

/// From black (0) to white (255).
pub const fn gray(level: u8) -> Color {
    rgb(level, level, level)
}

/// A colour as the web writes it.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// assert_eq!(hex(0xF7C51E), rgb(247, 197, 30));
/// ```
pub const fn hex(code: u32) -> Color {
    rgb((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

/// A colour by hue (0 to 360, and round again), saturation and brightness (0 to 100).
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// assert_eq!(hsb(120.0, 100.0, 100.0), rgb(0, 255, 0));
/// ```
pub fn hsb(hue: f32, saturation: f32, brightness: f32) -> Color {
    let saturation = constrain(saturation / 100.0, 0.0, 1.0);
    let brightness = constrain(brightness / 100.0, 0.0, 1.0);
    let channel = |own_hue: f32| {
        let apart = ((hue - own_hue + 180.0).rem_euclid(360.0) - 180.0).abs();
        let missing = constrain(apart / 60.0 - 1.0, 0.0, 1.0);
        (255.0 * brightness * (1.0 - saturation * missing) + 0.5) as u8
    };
    rgb(channel(0.0), channel(120.0), channel(240.0))
}

/// The colour that lies `amount` (0 to 1) of the way from `from` to `to`.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// assert_eq!(lerp_color(gray(0), gray(200), 0.5), gray(100));
/// ```
pub fn lerp_color(from: Color, to: Color, amount: f32) -> Color {
    let mix = |a: u8, b: u8| (lerp(a.into(), b.into(), constrain(amount, 0.0, 1.0)) + 0.5) as u8;
    rgba(mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue), mix(from.alpha, to.alpha))
}
