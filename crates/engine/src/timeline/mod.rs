//! Playing, recording and rewinding a run. A run is a pure function of its seed, its input and its tweaks, so
//! nothing here uses windows, files or clocks.

pub mod checks;
pub mod comparison;
mod crc;
pub mod history;
pub mod reader;
pub mod replay;
pub mod run;
pub mod snapshots;
pub mod sums;
pub mod test_run;
pub mod track;
pub mod transcript;
mod words;
pub mod world;

#[cfg(test)]
pub mod tests;
