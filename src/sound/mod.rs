//! The speaker.

#[cfg_attr(not(feature = "sound"), path = "silence.rs")]
mod speaker;
#[cfg(feature = "sound")]
mod synth;

pub use speaker::{Speaker, try_sound};
