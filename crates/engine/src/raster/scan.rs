//! Fills an outline, smoothing each edge pixel by the exact area that the shape covers.
//!
//! Every edge records, in the pixels that it crosses, how the coverage changes there. Summing a row from the
//! left then gives each pixel's coverage. Rows are processed in strips, with one row in each SIMD lane. Only
//! the square blocks of a strip that an edge touched are summed, so the cost depends on the outline's length
//! and a long thin line stays cheap.

use super::blend::Blend;
use super::brush::{Brush, with_brush};
use super::lanes::{Limits, MOST_LANES, Shares, counting, lanes};
use super::outline::{Edge, bounds, least, most};
use super::pixmap::Band;
use fearless_simd::prelude::*;
use glam::{Vec2, vec2};
use std::cell::RefCell;

/// Scratch space, all zero between fills.
#[derive(Default)]
struct Scanner {
    /// The changes in coverage. They are stored strip after strip, and column after column within each strip.
    changes: Vec<f32>,
    /// A bit for each block of `changes`, which is set if an edge touched that block.
    touched: Vec<u64>,
}

/// The part of the scratch space that one fill uses.
struct Strips<'a, S> {
    simd: S,
    changes: &'a mut [f32],
    touched: &'a mut [u64],
    /// In pixels.
    size: Vec2,
    /// `stride` is the number of `changes` in one strip, and `words` is the number of `touched` words in one
    /// strip.
    stride: usize,
    words: usize,
}

thread_local! {
    static SCANNER: RefCell<Scanner> = RefCell::default();
}

/// Fills the outline that `edges` form with the colour `pixel`.
pub fn fill(target: &mut Band, edges: &[Edge], pixel: u32, blend: Blend) {
    fill_within(target, edges, bounds(edges.as_flattened()), pixel, blend);
}

/// As [`fill`], where the [`bounds`] of the edges are known.
pub fn fill_within(target: &mut Band, edges: &[Edge], [low, high]: [Vec2; 2], pixel: u32, blend: Blend) {
    let (left, top) = ((low.x as i32).max(0) as usize, ((low.y as i32).max(0) as usize).max(target.top));
    let right = (((high.x + 1.0) as i32).max(0) as usize).min(target.width);
    let bottom = (((high.y + 0.999) as i32).max(0) as usize).min(target.top + target.height);
    if left >= right || top >= bottom {
        return;
    }
    let pixels = &mut target.pixels[(top - target.top) * target.stride + left..];
    let rows = Rows { pixels, stride: target.stride, width: right - left, count: bottom - top };
    let corner = vec2(left as i32 as f32, top as i32 as f32);
    SCANNER.with_borrow_mut(
        |scanner| with_brush!(pixel, blend, brush => scanner.fill(edges, corner, rows, brush)),
    );
}

impl Scanner {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, edges: &[Edge], corner: Vec2, rows: Rows, brush: Brush<S>) {
        let Scanner { changes, touched } = self;
        let simd = brush.simd;
        let side = lanes(brush.simd);
        let blocks = rows.width / side + 1;
        let count = rows.count.div_ceil(side);
        let stride = blocks * side * side;
        let words = blocks.div_ceil(64);
        if changes.len() < stride * count || touched.len() < words * count {
            changes.resize(changes.len().max(stride * count), 0.0);
            touched.resize(touched.len().max(words * count), 0);
        }
        let size = vec2(rows.width as i32 as f32, rows.count as i32 as f32);
        let mut strips = Strips { simd, changes, touched, size, stride, words };
        for [from, to] in edges {
            strips.add_edge(*from - corner, *to - corner);
        }
        for strip in 0..count {
            let pixels = &mut rows.pixels[strip * side * rows.stride..];
            strips.paint(strip, Rows { pixels, count: (rows.count - strip * side).min(side), ..rows }, brush);
        }
    }
}

/// The pixels that are painted on.
struct Rows<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    width: usize,
    count: usize,
}

impl Rows<'_> {
    #[inline(always)]
    fn run(&mut self, row: usize, first: usize, length: usize) -> &mut [u32] {
        &mut self.pixels[row.wrapping_mul(self.stride).wrapping_add(first)..][..length]
    }
}

/// The part of an edge that lies in each row of a strip.
struct Crossing<S: Simd> {
    left: S::f32s,
    width: S::f32s,
    /// The height of that part, which is negative if the edge runs upwards.
    fall: S::f32s,
    /// Half of the height that the edge falls while it crosses one column.
    half_fall: f32,
}

// Index arithmetic here uses wrapping operations, because overflow checks would cost as much as the work
// itself.
impl<S: Simd> Strips<'_, S> {
    #[inline(always)]
    fn add_edge(&mut self, from: Vec2, to: Vec2) {
        let (upper, lower) = if from.y < to.y { (from, to) } else { (to, from) };
        let (first_y, last_y) = (most(upper.y, 0.0), least(lower.y, self.size.y));
        if first_y >= last_y {
            return;
        }
        let sign = 1f32.copysign(to.y - from.y);
        let run = lower.x - upper.x;
        let side = lanes(self.simd);
        let slope = run / most(lower.y - upper.y, 1e-20);
        let half_fall = 0.5 * (to.y - from.y) / most(run.abs(), 1e-20);
        let mut strip = first_y as i32 as usize / side;
        let mut top = strip.wrapping_mul(side) as i32 as f32;
        while top < last_y {
            let tops = counting(self.simd) + top;
            let (enters, leaves) =
                (tops.at_least(first_y).at_most(last_y), (tops + 1.0).at_least(first_y).at_most(last_y));
            let crossing = Crossing::<S> {
                left: ((enters - upper.y) * slope).at_most((leaves - upper.y) * slope) + upper.x,
                width: (leaves - enters) * slope.abs(),
                fall: (leaves - enters) * sign,
                half_fall,
            };
            let bottom = top + side as f32;
            let [from_x, to_x] =
                [most(top, first_y), least(bottom, last_y)].map(|y| (y - upper.y) * slope + upper.x);
            // The 0.01 allows for rounding, so that the result does not depend on the height of a strip.
            self.cross(strip, least(from_x, to_x), most(from_x, to_x) + 0.01, crossing);
            strip = strip.wrapping_add(1);
            top = bottom;
        }
    }

    /// Records the changes in coverage from an edge that lies between `left` and `right` in this strip.
    #[inline(always)]
    fn cross(&mut self, strip: usize, left: f32, right: f32, edge: Crossing<S>) {
        let (simd, side) = (self.simd, lanes(self.simd));
        let [first, last] = [left, right].map(|x| least(most(x, 0.0), self.size.x - 1.0) as i32 as usize);
        let changes = &mut self.changes[strip.wrapping_mul(self.stride)..];
        let changes = &mut changes[first.wrapping_mul(side)..last.wrapping_add(2).wrapping_mul(side)];
        let mut column = S::f32s::splat(simd, first as i32 as f32);
        let right = edge.left + edge.width;
        let mut passed = (column - edge.left).at_least(0.0).at_most(edge.width);
        let mut covered = S::f32s::splat(simd, 0.0);
        for change in changes.chunks_exact_mut(side) {
            column += 1.0;
            // A column is covered below the slanting part that lies in it, and wholly past the edge's end.
            let next = (column - edge.left).at_least(0.0).at_most(edge.width);
            let beyond = (column - right).at_least(0.0).at_most(1.0);
            let cover = (next - passed) * (next + passed) * edge.half_fall + beyond * edge.fall;
            (S::f32s::from_slice(simd, change) + (cover - covered)).store_slice(change);
            passed = next;
            covered = cover;
        }

        let (mut block, last_block) = (first / side, last.wrapping_add(1) / side);
        loop {
            let (word, more) =
                (strip.wrapping_mul(self.words).wrapping_add(block >> 6), last_block.wrapping_sub(block));
            self.touched[word] |= (u64::MAX >> 63usize.saturating_sub(more)) << (block & 63);
            block = (block | 63).wrapping_add(1);
            if block > last_block {
                break;
            }
        }
    }

    #[inline(always)]
    fn paint(&mut self, strip: usize, mut rows: Rows, brush: Brush<S>) {
        let (simd, side) = (self.simd, lanes(self.simd));
        let changes = &mut self.changes[strip.wrapping_mul(self.stride)..];
        let zero = S::f32s::splat(simd, 0.0);
        let mut sums = zero;
        let mut done = 0;
        for (word, bits) in
            self.touched[strip.wrapping_mul(self.words)..][..self.words].iter_mut().enumerate()
        {
            let mut bits = std::mem::take(bits);
            while bits != 0 {
                let first = (word << 6 | bits.trailing_zeros() as usize).wrapping_mul(side);
                bits &= bits.wrapping_sub(1);
                if done < first {
                    paint_flat(&mut rows, [done, first], sums, brush);
                }
                let block = &mut changes[first.wrapping_mul(side)..][..side * side];
                let mut covers = [zero; MOST_LANES];
                for (change, cover) in block.chunks_exact_mut(side).zip(&mut covers) {
                    sums += S::f32s::from_slice(simd, change);
                    *cover = sums.abs();
                    zero.store_slice(change);
                }
                done = first.wrapping_add(side);
                if first < rows.width {
                    let covers = transposed::<S>(covers);
                    for (row, cover) in covers[..side].iter().enumerate().take(rows.count) {
                        brush.paint(Shares::of(*cover), rows.run(row, first, side));
                    }
                }
            }
        }
        // The shape goes on past the right side of the canvas.
        if done < rows.width {
            let end = rows.width.next_multiple_of(side);
            paint_flat(&mut rows, [done, end], sums, brush);
        }
    }
}

/// Turns a block's columns into its rows.
#[inline(always)]
fn transposed<S: Simd>(mut block: [S::f32s; MOST_LANES]) -> [S::f32s; MOST_LANES] {
    let half = S::f32s::LEN / 2;
    for _ in 0..S::f32s::LEN.ilog2() {
        let before = block;
        for index in 0..half {
            (block[2 * index], block[2 * index + 1]) = before[index].interleave(before[index + half]);
        }
    }
    block
}

/// Paints blocks that no edge touched. Contours that overlap cover once, whichever way they wind.
#[inline(always)]
fn paint_flat<S: Simd>(rows: &mut Rows, [first, end]: [usize; 2], sums: S::f32s, brush: Brush<S>) {
    let covers = sums.abs();
    let mut covered = covers.simd_gt(0.001).to_bitmask() & !(u64::MAX << rows.count);
    while covered != 0 {
        let row = covered.trailing_zeros() as usize;
        covered &= covered.wrapping_sub(1);
        let run = rows.run(row, first, end.wrapping_sub(first));
        if covers[row] > 0.999 {
            brush.fill(run);
        } else {
            let shares = Shares::of(S::f32s::splat(brush.simd, covers[row]));
            for target in run.chunks_exact_mut(lanes(brush.simd)) {
                brush.paint(shares, target);
            }
        }
    }
}
