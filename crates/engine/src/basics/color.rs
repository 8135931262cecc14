//! Colours. Each channel is 0 to 255, and channels are mixed with no gamma correction.

pub mod number;
pub mod parts;

use super::maths::{constrain, lerp};
use number::{Number, to_channel};
use serde::{Deserialize, Serialize};

/// A colour. Make one with [`rgb`], [`rgba`], [`gray`], [`hex`] or [`hsb`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.circle(120.0, 100.0, 120.0);
    /// canvas.fill(SKY.with_alpha(128));
    /// canvas.circle(180.0, 100.0, 120.0);
    /// ```
    #[must_use = "this gives back a colour, and changes nothing"]
    #[inline]
    pub const fn with_alpha(self, alpha: impl Number) -> Color {
        Color { alpha: to_channel(alpha), ..self }
    }
}

/// A solid colour. Each part is any kind of number, and is kept within 0 to 255.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.fill(rgb(255, 80, 160));
/// canvas.circle(150.0, 100.0, 120.0);
/// ```
#[inline]
pub const fn rgb(red: impl Number, green: impl Number, blue: impl Number) -> Color {
    Color { red: to_channel(red), green: to_channel(green), blue: to_channel(blue), alpha: 255 }
}

/// A colour that lets what is under it show through.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.rect(50.0, 40.0, 130.0, 90.0);
/// canvas.fill(rgba(255, 0, 0, 128));
/// canvas.circle(200.0, 110.0, 120.0);
/// ```
#[inline]
pub const fn rgba(red: impl Number, green: impl Number, blue: impl Number, alpha: impl Number) -> Color {
    rgb(red, green, blue).with_alpha(alpha)
}

/// From black (0) to white (255).
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(0, 256, 32) {
///     canvas.fill(gray(x));
///     canvas.rect(22.0 + x, 60.0, 32.0, 80.0);
/// }
/// ```
#[inline]
pub const fn gray(level: impl Number) -> Color {
    let level = to_channel(level);
    Color { red: level, green: level, blue: level, alpha: 255 }
}

/// A colour as the web writes it.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.fill(hex(0x3DD6A3));
/// canvas.circle(150.0, 100.0, 120.0);
/// ```
pub const fn hex(code: u32) -> Color {
    rgb((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

/// A colour by hue (0 to 360, and round again), saturation and brightness (0 to 100).
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(0, 300, 20) {
///     canvas.fill(hsb(x * 1.2, 80, 100));
///     canvas.rect(x, 60.0, 20.0, 80.0);
/// }
/// ```
pub fn hsb(hue: impl Number, saturation: impl Number, brightness: impl Number) -> Color {
    from_hsb(hue.to_f32(), saturation.to_f32(), brightness.to_f32())
}

fn from_hsb(hue: f32, saturation: f32, brightness: f32) -> Color {
    let hue = hue.rem_euclid(360.0);
    let saturation = constrain(saturation / 100.0, 0.0, 1.0);
    let brightness = constrain(brightness / 100.0, 0.0, 1.0);
    let channel = |own_hue: f32| {
        let apart = 180.0 - ((hue - own_hue).abs() - 180.0).abs();
        let missing = constrain(apart / 60.0 - 1.0, 0.0, 1.0);
        (255.0 * brightness * (1.0 - saturation * missing) + 0.5) as u8
    };
    rgb(channel(0.0), channel(120.0), channel(240.0))
}

/// The colour that lies `amount` (0 to 1) of the way from `from` to `to`.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(0, 300, 30) {
///     canvas.fill(lerp_color(CORAL, SKY, x / 270.0));
///     canvas.rect(x, 60.0, 30.0, 80.0);
/// }
/// ```
pub fn lerp_color(from: Color, to: Color, amount: f32) -> Color {
    let mix = |a: u8, b: u8| (lerp(a.into(), b.into(), constrain(amount, 0.0, 1.0)) + 0.5) as u8;
    rgba(mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue), mix(from.alpha, to.alpha))
}

/// Lets our colours be used in `canvas.draw()`. Rust's orphan rule requires this `impl` to be in this crate.
#[cfg(feature = "nannou")]
impl nannou_core::color::IntoLinSrgba<f32> for Color {
    fn into_lin_srgba(self) -> nannou_core::color::LinSrgba {
        nannou_core::color::rgba8(self.red, self.green, self.blue, self.alpha).into_lin_srgba()
    }
}
