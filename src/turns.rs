//! Which way the next step goes, for things that move a cell at a time.

use sketchcade::prelude::*;

/// Remembers up to two quick turns, and hands out one for each step.
///
/// ```
/// # use sketchcade::prelude::*;
/// let mut turns = Turns::new(Some(Direction::Right));
/// turns.add(Direction::Left); // Ignored: it would reverse.
/// turns.add(Direction::Up);
/// turns.add(Direction::Left);
/// assert_eq!(turns.take(), Direction::Up);
/// assert_eq!(turns.take(), Direction::Left);
/// assert_eq!(turns.take(), Direction::Left);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Turns {
    /// The way of the last step, if there was one.
    pub heading: Option<Direction>,
    /// The turns to come, next first.
    pub waiting: Vec<Direction>,
}

impl Turns {
    /// With no heading, the first turn may go any way.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut turns = Turns::new(Some(Direction::Right));
    /// canvas.text(format!("{:?}", turns.take()), 20.0, 100.0);
    /// ```
    pub fn new(heading: Option<Direction>) -> Turns {
        Turns { heading, waiting: Vec::new() }
    }

    /// Adds this tick's presses of the arrows and WASD, and says whether there were any.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut turns = Turns::new(Some(Direction::Right));
    /// turns.listen(canvas);
    /// canvas.text(format!("{:?}", turns.take()), 20.0, 100.0);
    /// ```
    pub fn listen(&mut self, input: &Input) -> bool {
        // Each direction has two keys. `as_flattened` makes one list of the four pairs.
        let key_pairs = Direction::ALL.map(Direction::keys);
        let presses = input.presses_of(key_pairs.as_flattened());
        for key in &presses {
            for direction in Direction::ALL {
                if direction.keys().contains(key) {
                    self.add(direction);
                }
            }
        }
        !presses.is_empty()
    }

    /// Adds a turn, unless it repeats or reverses the one before, or two are waiting.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut turns = Turns::new(Some(Direction::Right));
    /// turns.add(Direction::Up);
    /// canvas.text(format!("{:?}", turns.take()), 20.0, 100.0);
    /// ```
    pub fn add(&mut self, turn: Direction) {
        let before = match self.waiting.last() {
            Some(last) => Some(*last),
            None => self.heading,
        };
        if self.waiting.len() < 2 && before != Some(turn) && before != Some(turn.opposite()) {
            self.waiting.push(turn);
        }
    }

    /// The way of the next step. With no heading and no turn, it is up.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut turns = Turns::new(Some(Direction::Right));
    /// turns.add(Direction::Down);
    /// turns.add(Direction::Left);
    /// turns.take();
    /// canvas.text(format!("{:?}", turns.take()), 20.0, 100.0);
    /// ```
    pub fn take(&mut self) -> Direction {
        if !self.waiting.is_empty() {
            self.heading = Some(self.waiting.remove(0));
        }
        self.heading.unwrap_or(Direction::Up)
    }
}
