//! `playtest`: a robot plays a sketch, and hands over a short replay of any accident that it meets.

mod shrink;
mod words;

use crate::compile::{Compiler, Effort, Platform, sources_in};
use crate::course::judge::{Built, Link, Mark, native, print_remarks};
use crate::project::{Project, shown};
use crate::{Result, own_name};
use sketchcade_desktop::for_shell;
use sketchcade_engine::runtime::advice::{Advice, Place, Quote};
use sketchcade_engine::session::hints::Hint;
use sketchcade_engine::session::probe::trial::{Finding, Script};
use sketchcade_engine::session::probe::{Answer, Ask};
use sketchcade_engine::system::files::write_whole;
use std::io::IsTerminal;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};
pub use words::{replay_of, story_of};

/// The engine is asked for this many attempts at a time. It is a count and not a time, so that every machine
/// finds the same accident.
const BATCH: u32 = 10;

#[derive(clap::Args)]
pub struct Playtest {
    /// A sketch, an exercise, or the path of a Rust file
    name: String,
    /// How long to search
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// The same seed gives the same finding. Another searches elsewhere
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// How far a search has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub ticks: u64,
    pub situations: usize,
}

pub fn run(Playtest { name, seconds, seed }: Playtest) -> Result<ExitCode> {
    let project = Project::required()?;
    let is_file = name.ends_with(".rs") && Path::new(&name).is_file();
    let source = if is_file {
        std::path::absolute(&name).map_err(|cause| cause.to_string())?
    } else {
        project.source_of(&name)?
    };
    let compiler = Compiler::new(&project, Platform::Desktop)?;
    let built = native::build(&compiler, &project, "sketch", &source, Some(Effort::Optimised))?;
    print_remarks(&project, &built);
    let built = built.map_err(|_| format!("{name} does not compile"))?;
    let quoted = |text: String, place: Option<_>| {
        let read = |place: Place| Quote::at(&sources_in(&project.root)(&place.file)?, place, usize::MAX);
        Advice { quote: place.and_then(read).map(Box::new), ..text.into() }
    };
    if let Some(Hint { place, text }) = first_hint(&built)? {
        eprintln!("hint: {}\n", quoted(text, Some(place)));
    }
    let mut progress = Progress::default();
    let (began, mut told) = (Instant::now(), 0);
    let found = search(&built, seed, &mut |now| {
        progress = now;
        if began.elapsed().as_secs() > told {
            told = began.elapsed().as_secs();
            let end = if std::io::stderr().is_terminal() { '\r' } else { '\n' };
            eprint!("{told} of {seconds} s: {} ticks, {} situations {end}", now.ticks, now.situations);
        }
        began.elapsed() < Duration::from_secs(seconds)
    })?;
    let Some((finding, script)) = found else {
        let Progress { ticks, situations } = progress;
        println!("{name}: no accident in {ticks} ticks and {situations} different situations.");
        return Ok(ExitCode::SUCCESS);
    };
    let place = if finding.place.is_some() { String::new() } else { format!("{}: ", shown(&source)) };
    println!(
        "{name} has an accident.\n\n{place}{}\n\n{}",
        quoted(finding.text, finding.place),
        story_of(&script)
    );
    let stem =
        source.file_stem().filter(|_| is_file).map_or(name.clone(), |stem| stem.to_string_lossy().into());
    let file = project.workshop()?.join(format!("{stem}-playtest.replay"));
    write_whole(&file, replay_of(&script).as_bytes())?;
    let (file, tick) = (for_shell(&shown(&file)), finding.tick.saturating_sub(1));
    match is_file {
        true => println!("The replay is in {file}."),
        false => println!("See it a tick before:  {} watch {name} --replay {file} --at {tick}", own_name()),
    }
    Ok(ExitCode::FAILURE)
}

/// Why the picture shows nothing after half a second, if it does.
fn first_hint(built: &Built) -> Result<Option<Hint>> {
    let mut link = built.program.connect()?;
    let play = Ask::Play { from: 0, keys: Vec::new(), ticks: 30, traced: Vec::new() };
    let has_played = [Ask::Begin { seed: 1, tweaks: Vec::new() }, play]
        .iter()
        .all(|ask| matches!(link.ask(Some(ask)), Ok(Answer::Played { .. })));
    Ok(match has_played.then(|| link.ask(Some(&Ask::Look(1)))) {
        Some(Ok(Answer::Looked(look))) => look.hint.filter(|_| look.marks.background.is_some()),
        _ => None,
    })
}

/// Searches for an accident while `goes_on` returns true. The script of any accident is shrunk before it is returned.
pub fn search(
    built: &Built,
    seed: u64,
    goes_on: &mut dyn FnMut(Progress) -> bool,
) -> Result<Option<(Finding, Script)>> {
    let mut link = built.program.connect()?;
    for batch in 0.. {
        let found = match link.ask(Some(&Ask::Search { seed, attempts: BATCH, tells: false })) {
            Ok(Answer::Searched { ticks, situations }) if goes_on(Progress { ticks, situations }) => continue,
            Ok(Answer::Searched { .. }) => break,
            Ok(Answer::Found(finding, script)) => (finding, script),
            Err(verdict) if matches!(verdict.mark, Mark::TooSlow) => break,
            _ => find_fatal_attempt(&mut *built.program.connect()?, seed, batch)?,
        };
        return shrink::shrink(built, found).map(Some);
    }
    Ok(None)
}

/// An accident that kills the engine leaves no script. The search is deterministic, so this repeats it, and
/// has the engine announce each attempt of the last batch. The last attempt announced is the fatal one.
fn find_fatal_attempt(link: &mut dyn Link, seed: u64, batch: u32) -> Result<(Finding, Script)> {
    for _ in 0..batch {
        link.ask(Some(&Ask::Search { seed, attempts: BATCH, tells: false }))
            .map_err(|verdict| verdict.detail)?;
    }
    let mut script = Script::default();
    let mut answer = link.ask(Some(&Ask::Search { seed, attempts: BATCH, tells: true }));
    while let Ok(Answer::Attempt(attempt)) = answer {
        script = attempt;
        answer = link.ask(None);
    }
    let finding = shrink::finding_in(answer, &script);
    Ok((finding.ok_or("the sketch does not play the same twice, so its accident cannot be shown")?, script))
}
