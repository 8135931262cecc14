//! `doctor`: is this machine ready for a class?

use crate::Result;
use crate::compile::program_in;
use crate::project::tool;
use sketchcade::internal::{NO_DISPLAY, NO_GRAPHICS, any_adapter, try_display, try_sound};
use sketchcade_engine::canvas::font::can_draw;
use std::process::ExitCode;

/// The build folder with every game in it, cargo's downloads, and room to spare.
const GIGABYTES_NEEDED: f64 = 2.0;

pub fn run() -> ExitCode {
    // Each with whether a class can do without it.
    let findings = [
        ("Rust", rust(), false),
        ("Linker", linker(), false),
        ("Disk", disk(), false),
        ("Display", try_display().map(|()| "a window can open".into()).map_err(|_| NO_DISPLAY.into()), false),
        ("Graphics", graphics(), false),
        ("Sound", sound(), true),
        ("Chinese", chinese(), true),
    ];
    for (part, finding, is_optional) in &findings {
        match finding {
            Ok(found) => println!("ok       {part:<9}{found}"),
            Err(advice) => {
                println!("{:<9}{part:<9}{advice}", if *is_optional { "lacking" } else { "PROBLEM" })
            }
        }
    }
    let is_ready = findings.iter().all(|(_, finding, is_optional)| finding.is_ok() || *is_optional);
    println!(
        "\n{}",
        if is_ready { "This machine is ready." } else { "Fix each PROBLEM, then run this again." }
    );
    if is_ready { ExitCode::SUCCESS } else { ExitCode::FAILURE }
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
    let (found, needed) = (said.split(' ').nth(1).unwrap_or("none"), env!("CARGO_PKG_RUST_VERSION"));
    let numbers =
        |version: &str| version.split('.').map_while(|part| part.parse().ok()).collect::<Vec<u32>>();
    match numbers(found) >= numbers(needed) {
        true => Ok(format!("version {found}")),
        false => Err(format!(
            "this is version {found}, and {needed} or later is needed. Run `rustup update stable`."
        )),
    }
}

fn linker() -> Result<String> {
    let link = || {
        let folder = tempfile::tempdir()?;
        let source = folder.path().join("empty.rs");
        std::fs::write(&source, "fn main() {}")?;
        tool("rustc").arg(source).arg("-o").arg(program_in(folder.path(), "empty")).output()
    };
    if link().is_ok_and(|output| output.status.success()) {
        return Ok("an empty program builds".into());
    }
    let fix = for_this_system(
        "Run `sudo apt install build-essential` or `sudo dnf install gcc`.",
        "Run `xcode-select --install`.",
        "Install Visual Studio's Build Tools, with \"Desktop development with C++\".",
    );
    Err(format!("an empty program does not build. {fix}"))
}

fn disk() -> Result<String> {
    let free = fs4::available_space(".").map_err(|cause| format!("cannot measure the free space: {cause}"))?
        as f64
        / 1e9;
    match free >= GIGABYTES_NEEDED {
        true => Ok(format!("{free:.1} GB free")),
        false => Err(format!(
            "{free:.1} GB is free, and a first build needs {GIGABYTES_NEEDED}. Free some, or set CARGO_TARGET_DIR to a folder on another disk."
        )),
    }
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
