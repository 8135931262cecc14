//! `check` and `hint`: a student's way through the exercises.

use super::Exercise;
use super::judge::{Judge, Mark, Moment, Verdict};
use crate::compile::LooseCompiler;
use crate::project::{Project, shown};
use crate::{Result, own_name};
use sketchcade::internal::for_shell;
use sketchcade_engine::system::files::{read_text, write_whole};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub fn run(name: Option<&str>, file: Option<PathBuf>) -> Result<ExitCode> {
    let project = Project::required()?;
    let Some(name) = name else { return show_progress(&project) };
    let exercise = Exercise::named(&project, name)?;
    let verdict = judge(&project, &LooseCompiler::new(&project)?, &exercise, file.as_deref())?;
    explain(&project, &exercise, &verdict, file.is_none())?;
    Ok(if verdict.is_pass() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Judges in order up to the first that fails. A later one counts as done if it passed as it stands.
fn show_progress(project: &Project) -> Result<ExitCode> {
    let (exercises, compiler) = (Exercise::all(project)?, LooseCompiler::new(project)?);
    let mut next = None;
    for exercise in &exercises {
        if next.is_none() && !has_passed(project, exercise) {
            next = Some((exercise, judge(project, &compiler, exercise, None)?))
                .filter(|(_, verdict)| !verdict.is_pass());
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
    println!("\n{done} of {} are done.\n", exercises.len());
    next.map_or(Ok(()), |(exercise, verdict)| explain(project, exercise, &verdict, true))?;
    Ok(ExitCode::SUCCESS)
}

fn judge(
    project: &Project,
    compiler: &LooseCompiler,
    exercise: &Exercise,
    file: Option<&Path>,
) -> Result<Verdict> {
    let (own, sum) = (Exercise::source_of(project, &exercise.name), fingerprint(project, exercise));
    let source = std::path::absolute(file.unwrap_or(&own)).map_err(|cause| cause.to_string())?;
    read_text(&source)?;
    let verdict = Judge::once(project, compiler, exercise, &source)?;
    if file.is_none() {
        write_whole(
            &note(project, exercise, "passed")?,
            if verdict.is_pass() { sum.as_bytes() } else { b"" },
        )?;
    }
    Ok(verdict)
}

fn explain(project: &Project, exercise: &Exercise, verdict: &Verdict, is_own_file: bool) -> Result<()> {
    let (name, command) = (&exercise.name, own_name());
    eprint!("{}", verdict.compiler);
    match verdict.mark {
        Mark::Pass => println!("{name} passes. `{command} check` shows what is next."),
        Mark::Wrong => println!("{name} is not there yet: {}.", verdict.detail),
        mark => println!("{name} {mark}: {}", verdict.detail),
    }
    if verdict.is_pass() || !is_own_file {
        return Ok(());
    }
    println!("\nEdit:    {}", shown(&Exercise::source_of(project, name)));
    if let Some(Moment { replay, seed, tick }) = &verdict.moment {
        let file = note(project, exercise, "replay")?;
        write_whole(&file, replay.as_bytes())?;
        println!(
            "See it:  {command} watch {name} --replay {} --seed {seed} --at {tick}",
            for_shell(&shown(&file))
        );
    }
    println!("Stuck?   {command} hint {name}");
    Ok(())
}

pub fn hint(name: Option<&str>) -> Result<ExitCode> {
    let project = Project::required()?;
    let exercise = match name {
        Some(name) => Exercise::named(&project, name)?,
        None => Exercise::all(&project)?
            .into_iter()
            .find(|exercise| !has_passed(&project, exercise))
            .ok_or("every exercise is done")?,
    };
    let (file, hints) = (note(&project, &exercise, "hints")?, &exercise.hints);
    let seen: usize = read_text(&file).ok().and_then(|text| text.parse().ok()).unwrap_or(0);
    for (number, hint) in (1..).zip(hints).take(seen.saturating_add(1)) {
        println!("{}, hint {number} of {}: {hint}", exercise.name, hints.len());
    }
    if seen >= hints.len() {
        let [_, solution] = Exercise::teachers_files(&project, &exercise.name);
        println!("There are no more. One way to solve it is in {}.", shown(&solution));
    }
    write_whole(&file, hints.len().min(seen.saturating_add(1)).to_string().as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// Notes lie in the build folder, since losing one costs only a second check.
fn note(project: &Project, exercise: &Exercise, ending: &str) -> Result<PathBuf> {
    Ok(project.workshop()?.join(format!("{}.{ending}", exercise.name)))
}

fn has_passed(project: &Project, exercise: &Exercise) -> bool {
    note(project, exercise, "passed").and_then(|file| read_text(&file)) == Ok(fingerprint(project, exercise))
}

/// Changes with the student's file, the check and the solution.
fn fingerprint(project: &Project, exercise: &Exercise) -> String {
    let [check, solution] = Exercise::teachers_files(project, &exercise.name);
    let files = [Exercise::source_of(project, &exercise.name), check, solution];
    format!("{:x?}", files.map(|file| crc32fast::hash(&fs::read(file).unwrap_or_default())))
}
