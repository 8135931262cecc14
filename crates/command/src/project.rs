//! The Cargo project that the command works in, as cargo describes it.

use crate::Result;
use crate::origin::{Origin, source_folder};
use serde::Deserialize;
use sketchcade_engine::basics::suggest::unknown;
use sketchcade_engine::system::files::read_text;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub struct Project {
    pub root: PathBuf,
    /// Where cargo builds.
    pub target: PathBuf,
    pub sketches: Vec<Target>,
    /// True if rustc alone builds a sketch as cargo would: there is no build script, feature or other edition.
    pub is_plain: bool,
    /// Its sketches may use a crate that the sandbox lacks.
    pub has_other_crates: bool,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
    edition: String,
    features: std::collections::BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub src_path: PathBuf,
    kind: Vec<String>,
}

/// A command for `cargo` or `rustc`. As in cargo itself, the variable `CARGO` or `RUSTC` overrides the program.
pub fn tool(name: &str) -> Command {
    Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()))
}

impl Project {
    /// The checkout, or the project that uses sketchcade, around the current folder.
    pub fn here() -> Result<Option<Project>> {
        let here = env::current_dir().map_err(|cause| format!("cannot find the current folder: {cause}"))?;
        here.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map_or(Ok(None), Project::at)
    }

    pub fn required() -> Result<Project> {
        Project::here()?
            .ok_or("run this inside a sketchcade checkout, or a project that uses sketchcade".into())
    }

    /// The source that this command was built from.
    pub fn library() -> Result<Project> {
        let root = Path::new(source_folder());
        let found = if root.join("Cargo.toml").is_file() {
            Project::at(root)?
        } else {
            match Origin::of_this_command() {
                Origin::Folder => None,
                origin => Project::at(&fetch_again(&origin)?)?,
            }
        };
        found.ok_or(format!("sketchcade's source is no longer at {}; install it again", root.display()))
    }

    /// The project whose manifest is in this folder, if it is sketchcade or depends on sketchcade.
    pub fn at(root: &Path) -> Result<Option<Project>> {
        let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
        let output = tool("cargo").args(arguments).current_dir(root).output();
        let output = output.map_err(|cause| format!("cannot run cargo: {cause}"))?;
        let Ok(Metadata { packages, target_directory }) = serde_json::from_slice(&output.stdout) else {
            return Err(format!(
                "cargo cannot read this project:\n{}",
                String::from_utf8_lossy(&output.stderr)
            ));
        };
        let manifest = fs::canonicalize(root.join("Cargo.toml")).ok();
        let is_ours = |package: &Package| {
            let mut names =
                package.dependencies.iter().map(|dependency| &dependency.name).chain([&package.name]);
            fs::canonicalize(&package.manifest_path).ok() == manifest
                && names.any(|name| name == "sketchcade")
        };
        Ok(packages.into_iter().find(is_ours).map(
            |Package { mut targets, name, edition, features, dependencies, .. }| {
                let has_script = targets.iter().any(|target| target.kind == ["custom-build"]);
                let is_plain =
                    name == "sketchcade" || edition == "2024" && features.is_empty() && !has_script;
                let is_other =
                    |dependency: &Dependency| !["sketchcade", "serde"].contains(&&dependency.name[..]);
                let has_other_crates = name != "sketchcade" && dependencies.iter().any(is_other);
                targets.retain(|target| {
                    target.kind == ["bin"] && !["sketchcade", "sketchcade-studio"].contains(&&target.name[..])
                });
                Project {
                    root: root.into(),
                    target: target_directory,
                    sketches: targets,
                    is_plain,
                    has_other_crates,
                }
            },
        ))
    }

    pub fn sketch(&self, name: &str) -> Result<&Target> {
        let found = self.sketches.iter().find(|sketch| sketch.name == name);
        found.ok_or_else(|| unknown("sketch", name, self.sketches.iter().map(|sketch| sketch.name.as_str())))
    }

    /// The names of the exercises, taken from their checks in `lessons/checks`.
    pub fn exercise_names(&self) -> Vec<String> {
        toml_names_in(&self.root.join("lessons/checks"))
    }

    pub fn exercise_file(&self, name: &str) -> PathBuf {
        self.root.join(format!("lessons/exercises/{name}.rs"))
    }

    /// The file of the sketch or the exercise with this name.
    pub fn source_of(&self, name: &str) -> Result<PathBuf> {
        if let Ok(sketch) = self.sketch(name) {
            return Ok(sketch.src_path.clone());
        }
        // An exercise may be handed out without its check.
        if self.exercise_file(name).is_file() {
            return Ok(self.exercise_file(name));
        }
        let exercises = self.exercise_names();
        let names = self.sketches.iter().map(|sketch| &sketch.name).chain(&exercises);
        Err(unknown("sketch or exercise", name, names.map(String::as_str)))
    }

    /// The command's own folder in cargo's build folder. Programs may run there, even where a lab forbids
    /// them in the temporary folder.
    pub fn workshop(&self) -> Result<PathBuf> {
        let folder = self.target.join("sketchcade");
        fs::create_dir_all(&folder).map_err(|cause| format!("cannot make {}: {cause}", folder.display()))?;
        Ok(folder)
    }

    /// A temporary folder in `workshop`, which is deleted on drop.
    pub fn scratch(&self) -> Result<tempfile::TempDir> {
        tempfile::tempdir_in(self.workshop()?).map_err(|cause| format!("cannot make a folder: {cause}"))
    }
}

/// Cargo clears from its cache the sources that no build has used lately. This has it fetch ours again,
/// and gives their folder.
fn fetch_again(origin: &Origin) -> Result<PathBuf> {
    let trouble = |cause: &dyn Display| format!("cannot fetch sketchcade's source again: {cause}");
    let folder = tempfile::tempdir().map_err(|cause| trouble(&cause))?;
    let manifest = folder.path().join("Cargo.toml");
    let text = format!(
        "[package]\nname = \"fetch\"\nedition = \"2024\"\n[lib]\npath = \"lib.rs\"\n[workspace]\n\
        [dependencies]\nsketchcade = {}\n",
        origin.as_dependency()
    );
    fs::write(&manifest, text).map_err(|cause| trouble(&cause))?;
    let mut cargo = tool("cargo");
    // Filter by the WebAssembly target, as it has the fewest dependencies to download.
    cargo.args(["metadata", "--format-version", "1", "--filter-platform", "wasm32-unknown-unknown"]);
    cargo.arg("--manifest-path").arg(manifest).stderr(Stdio::inherit());
    let output = cargo.output().map_err(|cause| trouble(&cause))?;
    let metadata: Metadata = serde_json::from_slice(&output.stdout).map_err(|_| trouble(&"cargo failed"))?;
    let ours = metadata.packages.iter().find(|package| package.name == "sketchcade");
    let root = ours.and_then(|package| package.manifest_path.parent());
    root.map(PathBuf::from).ok_or(trouble(&"cargo did not list it"))
}

impl Target {
    /// The first sentence of the comment at its top.
    pub fn summary(&self) -> String {
        let source = read_text(&self.src_path).unwrap_or_default();
        let line = source.lines().next().and_then(|line| line.strip_prefix("//! ")).unwrap_or("");
        line.split_inclusive(". ").next().unwrap_or("").trim_end().into()
    }
}

/// A path as the user would type it from the current folder.
pub fn shown(path: &Path) -> String {
    path.strip_prefix(env::current_dir().unwrap_or_default()).unwrap_or(path).display().to_string()
}

/// The names of a folder's TOML files.
pub fn toml_names_in(folder: &Path) -> Vec<String> {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let names = files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".toml")?.to_string()));
    names.filter(|name| !name.starts_with('.')).collect()
}
