//! Builds a student's sketch, plays an exercise's scenes against it, and gives a verdict.

pub mod built;
mod expected;
pub mod native;
pub mod sandboxed;
mod scenes;
pub mod solution;

pub use crate::sandbox::verdict::{Mark, Moment, Verdict};
pub use built::{Backend, Built, Link};

use super::Exercise;
use crate::Result;
use crate::compile::for_terminal;
use crate::project::Project;
use expected::Expected;
use std::path::Path;

pub const SEEDS: [u64; 5] = [1, 2, 3, 4, 5];

pub struct Judge<'a> {
    pub exercise: &'a Exercise,
    expected: Expected,
}

impl<'a> Judge<'a> {
    /// Loads the solution's traces. Fails if the solution does not pass the check, or if a rule has nothing
    /// to judge.
    pub fn new(project: &Project, compiler: &dyn Backend, exercise: &'a Exercise) -> Result<Judge<'a>> {
        let expected = solution::expected_of(project, compiler, exercise)?;
        Ok(Judge { exercise, expected })
    }

    /// Judges one file, building it and the solution in parallel. It prints what the
    /// compiler has to say.
    pub fn once(
        project: &Project,
        compiler: &dyn Backend,
        exercise: &Exercise,
        source: &Path,
    ) -> Result<Verdict> {
        let (judge, built) = rayon::join(
            || Judge::new(project, compiler, exercise),
            || compiler.build(project, &exercise.name, source),
        );
        let judge = judge?;
        let built = built?;
        print_remarks(project, &built);
        match built {
            Ok(built) => judge.judge_built(&built),
            Err(verdict) => Ok(verdict),
        }
    }

    pub fn judge_built(&self, built: &Built) -> Result<Verdict> {
        let mut verdict = Verdict::new(Mark::Pass, "");
        for (scene, solution) in self.exercise.scenes.iter().zip(&self.expected) {
            verdict = built.judge_against(scene, &SEEDS, Some(solution))?;
            if !verdict.is_pass() {
                break;
            }
        }
        Ok(verdict)
    }
}

/// Prints a build's first error, or else its warnings and its hint.
pub fn print_remarks(project: &Project, built: &Result<Built, Verdict>) {
    match built {
        Ok(Built { warnings, hint: Some(hint), .. }) => eprintln!("{warnings}hint: {hint}\n"),
        Ok(Built { warnings, .. }) => eprint!("{warnings}"),
        Err(Verdict { error: Some(error), .. }) => eprintln!("error: {}\n", for_terminal(project, error)),
        Err(_) => {}
    }
}
