use crate::*;

#[test]
fn bad_names_are_refused_and_nothing_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["", "1up", "My Game", "../up", "a\"b", "得分", "con", "com1", "test", "deps", "sketchcade"]
    {
        run_in(folder.path(), "sketchcade", &["new", name]).says(2, &["cannot be a name"]);
    }
    run_in(folder.path(), "sketchcade", &["new", "game", "--from", "shoter"]).says(2, &["`shooter`"]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    write(folder.path().join("taken/mine.txt"), "mine");
    run_in(folder.path(), "sketchcade", &["new", "taken"]).says(2, &["taken"]);
    for name in ["shooter", "hunger-snake", "pool"] {
        command(&["new", name]).says(2, &["already"]);
    }
}

#[test]
fn every_new_sketch_builds_without_a_warning_and_runs() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "sketchcade", &["new", "my_first"]).ok();
    let project = folder.path().join("my_first");
    write(project.join("sketches/parted/main.rs"), "mod part;\nfn main() { part::run() }");
    write(project.join("sketches/parted/part.rs"), "pub fn run() {}");
    let entry = "[[bin]]\nname = \"parted\"\npath = \"sketches/parted/main.rs\"\n";
    write(project.join("Cargo.toml"), read(project.join("Cargo.toml")) + entry);
    let games = || GAMES.into_iter().chain(["platformer", "breakout", "parted"]);
    for game in games() {
        run_in(&project, "sketchcade", &["new", &format!("copy_of_{game}"), "--from", game]).ok();
    }
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo
        .args(["build", "--target-dir"])
        .arg(program("sketchcade").ancestors().nth(2).unwrap())
        .current_dir(&project);
    let built = Ran::from(cargo.output().unwrap()).ok();
    assert!(!built.err.contains("warning"), "{}", built.err);
    let options = ["--headless", "--ticks", "99", "--seed", "1"];
    run_in(&project, "my_first", &options).says(0, &["\"ball\":[400.0,300.0]"]);
    assert!(project.join("assets/platformer/level_1.txt").exists());
    for game in games() {
        assert_eq!(
            run_in(&project, &format!("copy_of_{game}"), &options).ok().out,
            run_in(&project, game, &options).ok().out
        );
    }
}
