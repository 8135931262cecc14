//! From a run to its picture: the sketch's own drawing, and what the library lays over it.

pub mod ghosts;
pub mod gif;
pub mod overlay;
pub mod painter;
mod quantize;

#[cfg(test)]
mod tests;
