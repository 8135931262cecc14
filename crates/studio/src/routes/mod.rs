//! What one person's page can ask. `Door` has already checked that the visitor may see this person's files.
//!
//! | Address | |
//! |---|---|
//! | `home`, `contents`, `words`, `palette`, `sprites` | The person's sketches, the course, and the editor's data. |
//! | `lessons/…`, `docs/…`, `steps/GAME/N`, `examples/CALL.png` | A page as cards, and the pictures. |
//! | `new` | Makes a sketch, or a student's copy of an exercise. |
//! | `assets`, `assets/NAME` | Lists, shows, adds and removes. |
//! | `sketch/NAME/…` | See [`sketch`]. |

pub mod sketch;

use crate::bench::Person;
use crate::desk::put;
use crate::http::{Answered, Reply, Request, not_found, refuse};
use crate::workshop::Workshop;
use crate::{assets, locked, manual};
use serde::Deserialize;
use serde_json::{Value, json};
use sketchcade_command::advice::vocabulary::VOCABULARY;
use sketchcade_command::new::{STARTER, copy_of};
use sketchcade_command::project::{Project, Target};
use sketchcade_engine::session::opening::Opening;
use std::sync::Arc;

/// What every request may need.
pub struct Server {
    pub workshop: Workshop,
    /// The sketches that anybody may copy.
    pub examples: Project,
    /// What a game begins from.
    pub opening: Opening,
}

/// One request to a person's files.
pub struct Visit<'a> {
    pub server: &'static Server,
    pub person: &'a Arc<Person>,
    pub request: &'a Request,
    /// The teacher is looking at a student's work.
    pub is_guest: bool,
}

#[derive(Deserialize)]
struct New {
    name: String,
    /// One of the examples.
    example: Option<String>,
    /// The ID of a call in the manual, whose example is copied.
    call: Option<String>,
    /// One of the person's own sketches.
    own: Option<String>,
    /// For a guided game, the steps that are done.
    #[serde(default)]
    after: usize,
}

impl Server {
    /// The examples on offer. `plain_nannou` cannot run on a page, and copies of guided games are not examples.
    pub fn examples(&self) -> impl Iterator<Item = &Target> {
        self.examples.sketches.iter().filter(|sketch| {
            !sketch.src_path.ends_with("plain_nannou.rs")
                && self.workshop.lessons.game(&sketch.name).is_none()
        })
    }

    /// An example's source files. Its assets stay where they are, since every sketch can load the course's.
    pub fn files_of_example(&self, example: &str) -> Answered<Vec<(String, String)>> {
        self.examples().find(|sketch| sketch.name == example).ok_or_else(not_found)?;
        let copy = copy_of(example, "copy", Some(&self.examples))?;
        let module = |(path, bytes): &(String, Vec<u8>)| {
            Some((path.strip_prefix("sketches/copy/")?.into(), String::from_utf8_lossy(bytes).into()))
        };
        Ok([("main.rs".into(), copy.source)]
            .into_iter()
            .chain(copy.other_files.iter().filter_map(module))
            .collect())
    }
}

impl Visit<'_> {
    /// `who` gives a student's name and key for `home`, or null outside a class.
    pub fn answer(&self, who: impl FnOnce() -> Value) -> Answered {
        let Visit { server, person, request, .. } = *self;
        let lessons = &server.workshop.lessons;
        let desk = || locked(&person.desk);
        match (&request.method[..], &request.parts()[..]) {
            (_, ["sketch", name, rest @ ..]) => sketch::answer(self, name, rest),
            ("GET", ["home"]) => Ok(Reply::json(self.home(who()))),
            ("GET", ["contents"]) => Ok(Reply::json(lessons.contents())),
            ("GET", ["words"]) => Ok(Reply::json(&VOCABULARY.items).zipped()),
            ("GET", ["palette"]) => Ok(Reply::json(crate::editor::palette())),
            ("GET", ["sprites"]) => Ok(Reply::json(crate::editor::sprite_kit())),
            ("GET", path @ ["lessons" | "docs", ..]) => lessons.file(path),
            ("GET", ["steps", game, step]) => {
                let (game, step) = lessons.game(game).zip(step.parse().ok()).ok_or_else(not_found)?;
                server.workshop.picture_of(game.files_after(&lessons.project, step).map_err(|_| not_found())?)
            }
            ("GET", ["examples", name]) => {
                let entry = name.strip_suffix(".png").and_then(manual::entry).ok_or_else(not_found)?;
                server.workshop.picture_of(entry.files())
            }
            ("POST", ["new"]) => self.create(request.json()?).map(Reply::json),
            ("GET", ["assets"]) => Ok(Reply::json(
                assets::list(&desk().root).into_iter().map(|(name, _)| name).collect::<Vec<_>>(),
            )),
            ("GET", ["assets", name]) => assets::show(&desk(), name),
            ("PUT", ["assets", name]) => assets::add(&mut desk(), name, &request.body).map(Reply::json),
            ("DELETE", ["assets", name]) => assets::remove(&mut desk(), name).map(Reply::json),
            _ => Err(not_found()),
        }
    }

    fn home(&self, who: Value) -> Value {
        let sketches = locked(&self.person.desk).sketches();
        let example = |sketch: &Target| json!({ "name": sketch.name, "summary": sketch.summary() });
        json!({
            "id": self.person.id,
            "who": who,
            "is_guest": self.is_guest,
            "sketches": sketches.into_iter().map(|(name, _)| name).collect::<Vec<_>>(),
            "examples": self.server.examples().map(example).collect::<Vec<_>>(),
            "progress": locked(&self.person.live).progress,
        })
    }

    fn create(&self, New { name, example, call, own, after }: New) -> Answered<()> {
        let lessons = &self.server.workshop.lessons;
        let mut desk = locked(&self.person.desk);
        let files = match (example, call, own, lessons.game(&name)) {
            (Some(example), ..) => self.server.files_of_example(&example)?,
            (_, Some(call), ..) => manual::entry(&call).ok_or_else(not_found)?.files(),
            (.., Some(own), _) => desk.files(&own)?.into_iter().map(|file| (file.name, file.text)).collect(),
            (.., Some(game)) => {
                game.files_after(&lessons.project, after).map_err(|cause| refuse(400, cause))?
            }
            _ if lessons.exercise(&name).is_some() => {
                let file = desk.exercise_file(&name);
                return if file.exists() {
                    Ok(())
                } else {
                    Ok(put(&file, lessons.first_text(&name)?.as_bytes())?)
                };
            }
            _ => vec![("main.rs".into(), STARTER.into())],
        };
        desk.create(&name, &files)
    }
}
