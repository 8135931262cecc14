//! Lets one piece of code work along x or along y.

use sketchcade::prelude::*;

/// `X` goes across the columns, and `Y` goes down the rows.
#[derive(Clone, Copy)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub fn other(self) -> Axis {
        match self {
            Axis::X => Axis::Y,
            Axis::Y => Axis::X,
        }
    }

    /// The vector's x or y.
    pub fn of(self, vector: Vec2) -> f32 {
        match self {
            Axis::X => vector.x,
            Axis::Y => vector.y,
        }
    }

    /// Changes the vector's x or y.
    pub fn set(self, vector: &mut Vec2, value: f32) {
        match self {
            Axis::X => vector.x = value,
            Axis::Y => vector.y = value,
        }
    }

    /// The cell that is number `along` on this axis, and number `beside` on the other axis.
    pub fn cell(self, along: i32, beside: i32) -> Cell {
        match self {
            Axis::X => cell(along, beside),
            Axis::Y => cell(beside, along),
        }
    }
}
