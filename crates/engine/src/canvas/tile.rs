//! What a tile map needs of the canvas.

use super::Canvas;
use super::fill_stroke::{Parts, box_corners};
use super::images::nearest_pixel;
use crate::basics::maths::Vec2;
use crate::raster::outline::bounds;
use glam::Affine2;

impl Canvas {
    /// Draws a square around `centre`. An upright one fills whole pixels, so that neighbours meet with no faint line.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.no_stroke();
    /// for x in steps(50, 260, 33.3) {
    ///     canvas.tile(vec2(x, 100.0), 33.3);
    /// }
    /// ```
    #[track_caller]
    pub fn tile(&mut self, centre: Vec2, side: f32) {
        self.checksum.add([centre.x, centre.y, side]);
        let corners = box_corners(centre - Vec2::splat(side / 2.0), Vec2::splat(side));
        let place = self.transform.place;
        self.note_box(corners[0], corners[2]);
        if let Some(pixel) = self.style.fill {
            let is_upright = place.matrix2.x_axis.y == 0.0 && place.matrix2.y_axis.x == 0.0;
            let placed = corners.map(|corner| place.transform_point2(corner));
            let placed = if is_upright { placed.map(nearest_pixel) } else { placed };
            self.add_corners("tiles", placed, Affine2::IDENTITY, pixel);
        }
        if self.style.stroke.is_some() {
            self.transform.place = self.place_for_stroke_of(corners[0]);
            self.polygon("tiles", &corners, Parts::Stroke);
            self.transform.place = place;
        }
    }

    /// The top left and bottom right corners of a box around all that is in sight, under the present transform.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.scale(2.0);
    /// let [top_left, bottom_right] = canvas.corners_in_sight();
    /// canvas.line(top_left.x, top_left.y, bottom_right.x, bottom_right.y);
    /// ```
    pub fn corners_in_sight(&self) -> [Vec2; 2] {
        // The sample points are far apart, so that rounding does not tilt the axes.
        const FAR: f32 = 65536.0;
        let origin = self.screen_point(0.0, 0.0);
        let across = (self.screen_point(FAR, 0.0) - origin) / FAR;
        let down = (self.screen_point(0.0, FAR) - origin) / FAR;
        let back = Affine2::from_cols(across, down, origin).inverse();
        let [near, far] = self.painted_part();
        bounds(&box_corners(near, far - near).map(|corner| back.transform_point2(corner)))
    }
}
