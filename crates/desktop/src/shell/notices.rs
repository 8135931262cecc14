//! Short messages for the window and the terminal.

use sketchcade_engine::session::notice::{Notice, Remedy, Topic};
use std::collections::VecDeque;
use std::io::Write;
use std::time::{Duration, Instant};

/// The window shows one notice at a time.
#[derive(Default)]
pub struct Notices {
    /// The queue of notices. The one at the front is on screen.
    waiting: VecDeque<Notice>,
    showing_since: Option<Instant>,
}

/// Prints a line, and ignores errors. If the terminal has been closed, a panic here would lose the files that
/// are still to be written.
pub fn print(line: &str) {
    writeln!(anstream::stderr(), "{line}").ok();
}

impl Notices {
    /// Shows a notice, and prints it too if it belongs in a log.
    pub fn add(&mut self, mut notice: Notice) {
        notice.text += match notice.remedy {
            Some(Remedy::StartAfresh) => " F5 starts again.",
            Some(Remedy::Undo) => " F9 brings it back.",
            None => "",
        };
        if notice.belongs_in_log() {
            print(&notice.text);
        }
        self.show(notice);
    }

    /// Shows a notice for as long as it takes to read. It replaces earlier notices, except that it queues
    /// behind up to two notices about files.
    pub fn show(&mut self, notice: Notice) {
        let showing = self.waiting.front().cloned();
        self.waiting.retain(|earlier| earlier.topic == Topic::File);
        self.waiting.truncate(2);
        if self.waiting.front() != showing.as_ref() || self.waiting.is_empty() {
            self.showing_since = Some(Instant::now());
        }
        self.waiting.push_back(notice);
    }

    /// Returns a function that adds each text as a notice about a file.
    pub fn about_files(&mut self) -> impl FnMut(String) {
        |text| self.add(Notice::new(Topic::File, text))
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    /// Goes on to the next notice, if there has been time to read this one.
    pub fn move_on(&mut self) {
        let Some((notice, since)) = self.waiting.front().zip(self.showing_since) else { return };
        if since.elapsed() > Duration::from_millis(1500 + 70 * notice.text.len().min(200) as u64) {
            self.waiting.pop_front();
            self.showing_since = Some(Instant::now());
        }
    }

    pub fn current(&self) -> Option<&Notice> {
        self.waiting.front()
    }
}
