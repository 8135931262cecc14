//! Runs a student's own sketch as an ordinary program, which needs no other Rust target.

use super::built::{Backend, Built, LINE_START, Link, Play, Playable, REPLAY_NAME, code_in, ticks_in};
use super::{Mark, Verdict};
use crate::Result;
use crate::compile::{Compiler, Effort, Job, Report, inputs_of, laps, program_called, sources_in};
use crate::course::rule::Trace;
use crate::process::{self, Conversation, Ending, Limits, MOST_OUTPUT, Outcome};
use crate::project::Project;
use crate::sandbox::write_scratch;
use sketchcade_engine::native::pipe::{MARK, OUT_OF_MEMORY, PROBE_VARIABLE};
use sketchcade_engine::native::{STOP_FILE_VARIABLE, Stop};
use sketchcade_engine::session::probe::{Answer, Ask};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// The time limit applies to each tick, so a slow sketch that makes progress is never stopped.
const TO_PLAY: Limits =
    Limits { time: Duration::from_secs(5), progress: Some(LINE_START), memory: None, output: MOST_OUTPUT };

const ADVICE: &str = "look for a loop that cannot end";

/// The time limit for answering one request from a robot.
const TO_ANSWER: Duration = Duration::from_secs(10);

impl Backend for Compiler {
    fn build(&self, project: &Project, name: &str, source: &Path) -> Result<Result<Built, Verdict>> {
        build(self, project, name, source, None)
    }

    fn build_for_robot(
        &self,
        project: &Project,
        name: &str,
        source: &Path,
    ) -> Result<Result<Built, Verdict>> {
        build(self, project, name, source, Some(Effort::Quickest))
    }

    fn kind(&self) -> &'static str {
        "native"
    }
}

/// Builds a sketch as a native program. If `for_robot` is given, the build uses that effort, and the sketch's
/// loops count their laps so that an endless loop is reported with its line.
pub fn build(
    compiler: &Compiler,
    project: &Project,
    name: &str,
    source: &Path,
    for_robot: Option<Effort>,
) -> Result<Result<Built, Verdict>> {
    let folder = project.scratch()?;
    let root = &project.root;
    let effort = for_robot.unwrap_or(Effort::Quickest);
    let mut job = Job { source, root, out: folder.path(), effort, has_window: false };
    let mut report = Report::of_rustc(&process::run(compiler.command(job), &Limits::TO_BUILD)?);
    if report.lacks_a_name() {
        job.has_window = true;
        report = Report::of_rustc(&process::run(compiler.command(job), &Limits::TO_BUILD)?);
    }
    if let Some(error) = report.first_error(&sources_in(root)) {
        return Ok(Err(Verdict::of_error(error)));
    }
    let code = code_in(&inputs_of(&compiler.program_in(folder.path()), root)?);
    if for_robot.is_some() {
        count_laps(compiler, job)?;
    }
    let path = program_called(name, folder.path());
    fs::rename(compiler.program_in(folder.path()), &path)
        .map_err(|cause| format!("cannot name the sketch: {cause}"))?;
    let main_file = source.strip_prefix(root).unwrap_or(source).to_string_lossy();
    let hint = report.hint(&main_file, root, &sources_in(root));
    Ok(Ok(Built {
        program: Box::new(Native { folder, path, root: root.clone() }),
        code,
        warnings: report.text,
        hint,
    }))
}

/// Builds a finished job again, from a copy of its files whose loops count their laps. The first program is
/// kept if the sketch has no loop, or if the copy does not compile.
fn count_laps(compiler: &Compiler, job: Job) -> Result<()> {
    let mirror = |path: &Path| {
        let parts =
            path.components().filter(|part| !matches!(part, Component::Prefix(_) | Component::RootDir));
        job.out.join("copy").join(parts.collect::<PathBuf>())
    };
    let mut has_loop = false;
    for input in inputs_of(&job.out.join("sketch"), job.root)? {
        let bytes = fs::read(&input).unwrap_or_default();
        let is_source = input.extension().is_some_and(|ending| ending == "rs");
        let counted = is_source.then(|| laps::count_in(&String::from_utf8_lossy(&bytes))).flatten();
        has_loop |= counted.is_some();
        write_scratch(&mirror(&input), counted.map_or(bytes, String::into_bytes))?;
    }
    let (root, source, out) = (mirror(job.root), mirror(job.source), job.out.join("counting"));
    [&root, &out].into_iter().try_for_each(fs::create_dir_all).map_err(|cause| cause.to_string())?;
    let mut rustc = compiler.command(Job { root: &root, source: &source, out: &out, ..job });
    let [copied, original] = [&source, job.source].map(|file| file.with_file_name(""));
    if !job.source.starts_with(job.root) {
        rustc.arg(format!("--remap-path-prefix={}={}", copied.display(), original.display()));
    }
    if has_loop && process::run(rustc, &Limits::TO_BUILD)?.has_succeeded() {
        fs::rename(compiler.program_in(&out), compiler.program_in(job.out))
            .map_err(|cause| cause.to_string())?;
    }
    Ok(())
}

struct Native {
    folder: tempfile::TempDir,
    path: PathBuf,
    root: PathBuf,
}

impl Playable for Native {
    fn play(&self, replay: &str, seed: u64, wants_picture: bool) -> Result<Play> {
        let trouble = |cause| format!("cannot write in {}: {cause}", self.folder.path().display());
        let folder = tempfile::tempdir_in(&self.folder).map_err(trouble)?;
        fs::write(folder.path().join(REPLAY_NAME), replay).map_err(trouble)?;
        let mut command = Command::new(&self.path);
        command.args(["--headless", "--trace", "--replay", REPLAY_NAME, "--seed", &seed.to_string()]);
        // The engine finds the project's assets through this variable.
        command.current_dir(&folder).env("CARGO_MANIFEST_DIR", &self.root);
        let stop_file = folder.path().join("stop.json");
        command.env(STOP_FILE_VARIABLE, &stop_file).stderr(Stdio::piped());
        if wants_picture {
            command.args(["--screenshot", "scene.png"]);
        }
        let outcome = process::run(command, &TO_PLAY)?;
        let ticks = ticks_in(outcome.out.lines());
        let accident = accident_in(&outcome, &stop_file, ticks.len() + 1);
        let picture = image::open(folder.path().join("scene.png")).ok().map(|picture| picture.into_rgb8());
        Ok(Play { trace: Trace { ticks, picture }, accident })
    }

    fn connect(&self) -> Result<Box<dyn Link + '_>> {
        let mut command = Command::new(&self.path);
        command.current_dir(&self.folder).env("CARGO_MANIFEST_DIR", &self.root).env(PROBE_VARIABLE, "1");
        Ok(Box::new(Conversation::start(command)?))
    }
}

impl Link for Conversation {
    fn ask(&mut self, ask: Option<&Ask>) -> Result<Answer, Verdict> {
        if let Some(ask) = ask {
            self.say(&serde_json::json!(ask).to_string());
        }
        let line = self.listen(MARK, TO_ANSWER).map_err(|ending| match ending {
            Ending::TimedOut => Verdict::new(Mark::Loops, format!("a tick never finishes; {ADVICE}")),
            Ending::Flooded => {
                Verdict::new(Mark::Floods, format!("it prints more than {} MB", MOST_OUTPUT >> 20))
            }
            Ending::Exited(Some(OUT_OF_MEMORY)) => {
                Verdict::new(Mark::Loops, format!("it runs out of memory; {ADVICE}"))
            }
            Ending::Exited(Some(_)) => {
                Verdict::new(Mark::Crashes, "it ends by itself; does `main` call `.run()`?")
            }
            _ => Verdict::new(Mark::Crashes, "it crashes; look for a function that calls itself without end"),
        })?;
        serde_json::from_str(&line).map_err(|cause| Verdict::new(Mark::Crashes, cause.to_string()))
    }
}

fn accident_in(outcome: &Outcome, stop_file: &Path, tick: usize) -> Option<Verdict> {
    let stop = fs::read(stop_file).ok().and_then(|json| serde_json::from_slice(&json).ok());
    let (mark, detail) = match (stop, &outcome.ending) {
        (_, Ending::Exited(Some(0))) => return None,
        (Some(Stop::Refused(refusal)), _) => return Some(Verdict::of_refusal(refusal)),
        (Some(Stop::Failed(failure)), _) => (Mark::Panics, failure.to_string()),
        (_, Ending::TimedOut) => (Mark::Loops, format!("it never finishes tick {tick}; {ADVICE}")),
        (_, Ending::Flooded) => (Mark::Floods, format!("it prints more than {} MB", MOST_OUTPUT >> 20)),
        (_, Ending::Exited(Some(OUT_OF_MEMORY))) => {
            (Mark::Loops, format!("it runs out of memory in tick {tick}; {ADVICE}"))
        }
        // The engine could not report the cause, but Rust's runtime or the sketch may have printed it.
        _ => {
            let last_words = outcome.err.lines().rfind(|line| !line.starts_with("note: "));
            (Mark::Crashes, last_words.unwrap_or("it stops without a word").into())
        }
    };
    Some(Verdict::new(mark, detail))
}
