//! The work of each frame: read the engine's reports, run the panel, order the next frame, and show the last
//! one.

use super::compose::{Area, Layers};
use super::gui::Gui;
use super::layout::{self, Contents, Placement};
use super::screen::Screen;
use super::waker::{self, Waker};
use crate::controls::Controls;
use crate::gamepads;
use crate::panel::{self, Message, Panel};
use crate::shell::{Command, Shell};
use nannou::App;
use nannou::frame::RawFrame;
use nannou::window::{Id, Window};
use sketchcade_engine::Vec2;
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::raster::resample::stretch;
use sketchcade_engine::session::description::Description;
use sketchcade_engine::session::pace::Pace;
use sketchcade_engine::session::pads::Pad;
use sketchcade_engine::session::protocol::{Frame, Status, Watched};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

/// The time between updates of the panel during play. Numbers that change more often cannot be read.
const PANEL_PAUSE: Duration = Duration::from_millis(75);
/// The time between updates of the panel while it is in use, or the game is not playing.
const BUSY_PANEL_PAUSE: Duration = Duration::from_millis(16);
/// How often an idle loop wakes to check for a signal or a slow call.
const IDLE_PAUSE: Duration = Duration::from_millis(100);

pub struct FrameLoop {
    pub shell: Rc<RefCell<Shell>>,
    pub waker: Waker,
    pub(super) window: Id,
    pub(super) panel: Panel,
    /// Made when first needed, so that it does not delay the first frame.
    pub(super) gui: Option<Gui>,
    pub(super) controls: Controls,
    pub(super) placement: Placement,
    pub(super) pointer: Vec2,
    pub(super) has_focus: bool,
    /// A mouse button went down on the canvas, and is still down.
    pub(super) is_dragging: bool,
    pub(super) screen: Screen,
    /// What the window was last sized for.
    contents: Contents,
    /// The picture stretched to its size in the window, while the engine paints it at another size.
    stretched: Option<Pixmap>,
    /// The state that the panel and the messages were last made from. `gui_ran` is when.
    gui_shows: (Status, Vec<Watched>, Vec<Message>),
    gui_ran: Instant,
    asked_for_watched: Instant,
    /// The settings that were last applied to the window.
    applied: WindowSettings,
    began: Instant,
    pace: Pace,
    gamepads: Receiver<Vec<Pad>>,
}

#[derive(Default)]
struct WindowSettings {
    title: String,
    takes_text: bool,
    is_full_screen: bool,
}

pub fn title(description: &Description) -> String {
    description.title.clone().unwrap_or(format!("{} - F1 to tweak", description.name))
}

impl FrameLoop {
    pub fn new(app: &App, window: Id, screen: Screen, shell: Rc<RefCell<Shell>>) -> FrameLoop {
        shell.borrow().inbox.address.wake_with(waker::wake);
        let panel = Panel::new(shell.borrow().options.at.is_some());
        let now = Instant::now();
        let contents =
            Contents { canvas: shell.borrow().mirror().description.size, has_panel: panel.is_open };
        FrameLoop {
            shell,
            waker: Waker::new(app.create_proxy()),
            window,
            panel,
            gui: None,
            controls: Controls::default(),
            placement: Placement { zoom: 1.0, ..Placement::default() },
            pointer: Vec2::ZERO,
            has_focus: false,
            is_dragging: false,
            screen,
            contents,
            stretched: None,
            gui_shows: Default::default(),
            gui_ran: now,
            asked_for_watched: now,
            applied: Default::default(),
            began: now,
            pace: Pace::default(),
            gamepads: gamepads::listen(waker::wake),
        }
    }

    pub fn advance(&mut self, app: &App) {
        let shared = self.shell.clone();
        let shell = &mut *shared.borrow_mut();
        shell.listen(Duration::ZERO);
        let (Some(window), None) = (app.window(self.window), &shell.ending) else { shell.finish() };
        for pads in self.gamepads.try_iter() {
            // Like the keyboard, the pads belong to the window that has the focus.
            shell.obey(Command::Pads(if self.has_focus { pads } else { Vec::new() }));
        }
        if !self.has_focus
            && shell.options.ticks.is_none()
            && window.winit_window().is_minimized() == Some(true)
        {
            self.pace.next = self.began.elapsed() + IDLE_PAUSE;
            return;
        }
        if std::mem::take(&mut shell.has_picked) && !self.panel.is_open {
            self.toggle_panel(shell);
        }
        self.follow_sketch(&window, shell);
        self.refit(&window, shell);
        let mut changed = self.follow_placement(&window, shell);
        // Order the frame before running the panel, so that the engine works in parallel with it.
        self.order_frame(shell);
        changed.extend(self.run_gui(&window, shell));
        self.order_frame(shell);
        changed.extend(self.take_picture(shell));
        changed.retain(|area| !area.is_empty());
        if !changed.is_empty() || self.screen.is_due_again() {
            let (screen, layers) = self.screen_and_layers(shell);
            screen.show(&window, &layers, &changed);
        }
    }

    /// Resizes the window when the panel opens or closes, or a new build changes the canvas's size.
    fn refit(&mut self, window: &Window, shell: &Shell) {
        let contents = Contents { canvas: shell.mirror().description.size, has_panel: self.panel.is_open };
        if contents != self.contents {
            layout::resize(window, self.contents, contents);
            self.contents = contents;
        }
    }

    /// Recomputes where the canvas lies. If it has moved, returns the whole window as the area to repaint.
    fn follow_placement(&mut self, window: &Window, shell: &mut Shell) -> Vec<Area> {
        let placement = Placement::new(window, shell.mirror().description.size, self.panel.is_open);
        if std::mem::replace(&mut self.placement, placement) == placement {
            return Vec::new();
        }
        shell.supervisor.refresh();
        shell.changed_rows.push(0..shell.picture.size[1]);
        if let Some(gui) = &mut self.gui {
            gui.unsettle();
        }
        vec![placement.whole()]
    }

    fn follow_sketch(&mut self, window: &Window, shell: &Shell) {
        let status = &shell.mirror().status;
        let is_typing_in_panel = self.gui.as_ref().is_some_and(Gui::is_typing);
        let takes_text = status.wants_text && !is_typing_in_panel;
        let wanted = WindowSettings {
            title: title(&shell.mirror().description),
            takes_text,
            is_full_screen: status.is_full_screen,
        };
        let before = std::mem::replace(&mut self.applied, wanted);
        if before.title != self.applied.title {
            window.set_title(&self.applied.title);
        }
        // An input method swallows the keys that steer a game, so it is on only while the sketch wants text.
        // In the panel's fields, egui switches it itself.
        if takes_text != before.takes_text && !is_typing_in_panel {
            window.winit_window().set_ime_allowed(takes_text);
        }
        // Under `watch`, a full-screen window would cover the editor.
        if status.is_full_screen != before.is_full_screen && shell.watcher.is_none() {
            window.set_fullscreen(status.is_full_screen);
        }
    }

    fn order_frame(&mut self, shell: &mut Shell) {
        if !shell.supervisor.is_ready() {
            return;
        }
        let mut beats = if shell.options.uncapped { 1 } else { self.pace.beats(self.began.elapsed()) };
        if !shell.supervisor.is_playing() {
            beats = beats.min(1);
        }
        if beats > 0 && shell.supervisor.is_playing() || shell.has_work() {
            let is_due = !shell.supervisor.is_playing() || self.asked_for_watched.elapsed() >= PANEL_PAUSE;
            let wants_watched = self.panel.is_open && is_due;
            if wants_watched {
                self.asked_for_watched = Instant::now();
            }
            let hides_pause = shell.watcher.is_some() && !self.has_focus;
            let (density, shows_handles) = (self.placement.density, self.shows_handles());
            shell.order_frame(Frame { beats, density, wants_watched, shows_handles, hides_pause });
        }
    }

    /// Runs the panel if anything could have changed it, and gives the areas that did change.
    fn run_gui(&mut self, window: &Window, shell: &mut Shell) -> Vec<Area> {
        let messages = panel::messages(shell, self.panel.is_open, self.has_focus);
        let waited = self.gui_ran.elapsed();
        let (status, watched, shown_messages) = &self.gui_shows;
        let is_behind = self.panel.is_open && (*status != shell.mirror().status || *watched != shell.watched);
        let pause = if shell.supervisor.is_playing() { PANEL_PAUSE } else { BUSY_PANEL_PAUSE };
        let is_stirred =
            self.gui.as_ref().is_some_and(|gui| !gui.is_settled()) || messages != *shown_messages;
        if !(is_stirred && waited >= BUSY_PANEL_PAUSE || is_behind && waited >= pause) {
            return Vec::new();
        }
        self.gui_ran = Instant::now();
        self.gui_shows = (shell.mirror().status.clone(), shell.watched.clone(), messages);
        let gui = self.gui.get_or_insert_with(|| Gui::new(window, self.has_focus));
        let mut commands = Vec::new();
        let changed = gui.run(window, self.placement, |context| {
            commands = self.panel.show(context, shell, &self.gui_shows.2)
        });
        commands.into_iter().for_each(|command| shell.obey(command));
        if let Some(since) = shell.timings.pointed.take() {
            shell.timings.print("panel", since.elapsed(), shell.mirror().status.tick);
        }
        changed
    }

    /// The areas in which the sketch's picture has changed.
    fn take_picture(&mut self, shell: &mut Shell) -> Vec<Area> {
        let picture = shell.picture.view();
        let mut rows = std::mem::take(&mut shell.changed_rows);
        let [width, height, left, top] =
            [self.placement.size.x, self.placement.size.y, self.placement.corner.x, self.placement.corner.y]
                .map(|n| n as usize);
        if rows.is_empty() || picture.width == 0 {
            return Vec::new();
        }
        if [picture.width, picture.height] == [width, height] {
            if self.stretched.take().is_some() {
                rows = std::iter::once(0..height).collect();
            }
        } else {
            self.stretched.take_if(|old| [old.width, old.height] != [width, height]);
            stretch(picture, self.stretched.get_or_insert_with(|| Pixmap::new(width, height, 0)));
            rows = std::iter::once(0..height).collect();
        }
        let area = |rows: std::ops::Range<usize>| Area {
            columns: left..left + width,
            rows: top + rows.start..top + rows.end,
        };
        rows.into_iter().map(|rows| area(rows).within(&self.placement.whole())).collect()
    }

    fn screen_and_layers<'a>(&'a mut self, shell: &'a Shell) -> (&'a mut Screen, Layers<'a>) {
        let gui = self.gui.as_ref().and_then(|gui| gui.layer(self.placement));
        let picture = self.stretched.as_ref().map_or(shell.picture.view(), Pixmap::view);
        (&mut self.screen, Layers { placement: self.placement, picture, gui })
    }

    pub fn draw(&mut self, app: &App, frame: &RawFrame) {
        let Some(window) = app.window(self.window) else { return };
        let shell = self.shell.clone();
        let shell = shell.borrow();
        let (screen, layers) = self.screen_and_layers(&shell);
        screen.draw(&window, &layers, frame);
    }

    /// Waits in the event loop until there is more to do.
    pub fn rest(&mut self) {
        let mut shell = self.shell.borrow_mut();
        if let Some(began) = shell.timings.frame_began.take() {
            shell.timings.print("frame", began.elapsed(), shell.mirror().status.tick);
            self.panel.note_frame(began.elapsed());
        }
        let mut alarm = Instant::now() + IDLE_PAUSE;
        if shell.supervisor.is_playing() && shell.supervisor.is_ready() {
            alarm = alarm.min(self.began + self.pace.next);
        }
        let is_behind =
            self.panel.is_open && !shell.supervisor.is_playing() && self.gui_shows.0 != shell.mirror().status;
        if is_behind || self.gui.as_ref().is_some_and(|gui| !gui.is_settled()) {
            alarm = alarm.min(Instant::now() + BUSY_PANEL_PAUSE);
        }
        self.waker.sleep_until(alarm);
    }
}
