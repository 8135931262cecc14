//! Picks the games out of a hand-in, which may be anything from one file to a whole checkout.

use crate::course::hand_ins::answers::exercise_of;
use crate::course::hand_ins::{Student, platforms};
use crate::new_file::is_windows_device;
use crate::project::Project;
use crate::sandbox::files::{copy_number, is_main, name_of, read_source, stem_before, without_number};
use crate::sandbox::package::name_of_package;
use sketchcade_engine::system::files::read_text;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The most games shown for one student, and the most replays shown for one game.
pub const MOST_GAMES: usize = 4;
pub const MOST_REPLAYS: usize = 4;

/// In a checkout, these hold only our own code and replays.
const OUR_FOLDERS: [&str; 6] = ["benches", "docs", "engine", "lessons", "src", "tests"];

/// What becomes one card.
pub struct Entry<'a> {
    pub student: &'a Student,
    pub game: Option<StudentGame<'a>>,
}

pub struct StudentGame<'a> {
    /// Identifies the game among the student's games, whatever folder or version it is handed in as.
    pub id: String,
    /// The sketch's name, in lower-case ASCII letters, digits and `_`.
    pub name: String,
    /// The title to show if the sketch sets none.
    pub title: String,
    pub source: &'a Path,
    /// The newest comes last.
    pub replays: Vec<&'a Path>,
}

/// The code that students were given, and so did not make.
pub struct Given<'a> {
    pub library: &'a Project,
    /// The projects whose exercises must not be shown as games.
    pub courses: Vec<&'a Project>,
}

pub fn is_sketch(name: &Path, bytes: &Path) -> bool {
    stem_before(".rs", name).is_some() && read_source(bytes).is_ok_and(|text| text.contains("fn main"))
}

/// An entry for each of the student's games, or a single entry with no game if they have none.
pub fn entries<'a>(student: &'a Student, given: &Given) -> Vec<Entry<'a>> {
    let own: Vec<&Path> =
        student.files.iter().map(PathBuf::as_path).filter(|file| !is_ours(file, student)).collect();
    let mut replays: Vec<&Path> =
        own.iter().copied().filter(|file| stem_before(".replay", file).is_some()).collect();
    // Downloading changes files' times, so replays are ordered first by the number that F8 gave them.
    replays.reverse();
    replays.sort_by_key(|replay| (number_of(replay), copy_number(replay)));

    let mut games: Vec<StudentGame> = Vec::new();
    for source in sketches_among(&own, given) {
        let game = StudentGame::new(source, student, &replays);
        match games.iter_mut().find(|known| known.id == game.id) {
            Some(known) if copy_number(source) > copy_number(known.source) => *known = game,
            Some(_) => {}
            None => games.push(game),
        }
    }
    // In a checkout of another version, our own sketches look changed too. So games with our names sort last,
    // unless they have a replay.
    let has_replay =
        |game: &StudentGame| replays.iter().any(|replay| named_in(replay).as_ref() == Some(&game.name));
    games.sort_by_cached_key(|game| game.has_name_from(given.library) && !has_replay(game));
    games.truncate(MOST_GAMES);

    let is_alone = games.len() == 1;
    for game in &mut games {
        game.replays = replays.clone();
        // A lone game with no replay of its name was probably renamed, so it keeps all the replays.
        if !is_alone || has_replay(game) {
            game.replays.retain(|replay| named_in(replay).is_none_or(|name| name == game.name));
        }
        game.replays.drain(..game.replays.len().saturating_sub(MOST_REPLAYS));
    }
    if games.is_empty() {
        return vec![Entry { student, game: None }];
    }
    games.into_iter().map(|game| Entry { student, game: Some(game) }).collect()
}

/// Is it in one of our own folders, in a whole checkout that was handed in?
pub fn is_ours(file: &Path, student: &Student) -> bool {
    let mut folders = file.ancestors().take_while(|folder| *folder != student.folder);
    folders.any(|folder| {
        OUR_FOLDERS.contains(&&*name_of(folder)) && folder.with_file_name("lessons").join("checks").is_dir()
    })
}

/// The sketches among `files`, in order and without duplicates. An unchanged sketch of ours counts only if it
/// is the only sketch.
fn sketches_among<'a>(files: &[&'a Path], given: &Given) -> Vec<&'a Path> {
    let mut sources: Vec<&Path> = files.iter().copied().filter(|file| is_sketch(file, file)).collect();
    if sources.is_empty() {
        // No file has a `main`. Take any Rust file, so that the compiler can say what is wrong with it.
        return files.iter().copied().find(|file| stem_before(".rs", file).is_some()).into_iter().collect();
    }
    let mut texts = BTreeSet::new();
    sources.retain(|file| !given.is_exercise(file) && texts.insert(read_source(file)));
    let ours: Vec<_> = given.library.sketches.iter().map(|sketch| read_source(&sketch.src_path)).collect();
    let changed: Vec<&Path> =
        sources.iter().copied().filter(|file| !ours.contains(&read_source(file))).collect();
    if changed.is_empty() && sources.len() == 1 { sources } else { changed }
}

impl Given<'_> {
    /// Is this file an answer to an exercise? The name is not enough, as a game may share it. An answer also
    /// keeps more than two thirds of the exercise's lines.
    fn is_exercise(&self, file: &Path) -> bool {
        self.courses.iter().any(|course| {
            let names = course.exercise_names();
            let Some(name) = exercise_of(file, &names) else { return false };
            let [task, answer] =
                [&course.exercise_file(name), file].map(|file| read_source(file).unwrap_or_default());
            let [task, answer] =
                [&task, &answer].map(|text| text.lines().map(str::trim).collect::<BTreeSet<_>>());
            task.intersection(&answer).count() * 3 > task.len() * 2
        })
    }
}

impl<'a> StudentGame<'a> {
    /// The game's own `replays` start empty. The argument is used only to find its name.
    fn new(source: &'a Path, student: &Student, replays: &[&Path]) -> StudentGame<'a> {
        let stem = stem_for(source, student);
        let id = stem.as_deref().unwrap_or("main").to_lowercase();
        // A lone `main.rs` has no name of its own, but its manifest or a replay may give one.
        let stem = stem.or_else(|| name_of_package(source, &student.folder));
        let stem =
            stem.or_else(|| replays.iter().rev().find_map(|replay| named_in(replay))).unwrap_or_default();
        StudentGame { id, name: name_for(&stem), title: title_for(&stem), source, replays: Vec::new() }
    }

    pub fn has_name_from(&self, library: &Project) -> bool {
        library.sketches.iter().any(|sketch| sketch.src_path.file_stem() == Some(self.name.as_ref()))
    }

    /// Does the replay's header name a sketch that this file's name does not?
    pub fn is_from_another_sketch(&self, replay: &Path) -> bool {
        named_in(replay).is_some_and(|name| self.id != "main" && !self.name.contains(&name))
    }
}

/// The file's name, or for a `main.rs` its project's, without the ` (1)` of a second download.
fn stem_for(source: &Path, student: &Student) -> Option<String> {
    if !is_main(source) {
        return Some(without_number(&stem_before(".rs", source)?));
    }
    let folders = source.ancestors().skip(1).take_while(|folder| *folder != student.folder);
    let mut names = folders.map(|folder| without_number(&name_of(folder)));
    names.find(|name| !["main", "src"].contains(&&*name.to_lowercase()) && platforms::version(name).is_none())
}

fn title_for(stem: &str) -> String {
    let words = stem.replace('_', " ");
    let mut letters = words.trim().chars();
    letters.next().map_or("Game".into(), |first| first.to_uppercase().chain(letters).collect())
}

fn name_for(stem: &str) -> String {
    let name = plain(stem, '_');
    if name.is_empty() || is_windows_device(&name) { "game".into() } else { name }
}

/// 12 for `pong-12.replay`.
fn number_of(replay: &Path) -> Option<u32> {
    let stem = without_number(&stem_before(".replay", replay)?);
    stem[stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).len()..].parse().ok()
}

/// The sketch that a replay's header names.
pub fn named_in(replay: &Path) -> Option<String> {
    let text = read_text(replay).ok()?;
    text.lines().take(20).find_map(|line| line.strip_prefix("sketch ")).map(|name| plain(name, '_'))
}

/// Reduces `text` to lower-case ASCII letters and digits, with `joint` between the words.
pub fn plain(text: &str, joint: char) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(&joint.to_string()).to_lowercase().chars().take(40).collect()
}
