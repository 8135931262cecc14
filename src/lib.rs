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

mod canvas;
mod kit;
mod launch;
mod machine;
mod picture;
mod raster;
mod tick;
mod window;

pub use nannou;
pub use prelude::*;
pub use rand;
#[doc(hidden)]
pub use tick::tweak::{Declaration, Tweak, Tweakable};
pub use window::controls::NannouInput;

/// What the `sketchcade` command shares with the sketches that it runs. It changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::canvas::font::can_draw;
    pub use crate::machine::files::{check_writable, read_text, write_new, write_whole};
    pub use crate::machine::graphics::{NO_DISPLAY, NO_GRAPHICS, any_adapter, try_display};
    pub use crate::machine::interrupt::Interrupt;
    pub use crate::machine::speaker::try_sound;
    pub use crate::tick::suggest::unknown;
    pub use crate::window::link::Message;
    pub use crate::window::saving::for_shell;
}

/// Everything that a sketch needs: `use sketchcade::prelude::*;`
pub mod prelude {
    pub use crate::canvas::Canvas;
    pub use crate::canvas::style::{AlignX, AlignY, ArcMode, Cap, Join, Mode};
    pub use crate::kit::actors::{Bullet, Enemy, Player};
    pub use crate::kit::color::{Color, gray, hex, hsb, lerp_color, rgb, rgba};
    pub use crate::kit::disk::{Disk, DiskFactory, DiskKind};
    pub use crate::kit::grid::{Cell, Direction, Grid, cell};
    pub use crate::kit::input::Input;
    pub use crate::kit::key::Key;
    pub use crate::kit::maths::*;
    pub use crate::kit::noise::{noise, noise_2d, noise_3d};
    pub use crate::kit::palette::*;
    pub use crate::kit::steps::{StepTimer, Turns};
    pub use crate::machine::assets::load_image;
    pub use crate::raster::blend::Blend;
    pub use crate::raster::image::Image;
    pub use crate::tick::arcade::State;
    pub use crate::tick::effects::Sound;
    pub use crate::tick::game::Game;
    pub use crate::tick::pilot::Pilot;
    pub use crate::tick::sketch::{Sketch, sketch};
    pub use crate::tick::watch::Watch;
    pub use crate::tweaks;
    pub use serde_json::json;
}
