//! The four ways to steer.

use super::key::Key;
use super::maths::{Vec2, vec2};
use serde::Serialize;

/// One of the four ways across a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// The left arrow, or A.
    Left,
    /// The right arrow, or D.
    Right,
    /// The up arrow, or W.
    Up,
    /// The down arrow, or S.
    Down,
}

impl Direction {
    /// All four.
    pub const ALL: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

    /// The way back.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let back = Direction::Left.opposite();
    /// canvas.text(format!("{back:?}"), 20.0, 100.0);
    /// ```
    pub fn opposite(self) -> Direction {
        match self {
            Direction::Left => Direction::Right,
            Direction::Right => Direction::Left,
            Direction::Up => Direction::Down,
            Direction::Down => Direction::Up,
        }
    }

    /// One step this way, with y down.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// for way in Direction::ALL {
    ///     let place = vec2(150.0, 100.0) + way.vector() * 60.0;
    ///     canvas.circle(place.x, place.y, 40.0);
    /// }
    /// ```
    pub fn vector(self) -> Vec2 {
        match self {
            Direction::Left => vec2(-1.0, 0.0),
            Direction::Right => vec2(1.0, 0.0),
            Direction::Up => vec2(0.0, -1.0),
            Direction::Down => vec2(0.0, 1.0),
        }
    }

    /// The arrow and the letter that steer this way.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let [arrow, letter] = Direction::Up.keys();
    /// canvas.text(format!("{arrow:?} or {letter:?}"), 20.0, 100.0);
    /// ```
    pub fn keys(self) -> [Key; 2] {
        crate::runtime::asked::Asked::note(|asked| asked.either_set = true);
        [[Key::Left, Key::A], [Key::Right, Key::D], [Key::Up, Key::W], [Key::Down, Key::S]][self as usize]
    }
}
