//! Building with cargo.

use super::report::{Report, json_lines, sources_in};
use super::{Platform, page};
use crate::Result;
use crate::advice::Advice;
use crate::process::{self, Limits};
use crate::project::{Project, tool};
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

pub fn command(project: &Project, platform: Platform, verb: &str) -> Command {
    let mut cargo = tool("cargo");
    cargo.args([verb, "--message-format", "json"]).current_dir(&project.root);
    if platform == Platform::Page {
        page::configure_cargo(&mut cargo);
    }
    cargo
}

/// Gives cargo's JSON, and what the compiler said in it. Cargo's progress goes to the terminal.
pub fn run(cargo: Command, must_stop: &dyn Fn() -> bool) -> Result<(Vec<Value>, Report), Advice> {
    let root = cargo.get_current_dir().map(PathBuf::from).unwrap_or_default();
    let outcome = process::run_until(cargo, &Limits::NONE, &mut |_| must_stop())?;
    let report = Report::read(&outcome.out);
    if outcome.has_succeeded() {
        return Ok((json_lines(&outcome.out).collect(), report));
    }
    let unexplained = || "cargo could not build it; the terminal says why".to_string().into();
    Err(report.first_error(&sources_in(&root)).unwrap_or_else(unexplained))
}

pub fn program_of(report: &[Value]) -> Result<PathBuf> {
    let program = report.iter().find_map(|line| line["executable"].as_str());
    program.map(PathBuf::from).ok_or("cargo built no program".into())
}
