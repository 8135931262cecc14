//! Our programs among a student's own files.

#[path = "../common/mod.rs"]
mod common;

use common::*;
use std::path::Path;
use std::process::Command;

/// The colour of the upper left of the ship, when this copy of `shooter` runs in a folder.
fn ship_color(shooter: &Path, folder: &Path) -> [u8; 3] {
    let mut command = Command::new(shooter);
    command.args(["--headless", "--seed", "1", "--ticks", "1", "--screenshot", "shot.png"]);
    Ran::from(command.current_dir(folder).env_remove("CARGO_MANIFEST_DIR").output().unwrap()).ok();
    image::open(folder.join("shot.png")).unwrap().into_rgb8().get_pixel(588, 388).0
}

#[test]
fn a_students_ship_wins_over_the_built_in_one_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    assert_ne!(ship_color(&program("shooter"), folder.path()), [255, 0, 0]);
    write(folder.path().join("assets/Player.png"), include_bytes!("Player.png"));
    assert_eq!(ship_color(&program("shooter"), folder.path()), [255, 0, 0]);
}

#[test]
fn a_program_finds_its_projects_assets_from_any_depth_of_the_build_folder() {
    let project = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let elsewhere = tempfile::tempdir().unwrap();
    write(project.path().join("Cargo.toml"), "");
    write(project.path().join("assets/Player.png"), include_bytes!("Player.png"));
    for built in ["target/debug", "target/some-system/release"] {
        let folder = project.path().join(built);
        let shooter = folder.join(program("shooter").file_name().unwrap());
        std::fs::create_dir_all(folder).unwrap();
        // Linux may refuse to run a copy while another test's child still holds it open.
        std::fs::hard_link(program("shooter"), &shooter).unwrap();
        assert_eq!(ship_color(&shooter, elsewhere.path()), [255, 0, 0], "{built}");
    }
}
