//! What a host and a WebAssembly engine say to each other. [`page_host`](crate::system::page_host) has
//! the imports. The module needs SIMD.
//!
//! | Export | What it does |
//! |---|---|
//! | `memory` | Holds all the bytes that the imports name. |
//! | `sketchcade_prepare()` | Call it first. From then on a panic is told, and memory is limited. |
//! | `main(0, 0) -> i32` | Call it next. It runs the sketch's `main`, which only describes the sketch. |
//! | `sketchcade_serve()` | Asks for a [`Request`], and carries it out. |
//! | `sketchcade_probe()` | Answers a robot, in place of `sketchcade_serve`. Only the sandbox's builds have it. |
//! | `sketchcade_shell()` | For a page's second instance, which holds the recording and never runs `main`. |
//!
//! To run a replay, answer with [`Request::Headless`], and collect each [`Message::Line`] and the picture.
//!
//! A panic tells [`Message::Panicked`], and then traps. A trap after `News::OutOfMemory` is the memory
//! limit. Any other is a stack overflow, `exit`, `abort` or a limit of the host's own. The last
//! `News::Call` says where it happened, and the instance is of no more use.

use crate::basics::key::Key;
use crate::runtime::failure::Cause;
use crate::session::opening::Opening;
use crate::session::protocol::{Order, Report};
use crate::timeline::comparison::Comparison;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// A whole run, as with `--headless`. It ends with `Message::Finished` or `Report::Refused`.
    Headless(Box<Headless>),
    /// Begins a session for the sketch of this name. Orders follow, of which the first is `Open`.
    Name(String),
    Order(Order),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Headless {
    /// The sketch's name, which a replay's `sketch` line must agree with.
    pub name: String,
    /// Its `ticks`, `replay` or `demo` says when to stop.
    pub opening: Opening,
    /// Sends the line of every tick, and not only of the last.
    pub trace: bool,
    /// If set, sends the last tick's picture, with this many pixels for each canvas pixel.
    pub scale: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Message {
    /// A headless run gives only `Hello`, `Refused`, and `Warning`.
    Report(Report),
    /// What `--headless` prints for a tick. A session gives one when it has run its `ticks`.
    Line(String),
    /// A headless run has reached its last tick.
    Finished(Comparison),
    Panicked(Cause),
    /// The sketch has asked about input that it had not asked about before.
    Asks(Asks),
    /// An SVG. Its text has a placeholder for each picture that was just sent as `News::Exported`.
    Svg {
        name: String,
        text: String,
        remarks: String,
    },
    /// The picture that was just sent as `News::Exported` holds a poster's rows from `top` on.
    Band {
        name: String,
        size: [usize; 2],
        top: usize,
    },
}

/// The input that a touch screen must offer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Asks {
    pub keys: Vec<Key>,
    pub any_key: bool,
    /// WASD does only what the arrows do.
    pub either_set: bool,
    pub wheel: bool,
}
