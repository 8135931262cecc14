//! The input that an autopilot can give.

use super::context::Game;
use crate::basics::direction::Direction;
use crate::basics::input::Action;
use crate::basics::key::Key;
use crate::basics::maths::Vec2;

/// Plays through the same input as a person, so `--demo` can be recorded.
/// See [`Sketch::autopilot`](crate::Sketch::autopilot).
#[derive(Default)]
pub struct Pilot {
    holding: Vec<Key>,
    actions: Vec<Action>,
}

impl Pilot {
    /// Keeps a key down for the next tick. It comes up when the autopilot stops asking.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| vec2(100.0, 100.0))
    ///     .update(|game, ball| *ball += game.direction() * 5.0)
    ///     .view(|canvas, ball| canvas.circle(ball.x, ball.y, 40.0))
    ///     .autopilot(|pilot, _, _| pilot.hold(Key::Right))
    ///     .run();
    /// ```
    pub fn hold(&mut self, key: Key) {
        self.holding.push(key);
    }

    /// Holds the arrows that point along `direction`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| vec2(100.0, 100.0))
    ///     .update(|game, ball| *ball += game.direction() * 5.0)
    ///     .view(|canvas, ball| canvas.circle(ball.x, ball.y, 40.0))
    ///     .autopilot(|pilot, _, ball| pilot.steer(vec2(500.0, 300.0) - *ball))
    ///     .run();
    /// ```
    pub fn steer(&mut self, direction: Vec2) {
        for way in Direction::ALL.into_iter().filter(|way| way.vector().dot(direction) > 0.0) {
            self.hold(way.keys()[0]);
        }
    }

    /// Presses a key for one tick.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| vec2(100.0, 100.0))
    ///     .update(|game, ball| *ball += game.direction() * 5.0)
    ///     .view(|canvas, ball| canvas.circle(ball.x, ball.y, 40.0))
    ///     .autopilot(|pilot, game, _| {
    ///         if game.every(5) {
    ///             pilot.tap(Key::Down);
    ///         }
    ///     })
    ///     .run();
    /// ```
    pub fn tap(&mut self, key: Key) {
        self.actions.push(Action::Tap(key));
    }

    /// Moves the mouse to a point of the world.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ())
    ///     .view(|canvas, _| canvas.circle(canvas.mouse().x, canvas.mouse().y, 40.0))
    ///     .autopilot(|pilot, game, _| pilot.move_mouse(vec2(8.0, 5.0) * game.tick() as f32))
    ///     .run();
    /// ```
    pub fn move_mouse(&mut self, to: Vec2) {
        self.actions.push(Action::Move(to));
    }

    /// Moves the mouse, and clicks.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ())
    ///     .view(|canvas, _| {
    ///         if canvas.pressed(Key::Mouse) {
    ///             canvas.circle(canvas.mouse().x, canvas.mouse().y, 40.0);
    ///         }
    ///     })
    ///     .autopilot(|pilot, _, _| pilot.click(vec2(300.0, 200.0)))
    ///     .run();
    /// ```
    pub fn click(&mut self, at: Vec2) {
        self.actions.push(Action::Click(at));
    }

    pub(crate) fn into_actions(self, game: &Game) -> Vec<Action> {
        let mut actions = game.changes_to_hold(&self.holding);
        for mut action in self.actions {
            if let Action::Move(to) | Action::Click(to) = &mut action {
                *to = game.camera.canvas_point(*to).round();
                if !to.is_finite() {
                    continue;
                }
            }
            actions.push(action);
        }
        actions
    }
}
