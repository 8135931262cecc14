//! One frame after another: ticks, then the panel, then the picture.

mod events;

use super::controls::Controls;
use super::gui::Gui;
use super::layout::Placement;
use super::link::{self, Frame, Handover, Message};
use super::pace::Pace;
use super::panel::{self, Panel};
use super::screen::Screen;
use super::session::Session;
use crate::kit::input::WANTS_TEXT;
use crate::kit::maths::Vec2;
use crate::launch::exit;
use crate::machine::interrupt::Interrupt;
use nannou::App;
use nannou::frame::RawFrame;
use nannou::window::{Id, Window};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

/// How much of a frame may go to redrawing a lasting canvas after a rewind.
const REDRAW_TIME: Duration = Duration::from_millis(30);

/// Numbers that change more often cannot be read, and drawing them is slow with no graphics card.
const PANEL_PAUSE: Duration = Duration::from_millis(75);

pub struct Stage {
    window: Id,
    session: Rc<RefCell<Session>>,
    screen: Screen,
    /// Made when first needed, which keeps it out of the time to the first frame.
    gui: Option<Gui>,
    panel: Panel,
    /// The tick that the panel shows, and since when.
    panel_shows: Option<(u32, Instant)>,
    messages: Vec<(String, bool)>,
    controls: Controls,
    placement: Placement,
    pointer: Vec2,
    /// The scancode of the last key to go down, while it stays down: the one that may repeat.
    repeating: Option<u32>,
    has_focus: bool,
    takes_text: bool,
    pace: Pace,
    interrupt: Interrupt,
    link: Option<Receiver<Message>>,
    /// The next build is starting from this tick.
    is_handed_over: bool,
    /// When the frame that is on its way to the screen began.
    frame_began: Option<Instant>,
    has_shown: bool,
}

impl Stage {
    pub fn new(window: Id, screen: Screen, session: Rc<RefCell<Session>>) -> Stage {
        let interrupt = Interrupt::listen().enforced();
        let link = session.borrow().options.handover.is_some().then(|| link::listen(interrupt.clone()));
        Stage {
            screen,
            window,
            session,
            link,
            gui: None,
            panel: Panel::default(),
            panel_shows: None,
            messages: Vec::new(),
            controls: Controls::default(),
            placement: Placement { zoom: 1.0, ..Placement::default() },
            pointer: Vec2::ZERO,
            repeating: None,
            has_focus: false,
            takes_text: false,
            pace: Pace { next: Instant::now() },
            interrupt,
            is_handed_over: false,
            frame_began: None,
            has_shown: false,
        }
    }

    pub fn advance(&mut self, app: &App) {
        let (shared, began) = (self.session.clone(), Instant::now());
        let session = &mut *shared.borrow_mut();
        let Some(window) = app.window(self.window) else { return };
        // Asked first, so that no order from before the end is missed.
        let must_stop = self.interrupt.is_raised();
        self.follow_orders(&window, session);
        if must_stop || session.is_done() {
            exit(session.finish());
        }
        let beats = if session.options.uncapped { 1 } else { self.pace.beats(began) };
        let is_hidden = !self.has_focus
            && session.options.ticks.is_none()
            && window.winit_window().is_minimized() == Some(true);
        if beats == 0 || is_hidden {
            return;
        }
        let placement = Placement::new(&window, session.run.world.game.size(), session.shows_panel);
        let has_moved = std::mem::replace(&mut self.placement, placement) != placement;
        session.painter.density = placement.zoom;
        let has_time = || began.elapsed() < REDRAW_TIME;
        if !self.is_handed_over {
            session.play(beats, &has_time);
        }
        let needs_adapter = self.run_gui(&window, session) || has_moved;
        let picture_changed = session.paint(&has_time) || session.options.uncapped;
        if picture_changed || needs_adapter {
            self.frame_began = Some(began);
            self.screen.is_stale |= picture_changed;
            let is_covered = self.gui.as_ref().is_some_and(|gui| gui.reaches_left_of(placement.panel_edge));
            if needs_adapter
                || is_covered
                || self.screen.take_shortcut(session.painter.picture(), placement).is_none()
            {
                window.winit_window().request_redraw();
            }
        }
    }

    fn follow_orders(&mut self, window: &Window, session: &mut Session) {
        let (Some(link), Some(file)) = (&self.link, session.options.handover.clone()) else { return };
        for message in link.try_iter() {
            self.is_handed_over = matches!(message, Message::HandOver);
            match message {
                Message::Building | Message::Settled | Message::Failed(_) => session.notices.build = message,
                Message::HandOver => {
                    let frame = Frame {
                        place: window.outer_position_pixels().ok(),
                        size: window.inner_size_pixels(),
                    };
                    Handover::of(session, frame)
                        .write(&file)
                        .unwrap_or_else(|cause| eprintln!("error: {cause}"));
                }
                Message::Retire => {
                    window.set_visible(false);
                    session.retire();
                    exit(Ok(()))
                }
            }
        }
    }

    /// Runs the panel if anything could have changed it, and says whether it did change.
    fn run_gui(&mut self, window: &Window, session: &mut Session) -> bool {
        session.notices.refresh();
        let (messages, tick) = (panel::messages(session), session.run.tick());
        let is_behind =
            self.panel_shows.is_none_or(|(shown, since)| shown != tick && since.elapsed() >= PANEL_PAUSE);
        if messages != self.messages || session.shows_panel && is_behind {
            (self.messages, self.panel_shows) = (messages, Some((tick, Instant::now())));
            self.gui.get_or_insert_with(|| Gui::new(window)).refresh();
        }
        let gui = self.gui.as_mut().filter(|gui| !gui.is_settled());
        let has_changed = gui.is_some_and(|gui| gui.run(window, |context| self.panel.show(context, session)));
        let takes_text = WANTS_TEXT.get() && !self.gui.as_ref().is_some_and(Gui::is_typing);
        if !std::mem::replace(&mut self.takes_text, takes_text) && takes_text {
            window.winit_window().set_ime_allowed(true);
        }
        has_changed
    }

    pub fn draw(&mut self, app: &App, frame: &RawFrame) {
        let Some(window) = app.window(self.window) else { return };
        let (mut encoder, session) = (frame.command_encoder(), self.session.borrow());
        // The window may have changed since the last beat.
        let placement = Placement::new(&window, session.run.world.game.size(), session.shows_panel);
        self.screen.upload(&window, session.painter.picture());
        self.gui.iter_mut().for_each(|gui| gui.upload(&window, &mut encoder));
        let mut pass = self.screen.draw(&mut encoder, frame.swap_chain_texture(), placement);
        self.gui.iter().for_each(|gui| gui.draw(&window, &mut pass));
    }

    /// Sleeps until the next beat.
    pub fn rest(&mut self) {
        let session = self.session.borrow();
        if let Some(began) = self.frame_began.take() {
            session.report("frame", began.elapsed());
            if std::mem::replace(&mut self.has_shown, true) {
                self.panel.note_frame(began.elapsed());
            } else {
                self.pace.next = Instant::now();
                // This tells `sketchcade watch` that the old window can go.
                session.options.handover.iter().for_each(|file| drop(std::fs::remove_file(file)));
            }
        }
        if !session.options.uncapped {
            std::thread::sleep(self.pace.next.saturating_duration_since(Instant::now()));
        }
    }
}
