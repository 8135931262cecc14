//! Changed live numbers give exactly the ticks and the pixels that a build of the changed source gives.

use crate::*;
use sketchcade::rand::prelude::*;
use sketchcade_command::compile::{Compiler, Effort, Job, Platform, live};
use sketchcade_command::project::Project;
use sketchcade_engine::session::numbers::{LiveFile, Numbers};
use std::path::{Path, PathBuf};
use std::process::Command;

/// `None` if it does not compile.
fn build(compiler: &Compiler, folder: &Path, name: &str, text: &str) -> Option<PathBuf> {
    let (source, out) = (folder.join(name), &tempfile::tempdir_in(folder).unwrap().keep());
    write(&source, text);
    let job = Job { source: &source, root: folder, out, effort: Effort::Quickest, has_window: false };
    compiler.command(job).output().unwrap().status.success().then(|| compiler.program_in(out))
}

/// Its status, each tick's values, and its last picture.
fn play(
    program: &Path,
    has_autopilot: bool,
    numbers: &[(usize, String)],
) -> (Option<i32>, String, Option<Vec<u8>>) {
    let picture = tempfile::tempdir().unwrap();
    let mut command = Command::new(program);
    command
        .args("--headless --trace --seed 5 --ticks 150 --screenshot".split(' '))
        .arg(picture.path().join("a.png"));
    command
        .args(has_autopilot.then_some("--demo"))
        .args(["--numbers", &serde_json::json!(numbers).to_string()]);
    let ran = Ran::from(command.current_dir(root()).output().unwrap());
    (ran.status, ran.out, std::fs::read(picture.path().join("a.png")).ok())
}

/// About a third of its numbers are a little different, and none has changed its sign.
fn with_other_numbers(file: &LiveFile, rng: &mut impl Rng) -> String {
    let mut text = file.text.clone();
    for bytes in file.numbers.iter().rev() {
        let old = &file.text[bytes.clone()];
        let new = match (old.parse::<u32>(), old.parse::<f64>()) {
            _ if !rng.gen_bool(0.3) => continue,
            (Ok(whole @ 3..), _) => (whole - rng.gen_range(0..2)).to_string(),
            (Err(_), Ok(number)) if old.contains('.') => format!("{:.9}", number * rng.gen_range(0.9..1.1)),
            _ => continue,
        };
        text.replace_range(bytes.clone(), &new);
    }
    text
}

#[test]
fn changed_numbers_play_as_a_build_of_them_does() {
    let project = Project::at(root()).unwrap().unwrap();
    let compiler = Compiler::new(&project, Platform::Desktop).unwrap();
    let mut sketches = files_in("sketches");
    sketches.retain(|file| file.is_file() && !file.ends_with("plain_nannou.rs"));
    let changed = std::sync::atomic::AtomicUsize::new(0);
    try_all(&sketches, |sketch| {
        let folder = tempfile::tempdir().unwrap();
        for entry in
            ["sketches", "assets"].map(|top| walkdir::WalkDir::new(root().join(top))).into_iter().flatten()
        {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                write(folder.path().join(path.strip_prefix(root()).unwrap()), std::fs::read(&path).unwrap());
            }
        }
        let name = sketch.strip_prefix(root()).unwrap().to_str().unwrap();
        let file = live::find(name, &read(sketch), 0);
        let has_autopilot = file.text.contains(".autopilot(");
        let copy = build(&compiler, folder.path(), name, &live::copy_of(&file)).expect(name);
        let unchanged = play(&copy, has_autopilot, &[]);
        assert_eq!(unchanged.0, Some(0), "{name}");
        for seed in 0..2 {
            let text = with_other_numbers(&file, &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed));
            let mut numbers = Numbers::new(vec![file.clone()]);
            assert_eq!(
                numbers.edit(&vec![(name.into(), text.clone())]),
                text != file.text,
                "{name}, seed {seed}"
            );
            let built = build(&compiler, folder.path(), name, &text).expect(name);
            let live = play(&copy, has_autopilot, &numbers.changed());
            assert!(live == play(&built, has_autopilot, &[]), "{name}, seed {seed}");
            changed.fetch_add(usize::from(live != unchanged), std::sync::atomic::Ordering::Relaxed);
        }
    });
    assert!(changed.into_inner() > sketches.len(), "most changes must show");
}
