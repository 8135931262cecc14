//! `doctor`: is this machine ready for a class?

use crate::Result;
use crate::compile::{Compiler, Platform, page, program_called};
use crate::course::Exercise;
use crate::course::judge::Judge;
use crate::project::{Project, tool};
use sketchcade_desktop::{NO_DISPLAY, NO_GRAPHICS, any_adapter, try_display, try_sound};
use sketchcade_engine::canvas::font::can_draw;
use sketchcade_engine::runtime::calls::catch;
use sketchcade_engine::runtime::failure::Cause;
use sketchcade_engine::runtime::typo::Typo;
use std::path::Path;
use std::process::{Command, ExitCode};

/// Enough for the build folder with every game in it and cargo's downloads, with room to spare.
const GIGABYTES_NEEDED: f64 = 2.0;

/// Windows's `ERROR_SYSTEM_INTEGRITY_POLICY_VIOLATION`.
const BLOCKED_BY_APP_CONTROL: i32 = 4551;

const GATEKEEPER: &str = ". Gatekeeper checks each new program, which slows every edit, unless your terminal is \
    listed in System Settings, under Privacy & Security and Developer Tools.";

/// Tests one part of the machine. `Ok` says what it found, and `Err` gives advice.
type Probe = fn() -> Result<String>;

#[derive(PartialEq)]
enum Need {
    Required,
    Optional,
}

/// The exercise comes last, as it may wait for a first build.
const PARTS: [(&str, Probe, Need); 9] = [
    ("Rust", rust, Need::Required),
    ("Linker", linker, Need::Required),
    ("Disk", disk, Need::Required),
    ("Display", display, Need::Required),
    ("Graphics", graphics, Need::Required),
    ("Sound", sound, Need::Optional),
    ("Chinese", chinese, Need::Optional),
    ("Web", web, Need::Optional),
    ("Exercise", exercise, Need::Required),
];

pub fn run() -> ExitCode {
    let mut is_ready = true;
    for (part, probe, need) in PARTS {
        match try_probe(probe) {
            Ok(found) => println!("ok       {part:<9}{found}"),
            Err(advice) if need == Need::Optional => println!("lacking  {part:<9}{advice}"),
            Err(advice) => {
                println!("PROBLEM  {part:<9}{advice}");
                is_ready = false;
            }
        }
    }
    if is_ready {
        println!("\nThis machine is ready.");
        ExitCode::SUCCESS
    } else {
        println!("\nFix each PROBLEM, then run this again.");
        ExitCode::FAILURE
    }
}

/// Turns a panic into advice. Libraries panic on a broken driver or font, which `doctor` has to report.
fn try_probe(probe: Probe) -> Result<String> {
    match catch(probe) {
        Ok(finding) => finding,
        Err(Cause::Panic { message, .. } | Cause::Refusal(Typo { message, .. }, _)) => {
            Err(format!("trying it failed: {message}"))
        }
        Err(_) => Err("trying it failed".into()),
    }
}

fn for_this_system(linux: &'static str, macos: &'static str, windows: &'static str) -> &'static str {
    match std::env::consts::OS {
        "macos" => macos,
        "windows" => windows,
        _ => linux,
    }
}

fn rust() -> Result<String> {
    let output = tool("rustc").arg("--version").output();
    let output = output.map_err(
        |_| "there is no `rustc` here. Install Rust from https://rustup.rs, then open a new terminal.",
    )?;
    let said = String::from_utf8_lossy(&output.stdout);
    let found = said.split(' ').nth(1).unwrap_or("none");
    let needed = env!("CARGO_PKG_RUST_VERSION");
    let numbers =
        |version: &str| version.split('.').map_while(|part| part.parse().ok()).collect::<Vec<u32>>();
    if numbers(found) >= numbers(needed) {
        Ok(format!("version {found}"))
    } else {
        Err(format!("this is version {found}, and {needed} or later is needed. Run `rustup update stable`."))
    }
}

fn linker() -> Result<String> {
    // Use the folder where sketches are built, as a lab may forbid running programs from the temporary
    // folder.
    let folder = match Project::here() {
        Ok(Some(project)) => project.scratch()?,
        _ => tempfile::tempdir().map_err(|cause| format!("cannot make a folder: {cause}"))?,
    };
    let source = folder.path().join("empty.rs");
    let program = program_called("empty", folder.path());
    std::fs::write(&source, "fn main() {}").map_err(|cause| format!("cannot write a file: {cause}"))?;
    let built = tool("rustc").arg(source).arg("-o").arg(&program).output();
    if built.is_ok_and(|output| output.status.success()) {
        return try_running(&program);
    }
    let fix = for_this_system(
        "Run `sudo apt install build-essential` or `sudo dnf install gcc`.",
        "Run `xcode-select --install`.",
        "Install Visual Studio's Build Tools, with \"Desktop development with C++\". That needs an administrator.",
    );
    Err(format!("an empty program does not build. {fix}"))
}

fn try_running(program: &Path) -> Result<String> {
    let cause = match Command::new(program).status() {
        Ok(status) if status.success() => {
            let note = if cfg!(target_os = "macos") { GATEKEEPER } else { "" };
            return Ok(format!("an empty program builds and runs{note}"));
        }
        Ok(status) => status.to_string(),
        Err(cause) if cause.raw_os_error() == Some(BLOCKED_BY_APP_CONTROL) => {
            return Err("Smart App Control, or the school's App Control policy, blocks each program that Rust builds. \
                Ask whoever looks after this machine. Its setting is in Windows Security, under App & browser control."
                .into());
        }
        Err(cause) => cause.to_string(),
    };
    Err(format!(
        "an empty program builds, but does not run: {cause}. Ask whoever looks after this machine to allow \
        programs in {}.",
        program.ancestors().nth(2).unwrap_or(program).display()
    ))
}

fn disk() -> Result<String> {
    let free = fs4::available_space(".").map_err(|cause| format!("cannot measure the free space: {cause}"))?
        as f64
        / 1e9;
    if free >= GIGABYTES_NEEDED {
        Ok(format!("{free:.1} GB free"))
    } else {
        Err(format!(
            "{free:.1} GB is free, and a first build needs {GIGABYTES_NEEDED}. Free some, or set CARGO_TARGET_DIR to a folder on another disk."
        ))
    }
}

fn display() -> Result<String> {
    try_display().map_err(|_| NO_DISPLAY)?;
    Ok("a window can open".into())
}

fn graphics() -> Result<String> {
    let info = any_adapter().ok_or(NO_GRAPHICS)?.get_info();
    Ok(format!("{}, through {:?}", info.name, info.backend))
}

fn sound() -> Result<String> {
    let fix = for_this_system(
        "Plug in speakers, and check that PipeWire or PulseAudio is running.",
        "Choose an output in System Settings, under Sound.",
        "Choose an output in Settings, under System and Sound.",
    );
    try_sound().map_err(|cause| format!("games will be silent: {cause}. {fix}"))
}

fn chinese() -> Result<String> {
    if "得分".chars().all(can_draw) {
        return Ok("a font has its letters".into());
    }
    let fix = for_this_system(
        "Run `sudo apt install fonts-noto-cjk` or `sudo dnf install google-noto-sans-cjk-fonts`.",
        "Download PingFang SC in Font Book.",
        "In Settings, under Optional features, add \"Chinese (Simplified) Supplemental Fonts\".",
    );
    Err(format!("no font has its letters. {fix}"))
}

fn web() -> Result<String> {
    page::check_target().map_err(|advice| {
        format!("{advice} It is part of a teacher's set-up, as `grade` and `gallery` need it too.")
    })?;
    Ok("Rust can build for `web`, `grade` and `gallery`".into())
}

/// Builds and judges the first exercise's solution, as `check` would. It does not change the student's
/// progress.
fn exercise() -> Result<String> {
    let project = match Project::here()? {
        Some(project) if !project.exercise_names().is_empty() => project,
        _ => Project::library()?,
    };
    let exercises = Exercise::all(&project)?;
    let solution_of = |exercise: &Exercise| {
        let [_, solution] = Exercise::teachers_files(&project, &exercise.name);
        solution
    };
    let exercise = exercises.iter().find(|exercise| solution_of(exercise).is_file());
    let exercise = exercise.ok_or("lessons/solutions has no solution to try")?;
    let compiler = Compiler::new(&project, Platform::Desktop)?;
    let verdict = Judge::once(&project, &compiler, exercise, &solution_of(exercise))?;
    if verdict.is_pass() {
        Ok(format!("the solution of `{}` builds and passes", exercise.name))
    } else {
        Err(format!("the solution of `{}` does not pass: {}", exercise.name, verdict.detail))
    }
}
