//! One person's files: a project of their own, or their folder in a class.

use crate::history::History;
use crate::http::{Answered, not_found, refuse};
use crate::limits::{LARGEST_SOURCE, MOST_FILES_IN_A_SKETCH, MOST_SKETCHES, MOST_STORED};
use serde::Serialize;
use sha2::{Digest, Sha256};
use sketchcade_command::Result;
use sketchcade_command::course::hand_ins::answers::exercise_of;
use sketchcade_command::new::check_name;
use sketchcade_command::new_file::{add_to, is_same};
use sketchcade_command::project::Project;
use sketchcade_command::sandbox::files::{files_in, is_clutter, name_of, read_source};
use sketchcade_engine::system::files::{modified, write_whole};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub struct Desk {
    /// Holds `sketches` and `assets`.
    pub root: PathBuf,
    /// The project, and the modification time of its manifest when it was read. `None` for a student in a class.
    project: Option<(Arc<Project>, Option<SystemTime>)>,
    exercises: Vec<String>,
    /// An upper bound on the bytes under `root`. `None` until they have been counted.
    stored: Option<u64>,
}

/// A source file, as the editor has it.
#[derive(Clone, PartialEq, Serialize)]
pub struct File {
    pub name: String,
    pub text: String,
    /// A checksum of the text. A save names the version that it was typed on.
    pub version: String,
}

pub fn version_of(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn manifest_time(root: &Path) -> Option<SystemTime> {
    modified(&root.join("Cargo.toml"))
}

impl Desk {
    pub fn of_project(project: Arc<Project>, exercises: Vec<String>) -> Desk {
        let root = project.root.clone();
        Desk { project: Some((project, manifest_time(&root))), root, exercises, stored: None }
    }

    pub fn of_student(root: PathBuf, exercises: Vec<String>) -> Desk {
        Desk { root, project: None, exercises, stored: None }
    }

    /// The project as its manifest is now.
    pub fn project(&mut self) -> Option<Arc<Project>> {
        let (project, read_at) = self.project.as_mut()?;
        let time = manifest_time(&self.root);
        if std::mem::replace(read_at, time) != time
            && let Ok(Some(changed)) = Project::at(&self.root)
        {
            *project = Arc::new(changed);
        }
        Some(project.clone())
    }

    /// Each sketch's name and main file. Exercises are not among them.
    pub fn sketches(&mut self) -> Vec<(String, PathBuf)> {
        if let Some(project) = self.project() {
            return project
                .sketches
                .iter()
                .map(|sketch| (sketch.name.clone(), sketch.src_path.clone()))
                .collect();
        }
        let folders = fs::read_dir(self.root.join("sketches")).into_iter().flatten().flatten();
        let mut sketches: Vec<_> =
            folders.map(|folder| (name_of(&folder.path()), folder.path().join("main.rs"))).collect();
        sketches.retain(|(name, main)| check_name(name).is_ok() && main.is_file());
        sketches.sort();
        sketches
    }

    pub fn exercise_file(&self, name: &str) -> PathBuf {
        match &self.project {
            Some((project, _)) => project.exercise_file(name),
            None => self.root.join(format!("exercises/{name}.rs")),
        }
    }

    pub fn main_file(&mut self, sketch: &str) -> Answered<PathBuf> {
        let own = self.sketches().into_iter().find(|(name, _)| name == sketch).map(|(_, main)| main);
        let exercise =
            || check_name(sketch).ok().map(|()| self.exercise_file(sketch)).filter(|file| file.is_file());
        own.or_else(exercise).ok_or_else(not_found)
    }

    /// Each file's name and path, with the main file first. Only a sketch with a folder has several.
    pub fn paths(&mut self, sketch: &str) -> Answered<Vec<(String, PathBuf)>> {
        let main = self.main_file(sketch)?;
        let folder = main.with_file_name("");
        let mut others = if main.ends_with("main.rs") { files_in(&folder) } else { Vec::new() };
        others.retain(|file| *file != main && file.extension().is_some_and(|ending| ending == "rs"));
        Ok([main.clone()].into_iter().chain(others).map(|file| (name_beside(&main, &file), file)).collect())
    }

    pub fn files(&mut self, sketch: &str) -> Answered<Vec<File>> {
        let read = |(name, path): (String, PathBuf)| {
            let text = read_source(&path)?;
            Ok(File { name, version: version_of(&text), text })
        };
        self.paths(sketch)?.into_iter().map(read).collect()
    }

    /// The path of a file that is there, or that may be made.
    fn path_for(&mut self, sketch: &str, file: &str) -> Answered<PathBuf> {
        let paths = self.paths(sketch)?;
        if let Some((_, path)) = paths.iter().find(|(name, _)| name == file) {
            return Ok(path.clone());
        }
        let stem = file.strip_suffix(".rs").unwrap_or("");
        let refusal = if paths[0].0 != "main.rs" {
            "This sketch is a single file. Press New to make a copy of it, and add files to the copy.".into()
        } else if check_name(stem).is_err() || stem.contains('-') || ["lib", "mod"].contains(&stem) {
            "A file's name has small letters, digits and _, and ends in .rs, as `enemy.rs` does.".into()
        } else if let Some(exercise) = exercise_of(Path::new(file), &self.exercises) {
            format!("That name would be taken for the exercise `{exercise}`. Choose another.")
        } else if paths.len() >= MOST_FILES_IN_A_SKETCH {
            format!("A sketch can have {MOST_FILES_IN_A_SKETCH} files.")
        } else {
            return Ok(paths[0].1.with_file_name(file));
        };
        Err(refuse(400, refusal))
    }

    pub fn history(&mut self, sketch: &str, file: &str) -> Answered<History> {
        self.path_for(sketch, file)?;
        let folder = if self.project.is_some() { "captures/history" } else { ".history" };
        Ok(History(self.root.join(folder).join(sketch).join(file)))
    }

    /// Saves `text`, which was edited from the version `base`, and returns the new version. If the file has
    /// changed since `base`, it is left alone, `text` goes into the history, and the inner error holds the
    /// current file. With no `base`, `text` always replaces the file.
    pub fn save(
        &mut self,
        sketch: &str,
        file: &str,
        text: &str,
        base: Option<&str>,
    ) -> Answered<Result<String, File>> {
        if text.len() > LARGEST_SOURCE {
            return Err(refuse(
                413,
                format!("A file can hold {} kB. Move some of it into another.", LARGEST_SOURCE / 1000),
            ));
        }
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let (path, history) = (self.path_for(sketch, file)?, self.history(sketch, file)?);
        let old = if path.exists() { Some(read_source(&path)?) } else { None };
        if old.as_ref() == Some(text) {
            return Ok(Ok(version_of(text)));
        }
        self.make_room(2 * text.len() as u64)?;
        match (old, base) {
            (Some(old), Some(base)) if version_of(&old) == base => history.keep_typed(&old, text)?,
            (Some(old), Some(_)) => {
                history.keep(&old).and_then(|()| history.keep(text))?;
                return Ok(Err(File { name: file.into(), version: version_of(&old), text: old }));
            }
            (old, _) => {
                old.iter().map(String::as_str).chain([&text[..]]).try_for_each(|text| history.keep(text))?
            }
        }
        // A file from Windows keeps its line ends, so that git sees only the edit.
        let has_returns = fs::read(&path).is_ok_and(|bytes| bytes.windows(2).any(|pair| pair == b"\r\n"));
        put(&path, if has_returns { text.replace('\n', "\r\n") } else { text.clone() }.as_bytes())?;
        Ok(Ok(version_of(text)))
    }

    /// Removes a file other than the main file. Its text stays in the history, which shows again if the name is reused.
    pub fn remove(&mut self, sketch: &str, file: &str) -> Answered<()> {
        let (_, path) =
            self.paths(sketch)?.into_iter().skip(1).find(|(name, _)| name == file).ok_or_else(not_found)?;
        self.history(sketch, file)?.keep(&read_source(&path)?)?;
        Ok(fs::remove_file(&path).map_err(|cause| cause.to_string())?)
    }

    pub fn is_taken(&mut self, name: &str) -> bool {
        let sketches = self.sketches().into_iter().map(|(name, _)| name);
        let has_folder = self.root.join("sketches").join(name).join("main.rs").exists();
        has_folder || sketches.chain(self.exercises.clone()).any(|taken| is_same(&taken, name))
    }

    /// Makes a sketch with a folder. `files` are names and texts, with the main file first.
    pub fn create(&mut self, name: &str, files: &[(String, String)]) -> Answered<()> {
        check_name(name).map_err(|cause| refuse(400, cause))?;
        if self.is_taken(name) || is_clutter(name) {
            return Err(refuse(409, format!("The name `{name}` is taken. Choose another.")));
        }
        if self.project.is_none() && self.sketches().len() >= MOST_SKETCHES {
            return Err(refuse(
                403,
                format!("You can have {MOST_SKETCHES} sketches. Use one of them again."),
            ));
        }
        self.make_room(files.iter().map(|(_, text)| text.len() as u64).sum())?;
        // The main file comes last, as it is what makes the folder a sketch.
        for (file, text) in &files[1..] {
            put(&self.root.join("sketches").join(name).join(file), text.as_bytes())?;
        }
        let (main, text) = (format!("sketches/{name}/main.rs"), &files[0].1);
        match self.project() {
            Some(project) => add_to(&project, name, &main, text)?,
            None => put(&self.root.join(main), text.as_bytes())?,
        }
        Ok(())
    }

    /// Reserves room for `bytes` more bytes, or refuses if a student's folder would pass its limit.
    pub fn make_room(&mut self, bytes: u64) -> Answered<()> {
        if self.project.is_some() {
            return Ok(());
        }
        let count = || {
            let files = walkdir::WalkDir::new(&self.root)
                .into_iter()
                .flatten()
                .filter_map(|file| file.metadata().ok());
            files.map(|file| file.len()).sum()
        };
        let stored = self.stored.filter(|stored| stored + bytes <= MOST_STORED).unwrap_or_else(count) + bytes;
        if stored > MOST_STORED {
            return Err(refuse(
                507,
                format!("Your {} MB are full. Remove a picture or a sound.", MOST_STORED / 1_000_000),
            ));
        }
        self.stored = Some(stored);
        Ok(())
    }
}

/// Writes a whole file or nothing, and makes its folder if that is needed.
pub fn put(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder).map_err(|cause| format!("cannot make {}: {cause}", folder.display()))?;
    write_whole(path, bytes)
}

/// What the editor calls a file of the sketch whose `main` is in `main_file`.
pub fn name_beside(main_file: &Path, file: &Path) -> String {
    file.strip_prefix(main_file.with_file_name("")).unwrap_or(file).to_string_lossy().replace('\\', "/")
}
