//! Playing a sketch in a `#[test]`.

use super::replay::{Replay, Set};
use super::world::World;
use crate::basics::input::Action;
use crate::basics::key::Key;
use crate::basics::maths::Vec2;
use crate::canvas::Canvas;
use crate::game::context::Game;
use crate::game::sketch::Sketch;
use crate::game::tweak;
use crate::runtime::failure::or_refuse;
use std::fmt::Display;
use std::marker::PhantomData;

/// A sketch that a test plays, with no window. [`Sketch::test`] makes one.
///
/// Input counts from the next tick. A panic in the sketch fails the test.
///
/// ```
/// # use sketchcade_engine::{native::sketch, prelude::*};
/// # fn model(_: &mut Game) -> Vec2 { Vec2::ZERO }
/// # fn update(game: &mut Game, ball: &mut Vec2) { *ball += game.direction() * 3.0 }
/// let mut play = sketch(model).update(update).test();
/// play.hold(Key::Right);
/// play.run(10);
/// assert_eq!(play.model().x, 30.0);
/// ```
pub struct TestRun<M> {
    world: World,
    replay: Replay,
    canvas: Canvas,
    model: PhantomData<M>,
}

impl<M: 'static> Sketch<M> {
    /// Takes the place of `run` in a test. The seed is 1.
    #[track_caller]
    pub fn test(self) -> TestRun<M> {
        self.test_with_seed(1)
    }

    /// As [`test`](Sketch::test), with other random numbers.
    #[track_caller]
    pub fn test_with_seed(self, seed: u64) -> TestRun<M> {
        let program = Box::leak(Box::new(self.program));
        let mut canvas = or_refuse(Canvas::without_pixels(program.size));
        canvas.only_sums = true;
        let replay = Replay::empty(program, seed);
        TestRun { world: World::new(program, &replay), replay, canvas, model: PhantomData }
    }
}

impl<M: 'static> TestRun<M> {
    /// Runs `update` and `view` for this many ticks.
    #[track_caller]
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.step(&self.replay);
            if let Err(failure) = self.world.view(&mut self.canvas) {
                panic!("{failure}");
            }
        }
    }

    /// The model, to look at or to change.
    #[track_caller]
    pub fn model(&mut self) -> &mut M {
        match self.world.model_mut() {
            Ok(model) => model.downcast_mut().expect("a sketch has one type of model"),
            Err(failure) => panic!("{failure}"),
        }
    }

    /// The game, for its `state()` and its `tick()`.
    pub fn game(&self) -> &Game {
        &self.world.game
    }

    /// Puts a key down, until [`release`](TestRun::release).
    pub fn hold(&mut self, key: Key) {
        self.give(Action::Down(key));
    }

    /// Lets a key up.
    pub fn release(&mut self, key: Key) {
        self.give(Action::Up(key));
    }

    /// Presses a key for one tick.
    pub fn tap(&mut self, key: Key) {
        self.give(Action::Tap(key));
    }

    /// Moves the mouse to a point of the canvas.
    pub fn move_mouse(&mut self, to: Vec2) {
        self.give(Action::Move(to));
    }

    /// Moves the mouse, and clicks.
    pub fn click(&mut self, at: Vec2) {
        self.give(Action::Click(at));
    }

    /// Sets a tweak.
    #[track_caller]
    pub fn set(&mut self, name: &str, value: impl Display) {
        let tweaks = self.world.program.tweaks();
        let index = or_refuse(tweak::find(tweaks, name));
        let value = or_refuse(tweaks[index].parse(&value.to_string()));
        self.replay.sets.add(self.world.tick() + 1, Set { index, value });
    }

    fn give(&mut self, action: Action) {
        self.replay.input.add(self.world.tick() + 1, action);
    }
}
