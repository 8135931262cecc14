//! When a headless run stops.

use super::opening::Opening;
use crate::basics::TICKS_PER_SECOND;
use crate::timeline::replay::Replay;
use crate::timeline::run::Run;

/// An autopilot that never finishes stops after an hour of play.
const LONGEST_DEMO: u32 = 3600 * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
pub struct Ending {
    /// The run goes no further than this tick.
    pub last: u32,
    stops_with_game: bool,
}

impl Ending {
    /// `None` if nothing says when to stop.
    pub fn new(opening: &Opening, replay: &Replay) -> Option<Ending> {
        let last = match opening.ticks {
            Some(ticks) => ticks,
            None if opening.demo => replay.end.max(LONGEST_DEMO),
            None if opening.replay.is_some() => replay.end,
            None => return None,
        };
        Some(Ending { last, stops_with_game: opening.demo && opening.ticks.is_none() })
    }

    pub fn has_come(&self, run: &Run) -> bool {
        let game = &run.world.game;
        let has_ended = game.has_quit || self.stops_with_game && game.is_over();
        run.tick() >= self.last || has_ended && run.is_live()
    }
}
