//! Builds a student's sketch, plays an exercise's scenes against it, and gives a verdict.

use super::limits::{self, Ending, MOST_OUTPUT};
use super::rule::{Trace, describe};
use super::{Exercise, Scene};
use crate::Result;
use crate::compile::{Library, LooseCompiler, Report, program_in};
use crate::project::{Project, shown};
use sketchcade_engine::system::files::write_whole;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const SEEDS: [u64; 5] = [1, 2, 3, 4, 5];
const TIME_TO_BUILD: Duration = Duration::from_secs(60);
const TIME_TO_PLAY: Duration = Duration::from_secs(5);

pub struct Verdict {
    /// A word or two for a table.
    pub mark: &'static str,
    pub detail: String,
    /// What the compiler said, in full.
    pub compiler: String,
    pub moment: Option<Moment>,
}

pub struct Moment {
    pub replay: String,
    pub seed: u64,
    pub tick: usize,
}

impl Verdict {
    pub fn new(mark: &'static str, detail: impl Into<String>) -> Verdict {
        Verdict { mark, detail: detail.into(), compiler: String::new(), moment: None }
    }

    pub fn is_pass(&self) -> bool {
        self.mark == "pass"
    }

    fn at(self, scene: &Scene, seed: u64, tick: usize) -> Verdict {
        Verdict { moment: Some(Moment { replay: scene.replay.clone(), seed, tick }), ..self }
    }
}

/// Why judging stopped early.
enum Stop {
    Verdict(Verdict),
    /// No fault of the student's.
    Trouble(String),
}

impl From<String> for Stop {
    fn from(message: String) -> Stop {
        Stop::Trouble(message)
    }
}

pub struct Judge<'a> {
    project: &'a Project,
    compiler: &'a LooseCompiler,
    pub exercise: &'a Exercise,
    /// What the solution does, by scene and by seed.
    solution: Vec<Vec<Trace>>,
}

impl<'a> Judge<'a> {
    /// Plays the solution, and refuses a check that it fails or that could judge nothing.
    pub fn new(
        project: &'a Project,
        compiler: &'a LooseCompiler,
        exercise: &'a Exercise,
    ) -> Result<Judge<'a>> {
        let mut judge = Judge { project, compiler, exercise, solution: Vec::new() };
        let [check, solution] = Exercise::teachers_files(project, &exercise.name);
        let mut prepare = || {
            let sketch = judge.build(&solution)?;
            for scene in &exercise.scenes {
                let traces =
                    SEEDS.iter().map(|seed| sketch.play(scene, *seed)).collect::<Result<Vec<_>, _>>()?;
                for rule in scene.rules.iter().filter(|rule| rule.watch.is_some()) {
                    let mut lines = traces.iter().flat_map(|trace| (1..).zip(&trace.ticks));
                    if !lines.any(|(tick, line)| rule.covers(tick) && !rule.measure(line).is_null()) {
                        return Err(
                            format!("{}: \"{}\" finds no value to judge", shown(&check), rule.says).into()
                        );
                    }
                }
                judge_scene(scene, &traces, &traces)?;
                judge.solution.push(traces);
            }
            Ok(())
        };
        match prepare() {
            Ok(()) => Ok(judge),
            Err(Stop::Trouble(message)) => Err(message),
            Err(Stop::Verdict(verdict)) => {
                Err(format!("{} fails its own check: {}", shown(&solution), verdict.detail))
            }
        }
    }

    pub fn judge(&self, source: &Path) -> Result<Verdict> {
        let mut warnings = String::new();
        let judged = self.build(source).and_then(|sketch| {
            warnings = sketch.warnings.clone();
            self.exercise.scenes.iter().zip(&self.solution).try_for_each(|(scene, solution)| {
                let traces =
                    SEEDS.iter().map(|seed| sketch.play(scene, *seed)).collect::<Result<Vec<_>, _>>()?;
                judge_scene(scene, &traces, solution)
            })
        });
        let mut verdict = match judged {
            Ok(()) => Verdict::new("pass", ""),
            Err(Stop::Verdict(verdict)) => verdict,
            Err(Stop::Trouble(message)) => return Err(message),
        };
        verdict.compiler += &warnings;
        Ok(verdict)
    }

    fn build(&self, source: &Path) -> Result<Built, Stop> {
        let folder = self.project.scratch()?;
        let program = program_in(folder.path(), &self.exercise.name);
        let build = |library| {
            limits::run(
                self.compiler.command(source, &program, library),
                folder.path(),
                TIME_TO_BUILD,
                4 << 30,
            )
        };
        let mut outcome = build(Library::Engine)?;
        if Report::read(&outcome.err).lacks_a_name {
            outcome = build(Library::Whole)?;
        }
        let Report { text, first_error, .. } = Report::read(&outcome.err);
        if outcome.ending == Ending::Succeeded {
            return Ok(Built { folder, program, warnings: text });
        }
        let detail = first_error.unwrap_or("the compiler ran out of time or memory".into());
        Err(Stop::Verdict(Verdict { compiler: text, ..Verdict::new("does not compile", detail) }))
    }
}

fn judge_scene(scene: &Scene, traces: &[Trace], solution: &[Trace]) -> Result<(), Stop> {
    for rule in &scene.rules {
        let wrong = |seed, tick, seen: String| {
            Err(Stop::Verdict(
                Verdict::new("wrong", format!("{}, but {seen}", rule.says)).at(scene, seed, tick),
            ))
        };
        for ((trace, right), seed) in traces.iter().zip(solution).zip(SEEDS) {
            if trace.ticks.len() != right.ticks.len() {
                return wrong(
                    seed,
                    trace.ticks.len(),
                    format!("the sketch quits after tick {}", trace.ticks.len()),
                );
            }
            if let Some((tick, seen)) = rule.first_breach(trace, right) {
                return wrong(seed, tick, format!("at tick {tick} {seen}"));
            }
        }
        let endings: Vec<_> =
            traces.iter().filter_map(|trace| Some(rule.measure(trace.ticks.last()?))).collect();
        if let Some(first) =
            endings.first().filter(|first| rule.varies && endings.iter().all(|other| other == *first))
        {
            return wrong(
                SEEDS[0],
                traces[0].ticks.len(),
                format!("with every seed it ends as {}", describe(first)),
            );
        }
    }
    Ok(())
}

struct Built {
    folder: tempfile::TempDir,
    program: PathBuf,
    warnings: String,
}

impl Built {
    fn play(&self, scene: &Scene, seed: u64) -> Result<Trace, Stop> {
        let folder = self.folder.path();
        write_whole(&folder.join("scene.replay"), scene.replay.as_bytes())?;
        let mut command = Command::new(&self.program);
        command
            .args(["--headless", "--trace", "--replay", "scene.replay", "--seed", &seed.to_string()])
            .current_dir(folder);
        let wants_picture = scene.rules.iter().any(|rule| rule.watch.is_none());
        command.args(if wants_picture { &["--screenshot", "scene.png"][..] } else { &[] });
        let outcome = limits::run(command, folder, TIME_TO_PLAY, 1 << 30)?;

        // A student's own prints may stand between the lines, or before one.
        let mut ticks: Vec<serde_json::Value> = Vec::new();
        for line in outcome
            .out
            .lines()
            .filter_map(|line| serde_json::from_str(&line[line.find("{\"tick\":")?..]).ok())
        {
            ticks.extend(Some(line).filter(|line: &serde_json::Value| line["tick"] == ticks.len() + 1));
        }
        let (done, mut said) =
            (ticks.len(), outcome.err.lines().rev().filter(|line| !line.starts_with("note: ")));
        let verdict = match outcome.ending {
            Ending::Succeeded => {
                match wants_picture.then(|| image::open(folder.join("scene.png"))).transpose() {
                    Ok(picture) => {
                        return Ok(Trace { ticks, picture: picture.map(|picture| picture.into_rgb8()) });
                    }
                    Err(_) => Verdict::new("wrong", "the sketch quits without drawing its picture"),
                }
            }
            Ending::TimedOut => Verdict::new(
                "loops for ever",
                format!("it never finishes tick {}; look for a loop that cannot end", done + 1),
            ),
            Ending::Flooded => {
                Verdict::new("floods its output", format!("it prints more than {} MB", MOST_OUTPUT >> 20))
            }
            Ending::Failed if outcome.err.contains("memory allocation of") => Verdict::new(
                "loops for ever",
                format!("it runs out of memory in tick {}; look for a loop that cannot end", done + 1),
            ),
            Ending::Failed => {
                let error = said.clone().find_map(|line| line.strip_prefix("error: ")).or(said.next());
                let mark = if outcome.err.contains("panicked at") { "panics" } else { "crashes" };
                Verdict::new(
                    mark,
                    error.unwrap_or("it stops without a word").chars().take(400).collect::<String>(),
                )
            }
        };
        Err(Stop::Verdict(verdict.at(scene, seed, done)))
    }
}
