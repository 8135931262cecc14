//! The `sketchcade` command: everything that works on a sketch from outside it.
//!
//! The modules are public for the crate `sketchcade-studio`, and change without notice.

// anstream's printing macros replace the standard ones, which panic on a closed pipe.
#[macro_use]
extern crate anstream;

pub mod advice;
pub mod compile;
pub mod course;
mod doctor;
mod gallery;
pub mod new;
pub mod new_file;
mod origin;
pub mod playtest;
pub mod process;
pub mod project;
pub mod sandbox;
mod saves;
pub mod serving;
mod watch;
pub mod web;

use clap::{CommandFactory, Parser, Subcommand};
use project::Project;
use serving::{Address, Job, Serve, Service};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

/// Throughout this command, an error is a message for the user.
pub type Result<T, E = String> = std::result::Result<T, E>;

/// Processing-style sketches for teaching game programming.
#[derive(Parser)]
#[command(name = "sketchcade", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Opens the lessons, an editor and the game in one page, on this machine
    Studio(Address),
    /// Serves that page to a room. Students need only a browser
    Class {
        /// Holds the students' work. It is made if it is not there
        folder: PathBuf,
        #[command(flatten)]
        address: Address,
    },
    /// Runs a sketch or an exercise, and resumes it at the same tick after each save
    Watch {
        name: String,
        /// Options for the sketch, such as --seed 7. With --web it runs in your browser
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        options: Vec<OsString>,
    },
    /// Makes a sketch into one HTML file that plays in any browser
    Web {
        name: String,
        /// The file to write. Otherwise NAME.html
        #[arg(long, value_name = "FILE.html")]
        out: Option<PathBuf>,
    },
    /// Makes a new sketch. Outside a checkout, it makes a project for it too
    New {
        name: String,
        /// Begins from a copy of this sketch
        #[arg(long, value_name = "GAME")]
        from: Option<String>,
    },
    /// Begins one of the games that the lessons build step by step, or restores an exercise
    Start(course::start::Start),
    /// Plays replays against an exercise or a lesson's game. Alone, shows your progress and what is next
    Check {
        exercise: Option<String>,
        /// Judges this file in place of the one in lessons/exercises
        #[arg(long, requires = "exercise")]
        file: Option<PathBuf>,
    },
    /// Gives the next hint for an exercise or a lesson's game, or for the exercise that is next
    Hint {
        exercise: Option<String>,
        /// A step of the game. Otherwise the next
        step: Option<usize>,
    },
    /// Lets a robot play a sketch, to find a panic, an endless loop, a NaN or a list that only grows
    Playtest(playtest::Playtest),
    /// Makes the file with which students can check an exercise of yours without its solution
    HandOut { exercise: String },
    /// Marks a class's hand-ins. They run as WebAssembly, with no files and no network
    Grade {
        /// The folder or the zip from your learning platform
        folder: PathBuf,
        /// The exercises and the lessons' games to mark. Otherwise, each one that anybody handed in
        exercises: Vec<String>,
        /// The new file for the marks. Otherwise marks-1.csv, or the next free number
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
    },
    /// Makes a class's projects into a web site, with a card and a playable page for each
    Gallery {
        /// The folder or the zip from your learning platform
        folder: PathBuf,
        /// The folder for the site. Otherwise `gallery`
        #[arg(long, value_name = "FOLDER")]
        out: Option<PathBuf>,
    },
    /// Makes the games, the course and the manual into a web site with a search
    Docs {
        /// The folder for the site
        #[arg(long, value_name = "FOLDER", default_value = "site")]
        out: PathBuf,
        /// The sketches to make playable. Otherwise the course's eight games, or all of your own project's
        games: Vec<String>,
    },
    /// Checks that this machine is ready for a class, and says how to fix what is not
    Doctor,
}

/// Does what the command line asks. `source_folder` is where the crate `sketchcade` lay when it was built.
/// `serve` is the server, if this program has it.
pub fn run(source_folder: &'static str, serve: Option<Serve>) -> ExitCode {
    origin::set_source_folder(source_folder);
    let outcome = match Arguments::parse().command {
        None => introduce(),
        Some(Command::Studio(address)) => serving::start(Job::Serve(Service::Studio, address), serve),
        Some(Command::Class { folder, address }) => {
            serving::start(Job::Serve(Service::Class(folder), address), serve)
        }
        Some(Command::Watch { name, options }) if options.iter().any(|option| option == "--web") => {
            serving::watch(&name, &options, serve)
        }
        Some(Command::Watch { name, options }) => watch::run(&name, &options),
        Some(Command::Web { name, out }) => web::run(&name, out),
        Some(Command::New { name, from }) => new::run(&name, from.as_deref()),
        Some(Command::Start(start)) => course::start::run(start),
        Some(Command::Check { exercise, file }) => course::check::run(exercise.as_deref(), file),
        Some(Command::Hint { exercise, step }) => course::check::hint(exercise.as_deref(), step),
        Some(Command::Playtest(playtest)) => playtest::run(playtest),
        Some(Command::HandOut { exercise }) => course::judge::solution::hand_out(&exercise),
        Some(Command::Grade { folder, exercises, csv }) => course::grade::run(&folder, &exercises, csv),
        Some(Command::Gallery { folder, out }) => gallery::run(&folder, out),
        Some(Command::Docs { out, games }) => serving::start(Job::Site(out, games), serve),
        Some(Command::Doctor) => Ok(doctor::run()),
    };
    outcome.unwrap_or_else(|message| {
        eprintln!("error: {message}");
        ExitCode::from(2)
    })
}

fn introduce() -> Result<ExitCode> {
    let (project, how) = match Project::here()? {
        Some(project) => (Some(project), "with `cargo run --bin NAME`"),
        None => (Project::library().ok(), "by its name, once installed"),
    };
    if let Some(project) = project {
        println!("Sketches. Run one {how}:");
        for sketch in &project.sketches {
            println!("  {:<16}{}", sketch.name, sketch.summary());
        }
        println!();
    }
    print!("{}", Arguments::command().override_usage(format!("{} [COMMAND]", own_name())).render_help());
    Ok(ExitCode::SUCCESS)
}

/// How the user starts this command, for the commands that it suggests.
fn own_name() -> &'static str {
    let is_run_by_cargo = std::env::var("CARGO_PKG_NAME").is_ok_and(|package| package == "sketchcade");
    if is_run_by_cargo { "cargo run --" } else { "sketchcade" }
}
