//! Turns what a learning platform exports into a tidy folder for each student.
//!
//! `listing` finds the files and unpacks zips, `owners` says whose each is, by the names that `platforms`
//! knows, and `latest` drops older versions. The export itself is never changed.

pub mod answers;
pub mod copies;
mod latest;
mod listing;
mod owners;
pub mod platforms;

use super::marks::printable;
use crate::Result;
use crate::sandbox::files::{copy_new, name_of, without_number};
use owners::{Bundle, Sorter};
use platforms::Order;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The folder of a `class` has this file, and a folder for each student.
pub const CLASS_FILE: &str = ".class.json";

/// A file that could be a hand-in by itself: an answer for `grade`, or a sketch for `gallery`.
pub struct Work {
    /// Files for the same task, in folders side by side, are likely to be different people's.
    pub task: String,
    /// The author, if the file's name includes one.
    pub author: Option<String>,
}

/// Decides whether a file is a piece of work, given its name and the path of its content.
pub type FindWork<'a> = &'a dyn Fn(&Path, &Path) -> Option<Work>;

pub struct Class {
    pub name: String,
    /// Sorted by name.
    pub students: Vec<Student>,
    /// Holds the students' folders.
    _scratch: TempDir,
}

pub struct Student {
    /// Unique within the class.
    pub name: String,
    /// The platform's number for the student, or else their folder's name. It is the same in a later export.
    pub id: String,
    /// The name of the student's folder in the export, if they have one.
    pub exported_as: Option<String>,
    pub is_from_canvas: bool,
    /// A copy of their latest work, under their own file names.
    pub folder: PathBuf,
    /// The files in `folder`, with the most recently saved first.
    pub files: Vec<PathBuf>,
}

fn warn(warning: &str) {
    eprintln!("warning: {}", printable(warning));
}

impl Class {
    /// `export` is a folder or a zip. Each file that is left out is named on the terminal.
    pub fn read(export: &Path, scratch: TempDir, find_work: FindWork) -> Result<Class> {
        let whole =
            export.canonicalize().map_err(|cause| format!("cannot read {}: {cause}", export.display()))?;
        let class_name = without_number(listing::without_zip(&name_of(&whole)));
        let mut sorter = Sorter { find_work, is_zipped: export.is_file(), class_name, bundles: Vec::new() };
        let listed = listing::list(export, scratch.path())?;
        if export.join(CLASS_FILE).is_file() {
            sorter.take_each_folder(&listed);
        } else {
            sorter.sort(&listed)?;
        }

        let mut by_student: BTreeMap<(String, String), Vec<Bundle>> = BTreeMap::new();
        for bundle in sorter.bundles {
            by_student
                .entry((bundle.label.student.clone(), bundle.label.id.clone()))
                .or_default()
                .push(bundle);
        }
        let names: Vec<String> = by_student.keys().map(|(name, _)| name.clone()).collect();
        let mut students = Vec::new();
        for ((name, id), bundles) in by_student {
            let has_namesake = names.iter().filter(|other| **other == name).count() > 1;
            let name = if has_namesake && id != name { format!("{name} ({id})") } else { name };
            let folder = scratch.path().join(format!("student-{}", students.len()));
            students.push(Student::new(name, id, bundles, folder)?);
        }
        Ok(Class { name: sorter.class_name, students, _scratch: scratch })
    }
}

impl Student {
    fn new(name: String, id: String, bundles: Vec<Bundle>, folder: PathBuf) -> Result<Student> {
        let Bundle { label, exported_as, files } = &bundles[0];
        let is_folder = files.iter().all(|file| !file.shown.ends_with(exported_as));
        let is_folder = is_folder && label.file.is_empty() && !listing::is_zip(exported_as);
        let exported_as = is_folder.then(|| exported_as.clone());
        let is_from_canvas = matches!(label.order, Order::Upload(_));
        let mut listed = latest::latest(bundles)?;
        listed.sort_by_key(|file| Reverse(file.saved));
        let mut files = Vec::new();
        for file in listed {
            // Removing a platform's label can leave an unsafe name: `name_1_2_..` becomes `..`.
            if file
                .path
                .iter()
                .any(|part| part.is_empty() || Path::new(part).file_name() != Some(part.as_ref()))
            {
                owners::leave_out([&file], "its name is not one that a file can have");
                continue;
            }
            let place = folder.join(file.path.iter().collect::<PathBuf>());
            match copy_new(&file.bytes, &place) {
                Ok(_) => files.push(place),
                Err(cause) if cause.kind() == std::io::ErrorKind::StorageFull => {
                    return Err(format!("cannot copy {}: {cause}", file.shown));
                }
                Err(cause) => owners::leave_out([&file], &format!("it cannot be copied: {cause}")),
            }
        }
        Ok(Student { name, id, exported_as, is_from_canvas, folder, files })
    }

    /// A file's path from the student's folder.
    pub fn inside(&self, file: &Path) -> String {
        file.strip_prefix(&self.folder).unwrap_or(file).display().to_string()
    }

    /// The name of an archive among the student's files that could not be unpacked.
    pub fn archive(&self) -> Option<String> {
        let is_archive = |file: &&PathBuf| {
            let ending = file.extension().unwrap_or_default();
            ["zip", "rar", "7z", "gz"].iter().any(|known| ending.eq_ignore_ascii_case(known))
        };
        self.files.iter().find(is_archive).map(|file| self.inside(file))
    }

    /// Prints a warning that lists `files`, after `words` such as "left out, as they are old".
    pub fn leave_out(&self, files: impl IntoIterator<Item = impl AsRef<Path>>, words: &str) {
        let mut names: Vec<String> = files.into_iter().map(|file| self.inside(file.as_ref())).collect();
        names.sort();
        if !names.is_empty() {
            warn(&format!("{}: {words}: {}", self.name, names.join(", ")));
        }
    }
}
