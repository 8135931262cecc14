//! Works out which student each file of an export belongs to. `docs/marking.md` states these rules for
//! teachers.

use super::listing::{Listed, is_zip, without_zip};
use super::platforms::{self, Label};
use super::{FindWork, Work, warn};
use crate::Result;
use crate::sandbox::files::{name_of, read_source, stem_before, without_number};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Teams keeps what was handed in here, and drafts in `Working files` beside it.
const TEAMS_FOLDER: &str = "Submitted files";
/// One student seldom has more folders, or more files, than this for one task. More suggests a whole class.
const MOST_FOLDERS: usize = 2;
const MOST_FILES: usize = 4;

/// Files that are known to be one student's.
pub struct Bundle {
    pub label: Label,
    /// What the export calls the file or the folder.
    pub exported_as: String,
    /// Their paths are relative to the top of the student's work.
    pub files: Vec<Listed>,
}

/// Sorts the files of an export into bundles.
pub struct Sorter<'a> {
    pub find_work: FindWork<'a>,
    /// The export is a zip, which often has one folder around everything.
    pub is_zipped: bool,
    pub class_name: String,
    pub bundles: Vec<Bundle>,
}

/// One level of the export.
#[derive(Default)]
struct Folder {
    files: Vec<Listed>,
    /// The subfolders, by name. Each file's path is relative to its subfolder.
    folders: BTreeMap<String, Vec<Listed>>,
}

impl Folder {
    fn new(listed: &[Listed]) -> Folder {
        let mut folder = Folder::default();
        for mut file in listed.iter().cloned() {
            match file.path.len() {
                1 => folder.files.push(file),
                _ => folder.folders.entry(file.path.remove(0)).or_default().push(file),
            }
        }
        folder
    }

    fn has_canvas_files(&self) -> bool {
        let zips = self.folders.keys().filter(|name| is_zip(name));
        self.files.iter().map(|file| &file.path[0]).chain(zips).any(|name| platforms::canvas(name).is_some())
    }

    /// Do the names in this folder carry a platform's labels?
    fn is_labelled(&self) -> bool {
        let mut names = self.files.iter().map(|file| &file.path[0]).chain(self.folders.keys());
        names.any(|name| label_of(name, false).is_some() || name == TEAMS_FOLDER)
    }
}

/// The label in a name, if any. A student's own file name can look like a Canvas label, so the caller says
/// whether to expect Canvas.
fn label_of(name: &str, may_be_canvas: bool) -> Option<Label> {
    let label = platforms::moodle(name).or_else(|| platforms::brightspace(name));
    label.or_else(|| platforms::canvas(name).filter(|_| may_be_canvas))
}

fn plain_label(name: &str) -> Label {
    Label { student: name.into(), id: name.into(), ..Label::default() }
}

impl Sorter<'_> {
    /// Sorts a class's files into `bundles`. `listed` holds a hand-in for each student, or one folder around
    /// those.
    pub fn sort(&mut self, listed: &[Listed]) -> Result<()> {
        let mut top = Folder::new(listed);
        if let Some(submitted) = top.folders.remove(TEAMS_FOLDER) {
            leave_out(top.folders.values().flatten().chain(&top.files), "it is not in `Submitted files`");
            self.take_each_folder(&submitted);
            return Ok(());
        }
        let has_canvas_files = top.has_canvas_files();
        let mut unlabelled = BTreeMap::new();
        let mut loose = Vec::new();
        let is_lone = top.folders.len() == 1 && !has_canvas_files && !top.is_labelled();
        for (name, mut files) in top.folders {
            match label_of(&name, has_canvas_files) {
                Some(label) => {
                    // This folder is the student's own zip, packed or unpacked, so its name stays in the
                    // paths.
                    if !label.file.is_empty() {
                        files.iter_mut().for_each(|file| file.path.insert(0, label.file.clone()));
                    }
                    self.bundles.push(Bundle { label, exported_as: name, files });
                }
                None => {
                    unlabelled.insert(name, files);
                }
            }
        }
        for file in top.files {
            let name = file.path[0].clone();
            match label_of(&name, true).filter(|label| !label.file.is_empty()) {
                Some(label) => {
                    let files = vec![Listed { path: vec![label.file.clone()], ..file }];
                    self.bundles.push(Bundle { label, exported_as: name, files });
                }
                None => loose.push(file),
            }
        }
        if unlabelled.keys().all(|name| is_zip(name)) {
            self.sort_loose(&loose);
        } else {
            leave_out(&loose, "it is in no student's folder");
        }
        self.sort_folders(&unlabelled, is_lone)
    }

    /// For a layout in which each folder is known to be one student's.
    pub fn take_each_folder(&mut self, listed: &[Listed]) {
        let students = Folder::new(listed);
        leave_out(&students.files, "it is in no student's folder");
        for (name, files) in students.folders {
            self.bundles.push(Bundle { label: plain_label(&name), exported_as: name, files });
        }
    }

    /// Takes each folder as one student's, unless it holds a whole class. `is_lone` means that there is just
    /// one folder, with no labelled files beside it.
    fn sort_folders(&mut self, folders: &BTreeMap<String, Vec<Listed>>, is_lone: bool) -> Result<()> {
        let levels: Vec<Folder> = folders.values().map(|files| Folder::new(files)).collect();
        // A subfolder name that appears in several hand-ins is the name of a task, and not of a person.
        let mut uses: BTreeMap<&String, usize> = BTreeMap::new();
        for name in levels.iter().flat_map(|level| level.folders.keys()) {
            *uses.entry(name).or_default() += 1;
        }
        for ((name, files), level) in folders.iter().zip(&levels) {
            if self.holds_a_class(level, is_lone) {
                if is_lone {
                    self.class_name = without_zip(name).into();
                }
                self.sort(files)?;
                continue;
            }
            let mut people = self.people_in(level);
            people.retain(|name| uses[name] == 1);
            if people.len() > MOST_FOLDERS && people.len() >= folders.len() {
                return Err(format!(
                    "`{name}` looks like a class and not one student, as it has work in each of: {}.\n\
                    Put all the students' folders side by side. If `{name}` is one student's, move a sketch to its top",
                    people.join(", ")
                ));
            }
            if people.len() > 1 {
                warn(&format!("{name} is taken as one student, with work in each of: {}", people.join(", ")));
            }
            let label = plain_label(without_zip(name));
            let exported_as = name.clone();
            self.bundles.push(Bundle { label, exported_as, files: files.clone() });
        }
        Ok(())
    }

    /// Does this folder hold several students' work? If it has other folders beside it, only platform labels
    /// count as evidence.
    fn holds_a_class(&self, folder: &Folder, is_lone: bool) -> bool {
        let zips = folder.folders.keys().filter(|name| is_zip(name));
        let works = folder.files.iter().filter(|file| self.work_in(file).is_some()).map(|file| &file.path[0]);
        let on_canvas: BTreeSet<String> =
            works.chain(zips).filter_map(|name| Some(platforms::canvas(name)?.student)).collect();
        if folder.is_labelled() || on_canvas.len() > 1 || is_lone && on_canvas.len() == 1 {
            return true;
        }
        if !is_lone {
            return false;
        }
        let loose =
            folder.files.iter().filter_map(|file| Some((self.work_in(file)?.task, file.path[0].clone())));
        let most_files = if self.is_zipped { 1 } else { MOST_FILES };
        let is_flat = folder.folders.keys().all(|name| is_zip(name)) && commonest(loose).len() > most_files;
        match folder.folders.values().collect::<Vec<_>>()[..] {
            _ if is_flat => true,
            [only] if !self.has_own_work(folder) => self.holds_a_class(&Folder::new(only), true),
            _ => self.people_in(folder).len() > 1,
        }
    }

    fn work_in(&self, file: &Listed) -> Option<Work> {
        (self.find_work)(Path::new(file.path.last()?), &file.bytes)
    }

    fn has_own_work(&self, folder: &Folder) -> bool {
        folder.files.iter().any(|file| file.path[0] == "Cargo.toml" || self.work_in(file).is_some())
    }

    /// The subfolders that hold work for the same task, which suggests that they are different people's.
    fn people_in(&self, folder: &Folder) -> Vec<String> {
        if self.has_own_work(folder) {
            return Vec::new();
        }
        let mut found = Vec::new();
        for (name, files) in
            folder.folders.iter().filter(|(name, _)| platforms::version(without_zip(name)).is_none())
        {
            found.extend(files.iter().filter_map(|file| Some((self.work_in(file)?.task, name.clone()))));
        }
        commonest(found.into_iter())
    }

    /// Sorts files that have no label and no folder. Google Classroom exports files under the students' own
    /// file names, so each piece of work is taken as a separate hand-in.
    fn sort_loose(&mut self, files: &[Listed]) {
        let mut copies: BTreeMap<String, usize> = BTreeMap::new();
        for file in files {
            *copies.entry(without_number(&file.path[0])).or_default() += 1;
        }
        // If there is both a `ship.png` and a `ship(1).png`, their owners cannot be told apart.
        let is_unique = |file: &Listed| copies[&without_number(&file.path[0])] == 1;
        let spare: Vec<&Listed> =
            files.iter().filter(|file| is_unique(file) && self.work_in(file).is_none()).collect();
        let mut taken = BTreeSet::new();
        for file in files {
            let Some(Work { author, .. }) = self.work_in(file) else { continue };
            let name = Path::new(&file.path[0]);
            let stem = stem_before(".rs", name).unwrap_or(name_of(name));
            let mut own = named_by(file, &spare);
            if is_unique(file) {
                own.extend(
                    spare.iter().filter(|other| is_replay_of(other, &stem)).map(|&other| other.clone()),
                );
            }
            taken.extend(own.iter().map(|file| file.shown.clone()));
            let label = plain_label(&author.unwrap_or(stem));
            self.bundles.push(Bundle { label, exported_as: file.path[0].clone(), files: own });
        }
        leave_out(files.iter().filter(|file| !taken.contains(&file.shown)), "nothing tells whose it is");
    }
}

/// Groups the names by task, and returns the largest group.
fn commonest(tasks_and_names: impl Iterator<Item = (String, String)>) -> Vec<String> {
    let mut by_task: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (task, name) in tasks_and_names {
        by_task.entry(task).or_default().insert(name);
    }
    by_task.into_values().max_by_key(BTreeSet::len).into_iter().flatten().collect()
}

/// A sketch, and those of the `spare` files that it names as its modules or its assets.
fn named_by(sketch: &Listed, spare: &[&Listed]) -> Vec<Listed> {
    let mut own = vec![sketch.clone()];
    let mut spare = spare.to_vec();
    let mut next = 0;
    while let Some(file) = own.get(next) {
        if stem_before(".rs", Path::new(&file.path[0])).is_some() {
            let text = read_source(&file.bytes).unwrap_or_default().to_lowercase();
            let is_named = |other: &mut &Listed| match stem_before(".rs", Path::new(&other.path[0])) {
                Some(module) => text.contains(&format!("mod {};", module.to_lowercase())),
                None => text.contains(&format!("{}\"", other.path[0].to_lowercase())),
            };
            own.extend(spare.extract_if(.., is_named).cloned());
        }
        next += 1;
    }
    own
}

/// Is `file` a replay of `sketch`? F8 saves a replay of `pong` as `pong-1.replay`.
fn is_replay_of(file: &Listed, sketch: &str) -> bool {
    let stem = stem_before(".replay", Path::new(&file.path[0]));
    stem.is_some_and(|stem| stem == sketch || stem.rsplit_once('-').is_some_and(|(name, _)| name == sketch))
}

/// Prints a warning for each file, with the reason why it is left out.
pub fn leave_out<'a>(files: impl IntoIterator<Item = &'a Listed>, reason: &str) {
    for file in files.into_iter().filter(|file| file.is_file()) {
        warn(&format!("{} is left out, as {reason}", file.shown));
    }
}
