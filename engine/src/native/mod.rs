//! From `run()` to a window or a headless run, and from there to the exit status.

pub mod capture;
mod headless;
pub mod options;

use crate::basics::failure::Failure;
use crate::game::sketch::{Program, Sketch};
use options::Options;
use std::path::Path;

/// Begins a sketch that has no window.
#[track_caller]
pub fn sketch<M: Clone + 'static>(model: fn(&mut crate::game::context::Game) -> M) -> Sketch<M> {
    crate::game::sketch::begin(model, |program| launch(program))
}

/// Why a sketch stopped early.
pub enum Stop {
    /// Something that the user gave, or that the machine lacks.
    Refused(String),
    Failed(Failure),
}

impl From<String> for Stop {
    fn from(message: String) -> Stop {
        Stop::Refused(message)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        if failure.is_refusal { Stop::Refused(failure.message) } else { Stop::Failed(failure) }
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

fn launch(mut program: Program) -> ! {
    let invoked = std::env::args_os().next().unwrap_or_default();
    program.name = Path::new(&invoked).file_stem().unwrap_or_default().to_string_lossy().into();
    exit(start(Box::leak(Box::new(program))))
}

fn start(program: &'static Program) -> Result<(), Stop> {
    let options = Options::from_command_line(program)?;
    if options.tweaks {
        print!("{}", options::list_tweaks(program));
        return Ok(());
    }
    headless::run(program, &options)
}

pub fn exit(result: Result<(), Stop>) -> ! {
    crate::basics::warnings::take().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let Err(stop) = result else { std::process::exit(0) };
    eprintln!("error: {stop}");
    // 101 is what Rust gives any program that panics.
    std::process::exit(if matches!(stop, Stop::Failed(_)) { 101 } else { 2 })
}
