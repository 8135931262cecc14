//! Reads what rustc and cargo say.

use crate::advice::{self, Advice, Diagnostic, ReadSource};
use crate::process::{Ending, Outcome};
use serde::Deserialize;
use serde_json::Value;
use sketchcade_engine::system::assets::BUILT_IN;
use sketchcade_engine::system::files::read_text;
use std::path::Path;
use walkdir::WalkDir;

/// rustc's codes for a crate, path, type, trait or method that it cannot find.
const UNKNOWN_NAME: [&str; 7] = ["E0405", "E0412", "E0425", "E0432", "E0433", "E0463", "E0599"];

/// What the compiler said.
#[derive(Default)]
pub struct Report {
    /// Every warning and error, as a terminal shows them.
    pub text: String,
    pub errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// Why the compiler failed, if that was not an error in the source.
    trouble: Option<&'static str>,
}

impl Report {
    /// Reads rustc's JSON, which cargo passes on inside its own.
    pub fn read(output: &str) -> Report {
        let mut report = Report::default();
        for line in json_lines(output) {
            let said = if line["reason"] == "compiler-message" { &line["message"] } else { &line };
            let Ok(diagnostic) = Diagnostic::deserialize(said) else { continue };
            report.text += diagnostic.rendered.as_deref().unwrap_or("");
            match &diagnostic.level[..] {
                "error" => report.errors.push(diagnostic),
                _ => report.warnings.push(diagnostic),
            }
        }
        report
    }

    /// As [`read`](Report::read). If the compiler failed, there is a [`first_error`](Report::first_error).
    pub fn of_rustc(outcome: &Outcome) -> Report {
        let trouble = match outcome.ending {
            Ending::Exited(Some(0)) => None,
            Ending::TimedOut => Some("the compiler ran out of time"),
            Ending::Flooded => Some("the compiler printed too much"),
            // Rust's runtime says this as it aborts, and gives no status of its own.
            _ if outcome.err.contains("memory allocation of") => Some("the compiler ran out of memory"),
            Ending::Exited(_) | Ending::Stopped => Some("the compiler stopped without naming an error"),
        };
        Report { trouble, ..Report::read(&outcome.err) }
    }

    pub fn has_built(&self) -> bool {
        self.errors.is_empty() && self.trouble.is_none()
    }

    /// Is an error about an unknown name, which the whole library or another crate may have?
    pub fn lacks_a_name(&self) -> bool {
        self.errors.iter().any(|error| UNKNOWN_NAME.contains(&error.code()))
    }

    /// Later errors often come from the first, so only that one is put into words.
    pub fn first_error(&self, read: &ReadSource) -> Option<Advice> {
        let advice = match self.errors.first() {
            Some(error) => advice::for_error(error, read),
            None => self.trouble?.to_string().into(),
        };
        Some(Advice { details: self.text.clone(), ..advice })
    }

    /// A likely mistake in a sketch that has compiled. `home` is the folder that holds `assets`.
    pub fn hint(&self, main_file: &str, home: &Path, read: &ReadSource) -> Option<Advice> {
        let folder = home.join("assets");
        let files = WalkDir::new(&folder).into_iter().flatten().filter(|file| file.file_type().is_file());
        let names = files
            .filter_map(|file| Some(file.path().strip_prefix(&folder).ok()?.to_str()?.replace('\\', "/")));
        let assets: Vec<String> = names.chain(BUILT_IN.map(|(name, _)| name.into())).collect();
        advice::hint(main_file, &self.warnings, &assets, read)
    }
}

/// Reads the files of a compiler that has run in `root`.
pub fn sources_in(root: &Path) -> impl Fn(&str) -> Option<String> {
    |name| read_text(&root.join(name)).ok()
}

pub fn json_lines(output: &str) -> impl Iterator<Item = Value> {
    output.lines().filter_map(|line| serde_json::from_str(line).ok())
}
