//! Builds `src/runner`, optimised and without the library.

use super::put;
use crate::Result;
use crate::compile::run_cargo;
use crate::project::{Project, tool};
use sketchcade_engine::system::files::{read_text, write_whole};
use std::path::{Path, PathBuf};
use toml::Value;

/// Its project is written here, and not kept with its source, since cargo would leave a folder that
/// has a manifest out of the package.
pub fn build(project: &Project) -> Result<PathBuf> {
    let (library, folder) = (Project::library()?.root, project.workshop()?.join("runner"));
    let manifest = folder.join("Cargo.toml");
    let lock = read_text(&library.join("Cargo.lock"))?;
    let text =
        format!("# For the lock file {:08x}.\n{}", crc32fast::hash(lock.as_bytes()), manifest_for(&library)?);
    if read_text(&manifest).as_ref() != Ok(&text) {
        // The lock file brings the versions that sketchcade was tested with.
        put(&folder.join("Cargo.lock"), lock)?;
        write_whole(&manifest, text.as_bytes())?;
    }
    let mut cargo = tool("cargo");
    cargo.args(["build", "--release", "--message-format", "json", "--manifest-path"]).arg(&manifest);
    // The project's settings say where any vendored crates are.
    cargo.arg("--target-dir").arg(folder.join("target")).current_dir(&project.root);
    let report = run_cargo(cargo, &|| false)?;
    let program = report.iter().find_map(|line| line["executable"].as_str());
    Ok(program.ok_or("cargo built no runner")?.into())
}

fn manifest_for(library: &Path) -> Result<String> {
    let ours: Value = read_text(&library.join("Cargo.toml"))?.parse().map_err(|cause| format!("{cause}"))?;
    let mut platforms = ours.get("target").and_then(Value::as_table).into_iter().flat_map(|all| all.values());
    let wasmi = platforms.find_map(|platform| platform.get("dependencies")?.get("wasmi")?.as_table());
    let mut wasmi = wasmi.ok_or("sketchcade's Cargo.toml does not name wasmi")?.clone();
    wasmi.remove("optional");
    let source = Value::from(library.join("src/runner/main.rs").display().to_string());
    Ok(format!(
        "[package]\nname = \"sketchcade-runner\"\nedition = \"2024\"\n\n[workspace]\n\n\
        [[bin]]\nname = \"sketchcade-runner\"\npath = {source}\n\n[dependencies.wasmi]\n{}",
        Value::Table(wasmi)
    ))
}
