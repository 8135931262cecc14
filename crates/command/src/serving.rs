//! The commands that serve pages or make the manual. Their server is the crate `sketchcade-studio`, which is
//! built on first use.

use crate::Result;
use crate::compile::{Platform, cargo, page};
use crate::project::Project;
use clap::{Args, Parser};
use sketchcade_engine::native::options::Options;
use sketchcade_engine::session::opening::Opening;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

/// The server's entry point.
pub type Serve = fn(Job) -> Result<ExitCode>;

pub enum Service {
    Studio,
    Class(PathBuf),
    /// `watch --web`: serves this sketch's game, with no editor or lessons.
    Watch(String, Box<Opening>),
}

/// What the command asks of the server's crate.
pub enum Job {
    Serve(Service, Address),
    /// Writes a static site into this folder, with these games.
    Site(PathBuf, Vec<String>),
}

#[derive(Args)]
pub struct Address {
    /// The port to listen on. 0 takes any that is free
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Where a proxy or a cloud editor shows that port, as in `https://example.org`
    #[arg(long, value_name = "ADDRESS")]
    pub origin: Option<String>,
}

/// Serves a sketch to a browser on this machine, and follows each save.
#[derive(Parser)]
struct WatchOptions {
    /// In a browser, not a window
    #[arg(long)]
    web: bool,
    #[command(flatten)]
    address: Address,
    #[command(flatten)]
    run: Options,
}

pub fn watch(name: &str, options: &[OsString], serve: Option<Serve>) -> Result<ExitCode> {
    let command = OsString::from(format!("sketchcade watch {name}"));
    let WatchOptions { address, run, .. } = WatchOptions::parse_from([&command].into_iter().chain(options));
    if run.headless || run.tweaks || run.timings || run.record.is_some() || !run.captures.is_empty() {
        return Err("with --web, the options of a run are --seed, --set, --replay, --demo, --at, --ticks and --mute. \
            The page's panel saves replays and pictures."
            .into());
    }
    Project::required()?.source_of(name)?;
    start(Job::Serve(Service::Watch(name.into(), Box::new(run.opening()?)), address), serve)
}

/// Runs the job if this program includes the server. Otherwise builds `sketchcade-studio`, and runs it with
/// the same arguments.
pub fn start(job: Job, serve: Option<Serve>) -> Result<ExitCode> {
    if let Some(serve) = serve {
        return serve(job);
    }
    page::check_target()?;
    let library = Project::library()?;
    let here = Project::here()?;
    let project = here.as_ref().unwrap_or(&library);
    let mut cargo = cargo::command(&library, Platform::Desktop, "build");
    cargo.args(["--features", "studio", "--bin", "sketchcade-studio", "--target-dir"]).arg(&project.target);
    let mut server = Command::new(cargo::program_of(&cargo::run(cargo, &|| false)?.0)?);
    server.args(std::env::args_os().skip(1));
    hand_over(server).map_err(|cause| format!("cannot start the server: {cause}"))
}

/// Replaces this process with the server, so that killing the command cannot leave the server running.
#[cfg(unix)]
fn hand_over(mut server: Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(&mut server))
}

/// Runs the server as a child. Ctrl-C reaches both processes, as they share a console.
#[cfg(not(unix))]
fn hand_over(mut server: Command) -> std::io::Result<ExitCode> {
    Ok(ExitCode::from(server.status()?.code().unwrap_or(1) as u8))
}
