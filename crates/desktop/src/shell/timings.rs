//! How long frames and orders take: for the panel, for `--timings`, and to know when a build is too slow.

use super::notices;
use sketchcade_engine::session::protocol::{Needs, Status};
use std::time::{Duration, Instant};

/// An engine whose frames take longer is worth optimising.
const MUCH_EFFORT: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Timings {
    pub are_printed: bool,
    /// When the last finished frame was ordered. The window takes this value to time the whole frame.
    pub frame_began: Option<Instant>,
    frame_ordered: Option<Instant>,
    /// The time that recent frames took the engine, smoothed.
    effort: Duration,
    /// The order that is being timed, and since when.
    timed: Option<(&'static str, Instant)>,
    /// When the panel got a mouse event that it has yet to answer.
    pub pointed: Option<Instant>,
}

impl Timings {
    pub fn begin(&mut self, what: &'static str) {
        self.timed = Some((what, Instant::now()));
    }

    pub fn note_new_run(&mut self) {
        self.effort = Duration::ZERO;
    }

    pub fn note_frame_ordered(&mut self) {
        self.frame_ordered = Some(Instant::now());
    }

    pub fn note_frame_done(&mut self, status: &Status) {
        let Some(began) = self.frame_ordered.take() else { return };
        self.frame_began = Some(began);
        self.effort = (self.effort * 7 + began.elapsed()) / 8;
        let has_arrived = status.needs != Needs::Time || status.progress.is_none();
        if let Some((what, since)) = self.timed.take_if(|_| has_arrived) {
            self.print(what, since.elapsed(), status.tick);
        }
    }

    pub fn is_engine_slow(&self) -> bool {
        self.effort > MUCH_EFFORT
    }

    pub fn print(&self, what: &str, time: Duration, tick: u32) {
        if self.are_printed {
            notices::print(&format!("timing: {what} {:.3} ms, tick {tick}", time.as_secs_f64() * 1000.0));
        }
    }
}
