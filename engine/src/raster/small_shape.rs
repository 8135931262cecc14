//! Paints a small box, oval or thick line from its formula. For so few pixels, that is several times
//! quicker than making its outline and filling that.

use super::blend::{Blend, Four, with_blend};
use super::pixmap::{Band, overlap};
use glam::{Vec2, vec2};
use wide::f32x4;

/// Lengths count in these parts of a pixel, and the direction in these parts of 1.
const LENGTH_STEPS: f32 = 256.0;
const DIRECTION_STEPS: f32 = 16384.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Box,
    Oval,
    /// A box whose two ends are half circles.
    Capsule,
}

/// In whole numbers, so that it can be compared and hashed. It lies near the pixel that it is painted at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SmallShape {
    form: Form,
    centre: [i16; 2],
    direction: [i16; 2],
    radii: [i16; 2],
    /// That of its stroke, or 0 if it is filled.
    weight: i16,
}

impl SmallShape {
    /// The shape and its pixel, or `None` if its outline would do better. `direction` has length 1, and
    /// is that of the first radius. All lengths are pixels.
    #[inline]
    pub fn new(
        form: Form,
        centre: Vec2,
        direction: Vec2,
        radii: Vec2,
        weight: Option<f32>,
    ) -> Option<(SmallShape, [i32; 2])> {
        let stroke = weight.unwrap_or(0.0);
        let reach = reach(direction, radii, stroke);
        let (most_pixels, is_exact) = match form {
            // The formula holds only near the edge, and the sharper the oval's ends, the nearer.
            Form::Oval => {
                let (short, long) = (radii.min_element(), radii.max_element());
                (2300.0, short >= 2.0 && short * short >= long * (stroke + 0.5) * 0.6)
            }
            Form::Box | Form::Capsule => (1000.0, true),
        };
        let is_small = 4.0 * reach.x * reach.y <= most_pixels && reach.x + reach.y < 80.0;
        if !(is_small && is_exact && weight.is_none_or(|weight| weight * LENGTH_STEPS >= 1.0)) {
            return None;
        }
        let pixel = [centre.x as i32, centre.y as i32];
        let steps = |vector: Vec2, steps: f32| {
            // Rounded by cutting off a fraction above 0, since processors differ over exact halves.
            let [x, y, ..] =
                (f32x4::from([vector.x, vector.y, 0.0, 0.0]) * steps + 32768.5).fast_trunc_int().to_array();
            [(x - 32768) as i16, (y - 32768) as i16]
        };
        let shape = SmallShape {
            form,
            centre: steps(centre - vec2(pixel[0] as f32, pixel[1] as f32), LENGTH_STEPS),
            direction: steps(direction, DIRECTION_STEPS),
            radii: steps(radii, LENGTH_STEPS),
            weight: (stroke * LENGTH_STEPS) as i16,
        };
        Some((shape, pixel))
    }

    /// Its centre, direction, radii and weight.
    #[inline(always)]
    fn measures(&self) -> (Vec2, Vec2, Vec2, f32) {
        let vector = |[x, y]: [i16; 2], steps: f32| vec2(x.into(), y.into()) / steps;
        let (centre, radii) = (vector(self.centre, LENGTH_STEPS), vector(self.radii, LENGTH_STEPS));
        (centre, vector(self.direction, DIRECTION_STEPS), radii, f32::from(self.weight) / LENGTH_STEPS)
    }

    /// The first and the last pixel that it may colour, from the one that it is painted at.
    #[inline]
    pub fn bounds(&self) -> [[i32; 2]; 2] {
        let (centre, direction, radii, weight) = self.measures();
        let reach = reach(direction, radii, weight);
        let (low, high) = (centre - reach, centre + reach);
        // Moved above 0, where cutting off the fraction rounds down.
        let whole =
            (f32x4::from([low.x, low.y, high.x - 0.001, high.y - 0.001]) + 128.0).fast_trunc_int() - 128;
        let [left, top, right, bottom] = whole.to_array();
        [[left, top], [right, bottom]]
    }

    pub fn paint(&self, target: &mut Band, at: [i32; 2], pixel: u32, blend: Blend) {
        let (_, _, radii, weight) = self.measures();
        let half = weight / 2.0;
        let in_box = |u: f32x4, v: f32x4, radii: Vec2| within(u, radii.x) * within(v, radii.y);
        let (outer, inner) = (radii + Vec2::splat(half), (radii - Vec2::splat(half)).max(Vec2::ZERO));
        let inverse = Vec2::ONE / radii;
        let from_oval = |u: f32x4, v: f32x4| {
            // The very centre has no nearest edge.
            let (u, v) = ((u + 0.001) * inverse.x, v * inverse.y);
            let (level, slope) =
                (u * u + v * v, u * u * (inverse.x * inverse.x) + v * v * (inverse.y * inverse.y));
            (level - level.sqrt()) / slope.sqrt()
        };
        match (self.form, self.weight) {
            (Form::Box, 0) => self.paint_with(target, at, pixel, blend, |u, v| in_box(u, v, radii)),
            (Form::Box, _) => {
                self.paint_with(target, at, pixel, blend, |u, v| in_box(u, v, outer) - in_box(u, v, inner))
            }
            (Form::Oval, 0) => self
                .paint_with(target, at, pixel, blend, |u, v| (0.5 - from_oval(u, v)).fast_max(f32x4::ZERO)),
            (Form::Oval, _) => {
                self.paint_with(target, at, pixel, blend, |u, v| within(from_oval(u, v).abs(), half))
            }
            (Form::Capsule, _) => self.paint_with(target, at, pixel, blend, |u, v| {
                let past_end = (u - (radii.x - radii.y)).fast_max(f32x4::ZERO);
                within((past_end * past_end + v * v).sqrt(), radii.y)
            }),
        }
    }

    /// `cover` is given how far each pixel lies from the centre, along each radius.
    #[inline(always)]
    fn paint_with(
        &self,
        target: &mut Band,
        [x, y]: [i32; 2],
        pixel: u32,
        blend: Blend,
        cover: impl Fn(f32x4, f32x4) -> f32x4,
    ) {
        let ([[left, top], [right, bottom]], y) = (self.bounds(), y - target.top as i32);
        let columns = overlap(x + left, (right + 1 - left) as usize, target.width);
        let (centre, direction, ..) = self.measures();
        let first_across = f32x4::from([0.5, 1.5, 2.5, 3.5]) + ((columns.start as i32 - x) as f32 - centre.x);
        let (paint, length) = (Four::new([pixel; 4]), columns.len().next_multiple_of(4));
        with_blend!(blend => for row in overlap(y + top, (bottom + 1 - top) as usize, target.height) {
            let down = (row as i32).wrapping_sub(y) as f32 + 0.5 - centre.y;
            let (mut u, mut v) = (first_across * direction.x + down * direction.y, down * direction.x - first_across * direction.y);
            let start = row.wrapping_mul(target.stride).wrapping_add(columns.start);
            for four in target.pixels[start..][..length].as_chunks_mut().0 {
                paint.faded(cover(u.abs(), v.abs())).paint_over(four, blend);
                (u, v) = (u + 4.0 * direction.x, v - 4.0 * direction.y);
            }
        });
    }
}

/// Half the width and half the height of an upright box around it.
#[inline(always)]
fn reach(direction: Vec2, radii: Vec2, weight: f32) -> Vec2 {
    direction.abs() * (radii.x + weight / 2.0) + direction.perp().abs() * (radii.y + weight / 2.0)
}

/// How much of a pixel, at `distance` from the middle of a stripe, lies within `half` of that middle.
#[inline(always)]
fn within(distance: f32x4, half: f32) -> f32x4 {
    (half + 0.5 - distance).fast_max(f32x4::ZERO).fast_min(f32x4::splat(2.0 * half).fast_min(f32x4::ONE))
}
