//! What every game shares: its state, the pause, the restart and their buttons.

use super::context::Game;
use super::effects::Sound;
use crate::basics::key::Key;
use crate::basics::maths::{Vec2, vec2};
use crate::basics::state::State;
use std::fmt::Display;

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Resume,
    Restart,
}

pub const BUTTON_SIZE: [f32; 2] = [170.0, 48.0];

impl Game {
    /// Where the game stands.
    pub fn state(&self) -> State {
        if self.paused { State::Paused } else { self.stage }
    }

    /// Goes from `Ready` to `Playing`, and this tick is the first of play. Otherwise does nothing.
    pub fn start(&mut self) {
        if self.stage == State::Ready {
            self.stage = State::Playing;
            self.play_ticks = 1;
        }
    }

    /// Ends the game with "MISSION COMPLETE!".
    pub fn win(&mut self) {
        self.end(State::Won, Sound::Win);
    }

    /// Ends the game with "GAME OVER".
    pub fn lose(&mut self) {
        self.end(State::Lost, Sound::Lose);
    }

    /// Sets a line to show when the game has ended.
    pub fn summary(&mut self, text: impl Display) {
        self.summary = text.to_string();
    }

    fn end(&mut self, state: State, sound: Sound) {
        if !self.is_over() {
            self.stage = state;
            self.play(sound);
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.stage, State::Won | State::Lost)
    }

    /// The buttons on screen, each with its centre. Enter presses the first.
    pub(crate) fn buttons(&self) -> Vec<(Button, Vec2)> {
        let at = |x: f32| self.size / 2.0 + vec2(x, 76.0);
        match self.state() {
            State::Paused => vec![(Button::Resume, at(-95.0)), (Button::Restart, at(95.0))],
            State::Won | State::Lost => vec![(Button::Restart, at(0.0))],
            State::Ready | State::Playing => Vec::new(),
        }
    }

    pub(crate) fn is_pointing_at(&self, button: Vec2) -> bool {
        (self.mouse() - button).abs().cmple(Vec2::from(BUTTON_SIZE) / 2.0).all()
    }

    /// Pauses or resumes as this tick's input asks, and says whether it asks for a restart.
    pub(crate) fn obey_shared_controls(&mut self, can_pause: bool) -> bool {
        let pressed = |key| self.presses_unasked().contains(&key);
        if self.presses_unasked().is_empty() && !self.lost_focus || !can_pause && !self.is_over() {
            return false;
        }
        let is_chosen = |centre| pressed(Key::Enter) || pressed(Key::Mouse) && self.is_pointing_at(centre);
        let chosen =
            self.buttons().into_iter().find(|&(_, centre)| is_chosen(centre)).map(|(button, _)| button);
        if pressed(Key::R) || chosen == Some(Button::Restart) {
            return true;
        }
        if chosen == Some(Button::Resume) {
            self.paused = false;
            // The click on the button is no shot at what lies under it.
            self.input.swallow_presses();
        } else if pressed(Key::Escape) && !self.is_over() {
            self.paused = !self.paused;
        }
        self.paused |= self.lost_focus && self.stage == State::Playing;
        false
    }
}
