//! Decides when a game's best score and saved data go to their files.

use super::store::{Best, SavedData, Store};
use sketchcade_engine::State;
use sketchcade_engine::game::saved::{Saved, from_values};
use sketchcade_engine::session::protocol::Status;
use std::time::{Duration, Instant};

/// A game that saves in every tick is written this often.
const SHORTEST_GAP: Duration = Duration::from_secs(1);

/// Hears what the player should know.
type Say<'a> = &'a mut dyn FnMut(String);

pub struct Storage {
    scores: Store<Best>,
    stored_best: u32,
    data: Store<SavedData>,
    unstored: SavedData,
    stored_at: Instant,
}

impl Storage {
    pub fn new(game: &str) -> Storage {
        let (scores, data) = (Store::new(game), Store::new(game));
        Storage { scores, stored_best: 0, data, unstored: SavedData::default(), stored_at: Instant::now() }
    }

    pub fn read_best(&mut self, say: Say) -> u32 {
        self.stored_best = self.scores.merge(Best::default(), say).best;
        self.stored_best
    }

    pub fn read_data(&mut self, say: Say) -> Saved {
        from_values(self.data.merge(SavedData::default(), say).data)
    }

    pub fn note_saved(&mut self, name: String, json: &str) {
        if let Ok(value) = serde_json::from_str(json) {
            self.unstored.data.insert(name, value);
        }
    }

    /// A score that is still rising waits, as writing it could cost the player a frame.
    pub fn store_when_due(&mut self, status: &Status, say: Say) {
        let is_at_rest = status.state != Some(State::Playing) || !status.playback.is_fair;
        let has_best = is_at_rest && status.playback.best > Some(self.stored_best);
        if (has_best || !self.unstored.data.is_empty()) && self.stored_at.elapsed() >= SHORTEST_GAP {
            self.store(status, say);
        }
    }

    /// What could not be written before gets another try.
    pub fn store(&mut self, status: &Status, say: Say) {
        if let Some(best) = status.playback.best {
            self.stored_best = self.scores.merge(Best { best }, say).best;
        }
        self.data.merge(std::mem::take(&mut self.unstored), say);
        self.stored_at = Instant::now();
    }
}
