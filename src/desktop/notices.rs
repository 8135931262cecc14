//! Short messages for the window, from this thread or any other.

use super::link::Message;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

pub struct Notices {
    /// Each with the time at which it goes.
    showing: Vec<(String, Instant)>,
    /// What `sketchcade watch` last said.
    pub build: Message,
    inbox: (Sender<String>, Receiver<String>),
}

impl Default for Notices {
    fn default() -> Notices {
        Notices { showing: Vec::new(), build: Message::Settled, inbox: channel() }
    }
}

impl Notices {
    /// Shows a message, and prints it too.
    pub fn say(&mut self, message: String) {
        eprintln!("{message}");
        self.show(message);
    }

    /// Shows a message for as long as it takes to read.
    pub fn show(&mut self, message: String) {
        let until = Instant::now() + Duration::from_millis(1500 + 70 * message.len().min(200) as u64);
        self.showing.drain(..self.showing.len().saturating_sub(3));
        self.showing.push((message, until));
    }

    pub fn sender(&self) -> Sender<String> {
        self.inbox.0.clone()
    }

    pub fn refresh(&mut self) {
        while let Ok(message) = self.inbox.1.try_recv() {
            self.say(message);
        }
        self.showing.retain(|(_, until)| Instant::now() < *until);
    }

    /// Each message, and whether it is an error.
    pub fn all(&self) -> impl Iterator<Item = (String, bool)> {
        let error = if let Message::Failed(error) = &self.build { Some((error.clone(), true)) } else { None };
        error.into_iter().chain(self.showing.iter().map(|(message, _)| (message.clone(), false)))
    }
}
