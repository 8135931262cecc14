//! The command line of every sketch.

use super::capture::LONGEST_GIF;
use crate::basics::TICKS_PER_SECOND;
use crate::basics::suggest::excerpt;
use crate::canvas::{Canvas, LARGEST_CANVAS};
use crate::game::sketch::Program;
use crate::game::tweak::{self, Value};
use crate::system::files::{check_writable, read_text};
use crate::timeline::replay::{Event, LAST_TICK, Replay};
use clap::{Parser, value_parser};
use std::path::PathBuf;

/// A sketchcade sketch. In its window, F1 opens the tweak panel.
#[derive(Parser, Default)]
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
    /// Saves the canvas at the last tick
    #[arg(long, value_name = "F.png")]
    pub screenshot: Option<PathBuf>,
    /// Saves the whole run, up to five minutes
    #[arg(long, value_name = "F.gif")]
    pub gif: Option<PathBuf>,
    /// Draws the screenshot and the GIF this many times as large
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    pub scale: f32,
    /// In a window: one tick for every frame, with no waiting. For timing
    #[arg(long)]
    pub uncapped: bool,
    /// In a window: prints how long each frame, seek and set of ghosts took
    #[arg(long)]
    pub timings: bool,
    /// No sound
    #[arg(long)]
    pub mute: bool,
    /// The file through which `sketchcade watch` hands a run from one build to the next
    #[arg(long, hide = true)]
    pub handover: Option<PathBuf>,
}

impl Options {
    /// Refuses at once whatever could only fail after the run.
    pub fn from_command_line(program: &Program) -> Result<Options, String> {
        let options = Options::parse();
        Canvas::without_pixels(program.size)?;
        let (longest, largest) = (program.size[0].max(program.size[1]) as f32, 2 * LARGEST_CANVAS);
        if !(1.0..=largest as f32).contains(&(longest * options.scale)) {
            return Err(format!(
                "--scale {} must give a picture of 1 to {largest} pixels a side",
                options.scale
            ));
        }
        if options.demo && program.autopilot.is_none() {
            return Err(format!("--demo needs an autopilot, and `{}` has none", program.name));
        }
        let outputs = options.outputs();
        for (option, path, ending) in outputs {
            let Some(path) = path else { continue };
            if !ending.is_empty() && !path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
            {
                return Err(format!("{option} {}: the name must end in .{ending}", path.display()));
            }
            if outputs.iter().any(|(other, same, _)| *other != option && same.as_ref() == Some(path)) {
                return Err(format!("{option} {}: another option writes that file too", path.display()));
            }
            check_writable(path).map_err(|cause| format!("{option}: {cause}"))?;
        }
        options.ticks.map_or(Ok(()), |ticks| options.check_gif_length(ticks))?;
        Ok(options)
    }

    /// Each option that writes a file, with its path and the ending that the path needs.
    fn outputs(&self) -> [(&str, &Option<PathBuf>, &str); 3] {
        [
            ("--screenshot", &self.screenshot, "png"),
            ("--gif", &self.gif, "gif"),
            ("--record", &self.record, ""),
        ]
    }

    pub fn writes_files(&self) -> bool {
        self.outputs().iter().any(|(_, path, _)| path.is_some())
    }

    pub fn check_gif_length(&self, ticks: u32) -> Result<(), String> {
        if self.gif.is_some() && ticks > LONGEST_GIF {
            let minutes = LONGEST_GIF / TICKS_PER_SECOND / 60;
            return Err(format!(
                "--gif holds at most {LONGEST_GIF} ticks ({minutes} minutes), not {ticks}; choose fewer with --ticks"
            ));
        }
        Ok(())
    }

    /// What the run begins from: the replay or nothing, with `--seed` and `--set` over it.
    pub fn opening(&self, program: &Program) -> Result<Replay, String> {
        let fresh_seed = u64::from(rand::random::<u32>());
        let mut replay = match &self.replay {
            Some(path) => {
                let text = read_text(path)?;
                if text.trim().is_empty() && self.ticks.is_none() && !self.demo {
                    return Err(format!("{} is empty, so there is nothing to play", path.display()));
                }
                Replay::parse(&text, program, fresh_seed)
                    .map_err(|(line, cause)| format!("{}, line {line}: {cause}", path.display()))?
            }
            None => Replay { seed: fresh_seed, ..Replay::default() },
        };
        replay.seed = self.seed.unwrap_or(replay.seed);
        for setting in &self.set {
            let (index, value) = parse_setting(program, setting)
                .map_err(|cause| format!("--set {}: {cause}", excerpt(setting)))?;
            replay.events.retain(|event| !matches!(event, (0, Event::Set(other, _)) if *other == index));
            replay.events.insert(0, (0, Event::Set(index, value)));
        }
        Ok(replay)
    }
}

fn parse_setting(program: &Program, setting: &str) -> Result<(usize, Value), String> {
    let (name, value) = setting.split_once('=').ok_or("write it as NAME=VALUE; --tweaks lists the names")?;
    let index = tweak::find(program.tweaks(), name.trim())?;
    Ok((index, program.tweaks()[index].parse(value)?))
}

pub fn list_tweaks(program: &Program) -> String {
    let entry = |tweak: &tweak::Tweak| match tweak.default {
        Value::Text(text) => format!("{} = {text:?}  (text)\n    {}\n", tweak.name, tweak.help),
        default => format!("{} = {default}  ({})\n    {}\n", tweak.name, tweak.takes(), tweak.help),
    };
    match program.tweaks() {
        [] => format!("`{}` has no tweaks.\n", program.name),
        tweaks => tweaks.iter().map(entry).collect(),
    }
}
