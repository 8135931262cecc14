//! `gallery`: a class's projects as a static site.
//!
//! `games` and `assets` find what each student handed in, `card` builds and tries it in the sandbox, `site`
//! writes the pages at their `addresses`, and `publish` puts them in the teacher's folder.

mod addresses;
mod assets;
mod card;
mod games;
mod order;
mod publish;
mod replay;
mod site;

use crate::Result;
use crate::course::hand_ins::{Class, Student, Work};
use crate::course::marks::printable;
use crate::project::{Project, shown};
use crate::sandbox::files::stem_before;
use crate::sandbox::{Sandbox, write_scratch};
use addresses::Addresses;
use card::{Card, Workshop};
use games::{Entry, Given, MOST_GAMES, MOST_REPLAYS};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The folder, next to `index.html`, that holds a folder for each card.
const GAMES: &str = "games";

pub fn run(export: &Path, out: Option<PathBuf>) -> Result<ExitCode> {
    let out = out.unwrap_or("gallery".into());
    let here = Project::here()?;
    let library = Project::library()?;
    let project = here.as_ref().unwrap_or(&library);
    let sketch_in = |name: &Path, bytes: &Path| {
        games::is_sketch(name, bytes).then_some(Work { task: "game".into(), author: None })
    };
    let class = Class::read(export, project.scratch()?, &sketch_in)?;
    let entries_with = |courses| -> Vec<Entry> {
        let given = Given { library: &library, courses };
        class.students.iter().flat_map(|student| games::entries(student, &given)).collect()
    };
    let mut entries = entries_with(vec![project, &library]);
    if !entries.iter().flat_map(|entry| &entry.game).any(|game| games::is_sketch(game.source, game.source)) {
        // There are no games, so the teacher must mean to show the exercises.
        entries = entries_with(Vec::new());
    }
    if entries.iter().all(|entry| entry.game.is_none()) {
        return Err(format!(
            "{} should hold a folder for each student, with a sketch in it",
            export.display()
        ));
    }
    publish::check_destination(&out, export)?;
    let export = export.canonicalize().map_err(|cause| format!("cannot read {}: {cause}", shown(export)))?;
    let addresses = Addresses::of(&out, &export, &entries, &library)?;
    let workshop = Workshop { project, library: &library, sandbox: Sandbox::new(project)?, addresses };

    // Nothing is written in `out` until the whole site is ready.
    let draft = project.scratch()?;
    let done = AtomicUsize::new(0);
    let make = |entry: &Entry| {
        let card = Card::make(entry, &workshop, &draft.path().join(GAMES));
        site::write_game(&class.name, &card, &draft.path().join(GAMES))?;
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        eprintln!("[{done}/{}] {}", entries.len(), printable(&card.summary()));
        Ok(card)
    };
    let cards = entries.par_iter().with_max_len(1).map(make).collect::<Result<Vec<Card>>>()?;
    write_scratch(&draft.path().join("index.html"), site::index(&class.name, &cards))?;
    let addresses = serde_json::to_vec_pretty(&workshop.addresses).map_err(|cause| cause.to_string())?;
    write_scratch(&draft.path().join(addresses::FILE), addresses)?;
    publish::publish(draft.path(), &out)?;

    let used: BTreeSet<&PathBuf> = cards.iter().flat_map(|card| &card.used_files).collect();
    for student in &class.students {
        warn_of_unused_files(student, &used);
    }
    let playable = cards.iter().filter(|card| card.problem.is_none()).count();
    println!("\n{playable} of {} can be played. Open {}", cards.len(), shown(&out.join("index.html")));
    println!("It shows the students' names and code, so choose with care where you publish it.");
    Ok(ExitCode::SUCCESS)
}

/// Names each file of the student's that is not in the site.
fn warn_of_unused_files(student: &Student, used: &BTreeSet<&PathBuf>) {
    let mut ours = BTreeSet::new();
    let mut sketches = Vec::new();
    let mut replays = Vec::new();
    let mut others = Vec::new();
    for file in student.files.iter().filter(|file| !used.contains(file)) {
        if games::is_ours(file, student) {
            // A checkout has hundreds of our files, so only their top folders are named.
            ours.extend(file.ancestors().take_while(|folder| games::is_ours(folder, student)).last());
        } else if games::is_sketch(file, file) {
            sketches.push(file);
        } else if stem_before(".replay", file).is_some() {
            replays.push(file);
        } else {
            others.push(file);
        }
    }
    student.leave_out(ours, "left out, as part of sketchcade");
    student.leave_out(
        sketches,
        &format!(
            "left out, as an older copy, an exercise, ours, or not one of the newest {MOST_GAMES} games"
        ),
    );
    student.leave_out(
        replays,
        &format!("left out, as another game's, or not one of the newest {MOST_REPLAYS} replays"),
    );
    student.leave_out(others, "left out, as no game in the site uses it");
}
