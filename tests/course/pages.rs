//! Keeps the lessons and the docs true to the code.

use crate::*;
use std::path::PathBuf;

fn pages() -> Vec<(PathBuf, String)> {
    let files = [files_in("lessons"), files_in("docs"), files_in("")].concat().into_iter();
    files
        .filter(|file| file.extension().is_some_and(|ending| ending == "md"))
        .map(|file| (file.clone(), read(file)))
        .collect()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

fn compiled_files(folders: &[&str]) -> Vec<String> {
    let files = folders.iter().flat_map(|folder| files_in(folder));
    files.filter(|file| file.extension().is_some_and(|ending| ending == "rs")).map(read).collect()
}

#[test]
fn every_rust_listing_is_drawn_from_a_file_that_is_compiled() {
    let sources = compiled_files(&["sketches", "lessons/exercises", "src/kit", "src/command"]);
    let mut count = 0;
    for (file, page) in pages() {
        for (_, listing) in blocks(&page).into_iter().filter(|(language, _)| *language == "rust") {
            assert!(sources.iter().any(|source| source.contains(listing)), "{}:\n{listing}", file.display());
            count += 1;
        }
    }
    assert!(count > 24);
}

#[test]
fn each_lessons_mistake_gives_the_message_that_it_shows() {
    let (sources, folder) =
        (compiled_files(&["sketches", "lessons/exercises"]), tempfile::tempdir().unwrap());
    let (attempt, mut count) = (folder.path().join("attempt.rs"), 0);
    for (file, page) in pages() {
        for pair in blocks(&page).windows(2).filter(|pair| pair[0].0 == "diff") {
            let side = |sign| {
                pair[0]
                    .1
                    .lines()
                    .filter_map(|line| Some(format!("{}\n", line.strip_prefix(sign)?)))
                    .collect::<String>()
            };
            let source = sources
                .iter()
                .find(|source| source.contains(&side('-')))
                .unwrap_or_else(|| panic!("{}", file.display()));
            let autopilots = format!("{}/sketches/autopilots/", root().display());
            write(&attempt, source.replace(&side('-'), &side('+')).replace("autopilots/", &autopilots));
            let shown: Vec<&str> = pair[1].1.lines().collect();
            let said = command(&["check", "smear", "--file", attempt.to_str().unwrap()]).says(1, &shown).err;
            assert_eq!(said.lines().find(|line| line.starts_with("error")), Some(shown[0]));
            count += 1;
        }
    }
    assert_eq!(count, 12);
}

#[test]
fn every_link_leads_somewhere_and_every_exercise_is_in_its_lesson() {
    for (file, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(file.parent().unwrap().join(link).exists(), "{}: {link}", file.display());
        }
    }
    for check in files_in("lessons/checks") {
        let lesson = read(&check).parse::<toml::Value>().unwrap()["lesson"].as_integer().unwrap();
        let page = read(&files_in("lessons")[lesson as usize - 1]);
        assert!(
            page.split("## Exercises")
                .nth(1)
                .unwrap()
                .contains(&format!("`{}`", check.file_stem().unwrap().display()))
        );
    }
}
