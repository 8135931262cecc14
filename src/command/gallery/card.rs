//! Builds one game, tries its replays, and takes its picture.

use super::games::{Entry, Game, shown_name};
use crate::Result;
use crate::course::hand_ins::{Student, name_of, read_source};
use crate::project::Project;
use crate::sandbox::run::{Assets, Wishes};
use crate::sandbox::{Compiled, Sandbox, put};
use crate::web::html;
use crate::web::pack::Pack;
use image::RgbImage;
use sketchcade_engine::basics::TICKS_PER_SECOND;
use sketchcade_engine::session::opening::Opening;
use sketchcade_engine::system::files::read_text;
use std::path::Path;

/// In pixels.
const LARGEST_PICTURE: u32 = 900;
/// A canvas that is never cleared has to be painted for every tick before this one.
const LATEST_PICTURE: u32 = 20 * TICKS_PER_SECOND;
/// In bytes. An hour with the mouse takes less.
const LARGEST_REPLAY: usize = 4 << 20;

#[derive(Default)]
pub struct Card {
    pub student: String,
    pub slug: String,
    pub title: String,
    /// The first paragraph of the comment at the top of the sketch.
    pub about: String,
    /// With none, it has a page and a picture.
    pub problem: Option<Problem>,
    pub replays: Vec<Replay>,
    /// Each file's name and text.
    pub sources: Vec<(String, String)>,
}

pub struct Problem {
    pub heading: &'static str,
    pub line: String,
    /// All that the compiler said.
    pub whole: String,
}

pub struct Replay {
    pub name: String,
    pub ticks: u32,
    pub ending: Ending,
}

pub enum Ending {
    AsRecorded,
    /// With the engine's warning.
    Differs(String),
    /// It was typed, or its checks were cut.
    Unchecked,
    /// With the reason.
    Stops(String),
}

impl Ending {
    pub fn words(&self) -> &'static str {
        match self {
            Ending::AsRecorded => "ends as recorded",
            Ending::Differs(_) => "does not end as recorded",
            Ending::Unchecked => "has no checks to compare",
            Ending::Stops(_) => "does not play to its end",
        }
    }
}

impl Problem {
    fn new(heading: &'static str, line: String) -> Option<Problem> {
        Some(Problem { heading, line, whole: String::new() })
    }
}

impl Card {
    /// Writes the game's files in `place`. Whatever goes wrong is only this card's problem.
    pub fn make(entry: &Entry, project: &Project, sandbox: &Sandbox, place: &Path) -> Card {
        let mut card = Card {
            student: shown_name(&entry.student.name).into(),
            slug: entry.slug.clone(),
            ..Card::default()
        };
        let Some(game) = &entry.game else {
            let line = match entry.student.archive() {
                Some(archive) => format!("{archive} has to be unpacked first."),
                None => "This hand-in has no .rs file of the student's own.".into(),
            };
            return Card { title: "No game yet".into(), problem: Problem::new("No sketch", line), ..card };
        };
        let text = read_source(game.source).unwrap_or_default();
        (card.title, card.about) = (game.title.clone(), first_paragraph(&text));
        card.sources.push((name_of(game.source), text));
        if let Err(cause) = card.build(game, entry.student, project, sandbox, place) {
            card.problem = Problem::new("Has no page", cause);
        }
        card
    }

    fn build(
        &mut self,
        game: &Game,
        student: &Student,
        project: &Project,
        sandbox: &Sandbox,
        place: &Path,
    ) -> Result<()> {
        let compiled = match sandbox.compile(project, &game.name, game.source, &student.folder)? {
            Ok(compiled) => compiled,
            Err(verdict) => {
                let line = crate::web::module::explain(verdict.detail);
                self.problem = Some(Problem { heading: "Does not compile", line, whole: verdict.compiler });
                return Ok(());
            }
        };
        let (module, home) = (compiled.module()?, project.scratch()?);
        for file in module.sources.iter().skip(1).filter_map(|file| file.strip_prefix(compiled.copy()).ok()) {
            let text = read_source(&game.source.with_file_name("").join(file))?;
            self.sources.push((file.to_string_lossy().replace('\\', "/"), text));
        }
        game.copy_assets(student, home.path())?;
        let mut pack = Pack::new(&game.name, module, home.path())?;
        if pack.title != game.name {
            self.title = pack.title.chars().take(80).collect();
        }
        (pack.title, pack.store) = (self.title.clone(), self.slug.clone());

        let assets = Assets::new(&pack.assets);
        for (number, file) in game.replays.iter().enumerate() {
            // A replay that cannot be read is reported as an empty one.
            let text = read_text(file).ok().filter(|text| text.len() <= LARGEST_REPLAY).unwrap_or_default();
            put(&place.join(format!("{number}.replay")), &text)?;
            pack.replays.push((name_of(file), text));
            self.replays.push(try_replay(&compiled, &pack.replays[number], &assets)?);
        }
        put(&place.join("play.html"), html::page(&pack))?;
        self.take_picture(&compiled, &pack.replays, &assets, place)
    }

    /// From the middle of a replay if it can, as the game's first screen is often bare.
    fn take_picture(
        &mut self,
        compiled: &Compiled,
        files: &[(String, String)],
        assets: &Assets,
        place: &Path,
    ) -> Result<()> {
        let at = |tick| Opening { ticks: Some(tick), fresh_seed: 1, any_name: true, ..Opening::default() };
        let mut openings = Vec::new();
        // One that has gone astray shows no real game.
        let true_ones =
            self.replays.iter().zip(files).filter(|(replay, _)| !matches!(replay.ending, Ending::Differs(_)));
        if let Some((replay, file)) = true_ones.max_by_key(|(replay, _)| replay.ticks) {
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
            if let Some(picture) = run.picture {
                return save(picture, &place.join("picture.png"));
            }
            accident = run.accident;
        }
        self.problem =
            Problem::new("Stops at its start", accident.map_or(String::new(), |accident| accident.detail));
        Ok(())
    }

    /// For the terminal.
    pub fn summary(&self) -> String {
        let mut summary = match &self.problem {
            Some(Problem { heading, line, .. }) => {
                format!("{}: {}: {line}", self.student, heading.to_lowercase())
            }
            None => format!("{}: {}", self.student, self.title),
        };
        for replay in &self.replays {
            summary += &format!("; {} {}", replay.name, replay.ending.words());
        }
        summary
    }
}

fn try_replay(compiled: &Compiled, file: &(String, String), assets: &Assets) -> Result<Replay> {
    let opening = Opening { replay: Some(file.clone()), any_name: true, ..Opening::default() };
    let run = compiled.run(opening, Wishes { fonts: true, ..Wishes::default() }, assets)?;
    let has_checks = file.1.lines().any(|line| line.split_whitespace().nth(1) == Some("check"));
    let ending = match run.accident {
        Some(accident) => Ending::Stops(accident.detail),
        None if run.differs => Ending::Differs(
            run.warnings.into_iter().find(|warning| warning.starts_with("this replay")).unwrap_or_default(),
        ),
        None if has_checks => Ending::AsRecorded,
        None => Ending::Unchecked,
    };
    Ok(Replay { name: file.0.clone(), ticks: run.tick.min(u32::MAX / 2), ending })
}

fn save(mut picture: RgbImage, path: &Path) -> Result<()> {
    let (width, height) = picture.dimensions();
    let shrink = width.max(height).div_ceil(LARGEST_PICTURE);
    if shrink > 1 {
        picture = image::imageops::thumbnail(&picture, width.div_ceil(shrink), height.div_ceil(shrink));
    }
    picture.save(path).map_err(|cause| format!("cannot write the picture: {cause}"))
}

fn first_paragraph(source: &str) -> String {
    let comments = source.trim_start().lines().map_while(|line| line.strip_prefix("//"));
    let lines =
        comments.map(|line| line.trim_start_matches(['!', '/']).trim()).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ").replace('`', "").chars().take(400).collect()
}
