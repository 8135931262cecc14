//! Builds one game, tries its replays, and takes its picture.

use super::addresses::{Addresses, address_of};
use super::assets::Offers;
use super::games::{Entry, StudentGame};
use super::replay::{TriedReplay, try_replay};
use crate::Result;
use crate::course::hand_ins::Student;
use crate::project::Project;
use crate::sandbox::files::{name_of, read_source};
use crate::sandbox::run::{Assets, Wishes};
use crate::sandbox::{Compiled, Sandbox, write_scratch};
use crate::web::html;
use crate::web::mentions::Mentions;
use crate::web::pack::Pack;
use image::RgbImage;
use sketchcade_engine::basics::TICKS_PER_SECOND;
use sketchcade_engine::session::opening::Opening;
use sketchcade_engine::system::files::read_text;
use sketchcade_engine::system::picture_formats::rgb_to_png;
use std::path::{Path, PathBuf};

/// In pixels.
const LARGEST_PICTURE: u32 = 900;
/// The last tick at which a picture is taken. It is limited because a canvas that is never cleared must be
/// painted for every earlier tick.
const LATEST_PICTURE: u32 = 20 * TICKS_PER_SECOND;
/// In bytes. An hour of play with the mouse takes less than this.
const LARGEST_REPLAY: usize = 4 << 20;

/// What every card of a site is made with.
pub struct Workshop<'a> {
    pub project: &'a Project,
    pub library: &'a Project,
    pub sandbox: Sandbox,
    pub addresses: Addresses,
}

#[derive(Default)]
pub struct Card {
    pub student: String,
    /// The name of its folder in the site.
    pub address: String,
    pub earlier_address: Option<String>,
    pub title: String,
    /// The first paragraph of the comment at the top of the sketch.
    pub about: String,
    /// `None` if the game built and ran.
    pub problem: Option<Problem>,
    pub replays: Vec<TriedReplay>,
    /// Each file's name and text.
    pub sources: Vec<(String, String)>,
    /// The student's files that are in the site in some form.
    pub used_files: Vec<PathBuf>,
}

pub struct Problem {
    pub heading: &'static str,
    pub line: String,
    /// All that the compiler said.
    pub whole: String,
}

impl Problem {
    fn new(heading: &'static str, line: String) -> Option<Problem> {
        Some(Problem { heading, line, whole: String::new() })
    }
}

impl Card {
    /// Writes the game's files in its own folder in `games`. An error becomes this card's `problem`, and does
    /// not stop the other cards.
    pub fn make(entry: &Entry, workshop: &Workshop, games: &Path) -> Card {
        let address = address_of(entry);
        let earlier_address = workshop.addresses.earlier_of(&address).map(String::from);
        let place = games.join(&address);
        let mut card =
            Card { student: entry.student.name.clone(), address, earlier_address, ..Card::default() };
        let Some(game) = &entry.game else {
            let line = match entry.student.archive() {
                Some(archive) => format!("{archive} has to be unpacked first."),
                None => "This hand-in has no game of the student's own.".into(),
            };
            return Card { title: "No game yet".into(), problem: Problem::new("No sketch", line), ..card };
        };
        card.list(game.source, game);
        card.title = game.title.clone();
        card.about = first_paragraph(&card.sources[0].1);
        if let Err(cause) = card.build(game, entry.student, workshop, &place) {
            card.problem = Problem::new("Has no page", cause);
        }
        card
    }

    /// Adds a source file to those that the game's page shows.
    fn list(&mut self, file: &Path, game: &StudentGame) {
        if !self.used_files.iter().any(|listed| listed == file) {
            let name = file.strip_prefix(game.source.with_file_name(""));
            let name = name.map_or(name_of(file), |name| name.to_string_lossy().replace('\\', "/"));
            self.sources.push((name, read_source(file).unwrap_or_default()));
            self.used_files.push(file.into());
        }
    }

    fn build(
        &mut self,
        game: &StudentGame,
        student: &Student,
        workshop: &Workshop,
        place: &Path,
    ) -> Result<()> {
        let Workshop { project, library, sandbox, addresses } = workshop;
        let compiled = match sandbox.compile(project, &game.name, game.source, &student.folder)? {
            Ok(compiled) => compiled,
            Err(verdict) => {
                verdict.faulty_files.iter().for_each(|file| self.list(file, game));
                let error = crate::compile::page::explain(
                    verdict.error.map_or(verdict.detail.into(), |error| *error),
                );
                let line = error.in_a_line();
                self.problem = Some(Problem { heading: "Does not compile", line, whole: error.details });
                return Ok(());
            }
        };
        compiled.sources.iter().for_each(|file| self.list(file, game));
        self.used_files.extend(compiled.included.clone());

        let module = compiled.module()?;
        let home = project.scratch()?;
        let offers =
            Offers::new(game.source, student, &Mentions::of(&module.sources).texts, &[project, library]);
        offers.lay_out(home.path())?;
        let mut pack = Pack::new(&game.name, module, &[home.path()])?;
        self.used_files.extend(pack.assets.iter().filter_map(|asset| offers.file_of(&asset.key)));

        let assets = Assets::new(&pack.assets);
        let mut replays = Vec::new();
        for file in &game.replays {
            // A replay that cannot be read is reported as an empty one.
            let text = read_text(file).ok().filter(|text| text.len() <= LARGEST_REPLAY).unwrap_or_default();
            let named = (name_of(file), text);
            let replay = try_replay(&compiled, &named, &assets, &self.sources)?;
            // This replay is from an earlier project, and says nothing about this game.
            if game.is_from_another_sketch(file) && replay.outcome.has_gone_astray() {
                continue;
            }
            write_scratch(&place.join(format!("{}.replay", replays.len())), &named.1)?;
            replays.push(named);
            self.replays.push(replay);
            self.used_files.push(file.into());
        }
        self.take_picture(&compiled, &replays, &assets, place)?;

        pack.title = self.title.clone();
        pack.store = addresses.store_of(&self.address);
        // In a gallery of version 0.2, a game stored under its address.
        pack.former_store = self.earlier_address.clone().unwrap_or(pack.store.clone());
        for (name, text) in replays {
            pack.replays.push((format!("{}'s {name}", self.student), text));
        }
        write_scratch(&place.join("play.html"), html::page(&pack))
    }

    /// Saves the game's picture, from the middle of a replay if possible, as a game's first screen is often
    /// bare. Also reads the title from the running game.
    fn take_picture(
        &mut self,
        compiled: &Compiled,
        files: &[(String, String)],
        assets: &Assets,
        place: &Path,
    ) -> Result<()> {
        let at = |tick| Opening { ticks: Some(tick), fresh_seed: 1, any_name: true, ..Opening::default() };
        let mut openings = Vec::new();
        // A replay that no longer plays as recorded would not show a real game.
        let faithful = self.replays.iter().zip(files).filter(|(replay, _)| !replay.outcome.has_gone_astray());
        if let Some((replay, file)) = faithful.max_by_key(|(replay, _)| replay.ticks) {
            openings.push(Opening {
                replay: Some(file.clone()),
                ..at((replay.ticks * 2 / 3).clamp(1, LATEST_PICTURE))
            });
        }
        openings.extend([Opening { demo: true, ..at(5 * TICKS_PER_SECOND) }, at(TICKS_PER_SECOND), at(1)]);
        let mut accident = None;
        for opening in openings {
            let run =
                compiled.run(opening, Wishes { picture: true, fonts: true, ..Wishes::default() }, assets)?;
            if let Some(title) = run.title.filter(|title| !title.trim().is_empty()) {
                self.title = title.chars().take(80).collect();
            }
            if let Some(picture) = run.picture {
                return save(picture, &place.join("picture.png"));
            }
            accident = run.accident;
        }
        self.problem =
            Problem::new("Stops at its start", accident.map_or(String::new(), |accident| accident.detail));
        Ok(())
    }

    /// One line about the card, for the terminal.
    pub fn summary(&self) -> String {
        let mut summary = match &self.problem {
            Some(Problem { heading, line, .. }) => {
                format!("{}: {}: {line}", self.student, heading.to_lowercase())
            }
            None => format!("{}: {}", self.student, self.title),
        };
        for replay in &self.replays {
            summary += &format!("; {} {}", replay.name, replay.outcome.words());
        }
        summary
    }
}

fn save(mut picture: RgbImage, path: &Path) -> Result<()> {
    let (width, height) = picture.dimensions();
    let shrink = width.max(height).div_ceil(LARGEST_PICTURE);
    if shrink > 1 {
        picture = image::imageops::thumbnail(&picture, width.div_ceil(shrink), height.div_ceil(shrink));
    }
    write_scratch(path, rgb_to_png(&picture)?)
}

fn first_paragraph(source: &str) -> String {
    let comments = source.trim_start().lines().map_while(|line| line.strip_prefix("//"));
    let lines =
        comments.map(|line| line.trim_start_matches(['!', '/']).trim()).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ").replace('`', "").chars().take(400).collect()
}
