//! The part of [sketchcade](https://docs.rs/sketchcade) that needs no window. Sketches use that crate.
//!
//! Each module is a layer, and imports only from those above it in this file. `tests/layers.rs`
//! keeps that so. The modules are public for the `sketchcade` crate, and change without notice.

// Its printing macros replace the standard ones, which panic on a closed pipe.
#[cfg(not(target_family = "wasm"))]
#[macro_use]
extern crate anstream;
// `tweaks!` names the library as a sketch does.
extern crate self as sketchcade;

#[doc(hidden)]
pub mod basics;

#[doc(hidden)]
pub mod raster;

#[doc(hidden)]
pub mod system;

#[doc(hidden)]
pub mod canvas;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod timeline;

#[doc(hidden)]
pub mod render;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod native;

#[doc(hidden)]
pub mod web;

pub use prelude::*;
pub use rand;

/// Everything that a sketch needs: `use sketchcade::prelude::*;`
pub mod prelude {
    pub use crate::basics::prelude::*;
    pub use crate::canvas::prelude::*;
    pub use crate::game::prelude::*;
    #[cfg(not(target_family = "wasm"))]
    pub use crate::native::sketch;
    #[cfg(target_family = "wasm")]
    pub use crate::web::sketch;
}
