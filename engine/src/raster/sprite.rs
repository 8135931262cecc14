//! A small picture that is worked out once, then painted many times.

use super::blend::{Blend, Four, OPAQUE, with_blend};
use super::image::Image;
use super::outline::{Edge, bounds};
use super::pixmap::{Band, Pixmap, overlap};
use super::scan;

pub struct Sprite {
    /// From the point where it is painted to its top left pixel.
    pub offset: [i32; 2],
    pub picture: Image,
    /// Nothing shows through, so its rows can simply be copied.
    is_solid: bool,
}

impl Sprite {
    pub fn from_picture(picture: Image) -> Sprite {
        let is_solid =
            picture.pixmap().rows().all(|row| row.iter().fold(OPAQUE, |all, pixel| all & pixel) == OPAQUE);
        Sprite { offset: [0, 0], picture, is_solid }
    }

    /// The outline in white, to be tinted when painted.
    pub fn from_edges(mut edges: Vec<Edge>) -> Sprite {
        if edges.is_empty() {
            return Sprite::from_picture(Image::empty());
        }
        let [low, high] = bounds(edges.as_flattened());
        let (corner, size) = (low.floor(), high.ceil() - low.floor());
        edges.as_flattened_mut().iter_mut().for_each(|point| *point -= corner);
        let mut pixmap = Pixmap::new(size.x as usize, size.y as usize, 0);
        scan::fill(&mut pixmap.whole(), &edges, u32::MAX, Blend::Normal);
        Sprite {
            offset: [corner.x as i32, corner.y as i32],
            picture: Image::from_pixmap(pixmap),
            is_solid: false,
        }
    }

    #[inline]
    pub fn paint(&self, target: &mut Band, [x, y]: [i32; 2], tint: u32, blend: Blend) {
        let pixmap = self.picture.pixmap();
        let (left, top) = (x + self.offset[0], y + self.offset[1] - target.top as i32);
        let columns = overlap(left, pixmap.width, target.width);
        let rows = overlap(top, pixmap.height, target.height);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let length = columns.len().next_multiple_of(4);
        let mut from =
            (rows.start as i32 - top) as usize * pixmap.stride + (columns.start as i32 - left) as usize;
        let mut to = rows.start * target.stride + columns.start;
        if self.is_solid && tint == u32::MAX && blend == Blend::Normal {
            for _ in rows {
                target.pixels[to..][..columns.len()].copy_from_slice(&pixmap.pixels[from..][..columns.len()]);
                (from, to) = (from + pixmap.stride, to + target.stride);
            }
            return;
        }
        let tint = Four::new([tint; 4]);
        with_blend!(blend => for _ in rows {
            let new = pixmap.pixels[from..][..length].as_chunks().0;
            for (new, old) in new.iter().zip(target.pixels[to..][..length].as_chunks_mut().0) {
                Four::new(*new).times(tint).paint_over(old, blend);
            }
            (from, to) = (from.wrapping_add(pixmap.stride), to.wrapping_add(target.stride));
        });
    }
}
