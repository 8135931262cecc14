//! Keeps the file of `--record` up to date, so that it outlasts a shell that is killed.

use sketchcade_engine::session::mirror::Mirror;
use sketchcade_engine::system::files::write_whole;
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const SHORTEST_GAP: Duration = Duration::from_millis(500);
/// A very long recording is written less often, so that making its text takes at most one part in this many
/// of the window's time.
const SHARE_OF_TIME: u32 = 50;

pub struct Recording {
    path: PathBuf,
    due: Instant,
    written: String,
    writer: Option<JoinHandle<()>>,
}

impl Recording {
    pub fn new(path: PathBuf) -> Recording {
        Recording { path, due: Instant::now() + SHORTEST_GAP, written: String::new(), writer: None }
    }

    pub fn write_when_due(&mut self, mirror: &Mirror) {
        let began = Instant::now();
        if began < self.due || self.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return;
        }
        if let Some(text) = mirror.replay(mirror.last_tick()).filter(|text| *text != self.written) {
            self.written.clone_from(&text);
            let path = self.path.clone();
            // An error is ignored here, because `finish` writes the same file and reports the cause.
            self.writer = Some(std::thread::spawn(move || drop(write_whole(&path, text.as_bytes()))));
        }
        self.due = began + SHORTEST_GAP.max(began.elapsed() * SHARE_OF_TIME);
    }

    pub fn finish(self, mirror: &Mirror) -> Result<(), String> {
        self.writer.map(JoinHandle::join);
        match mirror.replay(mirror.last_tick()) {
            Some(text) => write_whole(&self.path, text.as_bytes()),
            None => Ok(()),
        }
    }
}
