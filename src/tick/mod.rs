//! The tick loop. A run is a pure function of its seed, its input and its tweaks, so nothing here
//! knows of windows, files or clocks.

pub mod arcade;
pub mod effects;
pub mod failure;
pub mod game;
pub mod history;
pub mod keep;
pub mod pilot;
pub mod replay;
pub mod run;
pub mod sketch;
pub mod suggest;
pub mod tweak;
pub mod watch;
pub mod world;

#[cfg(test)]
pub mod tests;

pub const TICKS_PER_SECOND: u32 = 60;
