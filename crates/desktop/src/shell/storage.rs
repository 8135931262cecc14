//! Decides when a game's best score and saved data go to their files.

use super::store::{Best, Contents, SavedData, Say, Store};
use sketchcade_engine::State;
use sketchcade_engine::game::saved::Saved;
use sketchcade_engine::session::keeper::Keeper;
use sketchcade_engine::session::protocol::Status;
use sketchcade_engine::system::identity;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// The shortest time between two writes, for a game that saves in every tick.
const SHORTEST_GAP: Duration = Duration::from_millis(500);

pub struct Storage {
    store: Store,
    stored_best: u32,
    /// The modification time of the saved data's file, when it was last read or written.
    data_changed_at: Option<SystemTime>,
    best_changed_at: Option<SystemTime>,
    stored_at: Instant,
    /// The kinds of contents whose error has been shown already. Later writes try again without a message.
    troubled: BTreeSet<&'static str>,
}

impl Storage {
    pub fn new(sketch: &str, project: Option<PathBuf>) -> Result<Storage, String> {
        let name = match project {
            Some(project) => identity::store_name(&project, sketch)?,
            None => sketch.into(),
        };
        let folder = dirs::data_dir().unwrap_or_default().join("sketchcade");
        Ok(Storage::of(Store { folder, name, sketch: sketch.into() }))
    }

    fn of(store: Store) -> Storage {
        Storage {
            store,
            stored_best: 0,
            data_changed_at: None,
            best_changed_at: None,
            stored_at: Instant::now(),
            troubled: BTreeSet::new(),
        }
    }

    pub fn read_best(&mut self, say: Say) -> u32 {
        self.best_changed_at = self.store.changed_at::<Best>();
        let read = self.store.read::<Best>(say);
        self.stored_best = self.or_complain::<Best, _>(read, say).unwrap_or_default().best;
        self.stored_best
    }

    /// The best score, if its file has changed since it was read, as when another window has done better.
    pub fn newer_best(&mut self, say: Say) -> Option<u32> {
        (self.store.changed_at::<Best>() != self.best_changed_at).then(|| self.read_best(say))
    }

    pub fn read_data(&mut self, say: Say) -> Saved {
        self.data_changed_at = self.store.changed_at::<SavedData>();
        let read = self.store.read::<SavedData>(say);
        self.or_complain::<SavedData, _>(read, say).unwrap_or_default().into_saved()
    }

    /// As [`store`](Storage::store), but not too often. A score that is still rising waits, as writing it could
    /// cost the player a frame.
    pub fn store_when_due(&mut self, status: &Status, keeper: &mut Keeper, say: Say) -> Saved {
        if self.stored_at.elapsed() < SHORTEST_GAP {
            return Saved::new();
        }
        let is_at_rest = status.state != Some(State::Playing) || !status.playback.is_fair;
        self.store(status.playback.best.filter(|_| is_at_rest), keeper, say)
    }

    /// Writes the best score and the saved data, if they have changed. Returns the values that another window
    /// of the game has saved meanwhile.
    pub fn store(&mut self, best: Option<u32>, keeper: &mut Keeper, say: Say) -> Saved {
        self.stored_at = Instant::now();
        if let Some(best) = best.filter(|best| *best > self.stored_best) {
            let stored = self.store_best(best, say);
            self.or_complain::<Best, _>(stored, say);
        }
        if !keeper.has_changes() && self.store.changed_at::<SavedData>() == self.data_changed_at {
            return Saved::new();
        }
        let news = self.store_data(keeper, say);
        self.or_complain::<SavedData, _>(news, say).unwrap_or_default()
    }

    fn store_best(&mut self, best: u32, say: Say) -> Result<(), String> {
        let _lock = self.store.lock()?;
        let stored = self.store.read::<Best>(say)?.best;
        if best > stored {
            self.store.write(&Best { best })?;
        }
        self.stored_best = best.max(stored);
        Ok(())
    }

    fn store_data(&mut self, keeper: &mut Keeper, say: Say) -> Result<Saved, String> {
        let _lock = self.store.lock()?;
        let stored = self.store.read::<SavedData>(say)?.into_saved();
        let update = keeper.plan(&stored);
        if !update.set_aside.is_empty() {
            let copy = self.store.write_copy(&SavedData::of(&update.set_aside))?;
            say(update.notice(&copy.display().to_string()));
        }
        if let Some(data) = &update.data {
            self.store.write(&SavedData::of(data))?;
        }
        self.data_changed_at = self.store.changed_at::<SavedData>();
        keeper.note_done(stored, &update);
        Ok(update.news)
    }

    fn or_complain<C: Contents, T>(&mut self, result: Result<T, String>, say: Say) -> Option<T> {
        if let Err(cause) = &result
            && self.troubled.insert(C::WHAT)
        {
            say(format!("{} is not saved yet: {cause}", C::WHAT));
        }
        result.ok()
    }
}

#[cfg(test)]
#[path = "storage_tests.rs"]
mod tests;
