//! Boxes that stop other boxes, and that may move: walls, crates and lifts.

use crate::axis::Axis;
use sketchcade::prelude::*;

/// A box this many pixels above or into a lift still stands on it.
const STANDING_GAP: f32 = 0.5;

impl Hitbox {
    /// Moves this box by `velocity`, however fast, and slides it along `boxes`. The part of the velocity that
    /// runs into one becomes 0. A box that has moved into this one pushes it out first.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let floor = Hitbox::new(vec2(150.0, 170.0), vec2(300.0, 20.0));
    /// let mut hero = Hitbox::new(vec2(10.0, 10.0), vec2(20.0, 20.0));
    /// for _ in 0..10 {
    ///     hero.slide(&mut vec2(26.0, 26.0), &[floor]);
    ///     canvas.hitbox(hero);
    /// }
    /// canvas.hitbox(floor);
    /// ```
    pub fn slide(&mut self, velocity: &mut Vec2, boxes: &[Hitbox]) -> Bumps {
        let before = *velocity;
        self.leave(boxes);
        for axis in [Axis::X, Axis::Y] {
            let distance = axis.of(*velocity);
            let stop = self.stop_among(boxes, axis, distance);
            let centre = stop.unwrap_or(axis.of(self.position) + distance);
            axis.set(&mut self.position, centre);
            if stop.is_some() {
                axis.set(velocity, 0.0);
            }
        }
        self.note_tested();
        Bumps::of(before - *velocity)
    }

    /// Moves this box to a new place. If `rider` stands on it, the rider goes along. Call it before the rider
    /// slides.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut lift = Hitbox::new(vec2(60.0, 170.0), vec2(80.0, 20.0));
    /// let mut hero = Hitbox::new(vec2(60.0, 140.0), vec2(40.0, 40.0));
    /// lift.carry(
    ///     to_and_fro(vec2(60.0, 170.0), vec2(240.0, 80.0), canvas.tick(), 180),
    ///     &mut hero,
    /// );
    /// canvas.hitbox(lift);
    /// canvas.image_on(&sprite(sprites::HERO), hero);
    /// ```
    pub fn carry(&mut self, to: Vec2, rider: &mut Hitbox) {
        let is_on_top = (rider.bottom() - self.top()).abs() < STANDING_GAP;
        if is_on_top && self.depth(*rider).x > self.skin() {
            rider.position += to - self.position;
        }
        self.position = to;
    }

    /// Moves out of each of `boxes` by the shortest way.
    pub(crate) fn leave(&mut self, boxes: &[Hitbox]) {
        for other in boxes {
            let depth = other.depth(*self).min_element();
            if let Some(side) = other.side_hit_by(*self).filter(|_| depth > self.skin()) {
                self.position += side.vector() * depth;
            }
        }
    }

    /// Where along `axis` this box's centre stops, if one of `boxes` is in the way within `distance`.
    pub(crate) fn stop_among(&self, boxes: &[Hitbox], axis: Axis, distance: f32) -> Option<f32> {
        let way = distance.signum();
        let mut nearest: Option<f32> = None;
        for other in boxes {
            let depth = self.depth(*other);
            let is_in_line = axis.other().of(depth) > self.skin();
            let is_ahead = axis.of(other.position - self.position) * distance > 0.0;
            let gap = -axis.of(depth);
            if is_in_line && is_ahead && gap > -self.skin() && gap <= nearest.unwrap_or(distance.abs()) {
                nearest = Some(gap);
            }
        }
        nearest.map(|gap| axis.of(self.position) + gap * way)
    }

    /// An overlap thinner than this many pixels is only a rounding error.
    fn skin(&self) -> f32 {
        0.01 + self.position.abs().max_element() * 4.0 * f32::EPSILON
    }
}
