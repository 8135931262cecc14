//! Exercises and guided games, marked by how they behave. `docs/exercises.md` gives the format of a check.

pub mod check;
mod check_game;
pub mod grade;
pub mod guided;
pub mod hand_ins;
pub mod judge;
pub mod marks;
mod picture;
mod robot;
mod rule;
pub mod start;
pub mod steps;
mod values;

use crate::Result;
use crate::project::{Project, shown};
use rule::Rule;
use serde::Deserialize;
use sketchcade_engine::basics::suggest::unknown;
use sketchcade_engine::system::files::read_text;
use std::path::PathBuf;

/// One file of `lessons/checks`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    #[serde(skip)]
    pub name: String,
    pub lesson: u32,
    /// The exercise's position within its lesson.
    #[serde(default)]
    order: u32,
    pub hints: Vec<String>,
    #[serde(rename = "scene")]
    scenes: Vec<CheckScene>,
}

/// A replay, and what must hold while it plays.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Scene")]
pub struct CheckScene {
    replay: String,
    #[serde(rename = "rule")]
    rules: Vec<Rule>,
}

impl CheckScene {
    /// Fails if there is no scene, a scene has no rule, or a rule is malformed.
    fn check_all(scenes: &[CheckScene]) -> Result<()> {
        if scenes.is_empty() || scenes.iter().any(|scene| scene.rules.is_empty()) {
            return Err("a check needs a scene, and each scene needs a rule".into());
        }
        match scenes.iter().flat_map(|scene| &scene.rules).find_map(Rule::flaw) {
            Some(flaw) => Err(flaw),
            None => Ok(()),
        }
    }
}

impl Exercise {
    /// The paths of the exercise's check and of its solution.
    pub fn teachers_files(project: &Project, name: &str) -> [PathBuf; 2] {
        [format!("checks/{name}.toml"), format!("solutions/{name}.rs")]
            .map(|file| project.root.join("lessons").join(file))
    }

    /// The exercise's text before any student has changed it.
    pub fn original(project: &Project, name: &str) -> Result<String> {
        read_text(&project.root.join(format!("lessons/originals/{name}.rs")))
            .map_err(|_| format!("`{name}` has no copy in lessons/originals, so ask your teacher for it"))
    }

    /// The exercise that the user means, who may have typed its name or the path of its file.
    fn name_meant(project: &Project, typed: &str) -> Option<String> {
        let name = typed.rsplit(['/', '\\']).next().unwrap_or(typed).trim_end_matches(".rs");
        project.exercise_names().into_iter().find(|known| known.eq_ignore_ascii_case(name))
    }

    pub fn named(project: &Project, typed: &str) -> Result<Exercise> {
        let name = &Exercise::name_meant(project, typed)
            .ok_or_else(|| unknown("exercise", typed, project.exercise_names().iter().map(String::as_str)))?;
        let [path, _] = Exercise::teachers_files(project, name);
        let exercise: Exercise =
            toml::from_str(&read_text(&path)?).map_err(|cause| format!("{}: {cause}", shown(&path)))?;
        CheckScene::check_all(&exercise.scenes).map_err(|cause| format!("{}: {cause}", shown(&path)))?;
        Ok(Exercise { name: name.clone(), ..exercise })
    }

    /// Every exercise, in the order of the course.
    pub fn all(project: &Project) -> Result<Vec<Exercise>> {
        let mut all = project
            .exercise_names()
            .iter()
            .map(|name| Exercise::named(project, name))
            .collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|exercise| (exercise.lesson, exercise.order, exercise.name.clone()));
        if all.is_empty() {
            Err("there is no lessons/checks folder here; run this in a sketchcade checkout".into())
        } else {
            Ok(all)
        }
    }
}
