//! Picks the games out of a hand-in, which may be anything from one file to a whole checkout.

use crate::Result;
use crate::course::hand_ins::{Student, name_of, read_source, stem_before};
use crate::course::marks::printable;
use crate::project::Project;
use sketchcade_engine::system::files::read_text;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// For one student, and for one game.
const MOST_GAMES: usize = 4;
const MOST_REPLAYS: usize = 4;

/// In a checkout, these hold only our own code and replays.
const OUR_FOLDERS: [&str; 6] = ["benches", "docs", "engine", "lessons", "src", "tests"];

/// What becomes one card.
pub struct Entry<'a> {
    pub student: &'a Student,
    /// Its folder in the site. It stays the same when other students are added.
    pub slug: String,
    pub game: Option<Game<'a>>,
}

pub struct Game<'a> {
    /// A plain word.
    pub name: String,
    /// For a sketch that gives itself none.
    pub title: String,
    pub source: &'a Path,
    pub replays: Vec<&'a Path>,
}

/// Several folders in it have a sketch, and it has no project or sketch of its own.
pub fn holds_games_of_several(only: &Student) -> bool {
    let sketches: Vec<&PathBuf> = only.files.iter().filter(|file| is_sketch(file)).collect();
    let folders: BTreeSet<_> =
        sketches.iter().filter_map(|file| file.strip_prefix(&only.folder).ok()?.iter().next()).collect();
    let has_its_own = sketches.iter().any(|file| file.parent() == Some(&only.folder));
    folders.len() > 1 && !has_its_own && !only.folder.join("Cargo.toml").exists()
}

/// One for each game, or one with no game.
pub fn entries<'a>(student: &'a Student, library: &Project) -> Vec<Entry<'a>> {
    let own: Vec<&Path> =
        student.files.iter().map(PathBuf::as_path).filter(|file| !is_ours(file, student)).collect();
    let replays: Vec<&Path> =
        own.iter().copied().filter(|file| stem_before(".replay", file).is_some()).collect();
    let mut sources = sketches_among(&own, library);
    let is_replay_of = |replay: &Path, source: &Path| named_in(replay) == Some(name_for(source));
    // The replay says which of several sketches is the project.
    if sources.iter().any(|source| replays.iter().any(|replay| is_replay_of(replay, source))) {
        sources.retain(|source| replays.iter().any(|replay| is_replay_of(replay, source)));
    }
    keep_first(&mut sources, MOST_GAMES, student);

    let mut entries = Vec::new();
    for &source in &sources {
        let mut replays = replays.clone();
        // A file that was renamed on its way here has replays under its old name.
        if sources.len() > 1 || replays.iter().any(|replay| is_replay_of(replay, source)) {
            replays.retain(|replay| named_in(replay).is_none() || is_replay_of(replay, source));
        }
        keep_first(&mut replays, MOST_REPLAYS, student);
        let slug =
            slug(&student.name, &if entries.is_empty() { String::new() } else { student.inside(source) });
        entries.push(Entry {
            student,
            slug,
            game: Some(Game { name: name_for(source), title: title_for(source), source, replays }),
        });
    }
    if entries.is_empty() {
        entries.push(Entry { student, slug: slug(&student.name, ""), game: None });
    }
    entries
}

fn keep_first(files: &mut Vec<&Path>, most: usize, student: &Student) {
    for file in files.drain(most.min(files.len())..) {
        let which = printable(&format!("{}: {}", student.name, student.inside(file)));
        eprintln!("warning: {which} is left out, as the site shows at most {most}");
    }
}

fn is_ours(file: &Path, student: &Student) -> bool {
    let mut folders = file.ancestors().take_while(|folder| *folder != student.folder);
    folders.any(|folder| {
        OUR_FOLDERS.contains(&&*name_of(folder)) && folder.with_file_name("lessons").join("checks").is_dir()
    })
}

fn is_sketch(file: &Path) -> bool {
    stem_before(".rs", file).is_some() && read_source(file).is_ok_and(|text| text.contains("fn main"))
}

/// Each text once. Our own sketches count only if there is nothing else.
fn sketches_among<'a>(files: &[&'a Path], library: &Project) -> Vec<&'a Path> {
    let mut texts = BTreeSet::new();
    let mut sources = files.to_vec();
    sources.retain(|file| is_sketch(file) && texts.insert(read_source(file)));
    let is_changed = |file: &&Path| match library.sketch(&name_for(file)) {
        Ok(ours) => read_source(&ours.src_path) != read_source(file),
        Err(_) => true,
    };
    let changed: Vec<&Path> = sources.iter().copied().filter(is_changed).collect();
    if !changed.is_empty() || sources.len() > 1 {
        sources = changed;
    }
    if sources.is_empty() && !files.iter().any(|file| is_sketch(file)) {
        // The compiler can say what is wrong with it.
        sources.extend(files.iter().find(|file| stem_before(".rs", file).is_some()));
    }
    sources.sort_by_key(|file| library.sketch(&name_for(file)).is_ok());
    sources
}

/// The file's name, or for a `main.rs` its project's, without the ` (1)` of a second download.
fn stem_for(source: &Path) -> String {
    let mut names = source.ancestors().map(|part| stem_before(".rs", part).unwrap_or(name_of(part)));
    let name = names.find(|name| !["main", "src"].contains(&&*plain(without_number(name), '_')));
    without_number(&name.unwrap_or_default()).into()
}

fn without_number(name: &str) -> &str {
    match name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem.trim_end(),
        _ => name,
    }
}

fn title_for(source: &Path) -> String {
    let words = stem_for(source).replace('_', " ");
    let mut letters = words.trim().chars();
    letters.next().map_or("Game".into(), |first| first.to_uppercase().chain(letters).collect())
}

fn name_for(source: &Path) -> String {
    let name = plain(&stem_for(source), '_');
    // Windows keeps names such as `con` and `com1` for its devices.
    let is_device =
        ["con", "prn", "aux", "nul", "com", "lpt"].contains(&name.trim_end_matches(char::is_numeric));
    if name.is_empty() || is_device { "game".into() } else { name }
}

/// The sketch that a replay's header names.
fn named_in(replay: &Path) -> Option<String> {
    let text = read_text(replay).ok()?;
    text.lines().take(20).find_map(|line| line.strip_prefix("sketch ")).map(|name| plain(name, '_'))
}

/// Small ASCII letters and digits, with `joint` between the words.
fn plain(text: &str, joint: char) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(&joint.to_string()).to_lowercase().chars().take(40).collect()
}

/// Moodle calls a folder `NAME_123456_assignsubmission_file`.
pub fn shown_name(folder: &str) -> &str {
    match folder.split_once("_assignsubmission_") {
        Some((name, _)) => name.rsplit_once('_').map_or(name, |(name, _number)| name),
        None => folder,
    }
}

fn slug(student: &str, which: &str) -> String {
    let sum = crc32fast::hash(format!("{student}/{which}").as_bytes());
    format!("{}-{sum:08x}", plain(shown_name(student), '-')).trim_start_matches('-').into()
}

impl Game<'_> {
    /// Copies the files beside the game, and those of the nearest `assets` folder, to `home/assets`.
    /// No link comes along.
    pub fn copy_assets(&self, student: &Student, home: &Path) -> Result<()> {
        let all = student.files.iter().filter_map(|file| assets_around(file, student));
        let nearness =
            |folder: &&Path| folder.iter().zip(self.source).take_while(|(one, other)| one == other).count();
        let (assets, beside) = (all.max_by_key(nearness), self.source.with_file_name(""));
        // Those in `assets` come last, so they win.
        let mut files: Vec<&PathBuf> =
            student.files.iter().filter(|file| stem_before(".rs", file).is_none()).collect();
        files.sort_by_key(|file| assets.is_some_and(|assets| file.starts_with(assets)));
        for file in files {
            let in_assets = assets.and_then(|assets| file.strip_prefix(assets).ok());
            if let Some(name) = in_assets.or(file.strip_prefix(&beside).ok()) {
                copy(file, &home.join("assets").join(name))
                    .map_err(|cause| format!("cannot copy {}: {cause}", student.inside(file)))?;
            }
        }
        Ok(())
    }
}

fn assets_around<'a>(file: &'a Path, student: &Student) -> Option<&'a Path> {
    let folders = file.ancestors().skip(1).take_while(|folder| *folder != student.folder);
    folders.filter(|folder| name_of(folder).eq_ignore_ascii_case("assets")).last()
}

/// Not `fs::copy`, which would keep a file read-only.
fn copy(from: &Path, to: &Path) -> io::Result<u64> {
    fs::create_dir_all(to.with_file_name(""))?;
    io::copy(&mut File::open(from)?, &mut File::create(to)?)
}
