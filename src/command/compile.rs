//! Building a sketch with cargo, or one loose file with rustc, and reading what they say.

use crate::Result;
use crate::project::{Project, tool};
use serde_json::Value;
use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What the compiler said.
#[derive(Default)]
pub struct Report {
    /// Every warning and error, as a terminal shows them.
    pub text: String,
    /// The first error in a line, with its file and line number.
    pub first_error: Option<String>,
}

impl Report {
    /// Reads rustc's JSON, which cargo passes on inside its own.
    pub fn read(output: &str) -> Report {
        let mut report = Report::default();
        for line in json_lines(output) {
            let said = if line["reason"] == "compiler-message" { &line["message"] } else { &line };
            report.text += said["rendered"].as_str().unwrap_or("");
            if said["level"] == "error" && report.first_error.is_none() {
                report.first_error = Some(in_a_line(said));
            }
        }
        report
    }
}

fn in_a_line(error: &Value) -> String {
    let message = error["message"].as_str().unwrap_or("error");
    let mut spans = error["spans"].as_array().into_iter().flatten();
    let Some(mut span) = spans.find(|span| span["is_primary"] == true) else { return message.into() };
    let label = span["label"]
        .as_str()
        .filter(|label| label.starts_with("expected"))
        .map_or(String::new(), |label| format!(": {label}"));
    // An error inside one of the library's macros belongs to the line that used it.
    while span["expansion"].is_object() {
        span = &span["expansion"]["span"];
    }
    format!("{}:{}: {message}{label}", span["file_name"].as_str().unwrap_or(""), span["line_start"])
}

fn json_lines(output: &str) -> impl Iterator<Item = Value> {
    output.lines().filter_map(|line| serde_json::from_str(line).ok())
}

/// Cargo's progress and the compiler's messages go to the terminal. An error is the first of those.
fn cargo_build(project: &Project, what: &[&str]) -> Result<Vec<Value>> {
    let mut cargo = tool("cargo");
    cargo.args(["build", "--message-format", "json"]).args(what).current_dir(&project.root);
    let mut said = String::new();
    let mut build = || {
        let mut child = cargo.stdout(Stdio::piped()).spawn()?;
        for line in child.stdout.take().into_iter().flat_map(|out| BufReader::new(out).lines()) {
            let line = line? + "\n";
            // At once, so that an error comes before cargo's remark that there was one.
            eprint!("{}", Report::read(&line).text);
            said += &line;
        }
        child.wait()
    };
    match build().map_err(|cause| format!("cannot run cargo: {cause}"))?.success() {
        true => Ok(json_lines(&said).collect()),
        false => Err(Report::read(&said)
            .first_error
            .unwrap_or("cargo could not build it; the terminal says why".into())),
    }
}

/// The program, and whether it is any newer than before.
pub fn build_sketch(project: &Project, name: &str) -> Result<(PathBuf, bool)> {
    let lines = cargo_build(project, &["--bin", name])?;
    let built =
        lines.iter().find_map(|line| Some((line["executable"].as_str()?.into(), line["fresh"] == false)));
    built.ok_or(format!("cargo built no program called `{name}`"))
}

/// Builds files that are no part of the project, so a half-done one breaks nothing else.
pub struct LooseCompiler {
    root: PathBuf,
    library: Vec<OsString>,
}

impl LooseCompiler {
    /// Builds the library first, if that is needed.
    pub fn new(project: &Project) -> Result<LooseCompiler> {
        let mut library: Vec<OsString> = Vec::new();
        for line in cargo_build(project, &["--package", "sketchcade", "--lib"])? {
            let texts = |field: &str| line[field].as_array().into_iter().flatten().filter_map(Value::as_str);
            library.extend(texts("linked_paths").map(|path| format!("-L{path}").into()));
            for rlib in texts("filenames")
                .filter(|file| line["target"]["name"] == "sketchcade" && file.ends_with(".rlib"))
            {
                let folder = Path::new(rlib).parent().unwrap_or(Path::new("."));
                library.push(format!("--extern=sketchcade={rlib}").into());
                library.extend(
                    [folder, &folder.join("deps")].map(|at| format!("-Ldependency={}", at.display()).into()),
                );
            }
        }
        Ok(LooseCompiler { root: project.root.clone(), library })
    }

    /// Its standard error is for [`Report::read`].
    pub fn command(&self, source: &Path, program: &Path) -> Command {
        let mut rustc = tool("rustc");
        rustc.args(["--edition=2024", "--crate-name=sketch", "--error-format=json", "-Cstrip=debuginfo"]);
        rustc
            .args(&self.library)
            .arg("-o")
            .arg(program)
            .arg(source.strip_prefix(&self.root).unwrap_or(source));
        // `tweaks!` notes the variable, so that Save finds the file.
        rustc.current_dir(&self.root).env("CARGO_MANIFEST_DIR", &self.root);
        rustc
    }
}

/// Where a sketch's program goes in a folder. A sketch takes its name from its file.
pub fn program_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}
