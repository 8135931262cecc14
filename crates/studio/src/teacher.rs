//! What the teacher's page can ask. `Door` has already checked the teacher's key.

use crate::http::{Answered, Reply, Request, not_found, refuse};
use crate::roster::{HandOut, Roster, Student, tidy_name};
use crate::routes::Server;
use crate::{downloads, locked, now};
use serde::Deserialize;
use serde_json::{Value, json};
use sketchcade_command::Result;
use sketchcade_command::sandbox::files::name_of;
use std::ffi::OsStr;
use std::process::Command;
use std::sync::Mutex;

/// In seconds. An open page asks for news more often than this, so a student who is silent for longer is away.
const LONGEST_SILENCE: u64 = 45;

#[derive(Deserialize)]
enum Order {
    Open(bool),
    NewCode,
    NewKey(String),
    Rename(String, String),
    Remove(String),
    HandOut(String),
}

/// `addresses` are those that students can type.
pub fn answer(
    server: &'static Server,
    roster: &Mutex<Roster>,
    addresses: &[String],
    request: &Request,
) -> Answered {
    let folder = locked(roster).folder.clone();
    match (&request.method[..], &request.parts()[1..]) {
        ("GET", [""]) => {
            let roster = locked(roster);
            Ok(Reply::json(json!({
                "name": name_of(&folder),
                "addresses": addresses,
                "code": roster.settings.code,
                "is_open": roster.settings.is_open,
                "students": roster.students.iter().map(|student| describe(server, student)).collect::<Vec<_>>(),
                "sketches": server.examples().map(|sketch| &sketch.name).collect::<Vec<_>>(),
            })))
        }
        ("POST", ["order"]) => obey(server, roster, request.json()?).map(Reply::json),
        ("POST", ["marks"]) => {
            let scratch = server.workshop.lessons.project.scratch()?;
            let file = scratch.path().join("marks.csv");
            run_command(server, &["grade".as_ref(), folder.as_ref(), "--csv".as_ref(), file.as_ref()])?;
            Ok(Reply::download("marks.csv", std::fs::read(file).map_err(|cause| cause.to_string())?))
        }
        ("POST", ["gallery"]) => {
            // The site remembers its games' addresses, so it is made in the same place each time.
            let site = folder.with_file_name(format!("{} gallery", name_of(&folder)));
            run_command(server, &["gallery".as_ref(), folder.as_ref(), "--out".as_ref(), site.as_ref()])?;
            Ok(Reply::download("gallery.zip", downloads::zip(downloads::entries_in(&site, "gallery", &[])?)?))
        }
        _ => Err(not_found()),
    }
}

fn describe(server: &Server, student: &Student) -> Value {
    let live = locked(&student.person.live);
    let progress = &live.progress;
    let lessons = &server.workshop.lessons;
    let is_begun = |name: &&String| lessons.game(name).is_some();
    let games = progress.done.keys().filter(is_begun).filter(|name| **name != progress.sketch);
    let others: Vec<String> = games
        .map(|name| {
            let done = &progress.done[name];
            format!("{name} {} of {}", done.iter().filter(|is_done| **is_done).count(), done.len())
        })
        .collect();
    let done = progress.done.get(&progress.sketch);
    let next = done.and_then(|done| done.iter().position(|is_done| !is_done));
    let step = lessons.game(&progress.sketch).zip(next).and_then(|(game, next)| game.steps.get(next));
    let is_passed =
        |(name, done): &(&String, &Vec<bool>)| lessons.exercise(name).is_some() && done[..] == [true];
    json!({
        "id": student.record.id,
        "name": student.name,
        "key": student.record.key,
        "is_here": now() < live.seen + LONGEST_SILENCE,
        "sketch": progress.sketch,
        "done": done,
        "other_games": others,
        "step": step.map(|step| format!("Step {}: {}", step.number, step.title)),
        "seconds_on_step": next.map(|_| now().saturating_sub(progress.on_step_since)),
        "error": progress.error.as_ref().map(|(error, _)| error),
        "seconds_with_error": progress.error.as_ref().map(|(_, since)| now().saturating_sub(*since)),
        "exercises": progress.done.iter().filter(is_passed).count(),
    })
}

/// Carries out an order. Returns the names of the students who could not be given a handed-out sketch.
fn obey(server: &Server, roster: &Mutex<Roster>, order: Order) -> Answered<Vec<String>> {
    let mut roster = locked(roster);
    match order {
        Order::Open(is_open) => roster.change(|settings| settings.is_open = is_open)?,
        Order::NewCode => roster.change_code()?,
        Order::NewKey(id) => roster.renew_key(&id)?,
        Order::Rename(id, name) => roster.rename(&id, tidy_name(&name)?)?,
        Order::Remove(id) => roster.remove(&id)?,
        Order::HandOut(name) => {
            let sketch = HandOut { files: server.files_of_example(&name)?, name };
            roster.change(|settings| {
                settings.handed_out.retain(|earlier| earlier.name != sketch.name);
                settings.handed_out.push(sketch.clone());
            })?;
            let without = roster.students.iter().filter(|student| sketch.give_to(&student.person).is_err());
            return Ok(without.map(|student| student.name.clone()).collect());
        }
    }
    Ok(Vec::new())
}

/// Runs this executable with `arguments` in the low-priority lane, so that students' builds come first.
fn run_command(server: &'static Server, arguments: &[&OsStr]) -> Answered<()> {
    let mut command = Command::new(std::env::current_exe().map_err(|cause| cause.to_string())?);
    let course = &server.workshop.lessons.project;
    command.args(arguments).current_dir(&course.root).env("CARGO_TARGET_DIR", &course.target);
    let run = move || -> Result<_> { command.output().map_err(|cause| cause.to_string()) };
    let output = server.workshop.errands.run("the teacher", &arguments[0].to_string_lossy(), run);
    let output = output.ok_or_else(|| refuse(409, "That has been asked for again."))??;
    if output.status.success() {
        return Ok(());
    }
    // The error comes last, after the command's progress, and may have several lines.
    let said = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<&str> = said.lines().collect();
    let start = lines.iter().rposition(|line| line.starts_with("error: "));
    Err(refuse(409, start.map_or("It did not work.".into(), |start| lines[start..].join("\n"))))
}
