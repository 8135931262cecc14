//! `new`: a sketch that runs at once, with a project around it if there is none.

use crate::new_file::is_windows_device;
use crate::new_file::{add_to, bin_entry, create, is_same};
use crate::origin::Origin;
use crate::project::{Project, shown};
use crate::sandbox::files;
use crate::{Result, own_name};
use sketchcade_engine::system::files::read_text;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

/// Names that cargo's folders, Rust's own crates or this crate already use.
const RESERVED: &str = "sketchcade sketchcade-studio build deps examples incremental test std core alloc proc_macro self crate super";

/// The source of a new sketch.
pub const STARTER: &str = include_str!("starter.rs");

/// A new project's cargo configuration. The checkout's file is not copied, as a lab may have pointed it at
/// its own vendored crates.
const QUIET_CARGO: &str =
    "# A notice about one of nannou's dependencies.\n[future-incompat-report]\nfrequency = \"never\"\n";

pub fn run(name: &str, from: Option<&str>) -> Result<ExitCode> {
    check_name(name)?;
    let project = Project::here()?;
    let SketchFiles { path, source, other_files } = match from {
        Some(game) => copy_of(game, name, project.as_ref())?,
        None => SketchFiles { path: file_of(name), source: STARTER.into(), other_files: Vec::new() },
    };
    let (root, first) = match project {
        Some(project) => add_to(&project, name, &path, &source).map(|()| (project.root, String::new()))?,
        None => make_project(name, &path, &source).map(|()| (name.into(), format!("    cd {name}\n")))?,
    };
    for (path, bytes) in other_files {
        // A file that is there already is the student's own.
        let path = root.join(path);
        if !path.exists() {
            create(&path, bytes)?;
            println!("Copied {}.", shown(&path));
        }
    }
    println!(
        "Run it, or have it follow your edits:\n{first}    cargo run --bin {name}\n    {} watch {name}",
        own_name()
    );
    Ok(ExitCode::SUCCESS)
}

pub fn check_name(name: &str) -> Result<()> {
    let is_allowed =
        |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "_-".contains(letter);
    if !name.starts_with(|first: char| first.is_ascii_lowercase())
        || !name.chars().all(is_allowed)
        || name.len() > 40
    {
        Err(format!(
            "{name:?} cannot be a name: begin with a small letter, and use up to 40 of a-z, 0-9, _ and -, as in `my_game`"
        ))
    } else if is_windows_device(name) || RESERVED.split(' ').any(|taken| is_same(taken, name)) {
        Err(format!("`{name}` cannot be a name, as Rust, cargo or Windows has a use for it"))
    } else {
        Ok(())
    }
}

/// The files of a new sketch. Paths are relative to the project's root.
pub struct SketchFiles {
    pub path: String,
    pub source: String,
    pub other_files: Vec<(String, Vec<u8>)>,
}

/// A game's source, the modules in its own folder if it has one, and the assets that they name in quotes.
pub fn copy_of(game: &str, name: &str, project: Option<&Project>) -> Result<SketchFiles> {
    let owner = match project {
        Some(project) if project.sketch(game).is_ok() => project,
        _ => &Project::library()?,
    };
    let original = &owner.sketch(game)?.src_path;
    let source = without_our_modules(&read_text(original)?);
    let mut path = file_of(name);
    let mut other_files = Vec::new();
    let mut all_code = source.clone();
    if let Some(folder) = original.parent().filter(|_| original.ends_with("main.rs")) {
        path = format!("sketches/{name}/main.rs");
        for (module, bytes) in read_files(folder, |file| file.ends_with(".rs") && file != "main.rs")? {
            all_code += &String::from_utf8_lossy(&bytes);
            other_files.push((format!("sketches/{name}/{module}"), bytes));
        }
    }
    for (asset, bytes) in
        read_files(&owner.root.join("assets"), |file| all_code.contains(&format!("\"{file}\"")))?
    {
        other_files.push((format!("assets/{asset}"), bytes));
    }
    Ok(SketchFiles { path, source, other_files })
}

/// Each wanted file's path within `folder`, and its bytes.
fn read_files(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<(String, Vec<u8>)>> {
    let mut found = Vec::new();
    for path in &files::files_in(folder) {
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/");
        if is_wanted(&name) {
            found.push((
                name,
                fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", shown(path)))?,
            ));
        }
    }
    Ok(found)
}

/// Removes two modules from a game's source. The autopilot would stop compiling as soon as the model changed.
/// The bundled assets are not needed, since the copy gets files of its own.
fn without_our_modules(source: &str) -> String {
    let mut kept = Vec::new();
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        if line == "mod autopilots {" || line == "mod bundled;" {
            kept.pop_if(|above: &mut &str| above.starts_with("///"));
            if line.ends_with('{') {
                lines.find(|line| *line == "}");
            }
        } else if !line.trim().starts_with(".autopilot(autopilots::")
            && line.trim() != "bundled::add_assets();"
        {
            kept.push(line);
        }
    }
    kept.join("\n").trim_end().to_string() + "\n"
}

fn file_of(name: &str) -> String {
    format!("sketches/{name}.rs")
}

/// The name and the text of each file of a new project, except the sketch itself. `file` is the sketch's path.
pub fn project_files(
    name: &str,
    file: &str,
    library: &Path,
    dependency: &str,
) -> Result<[(&'static str, String); 4]> {
    let mut ours: toml::value::Table =
        toml::from_str(&read_text(&library.join("Cargo.toml"))?).map_err(|cause| cause.to_string())?;
    let profile = toml::Value::Table(
        ours.remove("profile").map(|profile| ("profile".into(), profile)).into_iter().collect(),
    );
    let manifest = format!(
        "[package]\nname = \"{name}-sketches\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n[workspace]\n\n\
        [dependencies]\nsketchcade = {dependency}\nserde = \"1\"\n\n\
        # These make plain `cargo run` quick to build and quick to play.\n{profile}\n\
        [profile.dev.package.{name}-sketches]\nopt-level = 2\n{}",
        bin_entry(name, file)
    );
    // The lock file brings the versions that sketchcade was tested with.
    Ok([
        ("Cargo.toml", manifest),
        ("Cargo.lock", read_text(&library.join("Cargo.lock"))?),
        (".cargo/config.toml", QUIET_CARGO.into()),
        (".gitignore", "/target\n/captures\n".into()),
    ])
}

fn make_project(name: &str, file: &str, source: &str) -> Result<()> {
    let origin = Origin::of_this_command();
    let contents = project_files(name, file, &Project::library()?.root, &origin.as_dependency())?;
    fs::create_dir(name).map_err(|cause| format!("cannot make the folder `{name}`: {cause}"))?;
    contents.iter().try_for_each(|(file, text)| create(&Path::new(name).join(file), text))?;
    create(&Path::new(name).join(file), source)?;
    println!("Made the project {name}, with its sketch in {name}/{file}.");
    println!("{}", origin.explanation());
    Ok(())
}
