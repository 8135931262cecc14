//! Processing's maths. The standard library's `x.sin()`, `x.powf(n)` and their like round differently
//! from system to system. These come from `libm`, so that a replay ends the same everywhere.

use super::color::number::Number;
pub use glam::Vec2;
pub use std::f32::consts::{FRAC_PI_2 as HALF_PI, FRAC_PI_4 as QUARTER_PI, PI, TAU, TAU as TWO_PI};

/// A place, a speed or a size: two numbers that add and scale together.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let ball = vec2(100.0, 60.0) + vec2(50.0, 40.0);
/// canvas.circle(ball.x, ball.y, 60.0);
/// ```
pub const fn vec2(x: f32, y: f32) -> Vec2 {
    glam::const_vec2!([x, y])
}

/// Moves `value` from one range to another. Each can be any kind of number. An empty first range gives `to_low`.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let lives = 3;
/// canvas.rect(20.0, 80.0, map(lives, 0, 5, 0, 260), 40.0);
/// ```
#[must_use = "this gives back its answer, and changes nothing"]
#[inline]
pub fn map(
    value: impl Number,
    low: impl Number,
    high: impl Number,
    to_low: impl Number,
    to_high: impl Number,
) -> f32 {
    map_f32(value.to_f32(), low.to_f32(), high.to_f32(), to_low.to_f32(), to_high.to_f32())
}

fn map_f32(value: f32, low: f32, high: f32, to_low: f32, to_high: f32) -> f32 {
    if low == high {
        return to_low;
    }
    lerp(to_low, to_high, (value - low) / (high - low))
}

/// The number that lies `amount` (0 to 1) of the way from `from` to `to`.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.line(50.0, 100.0, 250.0, 100.0);
/// canvas.circle(lerp(50.0, 250.0, 0.25), 100.0, 30.0);
/// ```
#[must_use = "this gives back its answer, and changes nothing"]
pub fn lerp(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

/// Keeps `value` between `low` and `high`, which are the same kind of number. A reversed range gives `low`.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.line(100.0, 100.0, 200.0, 100.0);
/// canvas.circle(constrain(canvas.mouse().x, 100.0, 200.0), 100.0, 30.0);
/// ```
#[must_use = "this gives back its answer, and changes nothing"]
#[inline]
pub fn constrain<N: Number + PartialOrd>(value: N, low: N, high: N) -> N {
    let value = if value > high || value.to_f32().is_nan() { high } else { value };
    if value < low || value.to_f32().is_nan() { low } else { value }
}

/// The distance between two points. For two vectors, write `a.distance(b)`.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.line(60.0, 40.0, 220.0, 160.0);
/// canvas.text(dist(60.0, 40.0, 220.0, 160.0), 160.0, 90.0);
/// ```
pub fn dist(x1: f32, y1: f32, x2: f32, y2: f32) -> f32 {
    vec2(x1, y1).distance(vec2(x2, y2))
}

/// One coordinate of the point that lies `amount` (0 to 1) of the way along a `bezier`, from the same
/// coordinate of its four points.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for amount in steps(0, 1, 0.05) {
///     let y = bezier_point(180.0, -80.0, 280.0, 20.0, amount);
///     canvas.circle(20.0 + amount * 270.0, y, 10.0);
/// }
/// ```
pub fn bezier_point(from: f32, first_pull: f32, second_pull: f32, to: f32, amount: f32) -> f32 {
    let between = |from: f32, to: f32| lerp(from, to, amount);
    let (early, middle, late) =
        (between(from, first_pull), between(first_pull, second_pull), between(second_pull, to));
    between(between(early, middle), between(middle, late))
}

/// The sine of an angle.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(0, 300, 8) {
///     canvas.circle(x, 100.0 + sin(x / 30.0) * 60.0, 8.0);
/// }
/// ```
pub fn sin(angle: f32) -> f32 {
    libm::sinf(angle)
}

/// The cosine of an angle.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for angle in steps(0, TAU, 0.5) {
///     canvas.circle(150.0 + cos(angle) * 120.0, 100.0 + sin(angle) * 70.0, 16.0);
/// }
/// ```
pub fn cos(angle: f32) -> f32 {
    libm::cosf(angle)
}

/// The tangent of an angle.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(0, 300, 4) {
///     canvas.circle(x, 100.0 + tan(x / 40.0) * 20.0, 6.0);
/// }
/// ```
pub fn tan(angle: f32) -> f32 {
    libm::tanf(angle)
}

/// The angle from the origin to a point, from `-PI` to `PI`. As in Processing, `y` comes first.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.translate(150.0, 100.0);
/// canvas.rotate(atan2(canvas.mouse().y - 100.0, canvas.mouse().x - 150.0));
/// canvas.triangle(70.0, 0.0, -30.0, -25.0, -30.0, 25.0);
/// ```
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// `base` to the power of `exponent`.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for step in steps(0, 8, 1) {
///     canvas.rect(20.0, 20.0 + step * 20.0, pow(2.0, step), 16.0);
/// }
/// ```
pub fn pow(base: f32, exponent: f32) -> f32 {
    libm::powf(base, exponent)
}

/// e, about 2.718, to the power of `exponent`.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(0, 300, 10) {
///     canvas.circle(x, 180.0 - exp(x / 58.0), 8.0);
/// }
/// ```
pub fn exp(exponent: f32) -> f32 {
    libm::expf(exponent)
}

/// The natural logarithm, which undoes [`exp`].
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for x in steps(1, 300, 10) {
///     canvas.circle(x, 190.0 - log(x) * 30.0, 8.0);
/// }
/// ```
pub fn log(value: f32) -> f32 {
    libm::logf(value)
}

/// Turns degrees into radians.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.arc(150.0, 100.0, 150.0, 150.0, radians(30.0), radians(330.0));
/// ```
pub fn radians(degrees: f32) -> f32 {
    degrees.to_radians()
}

/// The vector of length 1 that points along `angle`.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for angle in steps(0, TAU, TAU / 12.0) {
///     let place = vec2(150.0, 100.0) + from_angle(angle) * 70.0;
///     canvas.circle(place.x, place.y, 20.0);
/// }
/// ```
pub fn from_angle(angle: f32) -> Vec2 {
    vec2(cos(angle), sin(angle))
}

/// The angle along which `vector` points.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let velocity = vec2(3.0, -2.0);
/// canvas.translate(150.0, 100.0);
/// canvas.rotate(heading(velocity));
/// canvas.triangle(70.0, 0.0, -30.0, -25.0, -30.0, 25.0);
/// ```
pub fn heading(vector: Vec2) -> f32 {
    atan2(vector.y, vector.x)
}

/// The vector turned clockwise by `angle`.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// for angle in [-0.3, 0.0, 0.3] {
///     let shot = rotated(vec2(220.0, 0.0), angle);
///     canvas.line(40.0, 100.0, 40.0 + shot.x, 100.0 + shot.y);
/// }
/// ```
#[must_use = "this gives back its answer, and changes nothing"]
pub fn rotated(vector: Vec2, angle: f32) -> Vec2 {
    vector * cos(angle) + vector.perp() * sin(angle)
}

/// The same direction with length 1. A zero vector stays zero.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
/// # fn update(game: &mut Game, model: &mut Model) {
/// model.ball += normalize(game.mouse() - model.ball) * 2.0;
/// # }
/// ```
#[must_use = "this gives back its answer, and changes nothing"]
pub fn normalize(vector: Vec2) -> Vec2 {
    let length = vector.length();
    if length > 0.0 { vector / length } else { Vec2::ZERO }
}

/// The same vector, shortened to `most` if it is longer.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
/// # fn update(game: &mut Game, model: &mut Model) {
/// model.ball += limit(game.mouse() - model.ball, 3.0);
/// # }
/// ```
#[must_use = "this gives back its answer, and changes nothing"]
pub fn limit(vector: Vec2, most: f32) -> Vec2 {
    if vector.length() > most { normalize(vector) * most } else { vector }
}
