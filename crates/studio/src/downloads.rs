//! A sketch as a project that cargo builds, and folders as zips.

use crate::desk::File;
use sketchcade_command::Result;
use sketchcade_command::new::project_files;
use sketchcade_command::project::Project;
use sketchcade_engine::system::files::read_text;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

/// A name in a zip, and its bytes.
type Entry = (String, Vec<u8>);

/// The server's sketchcade may be on no registry and in no repository, so the project brings a copy of it.
pub fn project(name: &str, files: &[File], assets: &[(String, PathBuf)]) -> Result<Vec<u8>> {
    let library = Project::library()?.root;
    let main = format!("sketches/{name}/{}", files[0].name);
    let mut entries: Vec<Entry> = Vec::new();
    for (file, text) in project_files(name, &main, &library, "{ path = \"sketchcade\" }")? {
        entries.push((
            file.into(),
            text.replacen("[workspace]\n", "[workspace]\nexclude = [\"sketchcade\"]\n", 1).into(),
        ));
    }
    entries.extend(
        files.iter().map(|file| (format!("sketches/{name}/{}", file.name), file.text.clone().into())),
    );
    for (asset, path) in assets {
        entries.push((format!("assets/{asset}"), read(path)?));
    }
    for folder in ["src", "crates", "web", "docs", "LICENSE"] {
        entries.extend(entries_in(
            &library.join(folder),
            &format!("sketchcade/{folder}"),
            &["target", "node_modules", "tests", "pictures"],
        )?);
    }
    entries.push(("sketchcade/Cargo.toml".into(), library_manifest(&library)?.into()));
    zip(entries.into_iter().map(|(file, bytes)| (format!("{name}/{file}"), bytes)))
}

/// Our manifest without the sketches and the tests, whose files the copy lacks.
fn library_manifest(library: &Path) -> Result<String> {
    let mut manifest: toml::value::Table =
        toml::from_str(&read_text(&library.join("Cargo.toml"))?).map_err(|cause| cause.to_string())?;
    manifest.remove("test");
    manifest.remove("dev-dependencies");
    if let Some(toml::Value::Array(programs)) = manifest.get_mut("bin") {
        programs.retain(|program| {
            program.get("path").and_then(toml::Value::as_str).is_some_and(|path| path.starts_with("src/"))
        });
    }
    Ok(toml::Value::Table(manifest).to_string())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

/// The files in `folder`, as if it were called `name`.
pub fn entries_in(folder: &Path, name: &str, left_out: &[&str]) -> Result<Vec<Entry>> {
    let walk = WalkDir::new(folder)
        .into_iter()
        .filter_entry(|entry| !left_out.iter().any(|name| entry.file_name() == *name));
    let entry = |path: &Path| {
        let inside = path
            .strip_prefix(folder)
            .unwrap_or(path)
            .iter()
            .map(|part| format!("/{}", part.to_string_lossy()));
        Ok((name.to_string() + &inside.collect::<String>(), read(path)?))
    };
    walk.flatten().filter(|file| file.file_type().is_file()).map(|file| entry(file.path())).collect()
}

pub fn zip(entries: impl IntoIterator<Item = Entry>) -> Result<Vec<u8>> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in entries {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|cause| format!("cannot make the zip: {cause}"))
}
