//! What differs when a sketch is built for a web page.

use super::folder_of_std;
use crate::Result;
use crate::advice::Advice;
use std::process::Command;

const TARGET: &str = "wasm32-unknown-unknown";

/// Given on the command line, so that a project needs nothing in its own manifest.
const PROFILE: [&str; 10] = [
    "inherits='release'",
    "opt-level='s'",
    "panic='abort'",
    "lto=false",
    // The same checks as under `cargo run`, so that a replay ends the same.
    "overflow-checks=true",
    "package.'*'.overflow-checks=false",
    // macOS 27 refuses to load some stripped procedural macros.
    "package.'*'.strip='none'",
    "package.sketchcade-engine.overflow-checks=true",
    // Optimised for size, its pixel loops take six times as long.
    "package.sketchcade-engine.opt-level=2",
    "package.ttf-parser.opt-level='z'",
];

/// For every crate. The bitcode lets a page be optimised as a whole, while `watch` only links.
const FLAGS: [&str; 5] = [
    "-Ctarget-feature=+simd128",
    "-Cembed-bitcode=yes",
    // These keep the code as small as `opt-level='s'` would. The pixel loops use SIMD by hand.
    "-Cllvm-args=-inline-threshold=25",
    "-Cllvm-args=-inlinehint-threshold=150",
    "-Cno-vectorize-loops",
];

/// For the sketch's own crate. A model may be large, and is moved by way of the stack.
pub const LINKING: [&str; 2] = ["-Cstrip=symbols", "-Clink-arg=-zstack-size=16777216"];

/// What works in a window and cannot on a page, by the words in rustc's error.
const DESKTOP_ONLY: [(&str, &str); 6] = [
    (
        "named `draw`",
        "`canvas.draw()` draws with nannou, which a page does not have; use the canvas's own calls",
    ),
    ("NannouInput", "`NannouInput` belongs to a nannou app, which cannot run on a page"),
    ("`nannou`", "nannou cannot run on a page; use the canvas's own calls"),
    ("`random` in", "`rand::random` has no source of numbers on a page; use `game.random`"),
    ("`thread_rng`", "`rand::thread_rng` has no source of numbers on a page; use `game.rng()`"),
    (
        "getrandom",
        "a crate in Cargo.toml, such as `rand`, asks the system for random numbers; use `game.rng()`",
    ),
];

/// An error gives the command that installs what is missing.
pub fn check_target() -> Result<()> {
    if folder_of_std(Some(TARGET))?.is_dir() {
        Ok(())
    } else {
        Err(format!("this Rust cannot build web pages yet. Run `rustup target add {TARGET}`."))
    }
}

pub fn configure_cargo(cargo: &mut Command) {
    cargo.args(["--target", TARGET, "--profile", "web"]);
    for setting in PROFILE {
        cargo.arg("--config").arg(format!("profile.web.{setting}"));
    }
    // These take the place of any flags that the user has for the desktop.
    let flags: Vec<String> = FLAGS.map(String::from).into_iter().chain(hide_home()).collect();
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
}

pub fn configure_rustc(rustc: &mut Command) {
    rustc.args(["--target", TARGET, "-Cpanic=abort"]).args(FLAGS).args(hide_home()).args(LINKING);
}

/// Each place that can panic names its file, and a page must not give away the name of an account.
fn hide_home() -> Option<String> {
    dirs::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()))
}

/// Replaces the advice on an error that only a page has.
pub fn explain(error: Advice) -> Advice {
    let first = error.details.lines().find(|line| line.starts_with("error")).unwrap_or(&error.text);
    match DESKTOP_ONLY.iter().find(|(words, _)| first.contains(words)) {
        Some((_, advice)) => {
            Advice { text: format!("This sketch cannot become a page: {advice}."), cure: None, ..error }
        }
        None => error,
    }
}
