//! Turns a run into its picture: the sketch's own drawing, and the library's overlay.

pub mod close_up;
pub mod export;
pub mod ghosts;
#[cfg(not(target_family = "wasm"))]
pub mod gif;
pub mod overlay;
pub mod painter;
#[cfg(not(target_family = "wasm"))]
mod quantize;
pub mod saver;
pub mod seed_sheet;
mod still;

#[cfg(test)]
mod kit_tests;
#[cfg(test)]
mod tests;
