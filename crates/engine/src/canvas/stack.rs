//! Saving the style and the transform, and going back to them.

use super::Canvas;
use super::style::Style;
use super::transform::Transform;
use std::panic::Location;

/// The limit is deeper than any finite recursion needs. It stops a `push` in an endless loop from using up
/// memory.
const DEEPEST: usize = 100_000;

/// The saved styles and transforms, each with the line of the sketch that saved it.
#[derive(Clone, Default)]
pub(super) struct Stacks {
    whole: Vec<(Style, Transform, &'static Location<'static>)>,
    matrices: Vec<(Transform, &'static Location<'static>)>,
}

impl Stacks {
    pub fn clear(&mut self) {
        self.whole.clear();
        self.matrices.clear();
    }
}

impl Canvas {
    /// Saves the style and the transform, until the next [`pop`](Canvas::pop).
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.push();
    /// canvas.fill(CORAL);
    /// canvas.translate(120.0, 0.0);
    /// canvas.circle(90.0, 100.0, 80.0);
    /// canvas.pop();
    /// canvas.circle(90.0, 100.0, 80.0);
    /// ```
    #[track_caller]
    pub fn push(&mut self) {
        if self.stacks.whole.len() < DEEPEST {
            self.stacks.whole.push((self.style, self.transform, Location::caller()));
        }
    }

    /// Goes back to the style and the transform of the last [`push`](Canvas::push).
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.push();
    /// canvas.scale(2.0);
    /// canvas.circle(50.0, 50.0, 50.0);
    /// canvas.pop();
    /// canvas.circle(220.0, 100.0, 50.0);
    /// ```
    #[track_caller]
    pub fn pop(&mut self) {
        self.checksum.add_name("pop");
        match self.stacks.whole.pop() {
            Some((style, transform, _)) => (self.style, self.transform) = (style, transform),
            None => self.warn_at(Location::caller(), "pop", "has no `push`"),
        }
    }

    /// Saves the transform alone, until the next [`pop_matrix`](Canvas::pop_matrix).
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.push_matrix();
    /// canvas.rotate(0.3);
    /// canvas.square(80.0, 30.0, 70.0);
    /// canvas.pop_matrix();
    /// canvas.square(180.0, 65.0, 70.0);
    /// ```
    #[track_caller]
    pub fn push_matrix(&mut self) {
        if self.stacks.matrices.len() < DEEPEST {
            self.stacks.matrices.push((self.transform, Location::caller()));
        }
    }

    /// Goes back to the transform of the last [`push_matrix`](Canvas::push_matrix), and leaves the style alone.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.push_matrix();
    /// canvas.translate(120.0, 0.0);
    /// canvas.fill(CORAL);
    /// canvas.circle(90.0, 100.0, 80.0);
    /// canvas.pop_matrix();
    /// canvas.circle(90.0, 100.0, 40.0);
    /// ```
    #[track_caller]
    pub fn pop_matrix(&mut self) {
        self.checksum.add_name("pop_matrix");
        match self.stacks.matrices.pop() {
            Some((transform, _)) => self.transform = transform,
            None => self.warn_at(Location::caller(), "pop_matrix", "has no `push_matrix`"),
        }
    }

    pub(super) fn warn_of_unpopped(&self) {
        if let Some((.., place)) = self.stacks.whole.first() {
            self.warn_at(place, "push", "has no `pop`");
        }
        if let Some((_, place)) = self.stacks.matrices.first() {
            self.warn_at(place, "push_matrix", "has no `pop_matrix`");
        }
    }
}
