//! Finds each student's files in a folder as a learning platform exports it.

use super::judge::{Mark, Verdict};
use crate::Result;
use sketchcade_engine::system::files::read_text;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct Student {
    pub name: String,
    folder: PathBuf,
    files: Vec<PathBuf>,
}

/// Nothing in these is a student's answer, even if they handed in their whole checkout.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "target", "solutions"].contains(&name)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// One for each folder, by name. A lone folder around them all, as an archive has, is looked through.
pub fn students(folder: &Path, exercises: &[String]) -> Result<Vec<Student>> {
    let entries =
        std::fs::read_dir(folder).map_err(|cause| format!("cannot read {}: {cause}", folder.display()))?;
    let mut paths: Vec<PathBuf> =
        entries.flatten().map(|entry| entry.path()).filter(|path| !is_clutter(&name_of(path))).collect();
    paths.sort();
    let (folders, loose): (Vec<PathBuf>, _) = paths.into_iter().partition(|path| path.is_dir());
    let class: Vec<Student> = folders.into_iter().map(Student::new).collect();
    if let [only] = &class[..] {
        let answers = exercises.iter().map(|exercise| only.answers(exercise, exercises));
        // Answers to one exercise in different folders are different people's.
        let is_class = answers
            .into_iter()
            .any(|files| files.len() > 1 && files.iter().all(|file| file.parent() != Some(&only.folder)));
        if is_class
            && let Ok(inner) = students(&only.folder, exercises)
            && inner.len() > 1
        {
            return Ok(inner);
        }
    }
    for file in loose.iter().filter(|file| is_archive(file) || exercise_of(file, exercises).is_some()) {
        eprintln!("warning: {} is in no student's folder, so it is not marked", file.display());
    }
    Ok(class)
}

fn is_archive(file: &Path) -> bool {
    file.extension().is_some_and(|ending| {
        ["zip", "rar", "7z", "gz"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    })
}

/// People and platforms add to a file's name, as in `Li Na_Own_Velocity (1).rs.txt`.
fn exercise_of<'a>(file: &Path, exercises: &'a [String]) -> Option<&'a String> {
    let words = |text: &str| {
        format!("_{}_", text.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"))
    };
    let name = name_of(file).to_lowercase();
    let stem = words(name.trim_end_matches(".txt").strip_suffix(".rs")?);
    exercises.iter().filter(|exercise| stem.contains(&words(exercise))).max_by_key(|exercise| exercise.len())
}

impl Student {
    fn new(folder: PathBuf) -> Student {
        let walk = WalkDir::new(&folder).sort_by_file_name().into_iter();
        let entries = walk.filter_entry(|entry| !is_clutter(&name_of(entry.path()))).flatten();
        let files =
            entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect();
        Student { name: name_of(&folder), folder, files }
    }

    /// `exercises` are all of the course's, so that a longer name is not taken for a shorter one.
    pub fn answers(&self, exercise: &str, exercises: &[String]) -> Vec<&PathBuf> {
        self.files
            .iter()
            .filter(|file| exercise_of(file, exercises).is_some_and(|found| found == exercise))
            .collect()
    }

    /// The text of the one answer, or the verdict for having none.
    pub fn answer(&self, exercise: &str, exercises: &[String]) -> Result<String, Verdict> {
        let inside = |file: &PathBuf| file.strip_prefix(&self.folder).unwrap_or(file).display().to_string();
        let files = self.answers(exercise, exercises);
        let texts = files.iter().map(|file| Ok(read_text(file)?.replace("\r\n", "\n").replace('\r', "\n")));
        let mut texts =
            texts.collect::<Result<Vec<String>>>().map_err(|cause| Verdict::new(Mark::Unreadable, cause))?;
        texts.dedup();
        match (texts.len(), self.files.iter().find(|file| is_archive(file))) {
            (1, _) => Ok(texts.remove(0)),
            (0, None) => Err(Verdict::new(Mark::Missing, format!("there is no {exercise}.rs"))),
            (0, Some(archive)) => Err(Verdict::new(
                Mark::Missing,
                format!("there is no {exercise}.rs; unpack {} and mark again", inside(archive)),
            )),
            _ => {
                let names: Vec<String> = files.into_iter().map(inside).collect();
                Err(Verdict::new(
                    Mark::SeveralFiles,
                    format!("these differ, so keep just one: {}", names.join(", ")),
                ))
            }
        }
    }
}
