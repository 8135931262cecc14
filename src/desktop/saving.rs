//! What a window saves on request: pictures, replays, and tweaks back into the source.

use super::notices::Notices;
use super::session::Session;
use crate::launch::capture::{self, Progress};
use crate::machine::files::write_new;
use crate::machine::source::{self, Change};
use crate::raster::pixmap::Pixmap;
use crate::tick::TICKS_PER_SECOND;
use crate::tick::replay::Replay;
use crate::tick::run::Run;
use crate::tick::sketch::Program;
use crate::tick::tweak::Value;
use std::path::Path;
use std::thread::{self, JoinHandle};

pub enum Keepsake {
    Png(Pixmap),
    Gif(Replay),
    Replay(Replay),
    Panic(Replay),
}

pub struct Saver {
    program: &'static Program,
    /// Each tweak's default in the source now, and its spelling. Saving moves these on.
    pub in_source: Vec<(Value, String)>,
    jobs: Vec<JoinHandle<()>>,
}

impl Saver {
    pub fn new(program: &'static Program) -> Saver {
        let in_source = program.tweaks().iter().map(|tweak| (tweak.default, tweak.source.into())).collect();
        Saver { program, in_source, jobs: Vec::new() }
    }

    /// Writes a new file in `captures`, on another thread so that the game goes on.
    pub fn keep(&mut self, keepsake: Keepsake, notices: &Notices) {
        let (program, notices) = (self.program, notices.sender());
        let job = move || {
            let (suffix, extension, bytes) = match keepsake {
                Keepsake::Png(picture) => ("", "png", capture::png(&picture)),
                Keepsake::Gif(replay) => {
                    let progress = Progress::new("GIF", replay.end);
                    ("", "gif", capture::gif(Run::new(program, replay), 10 * TICKS_PER_SECOND, 1.0, progress))
                }
                Keepsake::Replay(replay) => ("", "replay", Ok(replay.to_text(program).into())),
                Keepsake::Panic(replay) => ("-panic", "replay", Ok(replay.to_text(program).into())),
            };
            let saved = bytes.and_then(|bytes| {
                Ok(write_new(Path::new("captures"), &format!("{}{suffix}", program.name), extension, &bytes)?)
            });
            notices
                .send(saved.map_or_else(
                    |cause| format!("Not saved: {cause}"),
                    |path| format!("Saved {}", path.display()),
                ))
                .ok();
        };
        self.jobs.retain(|job| !job.is_finished());
        // A sketch runs on this thread too, and expects a main thread's stack.
        self.jobs.extend(thread::Builder::new().stack_size(16 << 20).spawn(job));
    }

    pub fn wait(&mut self, notices: &mut Notices) {
        self.jobs.drain(..).for_each(|job| drop(job.join()));
        notices.refresh();
    }
}

impl Session {
    pub fn save_png(&mut self) {
        self.saver.keep(Keepsake::Png(self.painter.picture().clone()), &self.notices);
    }

    pub fn save_gif(&mut self) {
        self.notices.show("Making a GIF of the last ten seconds…".into());
        self.saver.keep(Keepsake::Gif(self.run.recording(self.run.tick())), &self.notices);
    }

    pub fn save_replay(&mut self) {
        self.saver.keep(Keepsake::Replay(self.run.recording(self.run.tick())), &self.notices);
    }

    /// The tweaks that differ from the source, by index.
    pub fn unsaved_tweaks(&self) -> Vec<(usize, Value)> {
        self.run
            .coming_tweaks()
            .into_iter()
            .enumerate()
            .filter(|(index, value)| self.saver.in_source[*index].0 != *value)
            .collect()
    }

    pub fn save_tweaks(&mut self) {
        let (declaration, unsaved) = (&self.run.world.program.declaration, self.unsaved_tweaks());
        let change = |&(index, new): &(usize, Value)| Change {
            name: declaration.tweaks[index].name,
            old: &self.saver.in_source[index].1,
            new,
        };
        let changes: Vec<Change> = unsaved.iter().map(change).collect();
        match source::save(declaration, &changes) {
            Ok(_) => {
                let names: Vec<&str> = changes.iter().map(|change| change.name).collect();
                self.notices.say(format!("Saved {} to {}", names.join(", "), declaration.file));
                unsaved
                    .into_iter()
                    .for_each(|(index, value)| self.saver.in_source[index] = (value, source::spell(value)));
            }
            Err(cause) => {
                let settings = changes.iter().map(|change| {
                    format!(" --set {}", for_shell(&format!("{}={}", change.name, change.new)))
                });
                self.notices.say(format!(
                    "Nothing was saved: {cause}. To keep these values, run with{}",
                    settings.collect::<String>()
                ));
            }
        }
    }
}

/// One argument that the system's shell takes as it is: PowerShell on Windows, and `sh` elsewhere.
pub fn for_shell(argument: &str) -> String {
    let is_plain = |letter: char| {
        letter.is_ascii_alphanumeric() || "_=./-".contains(letter) || cfg!(windows) && ":\\".contains(letter)
    };
    if argument.chars().all(is_plain) && !argument.is_empty() {
        return argument.into();
    }
    let escape = |letter: char| match letter {
        // PowerShell takes the curly quotes for quotes too.
        '\'' | '\u{2018}'..='\u{201B}' if cfg!(windows) => format!("{letter}{letter}"),
        '\'' => r"'\''".into(),
        _ => letter.into(),
    };
    format!("'{}'", argument.chars().map(escape).collect::<String>())
}
