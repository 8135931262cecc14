//! Basic types and maths. They do not depend on the tick loop, so any nannou app can use them.

pub mod camera;
pub mod color;
pub mod direction;
pub mod input;
pub mod key;
pub mod maths;
pub mod noise;
pub mod palette;
pub mod sprite_colors;
pub mod state;
pub mod suggest;

/// How many times a second `update` runs.
pub const TICKS_PER_SECOND: u32 = 60;

/// The names from this module that a sketch can use.
pub mod prelude {
    pub use super::camera::Camera;
    pub use super::color::{Color, gray, hex, hsb, lerp_color, rgb, rgba};
    pub use super::direction::Direction;
    pub use super::input::Input;
    pub use super::key::Key;
    pub use super::maths::*;
    pub use super::noise::{noise, noise_2d, noise_3d, noise_loop, noise_with};
    pub use super::palette::*;
    pub use super::state::State;
    pub use serde_json::json;
}
