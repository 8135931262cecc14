//! When the next step is due, for things that move a cell at a time.

use sketchcade::prelude::*;

/// Turns ticks into slower steps, and carries what is left of a step over to the next.
///
/// ```
/// # use sketchcade::prelude::*;
/// let mut timer = StepTimer::default();
/// let steps: Vec<u32> = (0..5).map(|_| timer.tick(2.5)).collect();
/// assert_eq!(steps, [0, 0, 1, 0, 1]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct StepTimer {
    /// How much of the next step has passed, from 0 to 1. If ticks were counted instead, a change to a faster
    /// pace would make several steps due at once.
    passed: f64,
}

impl StepTimer {
    /// Lets one tick pass, and says how many steps are due: never more than 100.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*;
    /// sketch(|_| (StepTimer::default(), 0))
    ///     .update(|_, (timer, steps)| *steps += timer.tick(10.0))
    ///     .view(|canvas, (_, steps)| canvas.square(*steps as f32 * 50.0, 175.0, 50.0))
    ///     .run();
    /// ```
    pub fn tick(&mut self, ticks_a_step: f32) -> u32 {
        // As an `f32`, 0.8 seconds is slightly more than 48 ticks. Without a tolerance, that step would take 49.
        const TOLERANCE: f64 = 1e-5;
        self.passed += 1.0 / f64::from(ticks_a_step.max(0.01));
        let steps = (self.passed + TOLERANCE) as u32;
        self.passed -= f64::from(steps);
        if steps > 0 && self.passed < TOLERANCE {
            self.passed = 0.0;
        }
        steps
    }
}
