//! Files and assets.

pub mod assets;
#[cfg(not(target_family = "wasm"))]
pub mod files;
