//! Who is in a class. All of it is in plain files in the class's folder, whose format `docs/studio.md` gives.

use crate::bench::Person;
use crate::desk::{Desk, put};
use crate::http::{Answered, not_found, refuse};
use crate::limits::MOST_STUDENTS;
use crate::workshop::PROGRESS_FILE;
use crate::{locked, now};
use base64::prelude::{BASE64_STANDARD, Engine};
use rand::Rng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sketchcade_command::Result;
use sketchcade_command::course::hand_ins::CLASS_FILE;
use sketchcade_command::new_file::is_windows_device;
use sketchcade_command::sandbox::files::{is_clutter, is_hidden, name_of};
use sketchcade_engine::system::asset_name::key;
use sketchcade_engine::system::files::read_text;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The version of the folder's format.
const VERSION: u32 = 1;
const STUDENT_FILE: &str = ".student.json";
/// The characters of a code. Look-alikes such as O and 0 are left out, and so are vowels, so that no code
/// spells a word.
const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXYZ23456789";
/// How many browsers a student can be signed in on.
const MOST_SESSIONS: usize = 6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    version: u32,
    /// Keeps this class's cookies apart from another's on the same machine.
    pub id: String,
    pub code: String,
    pub teacher_key: String,
    /// New students may join.
    pub is_open: bool,
    /// Every student gets a copy of these sketches, even a student who joins later.
    pub handed_out: Vec<HandOut>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HandOut {
    pub name: String,
    pub files: Vec<(String, String)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    /// What the student types to come back on another machine.
    pub key: String,
    /// The checksums of their browsers' cookies.
    sessions: Vec<String>,
}

pub struct Student {
    /// Also the name of their folder.
    pub name: String,
    pub record: Record,
    pub person: Arc<Person>,
}

pub struct Roster {
    pub folder: PathBuf,
    pub settings: Settings,
    pub students: Vec<Student>,
    exercises: Vec<String>,
    /// Keeps a second server out of the folder.
    _lock: fs::File,
}

pub fn new_secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

fn new_code() -> String {
    (0..6).map(|_| char::from(CODE_LETTERS[rand::thread_rng().gen_range(0..CODE_LETTERS.len())])).collect()
}

/// A secret's SHA-256. Secrets are compared by digest, so that the time a comparison takes reveals nothing about them.
pub fn digest(secret: &str) -> String {
    BASE64_STANDARD.encode(Sha256::digest(secret))
}

/// Does `typed` match `code`? Letter case, spaces and hyphens are ignored, and the full-width characters of a
/// Chinese or Japanese keyboard are accepted.
pub fn is_code(typed: &str, code: &str) -> bool {
    let narrow = |letter| {
        if ('！'..='～').contains(&letter) { char::from_u32(letter as u32 - 0xFEE0) } else { Some(letter) }
    };
    let plain: String = typed.chars().filter_map(narrow).filter(char::is_ascii_alphanumeric).collect();
    digest(&plain.to_uppercase()) == digest(code)
}

/// A name as it is stored, which suits a folder on every system.
pub fn tidy_name(typed: &str) -> Answered<String> {
    let name = typed.replace('’', "'").replace('.', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let is_allowed = |letter: char| {
        !letter.is_control() && (!letter.is_ascii() || letter.is_alphanumeric() || " -'".contains(letter))
    };
    let is_invisible = |letter: char| matches!(letter, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}');
    if !name.starts_with(char::is_alphanumeric)
        || !name.chars().all(is_allowed)
        || name.contains(is_invisible)
        || name.chars().count() > 40
    {
        return Err(refuse(400, "A name has up to 40 letters, digits and spaces."));
    }
    let lower = name.to_lowercase();
    if is_windows_device(&lower) || is_clutter(&lower) {
        return Err(refuse(
            400,
            "A computer has its own use for that name. Add the first letter of your family name.",
        ));
    }
    Ok(name)
}

fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T> {
    serde_json::from_str(&read_text(file)?).map_err(|cause| format!("{} is damaged: {cause}", file.display()))
}

fn write_json(file: &Path, value: &impl Serialize) -> Result<()> {
    put(file, &serde_json::to_vec_pretty(value).map_err(|cause| cause.to_string())?)
}

impl Roster {
    pub fn open(folder: &Path, exercises: Vec<String>) -> Result<Roster> {
        let trouble = |cause: std::io::Error| format!("cannot use {}: {cause}", folder.display());
        fs::create_dir_all(folder).map_err(trouble)?;
        let folder = std::path::absolute(folder).map_err(trouble)?;
        let mut entries: Vec<PathBuf> =
            fs::read_dir(&folder).map_err(trouble)?.flatten().map(|entry| entry.path()).collect();
        entries.retain(|entry| !is_hidden(&name_of(entry)));
        let file = folder.join(CLASS_FILE);
        if !file.exists() && !entries.is_empty() {
            return Err(format!(
                "{} holds other files, and no {CLASS_FILE}. Choose a new folder for the class",
                folder.display()
            ));
        }
        let lock = fs::File::create(folder.join(".lock")).map_err(trouble)?;
        // Some network drives have no locks, which is no reason to refuse them.
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(format!("another `class` is serving {} already", folder.display()));
        }
        if !file.exists() {
            let id = new_secret()[..8].into();
            write_json(
                &file,
                &Settings {
                    version: VERSION,
                    id,
                    code: new_code(),
                    teacher_key: new_secret(),
                    is_open: true,
                    handed_out: Vec::new(),
                },
            )?;
        }
        if read_json::<serde_json::Value>(&file)?["version"].as_u64() > Some(VERSION.into()) {
            return Err(format!("{} is from a newer sketchcade. Update this one", folder.display()));
        }
        let mut roster =
            Roster { settings: read_json(&file)?, folder, students: Vec::new(), exercises, _lock: lock };
        for entry in entries.iter().filter(|entry| entry.is_dir()) {
            // A teacher may have added a folder, or copied a student's. It gets a key of its own.
            let record = read_json::<Record>(&entry.join(STUDENT_FILE)).ok();
            roster.seat(name_of(entry), record.filter(|record| roster.find(&record.id).is_err()))?;
        }
        Ok(roster)
    }

    fn seat(&mut self, name: String, record: Option<Record>) -> Result<&Student> {
        let folder = self.folder.join(&name);
        let is_new = record.is_none();
        let record = record.unwrap_or_else(|| Record {
            id: new_secret()[..12].into(),
            key: new_code(),
            sessions: Vec::new(),
        });
        if is_new {
            write_json(&folder.join(STUDENT_FILE), &record)?;
        }
        let progress = read_json(&folder.join(PROGRESS_FILE)).unwrap_or_default();
        let person =
            Person::new(record.id.clone(), Desk::of_student(folder, self.exercises.clone()), progress);
        self.students.push(Student { name, record, person });
        Ok(&self.students[self.students.len() - 1])
    }

    pub fn find(&self, id: &str) -> Answered<&Student> {
        self.students.iter().find(|student| student.record.id == id).ok_or_else(not_found)
    }

    pub fn named(&self, name: &str) -> Option<&Student> {
        self.students.iter().find(|student| key(&student.name) == key(name))
    }

    pub fn with_session(&self, token: &str) -> Option<&Student> {
        let digest = digest(token);
        self.students.iter().find(|student| student.record.sessions.contains(&digest))
    }

    pub fn add(&mut self, name: String) -> Answered<&Student> {
        if !self.settings.is_open {
            return Err(refuse(
                403,
                "This class takes no new students now. If you are in it, type your name as you did before.",
            ));
        }
        if self.students.len() >= MOST_STUDENTS {
            return Err(refuse(403, format!("This class is full. It can have {MOST_STUDENTS} students.")));
        }
        if self.folder.join(&name).exists() {
            return Err(refuse(409, "That name is taken. Add the first letter of your family name."));
        }
        let handed_out = self.settings.handed_out.clone();
        let student = self.seat(name, None)?;
        handed_out.iter().try_for_each(|sketch| sketch.give_to(&student.person))?;
        Ok(student)
    }

    /// Changes the settings, if they can be written.
    pub fn change(&mut self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let mut settings = self.settings.clone();
        change(&mut settings);
        write_json(&self.folder.join(CLASS_FILE), &settings)?;
        self.settings = settings;
        Ok(())
    }

    pub fn change_code(&mut self) -> Result<()> {
        self.change(|settings| settings.code = new_code())
    }

    fn change_record(&mut self, id: &str, change: impl FnOnce(&mut Record)) -> Answered<()> {
        let student =
            self.students.iter_mut().find(|student| student.record.id == id).ok_or_else(not_found)?;
        let mut record = student.record.clone();
        change(&mut record);
        write_json(&self.folder.join(&student.name).join(STUDENT_FILE), &record)?;
        student.record = record;
        // Wake the student's waiting pages, so that their next request is checked against the new record.
        student.person.change(|_| {});
        Ok(())
    }

    /// Starts a session, and returns the token for the browser's cookie.
    pub fn sign_in(&mut self, id: &str) -> Answered<String> {
        let token = new_secret();
        self.change_record(id, |record| {
            record.sessions.insert(0, digest(&token));
            record.sessions.truncate(MOST_SESSIONS);
        })?;
        Ok(token)
    }

    pub fn sign_out(&mut self, id: &str, token: &str) -> Answered<()> {
        self.change_record(id, |record| record.sessions.retain(|session| *session != digest(token)))
    }

    /// Gives a student another key, and signs them out everywhere.
    pub fn renew_key(&mut self, id: &str) -> Answered<()> {
        self.change_record(id, |record| (record.key, record.sessions) = (new_code(), Vec::new()))
    }

    pub fn rename(&mut self, id: &str, name: String) -> Answered<()> {
        if self.named(&name).is_some_and(|other| other.record.id != id) {
            return Err(refuse(409, "Another student has that name."));
        }
        self.move_folder(id, self.folder.join(&name))?;
        self.students
            .iter_mut()
            .filter(|student| student.record.id == id)
            .for_each(|student| student.name = name.clone());
        Ok(())
    }

    /// Removes a student from the class. Their folder is moved into `.removed`, and not deleted.
    pub fn remove(&mut self, id: &str) -> Answered<()> {
        let removed = self.folder.join(".removed");
        fs::create_dir_all(&removed).map_err(|cause| cause.to_string())?;
        self.move_folder(id, removed.join(format!("{} {}-{id}", self.find(id)?.name, now())))?;
        self.students.retain(|student| student.record.id != id);
        Ok(())
    }

    fn move_folder(&self, id: &str, to: PathBuf) -> Answered<()> {
        let person = &self.find(id)?.person;
        let mut desk = locked(&person.desk);
        fs::rename(&desk.root, &to)
            .map_err(|cause| format!("cannot move {}: {cause}", desk.root.display()))?;
        desk.root = to;
        person.change(|_| {});
        Ok(())
    }
}

impl HandOut {
    /// Copies the sketch to a student. If they have a sketch of this name already, the copy gets a numbered name.
    pub fn give_to(&self, person: &Person) -> Answered<()> {
        let mut desk = locked(&person.desk);
        let mut names =
            [self.name.clone()].into_iter().chain((2..).map(|number| format!("{}_{number}", self.name)));
        let name = names.find(|name| !desk.is_taken(name)).unwrap_or_default();
        desk.create(&name, &self.files)?;
        person.change(|_| {});
        Ok(())
    }
}
