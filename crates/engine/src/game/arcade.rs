//! What every game shares: its state, the pause and the restart.

use super::buttons::CardButton;
use super::context::Game;
use super::effects::Sound;
use crate::basics::key::Key;
use crate::basics::state::State;
use std::fmt::Display;

impl Game {
    /// Where the game stands.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.state() == State::Playing {
    ///     model.score += 1;
    /// }
    /// # }
    /// ```
    pub fn state(&self) -> State {
        if self.paused { State::Paused } else { self.stage }
    }

    /// Goes from `Ready` to `Playing`, and this tick is the first of play. Otherwise does nothing.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0)
    ///     .arcade(|score| *score)
    ///     .ready("Press Space")
    ///     .update(|game, _| {
    ///         if game.pressed(Key::Space) {
    ///             game.start();
    ///         }
    ///     })
    ///     .run();
    /// ```
    pub fn start(&mut self) {
        if self.stage == State::Ready {
            self.stage = State::Playing;
            self.play_ticks = 1;
        }
    }

    /// Pauses after this tick, as Escape does. A game that has ended stays as it is.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.play_ticks() == 30 {
    ///     game.pause();
    /// }
    /// # }
    /// ```
    pub fn pause(&mut self) {
        self.paused = !self.is_over();
    }

    /// Ends a pause. It is for a [`menu`](crate::Sketch::menu), as `update` does not run in one.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0)
    ///     .arcade(|score| *score)
    ///     .update(|game, _| game.pause())
    ///     .menu(|game, _| {
    ///         if game.button("One more tick", vec2(300.0, 200.0)) {
    ///             game.resume();
    ///         }
    ///     })
    ///     .run();
    /// ```
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Begins a new game after this tick, as R does: `model` makes a new model.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball.y += 3.0;
    /// if model.ball.y > game.height() {
    ///     game.restart();
    /// }
    /// # }
    /// ```
    pub fn restart(&mut self) {
        self.wants_restart = true;
    }

    /// Ends the game with "MISSION COMPLETE!".
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.score += 1;
    /// if model.score == 30 {
    ///     game.win();
    /// }
    /// # }
    /// ```
    pub fn win(&mut self) {
        self.end(State::Won, Sound::Win);
    }

    /// Ends the game with "GAME OVER".
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball.y += 8.0;
    /// if model.ball.y > game.height() {
    ///     game.lose();
    /// }
    /// # }
    /// ```
    pub fn lose(&mut self) {
        self.end(State::Lost, Sound::Lose);
    }

    /// Sets a line to show when the game has ended.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// game.summary("You found the treasure");
    /// game.win();
    /// # }
    /// ```
    pub fn summary(&mut self, text: impl Display) {
        self.summary = text.to_string();
    }

    fn end(&mut self, state: State, sound: Sound) {
        if !self.is_over() {
            self.stage = state;
            self.paused = false;
            self.play(sound);
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.stage, State::Won | State::Lost)
    }

    /// True while `update` does not run: in a pause, and after the game has ended.
    pub(crate) fn is_stopped(&self) -> bool {
        self.paused || self.is_over()
    }

    /// Pauses or resumes as this tick's input asks. Returns true if the input asks for a restart.
    pub(crate) fn obey_shared_controls(&mut self, can_pause: bool) -> bool {
        let pressed = |key| self.presses_unasked().contains(&key);
        if self.presses_unasked().is_empty() && !self.lost_focus || !can_pause && !self.is_stopped() {
            return false;
        }
        let is_chosen = |centre| pressed(Key::Enter) || pressed(Key::Mouse) && self.is_pointing_at(centre);
        let chosen =
            self.buttons().into_iter().find(|&(_, centre)| is_chosen(centre)).map(|(button, _)| button);
        if pressed(Key::R) || chosen == Some(CardButton::Restart) {
            return true;
        }
        if chosen == Some(CardButton::Resume) {
            self.paused = false;
            // The click on the button must not also count as a click in the game.
            self.input.swallow_presses();
        } else if pressed(Key::Escape) && !self.is_over() {
            self.paused = !self.paused;
            self.input.swallow(Key::Escape);
        }
        self.paused |= can_pause && self.lost_focus && self.stage == State::Playing;
        false
    }
}
