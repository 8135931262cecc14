//! The command line of every sketch.

use super::capture::{Captures, LONGEST_GIF};
use crate::basics::TICKS_PER_SECOND;
use crate::canvas::LARGEST_CANVAS;
use crate::game::sketch::Program;
use crate::game::tweak::{Tweak, Value};
use crate::session::opening::Opening;
use crate::system::files::{check_writable, read_text};
use crate::timeline::replay::LAST_TICK;
use clap::{Parser, value_parser};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A sketchcade sketch. In its window, F1 opens the tweak panel.
#[derive(Parser)]
#[command(args_override_self = true, allow_negative_numbers = true)]
pub struct Options {
    /// Seeds the random numbers. Otherwise the replay's seed, otherwise a fresh one
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Sets a tweak before `model` runs, over the replay's. Repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Lists the tweaks with default, range and help
    #[arg(long)]
    pub tweaks: bool,
    /// Takes input from a replay. In a window, the player takes over at its end
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Plays the replay though it names another sketch
    #[arg(long, requires = "replay")]
    pub any_name: bool,
    /// Writes the run as a replay, also after a panic
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// The game's autopilot plays
    #[arg(long)]
    pub demo: bool,
    /// Stops after N ticks, 60 to the second
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(LAST_TICK)))]
    pub ticks: Option<u32>,
    /// Opens the window frozen at this tick, with the panel
    #[arg(long, value_name = "TICK", conflicts_with = "headless", value_parser = value_parser!(u32).range(..=i64::from(LAST_TICK)))]
    pub at: Option<u32>,
    /// No window, sound or saved score. Prints the last tick as one line of JSON
    #[arg(long)]
    pub headless: bool,
    /// With --headless, prints that line for every tick
    #[arg(long, requires = "headless")]
    pub trace: bool,
    #[command(flatten)]
    pub captures: Captures,
    /// In a window: one tick for every frame, with no waiting. For timing
    #[arg(long)]
    pub uncapped: bool,
    /// In a window: prints how long each frame, seek and set of ghosts took
    #[arg(long)]
    pub timings: bool,
    /// For a copy with live numbers: those that have changed, as JSON. Tests compare the result with a build's
    #[arg(long, hide = true, default_value = "[]")]
    numbers: String,
    /// No sound
    #[arg(long)]
    pub mute: bool,
}

impl Options {
    /// Parses the command line, whose first argument is the program's name. Output files are checked now, so
    /// that a bad path is reported before the run.
    pub fn read(arguments: impl IntoIterator<Item = OsString>) -> Result<Options, String> {
        let options = Options::parse_from(arguments);
        let Captures { screenshot, gif, svg, poster, frames, .. } = &options.captures;
        let outputs = [
            ("--screenshot", screenshot, "png"),
            ("--gif", gif, "gif"),
            ("--svg", svg, "svg"),
            ("--poster", poster, "png"),
            ("--record", &options.record, ""),
        ];
        let mut taken: Vec<PathBuf> = options.replay.iter().map(|path| real_path(path)).collect();
        for (option, path, ending) in outputs {
            let Some(path) = path else { continue };
            let refusal = |cause: &str| Err(format!("{option} {}: {cause}", path.display()));
            if !ending.is_empty() && !path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
            {
                return refusal(&format!("the name must end in .{ending}"));
            }
            if taken.contains(&real_path(path)) {
                return refusal("another option reads or writes that file; choose another name");
            }
            if ending.is_empty() && !can_record_over(path) {
                return refusal("that file is there already, and is no recording; choose another name");
            }
            check_writable(path).map_err(|cause| format!("{option}: {cause}"))?;
            taken.push(real_path(path));
        }
        options.check_gif_length(options.ticks.unwrap_or(0))?;
        frames.as_deref().map_or(Ok(()), super::frames::prepare)?;
        Ok(options)
    }

    /// Fails if `--scale` would make a canvas of this size too small or too large.
    pub fn check_scale(&self, [width, height]: [u32; 2]) -> Result<(), String> {
        let scale = self.captures.scale;
        let largest = 2 * LARGEST_CANVAS;
        if (1.0..=largest as f32).contains(&(width.max(height) as f32 * scale)) {
            return Ok(());
        }
        Err(format!("--scale {scale} must give a picture of 1 to {largest} pixels a side"))
    }

    /// Fails if a GIF was asked for, and a run of `ticks` is too long for one.
    pub fn check_gif_length(&self, ticks: u32) -> Result<(), String> {
        if self.captures.gif.is_some() && ticks > LONGEST_GIF {
            let minutes = LONGEST_GIF / TICKS_PER_SECOND / 60;
            return Err(format!(
                "--gif holds at most {LONGEST_GIF} ticks ({minutes} minutes), not {ticks}; choose fewer with --ticks"
            ));
        }
        Ok(())
    }

    /// The settings with which a session opens. This reads the replay's file.
    pub fn opening(&self) -> Result<Opening, String> {
        let replay = match &self.replay {
            Some(path) => Some((path.display().to_string(), read_text(path)?)),
            None => None,
        };
        let Options { any_name, seed, demo, at, ticks, mute: muted, .. } = *self;
        let fresh_seed = rand::random::<u32>().into();
        let sets = self.set.clone();
        let scale = Some(self.captures.scale);
        Ok(Opening {
            replay,
            any_name,
            seed,
            fresh_seed,
            sets,
            demo,
            at,
            ticks,
            muted,
            scale,
            numbers: serde_json::from_str(&self.numbers).map_err(|cause| format!("--numbers: {cause}"))?,
            ..Opening::default()
        })
    }
}

/// The canonical path, which is the same for every way to name one file.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or(path.into())
}

/// Only an earlier recording may be overwritten. A replay that was written by hand is somebody's work.
fn can_record_over(path: &Path) -> bool {
    !path.is_file()
        || read_text(path).is_ok_and(|text| text.is_empty() || text.starts_with("sketchcade replay"))
}

/// The text that `--tweaks` prints.
pub fn list_tweaks(program: &Program) -> String {
    let entry = |tweak: &Tweak| match tweak.default {
        Value::Text(text) if tweak.choices.is_empty() => {
            format!("{} = {text:?}  (text)\n    {}\n", tweak.name, tweak.help)
        }
        default => format!("{} = {default}  ({})\n    {}\n", tweak.name, tweak.takes(), tweak.help),
    };
    match program.tweaks() {
        [] => format!("`{}` has no tweaks.\n", program.name),
        tweaks => tweaks.iter().map(entry).collect(),
    }
}
