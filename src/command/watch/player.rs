//! One build of the sketch, running in its window.

use crate::Result;
use crate::project::Project;
use sketchcade::internal::{Message};
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

pub const TIME_TO_ANSWER: Duration = Duration::from_secs(5);
/// For replaying a long run, or for writing a GIF at the end of one.
pub const TIME_TO_WORK: Duration = Duration::from_secs(120);

pub struct Player {
    child: Child,
    /// Holds a copy of the program, as Windows lets nobody rebuild one that is running.
    _folder: tempfile::TempDir,
}

impl Player {
    pub fn start(project: &Project, program: &Path, options: &[OsString], handover: &Path) -> Result<Player> {
        let folder = project.scratch()?;
        let copy = folder.path().join(program.file_name().unwrap_or_default());
        let mut command = Command::new(&copy);
        command.args(options).arg("--handover").arg(handover).env("CARGO_MANIFEST_DIR", &project.root);
        let child = std::fs::copy(program, &copy).and_then(|_| command.stdin(Stdio::piped()).spawn());
        Ok(Player {
            child: child.map_err(|cause| format!("cannot start the sketch: {cause}"))?,
            _folder: folder,
        })
    }

    /// A sketch that has gone cannot be told, which `exit_code` will show.
    pub fn tell(&mut self, message: &Message) {
        self.child
            .stdin
            .iter_mut()
            .for_each(|orders| drop(writeln!(orders, "{}", serde_json::json!(message))));
    }

    pub fn exit_code(&mut self) -> Option<ExitCode> {
        let status = self.child.try_wait().ok()??;
        Some(ExitCode::from(status.code().map_or(1, |code| code as u8)))
    }

    /// Asks it to write down its run, and says whether it did.
    pub fn hand_over(&mut self, file: &Path) -> bool {
        std::fs::remove_file(file).ok();
        self.tell(&Message::HandOver);
        wait_until(TIME_TO_ANSWER, || file.exists() || self.exit_code().is_some());
        file.exists()
    }

    /// Is it on screen in time? It removes the handover file once it is.
    pub fn appears(&mut self, file: &Path, time: Duration, mut should_give_up: impl FnMut() -> bool) -> bool {
        wait_until(time, || !file.exists() || self.exit_code().is_some() || should_give_up());
        !file.exists()
    }

    /// It may have a capture to finish first.
    pub fn retire(mut self) {
        self.tell(&Message::Retire);
        wait_until(TIME_TO_WORK, || self.exit_code().is_some());
    }

    pub fn kill(mut self) {
        self.child.kill().ok();
    }
}

impl Drop for Player {
    /// The end of its orders tells a sketch to finish.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        wait_until(TIME_TO_WORK, || self.exit_code().is_some());
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn wait_until(limit: Duration, mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() && began.elapsed() < limit {
        std::thread::sleep(Duration::from_millis(2));
    }
}
