//! Decides when the live keyboard and mouse reach the run, and when its recording plays instead.

use crate::basics::input::{Action, Input};
use crate::basics::key::Key;
use crate::basics::maths::Vec2;
use crate::runtime::asked::Asked;
use crate::timeline::run::Run;

/// A longer queue of actions is given all at once, so that quick taps cannot leave a slow sketch far behind.
const MOST_DELAYED: usize = 16;

#[derive(Default)]
pub struct LiveInput {
    /// What happened since the last tick.
    waiting: Vec<Action>,
    /// The state of the real keys and mouse, before the actions in `waiting`.
    real: Input,
    mouse: Option<Vec2>,
    /// Since the last tick the pointer has glided with no button down, which a finger cannot do.
    has_hovered: bool,
    /// The sketch has read text in an earlier tick, so it may do so again at any time.
    has_read_text: bool,
    /// The run's input matches the real keys and mouse. If false, the next live tick gets the actions that
    /// make it so.
    pub in_step: bool,
    /// Until this tick a `--replay` plays undisturbed.
    pub locked_until: u32,
}

impl LiveInput {
    pub fn new(locked_until: u32) -> LiveInput {
        LiveInput { locked_until, ..LiveInput::default() }
    }

    /// Marks these keys as held already, without recording a press.
    pub fn hold(&mut self, keys: &[Key]) {
        keys.iter().for_each(|key| self.real.press(*key));
    }

    pub fn add(&mut self, action: Action) {
        if let (Some(Action::Move(_)), Action::Move(_)) = (self.waiting.last(), &action) {
            self.waiting.pop();
            self.has_hovered |= !self.is_down(Key::Mouse);
        }
        // A release is dropped if its press went to the panel, and typed text is dropped until the sketch
        // asks for text.
        match action {
            Action::Up(key) if !self.is_down(key) => {}
            Action::Type(_) if !self.has_read_text && !Asked::so_far().text => {}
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

    /// Drops the waiting actions, so that the run never gets them.
    pub fn discard(&mut self) {
        self.in_step &= self.take(self.waiting.len()).is_empty();
    }

    /// True if the run is rewound and the player has used a control that the sketch reads. The recorded
    /// future is then to be dropped.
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

    /// Gives the next tick the live input. While the run is rewound, the recording gives the input instead.
    pub fn give(&mut self, run: &mut Run) {
        // The tick asks for text again if it still wants any. Otherwise the input method goes off.
        Asked::note(|asked| self.has_read_text |= std::mem::take(&mut asked.text));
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
        actions.extend(self.take(self.count_due()));
        if run.demo && !game.paused && !game.is_over() {
            actions.retain(|action| matches!(action, Action::Down(Key::Escape | Key::R)));
        }
        self.in_step = true;
        run.add_input(actions);
    }

    /// How many of the waiting actions belong to the next tick. A finger jumps from one touch to the next.
    /// That jump gets a tick of its own, so that `previous_mouse` is never a place of another touch.
    fn count_due(&self) -> usize {
        let count = self.waiting.len();
        if self.has_hovered || count > MOST_DELAYED {
            return count;
        }
        let must_wait = |&index: &usize| {
            let earlier = &self.waiting[..index];
            match self.waiting[index] {
                Action::Down(Key::Mouse) => earlier.iter().any(|action| matches!(action, Action::Move(_))),
                Action::Move(_) => earlier.contains(&Action::Up(Key::Mouse)),
                _ => false,
            }
        };
        (0..count).find(must_wait).unwrap_or(count)
    }

    fn take(&mut self, count: usize) -> Vec<Action> {
        let actions: Vec<Action> = self.waiting.drain(..count).collect();
        for action in &actions {
            self.real.apply(action);
            if let Action::Move(to) = action {
                self.mouse = Some(*to);
            }
        }
        self.real.next_paused_tick();
        self.has_hovered = false;
        actions
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::maths::vec2;
    use crate::timeline::replay::Replay;
    use crate::timeline::tests::program;

    /// Plays one tick after these actions, and gives the input that it saw.
    fn tick(live: &mut LiveInput, run: &mut Run, actions: &[Action]) -> Input {
        actions.iter().for_each(|action| live.add(action.clone()));
        live.give(run);
        run.step_towards(run.tick() + 1);
        run.world.game.input.clone()
    }

    fn begin() -> (LiveInput, Run) {
        let program = program();
        (LiveInput::default(), Run::new(program, Replay::empty(program, 7)))
    }

    #[test]
    fn no_line_joins_two_taps_however_they_fall_into_ticks() {
        let places = [vec2(10.0, 20.0), vec2(90.0, 70.0)];
        let taps = places.map(|at| [Action::Move(at), Action::Down(Key::Mouse), Action::Up(Key::Mouse)]);
        for per_tick in 1..=6 {
            let (mut live, mut run) = begin();
            let mut lines = Vec::new();
            for actions in taps.as_flattened().chunks(per_tick).chain([&[][..]; 4]) {
                let input = tick(&mut live, &mut run, actions);
                if input.held(Key::Mouse) {
                    lines.push([input.previous_mouse(), input.mouse()]);
                }
            }
            lines.dedup();
            assert_eq!(lines, places.map(|at| [at, at]), "{per_tick} actions a tick");
        }
    }

    #[test]
    fn the_click_of_a_moving_mouse_does_not_wait() {
        let (mut live, mut run) = begin();
        let actions = [Action::Move(vec2(1.0, 1.0)), Action::Move(vec2(2.0, 2.0)), Action::Down(Key::Mouse)];
        assert!(tick(&mut live, &mut run, &actions).pressed(Key::Mouse));
    }

    #[test]
    fn text_is_wanted_only_while_it_is_read_but_is_still_recorded() {
        let (mut live, mut run) = begin();
        tick(&mut live, &mut run, &[]).typed();
        assert!(Asked::so_far().text);
        tick(&mut live, &mut run, &[]);
        assert!(!Asked::so_far().text);
        assert_eq!(tick(&mut live, &mut run, &[Action::Type("b".into())]).typed(), "b");
    }
}
