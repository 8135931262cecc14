//! A small picture that is worked out once, then painted many times.

use super::blend::{Blend, OPAQUE};
use super::brush::{Brush, with_brush};
use super::image::Image;
use super::lanes::{Pixels, lanes};
use super::outline::{Edge, bounds};
use super::pixmap::{Band, Pixmap, overlap};
use super::scan;

pub struct Sprite {
    /// From the point where it is painted to its top left pixel.
    pub offset: [i32; 2],
    pub picture: Image,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Nothing shows through, so its rows can simply be copied.
    Solid,
    SeeThrough,
    White,
}

impl Sprite {
    pub fn from_picture(picture: Image) -> Sprite {
        let is_solid =
            picture.pixmap().rows().all(|row| row.iter().fold(OPAQUE, |all, pixel| all & pixel) == OPAQUE);
        Sprite { offset: [0, 0], picture, kind: if is_solid { Kind::Solid } else { Kind::SeeThrough } }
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
            kind: Kind::White,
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
        let mut from =
            (rows.start as i32 - top) as usize * pixmap.stride + (columns.start as i32 - left) as usize;
        let mut to = rows.start * target.stride + columns.start;
        if self.kind == Kind::Solid && tint == u32::MAX && blend == Blend::Normal {
            for _ in rows {
                target.pixels[to..][..columns.len()].copy_from_slice(&pixmap.pixels[from..][..columns.len()]);
                (from, to) = (from + pixmap.stride, to + target.stride);
            }
            return;
        }
        with_brush!(tint, blend, brush => for _ in rows {
            let (side, length) = (lanes(brush.simd), columns.len().next_multiple_of(lanes(brush.simd)));
            let (new, old) = (&pixmap.pixels[from..][..length], &mut target.pixels[to..][..length]);
            for (new, old) in new.chunks_exact(side).zip(old.chunks_exact_mut(side)) {
                let new = Pixels::load(brush.simd, new);
                if self.kind == Kind::White {
                    brush.paint(new.as_shares(), old);
                } else {
                    brush.lay(if tint == u32::MAX { new } else { new.times(brush.color) }, old);
                }
            }
            (from, to) = (from.wrapping_add(pixmap.stride), to.wrapping_add(target.stride));
        });
    }
}
