//! The computer around a sketch: its files, its graphics adapter and its speaker.

pub mod assets;
pub mod files;
pub mod graphics;
pub mod interrupt;
pub mod scores;
pub mod source;
#[cfg_attr(not(feature = "sound"), path = "silence.rs")]
pub mod speaker;
#[cfg(feature = "sound")]
mod synth;
