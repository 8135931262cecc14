//! The types that are passed to a sketch's functions, and the builder that joins those functions into a
//! program.

pub mod arcade;
pub mod buttons;
mod camera;
pub mod context;
pub mod declaring;
pub mod effects;
pub mod music;
pub mod pilot;
pub mod saved;
pub mod shown;
pub mod sketch;
pub mod synth;
pub mod tune;
pub mod tweak;
pub mod tweakable;
pub mod watch;
pub mod words;

/// The names from this module that a sketch can use.
pub mod prelude {
    pub use super::context::Game;
    pub use super::effects::Sound;
    pub use super::pilot::Pilot;
    pub use super::sketch::Sketch;
    pub use super::watch::Watch;
    pub use super::words::Words;
    pub use crate::tweaks;
}
