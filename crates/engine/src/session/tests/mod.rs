//! A shell with no window, to drive sessions through orders as a real one does.

mod any_orders;
mod comparisons;
mod exporting;
mod habits;
mod hints;
mod inspecting;
mod outside_state;
mod playing;
mod rebuilding;
mod saving;
mod sliders;
mod supervising;

use super::description::Description;
use super::mirror::Mirror;
use super::opening::{Opening, Reason};
use super::protocol::{Frame, Needs, Order, Report, Status};
use super::{Host, Session};
use crate::basics::input::Action;
use crate::files::saving::SavedFile;
use crate::game::sketch::Program;
use crate::prelude::*;
use crate::raster::pixmap::Pixmap;
use crate::render::export::Piece;
use crate::timeline::tests::program;
use std::cell::{Cell, RefCell};

#[derive(Default)]
struct Listener {
    reports: RefCell<Vec<Report>>,
    picture: RefCell<Vec<u8>>,
    files: RefCell<Vec<SavedFile>>,
    pieces: RefCell<Vec<Piece>>,
    /// Time runs out at every so many looks at the clock.
    looks: Cell<u32>,
}

impl Host for Listener {
    fn report(&self, report: Report) {
        self.reports.borrow_mut().push(report);
    }

    fn show(&self, picture: &Pixmap) {
        self.picture.replace(picture.to_rgb());
    }

    fn save_files(&self, files: Vec<SavedFile>) {
        self.files.borrow_mut().extend(files);
    }

    fn keep(&self, _: &str, piece: Piece) {
        self.pieces.borrow_mut().push(piece);
    }

    fn has_time(&self) -> bool {
        self.looks.set(self.looks.get() + 1);
        !self.looks.get().is_multiple_of(7)
    }
}

struct Shell {
    session: Session,
    listener: &'static Listener,
    mirror: Mirror,
    /// What the mirror did not keep.
    heard: Vec<Report>,
}

fn built<M>(sketch: Sketch<M>) -> &'static Program {
    Box::leak(Box::new(Program { name: "test".into(), ..sketch.program }))
}

impl Shell {
    fn new(program: &'static Program) -> Shell {
        Shell::with(program, Mirror::new(Opening { seed: Some(7), ..Opening::default() }), Reason::Rebuilt)
    }

    fn with(program: &'static Program, mut mirror: Mirror, reason: Reason) -> Shell {
        let (listener, opening): (&Listener, _) = (Box::leak(Box::default()), mirror.opening(reason));
        listener.report(Report::Hello(Description::of(program)));
        let session = Session::open(program, opening, listener).unwrap();
        let mut shell = Shell { session, listener, mirror, heard: Vec::new() };
        shell.frame(0);
        shell
    }

    /// Another engine that takes over this one's run.
    fn next(&self, program: &'static Program, reason: Reason) -> Shell {
        Shell::with(program, self.mirror.clone(), reason)
    }

    fn order(&mut self, order: Order) {
        self.send(order);
        self.frame(0);
    }

    fn send(&mut self, order: Order) {
        self.listen();
        if let Some(order) = self.mirror.note_order(order) {
            self.session.obey(order);
        }
    }

    fn listen(&mut self) {
        let reports = self.listener.reports.take();
        self.heard.extend(reports.into_iter().filter_map(|report| self.mirror.absorb(report)));
    }

    fn input(&mut self, action: Action) {
        self.order(Order::Input(action));
    }

    fn frame(&mut self, mut beats: u32) {
        loop {
            self.session.obey(Order::Frame(Frame {
                beats,
                density: 1.0,
                shows_handles: true,
                ..Frame::default()
            }));
            self.listen();
            if self.status().needs != Needs::Time {
                return;
            }
            beats = 0;
        }
    }

    fn play(&mut self, beats: u32) {
        self.order(Order::Freeze(false));
        (0..beats).for_each(|_| self.frame(1));
    }

    fn status(&self) -> &Status {
        &self.mirror.status
    }

    fn picture(&self) -> Vec<u8> {
        self.listener.picture.borrow().clone()
    }

    fn values(&mut self) -> u32 {
        self.session.run.checksummer.values(&self.session.run.world).unwrap()
    }

    fn notices(&self) -> String {
        let text = |report: &Report| {
            if let Report::Notice(notice) = report { format!("{}\n", notice.text) } else { String::new() }
        };
        self.heard.iter().map(text).collect()
    }
}
