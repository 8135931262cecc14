//! The lessons and the docs, as the studio shows them: one card at a time.

use crate::http::{Answered, Reply, not_found};
use crate::manual;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde::Serialize;
use serde_json::{Value, json};
use sketchcade_command::Result;
use sketchcade_command::course::Exercise;
use sketchcade_command::course::guided::GuidedGame;
use sketchcade_command::course::steps::{ADDED, REMOVED, Source, Step};
use sketchcade_command::project::Project;
use sketchcade_command::sandbox::files::{files_in, name_of, read_source};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A block quote that begins with this text is only for terminal users, so the studio leaves it out.
const FOR_TERMINAL: &str = "> **In a terminal";

pub struct Lessons {
    /// The project that has the `lessons` folder.
    pub project: Project,
    pub games: Vec<GuidedGame>,
    pub exercises: Vec<Exercise>,
}

/// A part of a page, from one heading to the next.
#[derive(Serialize)]
struct Card {
    title: String,
    anchor: String,
    html: String,
    step: Option<Value>,
}

impl Lessons {
    pub fn are_in(project: &Project) -> bool {
        project.root.join("lessons/games").is_dir() && project.root.join("lessons/checks").is_dir()
    }

    pub fn read(project: Project) -> Result<Lessons> {
        Ok(Lessons { games: GuidedGame::all(&project)?, exercises: Exercise::all(&project)?, project })
    }

    pub fn exercise_names(&self) -> Vec<String> {
        self.exercises.iter().map(|exercise| exercise.name.clone()).collect()
    }

    pub fn exercise(&self, name: &str) -> Option<&Exercise> {
        self.exercises.iter().find(|exercise| exercise.name == name)
    }

    /// The guided game that this sketch is a copy of.
    pub fn game(&self, sketch: &str) -> Option<&GuidedGame> {
        self.games
            .iter()
            .find(|game| sketchcade_command::course::guided::copy_number(&game.name, sketch).is_some())
    }

    /// An exercise's original text. A teacher's own exercise may have no copy in `lessons/originals`, and
    /// then the handed-out file is used.
    pub fn first_text(&self, exercise: &str) -> Result<String> {
        Exercise::original(&self.project, exercise)
            .or_else(|_| read_source(&self.project.exercise_file(exercise)))
    }

    /// The lessons' titles, and the games and exercises that they have.
    pub fn contents(&self) -> Value {
        let pages = files_in(&self.project.root.join("lessons")).into_iter().filter_map(|file| {
            let name = name_of(&file);
            let number: u32 = name.strip_suffix(".md")?.split('-').next()?.parse().ok()?;
            let title = read_source(&file).ok()?.lines().next()?.trim_start_matches("# ").to_string();
            Some(json!({ "number": number, "page": format!("lessons/{name}"), "title": title }))
        });
        let game = |game: &GuidedGame| {
            let steps = game.steps.iter().map(|step| json!({ "lesson": step.lesson, "title": step.title }));
            json!({ "name": game.name, "steps": steps.collect::<Vec<_>>() })
        };
        let exercise = |exercise: &Exercise| json!({ "name": exercise.name, "lesson": exercise.lesson, "hints": exercise.hints });
        json!({
            "lessons": pages.collect::<Vec<_>>(),
            "games": self.games.iter().map(game).collect::<Vec<_>>(),
            "exercises": self.exercises.iter().map(exercise).collect::<Vec<_>>(),
        })
    }

    /// A page as cards, or a picture.
    pub fn file(&self, path: &[&str]) -> Answered {
        if let Some(page) = self.markdown(&path.join("/")) {
            return Ok(Reply::json(self.cards(&page)?));
        }
        let [top @ ("lessons" | "docs"), "pictures", name] = *path else { return Err(not_found()) };
        let ending =
            name.rsplit('.').next().filter(|ending| ["png", "gif"].contains(ending)).ok_or_else(not_found)?;
        let file = file_named(name, &self.project.root.join(top).join("pictures")).ok_or_else(not_found)?;
        let bytes = std::fs::read(file).map_err(|cause| cause.to_string())?;
        Ok(Reply::of(&format!("image/{ending}"), bytes).with("cache-control", "max-age=3600"))
    }

    /// The Markdown of a page such as `docs/kit.md`. `calls.md` and `card.md` are not on disk, but are made
    /// from the library's doc comments.
    pub fn markdown(&self, page: &str) -> Option<String> {
        match page.split_once('/')? {
            ("docs", "calls.md") => Some(manual::calls_page()),
            ("docs", "card.md") => Some(manual::card::page(&self.project)),
            (top @ ("lessons" | "docs"), name) if name.ends_with(".md") => {
                read_source(&file_named(name, &self.project.root.join(top))?).ok()
            }
            _ => None,
        }
    }

    /// The step that has this heading.
    pub fn step_headed(&self, heading: &str) -> Option<(&GuidedGame, &Step)> {
        let mut steps = self.games.iter().flat_map(|game| game.steps.iter().map(move |step| (game, step)));
        steps.find(|(game, step)| heading.starts_with(&format!("Step {} of {}: ", step.number, game.name)))
    }

    fn cards(&self, page: &str) -> Result<Vec<Card>> {
        let mut sections: Vec<(String, Vec<Event>)> = Vec::new();
        let (mut is_in_heading, mut hidden_until) = (false, 0);
        for (event, bytes) in events_of(page) {
            match (event, sections.last_mut()) {
                _ if bytes.start < hidden_until => {}
                (Event::Start(Tag::BlockQuote(_)), _) if page[bytes.clone()].starts_with(FOR_TERMINAL) => {
                    hidden_until = bytes.end
                }
                (Event::Start(Tag::Heading { level, .. }), _) if level < HeadingLevel::H4 => {
                    is_in_heading = true;
                    sections.push((String::new(), Vec::new()));
                }
                (Event::End(TagEnd::Heading(_)), _) if is_in_heading => is_in_heading = false,
                (Event::Text(words) | Event::Code(words), Some((title, _))) if is_in_heading => {
                    *title += &words
                }
                (event, Some((_, body))) => body.push(event),
                (_, None) => {}
            }
        }
        let mut cards: Vec<Card> = Vec::new();
        for (title, body) in sections {
            let mut html = String::new();
            pulldown_cmark::html::push_html(&mut html, body.into_iter());
            match cards.last_mut() {
                // This heading only gathers the steps, so its words belong to the lesson's opening.
                Some(opening) if title == "Build" => opening.html += &html,
                Some(_) if html.is_empty() => {}
                _ => cards.push(Card { step: self.step(&title)?, anchor: anchor_of(&title), title, html }),
            }
        }
        Ok(cards)
    }

    /// For a step's heading: the game's files after it, with its changes marked in place.
    fn step(&self, heading: &str) -> Result<Option<Value>> {
        let Some((game, step)) = self.step_headed(heading) else { return Ok(None) };
        let source =
            |(name, text): (String, String)| Source { name, lines: text.lines().map(String::from).collect() };
        let mut files: Vec<Source> =
            game.files_after(&self.project, step.number - 1)?.into_iter().map(source).collect();
        step.marked().apply(&mut files)?;
        let line = |line: &String| match (line.strip_prefix(ADDED), line.strip_prefix(REMOVED)) {
            (Some(code), _) => json!(["added", code]),
            (_, Some(code)) => json!(["removed", code]),
            _ => json!(["same", line]),
        };
        // A new file comes first, as it does on the page.
        let files = files.iter().rev().map(
            |file| json!({ "name": file.name, "lines": file.lines.iter().map(line).collect::<Vec<_>>() }),
        );
        Ok(Some(
            json!({ "game": game.name, "number": step.number, "title": step.title, "files": files.collect::<Vec<_>>() }),
        ))
    }
}

/// A page's parts, each with its bytes. Any HTML in it becomes text.
pub fn events_of(page: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let parser = Parser::new_ext(page, Options::ENABLE_TABLES | Options::ENABLE_HEADING_ATTRIBUTES);
    parser.into_offset_iter().map(|(event, bytes)| match event {
        Event::Html(text) | Event::InlineHtml(text) => (Event::Text(text), bytes),
        event => (event, bytes),
    })
}

/// Finds `name` in the folder's listing. The name comes from a request, so it is never joined to a path,
/// where `..` could lead out of the folder.
fn file_named(name: &str, folder: &Path) -> Option<PathBuf> {
    Some(std::fs::read_dir(folder).ok()?.flatten().find(|file| file.file_name() == name)?.path())
}

/// What follows `#` in a link to this heading. GitHub makes the same, so links work there too.
pub fn anchor_of(title: &str) -> String {
    let kept = title.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
