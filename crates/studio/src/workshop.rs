//! Builds each save, checks each build, and runs `playtest`. A student's code runs only as WebAssembly.

use crate::bench::{Build, Person, Standing, StepStanding};
use crate::desk::{name_beside, put};
use crate::http::{Answered, Reply, not_found, refuse};
use crate::lanes::{Lane, Priority};
use crate::lessons::Lessons;
use crate::limits::{MEMORY_FOR_A_BUILD, TIME_FOR_A_BUILD, TIME_FOR_A_QUICK_BUILD};
use crate::pictures::{Files, Pictures};
use crate::{assets, locked};
use serde_json::{Value, json};
use sketchcade_command::advice::Advice;
use sketchcade_command::compile::{Effort, for_terminal, page};
use sketchcade_command::course::judge::sandboxed::SandboxBackend;
use sketchcade_command::course::judge::{Built, Judge, Verdict};
use sketchcade_command::project::Project;
use sketchcade_command::sandbox::files::files_in;
use sketchcade_command::sandbox::run::Assets;
use sketchcade_command::web::Subject;
use sketchcade_command::web::pack::Pack;
use sketchcade_command::{Result, playtest};
use sketchcade_engine::session::opening::Opening;
use sketchcade_engine::system::identity;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The file in a student's folder that holds their `Progress`.
pub const PROGRESS_FILE: &str = ".progress.json";
const TIME_FOR_A_PLAYTEST: Duration = Duration::from_secs(10);

pub struct Workshop {
    pub lessons: Lessons,
    /// `None` under `watch --web`, which builds with cargo and checks nothing.
    backend: Option<SandboxBackend>,
    quick_builds: Lane,
    slow_builds: Lane,
    checks: Lane,
    /// The lane for jobs that a request waits for, such as playtests, downloads and pictures.
    pub errands: Lane,
}

/// Why a build gave no module.
enum Failed {
    Error(Advice),
    OutOfTime(Advice),
}

impl From<String> for Failed {
    fn from(trouble: String) -> Failed {
        Failed::Error(trouble.into())
    }
}

/// A game that opens frozen at a tick of a replay.
pub fn opening_at(replay: String, seed: Option<u64>, tick: u32) -> Opening {
    Opening {
        replay: Some(("the replay".into(), replay)),
        seed,
        at: Some(tick),
        any_name: true,
        hints: true,
        ..Opening::default()
    }
}

impl Workshop {
    /// Builds the library and the runner first, if that is needed.
    pub fn new(lessons: Lessons, has_sandbox: bool) -> Result<Workshop> {
        let cores = std::thread::available_parallelism().map_or(2, usize::from);
        Ok(Workshop {
            backend: has_sandbox.then(|| SandboxBackend::new(&lessons.project)).transpose()?,
            lessons,
            quick_builds: Lane::new(cores + 1, Priority::Usual),
            slow_builds: Lane::new(cores + 1, Priority::Low),
            checks: Lane::new(cores + 1, Priority::Low),
            errands: Lane::new(cores * 3, Priority::Low),
        })
    }

    /// Orders a build if a file of this sketch has changed, by a save or on the disk.
    pub fn refresh(&'static self, person: &Arc<Person>, sketch: &str) -> Answered<()> {
        let inputs = person.build_of(sketch).map(|build| build.inputs.clone()).unwrap_or_default();
        // The desk stays locked until the stamp is stored, so that an older stamp cannot overwrite a newer one.
        let mut desk = locked(&person.desk);
        let files = desk.paths(sketch)?.into_iter().chain(assets::list(&desk.root)).map(|(_, path)| path);
        let stamp = stamp_of(files.chain(inputs));
        if locked(&person.live).bench(sketch).stamp != stamp {
            let is_quick = person.change(|live| {
                let bench = live.bench(sketch);
                bench.stamp = stamp;
                bench.is_building = true;
                !live.quick_builds.is_used_up()
            });
            self.order_build(person, sketch, is_quick);
        }
        Ok(())
    }

    fn order_build(&'static self, person: &Arc<Person>, sketch: &str, is_quick: bool) {
        let lane = if is_quick { &self.quick_builds } else { &self.slow_builds };
        let (owner, name) = (person.clone(), sketch.to_string());
        lane.add(&person.id, sketch, move || self.build(&owner, &name, is_quick));
    }

    fn build(&'static self, person: &Arc<Person>, sketch: &str, is_quick: bool) {
        let (stamp, began) = (locked(&person.live).bench(sketch).stamp, Instant::now());
        let time = if is_quick { TIME_FOR_A_QUICK_BUILD } else { TIME_FOR_A_BUILD };
        // Pages wait for the end of this build, so even a bug of ours must end it.
        let built =
            catch_unwind(AssertUnwindSafe(|| self.compile(person, sketch, time))).unwrap_or_else(|_| {
                Err("The studio failed to build this. Its terminal says why.".to_string().into())
            });
        if is_quick {
            let is_late = matches!(built, Err(Failed::OutOfTime(_)));
            locked(&person.live)
                .quick_builds
                .spend(began.elapsed().as_secs_f32() * if is_late { 5.0 } else { 1.0 });
            if is_late {
                return self.order_build(person, sketch, false);
            }
        }
        let is_new_build = person.change(|live| {
            let bench = live.bench(sketch);
            // A newer save has come in during this build, so drop the result.
            if bench.stamp != stamp {
                return false;
            }
            bench.is_building = false;
            match built {
                Ok(build) => {
                    bench.build = Some(Arc::new(build));
                    bench.error = None;
                    bench.standing = None;
                }
                Err(Failed::Error(error) | Failed::OutOfTime(error)) => bench.error = Some(error),
            }
            live.note_error(sketch);
            live.bench(sketch).error.is_none()
        });
        if is_new_build {
            let (owner, name) = (person.clone(), sketch.to_string());
            self.checks.add(&person.id, sketch, move || self.check(&owner, &name));
        }
    }

    fn compile(&self, person: &Person, sketch: &str, time: Duration) -> Result<Build, Failed> {
        let mut desk = locked(&person.desk);
        let main = desk.main_file(sketch).map_err(|_| "The sketch's file is gone.".to_string())?;
        let (root, project) = (desk.root.clone(), desk.project());
        drop(desk);
        let needs_cargo =
            |project: &&Arc<Project>| self.backend.is_none() || !project.is_plain || project.has_other_crates;
        if let Some(project) = project.as_ref().filter(needs_cargo) {
            return compile_with_cargo(project, sketch).map_err(Failed::Error);
        }
        let store = if project.is_some() {
            identity::store_name(&root, sketch)?
        } else {
            format!("{sketch}-{}", person.id)
        };
        let is_heavy = locked(&person.live).bench(sketch).is_heavy;
        self.compile_in_sandbox(sketch, &main, &root, store, time, is_heavy)
    }

    fn compile_in_sandbox(
        &self,
        name: &str,
        main: &Path,
        root: &Path,
        store: String,
        time: Duration,
        is_heavy: bool,
    ) -> Result<Build, Failed> {
        let course = &self.lessons.project;
        let mut sandbox = self.backend.as_ref().ok_or("there is no sandbox".to_string())?.sandbox.clone();
        sandbox.has_live_numbers = true;
        sandbox.limits.time = time;
        sandbox.limits.memory = Some(MEMORY_FOR_A_BUILD);
        let compiled = sandbox.compile(course, name, main, root)?.map_err(|verdict| {
            let error = page::explain(verdict.error.map_or(verdict.detail.into(), |error| *error));
            if verdict.ran_out_of_time { Failed::OutOfTime(error) } else { Failed::Error(error) }
        })?;
        let mut optimised = Vec::new();
        if is_heavy {
            sandbox.has_live_numbers = false;
            sandbox.effort = Effort::Optimised;
            // If this passes a limit, the first module is good enough.
            if let Ok(second) = sandbox.compile(course, name, main, root)? {
                optimised = second.module()?.wasm;
            }
        }
        let mut pack = Pack::new(name, compiled.module()?, &[root, &course.root])?;
        pack.former_store = store.clone();
        pack.store = store;
        let inputs = [&compiled.sources[..], &compiled.included].concat();
        let mut live_files = compiled.live_files.clone();
        for file in &mut live_files {
            file.name = name_beside(main, Path::new(&file.name));
        }
        let built = Built::in_sandbox(compiled, Arc::new(Assets::new(&pack.assets)));
        Ok(Build::new(pack, &live_files, &optimised, inputs, Some(built)))
    }

    fn check(&self, person: &Person, sketch: &str) {
        let Some(build) = person.build_of(sketch) else { return };
        let (Some(built), Some(backend)) = (&build.playable, &self.backend) else { return };
        let verdicts = match (self.lessons.game(sketch), self.lessons.exercise(sketch)) {
            (Some(game), _) => game.judge(built),
            (_, Some(exercise)) => Judge::new(&self.lessons.project, backend, exercise)
                .and_then(|judge| judge.judge_built(built))
                .map(|verdict| vec![verdict]),
            _ => return,
        };
        let verdicts = match verdicts {
            Ok(verdicts) => verdicts,
            Err(trouble) => return eprintln!("error: cannot check {sketch}: {trouble}"),
        };
        let standing = Standing { steps: verdicts.into_iter().map(step_standing).collect() };
        let has_changed = person.change(|live| {
            let before = live.progress.done.clone();
            if live.bench(sketch).build.as_ref().is_some_and(|latest| Arc::ptr_eq(latest, &build)) {
                live.note_standing(sketch, standing);
            }
            live.progress.done != before
        });
        if has_changed {
            store_progress(person);
        }
    }

    pub fn playtest(&self, person: &Person, sketch: &str) -> Answered<Value> {
        let build = person.newest_build(sketch).ok_or_else(|| refuse(409, "Mend the error first."))?;
        if build.playable.is_none() {
            return Err(refuse(409, "This project uses other crates, so run `playtest` in a terminal."));
        }
        let search = move || {
            let (began, mut ticks) = (Instant::now(), 0);
            let Some(built) = &build.playable else { return Ok(Value::Null) };
            let found = playtest::search(built, 1, &mut |progress| {
                ticks = progress.ticks;
                began.elapsed() < TIME_FOR_A_PLAYTEST
            })?;
            let Some((finding, script)) = found else { return Ok(json!({ "ticks": ticks })) };
            let opening = opening_at(playtest::replay_of(&script), None, finding.tick.saturating_sub(1));
            Result::<_>::Ok(
                json!({ "finding": finding, "story": playtest::story_of(&script), "opening": json!(opening).to_string() }),
            )
        };
        Ok(self
            .errands
            .run(&person.id, "playtest", search)
            .ok_or_else(|| refuse(409, "A newer playtest has begun."))??)
    }

    /// A PNG of a step or an example. It is drawn when it is first asked for.
    pub fn picture_of(&'static self, files: Files) -> Answered {
        let sandbox = &self.backend.as_ref().ok_or_else(not_found)?.sandbox;
        let pictures = move || Pictures { project: &self.lessons.project, sandbox };
        // A classmate's request for the same picture may replace this job in the queue. The loop then tries
        // again, until the picture is in the cache.
        loop {
            if let Some(png) = pictures().kept(&files) {
                return Ok(Reply::of("image/png", png).with("cache-control", "max-age=3600"));
            }
            let (name, files) = (format!("{files:?}"), files.clone());
            self.errands.run(&name, "", move || pictures().of_files(&files)).transpose()?;
        }
    }
}

/// An ID that tells apart projects that share one build folder.
pub fn id_of(project: &Project) -> String {
    format!("{:08x}", crc32fast::hash(project.root.as_os_str().as_encoded_bytes()))
}

/// Where a project keeps its owner's progress.
pub fn progress_file(project: &Project) -> PathBuf {
    project.target.join(format!("sketchcade/progress-{}.json", id_of(project)))
}

/// Writes a person's progress to its file, so that it outlives the server.
pub fn store_progress(person: &Person) {
    let progress = json!(locked(&person.live).progress).to_string();
    let mut desk = locked(&person.desk);
    // The folder of a student who was just removed must not come back.
    if desk.root.is_dir() {
        let file = desk.project().map_or(desk.root.join(PROGRESS_FILE), |project| progress_file(&project));
        put(&file, progress.as_bytes()).unwrap_or_else(|trouble| eprintln!("error: {trouble}"));
    }
}

fn compile_with_cargo(project: &Project, sketch: &str) -> Result<Build, Advice> {
    let pack = Subject::find(project, sketch)?.pack(project, Effort::Quickest);
    let pack = pack.inspect_err(|error| {
        eprintln!("error: {}\nWaiting for the next save.", for_terminal(project, error))
    })?;
    let inputs =
        [pack.sources.clone(), files_in(&project.root.join("src")), vec![project.root.join("Cargo.toml")]]
            .concat();
    Ok(Build::new(pack, &[], &[], inputs, None))
}

fn stamp_of(files: impl Iterator<Item = PathBuf>) -> u64 {
    let mut sum = DefaultHasher::new();
    for file in files.collect::<std::collections::BTreeSet<_>>() {
        (&file, std::fs::metadata(&file).ok().map(|file| (file.len(), file.modified().ok()))).hash(&mut sum);
    }
    sum.finish()
}

fn step_standing(verdict: Verdict) -> StepStanding {
    let is_done = verdict.is_pass();
    let is_accident = verdict.is_accident();
    let opening = verdict
        .moment
        .map(|moment| json!(opening_at(moment.replay, Some(moment.seed), moment.tick as u32)).to_string());
    let detail =
        if is_accident { format!("It {}: {}", verdict.mark, verdict.detail) } else { verdict.detail };
    StepStanding { is_done, is_accident, detail, opening }
}
