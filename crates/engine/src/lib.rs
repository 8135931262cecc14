//! The part of [sketchcade](https://docs.rs/sketchcade) that needs no window. Sketches use that crate.
//!
//! Each module is a layer, and imports only from those above it in this file. `tests/layers.rs`
//! keeps that so. The modules are public for the `sketchcade` crate, and change without notice.

// Its printing macros replace the standard ones, which panic on a closed pipe.
#[cfg(not(target_family = "wasm"))]
#[macro_use]
extern crate anstream;

pub mod runtime;

pub mod basics;

pub mod raster;

pub mod system;

pub mod canvas;

pub mod files;

pub mod game;

pub mod timeline;

pub mod render;

pub mod session;

#[cfg(not(target_family = "wasm"))]
pub mod native;

pub mod web;

#[cfg(not(target_family = "wasm"))]
pub use native::sketch;
pub use prelude::*;
pub use rand;
#[cfg(target_family = "wasm")]
pub use web::sketch;

/// Where this crate's source lay when it was built. The command reads the names of our calls there.
#[cfg(not(target_family = "wasm"))]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// What the engine offers to any sketch.
pub mod prelude {
    pub use crate::basics::prelude::*;
    pub use crate::canvas::prelude::*;
    pub use crate::files::prelude::*;
    pub use crate::game::prelude::*;
    #[cfg(test)]
    pub(crate) use crate::sketch;
    pub use crate::timeline::test_run::TestRun;
}
