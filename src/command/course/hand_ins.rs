//! Finds each student's files in a folder as a learning platform exports it.

use super::judge::{Mark, Verdict};
use super::marks::printable;
use crate::Result;
use sketchcade_engine::system::files::read_text;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct Student {
    pub name: String,
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
}

/// Nothing in these is a student's work, even if they handed in their whole checkout.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "target", "vendor", "solutions"].contains(&name)
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// At any depth. A link is never followed, since it could lead to anything on this machine.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(&name_of(entry.path())));
    entries.flatten().filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

/// With the ends of lines as Rust likes them.
pub fn read_source(file: &Path) -> Result<String> {
    Ok(read_text(file)?.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The name without `ending`, and without the `.txt` that Notepad and platforms add.
pub fn stem_before(ending: &str, file: &Path) -> Option<String> {
    let name = name_of(file);
    let length = name.to_ascii_lowercase().trim_end_matches(".txt").strip_suffix(ending)?.len();
    Some(name[..length].into())
}

/// One for each folder, by name. A lone folder around them all, as an archive has, is looked through
/// if it `holds_a_class`.
pub fn students(folder: &Path, holds_a_class: &dyn Fn(&Student) -> bool) -> Result<Vec<Student>> {
    let entries =
        std::fs::read_dir(folder).map_err(|cause| format!("cannot read {}: {cause}", folder.display()))?;
    let mut paths: Vec<PathBuf> =
        entries.flatten().map(|entry| entry.path()).filter(|path| !is_clutter(&name_of(path))).collect();
    paths.sort();
    let (folders, loose): (Vec<PathBuf>, _) =
        paths.into_iter().partition(|path| path.is_dir() && !path.is_symlink());
    let class: Vec<Student> = folders.into_iter().map(Student::new).collect();
    if let [only] = &class[..]
        && holds_a_class(only)
        && let Ok(inner) = students(&only.folder, holds_a_class)
        && inner.len() > 1
    {
        return Ok(inner);
    }
    for path in loose {
        let shown = printable(&path.display().to_string());
        if path.is_symlink() {
            eprintln!("warning: {shown} is a link, so it is left out");
        } else if is_archive(&path) || stem_before(".rs", &path).is_some() {
            eprintln!("warning: {shown} is in no student's folder, so it is left out");
        }
    }
    Ok(class)
}

fn is_archive(file: &Path) -> bool {
    file.extension().is_some_and(|ending| {
        ["zip", "rar", "7z", "gz"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    })
}

/// People and platforms add to a file's name, and join its words in their own way, as in
/// `Li Na_OwnVelocity (1).rs.txt`.
fn exercise_of<'a>(file: &Path, exercises: &'a [String]) -> Option<&'a String> {
    let words = words_of(&stem_before(".rs", file)?);
    let is_named = |exercise: &&String| {
        let wanted = words_of(exercise).concat();
        (0..words.len()).any(|first| (first..words.len()).any(|last| words[first..=last].concat() == wanted))
    };
    exercises.iter().filter(is_named).max_by_key(|exercise| exercise.len())
}

/// In small letters. A word ends at a sign, before a capital, and between letters and digits.
fn words_of(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && last.is_ascii_lowercase()
            || letter.is_ascii_digit() != last.is_ascii_digit()
        {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
        last = letter;
    }
    spaced.split_whitespace().map(String::from).collect()
}

impl Student {
    fn new(folder: PathBuf) -> Student {
        Student { name: name_of(&folder), files: files_in(&folder), folder }
    }

    /// A file's path from the student's folder.
    pub fn inside(&self, file: &Path) -> String {
        file.strip_prefix(&self.folder).unwrap_or(file).display().to_string()
    }

    pub fn archive(&self) -> Option<String> {
        self.files.iter().find(|file| is_archive(file)).map(|file| self.inside(file))
    }

    /// Answers to one exercise in different folders are different people's.
    pub fn holds_answers_of_several(&self, exercises: &[String]) -> bool {
        exercises.iter().any(|exercise| {
            let files = self.answers(exercise, exercises);
            files.len() > 1 && files.iter().all(|file| file.parent() != Some(&self.folder))
        })
    }

    /// `exercises` are all of the course's, so that a longer name is not taken for a shorter one.
    pub fn answers(&self, exercise: &str, exercises: &[String]) -> Vec<&PathBuf> {
        self.files
            .iter()
            .filter(|file| exercise_of(file, exercises).is_some_and(|found| found == exercise))
            .collect()
    }

    /// The one answer, or the verdict for having none.
    pub fn answer(&self, exercise: &str, exercises: &[String]) -> Result<&Path, Verdict> {
        let files = self.answers(exercise, exercises);
        let texts = files.iter().map(|file| read_source(file)).collect::<Result<Vec<String>>>();
        let mut texts = texts.map_err(|cause| Verdict::new(Mark::Unreadable, cause))?;
        texts.dedup();
        match (texts.len(), self.archive()) {
            (1, _) => Ok(files[0]),
            (0, None) => Err(Verdict::new(Mark::Missing, format!("there is no {exercise}.rs"))),
            (0, Some(archive)) => Err(Verdict::new(
                Mark::Missing,
                format!("there is no {exercise}.rs; unpack {archive} and mark again"),
            )),
            _ => {
                let names: Vec<String> = files.into_iter().map(|file| self.inside(file)).collect();
                let detail = format!("these differ, so keep just one: {}", names.join(", "));
                Err(Verdict::new(Mark::SeveralFiles, detail))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::exercise_of;

    #[test]
    fn a_file_is_found_however_its_words_are_joined() {
        let exercises = ["jump", "air_jump", "pool"].map(String::from);
        let found = |file: &str| exercise_of(file.as_ref(), &exercises).map(String::as_str);
        for file in
            ["AirJump.rs", "airjump.RS", "air-jump2.rs", "Li Na_AIR JUMP (1).rs.txt", "李娜airJump.rs"]
        {
            assert_eq!(found(file), Some("air_jump"), "{file}");
        }
        assert_eq!(
            [found("chair_jump.rs"), found("Liverpool.rs"), found("pool.txt")],
            [Some("jump"), None, None]
        );
    }
}
