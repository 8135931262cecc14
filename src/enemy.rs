//! The enemies of a shooting game.

use sketchcade::prelude::*;

/// Something that chases.
/// A [`Watch`] shows only its position.
///
/// ```
/// # use sketchcade::prelude::*;
/// let mut enemy = Enemy::new(vec2(0.0, 0.0));
/// enemy.chase(vec2(30.0, 40.0), 5.0);
/// assert_eq!(enemy.position, vec2(3.0, 4.0));
/// assert!(enemy.is_near(vec2(30.0, 40.0), 45.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "Vec2")]
pub struct Enemy {
    /// The centre.
    pub position: Vec2,
}

impl Enemy {
    /// An enemy at `position`.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let enemy = Enemy::new(vec2(150.0, 100.0));
    /// canvas.circle(enemy.position.x, enemy.position.y, 40.0);
    /// ```
    pub fn new(position: Vec2) -> Enemy {
        Enemy { position }
    }

    /// Moves `speed` pixels straight at `target`, and never past it.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut enemy = Enemy::new(vec2(280.0, 180.0));
    /// for _ in 0..8 {
    ///     enemy.chase(canvas.mouse(), 30.0);
    ///     canvas.circle(enemy.position.x, enemy.position.y, 20.0);
    /// }
    /// ```
    pub fn chase(&mut self, target: Vec2, speed: f32) {
        let gap = target - self.position;
        self.position += normalize(gap) * speed.min(gap.length());
    }

    /// Is its centre within `reach` of `point`?
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let enemy = Enemy::new(vec2(150.0, 100.0));
    /// if enemy.is_near(canvas.mouse(), 60.0) {
    ///     canvas.fill(CORAL);
    /// }
    /// canvas.circle(150.0, 100.0, 120.0);
    /// ```
    pub fn is_near(&self, point: Vec2, reach: f32) -> bool {
        self.position.distance(point) <= reach
    }
}

impl From<Enemy> for Vec2 {
    fn from(enemy: Enemy) -> Vec2 {
        enemy.position
    }
}
