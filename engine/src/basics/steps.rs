//! For things that move a cell at a time: when the next step is due, and which way it goes.

use super::asked::Asked;
use super::grid::Direction;
use super::input::Input;

/// Turns ticks into slower steps, and carries what is left of a step over to the next.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// let mut timer = StepTimer::default();
/// let steps: Vec<u32> = (0..5).map(|_| timer.tick(2.5)).collect();
/// assert_eq!(steps, [0, 0, 1, 0, 1]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StepTimer {
    /// The share of a step that has passed. A share, so that a change of pace brings no burst.
    passed: f64,
}

impl StepTimer {
    /// Lets one tick pass, and says how many steps are due: never more than 100.
    pub fn tick(&mut self, ticks_a_step: f32) -> u32 {
        // An `f32` makes 0.8 seconds a hair over 48 ticks, which must not count as 49.
        const HAIR: f64 = 1e-5;
        self.passed += 1.0 / f64::from(ticks_a_step.max(0.01));
        let steps = (self.passed + HAIR) as u32;
        self.passed -= f64::from(steps);
        if steps > 0 && self.passed < HAIR {
            self.passed = 0.0;
        }
        steps
    }
}

/// Remembers up to two quick turns, and hands out one for each step.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// let mut turns = Turns::new(Some(Direction::Right));
/// turns.add(Direction::Left); // Ignored: it would reverse.
/// turns.add(Direction::Up);
/// turns.add(Direction::Left);
/// assert_eq!(turns.take(), Direction::Up);
/// assert_eq!(turns.take(), Direction::Left);
/// assert_eq!(turns.take(), Direction::Left);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Turns {
    /// The way of the last step, if there was one.
    pub heading: Option<Direction>,
    /// The turns to come, next first.
    pub waiting: Vec<Direction>,
}

impl Turns {
    /// With no heading, the first turn may go any way.
    pub fn new(heading: Option<Direction>) -> Turns {
        Turns { heading, waiting: Vec::new() }
    }

    /// Adds this tick's presses of the arrows and WASD, and says whether there were any.
    pub fn listen(&mut self, input: &Input) -> bool {
        let mut has_heard = false;
        Direction::ALL.into_iter().flat_map(Direction::keys).for_each(Asked::note_key);
        for key in input.presses_unasked() {
            if let Some(direction) = Direction::ALL.into_iter().find(|way| way.keys().contains(key)) {
                self.add(direction);
                has_heard = true;
            }
        }
        has_heard
    }

    /// Adds a turn, unless it repeats or reverses the one before, or two are waiting.
    pub fn add(&mut self, turn: Direction) {
        let before = self.waiting.last().copied().or(self.heading);
        if self.waiting.len() < 2 && before != Some(turn) && before != Some(turn.opposite()) {
            self.waiting.push(turn);
        }
    }

    /// The way of the next step. With no heading and no turn, it is up.
    pub fn take(&mut self) -> Direction {
        if !self.waiting.is_empty() {
            self.heading = Some(self.waiting.remove(0));
        }
        self.heading.unwrap_or(Direction::Up)
    }
}
