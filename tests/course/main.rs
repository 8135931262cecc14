//! The exercises and the commands around them. They read `lessons/exercises`, which a student edits.

#[path = "../common/mod.rs"]
mod common;

mod exercises;
mod grading;
mod mistakes;
mod new;
mod pages;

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
