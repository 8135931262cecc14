//! A box that bounces among other boxes.

use sketchcade::prelude::*;
use std::cmp::Ordering;

/// An overlap thinner than this many pixels is only a rounding error, and is ignored.
const SKIN: f32 = 0.01;

/// What [`Hitbox::bounce`] hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounce {
    /// The place in the list of the box that was hit.
    pub index: usize,
    /// Which side of that box was hit. `Up` is its top.
    pub side: Direction,
}

/// Where a move first meets a wall.
struct Contact {
    /// How much of the move is made before the contact, from 0 to 1.
    time: f32,
    /// The moving box's position when it touches the wall.
    position: Vec2,
    /// The side of the wall that is touched.
    side: Direction,
    /// Whether the two boxes meet exactly corner to corner.
    is_corner: bool,
}

impl Contact {
    /// At the same time, a side comes before a corner. So a box bounces flat where two walls join.
    fn comes_before(&self, other: &Contact) -> bool {
        match self.time.total_cmp(&other.time) {
            Ordering::Less => true,
            Ordering::Equal => other.is_corner && !self.is_corner,
            Ordering::Greater => false,
        }
    }
}

impl Hitbox {
    /// Moves this box by `velocity`, however fast. If it meets one of the `walls`, it bounces off the side
    /// that it came to, and `velocity` turns. It bounces at most once in a call.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let wall = Hitbox::new(vec2(250.0, 100.0), vec2(20.0, 200.0));
    /// let mut ball = Hitbox::new(vec2(100.0, 20.0), vec2(12.0, 12.0));
    /// let mut velocity = vec2(20.0, 10.0);
    /// for _ in 0..16 {
    ///     ball.bounce(&mut velocity, &[wall]);
    ///     canvas.hitbox(ball);
    /// }
    /// canvas.hitbox(wall);
    /// ```
    pub fn bounce(&mut self, velocity: &mut Vec2, walls: &[Hitbox]) -> Option<Bounce> {
        let (index, contact) = self.move_until_contact(*velocity, walls)?;
        let side = contact.side;
        // This reverses the part of the velocity that points into the wall.
        *velocity -= side.vector() * 2.0 * velocity.dot(side.vector());
        // The rest of this tick's move goes the new way.
        self.move_until_contact(*velocity * (1.0 - contact.time), walls);
        Some(Bounce { index, side })
    }

    /// Moves by `step`, or as far as the first wall in the way. Returns that wall's index, and the contact.
    fn move_until_contact(&mut self, step: Vec2, walls: &[Hitbox]) -> Option<(usize, Contact)> {
        let mut first: Option<(usize, Contact)> = None;
        for (index, wall) in walls.iter().enumerate() {
            let Some(contact) = self.contact(step, *wall) else { continue };
            let is_first = match &first {
                Some((_, earliest)) => contact.comes_before(earliest),
                None => true,
            };
            if is_first {
                first = Some((index, contact));
            }
        }
        match &first {
            Some((_, contact)) => self.position = contact.position,
            None => self.position += step,
        }
        first
    }

    /// Where a move by `step` would meet `wall`, if it does.
    fn contact(&self, step: Vec2, wall: Hitbox) -> Option<Contact> {
        self.note_tested();
        wall.note_tested();
        let gap = wall.position - self.position;
        // The distance between the two centres when the boxes just touch, along x and along y.
        let touching = self.half() + wall.half();
        let reach = touching - Vec2::splat(SKIN);
        if gap.x.abs() < reach.x && gap.y.abs() < reach.y {
            // The wall has moved onto this box. The box bounces only if it is heading deeper in.
            let side = wall.side_hit_by(self)?;
            if step.dot(side.vector()) < 0.0 {
                return Some(Contact { time: 0.0, position: self.position, side, is_corner: false });
            }
            return None;
        }
        // The times at which the boxes begin and stop overlapping, along x and along y. Where the step is 0,
        // these times are infinite.
        let enters = (gap - reach * step.signum()) / step;
        let leaves = (gap + reach * step.signum()) / step;
        // The boxes meet when they overlap along both x and y, so the later time counts.
        let is_from_side = enters.x > enters.y;
        let time = if is_from_side { enters.x } else { enters.y };
        let meets = (0.0..=1.0).contains(&time) && time < leaves.x && time < leaves.y;
        if !meets {
            return None;
        }
        let mut position = self.position + step * time;
        let side;
        if is_from_side {
            position.x = wall.position.x - touching.x * step.x.signum();
            side = if step.x > 0.0 { Direction::Left } else { Direction::Right };
        } else {
            position.y = wall.position.y - touching.y * step.y.signum();
            side = if step.y > 0.0 { Direction::Up } else { Direction::Down };
        }
        Some(Contact { time, position, side, is_corner: enters.x == enters.y })
    }
}
