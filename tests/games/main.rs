//! The sketches, played through replays as a user would, with no display.

#[path = "../common/mod.rs"]
mod common;

mod autopilots;
mod command_line;
mod disks;
mod falling_blocks;
mod kit_games;
mod plain_tests;
mod properties;
mod recordings;
mod released;
mod shared_rules;
mod shooting;
mod snakes;

use common::*;
use serde_json::{Value, json};

/// Runs a sketch headless on a replay whose lines are joined by `; `.
fn replay(sketch: &str, lines: &str, options: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("play.replay"), lines.replace("; ", "\n"));
    run_in(folder.path(), sketch, &[&["--headless", "--replay", "play.replay"], options].concat())
}

fn seeded(lines: &str) -> String {
    if lines.contains("seed") { lines.into() } else { format!("seed 1; {lines}") }
}

/// The watched values at the end.
#[track_caller]
fn last(sketch: &str, lines: &str) -> Value {
    replay(sketch, &seeded(lines), &[]).ok().lines().remove(0)
}

/// The watched values by tick. Index 0 is null.
#[track_caller]
fn trace(sketch: &str, lines: &str) -> Vec<Value> {
    [vec![Value::Null], replay(sketch, &seeded(lines), &["--trace"]).ok().lines()].concat()
}

/// The same, with the autopilot playing to the end of the game or the tweaks' `--ticks`.
fn demo(sketch: &str, seed: u32, lines: &str, options: &[&str]) -> Vec<Value> {
    [
        vec![Value::Null],
        replay(sketch, &format!("seed {seed}; {lines}"), &[&["--demo"], options].concat()).ok().lines(),
    ]
    .concat()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn distance(a: &Value, b: &Value) -> f64 {
    (number(&a[0]) - number(&b[0])).hypot(number(&a[1]) - number(&b[1]))
}

/// The ticks at which a watched value differs from the tick before.
fn changes(trace: &[Value], name: &str) -> Vec<usize> {
    (2..trace.len()).filter(|&tick| trace[tick][name] != trace[tick - 1][name]).collect()
}
