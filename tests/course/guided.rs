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
        assert_eq!(checked.err, "", "{game} {step}");
        assert!(checked.out.contains(&format!(" {step} of")) || checked.status == Some(0), "{}", checked.out);
    });
}

/// The game after a step, with these edits in whichever of its files they fit.
fn changed_game(game: &str, step: usize, edits: &[[&str; 2]]) -> tempfile::TempDir {
    let folder = game_after(game, step);
    for [old, new] in edits {
        let files = files_in(folder.path().to_str().unwrap());
        let file = files
            .iter()
            .find(|file| read(file).contains(old))
            .unwrap_or_else(|| panic!("{game} {step} lacks `{old}`"));
        write(file, read(file).replace(old, new));
    }
    folder
}

#[test]
fn each_step_fails_when_it_is_broken_and_passes_when_it_is_made_personal() {
    let course: String = lessons().into_iter().map(|(_, page)| page).collect();
    let edits: toml::Value = read(root().join("tests/course/steps.toml")).parse().unwrap();
    try_all(&steps_in(&course), |&(game, step)| {
        let check = |kind: &str| {
            let edit = [0, 1].map(|side| edits[game][&step.to_string()][kind][side].as_str().unwrap());
            check_folder(game, &changed_game(game, step, &[edit])).out
        };
        let said = check("broken");
        assert!(said.contains(&format!("Step {step} is next")), "broken {game} {step}: {said}");
        let said = check("personal");
        let has_passed = said.contains(&format!("Step {} is next", step + 1)) || said.contains("is finished");
        assert!(has_passed, "personal {game} {step}: {said}");
    });
}

#[test]
fn a_finished_game_may_be_changed_all_over_and_one_slip_hides_no_later_work() {
    let cases: [(&str, usize, &[[&str; 2]], &str); 11] = [
        (
            "paddle",
            23,
            &[["speed = 6.0", "speed = 9.0"], ["ball: vec2(300.0, 200.0)", "ball: vec2(300.0, 260.0)"]],
            "all 23",
        ),
        (
            "paddle",
            23,
            &[["Key::Left", "Key::A"], ["Key::Right", "Key::D"], ["= 4.0, 2.0", "= 9.0, 2.0"]],
            "all 23",
        ),
        (
            "paddle",
            23,
            &[["= 4.0, 2.0", "= 2.0, 2.0"], ["NIGHT", "WHITE"], ["vec2(100.0, 20.0)", "vec2(200.0, 20.0)"]],
            "all 23",
        ),
        (
            "paddle",
            23,
            &[
                [".update(update)", ".size(900, 700).update(update)"],
                ["590.0", "890.0"],
                ["550.0", "850.0"],
                ["410.0", "710.0"],
                ["370.0", "670.0"],
                ["364.0", "664.0"],
            ],
            "all 23",
        ),
        (
            "paddle",
            23,
            &[["speed = 12.0", "speed = 6.0"]],
            "22 of 23 steps are done.\nAll the steps of lesson 3 work.\nStep 9 is next",
        ),
        ("paddle", 23, &[["game.lose();", ""]], "Step 22 is next"),
        (
            "blocks",
            12,
            &[["Key::Up", "Key::Z"], ["Key::Space", "Key::Enter"], ["every(30)", "every(12)"]],
            "all 12",
        ),
        ("blocks", 12, &[["centre.column - down", "centre.column + down"]], "Step 8 is next"),
        (
            "jumper",
            15,
            &[["= 0.5, 0.0", "= 0.3, 0.0"], ["Key::Space", "Key::W"], ["4.0;", "6.0;"]],
            "15 of 17",
        ),
        ("jumper", 15, &[["game.win();", ""]], "14 of 17"),
        ("jumper", 15, &[["hero.body, 'F'", "hero.body, 'x'"], ["#osF", "#osFx"]], "Step 12 is next"),
    ];
    try_all(&cases, |(game, step, edits, words)| {
        let said = check_folder(game, &changed_game(game, *step, edits)).out;
        assert!(said.contains(words), "{edits:?}: {said}");
    });
}

#[test]
fn a_call_counts_in_any_file_of_the_game_and_not_in_a_comment() {
    let call = "fn _coin() { sketchcade::load_image(\"enemy.png\"); }";
    for (art, next) in [(call.into(), "Step 22 is next"), (format!("// {call}"), "Step 21 is next")] {
        let folder = changed_game("paddle", 20, &[["fn main()", "mod art;\nfn main()"]]);
        write(folder.path().join("art.rs"), art);
        check_folder("paddle", &folder).says(1, &[next]);
    }
}

#[test]
fn grade_marks_a_game_by_its_steps_and_takes_the_best_copy() {
    let class = tempfile::tempdir().unwrap();
    for (file, game, step) in [
        ("Student A/sketches/paddle/main.rs", "paddle", 4),
        ("Student A/sketches/paddle_2/main.rs", "paddle", 23),
        ("Student B/main.rs", "paddle", 13),
        ("Student C/My Paddle (1).rs", "paddle", 7),
        ("Student D/sketches/blocks/main.rs", "blocks", 12),
    ] {
        write(class.path().join(file), read(game_after(game, step).path().join("main.rs")));
    }
    let jumper = game_after("jumper", 17);
    for file in files_in(jumper.path().to_str().unwrap()) {
        write(class.path().join("Student D/sketches/jumper").join(file.file_name().unwrap()), read(&file));
    }
    let out = tempfile::tempdir().unwrap();
    let marks = |name: &str, tasks: &[&str]| {
        let csv = out.path().join(name);
        command(
            &[&["grade", class.path().to_str().unwrap(), "--csv", csv.to_str().unwrap()], tasks].concat(),
        )
        .ok();
        read(csv)
    };
    let paddle = marks("paddle.csv", &["paddle"]);
    for row in [
        "Student A,1,23 of 23",
        "Student B,0,13 of 23,step 14: ",
        "Student C,0,7 of 23",
        "Student D,0,missing",
    ] {
        assert!(paddle.contains(row), "{paddle}");
    }
    let all = marks("all.csv", &[]);
    assert!(all.contains("Student D,2,missing,12 of 12,17 of 17"), "{all}");
}

#[test]
fn hint_shows_any_step() {
    command(&["hint", "paddle", "13"]).says(0, &["Step 13 of paddle", "fn paddle_box"]);
    command(&["hint", "paddle", "24"]).says(2, &["steps 1 to 23"]);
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
    start(&["jumper", "--after", "99"]).says(2, &["only 17 steps"]);
    start(&["jumpr"]).says(2, &["`jumper`"]);
    assert_eq!(read(project.join("sketches/jumper/main.rs")), "// mine");
    for file in ["main.rs", "slime.rs"] {
        let right = read(game_after("jumper", 13).path().join(file));
        assert_eq!(read(project.join("sketches/jumper_3").join(file)), right);
    }
    assert!(read(project.join("Cargo.toml")).contains("sketches/jumper_3/main.rs"));
    command(&["check", "blocks"]).says(2, &["start blocks"]);

    for folder in ["checks/smear.toml", "originals/smear.rs"].map(|file| format!("lessons/{file}")) {
        write(project.join(&folder), read(root().join(&folder)));
    }
    for (number, ruin) in [(1, "ruined"), (2, "ruined again")] {
        write(project.join("lessons/exercises/smear.rs"), ruin);
        start(&["smear"]).says(0, &["Your version is kept"]);
        assert_eq!(read(project.join("lessons/exercises/smear.rs")), exercise("smear"));
        assert_eq!(read(project.join(format!("captures/replaced/smear-{number}.rs"))), ruin);
    }
}

#[test]
fn each_exercise_has_its_original() {
    for file in files_in("lessons/exercises") {
        assert_eq!(read(root().join("lessons/originals").join(file.file_name().unwrap())), read(&file));
    }
}
