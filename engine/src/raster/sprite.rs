//! A small picture that is worked out once, then painted many times.

use super::blend::{Blend, Four, with_blend};
use super::outline::{Edge, bounds};
use super::pixmap::{Band, Pixmap, overlap};
use super::scan::Scanner;

#[derive(Default)]
pub struct Sprite {
    /// From the point where it is painted to its top left pixel.
    pub offset: [i32; 2],
    pub pixmap: Pixmap,
}

impl Sprite {
    /// The outline in white, to be tinted when painted.
    pub fn from_edges(mut edges: Vec<Edge>, scanner: &mut Scanner) -> Sprite {
        if edges.is_empty() {
            return Sprite::default();
        }
        let [low, high] = bounds(edges.as_flattened());
        let (corner, size) = (low.floor(), high.ceil() - low.floor());
        edges.as_flattened_mut().iter_mut().for_each(|point| *point -= corner);
        let mut pixmap = Pixmap::new(size.x as usize, size.y as usize, 0);
        pixmap
            .bands(size.y as usize + 1)
            .for_each(|mut whole| scanner.fill(&mut whole, &edges, u32::MAX, Blend::Normal));
        Sprite { offset: [corner.x as i32, corner.y as i32], pixmap }
    }

    #[inline]
    pub fn paint(&self, target: &mut Band, [x, y]: [i32; 2], tint: u32, blend: Blend) {
        let (left, top) = (x + self.offset[0], y + self.offset[1] - target.top as i32);
        let columns = overlap(left, self.pixmap.width, target.width);
        let rows = overlap(top, self.pixmap.height, target.height);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let length = columns.len().next_multiple_of(4);
        let mut from =
            (rows.start as i32 - top) as usize * self.pixmap.stride + (columns.start as i32 - left) as usize;
        let mut to = rows.start * target.stride + columns.start;
        let tint = Four::new([tint; 4]);
        with_blend!(blend => for _ in rows {
            let new = self.pixmap.pixels[from..][..length].as_chunks().0;
            for (new, old) in new.iter().zip(target.pixels[to..][..length].as_chunks_mut().0) {
                Four::new(*new).times(tint).paint_over(old, blend);
            }
            (from, to) = (from.wrapping_add(self.pixmap.stride), to.wrapping_add(target.stride));
        });
    }
}
