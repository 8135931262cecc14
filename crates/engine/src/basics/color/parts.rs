//! A colour's parts as `f32`s, for arithmetic. The fields of `Color` are `u8`s, which would overflow.

use super::Color;

/// 0 to 255.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.fill(CORAL);
/// canvas.rect(20.0, 80.0, red(CORAL), 40.0);
/// ```
#[inline]
pub fn red(color: Color) -> f32 {
    color.red.into()
}

/// 0 to 255.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.fill(MINT);
/// canvas.rect(20.0, 80.0, green(MINT), 40.0);
/// ```
#[inline]
pub fn green(color: Color) -> f32 {
    color.green.into()
}

/// 0 to 255.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.fill(SKY);
/// canvas.rect(20.0, 80.0, blue(SKY), 40.0);
/// ```
#[inline]
pub fn blue(color: Color) -> f32 {
    color.blue.into()
}

/// 0 is clear and 255 is solid.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let glass = rgba(255, 255, 255, 100);
/// canvas.text(alpha(glass), 20.0, 100.0);
/// ```
#[inline]
pub fn alpha(color: Color) -> f32 {
    color.alpha.into()
}

/// 0 to 360, as [`hsb`](crate::hsb) takes it. A grey has 0.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.fill(hsb(hue(GOLD) + 180.0, 80, 100));
/// canvas.circle(150.0, 100.0, 120.0);
/// ```
pub fn hue(color: Color) -> f32 {
    let (red, green, blue) = (red(color), green(color), blue(color));
    let [low, high] = range(color);
    if low == high {
        0.0
    } else if red == high {
        (60.0 * (green - blue) / (high - low)).rem_euclid(360.0)
    } else if green == high {
        120.0 + 60.0 * (blue - red) / (high - low)
    } else {
        240.0 + 60.0 * (red - green) / (high - low)
    }
}

/// 0 to 100, as [`hsb`](crate::hsb) takes it.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.fill(hsb(hue(CORAL), saturation(CORAL) / 2.0, 100));
/// canvas.circle(150.0, 100.0, 120.0);
/// ```
pub fn saturation(color: Color) -> f32 {
    let [low, high] = range(color);
    100.0 * (high - low) / high.max(1.0)
}

/// 0 to 100, as [`hsb`](crate::hsb) takes it.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.background(SKY);
/// canvas.fill(if brightness(SKY) > 50.0 { BLACK } else { WHITE });
/// canvas.text("Easy to read", 20.0, 100.0);
/// ```
pub fn brightness(color: Color) -> f32 {
    100.0 * range(color)[1] / 255.0
}

/// The lowest and the highest of red, green and blue.
fn range(Color { red, green, blue, .. }: Color) -> [f32; 2] {
    [red.min(green).min(blue), red.max(green).max(blue)].map(f32::from)
}
