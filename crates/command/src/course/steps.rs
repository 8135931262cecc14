//! A guided game's steps. The lessons' pages are their only source: each step is a heading and
//! its `diff` blocks, and making those edits in order gives the game's files at any step.

use crate::Result;
use crate::project::{Project, shown};
use sketchcade_engine::system::files::read_text;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Step {
    pub number: usize,
    pub title: String,
    pub lesson: u32,
    pub page: PathBuf,
    /// The lines of its `diff` blocks.
    pub diff: String,
}

/// A file of a game.
pub struct Source {
    pub name: String,
    pub lines: Vec<String>,
}

/// The steps of this game, from every page whose name begins with a lesson's number.
pub fn read(project: &Project, game: &str) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for file in std::fs::read_dir(project.root.join("lessons")).into_iter().flatten().flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        let number = name.strip_suffix(".md").and_then(|name| name.split('-').next()?.parse().ok());
        let Some(lesson) = number else { continue };
        let page = read_text(&file.path())?.replace("\r\n", "\n");
        for section in page.split("\n##") {
            let Some((number, title)) = heading(section, game) else { continue };
            let blocks = section.split("```").skip(1).step_by(2);
            let diff = blocks.filter_map(|block| block.strip_prefix("diff\n")).collect();
            steps.push(Step { number, title: title.into(), lesson, page: file.path(), diff });
        }
    }
    steps.sort_by_key(|step| step.number);
    match (1..).zip(&steps).find(|(number, step)| step.number != *number) {
        Some((number, step)) => {
            Err(format!("{}: step {number} of {game} should come here", shown(&step.page)))
        }
        None => Ok(steps),
    }
}

/// Reads the number and title from `### Step 3 of paddle: The paddle`. The first `##` was removed when the
/// page was split.
fn heading<'a>(section: &'a str, game: &str) -> Option<(usize, &'a str)> {
    let line = section.lines().next()?.strip_prefix("# Step ")?;
    let (number, title) = line.split_once(&format!(" of {game}: "))?;
    Some((number.parse().ok()?, title))
}

/// In [`Step::marked`], these begin a line that the step adds, and one that it removes.
pub const ADDED: char = '\u{1}';
pub const REMOVED: char = '\u{2}';

impl Step {
    /// A copy of the step for showing its changes. When applied, it prefixes each added line with `ADDED`,
    /// and keeps each removed line, prefixed with `REMOVED`.
    pub fn marked(&self) -> Step {
        let mark = |line: &str| match line.split_at_checked(1) {
            Some(("+", code)) => format!("+{ADDED}{code}\n"),
            Some(("-", code)) => format!("-{code}\n+{REMOVED}{code}\n"),
            _ => format!("{line}\n"),
        };
        Step { diff: self.diff.lines().map(mark).collect(), ..self.clone() }
    }

    /// Makes this step's edits. Each begins with a line such as `@@ in fn view @@`.
    pub fn apply(&self, files: &mut Vec<Source>) -> Result<()> {
        for edit in format!("\n{}", self.diff).split("\n@@ ").skip(1) {
            let (place, lines) = edit.split_once(" @@\n").unwrap_or((edit, ""));
            let side = |other_sign: char| -> Vec<String> {
                let kept = lines.lines().filter(|line| !line.starts_with(other_sign));
                kept.map(|line| line.chars().skip(1).collect()).collect()
            };
            if replace(files, place, &side('+'), side('-')).is_none() {
                let page = shown(&self.page);
                let number = self.number;
                return Err(format!(
                    "{page}: the edit `{place}` of step {number} does not fit the code before it"
                ));
            }
        }
        Ok(())
    }
}

fn replace(files: &mut Vec<Source>, place: &str, old: &[String], new: Vec<String>) -> Option<()> {
    if let Some(name) = place.strip_prefix("in a new file, ") {
        files.push(Source { name: name.into(), lines: new });
        return Some(());
    }
    let (item, is_at_end) = match place.strip_prefix("at the end of ") {
        Some(item) => (item, true),
        None => (place.strip_prefix("in ")?, false),
    };
    let (file, first, last) = files.iter_mut().find_map(|file| {
        let (first, last) = bounds(file, item)?;
        Some((file, first, last))
    })?;
    let start = if is_at_end {
        last
    } else {
        (first..last).find(|start| !old.is_empty() && file.lines[*start..last].starts_with(old))?
    };
    if !file.lines[start..].starts_with(old) {
        return None;
    }
    file.lines.splice(start..start + old.len(), new);
    Some(())
}

/// The first line of a file or of an item such as `fn view`, and the line that closes it.
fn bounds(file: &Source, item: &str) -> Option<(usize, usize)> {
    if item == file.name {
        return Some((0, file.lines.len()));
    }
    let first = file.lines.iter().position(|line| {
        let rest = line.trim_start().trim_start_matches("pub ").strip_prefix(item);
        rest.is_some_and(|rest| rest.starts_with([' ', '(']))
    })?;
    let indent = file.lines[first].len() - file.lines[first].trim_start().len();
    let closing = format!("{}}}", " ".repeat(indent));
    Some((first, (first..file.lines.len()).find(|index| file.lines[*index] == closing)?))
}
