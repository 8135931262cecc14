//! The exercises and the commands around them. They read `lessons/exercises`, which a student edits.

#[path = "../common/mod.rs"]
mod common;

mod exercises;
mod exports;
mod gallery;
mod grading;
mod guided;
mod listings;
mod live_numbers;
mod mistakes;
mod new;
mod pages;
mod playtest;
mod set_up;

use common::*;

fn command(arguments: &[&str]) -> Ran {
    run_in(root(), "sketchcade", arguments)
}

fn exercise(name: &str) -> String {
    read(root().join(format!("lessons/exercises/{name}.rs")))
}

fn solution(name: &str) -> String {
    read(root().join(format!("lessons/solutions/{name}.rs")))
}

#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "`{old}` is not there");
    text.replace(old, new)
}

fn files_in(folder: &str) -> Vec<std::path::PathBuf> {
    let mut files: Vec<_> =
        std::fs::read_dir(root().join(folder)).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    files
}

/// Each page of the course, in order, with its text.
fn lessons() -> Vec<(std::path::PathBuf, String)> {
    let is_lesson = |file: &std::path::PathBuf| {
        file.file_name().unwrap().to_str().unwrap().starts_with(|first: char| first.is_ascii_digit())
    };
    files_in("lessons").into_iter().filter(is_lesson).map(|file| (file.clone(), read(file))).collect()
}

/// The game and the number of each step in a text.
fn steps_in(text: &str) -> Vec<(&str, usize)> {
    let headings = text.lines().filter_map(|line| line.strip_prefix("### Step ")?.split_once(':'));
    let steps = headings.map(|(heading, _)| heading.split_once(" of ").unwrap());
    steps.map(|(number, game)| (game, number.parse().unwrap())).collect()
}

/// A folder with a game's files as they are after this step.
fn game_after(game: &str, step: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    command(&["start", game, "--after", &step.to_string(), "--out", folder.path().to_str().unwrap()]).ok();
    folder
}

fn check_folder(name: &str, folder: &tempfile::TempDir) -> Ran {
    command(&["check", name, "--file", folder.path().join("main.rs").to_str().unwrap()])
}

/// Each case is a build, so they share the cores, and one failure does not hide the others.
fn try_all<T: Sync>(cases: &[T], test: impl Fn(&T) + Sync) {
    use rayon::prelude::*;
    let failure = |case: &T| {
        let cause = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test(case))).err()?;
        Some(cause.downcast_ref::<String>().cloned().unwrap_or("a case panicked".into()))
    };
    assert!(!cases.is_empty());
    let failures: Vec<String> = cases.par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
