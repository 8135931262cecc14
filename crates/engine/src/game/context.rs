//! `Game`, which is passed to `model` and `update`.

use super::buttons::OwnButtons;
use super::effects::{Cue, Effect};
use super::music::Music;
use super::saved::Saved;
use crate::basics::camera::Camera;
use crate::basics::input::Input;
use crate::basics::maths::{TAU, Vec2, vec2};
use crate::basics::noise::{bell_curve, between};
use crate::basics::state::State;
use crate::canvas::Moment;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

/// The world outside the model: input, random numbers, time, sound and the state of play.
///
/// It has every method of [`Input`], such as `game.held(Key::Left)`.
#[derive(Clone)]
pub struct Game {
    /// Which part of the world `view` shows. A restart puts it back.
    pub camera: Camera,
    pub(crate) input: Input,
    /// This is in a `RefCell`, so that `game.random(..)` can be an argument of another call on `game`.
    pub(crate) rng: RefCell<ChaCha8Rng>,
    pub(crate) tick: u32,
    pub(crate) play_ticks: u32,
    pub(crate) size: Vec2,
    /// The state, ignoring any pause. It is never `Paused`, so resuming goes back to the state before the
    /// pause.
    pub(crate) stage: State,
    pub(crate) paused: bool,
    pub(crate) summary: String,
    /// Each with its volume.
    pub(crate) cues: Vec<(Cue, f32)>,
    pub(crate) sound_volume: f32,
    pub(crate) effects: Vec<Effect>,
    pub(crate) music: Option<Music>,
    pub(crate) music_volume: f32,
    pub(crate) saved: Rc<Saved>,
    pub(crate) is_full_screen: bool,
    /// This tick has called `quit`.
    pub(crate) has_quit: bool,
    /// This tick has called `restart`.
    pub(crate) wants_restart: bool,
    /// The sketch has a `menu`, which replaces the library's pause and end cards.
    pub(crate) has_menu: bool,
    pub(crate) own_buttons: OwnButtons,
    /// This tick has read the typed text.
    pub(crate) is_typed_into: bool,
}

impl Deref for Game {
    type Target = Input;

    fn deref(&self) -> &Input {
        &self.input
    }
}

impl Game {
    pub(crate) fn new(size: Vec2, seed: u64) -> Game {
        Game {
            camera: Camera::new(size),
            input: Input::default(),
            rng: ChaCha8Rng::seed_from_u64(seed).into(),
            tick: 0,
            play_ticks: 0,
            size,
            stage: State::Playing,
            paused: false,
            summary: String::new(),
            cues: Vec::new(),
            sound_volume: 1.0,
            effects: Vec::new(),
            music: None,
            music_volume: 1.0,
            saved: Rc::default(),
            is_full_screen: false,
            has_quit: false,
            wants_restart: false,
            has_menu: false,
            own_buttons: OwnButtons::default(),
            is_typed_into: false,
        }
    }

    pub(crate) fn moment(&self, seed: u64) -> Moment<'_> {
        Moment { input: &self.input, tick: self.tick, state: self.state(), seed }
    }

    /// 0 in the first `model`, then 1 in the first `update`. It runs on through pauses and restarts.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball.x = 300.0 + sin(game.tick() as f32 / 20.0) * 200.0;
    /// # }
    /// ```
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Ticks of play in this game, counting this one. A pause stops it and a restart resets it.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.score = game.play_ticks() / 60;
    /// # }
    /// ```
    pub fn play_ticks(&self) -> u32 {
        self.play_ticks
    }

    /// True on every `ticks`-th tick of play.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.every(10) {
    ///     model.score += 1;
    /// }
    /// # }
    /// ```
    pub fn every(&self, ticks: u32) -> bool {
        self.play_ticks > 0 && self.play_ticks.is_multiple_of(ticks)
    }

    /// The canvas's width and height.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball = game.size() / 4.0;
    /// # }
    /// ```
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The canvas's width.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball.x = (model.ball.x + 5.0) % game.width();
    /// # }
    /// ```
    pub fn width(&self) -> f32 {
        self.size.x
    }

    /// The canvas's height.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball.y = (model.ball.y + 3.0).min(game.height() - 20.0);
    /// # }
    /// ```
    pub fn height(&self) -> f32 {
        self.size.y
    }

    /// Fills the screen, or goes back to a window. The player can do so too, with F11.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::F) {
    ///     game.full_screen(true);
    /// }
    /// # }
    /// ```
    pub fn full_screen(&mut self, is_on: bool) {
        self.is_full_screen = is_on;
    }

    /// Closes the window after this tick. Under `watch`, and on a web page, it only freezes the game.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::Q) {
    ///     game.quit();
    /// }
    /// # }
    /// ```
    pub fn quit(&mut self) {
        self.has_quit = true;
    }

    /// A number from `low` up to, but not including, `high`. An empty or reversed range gives `low`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball.x += game.random(-8.0, 8.0);
    /// # }
    /// ```
    pub fn random(&self, low: f32, high: f32) -> f32 {
        between(low, high, self.rng.borrow_mut().r#gen())
    }

    /// A whole number from `low` to `high`, both included. A reversed range gives `low`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.every(30) {
    ///     model.score += game.random_whole(1, 6) as u32;
    /// }
    /// # }
    /// ```
    pub fn random_whole(&self, low: i32, high: i32) -> i32 {
        self.rng.borrow_mut().gen_range(low..=high.max(low))
    }

    /// A place in a list of this length: from 0 up to, but not including, `length`. An empty list gives 0.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// let prizes = [1, 5, 100];
    /// if game.every(30) {
    ///     model.score += prizes[game.random_index(prizes.len())];
    /// }
    /// # }
    /// ```
    pub fn random_index(&self, length: usize) -> usize {
        // A range of `usize` would give different numbers in a browser, where `usize` has 32 bits.
        self.rng.borrow_mut().gen_range(0..length.max(1) as u64) as usize
    }

    /// A point anywhere on the canvas.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.every(30) {
    ///     model.ball = game.random_point();
    /// }
    /// # }
    /// ```
    pub fn random_point(&self) -> Vec2 {
        vec2(self.random(0.0, self.size.x), self.random(0.0, self.size.y))
    }

    /// A number from the bell curve, with mean 0 and standard deviation 1.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball.x = 300.0 + game.random_gaussian() * 20.0;
    /// # }
    /// ```
    pub fn random_gaussian(&self) -> f32 {
        bell_curve(self.random(0.0, 1.0), self.random(0.0, TAU))
    }

    /// True with this probability, from 0 (never) to 1 (always).
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.chance(0.1) {
    ///     model.score += 1;
    /// }
    /// # }
    /// ```
    pub fn chance(&self, probability: f32) -> bool {
        self.random(0.0, 1.0) < probability
    }

    /// One of the items, or `None` if there are none.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if let Some(way) = game.pick(&Direction::ALL) {
    ///     model.ball += way.vector() * 10.0;
    /// }
    /// # }
    /// ```
    pub fn pick<T: Clone>(&self, items: &[T]) -> Option<T> {
        items.choose(&mut *self.rng.borrow_mut()).cloned()
    }

    /// Puts the items in a random order.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// let mut cards = [1, 2, 3, 4];
    /// game.shuffle(&mut cards);
    /// model.score = cards[0];
    /// # }
    /// ```
    pub fn shuffle<T>(&self, items: &mut [T]) {
        items.shuffle(&mut *self.rng.borrow_mut());
    }

    /// The seeded generator (ChaCha8), for everything else in [`rand`].
    ///
    /// For an index, use [`random_index`](Game::random_index): `gen_range` on a `usize` draws other
    /// numbers in a browser, so the replay would end differently there.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; use sketchcade_engine as sketchcade; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// use sketchcade::rand::Rng;
    /// model.score = game.rng().gen_range(1..=6);
    /// # }
    /// ```
    pub fn rng(&mut self) -> &mut impl Rng {
        self.rng.get_mut()
    }
}

#[cfg(test)]
#[path = "context_tests.rs"]
mod tests;
