//! The part of the world that a camera shows.

use sketchcade::prelude::*;

/// Gives a [`Camera`] the methods that work with its view as a box.
///
/// ```
/// # use sketchcade::prelude::*;
/// let mut camera = Camera::new(vec2(600.0, 400.0));
/// camera.zoom = 2.0;
/// camera.follow(vec2(1000.0, 0.0), 1.0);
/// camera.stay_inside(vec2(2000.0, 400.0));
/// assert_eq!(camera.position, vec2(1000.0, 100.0));
/// assert_eq!(camera.area().left(), 850.0);
/// ```
pub trait CameraArea {
    /// The part of the world that the camera shows.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball += game.direction() * 5.0;
    /// if !game.camera.area().contains(model.ball) {
    ///     game.lose();
    /// }
    /// # }
    /// ```
    fn area(&self) -> Hitbox;

    /// Moves the camera so that it shows nothing outside a world of this size. A smaller world is centred.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball += game.direction() * 5.0;
    /// game.camera.follow(model.ball, 0.1);
    /// game.camera.stay_inside(vec2(1200.0, 400.0));
    /// # }
    /// ```
    fn stay_inside(&mut self, size: Vec2);
}

impl CameraArea for Camera {
    fn area(&self) -> Hitbox {
        Hitbox::new(self.position, self.size())
    }

    fn stay_inside(&mut self, size: Vec2) {
        let mut area = self.area();
        area.stay_inside(size);
        self.position = area.position;
    }
}
