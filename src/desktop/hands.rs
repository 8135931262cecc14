//! Decides when the live keyboard and mouse reach the run, and when its recording plays instead.

use crate::kit::input::{Action, Input};
use crate::kit::key::Key;
use crate::kit::maths::Vec2;
use crate::tick::run::Run;

#[derive(Default)]
pub struct Hands {
    /// What happened since the last tick.
    waiting: Vec<Action>,
    /// The real keys and mouse, before `waiting`.
    real: Input,
    mouse: Option<Vec2>,
    /// The run has heard all that the player did, and nothing else.
    pub in_step: bool,
    /// Until this tick a `--replay` plays undisturbed.
    pub locked_until: u32,
}

impl Hands {
    pub fn add(&mut self, action: Action) {
        if let (Some(Action::Move(_)), Action::Move(_)) = (self.waiting.last(), &action) {
            self.waiting.pop();
        }
        // A press that went to the panel leaves its release behind.
        if !matches!(action, Action::Up(key) if !self.is_down(key)) {
            self.waiting.push(action);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn is_dragging(&self) -> bool {
        [Key::Mouse, Key::RightMouse, Key::MiddleMouse].into_iter().any(|button| self.is_down(button))
    }

    fn is_down(&self, key: Key) -> bool {
        let mut now = self.real.clone();
        self.waiting.iter().for_each(|action| now.apply(action));
        now.keys_down().any(|down| down == key)
    }

    /// Keeps what is waiting from the run.
    pub fn discard(&mut self) {
        self.in_step &= self.take().is_empty();
    }

    /// Gives the next tick its input. In the past, only a touch of a control starts a new future.
    pub fn give(&mut self, run: &mut Run) {
        let is_touch =
            |action: &Action| matches!(action, Action::Down(_) | Action::Wheel(_) | Action::Type(_));
        if !run.is_live() && (run.tick() < self.locked_until || !self.waiting.iter().any(is_touch)) {
            self.in_step = false;
            return self.discard();
        }
        let game = &run.world.game;
        let mut actions = Vec::new();
        if !self.in_step && !run.demo {
            actions = game.changes_to_hold(&self.real.keys_down().collect::<Vec<_>>());
            actions.extend(self.mouse.filter(|mouse| *mouse != game.mouse()).map(Action::Move));
        }
        actions.extend(self.take());
        if run.demo && !game.paused && !game.is_over() {
            actions.retain(|action| matches!(action, Action::Down(Key::Escape | Key::R)));
        }
        self.in_step = true;
        run.add_input(actions);
    }

    fn take(&mut self) -> Vec<Action> {
        for action in &self.waiting {
            self.real.apply(action);
            if let Action::Move(to) = action {
                self.mouse = Some(*to);
            }
        }
        self.real.next_paused_tick();
        std::mem::take(&mut self.waiting)
    }
}
