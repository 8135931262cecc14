//! The cast of a shooting game. Each is watched as its position.

use super::maths::{Vec2, constrain, normalize, vec2};
use serde::{Serialize, Serializer};

/// Someone who walks, and faces one of four ways.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// let mut player = Player::new(vec2(30.0, 100.0), 50.0);
/// player.walk(vec2(-1.0, 0.0), 20.0);
/// player.stay_inside(vec2(600.0, 400.0));
/// assert_eq!(player.position, vec2(25.0, 100.0));
/// assert_eq!(player.facing, vec2(-1.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub fn new(position: Vec2, size: f32) -> Player {
        Player { position, facing: vec2(0.0, -1.0), size }
    }

    /// Moves `speed` pixels along `direction`, and faces that way. Up or down wins over left or right.
    pub fn walk(&mut self, direction: Vec2, speed: f32) {
        self.position += normalize(direction) * speed;
        if direction.y != 0.0 {
            self.facing = vec2(0.0, direction.y.signum());
        } else if direction.x != 0.0 {
            self.facing = vec2(direction.x.signum(), 0.0);
        }
    }

    /// Steps back until wholly on a canvas of this size.
    pub fn stay_inside(&mut self, canvas: Vec2) {
        let half = self.size / 2.0;
        self.position.x = constrain(self.position.x, half, canvas.x - half);
        self.position.y = constrain(self.position.y, half, canvas.y - half);
    }
}

/// Something that chases.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// let mut enemy = Enemy::new(vec2(0.0, 0.0));
/// enemy.chase(vec2(30.0, 40.0), 5.0);
/// assert_eq!(enemy.position, vec2(3.0, 4.0));
/// assert!(enemy.is_near(vec2(30.0, 40.0), 45.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy {
    /// The centre.
    pub position: Vec2,
}

impl Enemy {
    /// An enemy at `position`.
    pub fn new(position: Vec2) -> Enemy {
        Enemy { position }
    }

    /// Moves `speed` pixels straight at `target`, and never past it.
    pub fn chase(&mut self, target: Vec2, speed: f32) {
        let gap = target - self.position;
        self.position += normalize(gap) * speed.min(gap.length());
    }

    /// Is its centre within `reach` of `point`?
    pub fn is_near(&self, point: Vec2, reach: f32) -> bool {
        self.position.distance(point) <= reach
    }
}

/// Something that flies straight, and remembers the path that it just flew.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// let enemies = [Enemy::new(vec2(150.0, 0.0)), Enemy::new(vec2(80.0, 10.0))];
/// let mut bullet = Bullet::new(vec2(0.0, 0.0), vec2(1.0, 0.0));
/// bullet.fly(200.0);
/// assert_eq!(bullet.first_hit(&enemies, 30.0), Some(1));
/// assert!(!bullet.is_inside(vec2(100.0, 100.0), 10.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub fn new(position: Vec2, direction: Vec2) -> Bullet {
        Bullet { position, direction: normalize(direction), previous: position }
    }

    /// Moves `speed` pixels along its direction.
    pub fn fly(&mut self, speed: f32) {
        self.previous = self.position;
        self.position += self.direction * speed;
    }

    /// The index of the first enemy along the path just flown whose centre is within `reach` of it.
    pub fn first_hit(&self, enemies: &[Enemy], reach: f32) -> Option<usize> {
        let path = self.position - self.previous;
        let (way, length) = (normalize(path), path.length());
        let hits = enemies.iter().enumerate().filter_map(|(index, enemy)| {
            let along = (enemy.position - self.previous).dot(way);
            let nearest = self.previous + way * constrain(along, 0.0, length);
            (enemy.position.distance_squared(nearest) <= reach * reach).then_some((index, along))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Is it on a canvas of this size, or at most `margin` outside?
    pub fn is_inside(&self, canvas: Vec2, margin: f32) -> bool {
        let (x, y) = (self.position.x, self.position.y);
        x >= -margin && y >= -margin && x <= canvas.x + margin && y <= canvas.y + margin
    }
}

macro_rules! watched_as_position {
    ($($actor:ty),*) => {$(
        impl Serialize for $actor {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.position.serialize(serializer)
            }
        }
    )*};
}

watched_as_position!(Player, Enemy, Bullet);
