//! Short messages for the window and the terminal.

use std::io::Write;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Notices {
    /// Each with the time at which it goes.
    showing: Vec<(String, Instant)>,
}

/// Prints a line. The terminal may have been closed, which must not cost the files still to write.
pub fn print(line: &str) {
    writeln!(anstream::stderr(), "{line}").ok();
}

impl Notices {
    /// Shows a message, and prints it too.
    pub fn say(&mut self, message: String) {
        print(&message);
        self.show(message);
    }

    /// Shows a message for as long as it takes to read.
    pub fn show(&mut self, message: String) {
        let until = Instant::now() + Duration::from_millis(1500 + 70 * message.len().min(200) as u64);
        let first_word = message.split(' ').next();
        // The latest rebuild, or the latest word on the sound, is all that matters.
        self.showing.retain(|(old, _)| first_word == Some("Saved") || old.split(' ').next() != first_word);
        self.showing.drain(..self.showing.len().saturating_sub(3));
        self.showing.push((message, until));
    }

    pub fn clear(&mut self) {
        self.showing.clear();
    }

    pub fn current(&self) -> impl Iterator<Item = &String> {
        self.showing.iter().filter(|(_, until)| Instant::now() < *until).map(|(message, _)| message)
    }
}
