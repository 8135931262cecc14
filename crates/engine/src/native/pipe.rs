//! How a desktop shell and its child talk. Each request is a line of JSON on the child's standard input. The
//! child's output carries what the sketch prints, with the engine's marked answers in between, so the shell
//! knows which tick printed what.

use super::capture::Captures;
use crate::session::protocol::{Order, Report};
use crate::system::written::{Ledger, Written};
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

/// The environment variable that makes a sketch's program run as an engine. It holds the name of the shared
/// memory.
pub const ENGINE_VARIABLE: &str = "SKETCHCADE_ENGINE";

/// The environment variable that makes a sketch's program answer a robot.
pub const PROBE_VARIABLE: &str = "SKETCHCADE_PROBE";

/// Marks the start of an answer from the engine. It may come in the middle of a line that the sketch prints.
pub const MARK: &str = "\u{1E}sketchcade\u{1E}";

/// The exit status of an engine that has reached its memory limit.
pub const OUT_OF_MEMORY: i32 = 86;

/// A message from the shell to its child.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Order(Order),
    /// The files that earlier engines of this run have written. It is sent before any order. It is sent again
    /// when the run starts afresh, so that the files are then loaded as they are on the disk.
    Ledger(Ledger),
    /// Saves a GIF of the last ten seconds, while play goes on.
    Film,
    /// Finishes any GIF that is being made, and writes these captures. Answered by [`Answer::Finished`].
    Finish(Captures),
}

/// A message from the child to its shell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    Report(Report),
    /// The picture is now on this shared page and has this size. `rows` lists the ranges of rows that
    /// changed.
    Picture {
        page: usize,
        size: [usize; 2],
        rows: Vec<Range<usize>>,
    },
    /// True if the output that follows comes from a repeated tick or a ghost, and not from the present.
    Quiet(bool),
    /// True while a GIF is being made. The shell must keep ordering frames, because the work is done in them.
    Filming(bool),
    Finished(Result<(), String>),
    /// The sketch is about to write this file.
    Writing(PathBuf, Written),
}

/// Writes an answer, after the [`MARK`].
pub(super) fn write_marked(mut out: impl Write, answer: &impl Serialize) {
    let mut line = Vec::from(MARK);
    serde_json::to_writer(&mut line, answer).ok();
    line.push(b'\n');
    // If this fails, the reader has exited, and the end of standard input is about to end this process.
    out.write_all(&line).ok();
}
