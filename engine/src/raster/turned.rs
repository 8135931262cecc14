//! Paints a picture at an angle.

use super::blend::{Blend, Four, with_blend};
use super::image::Image;
use super::pixmap::{Band, Pixmap, overlap};
use super::resample::{Placing, fitting_level};
use bytemuck::cast;
use glam::{Vec2, vec2};
use wide::{CmpGe, CmpGt, f32x4, i32x4};

pub struct Turned {
    picture: Image,
    placing: Placing,
    /// The top left of the box that it is placed in.
    corner: [i32; 2],
}

impl Turned {
    pub fn new(picture: &Image, placing: Placing, corner: [i32; 2]) -> Turned {
        Turned { picture: fitting_level(picture, &placing).clone(), placing, corner }
    }

    pub fn paint(&self, target: &mut Band, tint: u32, blend: Blend) {
        let Placing { origin, across, down, size, is_smooth } = self.placing;
        let (source, own, tint) = (self.picture.pixmap(), self.picture.size(), Four::new([tint; 4]));
        let zoom = vec2(across.length(), down.length()) / own;
        // How far a step right, and a step down, move within the picture.
        let scale = own / across.perp_dot(down);
        let (right, below) = (vec2(down.y, -across.y) * scale, vec2(-down.x, across.x) * scale);

        let (left, top) = (self.corner[0], self.corner[1] - target.top as i32);
        let columns = overlap(left, size[0], target.width);
        let first_steps =
            f32x4::from([0.5, 1.5, 2.5, 3.5]) + ((columns.start as i32 - left) as f32 - origin.x);
        for row in overlap(top, size[1], target.height) {
            let (start, mut steps) = (below * ((row as i32 - top) as f32 + 0.5 - origin.y), first_steps);
            let pixels = &mut target.pixels[row * target.stride + columns.start..]
                [..columns.len().next_multiple_of(4)];
            with_blend!(blend => for four in pixels.as_chunks_mut().0 {
                let (x, y) = (steps * right.x + start.x, steps * right.y + start.y);
                steps += f32x4::splat(4.0);
                // How many pixels of the target each lies inside the picture's edge.
                let inside = (x.fast_min(own.x - x) * zoom.x).fast_min(y.fast_min(own.y - y) * zoom.y);
                let cover = if is_smooth { (inside + 0.5).fast_max(f32x4::ZERO) } else { inside.cmp_ge(f32x4::ZERO) & f32x4::ONE };
                if cover.cmp_gt(f32x4::ZERO).any() {
                    sample(source, own, [x, y], is_smooth).faded(cover).times(tint).paint_over(four, blend);
                }
            });
        }
    }
}

/// The picture's colours at four points.
#[inline(always)]
fn sample(source: &Pixmap, size: Vec2, [x, y]: [f32x4; 2], is_smooth: bool) -> Four {
    // In 256ths of a pixel. A smooth picture's pixels lie at their centres.
    let fixed = |along: f32x4, side: f32| {
        let along = if is_smooth { along - 0.5 } else { along };
        (along.fast_max(f32x4::ZERO).fast_min((side - 1.0).into()) * 256.0).fast_trunc_int()
    };
    let (x, y) = (fixed(x, size.x), fixed(y, size.y));
    let (columns, rows): ([u32; 4], [u32; 4]) = (cast(x >> 8), cast(y >> 8));
    let steps_down: [u32; 4] =
        cast((y & i32x4::splat(255)).cmp_gt(i32x4::ZERO) & i32x4::splat(source.stride as i32));
    let index =
        |lane: usize| rows[lane].wrapping_mul(source.stride as u32).wrapping_add(columns[lane]) as usize;
    if !is_smooth {
        return Four::new([
            source.pixels[index(0)],
            source.pixels[index(1)],
            source.pixels[index(2)],
            source.pixels[index(3)],
        ]);
    }
    // Two points at a time, each with the pixel to its right, since such a pair is read in one go.
    let pair = |index: usize| -> u64 {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&source.pixels[index..index + 2]))
    };
    let above = |lane: usize| pair(index(lane));
    let below = |lane: usize| pair(index(lane) + steps_down[lane] as usize);
    let [ya, yb, yc, yd] = y.to_array();
    let [a, right_of_a, b, right_of_b] = Four::new(cast([above(0), above(1)]))
        .mix(Four::new(cast([below(0), below(1)])), [ya, ya, yb, yb].into())
        .pixels();
    let [c, right_of_c, d, right_of_d] = Four::new(cast([above(2), above(3)]))
        .mix(Four::new(cast([below(2), below(3)])), [yc, yc, yd, yd].into())
        .pixels();
    Four::new([a, b, c, d]).mix(Four::new([right_of_a, right_of_b, right_of_c, right_of_d]), x)
}
