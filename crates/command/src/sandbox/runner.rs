//! Builds the runner, optimised and without the library.

use crate::Result;
use crate::compile::{Platform, cargo};
use crate::project::Project;
use sketchcade_runner::SOURCE_FOLDER;
use std::path::{Path, PathBuf};

pub fn build(project: &Project) -> Result<PathBuf> {
    // This call downloads sketchcade's source again if cargo has cleared it from its cache.
    Project::library()?;
    let mut cargo = cargo::command(project, Platform::Desktop, "build");
    cargo.args(["--release", "--features", "program"]);
    cargo.args(["--config", "profile.release.overflow-checks=false"]);
    cargo.arg("--manifest-path").arg(Path::new(SOURCE_FOLDER).join("Cargo.toml"));
    cargo.arg("--target-dir").arg(project.workshop()?.join("runner"));
    cargo::program_of(&cargo::run(cargo, &|| false)?.0)
}
