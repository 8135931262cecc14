//! Plain values and helpers. They know nothing of the tick loop, so any nannou app can use them.

pub mod actors;
pub mod color;
pub mod disk;
pub mod grid;
pub mod input;
pub mod key;
pub mod maths;
pub mod noise;
pub mod palette;
pub mod steps;
