//! The engine as WebAssembly: in a page's worker, or in any other host. [`protocol`] says how to drive it.

pub mod protocol;

#[cfg(target_family = "wasm")]
mod engine;
#[cfg(target_family = "wasm")]
mod headless;
#[cfg(target_family = "wasm")]
mod output;
#[cfg(target_family = "wasm")]
mod shell;

#[cfg(target_family = "wasm")]
pub use engine::{probe, sketch};
