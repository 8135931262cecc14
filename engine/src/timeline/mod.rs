//! A run is a pure function of its seed, its input and its tweaks, so nothing here knows of
//! windows, files or clocks.

pub mod history;
pub mod replay;
pub mod run;
pub mod snapshots;
pub mod world;

#[cfg(test)]
pub mod tests;
