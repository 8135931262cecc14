use crate::*;
use std::collections::BTreeMap;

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
    try_all(&checks, |file| {
        let (name, rules) =
            (file.file_stem().unwrap().to_str().unwrap(), read(file).parse::<toml::Value>().unwrap());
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
    });
}

#[derive(serde::Deserialize)]
struct Answers {
    right: Vec<Vec<String>>,
    wrong: Vec<Vec<String>>,
}

#[test]
fn unusual_right_answers_pass_and_wrong_ones_fail_for_their_own_reason() {
    let all: BTreeMap<String, Answers> = toml::from_str(include_str!("answers.toml")).unwrap();
    assert_eq!(all.len(), files_in("lessons/exercises").len());
    let mut cases = Vec::new();
    for (name, Answers { right, wrong }) in &all {
        assert!(right.len() >= 3 && wrong.len() >= 3, "{name}");
        cases.extend(right.iter().map(|answer| (name, answer, true)));
        cases.extend(wrong.iter().map(|answer| (name, answer, false)));
    }
    try_all(&cases, |(name, answer, is_right)| {
        let source =
            answer[1..].chunks(2).fold(solution(name), |text, edit| edited(&text, &edit[0], &edit[1]));
        let said = check(name, &source).out;
        let is_fair = match is_right {
            true => said.contains("passes"),
            false => said.contains("is not there yet") && said.contains(&answer[0]),
        };
        assert!(is_fair, "{answer:?}\n{said}");
    });
}

#[test]
fn a_sketch_that_never_runs_fails() {
    check("reload", "fn main() {}").says(1, &["quits after tick 0"]);
}

#[test]
fn check_alone_shows_what_is_next_and_hints_come_one_at_a_time() {
    command(&["check"]).says(0, &["0 of 24", "next  lesson 1   traffic_light", "start paddle"]);
    command(&["check", "own_velocty"]).says(2, &["`own_velocity`"]);
    std::fs::remove_file(program("sketchcade").ancestors().nth(2).unwrap().join("sketchcade/pool.hints"))
        .ok();
    assert_eq!([(); 2].map(|()| command(&["hint", "pool"]).ok().out.lines().count()), [1, 2]);
}
