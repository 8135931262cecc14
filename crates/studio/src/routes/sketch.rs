//! What a page can ask about one sketch.
//!
//! | After `sketch/NAME/` | |
//! |---|---|
//! | nothing | The game's page. |
//! | `news?seen=N` | The state of the files, the build and the check, as soon as its number is not N. |
//! | `code`, `pack` | The last build that compiled. `code` has three parts, each after its length: the live numbers' JSON, the module, and any optimised one. |
//! | `heavy`, by POST | Asks for optimised modules too, until the sketch is next opened. |
//! | `quote/FILE/LINE/COLUMN` | The line of a panic or a hint. |
//! | `save`, by POST | Save to source. |
//! | `files`, `files/FILE`, `history/FILE`, `history/FILE/TIME` | The source, and its earlier versions. |
//! | `reset`, `playtest`, `moment`, `page`, `project` | The studio's buttons. |

use super::Visit;
use crate::desk::{File, version_of};
use crate::http::{Answered, Reply, not_found, refuse};
use crate::workshop::{opening_at, store_progress};
use crate::{assets, downloads, locked, now};
use serde::Deserialize;
use serde_json::{Value, json};
use sketchcade_command::web::html;
use sketchcade_desktop::source::{Change, by_file, rewrite};
use sketchcade_engine::runtime::advice::{Place, Quote};
use sketchcade_engine::session::description::TweakInfo;
use sketchcade_engine::session::opening::Opening;
use std::sync::PoisonError;
use std::time::{Duration, Instant};

/// A proxy may give up on a request that takes longer.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// How often the disk is looked at for another editor's saves: in a project, and in a class.
const LOOKS: [Duration; 2] = [Duration::from_millis(40), Duration::from_secs(1)];
/// The server cannot tell that a waiting page has closed, so a wait for news ends once this many newer waits
/// have begun.
const MOST_WAITERS: u64 = 8;

/// A tweak to save, as `web/live.js` sends it.
#[derive(Deserialize)]
struct Unsaved {
    tweak: TweakInfo,
    old: String,
    new: String,
}

#[derive(Deserialize)]
struct Save {
    text: String,
    base: Option<String>,
}

/// What a student's game shows.
#[derive(Deserialize)]
struct Moment {
    replay: String,
    tick: u32,
}

/// Answers the game page's own requests. These are the only routes under `watch --web`.
pub fn answer_for_game(visit: &Visit, name: &str, path: &[&str]) -> Answered {
    let Visit { person, request, .. } = *visit;
    let part = |index: usize| Ok(person.build_of(name).ok_or_else(not_found)?.parts[index].1.clone());
    match (&request.method[..], path) {
        ("GET", [""]) => Ok(Reply::html(html::live_page(name))),
        ("GET", ["news"]) => news(visit, name).map(Reply::json),
        ("GET", ["code"]) => part(0),
        ("GET", ["pack"]) => part(1),
        ("GET", ["quote", file, line, column]) => {
            let [line, column] = [line, column].map(|number| number.parse().unwrap_or(0));
            quote(visit, name, Place { file: file.to_string(), line, column }).map(Reply::json)
        }
        ("POST", ["save"]) => save_tweaks(visit, name, &request.json::<Vec<_>>()?).map(Reply::json),
        _ => Err(not_found()),
    }
}

pub fn answer(visit: &Visit, name: &str, path: &[&str]) -> Answered {
    let Visit { server, person, request, .. } = *visit;
    let desk = || locked(&person.desk);
    desk().main_file(name)?;
    let changed = |reply: Reply| server.workshop.refresh(person, name).map(|()| reply);
    match (&request.method[..], path) {
        ("GET", [""]) => Ok(answer_for_game(visit, name, path)?
            .zipped()
            .with("content-security-policy", "frame-ancestors 'self'")),
        ("GET", ["files"]) => Ok(Reply::json(desk().files(name)?)),
        ("PUT", ["files", file]) => {
            let Save { text, base } = request.json()?;
            let saved = desk().save(name, file, &text, base.as_deref())?;
            changed(saved.map_or_else(|theirs| Reply::json(theirs).with_status(409), Reply::json))
        }
        ("DELETE", ["files", file]) => {
            desk().remove(name, file)?;
            changed(Reply::json(()))
        }
        ("GET", ["history", file]) => Ok(Reply::json(desk().history(name, file)?.times())),
        ("GET", ["history", file, time]) => {
            let history = desk().history(name, file)?;
            time.parse().ok().and_then(|time| history.read(time).ok()).map(Reply::json).ok_or_else(not_found)
        }
        ("POST", ["reset"]) => reset(visit, name, request.json()?).and_then(|()| changed(Reply::json(()))),
        ("POST", ["heavy"]) => {
            locked(&person.live).bench(name).note_heavy();
            changed(Reply::json(()))
        }
        ("POST", ["playtest"]) => server.workshop.playtest(person, name).map(Reply::json),
        ("POST", ["moment"]) => {
            let Moment { replay, tick } = request.json()?;
            person.change(|live| live.moment = Some(opening_at(replay, None, tick)));
            Ok(Reply::json(()))
        }
        ("GET", ["moment"]) if visit.is_guest => {
            Ok(Reply::json(ask_for_moment(visit).map(|opening| json!(opening).to_string())))
        }
        ("GET", [kind @ ("page" | "project")]) => download(visit, name, *kind == "page"),
        _ => answer_for_game(visit, name, path),
    }
}

fn news(visit: &Visit, name: &str) -> Answered<Value> {
    let Visit { server, person, request, is_guest } = *visit;
    let seen: Option<u32> = request.query("seen").and_then(|number| number.parse().ok());
    let look = LOOKS[usize::from(locked(&person.desk).project().is_none())];
    let mut has_turned = false;
    let ticket = {
        let mut live = locked(&person.live);
        if !is_guest {
            live.seen = now();
        }
        // A second tab that only waits does not take the person away from what they opened last.
        if !is_guest && (seen.is_none() || live.progress.sketch.is_empty()) {
            has_turned = live.progress.sketch != name;
            live.turn_to(name);
            live.bench(name).is_heavy = false;
        }
        live.waiters += 1;
        live.waiters
    };
    if has_turned {
        store_progress(person);
    }
    let began = Instant::now();
    loop {
        server.workshop.refresh(person, name)?;
        let live = locked(&person.live);
        if Some(live.number) != seen || live.waiters > ticket + MOST_WAITERS || began.elapsed() > LONGEST_WAIT
        {
            break;
        }
        drop(person.has_changed.wait_timeout(live, look).unwrap_or_else(PoisonError::into_inner));
    }
    // Read the number before the state. A change in between then makes the page ask again, instead of being missed.
    let number = locked(&person.live).number;
    let (files, sketches) = {
        let mut desk = locked(&person.desk);
        (desk.files(name)?, desk.sketches().len())
    };
    let mut live = locked(&person.live);
    let moments_wanted = live.moments_wanted;
    let done = live.progress.done.get(name).cloned();
    let bench = live.bench(name);
    let opening = Opening { fresh_seed: rand::random::<u32>().into(), hints: true, ..server.opening.clone() };
    Ok(json!({
        "number": number,
        "versions": files.iter().map(|file| (&file.name, &file.version)).collect::<Vec<_>>(),
        "sketches": sketches,
        "is_building": bench.is_building,
        "error": bench.error,
        "build": bench.build.as_ref().map(|build| [build.parts[0].0, build.parts[1].0]),
        "hint": bench.build.as_ref().and_then(|build| build.pack.hint.as_ref()),
        "can_check": bench.build.as_ref().is_none_or(|build| build.playable.is_some()),
        "standing": bench.standing,
        "done": done,
        "moments_wanted": moments_wanted,
        "opening": seen.is_none().then(|| json!(opening).to_string()),
    }))
}

/// Finds the file that the compiler calls `compilers_name`. That name may have more folders in it, or be
/// `SKETCH.rs` for the main file.
fn file_meant<'a>(files: &'a [File], sketch: &str, compilers_name: &str) -> Option<&'a File> {
    let is_meant = |own: &str| Place { file: own.into(), ..Place::default() }.is_in_file(compilers_name);
    files
        .iter()
        .find(|file| is_meant(&file.name))
        .or(files.first().filter(|_| is_meant(&format!("{sketch}.rs"))))
}

fn quote(visit: &Visit, name: &str, place: Place) -> Answered<Option<Quote>> {
    let files = locked(&visit.person.desk).files(name)?;
    Ok(file_meant(&files, name, &place.file).and_then(|file| {
        Quote::at(&file.text, Place { file: file.name.clone(), ..place.clone() }, usize::MAX)
    }))
}

/// The page chooses only the values: the files are always the sketch's own, and a value is always written as a
/// literal.
fn save_tweaks(visit: &Visit, name: &str, unsaved: &[Unsaved]) -> Answered<Value> {
    let changes: Vec<Change> =
        unsaved.iter().map(|Unsaved { tweak, old, new }| Change::of(tweak, old, new)).collect();
    let mut desk = locked(&visit.person.desk);
    let files = desk.files(name)?;
    let mut edited = Vec::new();
    for (file, changes) in by_file(&changes) {
        let file =
            file_meant(&files, name, file).ok_or_else(|| refuse(409, "that file is not the sketch's"))?;
        edited.push((file, rewrite(&file.text, &changes).map_err(|cause| refuse(409, cause))?));
    }
    for (file, text) in &edited {
        desk.save(name, &file.name, text, Some(&version_of(&file.text)))?
            .map_err(|_| refuse(409, "the file has just changed"))?;
    }
    let names: Vec<&str> = edited.iter().map(|(file, _)| &file.name[..]).collect();
    let spellings: Vec<&str> = changes.iter().map(|change| &change.new[..]).collect();
    Ok(json!({ "file": names.join(" and "), "spellings": spellings }))
}

/// Resets a guided game to its code after `after` steps, or an exercise to its original text. The old text
/// stays in the history.
fn reset(visit: &Visit, name: &str, after: usize) -> Answered<()> {
    let lessons = &visit.server.workshop.lessons;
    let files = match lessons.game(name) {
        Some(game) => game.files_after(&lessons.project, after).map_err(|cause| refuse(400, cause))?,
        None => vec![(
            format!("{name}.rs"),
            lessons.first_text(&lessons.exercise(name).ok_or_else(not_found)?.name)?,
        )],
    };
    let mut desk = locked(&visit.person.desk);
    files.iter().try_for_each(|(file, text)| desk.save(name, file, text, None).map(drop))
}

/// Asks the student's page for its replay and tick, and waits for them. `None` if no page answers in time.
fn ask_for_moment(visit: &Visit) -> Option<Opening> {
    let person = visit.person;
    person.change(|live| {
        live.moments_wanted += 1;
        live.moment = None;
    });
    let waited =
        person
            .has_changed
            .wait_timeout_while(locked(&person.live), Duration::from_secs(4), |live| live.moment.is_none());
    waited.unwrap_or_else(PoisonError::into_inner).0.moment.take()
}

fn download(visit: &Visit, name: &str, is_page: bool) -> Answered {
    let Visit { server, person, .. } = *visit;
    // A project with an error is still worth having, with the assets of its last build.
    let build = person.newest_build(name).or_else(|| person.build_of(name).filter(|_| !is_page));
    let (files, root) = {
        let mut desk = locked(&person.desk);
        (desk.files(name)?, desk.root.clone())
    };
    let name = name.to_string();
    let make = move || {
        if is_page {
            let build = build
                .ok_or_else(|| refuse(409, "Mend the error first. Then the page will have all your work."))?;
            return Ok(Reply::download(&format!("{name}.html"), html::page(&build.pack)));
        }
        let mut assets = assets::list(&root);
        let is_used = |asset: &String| {
            build.iter().flat_map(|build| &build.pack.assets).any(|used| used.name == *asset)
        };
        let own: Vec<String> = assets.iter().map(|(asset, _)| asset.clone()).collect();
        let shared = assets::list(&server.workshop.lessons.project.root);
        assets.extend(shared.into_iter().filter(|(asset, _)| is_used(asset) && !own.contains(asset)));
        Ok(Reply::download(&format!("{name}.zip"), downloads::project(&name, &files, &assets)?))
    };
    server
        .workshop
        .errands
        .run(&person.id, "download", make)
        .unwrap_or_else(|| Err(refuse(409, "A newer download has begun.")))
}
