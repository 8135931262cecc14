//! A canvas whose pixels cover only a part of its picture, or more than all of it: for a close look at a frozen
//! frame, and for a poster that is painted band by band.

use super::Canvas;
use super::transform::Transform;
use crate::basics::color::Color;
use crate::basics::maths::{Vec2, vec2};
use crate::raster::blend::to_pixel;
use crate::raster::pixmap::Pixmap;
use glam::Affine2;

/// The part of a picture that is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Pixels to one of the canvas.
    pub density: f32,
    /// Its top left, in those pixels.
    pub corner: Vec2,
    pub size: [usize; 2],
}

impl Canvas {
    /// From now on, only what lies under the lens is painted. `get`, `set` and `filter` do not follow it, so
    /// the picture is of no use if `was_read` is true after the tick.
    pub(crate) fn put_lens(&mut self, lens: Lens) {
        self.density = lens.density;
        self.lens = Some(lens);
    }

    /// Fills all its pixels with one colour.
    pub(crate) fn wipe(&mut self, color: Color) {
        let [width, height] = self.lens.map_or(self.size_at(self.density), |lens| lens.size);
        self.pixmap = Pixmap::new(width, height, to_pixel(color.with_alpha(255)));
    }

    /// The width and the height of what is painted, in its own pixels.
    #[inline]
    pub(super) fn room(&self) -> Vec2 {
        self.lens.map_or(self.size * self.density, |lens| vec2(lens.size[0] as f32, lens.size[1] as f32))
    }

    /// The top left and the bottom right of what is painted, in canvas pixels.
    pub(super) fn painted_part(&self) -> [Vec2; 2] {
        match self.lens {
            Some(lens) => [lens.corner, lens.corner + self.room()].map(|corner| corner / self.density),
            None => [Vec2::ZERO, self.size],
        }
    }

    pub(super) fn transform_of(&self, on_canvas: Affine2) -> Transform {
        let mut transform = Transform::new(on_canvas, self.density);
        if let Some(lens) = self.lens {
            transform.place.translation -= lens.corner;
        }
        transform
    }
}
