//! Buttons: the sketch's own, and those on the pause and end cards.

use super::context::Game;
use crate::basics::key::Key;
use crate::basics::maths::{Vec2, vec2};
use crate::basics::state::State;
use crate::runtime::asked::Asked;
use std::fmt::Display;

/// A button on the pause card or an end card.
#[derive(Clone, Copy, PartialEq)]
pub enum CardButton {
    Resume,
    Restart,
}

/// In canvas pixels.
pub const BUTTON_SIZE: Vec2 = vec2(170.0, 48.0);

/// The sketch's own buttons, and the one that the keys have chosen.
#[derive(Clone, Default)]
pub struct OwnButtons {
    /// The label and the centre of each that this tick has shown.
    pub shown: Vec<(String, Vec2)>,
    /// The place in `shown` of the one that Enter presses.
    pub chosen: usize,
    /// How many the last tick showed.
    count_before: usize,
    /// A bit for each key that the sketch read in its last `update`, and that so does not work the buttons.
    taken_keys: u128,
}

impl OwnButtons {
    pub fn next_tick(&mut self) {
        self.count_before = self.shown.len();
        self.shown.clear();
    }

    /// A new menu begins at its first button.
    pub fn finish_tick(&mut self, keys_read: u128) {
        self.taken_keys = keys_read;
        if self.shown.len() != self.count_before {
            self.chosen = 0;
        }
    }

    fn is_free(&self, key: Key) -> bool {
        self.taken_keys & 1 << key as u32 == 0
    }
}

impl Game {
    /// Shows a button for this tick, and says whether it was pressed. It is 170 by 48 pixels around
    /// `centre`, which is on the canvas and not in the camera's world.
    ///
    /// A click presses it. The arrows choose a button and Enter presses it, unless the sketch is reading those
    /// keys itself.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.button("One more", vec2(300.0, 300.0)) {
    ///     model.score += 1;
    /// }
    /// # }
    /// ```
    pub fn button(&mut self, label: impl Display, centre: Vec2) -> bool {
        Asked::note(|asked| asked.buttons = true);
        let buttons = &mut self.own_buttons;
        let is_chosen = buttons.shown.len() == buttons.chosen && buttons.chosen < buttons.count_before;
        buttons.shown.push((label.to_string(), centre));
        if is_chosen && self.is_pressed_for_buttons(Key::Enter) {
            self.input.swallow(Key::Enter);
            return true;
        }
        let is_clicked = self.pressed(Key::Mouse) && self.is_pointing_at(centre);
        if is_clicked {
            // The click must not also reach the game, or a button of the next menu in the same place.
            self.input.swallow(Key::Mouse);
        }
        is_clicked
    }

    /// Lets this tick's arrows choose among the buttons that the last tick showed.
    pub(crate) fn choose_button(&mut self) {
        let count = self.own_buttons.count_before;
        if count < 2 {
            return;
        }
        for (key, steps) in [(Key::Down, 1), (Key::Right, 1), (Key::Up, count - 1), (Key::Left, count - 1)] {
            if self.is_pressed_for_buttons(key) {
                self.own_buttons.chosen = (self.own_buttons.chosen + steps) % count;
            }
        }
    }

    fn is_pressed_for_buttons(&self, key: Key) -> bool {
        self.own_buttons.is_free(key) && self.presses_unasked().contains(&key)
    }

    /// Is a menu showing, in which a gamepad's main button is better as Enter than as Space?
    pub(crate) fn awaits_enter(&self) -> bool {
        !self.buttons().is_empty()
            || !self.own_buttons.shown.is_empty() && self.own_buttons.is_free(Key::Space)
    }

    /// The buttons on the library's card, each with its centre. Enter presses the first.
    pub(crate) fn buttons(&self) -> Vec<(CardButton, Vec2)> {
        let at = |x: f32| self.size / 2.0 + vec2(x, 76.0);
        match self.state() {
            _ if self.has_menu => Vec::new(),
            State::Paused => vec![(CardButton::Resume, at(-95.0)), (CardButton::Restart, at(95.0))],
            State::Won | State::Lost => vec![(CardButton::Restart, at(0.0))],
            State::Ready | State::Playing => Vec::new(),
        }
    }

    pub(crate) fn is_pointing_at(&self, centre: Vec2) -> bool {
        (self.screen_mouse() - centre).abs().cmple(BUTTON_SIZE / 2.0).all()
    }
}
