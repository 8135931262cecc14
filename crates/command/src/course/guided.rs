//! The games that a student builds step by step: their checks, and the student's copies of them.

use super::judge::{Built, Mark, SEEDS, Verdict};
use super::steps::{self, Source, Step};
use super::{CheckScene, robot};
use crate::Result;
use crate::project::toml_names_in;
use crate::project::{Project, Target, shown};
use serde::Deserialize;
use sketchcade_engine::basics::suggest::unknown;
use sketchcade_engine::session::opening::Refusal;
use sketchcade_engine::system::files::read_text;
use std::collections::BTreeMap;

/// One file of `lessons/games`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Checks {
    summary: String,
    /// The scenes of each step, keyed by the step's number. Our own games have none, as a robot judges them.
    #[serde(default)]
    step: BTreeMap<String, Vec<CheckScene>>,
}

pub struct GuidedGame {
    pub name: String,
    pub summary: String,
    pub steps: Vec<Step>,
    /// For each step, the scenes that must pass for the step to be done. Empty if a robot judges the game.
    scenes: Vec<Vec<CheckScene>>,
}

impl GuidedGame {
    pub fn names(project: &Project) -> Vec<String> {
        toml_names_in(&project.root.join("lessons/games"))
    }

    /// The game that a sketch such as `paddle` or `paddle_2` is a copy of.
    pub fn behind(project: &Project, sketch: &str) -> Option<String> {
        GuidedGame::names(project).into_iter().find(|game| copy_number(game, sketch).is_some())
    }

    pub fn named(project: &Project, name: &str) -> Result<GuidedGame> {
        let name = GuidedGame::behind(project, name)
            .ok_or_else(|| unknown("game", name, GuidedGame::names(project).iter().map(String::as_str)))?;
        let path = project.root.join(format!("lessons/games/{name}.toml"));
        let blame = |cause: String| format!("{}: {cause}", shown(&path));
        let mut checks: Checks =
            toml::from_str(&read_text(&path)?).map_err(|cause| blame(cause.to_string()))?;
        let steps = steps::read(project, &name)?;
        if checks.step.is_empty() && robot::steps_of(&name) == steps.len() && !steps.is_empty() {
            return Ok(GuidedGame { name, summary: checks.summary, steps, scenes: Vec::new() });
        }
        let mut all_scenes = Vec::new();
        for step in &steps {
            let scenes = checks.step.remove(&step.number.to_string()).unwrap_or_default();
            CheckScene::check_all(&scenes)
                .map_err(|cause| blame(format!("step {}: {cause}", step.number)))?;
            if let Some(rule) =
                scenes.iter().flat_map(|scene| &scene.rules).find(|rule| rule.needs_solution())
            {
                return Err(blame(format!("\"{}\" needs a test of its own", rule.says)));
            }
            all_scenes.push(scenes);
        }
        match checks.step.keys().next() {
            Some(number) => Err(blame(format!("no lesson has step {number} of {name}"))),
            None if steps.is_empty() => Err(blame("a game needs a step".into())),
            None => Ok(GuidedGame { name, summary: checks.summary, steps, scenes: all_scenes }),
        }
    }

    /// Every guided game, in the order of the course.
    pub fn all(project: &Project) -> Result<Vec<GuidedGame>> {
        let names = GuidedGame::names(project);
        let mut all =
            names.iter().map(|name| GuidedGame::named(project, name)).collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|game| game.steps[0].lesson);
        Ok(all)
    }

    /// A verdict for each step. Each step is judged on its own, so a broken step hides no later work.
    pub fn judge(&self, built: &Built) -> Result<Vec<Verdict>> {
        if self.scenes.is_empty() {
            return robot::judge(&self.name, built);
        }
        let judge_step = |scenes: &Vec<CheckScene>| {
            for scene in scenes {
                let seeds = if scene.rules.iter().any(|rule| rule.varies) { &SEEDS[..] } else { &SEEDS[..1] };
                let verdict = built.judge(scene, seeds)?;
                // A scene may set a tweak that the student has not declared yet, which is no crash.
                if let Some(Refusal::ReplayLine { cause, .. }) = verdict.refusal.as_deref() {
                    return Ok(Verdict::new(Mark::Wrong, cause));
                }
                if !verdict.is_pass() {
                    return Ok(verdict);
                }
            }
            Ok(Verdict::new(Mark::Pass, ""))
        };
        self.scenes.iter().map(judge_step).collect()
    }

    /// The verdict on the first step that is not done, with the count of those that are.
    pub fn sum_up(verdicts: &[Verdict]) -> Verdict {
        let done = verdicts.iter().filter(|verdict| verdict.is_pass()).count();
        let verdict = match (1..).zip(verdicts).find(|(_, verdict)| !verdict.is_pass()) {
            Some((number, first)) => {
                Verdict { detail: format!("step {number}: {}", first.detail), ..first.clone() }
            }
            None => Verdict::new(Mark::Pass, ""),
        };
        Verdict { steps: Some([done, verdicts.len()]), ..verdict }
    }

    /// Each file's name and text after this many steps, with `main.rs` first.
    pub fn files_after(&self, project: &Project, after: usize) -> Result<Vec<(String, String)>> {
        let done =
            self.steps.get(..after).ok_or(format!("{} has only {} steps", self.name, self.steps.len()))?;
        let empty =
            format!("//! {}\n\n{}", self.summary, read_text(&project.root.join("lessons/games/empty.rs"))?);
        let mut files =
            vec![Source { name: "main.rs".into(), lines: empty.lines().map(String::from).collect() }];
        for step in done {
            step.apply(&mut files)?;
        }
        Ok(files.into_iter().map(|file| (file.name, file.lines.join("\n") + "\n")).collect())
    }

    pub fn newest_copy<'a>(&self, project: &'a Project) -> Option<&'a Target> {
        let copies = project.sketches.iter().filter(|sketch| copy_number(&self.name, &sketch.name).is_some());
        copies.max_by_key(|sketch| copy_number(&self.name, &sketch.name))
    }

    /// A name for a new copy that no sketch and no folder has.
    pub fn unused_name(&self, project: &Project) -> String {
        let newest = self.newest_copy(project).and_then(|sketch| copy_number(&self.name, &sketch.name));
        let mut number = newest.map_or(1, |number| u64::from(number) + 1);
        loop {
            let name = if number == 1 { self.name.clone() } else { format!("{}_{number}", self.name) };
            if !project.root.join("sketches").join(&name).exists() {
                return name;
            }
            number += 1;
        }
    }
}

/// 1 for `paddle`, 2 for `paddle_2`, and `None` for a sketch that is not a copy of `game`.
pub fn copy_number(game: &str, sketch: &str) -> Option<u32> {
    match sketch.strip_prefix(game)? {
        "" => Some(1),
        rest => rest.strip_prefix('_')?.parse().ok(),
    }
}
