//! Decides what goes into the store of a game's saved data, which is a file or a browser's storage.
//!
//! The store follows the game that is being played. Another window or tab may write to it too, so a
//! value is replaced without a copy only if this run has read all of it, or wrote it.

use super::opening::Opening;
use crate::basics::suggest::excerpt;
use crate::game::saved::{Load, Saved};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::hash::BuildHasher;

#[derive(Clone, Default)]
pub struct Keeper {
    /// The run's data at the last tick that was played live. `None` until a replay has played to its end.
    in_run: Option<Saved>,
    /// What the store held when it was last seen.
    in_store: Saved,
    /// The changes that the store has yet to get. `None` removes a name.
    unwritten: FxHashMap<String, Option<String>>,
    /// The fingerprints of the values that may be overwritten without keeping a copy.
    replaceable: FxHashSet<u64>,
    /// Values from the store that are on their way to the run, and must not be written back.
    passed_on: Vec<(String, String)>,
}

/// What to do with the store, in this order.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Update {
    /// Old values, of which a copy must be kept.
    pub set_aside: Saved,
    /// The store's whole new contents. `None` if they stay the same.
    pub data: Option<Saved>,
    /// The values that another window or tab has saved, which are to be passed to the run.
    pub news: Saved,
}

impl Update {
    /// Tells the player that the old values are kept at `place`.
    pub fn notice(&self, place: &str) -> String {
        let names: Vec<String> = self.set_aside.keys().map(|name| format!("`{}`", excerpt(name))).collect();
        format!(
            "The game has replaced {}, which it had not read in full. A copy is kept as {place}",
            names.join(", ")
        )
    }
}

impl Keeper {
    pub fn new(opening: &Opening) -> Keeper {
        let mut keeper = Keeper { in_store: opening.saved.clone(), ..Keeper::default() };
        if opening.replay.is_none() {
            keeper.replaceable = opening.saved.iter().map(|(name, json)| fingerprint(name, json)).collect();
            keeper.in_run = Some(opening.saved.clone());
        } else {
            keeper.passed_on = opening.saved.clone().into_iter().collect();
        }
        keeper
    }

    /// The newest data, which a run that starts afresh begins with.
    pub fn latest(&self) -> &Saved {
        self.in_run.as_ref().unwrap_or(&self.in_store)
    }

    pub fn has_changes(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub fn note_load(&mut self, load: &Load) {
        if load.is_whole {
            self.replaceable.insert(fingerprint(&load.name, &load.json));
        } else {
            self.replaceable.remove(&fingerprint(&load.name, &load.json));
        }
    }

    /// Takes the run's current data, and notes which values the store has yet to get.
    pub fn note_saved(&mut self, now: Saved) {
        let Some(before) = self.in_run.replace(now.clone()) else { return };
        for name in before.keys().filter(|name| !now.contains_key(*name)) {
            self.unwritten.insert(name.clone(), None);
        }
        for (name, json) in now {
            if !is_same(before.get(&name), &json) && !self.take_passed_on(&name, &json) {
                self.replaceable.insert(fingerprint(&name, &json));
                self.passed_on.retain(|(other, _)| *other != name);
                self.unwritten.insert(name, Some(json));
            }
        }
    }

    fn take_passed_on(&mut self, name: &str, json: &str) -> bool {
        let found = self.passed_on.iter().rposition(|other| other.0 == name && is_same(Some(&other.1), json));
        let Some(index) = found else { return false };
        // Drop this entry and any earlier ones of the same name, which the run has skipped.
        self.passed_on.extract_if(..=index, |other| other.0 == name).count();
        true
    }

    /// What to do with a store that holds `stored`. Once that is done, call [`note_done`](Keeper::note_done).
    pub fn plan(&self, stored: &Saved) -> Update {
        let mut update = Update::default();
        for (name, old) in stored {
            match self.unwritten.get(name) {
                Some(new)
                    if is_same(new.as_ref(), old) || self.replaceable.contains(&fingerprint(name, old)) => {}
                Some(_) => _ = update.set_aside.insert(name.clone(), old.clone()),
                None if is_same(self.in_store.get(name), old) => {}
                None => _ = update.news.insert(name.clone(), old.clone()),
            }
        }
        let mut data = stored.clone();
        for (name, json) in &self.unwritten {
            match json {
                Some(json) => data.insert(name.clone(), json.clone()),
                None => data.remove(name),
            };
        }
        update.data = (data != *stored).then_some(data);
        update
    }

    pub fn note_done(&mut self, stored: Saved, update: &Update) {
        self.unwritten.clear();
        self.in_store = update.data.clone().unwrap_or(stored);
        self.passed_on.extend(update.news.clone());
    }
}

/// Compares two values as JSON, because a store may write a value differently, such as with its fields sorted.
fn is_same(one: Option<&String>, other: &str) -> bool {
    one.is_some_and(|one| one == other || respelt(one) == respelt(other))
}

fn fingerprint(name: &str, json: &str) -> u64 {
    FxBuildHasher.hash_one((name, respelt(json)))
}

fn respelt(json: &str) -> String {
    serde_json::from_str::<Value>(json).map_or(json.into(), |value| value.to_string())
}
