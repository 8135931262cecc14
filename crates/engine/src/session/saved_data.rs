//! Tells the shell what the game has saved, and tells the game what another window or tab has saved.

use super::Session;
use super::protocol::Report;
use crate::basics::input::Action;
use crate::game::saved::{Saved, take_loads};
use std::rc::Rc;

impl Session {
    /// Reports the game's data if it has changed. Rewound ticks and the autopilot's play are never stored.
    pub(super) fn report_saved_data(&mut self) {
        let saved = &self.run.world.game.saved;
        if self.run.demo || !self.run.is_live() || Rc::ptr_eq(saved, &self.saved) {
            return;
        }
        self.saved = saved.clone();
        for load in take_loads() {
            self.host.report(Report::Loaded(load));
        }
        self.host.report(Report::Saved(Saved::clone(saved)));
    }

    /// Puts what was saved elsewhere into the recording, for the next tick.
    pub(super) fn give_saved_elsewhere(&mut self) {
        // A run with `--ticks` must come out the same each time, so it gets no values from elsewhere.
        if !self.saved_elsewhere.is_empty() && self.run.is_live() && self.last_tick.is_none() {
            let values = std::mem::take(&mut self.saved_elsewhere);
            self.run.add_input(vec![Action::Saved(values)]);
        }
    }
}
