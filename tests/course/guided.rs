//! The games that the lessons build step by step.

use crate::*;

/// So a step's check fails until the step is made, and holds after every later one.
#[test]
fn after_each_step_the_game_builds_without_a_warning_and_check_names_the_next() {
    let course: String = lessons().into_iter().map(|(_, page)| page).collect();
    let steps = steps_in(&course);
    let mut cases = steps.clone();
    cases.extend(steps.iter().filter(|(_, step)| *step == 1).map(|(game, _)| (*game, 0)));
    try_all(&cases, |&(game, step)| {
        let checked = check_folder(game, &game_after(game, step));
        let checked = match steps.contains(&(game, step + 1)) {
            true => checked.says(1, &[&format!("Step {} is next", step + 1)]),
            false => checked.says(0, &[&format!("all {step} steps are done")]),
        };
        assert!(!checked.err.contains("warning"), "{game} {step}: {}", checked.err);
    });
}

#[test]
fn a_students_own_colours_and_extras_pass_and_a_slip_is_traced_to_its_step() {
    let cases = [
        ("paddle", 23, "NIGHT", "WHITE", "all 23 steps"),
        (
            "paddle",
            23,
            "canvas.hitbox(brick);",
            "canvas.fill(hsb(brick.position.x / 2.0, 60, 95)); canvas.hitbox(brick);",
            "all 23 steps",
        ),
        ("paddle", 23, "= 4.0, 2.0", "= 9.0, 2.0", "all 23 steps"),
        ("paddle", 23, "= 4.0, 2.0", "= 2.0, 2.0", "all 23 steps"),
        ("paddle", 5, "circle(model.ball.x, model.ball.y,", "circle(300.0, 200.0,", "Step 5 is next"),
        ("paddle", 23, "|brick| !brick", "|brick| brick", "The game is already won"),
        ("blocks", 12, "pressed(Key::Left)", "repeated(Key::Left, 12, 4)", "all 12 steps"),
        ("blocks", 12, " || pile.contains(&block)", "", "Step 6 is next"),
        ("blocks", 12, "block.row < row", "block.row > row", "Step 10 is next"),
        ("jumper", 15, "= 0.5, 0.0", "= 0.3, 0.0", "all 15 steps"),
        ("jumper", 15, " && model.hero.is_standing", "", "Step 3 is next"),
        ("jumper", 15, "canvas.no_camera();", "", "Step 11 is next"),
    ];
    try_all(&cases, |&(game, step, old, new, words)| {
        let folder = game_after(game, step);
        let file = folder.path().join("main.rs");
        write(&file, edited(&read(&file), old, new));
        let said = check_folder(game, &folder).out;
        assert!(said.contains(words), "`{old}` as `{new}`: {said}");
    });
}

#[test]
fn start_never_changes_a_students_work() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "sketchcade", &["new", "mine"]).ok();
    let project = folder.path().join("mine");
    let pages = lessons().into_iter().map(|(file, _)| file);
    for file in pages.chain(files_in("lessons/games")) {
        // As git writes them on Windows.
        write(project.join(file.strip_prefix(root()).unwrap()), read(&file).replace('\n', "\r\n"));
    }
    let start = |arguments: &[&str]| run_in(&project, "sketchcade", &[&["start"], arguments].concat());
    start(&["jumper"]).says(0, &["Step 1 is next", "watch jumper"]);
    write(project.join("sketches/jumper/main.rs"), "// mine");
    write(project.join("sketches/jumper_2/notes.txt"), "mine too");
    start(&["jumper", "--after", "13"]).says(0, &["now type `jumper_3`", "Step 14 is next"]);
    start(&["jumper", "--out", "sketches/jumper"]).says(2, &["cannot make"]);
    start(&["jumper", "--after", "99"]).says(2, &["only 15 steps"]);
    start(&["jumpr"]).says(2, &["`jumper`"]);
    assert_eq!(read(project.join("sketches/jumper/main.rs")), "// mine");
    for file in ["main.rs", "slime.rs"] {
        let right = read(game_after("jumper", 13).path().join(file));
        assert_eq!(read(project.join("sketches/jumper_3").join(file)), right);
    }
    assert!(read(project.join("Cargo.toml")).contains("sketches/jumper_3/main.rs"));
    command(&["check", "blocks"]).says(2, &["start blocks"]);
}
