//! Sketches in projects that `sketchcade new` has made.

use crate::common::*;
use crate::desktop::*;
use image::RgbImage;
use std::path::PathBuf;

/// Returns its sketch's file.
pub fn new_project(desktop: &Desktop, name: &str, options: &str) -> PathBuf {
    desktop.run("sketchcade", &format!("new {name} {options}")).ok();
    desktop.path(&format!("{name}/sketches/{name}.rs"))
}

/// Puts the program beside our own.
pub fn build(desktop: &Desktop, name: &str, source: &str) {
    write(new_project(desktop, name, ""), source);
    Ran::from(desktop.command("cargo", "build").current_dir(desktop.path(name)).output().unwrap()).ok();
}

pub fn watch<'a>(desktop: &'a Desktop, name: &str, options: &str) -> Window<'a> {
    let mut command = desktop.command(program("sketchcade"), &format!("watch {name} --timings {options}"));
    command.current_dir(desktop.path(name));
    desktop.start(name, command)
}

pub fn is_running(desktop: &Desktop, name: &str) -> bool {
    desktop.command("pgrep", &format!("--exact --runstates R,S,D {name}")).output().unwrap().status.success()
}

/// Is the red edge of an error's box there?
pub fn has_error(seen: &RgbImage) -> bool {
    (50..62).any(|y| seen[(100, y)].0 == [0xE5, 0x53, 0x3D])
}
