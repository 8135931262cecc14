//! The desktop's shell for [sketchcade](https://docs.rs/sketchcade), which is the crate that sketches use.
//!
//! It holds the window, the speaker and the files, and runs the sketch in a child process, so it outlives
//! whatever happens to that. `window` imports `panel`, and both import `shell`, which knows nothing of windows.

// Its printing macros replace the standard ones, which panic on a closed pipe.
#[macro_use]
extern crate anstream;

mod controls;
mod gamepads;
mod graphics;
mod keyboard;
mod nannou_draw;
mod panel;
mod quoting;
mod shell;
mod sound;
pub mod source;
mod window;

pub use controls::NannouInput;
pub use nannou_draw::NannouDraw;

// For the `sketchcade` command.
pub use graphics::{NO_DISPLAY, NO_GRAPHICS, any_adapter, try_display};
pub use quoting::for_shell;
pub use shell::inbox::{Address, Build, Inbox, Letter};
pub use shell::interrupt::Interrupt;
pub use shell::{Shell, Watcher};
pub use sound::try_sound;
pub use window::show;

use sketchcade_engine::game::sketch::{Rewindable, begin};
use sketchcade_engine::native::options::Options;
use sketchcade_engine::native::{self, Stop};
use sketchcade_engine::{Game, Sketch};

/// Begins a sketch from the function that makes its model.
///
/// The model must be `Clone`, because rewinding goes back to copies of it.
#[track_caller]
pub fn sketch<M: Rewindable>(model: fn(&mut Game) -> M) -> Sketch<M> {
    begin(model, launch)
}

fn launch(program: sketchcade_engine::game::sketch::Program) {
    native::launch(program, play_in_window)
}

/// Plays this very program.
fn play_in_window(options: Options) -> Result<(), Stop> {
    let program = std::env::current_exe().map_err(|cause| format!("cannot find this program: {cause}"))?;
    let mut shell = Shell::new(&native::own_name(), options, Inbox::default(), None)?;
    shell.take_build(Build::Done(program, Vec::new()));
    show(shell)
}
