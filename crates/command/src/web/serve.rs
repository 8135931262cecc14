//! `watch --web`: builds each save for a page that `server` serves.

use super::server::Server;
use super::{Subject, html};
use crate::Result;
use crate::compile::Effort;
use crate::project::{Project, shown};
use crate::saves::Saves;
use clap::Parser;
use sketchcade_engine::native::options::Options;
use std::ffi::OsString;
use std::process::ExitCode;

/// Serves a sketch to a browser on this machine, and follows each save.
#[derive(Parser)]
struct WebOptions {
    /// In a browser, not a window
    #[arg(long)]
    web: bool,
    /// Otherwise any that is free. Best scores belong to a port
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Where a cloud editor shows that port, as in https://example.org
    #[arg(long, value_name = "ADDRESS")]
    origin: Option<String>,
    #[command(flatten)]
    run: Options,
}

pub fn run(name: &str, options: &[OsString]) -> Result<ExitCode> {
    let command = OsString::from(format!("sketchcade watch {name}"));
    let WebOptions { port, origin, run, .. } = WebOptions::parse_from([&command].into_iter().chain(options));
    if run.headless || run.tweaks || run.timings || run.record.is_some() || !run.captures.is_empty() {
        return Err("with --web, the options of a run are --seed, --set, --replay, --demo, --at, --ticks and --mute. \
            The page's panel saves replays and pictures."
            .into());
    }
    let project = Project::required()?;
    let subject = Subject::find(&project, name)?;
    let mut saves = Saves::watch(&project.root, &subject.source)?;
    let server = Server::start(port, origin, html::live_page(name), &project.root, &run.opening()?)?;
    eprintln!("Watching {}. Press Ctrl-C to stop. Open this in your browser:", shown(&subject.source));
    println!("{}", server.address());
    loop {
        server.note_building();
        let built = subject.pack(&project, Effort::Quickest);
        saves.awaits_new_file = built.is_err();
        if let Ok(pack) = &built {
            saves.follow(&pack.sources);
        }
        // If another save is waiting, this build is already out of date, and is not shown.
        if !saves.is_pending() {
            if let Err(error) = &built {
                eprintln!("{error}\nWaiting for the next save.");
            }
            server.note_built(built.map_err(String::from));
        }
        while saves.next().is_none() {}
    }
}
