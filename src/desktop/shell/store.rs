//! What a game keeps between runs: small files in the user's data folder.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sketchcade_engine::system::files::{read_text, write_new, write_whole};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

const VERSION: u64 = 1;

/// A file's fields, but for its version.
pub trait Contents: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const WHAT: &str;
    const ENDING: &str;
    fn take_in(&mut self, newer: Self);
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub best: u32,
}

impl Contents for Best {
    const WHAT: &str = "The best score";
    const ENDING: &str = "json";

    fn take_in(&mut self, newer: Best) {
        self.best = self.best.max(newer.best);
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedData {
    pub data: BTreeMap<String, Value>,
}

impl Contents for SavedData {
    const WHAT: &str = "The game's data";
    const ENDING: &str = "saved.json";

    fn take_in(&mut self, newer: SavedData) {
        self.data.extend(newer.data);
    }
}

pub struct Store<T> {
    folder: Option<PathBuf>,
    game: String,
    /// What could not be written yet. Each merge tries it again.
    unsaved: Option<T>,
}

impl<T: Contents> Store<T> {
    pub fn new(game: &str) -> Store<T> {
        let folder = dirs::data_dir().map(|data| data.join("sketchcade"));
        Store { folder, game: game.into(), unsaved: None }
    }

    /// Adds `newer` to the file. Gives all that there is, and `say`s what the player should know.
    pub fn merge(&mut self, newer: T, say: &mut dyn FnMut(String)) -> T {
        let Some(folder) = &self.folder else { return newer };
        let path = folder.join(format!("{}.{}", self.game, T::ENDING));
        let has_failed_before = self.unsaved.is_some();
        let mut pending = self.unsaved.take().unwrap_or_default();
        pending.take_in(newer);
        if pending == T::default() && !path.exists() {
            return pending;
        }
        self.write(folder, &path, pending.clone(), say).unwrap_or_else(|cause| {
            if !has_failed_before {
                say(format!("{} is not saved yet: {cause}", T::WHAT));
            }
            let mut all: T = read(&path).ok().flatten().unwrap_or_default();
            all.take_in(pending.clone());
            self.unsaved = Some(pending);
            all
        })
    }

    fn write(
        &self,
        folder: &Path,
        path: &Path,
        pending: T,
        say: &mut dyn FnMut(String),
    ) -> Result<T, String> {
        // Held to the end, so that two games that end together both count.
        let _lock = fs::create_dir_all(folder)
            .and_then(|()| File::create(folder.join("lock")))
            .and_then(|lock| lock.lock().map(|()| lock))
            .map_err(|cause| format!("cannot write {}: {cause}", folder.display()))?;
        let stored = match read::<T>(path)? {
            Some(stored) => stored,
            None => {
                let bytes = fs::read(path).map_err(|cause| cause.to_string())?;
                let aside = write_new(folder, &format!("{}-damaged", self.game), T::ENDING, &bytes)?;
                fs::remove_file(path).map_err(|cause| cause.to_string())?;
                say(format!("{} could not be read. Its file is kept as {}", T::WHAT, aside.display()));
                T::default()
            }
        };
        let mut all = stored.clone();
        all.take_in(pending);
        if all != stored {
            let mut json = serde_json::json!(all);
            json["version"] = VERSION.into();
            write_whole(path, json.to_string().as_bytes())?;
        }
        Ok(all)
    }
}

/// `None` for a damaged file.
fn read<T: Contents>(path: &Path) -> Result<Option<T>, String> {
    if !path.exists() {
        return Ok(Some(T::default()));
    }
    let json: Value = serde_json::from_str(&read_text(path)?).unwrap_or_default();
    match json["version"].as_u64() {
        Some(VERSION) => Ok(T::deserialize(json).ok()),
        Some(other) => Err(format!("{} is version {other}, from a later sketchcade", path.display())),
        None => Ok(None),
    }
}

#[cfg(test)]
#[path = "store_tests.rs"]
mod tests;
