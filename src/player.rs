//! The player of a shooting game.

use sketchcade::prelude::*;

/// Someone who walks, and faces one of four ways.
/// A [`Watch`] shows only its position.
///
/// ```
/// # use sketchcade::prelude::*;
/// let mut player = Player::new(vec2(30.0, 100.0), 50.0);
/// player.walk(vec2(-1.0, 0.0), 20.0);
/// player.stay_inside(vec2(600.0, 400.0));
/// assert_eq!(player.position, vec2(25.0, 100.0));
/// assert_eq!(player.facing, vec2(-1.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
// This makes the panel show a player as a `Vec2`, by the `From` at the end of this file.
#[serde(into = "Vec2")]
pub struct Player {
    /// The centre.
    pub position: Vec2,
    /// Up, down, left or right, with length 1.
    pub facing: Vec2,
    /// The width and the height.
    pub size: f32,
}

impl Player {
    /// A player who faces up.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let player = Player::new(vec2(150.0, 100.0), 60.0);
    /// canvas.circle(player.position.x, player.position.y, player.size);
    /// ```
    pub fn new(position: Vec2, size: f32) -> Player {
        Player { position, facing: vec2(0.0, -1.0), size }
    }

    /// Moves `speed` pixels along `direction`, and faces that way. Up or down wins over left or right.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut player = Player::new(vec2(150.0, 100.0), 60.0);
    /// player.walk(canvas.direction(), 50.0);
    /// canvas.circle(player.position.x, player.position.y, player.size);
    /// ```
    pub fn walk(&mut self, direction: Vec2, speed: f32) {
        self.position += normalize(direction) * speed;
        if direction.y != 0.0 {
            self.facing = vec2(0.0, direction.y.signum());
        } else if direction.x != 0.0 {
            self.facing = vec2(direction.x.signum(), 0.0);
        }
    }

    /// Moves the player back onto a canvas of this size, if any part is outside.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut player = Player::new(canvas.mouse(), 60.0);
    /// player.stay_inside(vec2(300.0, 200.0));
    /// canvas.circle(player.position.x, player.position.y, player.size);
    /// ```
    pub fn stay_inside(&mut self, size: Vec2) {
        let half = self.size / 2.0;
        self.position.x = constrain(self.position.x, half, size.x - half);
        self.position.y = constrain(self.position.y, half, size.y - half);
    }
}

impl From<Player> for Vec2 {
    fn from(player: Player) -> Vec2 {
        player.position
    }
}
