//! Fills an outline, smoothing each edge pixel by the exact area that the shape covers.
//!
//! Every edge notes, in the pixels that it crosses, how the coverage changes there. Summing a row
//! from the left then gives each pixel's coverage. Rows are worked on in strips of four, side by side
//! in one register. Only the blocks of four columns that an edge touched are summed, so the work
//! follows the outline and a long thin line stays cheap.

use super::blend::{Blend, Four, paint_run, with_blend};
use super::outline::{Edge, bounds};
use super::pixmap::Band;
use glam::{Vec2, vec2};
use std::cell::RefCell;
use wide::f32x4;

/// Scratch space, all zero between fills.
#[derive(Default)]
struct Scanner {
    /// Strip after strip, and in each a column of four rows after another.
    changes: Vec<f32x4>,
    /// A bit for each block of four `changes`.
    touched: Vec<u64>,
}

/// The part of the scratch space that one fill uses.
struct Strips<'a> {
    changes: &'a mut [f32x4],
    touched: &'a mut [u64],
    /// In pixels.
    size: Vec2,
    /// How many `changes`, and how many `touched`, a strip has.
    stride: usize,
    words: usize,
}

thread_local! {
    static SCANNER: RefCell<Scanner> = RefCell::default();
}

pub fn fill(target: &mut Band, edges: &[Edge], pixel: u32, blend: Blend) {
    let [low, high] = bounds(edges.as_flattened());
    let (left, top) = ((low.x as i32).max(0) as usize, ((low.y as i32).max(0) as usize).max(target.top));
    let right = (((high.x + 1.0) as i32).max(0) as usize).min(target.width);
    let bottom = (((high.y + 0.999) as i32).max(0) as usize).min(target.top + target.height);
    if left >= right || top >= bottom {
        return;
    }
    let (width, height) = (right - left, bottom - top);
    let (stride, count) = ((width + 1).next_multiple_of(4), height.div_ceil(4));
    let words = stride.div_ceil(256);
    SCANNER.with_borrow_mut(|Scanner { changes, touched }| {
        if changes.len() < stride * count || touched.len() < words * count {
            changes.resize(changes.len().max(stride * count), f32x4::ZERO);
            touched.resize(touched.len().max(words * count), 0);
        }
        let mut strips = Strips { changes, touched, size: vec2(width as i32 as f32, height as i32 as f32), stride, words };
        let corner = vec2(left as i32 as f32, top as i32 as f32);
        for [from, to] in edges {
            strips.add_edge(*from - corner, *to - corner);
        }
        let (pixels, length) = (&mut target.pixels[(top - target.top) * target.stride + left..], width.next_multiple_of(4));
        with_blend!(blend => for strip in 0..count {
            let rows = Rows { pixels: &mut pixels[strip * 4 * target.stride..], stride: target.stride, length, count: (height - strip * 4).min(4) };
            strips.paint(strip, rows, pixel, blend);
        });
    });
}

/// The pixels that a strip is painted on.
struct Rows<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    length: usize,
    count: usize,
}

impl Rows<'_> {
    /// The pixels of one row from the block `first` up to the block `end`.
    #[inline(always)]
    fn blocks(&mut self, row: usize, first: usize, end: usize) -> &mut [[u32; 4]] {
        let start = row.wrapping_mul(self.stride);
        self.pixels[start.wrapping_add(first << 2)..start.wrapping_add(end << 2)].as_chunks_mut().0
    }
}

// The sums of indexes here wrap, since a check for overflow would cost as much as the work.
impl Strips<'_> {
    #[inline(always)]
    fn add_edge(&mut self, from: Vec2, to: Vec2) {
        let (upper, lower) = if from.y < to.y { (from, to) } else { (to, from) };
        let (first_y, last_y) = (most(upper.y, 0.0), least(lower.y, self.size.y));
        if first_y >= last_y {
            return;
        }
        let (sign, run) = (1f32.copysign(to.y - from.y), lower.x - upper.x);
        let slope = run / most(lower.y - upper.y, 1e-20);
        // Half of how far the edge falls while it crosses a column.
        let half_fall = f32x4::splat(0.5 * (to.y - from.y) / most(run.abs(), 1e-20));
        let mut strip = first_y as i32 >> 2;
        let mut top = (strip << 2) as f32;
        while top < last_y {
            let tops = f32x4::splat(top) + f32x4::from([0.0, 1.0, 2.0, 3.0]);
            let within = |y: f32x4| y.fast_max(first_y.into()).fast_min(last_y.into());
            let (enters, leaves) = (within(tops), within(tops + 1.0));
            let [from_x, to_x] = [enters, leaves].map(|y| (y - upper.y) * slope + upper.x);
            let crossing = Crossing {
                left: from_x.fast_min(to_x),
                width: (leaves - enters) * slope.abs(),
                fall: (leaves - enters) * sign,
                half_fall,
            };
            let ends = [from_x.to_array()[0], to_x.to_array()[3]];
            self.cross(strip as usize, least(ends[0], ends[1]), most(ends[0], ends[1]), crossing);
            (strip, top) = (strip.wrapping_add(1), top + 4.0);
        }
    }

    /// Notes an edge that lies between `left` and `right` in this strip.
    #[inline(always)]
    fn cross(&mut self, strip: usize, left: f32, right: f32, edge: Crossing) {
        let [first, last] = [left, right].map(|x| least(most(x, 0.0), self.size.x - 1.0) as i32 as usize);
        let start = strip.wrapping_mul(self.stride);
        let Some((after, crossed)) = self.changes
            [start.wrapping_add(first)..start.wrapping_add(last).wrapping_add(2)]
            .split_last_mut()
        else {
            return;
        };
        let mut reach = f32x4::splat(first as i32 as f32) - edge.left;
        let (mut passed, mut covered) = (reach.fast_max(f32x4::ZERO).fast_min(edge.width), f32x4::ZERO);
        for change in crossed {
            reach += f32x4::ONE;
            // A column is covered below the slanting part that lies in it, and wholly past the edge's end.
            let next = reach.fast_max(f32x4::ZERO).fast_min(edge.width);
            let beyond = (reach - edge.width).fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
            let cover = (next - passed) * (next + passed) * edge.half_fall + beyond * edge.fall;
            *change += cover - covered;
            (passed, covered) = (next, cover);
        }
        *after += edge.fall - covered;

        let (mut block, last_block) = (first >> 2, last.wrapping_add(1) >> 2);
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
    fn paint(&mut self, strip: usize, mut rows: Rows, pixel: u32, blend: Blend) {
        let paint = Four::new([pixel; 4]);
        let blocks = self.changes[strip.wrapping_mul(self.stride)..].as_chunks_mut::<4>().0;
        let (mut sums, mut done, end) = (f32x4::ZERO, 0, rows.length >> 2);
        for (word, bits) in
            self.touched[strip.wrapping_mul(self.words)..][..self.words].iter_mut().enumerate()
        {
            let mut bits = std::mem::take(bits);
            // One block between two is quicker to paint like them.
            bits |= bits << 1 & bits >> 1;
            while bits != 0 {
                let block = word << 6 | bits.trailing_zeros() as usize;
                bits &= bits.wrapping_sub(1);
                let [a, b, c, d] = std::mem::take(&mut blocks[block]);
                if block >= end {
                    continue;
                }
                if done < block && is_any_covered(sums) {
                    paint_flat(&mut rows, [done, block], sums, paint, blend);
                }
                let columns = [sums + a, sums + (a + b), sums + (a + b + c), sums + ((a + b) + (c + d))];
                (sums, done) = (columns[3], block.wrapping_add(1));
                for (row, cover) in f32x4::transpose(columns).into_iter().enumerate() {
                    if row < rows.count {
                        paint.faded(cover.abs()).paint_over(&mut rows.blocks(row, block, done)[0], blend);
                    }
                }
            }
        }
        // The shape goes on past the right side of the canvas.
        if done < end && is_any_covered(sums) {
            paint_flat(&mut rows, [done, end], sums, paint, blend);
        }
    }
}

/// An edge within each row of a strip.
struct Crossing {
    left: f32x4,
    width: f32x4,
    /// Its height, which is negative if it runs upwards.
    fall: f32x4,
    half_fall: f32x4,
}

#[inline(always)]
fn is_any_covered(sums: f32x4) -> bool {
    wide::CmpGt::cmp_gt(sums.abs(), f32x4::splat(0.002)).any()
}

/// Paints blocks that no edge touched. Contours that overlap cover once, whichever way they wind.
#[inline(always)]
fn paint_flat(rows: &mut Rows, [first, end]: [usize; 2], sums: f32x4, paint: Four, blend: Blend) {
    for (row, pixel) in paint.faded(sums.abs()).pixels().into_iter().enumerate() {
        if row < rows.count && pixel != 0 {
            paint_run(rows.blocks(row, first, end), pixel, blend);
        }
    }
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
