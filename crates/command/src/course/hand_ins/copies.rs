//! Finds a student's copies of a guided game among their files.

use super::Student;
use super::answers::exercise_of;
use crate::course::guided::{GuidedGame, copy_number};
use crate::sandbox::files::{is_main, name_of, read_source, stem_before};
use std::path::{Path, PathBuf};

/// The most copies of one game that are marked for one student.
const MOST_COPIES: usize = 6;

/// The guided game whose main file this is, judged by the file's name, its folder's name, or the comment that
/// `start` put at its top. `bytes` is the path of the file's content.
pub fn game_of<'a>(name: &Path, bytes: &Path, games: &'a [GuidedGame]) -> Option<&'a str> {
    stem_before(".rs", name)?;
    let text = read_source(bytes).ok().filter(|text| text.contains("fn main") || is_main(name))?;
    let folder = name_of(name.parent().unwrap_or(name));
    let is_copy = |game: &&GuidedGame| {
        exercise_of(name, std::slice::from_ref(&game.name)).is_some()
            || is_main(name)
                && (copy_number(&game.name, &folder).is_some()
                    || text.starts_with(&format!("//! {}", game.summary)))
    };
    games.iter().find(is_copy).map(|game| &game.name[..])
}

impl Student {
    /// The main files of the student's copies of `game`. With `takes_any`, a student who has no such copy
    /// gets their only `main.rs` marked instead, unless that file belongs to another game.
    pub fn copies_of(&self, game: &str, games: &[GuidedGame], takes_any: bool) -> Vec<&PathBuf> {
        // A whole checkout includes our `falling_blocks.rs`, whose name would pass for a copy of `blocks`.
        let is_ours =
            |file: &Path| name_of(file) == "falling_blocks.rs" && file.with_file_name("autopilots").is_dir();
        let copies =
            self.files.iter().filter(|file| game_of(file, file, games) == Some(game) && !is_ours(file));
        let copies: Vec<&PathBuf> = copies.take(MOST_COPIES).collect();
        let mains: Vec<&PathBuf> = self.files.iter().filter(|file| is_main(file)).collect();
        let is_unnamed = matches!(mains[..], [only] if game_of(only, only, games).is_none());
        if copies.is_empty() && takes_any && is_unnamed { mains } else { copies }
    }
}
