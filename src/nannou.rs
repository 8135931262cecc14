//! [nannou](https://docs.rs/nannou/0.19), with a prelude that can be used beside ours.

pub use ::nannou::*;

/// nannou's prelude, in which no name clashes with one of [ours](crate::prelude).
///
/// `vec2` and the colours that both libraries have are ours, which nannou's calls take too. `Key`, `rgb`, `rgba`,
/// `gray` and `pow` mean something else in nannou, so they are left out. Those of nannou are
/// `nannou::event::Key`, `nannou::color::rgb` and so on.
pub mod prelude {
    pub use crate::prelude::{BLACK, BLUE, BROWN, CORAL, CYAN, GOLD, GRAY, GREEN, MAGENTA, ORANGE, ORCHID};
    pub use crate::prelude::{PINK, PURPLE, RED, WHITE, YELLOW, vec2};
    pub use ::nannou::prelude::*;

    #[allow(hidden_glob_reexports, unused_imports, reason = "a private name hides the public one above")]
    use crate::prelude::{Key, gray, pow, rgb, rgba};
}
