use crate::*;

fn check(name: &str, text: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("attempt.rs");
    write(&file, text);
    command(&["check", name, "--file", file.to_str().unwrap()])
}

/// An exercise is meant to break the first rule of its check, unless it is meant to hang or panic.
#[test]
fn each_exercise_fails_as_intended_and_each_solution_passes() {
    let checks = files_in("lessons/checks");
    assert!(checks.len() >= 18 && checks.len() == files_in("lessons/exercises").len());
    for file in checks {
        let (name, rules) =
            (file.file_stem().unwrap().to_str().unwrap(), read(&file).parse::<toml::Value>().unwrap());
        let reason = match name {
            "full_board" => "never finishes tick 300",
            "late_panic" => "attempt to subtract with overflow",
            _ => rules["scene"][0]["rule"][0]["says"].as_str().unwrap(),
        };
        let failed = command(&["check", name]).says(1, &[reason, &format!("watch {name} --replay")]);
        let passed = check(name, &solution(name)).says(0, &["passes"]);
        assert!(!(failed.err + &passed.err).contains("warning"), "{name}");
        assert!(
            rules["hints"].as_array().unwrap().iter().all(|hint| hint.as_str().unwrap().contains('?')),
            "{name}"
        );
    }
}

#[test]
fn other_right_answers_pass() {
    check(
        "bounce",
        &edited(&solution("bounce"), "x < 20.0 || model.ball.x > 580.0", "x < 0.0 || model.ball.x > 600.0"),
    )
    .says(0, &["passes"]);
    check("pass_through", &edited(&solution("pass_through"), "= 150.0", "= 63.0")).says(0, &["passes"]);
    let swapped = edited(
        &exercise("skipped_enemy"),
        "enemies.remove(index);",
        "enemies.swap_remove(index); println!(\"{{hit\"); continue;",
    );
    check("skipped_enemy", &swapped).says(0, &["passes"]);
    check("safe_spawn", &edited(&solution("safe_spawn"), "< 150.0", "< 170.0 || game.chance(0.5)"))
        .says(0, &["passes"]);
    check(
        "full_board",
        &edited(&exercise("full_board"), "game.every(30)", "game.every(30) && model.coins.len() < 9"),
    )
    .says(0, &["passes"]);
}

#[test]
fn hard_coded_and_nearly_right_answers_fail() {
    let all_at_once =
        "if model.bullets.iter().any(|bullet| bullet.position.y < 0.0) { model.bullets.clear(); } //";
    check("stray_bullets", &edited(&exercise("stray_bullets"), "// TODO", all_at_once))
        .says(1, &["there are 0"]);
    check("fast_diagonal", &edited(&solution("fast_diagonal"), "normalize(way)", "way.normalize()"))
        .says(1, &["not a number"]);
    check("own_velocity", &edited(&exercise("own_velocity"), "+= model.aim", "+= vec2(0.0, 1.0)"))
        .says(1, &["each bullet should keep"]);
    check("safe_spawn", &edited(&exercise("safe_spawn"), "game.random_point()", "vec2(0.0, 0.0)"))
        .says(1, &["with every seed"]);
    check("gravity", &edited(&solution("gravity"), "+= gravity()", "+= 0.2"))
        .says(1, &["follow the `gravity` tweak"]);
    check("reload", "fn main() {}").says(1, &["quits after tick 0"]);
}

#[test]
fn check_alone_shows_what_is_next_and_hints_come_one_at_a_time() {
    command(&["check"]).says(0, &["0 of 24", "next  lesson 1   traffic_light"]);
    command(&["check", "own_velocty"]).says(2, &["`own_velocity`"]);
    std::fs::remove_file(program("sketchcade").ancestors().nth(2).unwrap().join("sketchcade/pool.hints"))
        .ok();
    assert_eq!([(); 2].map(|()| command(&["hint", "pool"]).ok().out.lines().count()), [1, 2]);
}
