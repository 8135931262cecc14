//! What a game keeps between runs: small files in the user's data folder.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sketchcade_engine::game::saved::{Saved, from_values};
use sketchcade_engine::system::files::{modified, read_text, write_new, write_whole};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const VERSION: u64 = 1;

/// A function that shows a message to the player.
pub type Say<'a> = &'a mut dyn FnMut(String);

/// The fields of a stored file, except for its version.
pub trait Contents: Default + Serialize + DeserializeOwned {
    const WHAT: &str;
    const ENDING: &str;
}

#[derive(Default, Serialize, Deserialize)]
pub struct Best {
    pub best: u32,
}

impl Contents for Best {
    const WHAT: &str = "The best score";
    const ENDING: &str = "json";
}

#[derive(Default, Serialize, Deserialize)]
pub struct SavedData {
    data: BTreeMap<String, Value>,
}

impl Contents for SavedData {
    const WHAT: &str = "The game's data";
    const ENDING: &str = "saved.json";
}

impl SavedData {
    pub fn of(saved: &Saved) -> SavedData {
        let values =
            saved.iter().map(|(name, json)| (name.clone(), serde_json::from_str(json).unwrap_or_default()));
        SavedData { data: values.collect() }
    }

    pub fn into_saved(self) -> Saved {
        from_values(self.data)
    }
}

pub struct Store {
    pub folder: PathBuf,
    /// The game's own name in that folder.
    pub name: String,
    /// The sketch's bare name. Until the game has a file of its own, it reads the one with this name.
    pub sketch: String,
}

impl Store {
    fn path<T: Contents>(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{}", T::ENDING))
    }

    /// Hold this lock from a `read` until its `write`, so that two windows do not overwrite each other's changes.
    pub fn lock(&self) -> Result<File, String> {
        fs::create_dir_all(&self.folder)
            .and_then(|()| File::create(self.folder.join("lock")))
            .and_then(|lock| lock.lock().map(|()| lock))
            .map_err(|cause| format!("cannot write {}: {cause}", self.folder.display()))
    }

    pub fn changed_at<T: Contents>(&self) -> Option<SystemTime> {
        modified(&self.path::<T>(&self.name))
    }

    /// Reads a file. A damaged file is moved to another name, and the default contents are returned.
    pub fn read<T: Contents>(&self, say: Say) -> Result<T, String> {
        let name = if self.path::<T>(&self.name).exists() { &self.name } else { &self.sketch };
        let path = self.path::<T>(name);
        if let Some(contents) = parse(&path)? {
            return Ok(contents);
        }
        let bytes = fs::read(&path).map_err(|cause| cause.to_string())?;
        let aside = write_new(&self.folder, &format!("{name}-damaged"), T::ENDING, &bytes)?;
        fs::remove_file(path).map_err(|cause| cause.to_string())?;
        say(format!("{} could not be read. Its file is kept as {}", T::WHAT, aside.display()));
        Ok(T::default())
    }

    pub fn write<T: Contents>(&self, contents: &T) -> Result<(), String> {
        write_whole(&self.path::<T>(&self.name), to_json(contents).as_bytes())
    }

    /// Writes a new file beside the game's, in the same format.
    pub fn write_copy<T: Contents>(&self, contents: &T) -> Result<PathBuf, String> {
        write_new(&self.folder, &format!("{}-replaced", self.name), T::ENDING, to_json(contents).as_bytes())
    }
}

fn to_json(contents: &impl Contents) -> String {
    let mut json = serde_json::json!(contents);
    json["version"] = VERSION.into();
    json.to_string()
}

/// `None` for a damaged file.
fn parse<T: Contents>(path: &Path) -> Result<Option<T>, String> {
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
