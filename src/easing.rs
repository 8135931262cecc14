//! Movement that starts or stops gently. Each easing turns an amount from 0 to 1 into another, for [`lerp`].

use sketchcade::prelude::*;
use std::ops::{Add, Mul};

/// Starts slowly, and ends slowly. Below 0 it is 0, and above 1 it is 1.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for amount in steps(0, 1, 0.05) {
///     canvas.circle(lerp(20.0, 280.0, ease(amount)), 100.0, 10.0);
/// }
/// ```
pub fn ease(amount: f32) -> f32 {
    let amount = constrain(amount, 0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}

/// As [`ease`], but only the start is slow.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for amount in steps(0, 1, 0.05) {
///     canvas.circle(lerp(20.0, 280.0, ease_in(amount)), 100.0, 10.0);
/// }
/// ```
pub fn ease_in(amount: f32) -> f32 {
    let amount = constrain(amount, 0.0, 1.0);
    amount * amount
}

/// As [`ease`], but only the end is slow.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for amount in steps(0, 1, 0.05) {
///     canvas.circle(lerp(20.0, 280.0, ease_out(amount)), 100.0, 10.0);
/// }
/// ```
pub fn ease_out(amount: f32) -> f32 {
    1.0 - ease_in(1.0 - amount)
}

/// A number or a [`Vec2`] that eases from `from` to `to` and back, once in every `ticks` ticks.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let x = to_and_fro(50.0, 250.0, canvas.tick(), 120);
/// canvas.circle(x, 100.0, 40.0);
/// ```
pub fn to_and_fro<T>(from: T, to: T, tick: u32, ticks: u32) -> T
where
    T: Add<Output = T> + Mul<f32, Output = T>,
{
    let ticks = ticks.max(1);
    let round = (tick % ticks) as f32 / ticks as f32;
    // This rises from 0 to 1 in the first half of the round, and falls back in the second.
    let amount = ease(1.0 - (2.0 * round - 1.0).abs());
    from * (1.0 - amount) + to * amount
}
