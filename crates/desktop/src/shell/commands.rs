//! What the panel and the F keys ask for.

use super::Shell;
use super::builds::texts_of;
use super::inbox::Letter;
use crate::source;
use sketchcade_engine::native::capture::{keep, png};
use sketchcade_engine::native::pipe::Request;
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::session::errands::capture_name;
use sketchcade_engine::session::notice::{Notice, Topic};
use sketchcade_engine::session::opening::Edit;
use sketchcade_engine::session::pads::Pad;
use sketchcade_engine::session::protocol::Order;
use sketchcade_engine::session::supervisor::Event;
use std::thread::JoinHandle;

pub enum Command {
    Order(Order),
    SavePng,
    SaveGif,
    SaveReplay,
    SaveToSource,
    /// A number has been dragged. Holds the name of its file, and that file's new text.
    Drag(String, String),
    /// Ends a call that is taking long.
    Stop,
    /// What the gamepads are doing now.
    Pads(Vec<Pad>),
}

/// The state of the PNGs and GIFs that are being made.
#[derive(Default)]
pub struct Captures {
    /// The engine is making a GIF, for which it needs frames.
    pub is_filming: bool,
    /// The threads that are writing PNGs.
    pub writers: Vec<JoinHandle<()>>,
    /// The engine's answer about the captures at the end of the run.
    pub outcome: Option<Result<(), String>>,
}

impl Shell {
    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Stop if self.supervisor.is_slow() => self.handle(Event::Stop),
            Command::Stop => {}
            Command::Pads(pads) => self.handle(Event::Pads(pads)),
            Command::Order(order) => self.pass_on(order),
            Command::SavePng => self.save_png(),
            Command::SaveGif => {
                self.notices.show(Notice::new(Topic::File, "Making a GIF of the last ten seconds…"));
                self.send_to_current(&Request::Film);
                self.supervisor.refresh();
            }
            Command::SaveReplay => self.save_replay("", self.mirror().status.tick),
            Command::Drag(file, text) => {
                self.timings.begin("tweak");
                self.builds.drags.note(&self.builds.saved_texts, &file, &text);
                let mut texts = texts_of(&self.mirror().numbers.now);
                texts.insert(0, (file, text));
                self.handle(Event::Edited(texts, Edit::Quiet));
            }
            Command::SaveToSource => {
                let project = self.engines.project.as_deref();
                let outcome =
                    source::save_to_source(&mut self.supervisor.mirror, &self.builds.saved_texts, project);
                self.notices.add(Notice::new(Topic::Tweak, outcome));
            }
        }
    }

    fn pass_on(&mut self, order: Order) {
        match order {
            Order::ToggleFreeze | Order::StartAfresh | Order::Undo => self.notices.clear(),
            Order::Seek(_) | Order::Back => self.timings.begin("seek"),
            Order::Set(..) => self.timings.begin("tweak"),
            _ => {}
        }
        // A fresh start loads the files as the sketch has left them.
        if matches!(order, Order::StartAfresh) && self.engines.ledger.has_originals() {
            self.engines.ledger.forget_originals();
            self.send_to_current(&Request::Ledger(self.engines.ledger.clone()));
        }
        self.handle(Event::Order(order));
    }

    fn save_png(&mut self) {
        let name = capture_name(&self.mirror().description.name, &self.mirror().status.seed);
        let address = self.inbox.address.clone();
        let shown = self.picture.view();
        let picture = Pixmap::from_fn(shown.width, shown.height, |x, y| shown.pixels[y * shown.stride + x]);
        self.captures.writers.retain(|writer| !writer.is_finished());
        self.captures.writers.push(std::thread::spawn(move || {
            address.send_quietly(Letter::Notice(Notice::new(Topic::File, keep(&name, "png", png(&picture)))));
        }));
    }

    /// Saves the run up to tick `end`. The file's name is the sketch's name followed by `suffix`.
    pub(super) fn save_replay(&mut self, suffix: &str, end: u32) {
        if let Some(text) = self.mirror().replay(end) {
            let stem = format!("{}{suffix}", self.mirror().description.name);
            self.notices.add(Notice::new(Topic::File, keep(&stem, "replay", Ok(text.into()))));
        }
    }
}
