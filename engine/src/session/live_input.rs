//! Decides when the live keyboard and mouse reach the run, and when its recording plays instead.

use crate::basics::asked::Asked;
use crate::basics::input::{Action, Input};
use crate::basics::key::Key;
use crate::basics::maths::Vec2;
use crate::timeline::run::Run;

#[derive(Default)]
pub struct LiveInput {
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

impl LiveInput {
    pub fn new(locked_until: u32) -> LiveInput {
        LiveInput { locked_until, ..LiveInput::default() }
    }

    /// Takes these keys to be down already.
    pub fn hold(&mut self, keys: &[Key]) {
        keys.iter().for_each(|key| self.real.press(*key));
    }

    pub fn add(&mut self, action: Action) {
        if let (Some(Action::Move(_)), Action::Move(_)) = (self.waiting.last(), &action) {
            self.waiting.pop();
        }
        // A press that went to the panel leaves its release behind.
        match action {
            Action::Up(key) if !self.is_down(key) => {}
            Action::Type(_) if !Asked::so_far().text => {}
            _ => self.waiting.push(action),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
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

    /// In the past, is one of the sketch's own controls being touched?
    pub fn starts_new_future(&self, run: &Run) -> bool {
        let (asked, world) = (Asked::so_far(), &run.world);
        let is_shared_control = |key: Key| match key {
            Key::Escape | Key::R => world.program.is_arcade(),
            Key::Enter | Key::Mouse => !world.game.buttons().is_empty(),
            _ => false,
        };
        let is_own = |action: &Action| match *action {
            Action::Down(key) => asked.covers(key) || is_shared_control(key),
            Action::Wheel(_) => asked.wheel,
            Action::Type(_) => asked.text,
            _ => false,
        };
        !run.is_live() && run.tick() >= self.locked_until && self.waiting.iter().any(is_own)
    }

    /// Gives the next tick its input. In the past, the recording does.
    pub fn give(&mut self, run: &mut Run) {
        if !run.is_live() {
            self.in_step = false;
            return self.discard();
        }
        let game = &run.world.game;
        let mut actions = Vec::new();
        if !self.in_step && !run.demo {
            actions = game.changes_to_hold(&self.real.keys_down().collect::<Vec<_>>());
            actions.extend(self.mouse.filter(|mouse| *mouse != game.screen_mouse()).map(Action::Move));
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
