//! What the keyboard and mouse did, tick by tick.

use super::camera::Camera;
use super::direction::Direction;
use super::key::Key;
use super::maths::{Vec2, normalize};
use crate::runtime::asked::Asked;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::collections::BTreeMap;

/// One thing that a player did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Down(Key),
    Up(Key),
    /// Down now, and up in the next tick.
    Tap(Key),
    Move(Vec2),
    /// A move and a tap of the left button.
    Click(Vec2),
    Wheel(f32),
    Type(Box<str>),
    Unfocus,
    /// Another window or tab of the same game has saved these values. The map goes from each name to its
    /// JSON.
    Saved(BTreeMap<String, String>),
}

#[derive(Clone, Debug)]
struct Held {
    key: Key,
    ticks: u32,
    tapped: bool,
    /// The library has used this press, so it is hidden from the sketch.
    is_swallowed: bool,
}

/// The keyboard and the mouse. A [`Game`](crate::Game) has all these methods.
///
/// ```
/// # use sketchcade_engine::{prelude::*, sketch};
/// let mut input = Input::default();
/// input.press(Key::Left);
/// assert!(input.pressed(Key::Left));
/// input.next_tick();
/// assert!(input.held(Key::Left) && !input.pressed(Key::Left));
/// assert_eq!(input.direction(), vec2(-1.0, 0.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<Held>,
    pressed: Vec<Key>,
    released: Vec<Key>,
    mouse: Vec2,
    previous_mouse: Vec2,
    wheel: f32,
    typed: String,
    pub(crate) lost_focus: bool,
    /// The camera of the picture that is on the screen. It converts the mouse's position to the world.
    pub(crate) seen_through: Camera,
    /// `typed` has been called since this flag was cleared.
    pub(crate) was_text_read: Cell<bool>,
    /// A bit for each key that has been asked about since this was cleared.
    pub(crate) keys_read: Cell<u128>,
}

impl Input {
    /// Is the key down? A press too quick to last a tick still counts for that tick.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.held(Key::Right) {
    ///     model.ball.x += 4.0;
    /// }
    /// # }
    /// ```
    pub fn held(&self, key: Key) -> bool {
        self.pressed(key) || self.holding(key).is_some()
    }

    /// Is any key of the keyboard down? This is Processing's variable `keyPressed`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.any_key_held() {
    ///     model.score += 1;
    /// }
    /// # }
    /// ```
    pub fn any_key_held(&self) -> bool {
        let held = self.held.iter().filter(|held| !held.is_swallowed).map(|held| &held.key);
        held.chain(self.presses()).any(|key| !matches!(key, Key::Mouse | Key::RightMouse | Key::MiddleMouse))
    }

    /// Did the key go down in this tick?
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::Space) {
    ///     model.score += 1;
    /// }
    /// # }
    /// ```
    pub fn pressed(&self, key: Key) -> bool {
        self.note_read(key);
        self.pressed.contains(&key)
    }

    /// Did the key come up in this tick?
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.released(Key::Space) {
    ///     model.ball.y -= 40.0;
    /// }
    /// # }
    /// ```
    pub fn released(&self, key: Key) -> bool {
        self.note_read(key);
        self.released.contains(&key)
    }

    /// Every key that went down in this tick, in order.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.score += game.presses().len() as u32;
    /// # }
    /// ```
    pub fn presses(&self) -> &[Key] {
        Asked::note(|asked| asked.any_key = true);
        self.keys_read.set(u128::MAX);
        &self.pressed
    }

    /// Those of these keys that went down in this tick, in that order. A touch screen offers just these.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// for key in game.presses_of(&[Key::A, Key::B]) {
    ///     game.banner(format!("{key:?}"));
    /// }
    /// # }
    /// ```
    pub fn presses_of(&self, keys: &[Key]) -> Vec<Key> {
        keys.iter().for_each(|key| self.note_read(*key));
        self.pressed.iter().copied().filter(|key| keys.contains(key)).collect()
    }

    /// Like `presses`, for the library's own use. It is not recorded in `Asked`.
    pub(crate) fn presses_unasked(&self) -> &[Key] {
        &self.pressed
    }

    /// True when the key goes down, again after `wait` ticks, and then each `every` ticks.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.repeated(Key::Right, 20, 5) {
    ///     model.ball.x += 40.0;
    /// }
    /// # }
    /// ```
    pub fn repeated(&self, key: Key, wait: u32, every: u32) -> bool {
        let is_due = |ticks: u32| ticks >= wait && (ticks - wait).is_multiple_of(every.max(1));
        self.pressed(key) || self.holding(key).is_some_and(|held| is_due(held.ticks))
    }

    fn note_read(&self, key: Key) {
        Asked::note_key(key);
        self.keys_read.set(self.keys_read.get() | 1 << key as u32);
    }

    fn holding(&self, key: Key) -> Option<&Held> {
        self.held.iter().find(|held| held.key == key && !held.is_swallowed)
    }

    /// Where the arrows or WASD point: a vector of length 1, or zero. Opposite keys cancel.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball += game.direction() * 4.0;
    /// # }
    /// ```
    pub fn direction(&self) -> Vec2 {
        self.steering(|way| way.keys().iter().any(|key| self.held(*key)))
    }

    /// As [`direction`](Input::direction), for the arrows alone.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball += game.arrows() * 4.0;
    /// # }
    /// ```
    pub fn arrows(&self) -> Vec2 {
        self.steering(|way| self.held(way.keys()[0]))
    }

    /// As [`direction`](Input::direction), for WASD alone.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball += game.wasd() * 4.0;
    /// # }
    /// ```
    pub fn wasd(&self) -> Vec2 {
        Asked::note(|asked| asked.wasd_alone = true);
        self.steering(|way| self.held(way.keys()[1]))
    }

    fn steering(&self, is_held: impl Fn(&Direction) -> bool) -> Vec2 {
        normalize(Direction::ALL.into_iter().filter(is_held).fold(Vec2::ZERO, |sum, way| sum + way.vector()))
    }

    /// Where the mouse is, in the world that the [`Camera`] shows.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.held(Key::Mouse) {
    ///     model.ball = game.mouse();
    /// }
    /// # }
    /// ```
    pub fn mouse(&self) -> Vec2 {
        self.seen_through.world_point(self.mouse)
    }

    /// Where the mouse was a tick ago, as the camera would show it now.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let (from, to) = (canvas.previous_mouse(), canvas.mouse());
    /// canvas.stroke_weight(20.0);
    /// canvas.line(from.x, from.y, to.x, to.y);
    /// ```
    pub fn previous_mouse(&self) -> Vec2 {
        self.seen_through.world_point(self.previous_mouse)
    }

    /// Where the mouse is on the canvas, whatever the camera does.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.text(canvas.screen_mouse(), 20.0, 100.0);
    /// ```
    pub fn screen_mouse(&self) -> Vec2 {
        self.mouse
    }

    /// How many notches the wheel turned in this tick. Towards the player is positive.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// model.ball.y += game.wheel() * 20.0;
    /// # }
    /// ```
    pub fn wheel(&self) -> f32 {
        Asked::note(|asked| asked.wheel = true);
        self.wheel
    }

    /// The text typed in this tick. While a game reads it, R and M are letters, and neither restart nor mute.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.typed().contains('+') {
    ///     model.score += 1;
    /// }
    /// # }
    /// ```
    pub fn typed(&self) -> &str {
        Asked::note(|asked| asked.text = true);
        self.was_text_read.set(true);
        &self.typed
    }

    /// Makes `text` a field to type in, of at most `longest` letters. Backspace deletes.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| String::from("Name: "))
    ///     .update(|game, name| game.type_into(name, 16))
    ///     .view(|canvas, name| {
    ///         canvas.background(NIGHT);
    ///         canvas.text_size(40.0);
    ///         canvas.text(name, 40.0, 200.0);
    ///     })
    ///     .run();
    /// ```
    pub fn type_into(&self, text: &mut String, longest: usize) {
        if self.repeated(Key::Backspace, 24, 3) {
            text.pop();
        }
        let room = longest.saturating_sub(text.chars().count());
        text.extend(self.typed().chars().filter(|letter| !letter.is_control()).take(room));
    }

    /// Puts a key down. The system's repeats of a key that is down already are not presses.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut input = Input::default();
    /// input.press(Key::Right);
    /// canvas.text(input.direction(), 20.0, 100.0);
    /// ```
    pub fn press(&mut self, key: Key) {
        match self.held.iter_mut().find(|held| held.key == key) {
            Some(held) => held.tapped = false,
            None => {
                self.held.push(Held { key, ticks: 0, tapped: false, is_swallowed: false });
                self.pressed.push(key);
            }
        }
    }

    /// Lets a key up.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut input = Input::default();
    /// input.press(Key::Space);
    /// input.release(Key::Space);
    /// canvas.text(input.released(Key::Space), 20.0, 100.0);
    /// ```
    pub fn release(&mut self, key: Key) {
        self.release_where(|held| held.key == key);
    }

    /// Forgets this tick's presses and releases. A sketch never needs to call this.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut input = Input::default();
    /// input.press(Key::Space);
    /// input.next_tick();
    /// canvas.text(input.pressed(Key::Space), 20.0, 100.0);
    /// ```
    pub fn next_tick(&mut self) {
        self.next_paused_tick();
        for held in &mut self.held {
            held.ticks += 1;
        }
    }

    /// Like `next_tick`, but it does not advance the repeat timers of held keys.
    pub(crate) fn next_paused_tick(&mut self) {
        self.swallow_presses();
        self.released.clear();
        self.typed.clear();
        self.wheel = 0.0;
        self.lost_focus = false;
        self.previous_mouse = self.mouse;
        self.release_where(|held| held.tapped);
    }

    pub(crate) fn swallow_presses(&mut self) {
        self.pressed.clear();
    }

    /// Hides this press of a key from the sketch, until the key has come up again.
    pub(crate) fn swallow(&mut self, key: Key) {
        self.pressed.retain(|pressed| *pressed != key);
        self.released.retain(|released| *released != key);
        self.held.iter_mut().filter(|held| held.key == key).for_each(|held| held.is_swallowed = true);
    }

    pub(crate) fn keys_down(&self) -> impl Iterator<Item = Key> {
        self.held.iter().map(|held| held.key)
    }

    /// The presses and releases that leave exactly `keys` down in the next tick.
    pub(crate) fn changes_to_hold(&self, keys: &[Key]) -> Vec<Action> {
        let staying = || self.held.iter().filter(|held| !held.tapped).map(|held| held.key);
        let ups = staying().filter(|key| !keys.contains(key)).map(Action::Up);
        let downs = keys.iter().filter(|&&key| !staying().any(|held| held == key));
        ups.chain(downs.copied().map(Action::Down)).collect()
    }

    #[doc(hidden)]
    pub fn apply(&mut self, action: &Action) {
        match *action {
            Action::Down(key) => self.press(key),
            Action::Up(key) => self.release(key),
            Action::Tap(key) => {
                self.release(key);
                self.held.push(Held { key, ticks: 0, tapped: true, is_swallowed: false });
                self.pressed.push(key);
            }
            Action::Move(to) => self.mouse = to,
            Action::Click(at) => {
                self.mouse = at;
                self.apply(&Action::Tap(Key::Mouse));
            }
            Action::Wheel(notches) => self.wheel += notches,
            Action::Type(ref text) => self.typed.push_str(text),
            Action::Unfocus => {
                self.release_where(|_| true);
                self.lost_focus = true;
            }
            Action::Saved(_) => {}
        }
    }

    fn release_where(&mut self, is_up: impl Fn(&Held) -> bool) {
        let up = self.held.extract_if(.., |held| is_up(held));
        self.released.extend(up.filter(|held| !held.is_swallowed).map(|held| held.key));
    }
}
