//! `playtest`, on bugs that are planted in our games.

use crate::*;

/// Only ends a search that has failed. Each of these is found within the usual ten seconds.
const PATIENCE: &str = "120";

fn playtest(game: &str, old: &str, new: &str, seconds: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for file in walkdir::WalkDir::new(root().join("sketches"))
        .into_iter()
        .chain(walkdir::WalkDir::new(root().join("assets")))
    {
        let file = file.unwrap().into_path();
        if file.is_file() {
            write(folder.path().join(file.strip_prefix(root()).unwrap()), std::fs::read(&file).unwrap());
        }
    }
    let file = folder.path().join(format!("sketches/{game}.rs"));
    write(&file, edited(&read(&file), old, new));
    command(&["playtest", file.to_str().unwrap(), "--seconds", seconds])
}

#[test]
fn planted_bugs_are_found_with_their_lines() {
    let bugs: toml::value::Table = toml::from_str(include_str!("planted_bugs.toml")).unwrap();
    let bugs: Vec<_> = bugs.values().filter(|bug| bug.get("is_missed").is_none()).collect();
    try_all(&bugs, |bug| {
        let [game, old, new, words] =
            ["game", "old", "new", "says"].map(|field| bug[field].as_str().unwrap());
        playtest(game, old, new, PATIENCE).says(1, &[words, &format!("{game}.rs:"), "To get there"]);
    });
}

#[test]
fn a_finding_is_short_and_the_same_each_time_and_its_replay_shows_it() {
    let [first, second] =
        [1, 2].map(|_| command(&["playtest", "late_panic", "--seed", "7"]).says(1, &["late_panic.rs:"]).out);
    assert_eq!(first, second);
    assert!(first.contains("press nothing and wait"), "{first}");

    let needs_keys = "if game.pressed(Key::Space) {\n        assert!(model.aim.x >= 0.0);";
    let said =
        playtest("bullets", "if game.pressed(Key::Space) {", needs_keys, PATIENCE).says(1, &["Space"]).out;
    let replay =
        said.split("The replay is in ").nth(1).unwrap().trim().trim_end_matches('.').trim_matches('\'');
    assert!(read(root().join(replay)).lines().count() <= 4, "{said}");
    let played = run_in(root(), "bullets", &["--headless", "--replay", replay]).ok().lines();
    assert!(played[0]["bullets"].as_array().unwrap().len() == 1, "{played:?}");
}

#[test]
fn an_accident_that_ends_the_engine_is_found_too() {
    let recursion =
        "fn deep(n: u64) -> u64 { if n == 0 { 0 } else { std::hint::black_box(deep(n + 1)) + 1 } }
    if game.pressed(Key::Space) {
        deep(1);";
    playtest("bullets", "if game.pressed(Key::Space) {", recursion, PATIENCE)
        .says(1, &["calls itself", "Space"]);
}
