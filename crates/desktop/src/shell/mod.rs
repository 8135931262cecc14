//! All of the shell except its window. It passes events to the supervisor, and carries out the effects that
//! the supervisor returns.

mod builds;
mod commands;
mod engine_process;
mod engines;
mod finishing;
pub mod inbox;
pub mod interrupt;
pub mod notices;
mod picture;
mod recording;
mod storage;
mod store;
mod timings;

use crate::sound::Speaker;
use builds::Builds;
pub use builds::Watcher;
use commands::Captures;
pub use commands::Command;
use engines::Engines;
use inbox::{Inbox, Letter};
use interrupt::Interrupt;
use notices::Notices;
use picture::Picture;
use recording::Recording;
use sketchcade_engine::State;
use sketchcade_engine::native::Stop;
use sketchcade_engine::native::options::Options;
use sketchcade_engine::native::pipe::{Answer, Request};
use sketchcade_engine::runtime::advice::{Place, Quote};
use sketchcade_engine::runtime::failure::Function;
use sketchcade_engine::session::mirror::Mirror;
use sketchcade_engine::session::notice::{Notice, Topic};
use sketchcade_engine::session::opening::Opening;
use sketchcade_engine::session::protocol::{Frame, Landmark, Needs, Order, Report, Watched};
use sketchcade_engine::session::supervisor::{Effect, EngineId, Event, Supervisor};
use sketchcade_engine::system::files::read_text;
use sketchcade_engine::system::identity::own_project;
use std::ops::Range;
use std::time::Duration;
use storage::Storage;
use timings::Timings;

pub struct Shell {
    pub options: Options,
    pub supervisor: Supervisor,
    pub watched: Vec<Watched>,
    pub landmarks: Vec<(u32, Landmark)>,
    /// A shape has been clicked, and the panel has yet to open for it.
    pub has_picked: bool,
    /// The source line that drew the shape that was clicked.
    pub lit_line: Option<Quote>,
    pub builds: Builds,
    pub notices: Notices,
    pub inbox: Inbox,
    /// The engine's last picture, and its rows that have changed since they were last taken.
    pub picture: Picture,
    pub changed_rows: Vec<Range<usize>>,
    pub timings: Timings,
    /// The line that the supervisor's alert is about.
    pub quote: Option<Quote>,
    pub watcher: Option<Box<dyn Watcher>>,
    /// Why the run is to end.
    pub ending: Option<WindowEnd>,
    engines: Engines,
    captures: Captures,
    speaker: Speaker,
    storage: Storage,
    recording: Option<Recording>,
    interrupt: Interrupt,
}

pub enum WindowEnd {
    Closed,
    /// The sketch called `exit`.
    Exit(i32),
    Refused(String),
}

impl Shell {
    pub fn new(
        name: &str,
        options: Options,
        inbox: Inbox,
        watcher: Option<Box<dyn Watcher>>,
    ) -> Result<Shell, Stop> {
        let mut notices = Notices::default();
        let mut engines = Engines::default();
        engines.project = watcher.as_ref().map(|watcher| watcher.root());
        let mut storage = Storage::new(name, engines.project.clone().or_else(own_project))?;
        let saved = storage.read_data(&mut notices.about_files());
        // Whoever uses `watch` or `cargo run` has the source at hand.
        let hints = watcher.is_some() || std::env::var_os("CARGO_MANIFEST_DIR").is_some();
        let opening = Opening { saved, hints, ..options.opening()? };
        let (sender, sound_notices) = std::sync::mpsc::channel::<String>();
        let address = inbox.address.clone();
        std::thread::spawn(move || {
            sound_notices
                .iter()
                .for_each(|text| address.send(Letter::Notice(Notice::new(Topic::Speaker, text))))
        });
        let mut timings = Timings::default();
        timings.are_printed = options.timings;
        Ok(Shell {
            supervisor: Supervisor::new(opening, watcher.is_some()),
            recording: options.record.clone().map(Recording::new),
            options,
            watched: Vec::new(),
            landmarks: Vec::new(),
            has_picked: false,
            lit_line: None,
            builds: Builds::default(),
            notices,
            inbox,
            picture: Picture::default(),
            changed_rows: Vec::new(),
            timings,
            quote: None,
            watcher,
            ending: None,
            engines,
            captures: Captures::default(),
            speaker: Speaker::new(sender),
            storage,
            interrupt: Interrupt::listen(),
        })
    }

    pub fn mirror(&self) -> &Mirror {
        &self.supervisor.mirror
    }

    /// Handles all the letters in the inbox. If there are none, it waits for one for up to `patience`.
    pub fn listen(&mut self, patience: Duration) {
        let mut next = self.inbox.letters.recv_timeout(patience).ok();
        while let Some(letter) = next {
            self.read(letter);
            next = self.inbox.letters.try_recv().ok();
        }
        let process = self.supervisor.engine().and_then(|id| self.engines.processes.get_mut(&id));
        let running = process.and_then(|process| process.running());
        self.handle(Event::Running(running.map(|(call, time)| (call, time.as_millis() as u32))));
        if self.supervisor.is_slow() {
            self.speaker.set_music(None);
        }
        self.keep_files_up_to_date();
        self.notices.move_on();
        self.quote_the_alert();
        if self.interrupt.is_raised() {
            self.ending.get_or_insert(WindowEnd::Closed);
        }
    }

    /// True once the engine has described the sketch, and has gone past `main` into the sketch's other functions.
    pub fn has_begun(&self) -> bool {
        let mut processes = self.engines.processes.values();
        let is_past_main = processes.any(|process| process.memory.activity().call.function != Function::Main);
        !self.mirror().description.name.is_empty() && (self.mirror().has_recording() || is_past_main)
    }

    /// True if the engine needs a frame even though no tick is due.
    pub fn has_work(&self) -> bool {
        self.supervisor.has_work() || self.captures.is_filming
    }

    pub fn order_frame(&mut self, frame: Frame) {
        self.timings.note_frame_ordered();
        self.handle(Event::Order(Order::Frame(frame)));
    }

    fn quote_the_alert(&mut self) {
        let place = self.supervisor.alert().and_then(|alert| alert.place);
        if place.as_ref() != self.quote.as_ref().map(|quote| &quote.place) {
            self.quote = place.and_then(|place| self.quote_at(place));
        }
    }

    fn quote_at(&self, place: Place) -> Option<Quote> {
        let root = self.engines.project.clone().or_else(own_project)?;
        Quote::at(&read_text(&root.join(&place.file)).ok()?, place, usize::MAX)
    }

    fn keep_files_up_to_date(&mut self) {
        let Mirror { status, keeper, .. } = &mut self.supervisor.mirror;
        let news = self.storage.store_when_due(status, keeper, &mut self.notices.about_files());
        if !news.is_empty() {
            self.handle(Event::Order(Order::SavedElsewhere(news)));
        }
        // Only the pause and end screens show the best score, so its file is not checked during play.
        let shows_card =
            self.mirror().description.is_arcade && self.mirror().status.state != Some(State::Playing);
        let best = shows_card.then(|| self.storage.newer_best(&mut self.notices.about_files()));
        if let Some(best) = best.flatten() {
            self.handle(Event::Order(Order::Best(best)));
        }
        if let Some(recording) = &mut self.recording {
            recording.write_when_due(&self.supervisor.mirror);
        }
    }

    fn read(&mut self, letter: Letter) {
        match letter {
            Letter::Answer(id, Answer::Report(report)) => self.handle(Event::Report(id, report)),
            Letter::Answer(id, answer) => self.take_answer(id, answer),
            Letter::Ended(id) => {
                if let Some(process) = self.engines.processes.remove(&id) {
                    let (call, cause) = process.end();
                    self.handle(Event::Ended(id, call, cause));
                }
            }
            Letter::Notice(notice) => self.notices.add(notice),
            Letter::Build(build) => self.take_build(build),
        }
    }

    fn take_answer(&mut self, id: EngineId, answer: Answer) {
        match answer {
            Answer::Writing(path, written) => _ = self.engines.ledger.0.insert(path, written),
            _ if Some(id) != self.supervisor.engine() => {}
            Answer::Picture { page, size, rows } => {
                let memory = self.engines.processes.get(&id).map(|process| process.memory.clone());
                self.picture = Picture { memory, page, size };
                self.changed_rows.extend(rows);
            }
            Answer::Filming(is_filming) => self.captures.is_filming = is_filming,
            Answer::Finished(outcome) => self.captures.outcome = Some(outcome),
            Answer::Report(_) | Answer::Quiet(_) => {}
        }
    }

    fn handle(&mut self, event: Event) {
        for effect in self.supervisor.handle(event) {
            self.carry_out(effect);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Start(id, build) => {
                if std::mem::take(&mut self.captures.is_filming) {
                    self.notices.add(Notice::new(Topic::File, "The GIF was cut short, and is not saved."));
                }
                if let Err(cause) = self.engines.start(id, build, &self.inbox.address) {
                    self.refuse(format!("cannot start the sketch: {cause}"));
                }
            }
            Effect::Send(id, order) => {
                if matches!(order, Order::Open(_)) {
                    self.timings.note_new_run();
                }
                self.send(id, &Request::Order(order));
            }
            Effect::End(id) => _ = self.engines.processes.remove(&id),
            Effect::Show(report) => self.show(report),
            Effect::Log(line) => notices::print(&line),
            // `keep_files_up_to_date` writes the saved data, on a timer of its own.
            Effect::Store => {}
            Effect::Rescue(tick) => self.save_replay("-panic", tick),
            Effect::WantsSpeed => self.watcher.iter().for_each(|watcher| watcher.ask_for_speed()),
            // Under `watch` the window stays open, because the next save may fix the error.
            Effect::Refuse(message) if self.watcher.is_some() && self.mirror().has_recording() => {
                notices::print(&format!("error: {message}"));
                self.builds.error = Some(message.into());
            }
            Effect::Refuse(message) => self.ending = Some(WindowEnd::Refused(message)),
            Effect::Exit(status) => self.ending = Some(WindowEnd::Exit(status)),
        }
    }

    fn show(&mut self, report: Report) {
        match report {
            Report::Hello(description) => {
                if let Err(message) = self.options.check_scale(description.size) {
                    self.refuse(message);
                } else if description.is_arcade {
                    let best = self.storage.read_best(&mut self.notices.about_files());
                    self.handle(Event::Order(Order::Best(best)));
                }
            }
            Report::Watched(watched) => self.watched = watched,
            Report::Landmarks(landmarks) => self.landmarks = landmarks,
            Report::Picked(place) => {
                self.lit_line = self.quote_at(place);
                self.has_picked = true;
            }
            Report::Play(cue, volume) => self.speaker.play(&cue, volume),
            Report::Hush => self.speaker.hush(),
            Report::Quit if self.watcher.is_some() => {
                self.notices.add(Notice::new(Topic::Rebuild, "The game has quit. F5 starts afresh."))
            }
            Report::Quit => self.ending = Some(WindowEnd::Closed),
            Report::Notice(notice) => self.notices.add(notice),
            Report::Warning(warning) => notices::print(&format!("warning: {warning}")),
            Report::FrameDone => self.end_frame(),
            _ => {}
        }
    }

    fn end_frame(&mut self) {
        let status = &self.supervisor.mirror.status;
        self.timings.note_frame_done(status);
        self.speaker.set_music(status.music.as_ref());
        if status.needs == Needs::Closing {
            self.ending = Some(WindowEnd::Closed);
        }
        if self.timings.is_engine_slow() {
            self.carry_out(Effect::WantsSpeed);
        }
    }

    fn send(&mut self, id: EngineId, request: &Request) {
        if let Err(cause) = self.engines.send(id, request) {
            self.refuse(format!("cannot talk to the sketch: {cause}"));
        }
    }

    fn send_to_current(&mut self, request: &Request) {
        if let Some(id) = self.supervisor.engine() {
            self.send(id, request);
        }
    }

    /// Reports an error in starting or talking to an engine as if that engine had refused to run.
    fn refuse(&mut self, message: String) {
        if let Some(id) = self.supervisor.engine() {
            self.handle(Event::Report(id, Report::Refused(message.into())));
        }
    }
}
