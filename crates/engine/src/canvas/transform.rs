//! Moving, turning and scaling what is drawn.

use super::Canvas;
use crate::basics::maths::{Vec2, from_angle, tan, vec2};
use glam::{Affine2, Mat2};

#[derive(Clone, Copy)]
pub(super) struct Transform {
    /// From the sketch's coordinates to canvas pixels. Only this may be read by a sketch.
    pub on_canvas: Affine2,
    /// From the sketch's coordinates to pixels of the pixmap.
    pub place: Affine2,
    /// The factor by which `place` enlarges.
    pub zoom: f32,
    /// Under `place`, a circle stays a circle.
    pub keeps_shape: bool,
    /// The camera has moved, so the world's origin may lie between pixels.
    pub is_panned: bool,
    /// The index of this tick's latest call of `translate`, while `scrolling` is recording them.
    pub shift: Option<u32>,
}

impl Transform {
    pub fn new(on_canvas: Affine2, density: f32) -> Transform {
        let place =
            Affine2 { matrix2: on_canvas.matrix2 * density, translation: on_canvas.translation * density };
        let mut transform =
            Transform { on_canvas, place, zoom: 1.0, keeps_shape: true, is_panned: false, shift: None };
        transform.measure();
        transform
    }

    fn multiply(&mut self, by: Mat2) {
        self.on_canvas.matrix2 *= by;
        self.place.matrix2 *= by;
    }

    fn measure(&mut self) {
        let (across, down) = (self.place.matrix2.x_axis, self.place.matrix2.y_axis);
        self.zoom = across.length().max(down.length());
        self.keeps_shape =
            across.perp().distance(down).min(across.perp().distance(-down)) <= self.zoom * 0.001;
    }
}

impl Canvas {
    /// Moves the origin.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.square(20.0, 20.0, 60.0);
    /// canvas.translate(160.0, 80.0);
    /// canvas.square(20.0, 20.0, 60.0);
    /// ```
    #[track_caller]
    pub fn translate(&mut self, x: f32, y: f32) {
        self.checksum.add_name("translate");
        self.checksum.add([x, y]);
        let Transform { on_canvas, place, .. } = &mut self.transform;
        on_canvas.translation = on_canvas.transform_point2(vec2(x, y));
        place.translation = place.transform_point2(vec2(x, y));
        if self.scrolling.is_watched {
            self.note_translate(std::panic::Location::caller());
        }
    }

    /// Turns clockwise about the origin.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.translate(150.0, 100.0);
    /// canvas.rotate(radians(30.0));
    /// canvas.rect(-70.0, -25.0, 140.0, 50.0);
    /// ```
    pub fn rotate(&mut self, angle: f32) {
        self.checksum.add_name("rotate");
        self.checksum.add([angle]);
        let across = from_angle(angle);
        self.transform.multiply(Mat2::from_cols(across, across.perp()));
        if !self.transform.keeps_shape {
            self.transform.measure();
        }
    }

    /// Enlarges everything, strokes too.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.square(30.0, 20.0, 30.0);
    /// canvas.scale(3.0);
    /// canvas.square(30.0, 20.0, 30.0);
    /// ```
    pub fn scale(&mut self, factor: f32) {
        self.scale_xy(factor, factor);
    }

    /// Stretches across and down. A negative factor mirrors.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.scale_xy(3.0, 1.0);
    /// canvas.circle(50.0, 100.0, 80.0);
    /// ```
    pub fn scale_xy(&mut self, x: f32, y: f32) {
        self.checksum.add_name("scale_xy");
        self.checksum.add([x, y]);
        self.transform.multiply(Mat2::from_diagonal(vec2(x, y)));
        self.transform.measure();
    }

    /// Slants upright lines by an angle, so that what is lower lies farther right.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.shear_x(0.5);
    /// canvas.square(50.0, 50.0, 100.0);
    /// ```
    pub fn shear_x(&mut self, angle: f32) {
        self.checksum.add_name("shear_x");
        self.checksum.add([angle]);
        self.transform.multiply(Mat2::from_cols(Vec2::X, vec2(tan(angle), 1.0)));
        self.transform.measure();
    }

    /// Slants level lines by an angle, so that what is farther right lies lower.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.shear_y(0.3);
    /// canvas.square(100.0, 10.0, 100.0);
    /// ```
    pub fn shear_y(&mut self, angle: f32) {
        self.checksum.add_name("shear_y");
        self.checksum.add([angle]);
        self.transform.multiply(Mat2::from_cols(vec2(1.0, tan(angle)), Vec2::Y));
        self.transform.measure();
    }

    /// Undoes every `translate`, `rotate` and `scale`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.rotate(0.4);
    /// canvas.square(150.0, 0.0, 80.0);
    /// canvas.reset_matrix();
    /// canvas.text("Upright", 20.0, 40.0);
    /// ```
    pub fn reset_matrix(&mut self) {
        self.checksum.add_name("reset_matrix");
        self.transform = self.transform_of(Affine2::IDENTITY);
    }

    /// Where a point lands on the canvas under the present transform.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.translate(150.0, 100.0);
    /// canvas.circle(0.0, 0.0, 10.0);
    /// canvas.text(canvas.screen_point(0.0, 0.0), 10.0, 0.0);
    /// ```
    pub fn screen_point(&self, x: f32, y: f32) -> Vec2 {
        self.transform.on_canvas.transform_point2(vec2(x, y))
    }

    /// Multiplies the transform by a camera's, and stores the result as the tick's `camera`. If there is a
    /// `camera_override`, drawing uses that instead.
    pub(crate) fn look_through(&mut self, transform: Affine2) {
        self.checksum.add(transform.to_cols_array());
        let camera = self.transform.on_canvas * transform;
        self.camera = Some(camera);
        self.transform = self.transform_of(self.camera_override.unwrap_or(camera));
        // The origin is not rounded. If it were, whatever the camera follows would be rounded twice, and
        // would jitter.
        self.transform.is_panned = self.transform.on_canvas.translation != Vec2::ZERO;
    }
}
