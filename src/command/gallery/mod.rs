//! `gallery`: a class's projects as a static site.
//!
//! `games` finds what each student handed in, `card` builds and tries it in the sandbox, and `site`
//! writes the pages.

mod card;
mod games;
mod highlight;
mod site;

use crate::Result;
use crate::course::hand_ins::{self, name_of};
use crate::course::marks::printable;
use crate::project::{Project, shown};
use crate::sandbox::{Sandbox, put};
use card::Card;
use games::Entry;
use rayon::prelude::*;
use sketchcade_engine::system::files::{read_text, write_whole};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Beside `index.html`. It holds a folder for each card.
const GAMES: &str = "games";

pub fn run(folder: &Path, out: Option<PathBuf>) -> Result<ExitCode> {
    let (out, library) = (out.unwrap_or("gallery".into()), Project::library()?);
    let folder = &std::path::absolute(folder).map_err(|cause| format!("cannot read that folder: {cause}"))?;
    let students = hand_ins::students(folder, &games::holds_games_of_several)?;
    let entries: Vec<Entry> = students.iter().flat_map(|student| games::entries(student, &library)).collect();
    if entries.iter().all(|entry| entry.game.is_none()) {
        return Err(format!(
            "{} should hold a folder for each student, with a sketch in it",
            folder.display()
        ));
    }
    check_out(&out, folder)?;
    let project = Project::here()?.unwrap_or(library);
    let sandbox = Sandbox::new(&project)?;

    // An earlier site stays whole until this one is.
    let trouble = |cause| format!("cannot write in {}: {cause}", shown(&out));
    let draft = fs::create_dir_all(&out).and_then(|()| tempfile::tempdir_in(&out)).map_err(trouble)?;
    let (class, done) = (name_of(&students[0].folder.with_file_name("")), AtomicUsize::new(0));
    let make = |entry: &Entry| {
        let place = draft.path().join(GAMES).join(&entry.slug);
        let card = Card::make(entry, &project, &sandbox, &place);
        put(&place.join("index.html"), site::game_page(&class, &card))?;
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        eprintln!("[{done}/{}] {}", entries.len(), printable(&card.summary()));
        Ok(card)
    };
    let cards = entries.par_iter().with_max_len(1).map(make).collect::<Result<Vec<Card>>>()?;

    if out.join(GAMES).exists() {
        fs::rename(out.join(GAMES), draft.path().join("earlier")).map_err(trouble)?;
    }
    write_whole(&out.join("index.html"), site::index(&class, &cards).as_bytes())?;
    fs::rename(draft.path().join(GAMES), out.join(GAMES)).map_err(trouble)?;

    let playable = cards.iter().filter(|card| card.problem.is_none()).count();
    println!("\n{playable} of {} can be played. Open {}", cards.len(), shown(&out.join("index.html")));
    println!("It shows the students' names and code, so choose with care where you publish it.");
    Ok(ExitCode::SUCCESS)
}

/// The site goes in a new or empty folder, or in place of an earlier site, and never among the hand-ins.
fn check_out(out: &Path, hand_ins: &Path) -> Result<()> {
    let refusal = |cause: &str| Err(format!("{} {cause}; choose another folder with --out", shown(out)));
    let hand_ins =
        hand_ins.canonicalize().map_err(|cause| format!("cannot read {}: {cause}", shown(hand_ins)))?;
    let whole = std::path::absolute(out).map_err(|cause| format!("--out: {cause}"))?;
    let nearest = whole.ancestors().find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
    if nearest.starts_with(&hand_ins) {
        return refusal("lies among the hand-ins");
    }
    if !out.exists() {
        return Ok(());
    }
    if hand_ins.starts_with(&nearest) {
        return refusal("holds the hand-ins");
    }
    let Ok(mut files) = fs::read_dir(out) else { return refusal("is not a folder that can be read") };
    let is_empty = files.all(|file| file.is_ok_and(|file| name_of(&file.path()).starts_with('.')));
    if is_empty || read_text(&out.join("index.html")).is_ok_and(|page| page.contains(site::MARK)) {
        return Ok(());
    }
    refusal("holds files that `gallery` did not make")
}
