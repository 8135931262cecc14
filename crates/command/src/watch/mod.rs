//! `watch`: one window for the whole sitting, in which each new build takes over the run.

mod builder;
mod live_copy;

use crate::Result;
use crate::project::{Project, shown};
use crate::saves::Saves;
use builder::{Builder, Flags};
use sketchcade_desktop::{Inbox, Shell, Watcher, show};
use sketchcade_engine::basics::TICKS_PER_SECOND;
use sketchcade_engine::native::options::Options;
use sketchcade_engine::session::description::Description;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;

pub fn run(name: &str, options: &[OsString]) -> Result<ExitCode> {
    let options =
        Options::read([format!("sketchcade watch {name}").into()].into_iter().chain(options.to_vec()))?;
    if options.headless || options.tweaks {
        return Err("`watch` needs a window; run the sketch itself for --headless and --tweaks".into());
    }
    let project = Project::required()?;
    let source = project.source_of(name)?;
    eprintln!("Watching {}. Close the window, or press Ctrl-C, to stop.", shown(&source));
    let (saves, inbox, flags) =
        (Saves::watch(&project.root, &source)?, Inbox::default(), Arc::<Flags>::default());
    let root = project.root.clone();
    let builder = Builder::new(project, name, source, saves, inbox.address.clone(), flags.clone())?;
    let thread = BuilderThread { root, flags, handle: Some(std::thread::spawn(move || builder.run())) };
    let mut shell =
        Shell::new(name, options, inbox, Some(Box::new(thread))).map_err(|stop| stop.to_string())?;
    // For the window that shows the error if the first build fails. A build that runs describes itself.
    shell.supervisor.mirror.description = Description {
        title: Some(format!("{name} - does not build yet")),
        size: [600, 400],
        frame_rate: TICKS_PER_SECOND,
        ..Description::default()
    };
    show(shell).map(|()| ExitCode::SUCCESS).map_err(|stop| stop.to_string())
}

struct BuilderThread {
    root: PathBuf,
    flags: Arc<Flags>,
    handle: Option<JoinHandle<()>>,
}

impl Watcher for BuilderThread {
    fn root(&self) -> PathBuf {
        self.root.clone()
    }

    fn ask_for_speed(&self) {
        self.flags.wants_speed.store(true, Relaxed);
    }
}

impl Drop for BuilderThread {
    fn drop(&mut self) {
        self.flags.must_stop.store(true, Relaxed);
        self.handle.take().map(JoinHandle::join);
    }
}
