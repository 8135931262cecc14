//! Processing-style sketches for teaching game programming.
//!
//! A sketch is a `Model` and three functions: `model` makes it, `update` changes it 60 times a
//! second, and `view` draws it. Start from [`sketch`], then see [`Game`] and [`Canvas`].
//!
//! ```no_run
#![doc = include_str!("../sketches/hello.rs")]
//! ```
//!
//! Everywhere, the origin is top left, y points down, lengths are canvas pixels, times are ticks,
//! and angles are radians that turn clockwise.
#![warn(missing_docs)]

// Its printing macros replace the standard ones, which panic on a closed pipe.
#[macro_use]
extern crate anstream;

mod controls;
mod graphics;
mod keyboard;
mod nannou_draw;
mod quoting;
mod sound;

pub use controls::NannouInput;
pub use nannou;
pub use prelude::*;
pub use rand;

/// What the `sketchcade` command shares with the sketches that it runs. It changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::graphics::{NO_DISPLAY, NO_GRAPHICS, any_adapter, try_display};
    pub use crate::quoting::for_shell;
    pub use crate::sound::try_sound;
}

/// Everything that a sketch needs: `use sketchcade::prelude::*;`
pub mod prelude {
    pub use crate::nannou_draw::NannouDraw;
    pub use sketchcade_engine::prelude::*;
}
