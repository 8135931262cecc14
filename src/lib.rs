//! Processing-style sketches for teaching game programming.
//!
//! A sketch is a `Model` and three functions: `model` makes it, `update` changes it 60 times a
//! second, and `view` draws it.
//!
//! ```no_run
// Only for rustdoc, so that an edit of that sketch does not rebuild the library.
#![cfg_attr(doc, doc = include_str!("../sketches/hello.rs"))]
//! ```
//!
//! | To do this | Look at |
//! |---|---|
//! | Put a sketch together | [`sketch()`] and [`Sketch`] |
//! | Draw shapes, text and pictures | [`Canvas`], [`rgb`], [`load_image`], [`load_sheet`] |
//! | Type a picture or a tune of your own | [`sprite()`], [`sprites`], [`Game::play_tune`] |
//! | Read the keys and the mouse | [`Input`], [`Key`], [`Turns`] |
//! | Use random numbers, sound and saved data; win and lose | [`Game`] |
//! | Give a number a slider; show a value in the panel | [`tweaks!`]; [`Watch`] |
//! | Play a sketch in a `#[test]` | [`TestRun`] |
//! | Make a shooting game | [`Player`], [`Enemy`], [`Bullet`], [`Disk`] |
//! | Make a board game | [`Grid`], [`Cell`], [`StepTimer`], [`DrawBoards`] |
//! | Make a platform game | [`Hitbox`], [`TileMap`], [`DrawBoxes`], [`Camera`] |
//!
//! Everywhere, the origin is top left, y points down, lengths are canvas pixels, times are ticks,
//! and angles are radians that turn clockwise.
#![warn(missing_docs)]

// With this, a helper begins as a sketch does, so its file also works as a module of one.
extern crate self as sketchcade;

// The helpers. They use only what any sketch can use, so you can copy one and make it better.
mod axis;
mod bounce;
mod bullet;
mod camera;
mod disk;
mod draw_boards;
mod draw_boxes;
mod easing;
mod enemy;
mod grid;
mod hitbox;
mod platforms;
mod player;
mod sprite;
mod step_timer;
mod tile_map;
mod turns;

pub mod sprites;

#[doc(inline)]
pub use prelude::*;
#[doc(no_inline)]
pub use sketchcade_engine::rand;
#[doc(inline)]
pub use sketchcade_engine::{
    basics::color::number::Number, basics::input::Action, game::sketch::Rewindable, game::watch::Plain,
};

// A web page has no window of ours. Nor has a sketch under `watch`, which shows in the command's window.
#[cfg(not(any(target_family = "wasm", no_window)))]
pub mod nannou;
#[cfg(not(any(target_family = "wasm", no_window)))]
pub use sketchcade_desktop::NannouInput;

/// Everything that a sketch needs: `use sketchcade::prelude::*;`
pub mod prelude {
    pub use crate::bounce::Bounce;
    pub use crate::bullet::Bullet;
    pub use crate::camera::CameraArea;
    pub use crate::disk::{Disk, DiskFactory, DiskKind};
    pub use crate::draw_boards::DrawBoards;
    pub use crate::draw_boxes::DrawBoxes;
    pub use crate::easing::{ease, ease_in, ease_out, to_and_fro};
    pub use crate::enemy::Enemy;
    pub use crate::grid::{Cell, Grid, cell};
    pub use crate::hitbox::Hitbox;
    pub use crate::player::Player;
    pub use crate::sprite::{sprite, sprite_frames};
    pub use crate::sprites;
    pub use crate::step_timer::StepTimer;
    pub use crate::tile_map::{Bumps, TileMap, load_ldtk_map, load_map, load_tiled_map};
    pub use crate::turns::Turns;
    #[cfg(not(any(target_family = "wasm", no_window)))]
    pub use sketchcade_desktop::{NannouDraw, sketch};
    pub use sketchcade_engine::prelude::*;
    #[cfg(any(target_family = "wasm", no_window))]
    pub use sketchcade_engine::sketch;
}

// For the copy of a sketch that `playtest` and the sandbox build.
#[doc(hidden)]
pub use sketchcade_engine::runtime::laps::lap as __lap;
// For the copy that `watch` and the studio build.
#[doc(hidden)]
pub use sketchcade_engine::runtime::live::live as __live;
#[doc(hidden)]
#[cfg(target_family = "wasm")]
pub use sketchcade_engine::web::probe as __probe;

/// For whoever writes a helper, like those in this crate.
pub mod helping {
    pub use sketchcade_engine::basics::sprite_colors::SPRITE_COLORS;
    pub use sketchcade_engine::basics::suggest::excerpt;
    pub use sketchcade_engine::canvas::decoration::Fact;
    pub use sketchcade_engine::runtime::failure::{or_refuse, or_refuse_typo};
    pub use sketchcade_engine::runtime::tested::note_tested;
    pub use sketchcade_engine::runtime::typo::Typo;
    pub use sketchcade_engine::runtime::warnings::warn_once;
    pub use sketchcade_engine::system::assets::{bundle_assets, load_once};
}
