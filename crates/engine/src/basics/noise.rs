//! Smooth noise that depends on its arguments alone, so `view` may use it too.

use super::color::number::Number;
use super::maths::lerp;

/// A number in 0..1 that changes smoothly with `x`. Steps of about 0.01 look gentle.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(0, 300, 5) {
///     canvas.line(x, 200.0, x, noise(x / 60.0) * 200.0);
/// }
/// ```
pub fn noise(x: f32) -> f32 {
    noise_3d(x, 0.0, 0.0)
}

/// [`noise`] over a plane.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for (x, y) in canvas.pixels() {
///     canvas.set(x, y, gray(noise_2d(x / 50.0, y / 50.0) * 255.0));
/// }
/// ```
pub fn noise_2d(x: f32, y: f32) -> f32 {
    noise_3d(x, y, 0.0)
}

/// [`noise`] through a space: often a plane and time.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let time = canvas.tick() as f32 / 100.0;
/// for (x, y) in canvas.pixels() {
///     canvas.set(x, y, gray(noise_3d(x / 50.0, y / 50.0, time) * 255.0));
/// }
/// ```
pub fn noise_3d(x: f32, y: f32, z: f32) -> f32 {
    layered([x, y, z], 4, 0.5, 0)
}

/// [`noise_3d`] with Processing's `noiseDetail`. Each of the `layers` (at most 24) is twice as fine as the
/// last, and `falloff` times as strong. The usual noise has 4 and 0.5. Above 0.5, the result can pass 1.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(0, 300, 3) {
///     canvas.line(x, 200.0, x, noise_with(x / 60.0, 0.0, 0.0, 1, 0.5) * 300.0);
/// }
/// ```
pub fn noise_with(x: f32, y: f32, z: f32, layers: impl Number, falloff: f32) -> f32 {
    layered([x, y, z], layers.to_f32() as u32, falloff, 0)
}

/// [`noise_2d`] that changes with time, and is the same again after every `ticks` ticks: for a seamless GIF.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(0, 300, 5) {
///     canvas.line(x, 200.0, x, noise_loop(x / 60.0, 0.0, canvas.tick(), 120) * 200.0);
/// }
/// ```
pub fn noise_loop(x: f32, y: f32, tick: impl Number, ticks: impl Number) -> f32 {
    looped(x, y, tick.to_f32(), ticks.to_f32().max(1.0))
}

fn looped(x: f32, y: f32, tick: f32, ticks: f32) -> f32 {
    // About one hill a second, and at least two, or the first layer would stand still.
    let hills = ((ticks / 60.0) as u32).clamp(2, 1 << 16);
    layered([x, y, tick.rem_euclid(ticks) / ticks * hills as f32], 4, 0.5, hills)
}

/// Sums the layers of noise. This function is not generic, so it is compiled with the library, and is fast
/// even in an unoptimised sketch. It repeats along z after `period`, unless that is 0.
fn layered(point: [f32; 3], layers: u32, falloff: f32, period: u32) -> f32 {
    let mut sum = 0.0;
    let mut detail = 1.0;
    let mut strength = 0.5;
    for layer in 0..layers.min(24) {
        sum += smooth(point.map(|along| along * detail), period << layer) * strength;
        detail *= 2.0;
        strength *= falloff;
    }
    sum
}

/// Blends the random heights at the eight whole-numbered corners around `point`.
fn smooth(point: [f32; 3], period: u32) -> f32 {
    let [(x, across), (y, down), (z, deep)] = point.map(|along| {
        let along = if along.is_finite() { along } else { 0.0 };
        let whole = libm::floorf(along);
        let part = along - whole;
        (whole as i32 as u32, part * part * (3.0 - 2.0 * part))
    });
    let row = |y: u32, z: u32| lerp(hash(x, y, z), hash(x.wrapping_add(1), y, z), across);
    let plane = |z: u32| lerp(row(y, z), row(y.wrapping_add(1), z), down);
    let wrapped = |z: u32| z.checked_rem(period).unwrap_or(z);
    lerp(plane(wrapped(z)), plane(wrapped(z.wrapping_add(1))), deep)
}

/// Hashes three whole numbers to a pseudo-random number in 0..1.
pub fn hash(x: u32, y: u32, z: u32) -> f32 {
    let mut bits =
        x.wrapping_mul(0x8DA6_B343) ^ y.wrapping_mul(0xD816_3841) ^ z.wrapping_mul(0xCB1A_B31F) ^ 0x5BD1_E995;
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297A_2D39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// The number that lies `share` (0 to 1) of the way from `low` to `high`. Rounding never makes it `high`.
pub fn between(low: f32, high: f32, share: f32) -> f32 {
    let number = low + (high - low) * share;
    if low <= number && number < high { number } else { low }
}

/// A normally distributed number, by the Box-Muller transform. `share` is uniform in 0..1, and `angle` is
/// uniform over a full turn.
pub fn bell_curve(share: f32, angle: f32) -> f32 {
    (-2.0 * libm::logf(1.0 - share)).sqrt() * libm::cosf(angle)
}
