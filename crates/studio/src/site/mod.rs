//! `docs`: the games, the course and the manual as a static site.

mod folder;
mod page;

use crate::lessons::Lessons;
use crate::manual;
use crate::pictures::Pictures;
use folder::Folder;
use page::Page;
use rayon::prelude::*;
use sketchcade_command::Result;
use sketchcade_command::compile::{Effort, for_terminal};
use sketchcade_command::project::{Project, shown};
use sketchcade_command::sandbox::Sandbox;
use sketchcade_command::sandbox::files::{files_in, name_of};
use sketchcade_command::web::html::escape;
use sketchcade_command::web::{Subject, html};
use std::path::Path;
use std::process::ExitCode;

/// The course's own games, for a site that names none.
const GAMES: [&str; 8] =
    ["platformer", "breakout", "shooter", "falling_blocks", "hunger_snake", "coin_snake", "disks", "bullets"];

pub fn make(out: &Path, named: &[String]) -> Result<ExitCode> {
    let project = Project::required()?;
    let has_course = Lessons::are_in(&project);
    let games: Vec<&str> = match named {
        [] if has_course => GAMES.into(),
        [] => project.sketches.iter().map(|sketch| &sketch.name[..]).collect(),
        _ => named.iter().map(String::as_str).collect(),
    };
    let subjects = games.iter().map(|name| Subject::find(&project, name)).collect::<Result<Vec<_>>>()?;
    let folder = Folder::open(out)?;
    let pictures = Pictures { project: &project, sandbox: &Sandbox::new(&project)? };

    let mut cards = String::new();
    for (name, subject) in games.iter().zip(subjects) {
        eprintln!("Making the page of {name}");
        let pack =
            subject.pack(&project, Effort::Smallest).map_err(|error| for_terminal(&project, &error))?;
        // A game's page must not take the place of the front page.
        let address = if name.eq_ignore_ascii_case("index") { "games/index" } else { name };
        folder.write(&format!("{address}.html"), html::page(&pack))?;
        let picture = match pictures.of_game(name) {
            Ok(png) => folder.write(&format!("{address}.png"), png).map(|()| format!("{address}.png"))?,
            Err(cause) => {
                eprintln!("warning: {name} has no picture: {cause}");
                String::new()
            }
        };
        let summary = project.sketch(name).map(|sketch| sketch.summary()).unwrap_or_default();
        let [address, picture, name, summary] = [address, &picture, name, &summary].map(escape);
        cards +=
            &format!(r#"<a href="{address}.html"><img src="{picture}" alt=""><b>{name}</b>{summary}</a>"#);
    }
    if has_course {
        write_manual(&Lessons::read(Project::required()?)?, &pictures, &folder)?;
    }
    folder.write("index.html", page::front(&cards, has_course))?;
    folder.write("site.css", sketchcade_web::site::CSS)?;
    folder.finish()?;
    println!("Open {}", shown(&out.join("index.html")));
    Ok(ExitCode::SUCCESS)
}

fn write_manual(lessons: &Lessons, pictures: &Pictures, folder: &Folder) -> Result<()> {
    let root = &lessons.project.root;
    let mut names = vec!["docs/calls.md".to_string(), "docs/card.md".into()];
    for top in ["lessons", "docs"] {
        for file in files_in(&root.join(top)) {
            if file.parent() == Some(&root.join(top).join("pictures")) && file.extension().is_some() {
                let bytes = std::fs::read(&file).map_err(|cause| format!("{}: {cause}", shown(&file)))?;
                folder.write(&format!("{top}/pictures/{}", name_of(&file)), bytes)?;
            } else if file.parent() == Some(&root.join(top)) && name_of(&file).ends_with(".md") {
                names.push(format!("{top}/{}", name_of(&file)));
            }
        }
    }
    let mut index = Vec::new();
    for name in &names {
        let markdown = lessons.markdown(name).ok_or_else(|| format!("cannot read {name}"))?;
        let page = Page::new(name, &markdown, &names, lessons);
        folder.write(&page.address, page.html)?;
        index.extend(page.sections);
    }
    // The search index is a script and not JSON, as a page that is opened from disk may not fetch files.
    folder.write("sections.js", format!("const SECTIONS = {};\n", serde_json::json!(index)))?;
    folder.write("search.js", sketchcade_web::site::SEARCH)?;

    eprintln!("Drawing the pictures of the examples and the steps");
    manual::entries().par_iter().try_for_each(|entry| {
        let id = &entry.id;
        let png = pictures.of_example(entry).map_err(|cause| format!("the example of {id}: {cause}"))?;
        folder.write(&format!("examples/{id}.png"), png)?;
        folder.write(&format!("examples/{id}.rs"), entry.example.sketch())
    })?;
    lessons.games.iter().try_for_each(|game| {
        game.steps.par_iter().try_for_each(|step| {
            folder.write(
                &format!("steps/{}/{}.png", game.name, step.number),
                pictures.of_step(game, step.number)?,
            )
        })
    })
}
