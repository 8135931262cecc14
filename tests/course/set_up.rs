//! Mistakes in a sketch's set-up, each of which must be named and not misbehave.

use crate::*;
use std::path::Path;
use std::process::Command;

const MAIN: &str = "fn main() { sketch(|_| 250u8).update(|_, n| *n += speed() as u8).run(); }";

fn cargo(project: &Path, source: &str, arguments: &str) -> Ran {
    write(project.join("sketches/mistaken.rs"), format!("use sketchcade::prelude::*;\n{source}"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(arguments.split(' '))
        .env("CARGO_TARGET_DIR", program("sketchcade").ancestors().nth(2).unwrap());
    cargo.current_dir(project).output().unwrap().into()
}

#[test]
fn a_mistaken_sketch_is_told_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "sketchcade", &["new", "mistaken"]).ok();
    let project = &folder.path().join("mistaken");
    let run = |source: &str| cargo(project, source, "run --quiet -- --headless --ticks 9");

    run(&format!("tweaks! {{ speed: f32 = 30.0, 0.0..=20.0; }} {MAIN}")).says(2, &["`speed`", "0 to 20"]);
    run(&format!("tweaks! {{ speed: u32 = 1, [1, 2]; }} {MAIN}"))
        .says(2, &["`speed`", "variants of an enum"]);
    let second = "mod other { use sketchcade::prelude::*; tweaks! { speed: f32 = 2.0; } }";
    let listed = cargo(project, &format!("use other::speed; {second} {MAIN}"), "run --quiet -- --tweaks");
    listed.says(0, &["other.speed = 2"]);
    for line in [
        "speed: f64 = 1.0;",
        "speed: f32 = 1;",
        "speed: f32 = 1.0, 0..=20;",
        "speed: f32 = 1.0, 0.0..20.0;",
        "speed: f32 = one;",
        "speed = 1.0;",
        "speed: f32 = 1.0 0.0..=2.0;",
        "speed: f32 = 1.0; look: Blend = Blend::Add;",
        "speed: f32 = 1.0; look: Blend = Blend::Add, [Blend::Add, Cap::Round];",
    ] {
        let said = run(&format!("tweaks! {{\n first: u32 = 1;\n {line}\n last: u32 = 1;\n}} {MAIN}")).err;
        let place = said.lines().find(|line| line.contains("-->")).unwrap_or("");
        assert!(
            said.contains("due to 1 previous error") && place.contains("mistaken.rs:4:"),
            "{line}\n{said}"
        );
    }
    let missing = run("fn main() { sketch(|_| load_image(\"absent.png\")).run(); }").says(2, &["absent.png"]);
    assert_eq!(missing.err.matches("cannot find").count(), 1);

    run(&format!("tweaks! {{ speed: f32 = 1.0; }} {MAIN}")).says(101, &["tick 6", "overflow"]);
    // A release build of the whole library would take minutes, so this reads its profile.
    for manifest in [root(), project].map(|folder| read(folder.join("Cargo.toml"))) {
        let manifest: toml::Value = manifest.parse().unwrap();
        assert_eq!(manifest["profile"]["release"]["overflow-checks"].as_bool(), Some(true));
    }
}
