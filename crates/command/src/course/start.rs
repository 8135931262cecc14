//! `start`: a new copy of a guided game, empty or with its first steps done. It also restores an exercise.

use super::Exercise;
use super::check::note;
use super::guided::GuidedGame;
use crate::new_file::{add_to, create};
use crate::project::{Project, shown};
use crate::{Result, own_name};
use sketchcade_engine::system::files::{write_new, write_whole};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Start {
    /// paddle, blocks or jumper. Or an exercise, to have it as it was at first
    game: String,
    /// Begins with the steps up to this one done. Your own copy stays as it is
    #[arg(long, value_name = "STEP", default_value_t = 0)]
    after: usize,
    /// Only writes the files into this folder, and makes no sketch of them
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub fn run(Start { game, after, out }: Start) -> Result<ExitCode> {
    let project = Project::required()?;
    if let Some(exercise) = Exercise::name_meant(&project, &game) {
        return restore(&project, &exercise);
    }
    let game = GuidedGame::named(&project, &game)?;
    let files = game.files_after(&project, after)?;
    if let Some(folder) = out {
        for (name, text) in &files {
            create(&folder.join(name), text)?;
            println!("Made {}.", shown(&folder.join(name)));
        }
        return Ok(ExitCode::SUCCESS);
    }
    let name = game.unused_name(&project);
    let command = own_name();
    for (index, (file, text)) in files.iter().enumerate() {
        let path = format!("sketches/{name}/{file}");
        match index {
            0 => add_to(&project, &name, &path, text)?,
            _ => create(&project.root.join(path), text)?,
        }
    }
    // Reset the progress note, as a deleted copy may have had the same name.
    write_whole(&note(&project, &name, "steps")?, after.to_string().as_bytes())?;
    if name != game.name {
        println!("Your earlier work is unchanged. Where the lessons say `{}`, now type `{name}`.", game.name);
    }
    match game.steps.get(after) {
        Some(step) => println!("Step {} is next. It is in {}.", step.number, shown(&step.page)),
        None => println!("All {after} steps are done."),
    }
    println!("    {command} watch {name}\n    {command} check {name}");
    Ok(ExitCode::SUCCESS)
}

/// Gives an exercise its first text again, and keeps the student's in a file beside it.
fn restore(project: &Project, name: &str) -> Result<ExitCode> {
    let original = Exercise::original(project, name)?;
    let file = project.exercise_file(name);
    match std::fs::read(&file) {
        Ok(own) if own == original.as_bytes() => println!("{} is as it was at first.", shown(&file)),
        Ok(own) => {
            let folder = project.root.join("captures/replaced");
            std::fs::create_dir_all(&folder)
                .map_err(|cause| format!("cannot make {}: {cause}", shown(&folder)))?;
            let kept = write_new(&folder, name, "rs", &own)?;
            write_whole(&file, original.as_bytes())?;
            println!("{} is new again. Your version is kept in {}.", shown(&file), shown(&kept));
        }
        Err(_) => create(&file, original).map(|()| println!("Made {} again.", shown(&file)))?,
    }
    Ok(ExitCode::SUCCESS)
}
