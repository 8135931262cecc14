//! Loops over places on the canvas.

use super::Canvas;
use crate::basics::color::number::Number;
use crate::raster::image::Image;

impl Image {
    /// The `(x, y)` of every pixel, row by row.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut ship = load_image("player.png").resized(100, 100);
    /// for (x, y) in ship.pixels() {
    ///     if x < y {
    ///         ship.set(x, y, CORAL);
    ///     }
    /// }
    /// canvas.image(&ship, 100.0, 50.0);
    /// ```
    pub fn pixels(&self) -> impl Iterator<Item = (f32, f32)> + use<> {
        every_pixel(self.width(), self.height())
    }
}

impl Canvas {
    /// The `(x, y)` of every pixel, row by row.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// for (x, y) in canvas.pixels() {
    ///     canvas.set(x, y, rgb(x, y, 150));
    /// }
    /// ```
    pub fn pixels(&self) -> impl Iterator<Item = (f32, f32)> + use<> {
        every_pixel(self.width(), self.height())
    }
}

#[inline]
fn every_pixel(width: f32, height: f32) -> impl Iterator<Item = (f32, f32)> {
    let (mut x, mut y) = (-1.0, 0.0);
    std::iter::from_fn(move || {
        x += 1.0;
        if x >= width {
            x = 0.0;
            y += 1.0;
        }
        (y < height).then_some((x, y))
    })
}

/// Counts from `from` up to, but not including, `to`, as `f32`s that drawing calls take. This is
/// Processing's `for (float x = from; x < to; x += step)`. A negative step counts down.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(30, 300, 40) {
///     canvas.circle(x, 100.0, 30.0);
/// }
/// ```
#[track_caller]
pub fn steps(
    from: impl Number,
    to: impl Number,
    step: impl Number,
) -> impl DoubleEndedIterator<Item = f32> + Clone {
    count_out(from.to_f32(), to.to_f32(), step.to_f32())
}

#[track_caller]
#[inline]
fn count_out(from: f32, to: f32, step: f32) -> impl DoubleEndedIterator<Item = f32> + Clone {
    assert!(step != 0.0, "`steps` would never end with a step of 0");
    // Leave out a last step that is below `to` only because of rounding.
    let count = ((to - from) / step * (1.0 - 4.0 * f32::EPSILON)).ceil() as i32;
    (0..count).map(move |index| from + index as f32 * step)
}
