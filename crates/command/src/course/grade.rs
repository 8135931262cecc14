//! `grade`: marks a whole class, on every core.

use super::guided::GuidedGame;
use super::hand_ins::answers::{author_of, exercise_of};
use super::hand_ins::copies::game_of;
use super::hand_ins::{Class, Student, Work};
use super::judge::sandboxed::SandboxBackend;
use super::judge::{Judge, Mark, Verdict};
use super::{Exercise, marks};
use crate::Result;
use crate::new_file::create;
use crate::project::{Project, shown};
use crate::sandbox::files::{is_main, stem_before};
use rayon::prelude::*;
use sketchcade_engine::system::files::{check_writable, write_new};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

/// One column of the marks.
enum Task<'a> {
    Exercise(Judge<'a>),
    Game(&'a GuidedGame),
}

/// What marking needs, for every student.
struct Marker<'a> {
    project: &'a Project,
    compiler: &'a SandboxBackend,
    exercise_names: &'a [String],
    games: &'a [GuidedGame],
    /// Set if the teacher named exactly one game. A student's lone `main.rs` then counts as that game.
    named_game: Option<&'a str>,
}

pub fn run(folder: &Path, chosen: &[String], csv: Option<PathBuf>) -> Result<ExitCode> {
    let project = Project::required()?;
    let (names, all_games) = (project.exercise_names(), GuidedGame::all(&project)?);
    let (mut games, mut exercises) = (Vec::new(), Vec::new());
    for name in chosen {
        match all_games.iter().find(|game| game.name == *name) {
            Some(game) => games.push(game),
            None => exercises.push(Exercise::named(&project, name)?),
        }
    }
    let named_game = games.first().filter(|_| games.len() == 1).map(|game| &game.name[..]);
    let work_in = |name: &Path, bytes: &Path| {
        let game = || game_of(name, bytes, &all_games).or(named_game.filter(|_| is_main(name)));
        let task = exercise_of(name, &names).map(String::as_str).or_else(game)?;
        Some(Work { task: task.into(), author: author_of(name, task) })
    };
    let class = Class::read(folder, project.scratch()?, &work_in)?;
    let students = &class.students;
    if chosen.is_empty() {
        exercises = Exercise::all(&project)?;
        exercises.retain(|exercise| {
            students.iter().any(|student| !student.answers(&exercise.name, &names).is_empty())
        });
        let is_handed_in = |game: &&GuidedGame| {
            students.iter().any(|student| !student.copies_of(&game.name, &all_games, false).is_empty())
        };
        games = all_games.iter().filter(is_handed_in).collect();
    }
    if students.is_empty() || exercises.is_empty() && games.is_empty() {
        return Err(format!(
            "{} should hold a folder for each student, with files named after the exercises or the games",
            folder.display()
        ));
    }
    match &csv {
        Some(path) if path.exists() => {
            return Err(format!("{} is there already; choose another name", path.display()));
        }
        path => check_writable(path.as_deref().unwrap_or(Path::new("marks-0.csv")))?,
    }
    for student in students {
        let is_unmarked =
            |file: &&PathBuf| stem_before(".rs", file).is_some() && work_in(file, file).is_none();
        // If the student has answered every exercise, other source files are probably modules, and need no
        // warning.
        if exercises.iter().any(|exercise| student.answers(&exercise.name, &names).is_empty()) {
            student.leave_out(
                student.files.iter().filter(is_unmarked),
                "not marked, as no exercise is in the name",
            );
        }
    }

    let compiler = &SandboxBackend::new(&project)?;
    let judges =
        exercises.par_iter().map(|exercise| Judge::new(&project, compiler, exercise).map(Task::Exercise));
    let mut tasks = judges.collect::<Result<Vec<_>>>()?;
    tasks.splice(0..0, games.into_iter().map(Task::Game));
    let marker =
        Marker { project: &project, compiler, exercise_names: &names, games: &all_games, named_game };
    let rows = marker.mark_all(students, &tasks);

    let titles: Vec<&str> = tasks.iter().map(Task::name).collect();
    print!("\n{}", marks::table(&titles, &rows));
    let text = marks::csv(&titles, &rows).map_err(|cause| format!("cannot write the marks: {cause}"))?;
    let path = match csv {
        Some(path) => create(&path, &text).map(|()| path)?,
        None => write_new(Path::new("."), "marks", "csv", text.as_bytes())?,
    };
    println!("\nThe marks, with the reason for each, are in {}", shown(&path));
    Ok(ExitCode::SUCCESS)
}

impl Task<'_> {
    fn name(&self) -> &str {
        match self {
            Task::Exercise(judge) => &judge.exercise.name,
            Task::Game(game) => &game.name,
        }
    }
}

impl Marker<'_> {
    fn mark_all(&self, students: &[Student], tasks: &[Task]) -> Vec<marks::Row> {
        let done = AtomicUsize::new(0);
        let total = students.len() * tasks.len();
        let mark_one = |student: &Student, task: &Task| {
            let verdict = match task {
                Task::Exercise(judge) => self.mark_exercise(student, judge),
                Task::Game(game) => self.mark_game(student, game),
            };
            let verdict = verdict.unwrap_or_else(|trouble| Verdict::new(Mark::NotMarked, trouble));
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            eprintln!(
                "[{done}/{total}] {}, {}: {}",
                marks::printable(&student.name),
                task.name(),
                verdict.grade()
            );
            verdict
        };
        let row = |student: &Student| {
            (student.name.clone(), tasks.par_iter().map(|task| mark_one(student, task)).collect())
        };
        students.par_iter().with_max_len(1).map(row).collect()
    }

    fn mark_exercise(&self, student: &Student, judge: &Judge) -> Result<Verdict> {
        let name = &judge.exercise.name;
        let built = match student.answer(name, self.exercise_names) {
            Ok(source) => self.compiler.build_in(self.project, name, source, &student.folder)?,
            Err(verdict) => Err(verdict),
        };
        built.map_or_else(Ok, |built| judge.judge_built(&built))
    }

    /// A student who has begun again has several copies, and the best one counts.
    fn mark_game(&self, student: &Student, game: &GuidedGame) -> Result<Verdict> {
        let mut best: Option<Verdict> = None;
        for source in student.copies_of(&game.name, self.games, self.named_game.is_some()) {
            let verdict = match self.compiler.build_in(self.project, &game.name, source, &student.folder)? {
                Ok(built) => GuidedGame::sum_up(&game.judge(&built)?),
                Err(verdict) => verdict,
            };
            if best.as_ref().is_none_or(|best| verdict.steps > best.steps) {
                best = Some(verdict);
            }
        }
        Ok(best.unwrap_or_else(|| {
            Verdict::new(Mark::Missing, format!("there is no {0}.rs or {0}/main.rs", game.name))
        }))
    }
}
