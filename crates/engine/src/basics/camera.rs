//! Which part of the world the canvas shows.

use super::maths::{Vec2, constrain, from_angle, vec2};
use glam::{Affine2, Mat2};
use serde::Serialize;

/// Which part of the world the canvas shows. Every game has one, as `game.camera`.
///
/// `view` draws through it, and the mouse, bursts and popups are in the world too.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// let mut camera = Camera::new(vec2(600.0, 400.0));
/// camera.zoom = 2.0;
/// camera.follow(vec2(1000.0, 0.0), 1.0);
/// assert_eq!(camera.position, vec2(1000.0, 0.0));
/// assert_eq!(camera.size(), vec2(300.0, 200.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Camera {
    /// The point of the world that is in the middle of the canvas.
    pub position: Vec2,
    /// 2 makes everything twice as large. The zoom is kept within 0.01 to 100.
    pub zoom: f32,
    #[serde(skip)]
    canvas: Vec2,
    /// The strength of the shake, in canvas pixels.
    #[serde(skip)]
    shaking: f32,
    #[serde(skip)]
    shake_angle: f32,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera::new(Vec2::ZERO)
    }
}

impl Camera {
    /// A camera that shows a canvas of this size just as it is.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut camera = Camera::new(vec2(300.0, 200.0));
    /// camera.follow(vec2(500.0, 100.0), 1.0);
    /// canvas.text(camera.position, 20.0, 100.0);
    /// ```
    pub fn new(canvas: Vec2) -> Camera {
        Camera { position: canvas / 2.0, zoom: 1.0, canvas, shaking: 0.0, shake_angle: 0.0 }
    }

    /// Moves `amount` of the way to `target`. In each tick, 0.1 glides and 1 keeps it in the middle.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball += game.direction() * 5.0;
    /// game.camera.follow(model.ball, 0.05);
    /// # }
    /// ```
    pub fn follow(&mut self, target: Vec2, amount: f32) {
        let amount = constrain(amount, 0.0, 1.0);
        self.position = self.position * (1.0 - amount) + target * amount;
    }

    /// Shakes the picture by this many pixels, and less in each later tick. The mouse does not shake.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::Space) {
    ///     game.camera.shake(12.0);
    /// }
    /// # }
    /// ```
    pub fn shake(&mut self, pixels: f32) {
        self.shaking = self.shaking.max(pixels).min(1000.0);
    }

    /// The width and the height of the part of the world that it shows.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// game.camera.zoom = 2.0;
    /// model.score = game.camera.size().x as u32;
    /// # }
    /// ```
    pub fn size(&self) -> Vec2 {
        self.canvas / self.scale()
    }

    pub(crate) fn calm_down(&mut self) {
        self.shaking = if self.shaking > 0.5 { self.shaking * 0.85 } else { 0.0 };
        // 2.4 radians is the golden angle, so no two jolts go the same way.
        self.shake_angle = if self.shaking > 0.0 { self.shake_angle + 2.4 } else { 0.0 };
    }

    pub(crate) fn world_point(&self, on_canvas: Vec2) -> Vec2 {
        (on_canvas - self.origin()) / self.scale()
    }

    pub(crate) fn canvas_point(&self, in_world: Vec2) -> Vec2 {
        in_world * self.scale() + self.origin()
    }

    /// From the world to canvas pixels, with the shake.
    pub(crate) fn transform(&self) -> Affine2 {
        let translation = self.origin() + from_angle(self.shake_angle + 1.0) * self.shaking;
        Affine2 { matrix2: Mat2::from_diagonal(vec2(self.scale(), self.scale())), translation }
    }

    /// Where the world's origin is on the canvas.
    fn origin(&self) -> Vec2 {
        self.canvas / 2.0 - self.position * self.scale()
    }

    fn scale(&self) -> f32 {
        constrain(self.zoom, 0.01, 100.0)
    }
}
