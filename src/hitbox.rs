//! Upright rectangles, and whether they touch.

use sketchcade::prelude::*;
use std::borrow::Borrow;

/// An upright rectangle. Two that only share an edge do not overlap.
///
/// A parameter of type `impl Borrow<Hitbox>` accepts both `hitbox` and `&hitbox`, so a missing or extra `&` is
/// not an error. Inside the function, `.borrow()` turns either one into a `&Hitbox`.
///
/// ```
/// # use sketchcade::prelude::*;
/// let brick = Hitbox::new(vec2(100.0, 50.0), vec2(60.0, 20.0));
/// let ball = Hitbox::new(vec2(90.0, 63.0), vec2(10.0, 10.0));
/// assert!(brick.overlaps(ball) && brick.contains(vec2(70.0, 40.0)));
/// assert_eq!(brick.side_hit_by(ball), Some(Direction::Down));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Hitbox {
    /// The centre.
    pub position: Vec2,
    /// The width and the height.
    pub size: Vec2,
}

impl Hitbox {
    /// A box around `position`.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// canvas.hitbox(block);
    /// ```
    pub const fn new(position: Vec2, size: Vec2) -> Hitbox {
        Hitbox { position, size }
    }

    /// The x of its left edge.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// canvas.hitbox(block);
    /// canvas.line(block.left(), 0.0, block.left(), 200.0);
    /// ```
    pub fn left(&self) -> f32 {
        self.top_left().x
    }

    /// The x of its right edge.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// canvas.hitbox(block);
    /// canvas.line(block.right(), 0.0, block.right(), 200.0);
    /// ```
    pub fn right(&self) -> f32 {
        self.bottom_right().x
    }

    /// The y of its top edge.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// canvas.hitbox(block);
    /// canvas.line(0.0, block.top(), 300.0, block.top());
    /// ```
    pub fn top(&self) -> f32 {
        self.top_left().y
    }

    /// The y of its bottom edge.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// canvas.hitbox(block);
    /// canvas.line(0.0, block.bottom(), 300.0, block.bottom());
    /// ```
    pub fn bottom(&self) -> f32 {
        self.bottom_right().y
    }

    /// Is the point inside? The left and top edges count, so a point is in only one of two neighbours.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// if block.contains(canvas.mouse()) {
    ///     canvas.fill(CORAL);
    /// }
    /// canvas.hitbox(block);
    /// ```
    pub fn contains(&self, point: Vec2) -> bool {
        self.note_tested();
        (self.left()..self.right()).contains(&point.x) && (self.top()..self.bottom()).contains(&point.y)
    }

    /// Do the two boxes overlap?
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// let hand = Hitbox::new(canvas.mouse(), vec2(60.0, 60.0));
    /// if block.overlaps(hand) {
    ///     canvas.fill(CORAL);
    /// }
    /// canvas.hitbox(block);
    /// canvas.hitbox(hand);
    /// ```
    pub fn overlaps(&self, other: impl Borrow<Hitbox>) -> bool {
        let other = *other.borrow();
        self.note_tested();
        other.note_tested();
        let depth = self.depth(other);
        depth.x > 0.0 && depth.y > 0.0
    }

    /// Does it overlap a circle that is `across` wide?
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// if block.overlaps_circle(vec2(220.0, 140.0), 60.0) {
    ///     canvas.fill(CORAL);
    /// }
    /// canvas.hitbox(block);
    /// canvas.circle(220.0, 140.0, 60.0);
    /// ```
    pub fn overlaps_circle(&self, centre: Vec2, across: f32) -> bool {
        self.note_tested();
        let nearest = centre.max(self.top_left()).min(self.bottom_right());
        nearest.distance(centre) < across.abs() / 2.0
    }

    /// The side of this box that is the other's shortest way out. `Up` is the top. It is `None` if they do not
    /// overlap. Near a corner the other may have come in by another side, so bounce with [`Hitbox::bounce`].
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// let ball = Hitbox::new(vec2(170.0, 62.0), vec2(20.0, 20.0));
    /// canvas.hitbox(block);
    /// canvas.hitbox(ball);
    /// canvas.text(format!("{:?}", block.side_hit_by(ball)), 20.0, 180.0);
    /// ```
    pub fn side_hit_by(&self, other: impl Borrow<Hitbox>) -> Option<Direction> {
        let other = *other.borrow();
        if !self.overlaps(other) {
            return None;
        }
        let depth = self.depth(other);
        let gap = other.position - self.position;
        let side = if depth.x < depth.y {
            if gap.x < 0.0 { Direction::Left } else { Direction::Right }
        } else if gap.y > 0.0 {
            Direction::Down
        } else {
            Direction::Up
        };
        Some(side)
    }

    /// As [`Hitbox::side_hit_by`], for a circle that is `across` wide.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// canvas.hitbox(block);
    /// canvas.circle(215.0, 100.0, 30.0);
    /// canvas.text(
    ///     format!("{:?}", block.side_hit_by_circle(vec2(215.0, 100.0), 30.0)),
    ///     20.0,
    ///     180.0,
    /// );
    /// ```
    pub fn side_hit_by_circle(&self, centre: Vec2, across: f32) -> Option<Direction> {
        if !self.overlaps_circle(centre, across) {
            return None;
        }
        self.side_hit_by(Hitbox::new(centre, vec2(across, across)))
    }

    /// Moves the box back onto a canvas or a map of this size, if any part is outside. A box that is too large
    /// is centred.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut hand = Hitbox::new(canvas.mouse(), vec2(80.0, 80.0));
    /// hand.stay_inside(vec2(300.0, 200.0));
    /// canvas.hitbox(hand);
    /// ```
    pub fn stay_inside(&mut self, size: Vec2) {
        let half = self.half().min(size / 2.0);
        self.position = self.position.max(half).min(size - half);
    }

    /// Lets *Hitboxes* in the panel outline this box.
    pub(crate) fn note_tested(&self) {
        crate::helping::note_tested(self.position, self.size);
    }

    pub(crate) fn top_left(&self) -> Vec2 {
        self.position - self.half()
    }

    pub(crate) fn bottom_right(&self) -> Vec2 {
        self.position + self.half()
    }

    /// Half the width and half the height. Neither is negative, even if the size is.
    pub(crate) fn half(&self) -> Vec2 {
        self.size.abs() / 2.0
    }

    /// How many pixels the two boxes overlap along x and along y. A value below 0 is a gap.
    pub(crate) fn depth(&self, other: Hitbox) -> Vec2 {
        self.half() + other.half() - (other.position - self.position).abs()
    }
}
