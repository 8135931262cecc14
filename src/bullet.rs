//! The bullets of a shooting game.

use sketchcade::prelude::*;

/// Something that flies straight, and remembers the path that it just flew.
/// A [`Watch`] shows only its position.
///
/// ```
/// # use sketchcade::prelude::*;
/// let enemies = [Enemy::new(vec2(150.0, 0.0)), Enemy::new(vec2(80.0, 10.0))];
/// let mut bullet = Bullet::new(vec2(0.0, 0.0), vec2(1.0, 0.0));
/// bullet.fly(200.0);
/// assert_eq!(bullet.first_hit(&enemies, 30.0), Some(1));
/// assert!(!bullet.is_inside(vec2(100.0, 100.0), 10.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "Vec2")]
pub struct Bullet {
    /// The centre.
    pub position: Vec2,
    /// Its own copy of the aim, with length 1.
    pub direction: Vec2,
    /// Where its last flight began.
    pub previous: Vec2,
}

impl Bullet {
    /// A bullet at `position` that will fly along `direction`.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let bullet = Bullet::new(vec2(30.0, 100.0), vec2(1.0, 0.0));
    /// canvas.circle(bullet.position.x, bullet.position.y, 12.0);
    /// ```
    pub fn new(position: Vec2, direction: Vec2) -> Bullet {
        Bullet { position, direction: normalize(direction), previous: position }
    }

    /// Moves `speed` pixels along its direction.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut bullet = Bullet::new(vec2(30.0, 100.0), vec2(1.0, 0.0));
    /// for _ in 0..8 {
    ///     bullet.fly(28.0);
    ///     canvas.circle(bullet.position.x, bullet.position.y, 12.0);
    /// }
    /// ```
    pub fn fly(&mut self, speed: f32) {
        self.previous = self.position;
        self.position += self.direction * speed;
    }

    /// The index of the first enemy along the path just flown whose centre is within `reach` of it.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut bullet = Bullet::new(vec2(30.0, 100.0), vec2(1.0, 0.0));
    /// let enemies = [Enemy::new(vec2(60.0, 20.0)), Enemy::new(vec2(200.0, 100.0))];
    /// bullet.fly(250.0);
    /// canvas.text(format!("{:?}", bullet.first_hit(&enemies, 20.0)), 20.0, 100.0);
    /// ```
    pub fn first_hit(&self, enemies: &[Enemy], reach: f32) -> Option<usize> {
        let path = self.position - self.previous;
        let way = normalize(path);
        let length = path.length();
        let mut first = None;
        let mut first_along = 0.0;
        for (index, enemy) in enemies.iter().enumerate() {
            // How many pixels along the path the bullet passes the enemy.
            let along = (enemy.position - self.previous).dot(way);
            let nearest_point = self.previous + way * constrain(along, 0.0, length);
            let is_hit = enemy.position.distance_squared(nearest_point) <= reach * reach;
            // `total_cmp` puts any two floats in order, even one that is not a number.
            if is_hit && (first.is_none() || along.total_cmp(&first_along).is_lt()) {
                first = Some(index);
                first_along = along;
            }
        }
        first
    }

    /// Is it on a canvas of this size, or at most `margin` outside?
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut bullet = Bullet::new(vec2(30.0, 100.0), vec2(1.0, 0.0));
    /// while bullet.is_inside(vec2(300.0, 200.0), 0.0) {
    ///     canvas.circle(bullet.position.x, bullet.position.y, 12.0);
    ///     bullet.fly(28.0);
    /// }
    /// ```
    pub fn is_inside(&self, canvas: Vec2, margin: f32) -> bool {
        let (x, y) = (self.position.x, self.position.y);
        x >= -margin && y >= -margin && x <= canvas.x + margin && y <= canvas.y + margin
    }
}

impl From<Bullet> for Vec2 {
    fn from(bullet: Bullet) -> Vec2 {
        bullet.position
    }
}
