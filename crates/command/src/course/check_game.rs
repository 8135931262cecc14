//! `check` and `hint` for a guided game: which steps the student's own file does, and which is next.

use super::check::{note, show_moment};
use super::guided::GuidedGame;
use super::judge::{Backend, Mark, Verdict, print_remarks};
use super::steps::Step;
use crate::compile::Compiler;
use crate::project::{Project, shown};
use crate::sandbox::warn_of_trouble;
use crate::{Result, own_name};
use sketchcade_engine::system::files::{read_text, write_whole};
use std::path::{Path, PathBuf};

/// How far one copy of a game has come.
pub struct Standing {
    pub game: GuidedGame,
    /// The copy's name, such as `paddle_2`.
    pub name: String,
    source: PathBuf,
    /// The number of steps that are done. If the sketch does not compile, this is `most_done`.
    pub done: usize,
    /// The most steps that were ever done. `None` for a file that is not the student's own.
    most_done: Option<usize>,
    /// One for each step. If the sketch does not compile, there are none.
    verdicts: Vec<Verdict>,
}

impl Standing {
    /// Builds and judges the copy called `name`, or `file` in its place. It prints what the compiler has to say.
    pub fn of(project: &Project, compiler: &Compiler, name: &str, file: Option<&Path>) -> Result<Standing> {
        let game = GuidedGame::named(project, name)?;
        let source = match (file, project.sketch(name)) {
            (Some(file), _) => std::path::absolute(file).map_err(|cause| cause.to_string())?,
            (None, Ok(sketch)) => sketch.src_path.clone(),
            (None, Err(_)) => {
                return Err(format!(
                    "you have no `{name}` yet; begin with `{} start {}`",
                    own_name(),
                    game.name
                ));
            }
        };
        let built = compiler.build_for_robot(project, &game.name, &source)?;
        print_remarks(project, &built);
        let verdicts = built.map_or(Ok(Vec::new()), |built| game.judge(&built))?;
        let mut done = verdicts.iter().filter(|verdict| verdict.is_pass()).count();
        let mut most_done = None;
        if file.is_none() {
            let note = note(project, name, "steps")?;
            let before = read_text(&note).ok().and_then(|text| text.parse().ok()).unwrap_or(0);
            let most = done.max(before).min(game.steps.len());
            write_whole(&note, most.to_string().as_bytes())?;
            most_done = Some(most);
            done = if verdicts.is_empty() { most } else { done };
        }
        Ok(Standing { game, name: name.into(), source, done, most_done, verdicts })
    }

    pub fn is_finished(&self) -> bool {
        !self.verdicts.is_empty() && self.done == self.game.steps.len()
    }

    /// The first step that is not done.
    pub fn next_step(&self) -> Option<&Step> {
        self.game.steps.get(self.verdicts.iter().position(|verdict| !verdict.is_pass()).unwrap_or(self.done))
    }

    pub fn explain(&self, project: &Project) -> Result<()> {
        let (name, command) = (&self.name, own_name());
        let fault = self.verdicts.iter().find(|verdict| !verdict.is_pass());
        if self.verdicts.is_empty() {
            println!("{name} does not compile.\n");
        } else {
            warn_of_trouble(&self.source, &project.root);
        }
        if let Some((step, verdict)) = self.next_step().zip(fault) {
            self.explain_step(step, verdict);
        }
        if self.is_finished() {
            println!("{name} is finished: all {} steps are done.", self.done);
        } else if self.most_done.is_some() {
            println!("Edit:    {}", shown(&self.source));
            fault.map_or(Ok(()), |verdict| show_moment(project, name, verdict))?;
            println!("Stuck?   {command} hint {name}");
        }
        let newest = self.game.newest_copy(project).filter(|copy| copy.name != *name);
        if let (Some(copy), Some(_)) = (newest, self.most_done) {
            println!("\nYou also have a newer copy: {command} check {}", copy.name);
        }
        Ok(())
    }

    fn explain_step(&self, step: &Step, verdict: &Verdict) {
        let steps = &self.game.steps;
        println!("{}: {} of {} steps are done.", self.name, self.done, steps.len());
        let last = steps[..step.number - 1].last().map(|last| last.lesson);
        if self.most_done > Some(self.done) && self.most_done >= Some(step.number) {
            println!("Step {} worked before, so look at what you have changed since.", step.number);
        } else if let Some(lesson) = last.filter(|lesson| *lesson != step.lesson) {
            println!("All the steps of lesson {lesson} work.");
        }
        println!("Step {} is next: {}.", step.number, step.title);
        match verdict.mark {
            Mark::Wrong => println!("Not there yet: {}.", verdict.detail.trim_end_matches('.')),
            mark => println!("It {mark}: {}", verdict.detail),
        }
        let last_done = self.verdicts.iter().rposition(Verdict::is_pass).unwrap_or(0);
        let gaps = (step.number..last_done).filter(|index| !self.verdicts[*index].is_pass());
        let gaps: Vec<String> = gaps.map(|index| (index + 1).to_string()).collect();
        if !gaps.is_empty() {
            println!("These steps do not work either: {}.", gaps.join(", "));
        }
        println!("\nRead:    {}", shown(&step.page));
    }
}

/// Shows a step's code.
pub fn print_hint(game: &GuidedGame, step: &Step) {
    let Step { number, title, page, diff, .. } = step;
    println!("Step {number} of {}: {title}. It is explained in {}.\n\n{diff}", game.name, shown(page));
    println!("For a new copy with this step done: {} start {} --after {number}", own_name(), game.name);
}
