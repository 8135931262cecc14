//! Best scores: one small file for each game, in the user's data folder.

use serde::{Deserialize, Serialize};
use sketchcade_engine::system::files::{read_text, write_new, write_whole};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    best: u32,
}

pub struct Scores {
    folder: Option<PathBuf>,
    game: String,
    /// The best that could not be stored yet. Each offer tries it again.
    unsaved: Option<u32>,
}

impl Scores {
    pub fn new(game: &str) -> Scores {
        let folder = dirs::data_dir().map(|data| data.join("sketchcade"));
        Scores { folder, game: game.into(), unsaved: None }
    }

    /// Stores `score` if it is the best. Returns the best, and `say`s what the player should know.
    pub fn offer(&mut self, score: u32, say: &mut dyn FnMut(String)) -> u32 {
        let Some(folder) = &self.folder else { return score };
        let score = score.max(self.unsaved.unwrap_or(0));
        match self.merge(folder, score, say) {
            Ok(best) => {
                self.unsaved = None;
                best
            }
            Err(cause) => {
                if self.unsaved.is_none() {
                    say(format!("The best score is not saved yet: {cause}"));
                }
                self.unsaved = Some(score);
                self.read(folder).ok().flatten().map_or(score, |stored| stored.best.max(score))
            }
        }
    }

    fn merge(&self, folder: &Path, score: u32, say: &mut dyn FnMut(String)) -> Result<u32, String> {
        let path = self.path(folder);
        // Held to the end, so that two games that end together both count.
        let _lock = fs::create_dir_all(folder)
            .and_then(|()| File::create(folder.join("lock")))
            .and_then(|lock| lock.lock().map(|()| lock))
            .map_err(|cause| format!("cannot write {}: {cause}", folder.display()))?;
        let best = match self.read(folder)? {
            Some(Stored { version: 1, best }) => best,
            Some(Stored { version, .. }) => {
                return Err(format!("{} is version {version}, from a later sketchcade", path.display()));
            }
            None => {
                let bytes = fs::read(&path).map_err(|cause| cause.to_string())?;
                let aside = write_new(folder, &format!("{}-damaged", self.game), "json", &bytes)?;
                fs::remove_file(&path).map_err(|cause| cause.to_string())?;
                say(format!("The best score could not be read. Its file is kept as {}", aside.display()));
                0
            }
        };
        if score > best {
            write_whole(&path, serde_json::json!(Stored { version: 1, best: score }).to_string().as_bytes())?;
        }
        Ok(best.max(score))
    }

    /// `None` for a damaged file.
    fn read(&self, folder: &Path) -> Result<Option<Stored>, String> {
        match self.path(folder) {
            path if path.exists() => Ok(serde_json::from_str(&read_text(&path)?).ok()),
            _ => Ok(Some(Stored { version: 1, best: 0 })),
        }
    }

    fn path(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.json", self.game))
    }
}

#[cfg(test)]
#[path = "scores_tests.rs"]
mod tests;
