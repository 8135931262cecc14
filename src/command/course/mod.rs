//! Exercises, marked by how they behave. `docs/exercises.md` gives the format of a check.

pub mod check;
pub mod grade;
mod hand_ins;
pub mod judge;
pub mod limits;
mod marks;
mod rule;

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
    lesson: u32,
    /// Its place among its lesson's exercises.
    #[serde(default)]
    order: u32,
    hints: Vec<String>,
    #[serde(rename = "scene")]
    scenes: Vec<Scene>,
}

/// A replay, and what must hold while it plays.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    replay: String,
    #[serde(rename = "rule")]
    rules: Vec<Rule>,
}

impl Exercise {
    pub fn names(project: &Project) -> Vec<String> {
        let files = std::fs::read_dir(project.root.join("lessons/checks")).into_iter().flatten().flatten();
        let names =
            files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".toml")?.to_string()));
        names.filter(|name| !name.starts_with('.')).collect()
    }

    pub fn source_of(project: &Project, name: &str) -> PathBuf {
        project.root.join(format!("lessons/exercises/{name}.rs"))
    }

    /// Its check and its solution.
    pub fn teachers_files(project: &Project, name: &str) -> [PathBuf; 2] {
        [format!("checks/{name}.toml"), format!("solutions/{name}.rs")]
            .map(|file| project.root.join("lessons").join(file))
    }

    /// Takes the name alone, or the path of its file.
    fn named(project: &Project, typed: &str) -> Result<Exercise> {
        let (names, name) = (Exercise::names(project), typed.rsplit(['/', '\\']).next().unwrap_or(typed));
        let name = names.iter().find(|known| known.eq_ignore_ascii_case(name.trim_end_matches(".rs")));
        let name = name.ok_or_else(|| unknown("exercise", typed, names.iter().map(String::as_str)))?;
        let [path, _] = Exercise::teachers_files(project, name);
        let exercise: Exercise =
            toml::from_str(&read_text(&path)?).map_err(|cause| format!("{}: {cause}", shown(&path)))?;
        if exercise.scenes.is_empty() || exercise.scenes.iter().any(|scene| scene.rules.is_empty()) {
            return Err(format!("{}: a check needs a scene, and each scene needs a rule", shown(&path)));
        }
        Ok(Exercise { name: name.clone(), ..exercise })
    }

    /// In the order of the course.
    pub fn all(project: &Project) -> Result<Vec<Exercise>> {
        let mut all = Exercise::names(project)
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
