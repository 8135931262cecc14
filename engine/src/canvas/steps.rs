//! Loops over places on the canvas.

use crate::basics::color::number::Number;

/// Counts from `from` up to, but not including, `to`, as `f32`s that drawing calls take. This is
/// Processing's `for (float x = from; x < to; x += step)`. A negative step counts down.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// assert_eq!(steps(0, 50, 20).collect::<Vec<f32>>(), [0.0, 20.0, 40.0]);
/// assert_eq!(steps(3, 0, -1.5).collect::<Vec<f32>>(), [3.0, 1.5]);
/// assert_eq!(steps(0, TAU, TAU / 7.0).count(), 7);
/// assert_eq!(steps(5, 0, 1).count(), 0);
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
    // A last step that only rounding keeps below `to` is left out.
    let count = ((to - from) / step * (1.0 - 4.0 * f32::EPSILON)).ceil() as i32;
    (0..count).map(move |index| from + index as f32 * step)
}
