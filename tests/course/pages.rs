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

/// The files that a student has open by the end of a lesson: the exercise that it works on, or else
/// the game after the last step so far.
fn students_files(lesson: usize) -> tempfile::TempDir {
    let pages: Vec<String> = lessons().into_iter().take(lesson + 1).map(|(_, page)| page).collect();
    match pages[lesson].split_once("`lessons/exercises/") {
        Some((_, rest)) if steps_in(&pages[lesson]).is_empty() => {
            let folder = tempfile::tempdir().unwrap();
            write(folder.path().join("main.rs"), exercise(rest.split_once(".rs").unwrap().0));
            folder
        }
        _ => {
            let so_far = pages.concat();
            let (game, step) = steps_in(&so_far).pop().unwrap();
            game_after(game, step)
        }
    }
}

fn unindented(code: &str) -> String {
    code.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

fn files_of(folder: &tempfile::TempDir) -> Vec<PathBuf> {
    files_in(folder.path().to_str().unwrap())
}

#[test]
fn every_rust_listing_is_drawn_from_a_file_that_is_compiled() {
    let library = compiled_files(&[
        "sketches",
        "lessons/exercises",
        "crates/command/src",
        "tests/course/listings",
        "tests/games",
    ]);
    let mut count = 0;
    for (file, page) in pages() {
        let mut sources = library.clone();
        for (game, step) in steps_in(&page) {
            sources.extend(files_of(&game_after(game, step)).into_iter().map(read));
        }
        for (_, listing) in blocks(&page).into_iter().filter(|(language, _)| *language == "rust") {
            assert!(
                sources.iter().any(|source| unindented(source).contains(&unindented(listing))),
                "{}:\n{listing}",
                file.display()
            );
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn each_lessons_mistake_gives_the_message_that_it_shows() {
    // The last lesson, the project, has no new Rust.
    let lessons: Vec<_> = lessons().into_iter().enumerate().rev().skip(1).collect();
    try_all(&lessons, |(index, (path, page))| {
        let blocks = blocks(page.split_once("## The Rust").unwrap().1);
        let pair = blocks.windows(2).find(|pair| pair[0].0 == "diff").unwrap();
        let side = |sign| -> String {
            pair[0].1.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix(sign)?))).collect()
        };
        let folder = students_files(*index);
        let file = files_of(&folder).into_iter().find(|file| read(file).contains(&side('-')));
        let file = file.unwrap_or_else(|| panic!("{}: the mistake does not fit", path.display()));
        write(&file, read(&file).replace(&side('-'), &side('+')));
        let shown: Vec<&str> = pair[1].1.lines().collect();
        let said = check_folder("paddle", &folder).says(1, &["does not compile"]).err;
        let advice = said.split_once("^\n").unwrap().1.lines().next().unwrap();
        assert_eq!(advice.replace('`', ""), shown.join(" "), "{}", path.display());
    });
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
        let (_, page) = &lessons()[lesson as usize - 1];
        assert!(
            page.split("## Exercises")
                .nth(1)
                .unwrap()
                .contains(&format!("`{}`", check.file_stem().unwrap().display())),
            "{}",
            check.display()
        );
    }
}
