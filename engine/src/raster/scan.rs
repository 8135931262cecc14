//! Fills an outline, smoothing each edge pixel by the exact area that the shape covers.
//!
//! Every edge notes, in the pixels that it crosses, how the coverage changes there. Summing a row
//! from the left then gives each pixel's coverage. Only the groups of four pixels that an edge
//! touched are summed, so the work follows the outline and a long thin line stays cheap.

use super::blend::{Blend, Four, paint_run, with_blend};
use super::outline::{Edge, bounds};
use super::pixmap::Band;
use bytemuck::cast;
use glam::{Vec2, vec2};
use std::cell::RefCell;
use wide::{f32x4, u32x4};

/// Scratch space, all zero between fills.
#[derive(Default)]
struct Scanner {
    changes: Vec<f32>,
    /// A bit for each group of four `changes`.
    touched: Vec<u64>,
}

/// One row of the scratch space.
struct Row<'a> {
    changes: &'a mut [f32],
    touched: &'a mut [u64],
}

thread_local! {
    static SCANNER: RefCell<Scanner> = RefCell::default();
}

pub fn fill(target: &mut Band, edges: &[Edge], pixel: u32, blend: Blend) {
    SCANNER.with_borrow_mut(|scanner| scanner.fill(target, edges, pixel, blend));
}

impl Scanner {
    fn fill(&mut self, target: &mut Band, edges: &[Edge], pixel: u32, blend: Blend) {
        let [low, high] = bounds(edges.as_flattened());
        let (left, top) = (low.x as usize, (low.y as usize).max(target.top));
        let right = ((high.x + 1.0) as usize).min(target.width);
        let bottom = ((high.y + 1.0) as usize).min(target.top + target.height);
        if left >= right || top >= bottom {
            return;
        }
        let (width, height) = (right - left, bottom - top);
        let stride = (width + 2).next_multiple_of(4);
        let words = stride.div_ceil(256);
        self.changes.resize(self.changes.len().max(stride * height), 0.0);
        self.touched.resize(self.touched.len().max(words * height), 0);

        let corner = vec2(left as f32, top as f32);
        for [from, to] in edges {
            self.add_edge(*from - corner, *to - corner, vec2(width as f32, height as f32), stride, words);
        }
        for y in 0..height {
            let pixels = target.pixels[(top - target.top + y) * target.stride + left..]
                [..width.next_multiple_of(4)]
                .as_chunks_mut()
                .0;
            with_blend!(blend => self.row(y, stride, words).paint(pixels, pixel, blend));
        }
    }

    #[inline(always)]
    fn row(&mut self, y: usize, stride: usize, words: usize) -> Row<'_> {
        Row {
            changes: &mut self.changes[y.wrapping_mul(stride)..][..stride],
            touched: &mut self.touched[y.wrapping_mul(words)..][..words],
        }
    }

    #[inline(always)]
    fn add_edge(&mut self, from: Vec2, to: Vec2, size: Vec2, stride: usize, words: usize) {
        let (upper, lower, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let (mut y, last_y) = (most(upper.y, 0.0), least(lower.y, size.y));
        let slope = (lower.x - upper.x) / most(lower.y - upper.y, 1e-20);
        let mut x = upper.x + (y - upper.y) * slope;
        let mut row = y as i32;
        while y < last_y {
            let next_y = least((row + 1) as f32, last_y);
            let next_x = upper.x + (next_y - upper.y) * slope;
            self.row(row as usize, stride, words).cross(
                least(x, next_x),
                most(x, next_x),
                (next_y - y) * sign,
                size.x,
            );
            (x, y, row) = (next_x, next_y, row + 1);
        }
    }
}

impl Row<'_> {
    /// Notes an edge that runs from `left` to `right` while it falls by `fall` within this row.
    #[inline(always)]
    fn cross(&mut self, left: f32, right: f32, fall: f32, width: f32) {
        if left >= width {
            return;
        }
        if right <= 0.0 {
            return self.note(0, 0.0, fall);
        }
        let mut x = most(left, 0.0);
        let mut column = x as i32;
        if left >= 0.0 && right <= (column + 1) as f32 {
            return self.note(column, (left + right) / 2.0, fall);
        }
        let steepness = fall / (right - left);
        if left < 0.0 {
            self.note(0, 0.0, -left * steepness);
        }
        let right = least(right, width);
        while x < right {
            let next = least((column + 1) as f32, right);
            self.note(column, (x + next) / 2.0, (next - x) * steepness);
            (x, column) = (next, column + 1);
        }
    }

    /// The part of a pixel right of `x` gains `fall`, and so does all of every later pixel.
    #[inline(always)]
    fn note(&mut self, column: i32, x: f32, fall: f32) {
        let later = fall * (x - column as f32);
        for (index, change) in [(column as u32 as usize, fall - later), (column as u32 as usize + 1, later)] {
            self.changes[index] += change;
            self.touched[index / 256] |= 1 << (index / 4 % 64);
        }
    }

    #[inline(always)]
    fn paint(self, pixels: &mut [[u32; 4]], pixel: u32, blend: Blend) {
        let paint = Four::new([pixel; 4]);
        let flat = |run: &mut [[u32; 4]], sum: f32| {
            if !run.is_empty() && sum.abs() > 0.002 {
                paint_run(run, paint.times(coverage([sum; 4])).pixels()[0], blend);
            }
        };
        let groups = self.changes.as_chunks_mut::<4>().0;
        let (mut sum, mut done) = (0.0, 0);
        for (word, bits) in self.touched.iter_mut().enumerate() {
            let mut bits = std::mem::take(bits);
            while bits != 0 {
                let group = word << 6 | bits.trailing_zeros() as usize;
                bits &= bits.wrapping_sub(1);
                let [a, b, c, d] = std::mem::take(&mut groups[group]);
                if group < pixels.len() {
                    flat(&mut pixels[done..group], sum);
                    let sums = [sum + a, sum + (a + b), sum + (a + b + c), sum + ((a + b) + (c + d))];
                    paint.times(coverage(sums)).paint_over(&mut pixels[group], blend);
                    (sum, done) = (sums[3], group + 1);
                }
            }
        }
        // The shape goes on past the right side of the canvas.
        flat(&mut pixels[done..], sum);
    }
}

/// Contours that overlap cover once, whichever way they wind.
#[inline(always)]
fn coverage(sums: [f32; 4]) -> Four {
    let levels: u32x4 = cast((f32x4::from(sums).abs().fast_min(f32x4::ONE) * 255.0).fast_round_int());
    let pairs = levels | levels << 8;
    Four::new(cast(pairs | pairs << 16))
}

// These skip the care that `f32::min` and `max` take over NaN, which the canvas has refused already.
#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
