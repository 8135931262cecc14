//! Judges our guided games by what each step teaches. The robot finds out a student's keys, speeds and sizes
//! by trying, so a game that has been made personal passes, and a broken one does not.

mod blocks;
mod blocks_play;
mod jumper;
mod jumper_play;
mod paddle;
mod paddle_play;
mod player;
mod sight;

use super::judge::{Built, Mark, Verdict};
use crate::Result;
use player::Robot;

/// An accident, such as a panic or an endless loop, may take seconds. So after this many, the remaining steps
/// get the last accident's verdict without being tried.
const MOST_ACCIDENTS: usize = 3;

/// An error is the verdict on a step that is not done.
type Judged<T = ()> = Result<T, Verdict>;

/// Judges one step. `Known` is what earlier steps have found out about the game.
type StepJudge<Known> = fn(&mut Robot, &mut Known) -> Judged;

/// How many steps the robot can judge of this game.
pub fn steps_of(game: &str) -> usize {
    match game {
        "paddle" => paddle::STEPS.len(),
        "blocks" => blocks::STEPS.len(),
        "jumper" => jumper::STEPS.len(),
        _ => 0,
    }
}

pub fn judge(game: &str, built: &Built) -> Result<Vec<Verdict>> {
    match game {
        "paddle" => judge_steps(&paddle::STEPS, built),
        "blocks" => judge_steps(&blocks::STEPS, built),
        _ => judge_steps(&jumper::STEPS, built),
    }
}

fn judge_steps<Known: Default>(steps: &[StepJudge<Known>], built: &Built) -> Result<Vec<Verdict>> {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for _ in 0..MOST_ACCIDENTS {
        let mut robot = Robot::new(built.program.connect()?, &built.code);
        let mut known = Known::default();
        for step in &steps[verdicts.len()..] {
            let verdict = step(&mut robot, &mut known).err().unwrap_or(Verdict::new(Mark::Pass, ""));
            let is_accident = verdict.is_accident();
            verdicts.push(verdict);
            if is_accident {
                break;
            }
        }
        if verdicts.len() == steps.len() {
            break;
        }
    }
    verdicts.resize(steps.len(), verdicts[verdicts.len() - 1].clone());
    Ok(verdicts)
}

/// Caches the result of `find` in `slot`, whether it succeeded or failed, as finding it takes many plays.
fn remembered<T: Clone>(slot: &mut Option<Judged<T>>, find: impl FnOnce() -> Judged<T>) -> Judged<T> {
    slot.get_or_insert_with(find).clone()
}
