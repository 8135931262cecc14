//! The probe as a program. Each question and each answer is a line of JSON.

use super::Stop;
use super::pipe::{OUT_OF_MEMORY, write_marked};
use crate::canvas::Canvas;
use crate::game::sketch::Program;
use crate::runtime::memory;
use crate::session::probe;
use std::io;

pub fn serve(program: &'static Program) -> Result<(), Stop> {
    Canvas::without_pixels(program.size)?;
    memory::enforce_limit(|| std::process::exit(OUT_OF_MEMORY));
    let asks = io::stdin().lines().map_while(|line| serde_json::from_str(&line.ok()?).ok());
    probe::serve(program, asks, &|answer| write_marked(io::stdout(), answer));
    Ok(())
}
