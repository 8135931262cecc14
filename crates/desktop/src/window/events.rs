//! Gives each of the window's events to the library's own keys, the panel or the game.

use super::frame_loop::FrameLoop;
use super::gui::Gui;
use crate::shell::{Command, Shell};
use nannou::App;
use nannou::winit::event::{ElementState, VirtualKeyCode as Code, WindowEvent};
use sketchcade_engine::basics::input::Action;
use sketchcade_engine::session::protocol::Order;
use sketchcade_engine::vec2;
use std::time::Instant;

fn command_for(key: Code) -> Option<Command> {
    Some(match key {
        Code::F2 => Command::Order(Order::ToggleFreeze),
        Code::F3 => Command::Order(Order::Back),
        Code::F4 => Command::Order(Order::Step),
        Code::F5 => Command::Order(Order::StartAfresh),
        Code::F6 => Command::SavePng,
        Code::F7 => Command::SaveGif,
        Code::F8 => Command::SaveReplay,
        Code::F9 => Command::Order(Order::Undo),
        _ => return None,
    })
}

impl FrameLoop {
    pub fn event(&mut self, app: &App, event: &WindowEvent) {
        let shared = self.shell.clone();
        let shell = &mut *shared.borrow_mut();
        let Some(window) = app.window(self.window) else { shell.finish() };
        let is_typing = self.panel.is_open && self.gui.as_ref().is_some_and(Gui::is_typing);
        // Ignore a focus event that changes nothing. Some systems send "no focus" as a window opens, which
        // must not pause the game.
        if *event == WindowEvent::Focused(self.has_focus) {
            return;
        }
        let action = self.controls.translate(event, self.placement.corner, self.placement.zoom);
        let is_repeat = self.controls.is_repeating;
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let showed_handles = self.shows_handles();
                self.pointer = vec2(position.x as f32, position.y as f32);
                if self.shows_handles() != showed_handles {
                    shell.supervisor.refresh();
                }
            }
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                shell.supervisor.refresh();
            }
            WindowEvent::Occluded(is_covered) => self.screen.set_covered(&window, is_covered),
            // Matched by character, since other layouts have a letter of their own on that key.
            WindowEvent::ReceivedCharacter('`') if !is_typing => {
                if !is_repeat {
                    self.toggle_panel(shell);
                }
                return;
            }
            WindowEvent::KeyboardInput { input, is_synthetic: false, .. }
                if input.state == ElementState::Pressed =>
            {
                match input.virtual_keycode.filter(|key| !is_repeat || matches!(key, Code::F3 | Code::F4)) {
                    Some(Code::F1) => return self.toggle_panel(shell),
                    Some(Code::F11) => window.set_fullscreen(!window.is_fullscreen()),
                    Some(key) => {
                        if let Some(command) = command_for(key) {
                            shell.obey(command);
                        }
                    }
                    None => {}
                }
            }
            _ => {}
        }
        let is_keyboard = matches!(
            event,
            WindowEvent::KeyboardInput { .. } | WindowEvent::ReceivedCharacter(_) | WindowEvent::Ime(_)
        );
        let is_about_window = matches!(
            event,
            WindowEvent::Focused(_) | WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. }
        );
        let has_widgets = self.panel.is_open || shell.supervisor.is_slow();
        // The panel gets keys only while typing. Otherwise Tab, Space and the arrows would press its buttons
        // during play.
        let is_for_gui = if is_keyboard { is_typing } else { has_widgets || is_about_window };
        if let Some(gui) = self.gui.as_mut().filter(|_| is_for_gui) {
            gui.event(event);
            if matches!(event, WindowEvent::CursorMoved { .. } | WindowEvent::MouseInput { .. }) {
                shell.timings.pointed.get_or_insert_with(Instant::now);
            }
        }
        let was_dragging = self.is_dragging;
        let Some(action) = action else { return };
        let is_for_panel = match action {
            Action::Up(_) | Action::Unfocus => false,
            _ if is_keyboard => is_typing,
            _ => has_widgets && self.is_pointing_at_panel() && !was_dragging,
        };
        if let WindowEvent::MouseInput { state, .. } = event {
            self.is_dragging = *state == ElementState::Pressed && !is_for_panel;
        }
        if !is_for_panel {
            shell.obey(Command::Order(Order::Input(action)));
        }
    }

    /// Whether the handles of `Vec2` tweaks are drawn. They are hidden while the mouse is over the panel, so
    /// that its PNG button saves a picture without them.
    pub(super) fn shows_handles(&self) -> bool {
        self.panel.is_open && (self.is_dragging || self.pointer.x < self.placement.panel_edge)
    }

    fn is_pointing_at_panel(&self) -> bool {
        self.pointer.x >= self.placement.panel_edge
            || self.gui.as_ref().is_some_and(|gui| gui.has_pointer(self.pointer.x, self.pointer.y))
    }

    pub(super) fn toggle_panel(&mut self, shell: &mut Shell) {
        self.panel.is_open = !self.panel.is_open;
        if let Some(gui) = &mut self.gui {
            gui.unsettle();
        }
        shell.supervisor.refresh();
    }
}
