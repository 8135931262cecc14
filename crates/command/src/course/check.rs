//! `check` and `hint`: a student's way through the course.

use super::Exercise;
use super::check_game::{Standing, print_hint};
use super::guided::GuidedGame;
use super::judge::{Judge, Mark, Moment, Verdict};
use crate::compile::{Compiler, Platform};
use crate::project::{Project, shown};
use crate::sandbox::warn_of_trouble;
use crate::{Result, own_name};
use sketchcade_desktop::for_shell;
use sketchcade_engine::basics::suggest::unknown;
use sketchcade_engine::system::files::{read_text, write_whole};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// `check`: judges one exercise or game, or with no name shows the progress through the whole course.
pub fn run(name: Option<&str>, file: Option<PathBuf>) -> Result<ExitCode> {
    let project = Project::required()?;
    let Some(name) = name else { return show_progress(&project) };
    if GuidedGame::behind(&project, name).is_some() {
        let standing =
            Standing::of(&project, &Compiler::new(&project, Platform::Desktop)?, name, file.as_deref())?;
        standing.explain(&project)?;
        return Ok(if standing.is_finished() { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }
    let exercise = exercise_named(&project, name)?;
    let verdict = judge(&project, &Compiler::new(&project, Platform::Desktop)?, &exercise, file.as_deref())?;
    explain(&project, &exercise, &verdict, file.is_none())?;
    Ok(if verdict.is_pass() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Finds the exercise. The error suggests games too, as the mistyped name may have been a game's.
fn exercise_named(project: &Project, name: &str) -> Result<Exercise> {
    if Exercise::name_meant(project, name).is_none() {
        let names = [GuidedGame::names(project), project.exercise_names()].concat();
        return Err(unknown("game or exercise", name, names.iter().map(String::as_str)));
    }
    Exercise::named(project, name)
}

/// Lists the student's progress. Exercises are judged in order until one fails, and later ones only if the
/// student has changed them. One that has passed is not judged again until its files change.
fn show_progress(project: &Project) -> Result<ExitCode> {
    let exercises = Exercise::all(project)?;
    let compiler = Compiler::new(project, Platform::Desktop)?;
    let mut next = None;
    for exercise in &exercises {
        if (next.is_none() || is_begun(project, exercise)) && !has_passed(project, exercise) {
            let verdict = judge(project, &compiler, exercise, None)?;
            if next.is_none() && !verdict.is_pass() {
                next = Some((exercise, verdict));
            }
        }
        let is_next = next.as_ref().is_some_and(|(next, _)| next.name == exercise.name);
        let standing = if has_passed(project, exercise) {
            "done"
        } else if is_next {
            "next"
        } else {
            ""
        };
        println!("{standing:>6}  lesson {:<4}{}", exercise.lesson, exercise.name);
    }
    let done = exercises.iter().filter(|exercise| has_passed(project, exercise)).count();
    println!("\n{done} of {} exercises are done.\n", exercises.len());
    let game = show_games(project, &compiler)?;
    // In a lesson, the game's steps come before the exercises.
    let exercises_lesson = next.as_ref().map_or(u32::MAX, |(exercise, _)| exercise.lesson);
    match (game, next) {
        (Some(game), _) if game.next_step().is_none_or(|step| step.lesson <= exercises_lesson) => {
            game.explain(project)?
        }
        (_, Some((exercise, verdict))) => explain(project, exercise, &verdict, true)?,
        _ => {}
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints a line for each guided game. Returns the last game that the student has begun, unless it is
/// finished. Earlier games do not count, as a student may change them freely.
fn show_games(project: &Project, compiler: &Compiler) -> Result<Option<Standing>> {
    let mut last = None;
    for game in GuidedGame::all(project)? {
        let Some(copy) = game.newest_copy(project) else {
            let lesson = game.steps[0].lesson;
            println!("{:<10}begins in lesson {lesson}, with `{} start {}`", game.name, own_name(), game.name);
            continue;
        };
        let standing = Standing::of(project, compiler, &copy.name, None)?;
        println!("{:<10}{} of {} steps are done", copy.name, standing.done, game.steps.len());
        last = Some(standing);
    }
    println!();
    Ok(last.filter(|standing| !standing.is_finished()))
}

fn judge(
    project: &Project,
    compiler: &Compiler,
    exercise: &Exercise,
    file: Option<&Path>,
) -> Result<Verdict> {
    let own = project.exercise_file(&exercise.name);
    let sum = fingerprint(project, exercise);
    let source = std::path::absolute(file.unwrap_or(&own)).map_err(|cause| cause.to_string())?;
    read_text(&source)?;
    let verdict = Judge::once(project, compiler, exercise, &source)?;
    if verdict.is_pass() {
        warn_of_trouble(&source, &project.root);
    }
    if file.is_none() {
        write_whole(
            &note(project, &exercise.name, "passed")?,
            if verdict.is_pass() { sum.as_bytes() } else { b"" },
        )?;
    }
    Ok(verdict)
}

fn explain(project: &Project, exercise: &Exercise, verdict: &Verdict, is_own_file: bool) -> Result<()> {
    let name = &exercise.name;
    let command = own_name();
    match verdict.mark {
        Mark::Pass => println!("{name} passes. `{command} check` shows what is next."),
        Mark::Wrong => println!("{name} is not there yet: {}.", verdict.detail),
        Mark::DoesNotCompile => println!("{name} does not compile."),
        mark => println!("{name} {mark}: {}", verdict.detail),
    }
    if verdict.is_pass() || !is_own_file {
        return Ok(());
    }
    println!("\nEdit:    {}", shown(&project.exercise_file(name)));
    show_moment(project, name, verdict)?;
    println!("Stuck?   {command} hint {name}");
    if verdict.mark == Mark::DoesNotCompile && Exercise::original(project, name).is_ok() {
        println!("Ruined?  {command} start {name}");
    }
    Ok(())
}

/// Prints the `watch` command that opens the replay at the tick where the sketch went wrong.
pub fn show_moment(project: &Project, name: &str, verdict: &Verdict) -> Result<()> {
    if let Some(Moment { replay, seed, tick }) = verdict.moment.as_deref() {
        let file = note(project, name, "replay")?;
        write_whole(&file, replay.as_bytes())?;
        let file = for_shell(&shown(&file));
        println!("See it:  {} watch {name} --replay {file} --seed {seed} --at {tick}", own_name());
    }
    Ok(())
}

/// `hint`: shows a game's next step or the one asked for, or one more of an exercise's hints than last time.
pub fn hint(name: Option<&str>, step: Option<usize>) -> Result<ExitCode> {
    let project = Project::required()?;
    if let Some(name) = name.filter(|name| GuidedGame::behind(&project, name).is_some()) {
        let game = GuidedGame::named(&project, name)?;
        if let Some(number) = step {
            let step = game.steps.iter().find(|step| step.number == number);
            print_hint(&game, step.ok_or(format!("{} has the steps 1 to {}", game.name, game.steps.len()))?);
            return Ok(ExitCode::SUCCESS);
        }
        match Standing::of(&project, &Compiler::new(&project, Platform::Desktop)?, name, None)?.next_step() {
            Some(step) => print_hint(&game, step),
            None => println!("{name} has no more steps."),
        }
        return Ok(ExitCode::SUCCESS);
    }
    if step.is_some() {
        return Err("only a game has steps".into());
    }
    let exercise = match name {
        Some(name) => exercise_named(&project, name)?,
        None => Exercise::all(&project)?
            .into_iter()
            .find(|exercise| !has_passed(&project, exercise))
            .ok_or("every exercise is done")?,
    };
    let file = note(&project, &exercise.name, "hints")?;
    let hints = &exercise.hints;
    let seen: usize = read_text(&file).ok().and_then(|text| text.parse().ok()).unwrap_or(0);
    for (number, hint) in (1..).zip(hints).take(seen.saturating_add(1)) {
        println!("{}, hint {number} of {}: {hint}", exercise.name, hints.len());
    }
    if seen >= hints.len() {
        let [_, solution] = Exercise::teachers_files(&project, &exercise.name);
        println!("There are no more hints.");
        if solution.is_file() {
            println!("One way to solve it is in {}.", shown(&solution));
        }
    }
    write_whole(&file, hints.len().min(seen.saturating_add(1)).to_string().as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// The path of a small file that records progress. It is in the build folder, since losing it only means
/// checking again.
pub fn note(project: &Project, name: &str, ending: &str) -> Result<PathBuf> {
    Ok(project.workshop()?.join(format!("{name}.{ending}")))
}

fn is_begun(project: &Project, exercise: &Exercise) -> bool {
    let own = read_text(&project.exercise_file(&exercise.name));
    match (own, Exercise::original(project, &exercise.name)) {
        (Ok(own), Ok(original)) => !own.lines().eq(original.lines()),
        _ => false,
    }
}

fn has_passed(project: &Project, exercise: &Exercise) -> bool {
    note(project, &exercise.name, "passed").and_then(|file| read_text(&file))
        == Ok(fingerprint(project, exercise))
}

/// Checksums of the student's file, the check and the solution. A pass counts only while these stay the same.
fn fingerprint(project: &Project, exercise: &Exercise) -> String {
    let [check, solution] = Exercise::teachers_files(project, &exercise.name);
    let files = [project.exercise_file(&exercise.name), check, solution];
    format!("{:x?}", files.map(|file| crc32fast::hash(&fs::read(file).unwrap_or_default())))
}
