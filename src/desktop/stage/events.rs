//! Gives each of the window's events to the library's own keys, the panel or the game.

use super::Stage;
use crate::kit::input::Action;
use crate::kit::key::Key;
use crate::kit::maths::vec2;
use crate::launch::exit;
use crate::window::gui::Gui;
use crate::window::keyboard::is_backquote;
use crate::window::layout::resize_for_panel;
use crate::window::session::Session;
use nannou::App;
use nannou::window::Window;
use nannou::winit::event::{ElementState, KeyboardInput, VirtualKeyCode as Code, WindowEvent};

impl Stage {
    pub fn event(&mut self, app: &App, event: &WindowEvent) {
        let shared = self.session.clone();
        let session = &mut *shared.borrow_mut();
        let Some(window) = app.window(self.window) else { exit(session.finish()) };
        let is_typing = session.shows_panel && self.gui.as_ref().is_some_and(Gui::is_typing);
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = vec2(position.x as f32, position.y as f32)
            }
            // Some systems say "no focus" as a window opens, which is no reason to pause.
            WindowEvent::Focused(focus) if std::mem::replace(&mut self.has_focus, focus) == focus => return,
            WindowEvent::ReceivedCharacter('`') if !is_typing => return,
            WindowEvent::KeyboardInput { ref input, is_synthetic, .. } => {
                let is_down = input.state == ElementState::Pressed;
                let is_repeat = std::mem::replace(&mut self.repeating, is_down.then_some(input.scancode))
                    == Some(input.scancode);
                if is_down && !is_synthetic && self.obey(&window, session, input, is_typing, is_repeat) {
                    return;
                }
            }
            _ => {}
        }
        let is_keyboard = matches!(
            event,
            WindowEvent::KeyboardInput { .. } | WindowEvent::ReceivedCharacter(_) | WindowEvent::Ime(_)
        );
        // Tab, Space and the arrows would work the panel's buttons while they play the game.
        if let Some(gui) = self
            .gui
            .as_mut()
            .filter(|_| if is_keyboard { is_typing } else { session.shows_panel || is_resize(event) })
        {
            gui.event(event);
        }
        let Some(action) = self.controls.translate(event, self.placement) else { return };
        let is_for_panel = match action {
            Action::Up(_) | Action::Unfocus => false,
            _ if is_keyboard => is_typing,
            _ => session.shows_panel && self.is_pointing_at_panel() && !session.hands.is_dragging(),
        };
        match action {
            _ if is_for_panel => {}
            Action::Down(Key::M) if session.run.world.program.is_arcade() => session.toggle_mute(),
            action => session.hands.add(action),
        }
    }

    fn is_pointing_at_panel(&self) -> bool {
        self.pointer.x >= self.placement.panel_edge
            || self.gui.as_ref().is_some_and(|gui| gui.has_pointer(self.pointer.x, self.pointer.y))
    }

    /// Acts on one of the library's own keys, and says whether it was one.
    fn obey(
        &mut self,
        window: &Window,
        session: &mut Session,
        key: &KeyboardInput,
        is_typing: bool,
        is_repeat: bool,
    ) -> bool {
        let code = if is_backquote(key) && !is_typing { Some(Code::F1) } else { key.virtual_keycode };
        match code {
            Some(Code::F3) => session.seek(session.run.tick().saturating_sub(1)),
            Some(Code::F4) => session.step_forward(),
            Some(Code::F1 | Code::F2 | Code::F6 | Code::F7 | Code::F8) if is_repeat => {}
            Some(Code::F1) => {
                session.shows_panel = !session.shows_panel;
                resize_for_panel(window, session.run.world.program.size, session.shows_panel);
            }
            Some(Code::F2) => session.freeze(!session.frozen),
            Some(Code::F6) => session.save_png(),
            Some(Code::F7) => session.save_gif(),
            Some(Code::F8) => session.save_replay(),
            _ => return false,
        }
        self.gui.iter_mut().for_each(Gui::unsettle);
        true
    }
}

fn is_resize(event: &WindowEvent) -> bool {
    matches!(event, WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. })
}
