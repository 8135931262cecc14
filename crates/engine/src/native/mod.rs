//! The engine as a program: a headless run, or the child of a desktop shell.

pub mod capture;
mod child;
mod exporting;
mod film;
mod frames;
mod headless;
pub mod options;
mod pages;
pub mod pipe;
mod probe;
pub mod shared;
mod sketch_files;

use crate::game::context::Game;
use crate::game::sketch::{Program, Rewindable, Sketch, begin};
use crate::runtime::failure::Failure;
use crate::runtime::warnings;
use crate::session::opening::Refusal;
use options::Options;
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::Path;

/// The exit status of a Rust program that panics.
pub const PANIC_STATUS: i32 = 101;

/// Names a file in which a run that stops early writes its [`Stop`] as JSON, for the program that started it.
pub const STOP_FILE_VARIABLE: &str = "SKETCHCADE_STOP_FILE";

/// The stack is the same size on every system, so that a recursion that works on one works on all.
const STACK_BYTES: usize = 64 << 20;

/// Begins a sketch that can be an engine or run headless, but has no window of its own.
#[track_caller]
pub fn sketch<M: Rewindable>(model: fn(&mut Game) -> M) -> Sketch<M> {
    begin(model, |program| {
        launch(program, |_| Err(Stop::from("this build has no window; add --headless".to_string())))
    })
}

/// Does what the command line asks, and exits. `window` runs the desktop shell.
pub fn launch(mut program: Program, window: fn(Options) -> Result<(), Stop>) -> ! {
    program.name = own_name();
    let program: &'static Program = Box::leak(Box::new(program));
    if let Some(memory) = std::env::var_os(pipe::ENGINE_VARIABLE) {
        on_own_stack(move || child::serve(program, &memory))
    }
    if std::env::var_os(pipe::PROBE_VARIABLE).is_some() {
        on_own_stack(move || probe::serve(program))
    }
    match Options::read(std::env::args_os()) {
        Ok(options) if options.tweaks => {
            print!("{}", options::list_tweaks(program));
            exit(Ok(()))
        }
        Ok(options) if options.headless => on_own_stack(move || headless::run(program, &options)),
        Ok(options) => exit(window(options)),
        Err(message) => exit(Err(message.into())),
    }
}

/// The sketch's name, which is the name of its executable without the extension.
pub fn own_name() -> String {
    let invoked = std::env::args_os().next().unwrap_or_default();
    Path::new(&invoked).file_stem().unwrap_or_default().to_string_lossy().into()
}

fn on_own_stack(work: impl FnOnce() -> Result<(), Stop> + Send + 'static) -> ! {
    let thread = std::thread::Builder::new().name("sketch".into()).stack_size(STACK_BYTES);
    match thread.spawn(|| exit(work())) {
        // The thread ends the process, unless it panics.
        Ok(thread) => std::process::exit(thread.join().map_or(PANIC_STATUS, |()| 0)),
        Err(cause) => exit(Err(format!("cannot start the sketch: {cause}").into())),
    }
}

/// Why a sketch stopped early.
#[derive(Debug, Serialize, Deserialize)]
pub enum Stop {
    /// The user gave bad input, or something is missing from the machine.
    Refused(Refusal),
    /// The sketch's own code failed.
    Failed(Failure),
}

impl From<String> for Stop {
    fn from(message: String) -> Stop {
        Stop::Refused(message.into())
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Stop {
        Stop::Refused(refusal)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        if failure.is_refusal() { Stop::from(failure.to_string()) } else { Stop::Failed(failure) }
    }
}

impl std::fmt::Display for Stop {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Stop::Refused(message) => message.fmt(out),
            Stop::Failed(failure) => failure.fmt(out),
        }
    }
}

/// Prints any warnings and the error, and exits with the matching status.
pub fn exit(result: Result<(), Stop>) -> ! {
    print_warnings();
    let Err(stop) = result else { std::process::exit(0) };
    // The terminal may have been closed.
    writeln!(anstream::stderr(), "error: {stop}").ok();
    if let Some(path) = std::env::var_os(STOP_FILE_VARIABLE) {
        std::fs::write(path, serde_json::to_vec(&stop).unwrap_or_default()).ok();
    }
    std::process::exit(if matches!(stop, Stop::Failed(_)) { PANIC_STATUS } else { 2 })
}

fn print_warnings() {
    for warning in warnings::take().iter() {
        eprintln!("warning: {warning}");
    }
}
