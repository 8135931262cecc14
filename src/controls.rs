//! From the window's events to what the player did.

use super::keyboard;

use nannou::winit::event::{ElementState, Ime, MouseButton, MouseScrollDelta, WindowEvent};
use sketchcade_engine::basics::input::{Action, Input};
use sketchcade_engine::basics::key::Key;
use sketchcade_engine::basics::maths::{Vec2, vec2};
use std::ops::Deref;

#[derive(Default)]
pub struct Controls {
    /// Each key that is down, by scancode, so that it comes up as the same key whatever Shift does.
    down: Vec<(u32, Key)>,
}

impl Controls {
    pub fn translate(&mut self, event: &WindowEvent, corner: Vec2, zoom: f32) -> Option<Action> {
        match *event {
            // Keys that were down when the window gained the focus were meant for another window.
            WindowEvent::KeyboardInput { ref input, is_synthetic, .. } => {
                let known = self.down.iter().position(|(scancode, _)| *scancode == input.scancode);
                // With both Shifts down, macOS tells of the first press and the last release.
                let is_twin = |(_, key): &(u32, Key)| {
                    matches!(key, Key::Shift | Key::Control | Key::Alt) && Some(*key) == keyboard::key(input)
                };
                let known = known.or(self
                    .down
                    .iter()
                    .position(is_twin)
                    .filter(|_| input.state == ElementState::Released));
                match (input.state, known) {
                    (ElementState::Pressed, None) if !is_synthetic => {
                        let key = keyboard::key(input)?;
                        self.down.push((input.scancode, key));
                        Some(Action::Down(key))
                    }
                    (ElementState::Released, Some(index)) => {
                        let (_, key) = self.down.remove(index);
                        self.down.iter().all(|(_, twin)| *twin != key).then_some(Action::Up(key))
                    }
                    _ => None,
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let key = match button {
                    MouseButton::Left => Key::Mouse,
                    MouseButton::Right => Key::RightMouse,
                    MouseButton::Middle => Key::MiddleMouse,
                    MouseButton::Other(_) => return None,
                };
                Some(if state == ElementState::Pressed { Action::Down(key) } else { Action::Up(key) })
            }
            WindowEvent::CursorMoved { position, .. } => {
                let at = (vec2(position.x as f32, position.y as f32) - corner) / zoom;
                Some(Action::Move((at * 10.0).round() / 10.0))
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                Some(Action::Wheel(-notches))
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                Some(Action::Wheel(-pixels.y as f32 / 40.0))
            }
            WindowEvent::ReceivedCharacter(letter) if !letter.is_control() => {
                Some(Action::Type(letter.to_string().into()))
            }
            WindowEvent::Ime(Ime::Commit(ref text)) => Some(Action::Type(text.as_str().into())),
            WindowEvent::Focused(false) => {
                self.down.clear();
                Some(Action::Unfocus)
            }
            _ => None,
        }
    }
}

/// [`Input`] for an ordinary nannou app. `sketches/plain_nannou.rs` shows it at work.
///
/// The mouse is in points from the window's top left.
#[derive(Default)]
pub struct NannouInput {
    controls: Controls,
    input: Input,
}

impl NannouInput {
    /// Call this from the window's `raw_event` function.
    pub fn event(&mut self, app: &nannou::App, event: &WindowEvent) {
        let window = app.window_ids().first().and_then(|id| app.window(*id));
        let zoom = window.map_or(1.0, |window| window.scale_factor());
        if let Some(action) = self.controls.translate(event, Vec2::ZERO, zoom) {
            self.input.apply(&action);
        }
    }

    /// Call this at the end of each step of the game.
    pub fn next_tick(&mut self) {
        self.input.next_tick();
    }
}

impl Deref for NannouInput {
    type Target = Input;

    fn deref(&self) -> &Input {
        &self.input
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use nannou::winit::event::{DeviceId, KeyboardInput, VirtualKeyCode as Code};

    #[test]
    #[expect(deprecated, reason = "winit requires the field")]
    fn shift_comes_up_when_only_its_twin_is_said_to() {
        let mut controls = Controls::default();
        let heard = [(200, Code::LShift, ElementState::Pressed), (201, Code::RShift, ElementState::Released)]
            .map(|(scancode, code, state)| {
                let input = KeyboardInput {
                    scancode,
                    state,
                    virtual_keycode: Some(code),
                    modifiers: Default::default(),
                };
                // SAFETY: it is never handed to winit.
                let device_id = unsafe { DeviceId::dummy() };
                controls.translate(
                    &WindowEvent::KeyboardInput { device_id, input, is_synthetic: false },
                    Vec2::ZERO,
                    1.0,
                )
            });
        assert_eq!(heard, [Some(Action::Down(Key::Shift)), Some(Action::Up(Key::Shift))]);
    }
}
