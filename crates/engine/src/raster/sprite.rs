//! A small picture that is worked out once, then painted many times.

use super::blend::{Blend, OPAQUE};
use super::brush::{Brush, with_brush};
use super::image::Image;
use super::lanes::{Pixels, lanes, with_simd};
use super::outline::{Edge, bounds};
use super::pixmap::{Band, Pixmap, overlap};
use super::scan;
use fearless_simd::Simd;

/// A cached picture, ready to paint.
pub struct Sprite {
    /// The offset from the point where the sprite is painted to its top left pixel.
    pub offset: [i32; 2],
    pub picture: Image,
    kind: SpriteKind,
}

#[derive(Clone, Copy, PartialEq)]
enum SpriteKind {
    /// The sprite is opaque, so its rows can simply be copied.
    Solid,
    SeeThrough,
    /// The sprite is a white mask, which says how much of the tint each pixel gets.
    White,
}

impl Sprite {
    /// A sprite that shows this picture.
    pub fn from_picture(picture: Image) -> Sprite {
        let is_solid =
            picture.pixmap().rows().all(|row| row.iter().fold(OPAQUE, |all, pixel| all & pixel) == OPAQUE);
        Sprite {
            offset: [0, 0],
            picture,
            kind: if is_solid { SpriteKind::Solid } else { SpriteKind::SeeThrough },
        }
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
            kind: SpriteKind::White,
        }
    }

    /// Paints the sprite at `[x, y]`, multiplied by `tint`.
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
        if self.kind == SpriteKind::Solid && tint == u32::MAX && blend == Blend::Normal {
            for _ in rows {
                target.pixels[to..][..columns.len()].copy_from_slice(&pixmap.pixels[from..][..columns.len()]);
                from += pixmap.stride;
                to += target.stride;
            }
            return;
        }
        let new = &pixmap.pixels[from..];
        let strides = [pixmap.stride, target.stride];
        let old = &mut target.pixels[to..];
        let size = [columns.len(), rows.len()];
        if self.kind == SpriteKind::White {
            with_brush!(tint, blend, brush => {
                each_run(brush, (new, old), strides, size, #[inline(always)] |new, old| brush.paint(new.as_shares(), old))
            });
        } else if tint == u32::MAX && blend == Blend::Normal {
            with_simd!(simd => {
                let brush = Brush::new(simd, u32::MAX, Blend::Normal);
                each_run(brush, (new, old), strides, size, #[inline(always)] |new, old| brush.lay(new, old))
            });
        } else {
            with_simd!(simd => {
                let brush = Brush::new(simd, tint, blend);
                each_run(brush, (new, old), strides, size, #[inline(always)] |new, old| brush.lay(new.times(brush.color), old))
            });
        }
    }
}

/// Calls `paint` for each SIMD vector of the sprite's pixels, together with the target's pixels under them.
#[inline(always)]
fn each_run<S: Simd>(
    brush: Brush<S>,
    (new, old): (&[u32], &mut [u32]),
    strides: [usize; 2],
    [width, height]: [usize; 2],
    paint: impl Fn(Pixels<S>, &mut [u32]),
) {
    let side = lanes(brush.simd);
    let length = width.wrapping_add(side - 1) / side * side;
    for row in 0..height {
        let mut new = &new[row.wrapping_mul(strides[0])..][..length];
        let mut old = &mut old[row.wrapping_mul(strides[1])..][..length];
        while new.len() >= side && old.len() >= side {
            paint(Pixels::load(brush.simd, &new[..side]), &mut old[..side]);
            new = &new[side..];
            old = &mut old[side..];
        }
    }
}
