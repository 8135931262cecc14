//! Says why a picture shows nothing. These hints are only for whoever is writing the sketch.

use super::{OutsideState, Session};
use crate::basics::maths::Vec2;
use crate::canvas::Canvas;
use crate::canvas::marks::Marks;
use crate::game::watch::Watch;
use crate::runtime::advice::Place;
use crate::runtime::calls::quietly;
use crate::timeline::checks::LONGEST_SPAN;
use serde::{Deserialize, Serialize};

const NAN_ADVICE: &str = "Look for a division by 0, or for `.normalize()` on an arrow of length 0: \
    write `normalize(arrow)` instead.";

/// A picture may be empty for a moment, so it is looked at again after this many ticks.
const TICKS_BETWEEN_LOOKS: u32 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub place: Place,
    pub text: String,
}

/// What a session has found so far.
#[derive(Default)]
pub(super) struct Hints {
    /// The tick at which a watched value first became NaN, and the hint about it.
    not_a_number: Option<(u32, Hint)>,
    picture: Option<Hint>,
    last_look: Option<u32>,
    /// Something has been in sight, so there is no more need to look.
    has_seen_drawing: bool,
}

impl Hints {
    /// Keeps only what does not depend on `view`.
    pub(super) fn with_new_look(self) -> Hints {
        Hints { not_a_number: self.not_a_number, ..Hints::default() }
    }
}

impl Hint {
    /// A hint about the first watched value that holds a NaN, if there is one.
    pub(super) fn of_watch(watch: &Watch, tick: u32) -> Option<Hint> {
        let (name, line) = watch.not_a_number?;
        let text = format!("`{name}` became NaN (not a number) at tick {tick}. {NAN_ADVICE}");
        Some(Hint { place: line.into(), text })
    }

    /// A hint about why nothing is in sight. `None` if something is in sight, or if nothing is drawn at all.
    pub(super) fn of_marks(marks: &Marks, size: Vec2) -> Option<Hint> {
        let Some(first) = marks.shown.first() else {
            let (_, place) = marks.background.clone().filter(|_| marks.has_covered)?;
            let text =
                "`background` paints over all that was drawn before it. Move this line to the top of `view`.";
            return Some(Hint { place, text: text.into() });
        };
        if marks.shown.iter().any(|mark| mark.distance_outside(size) == Some(0.0)) {
            return None;
        }
        let text = match first.corners {
            Some([low, high]) => {
                let [x, y] = <[f32; 2]>::from((low + high) / 2.0).map(|along| along as i64);
                let [width, height] = <[f32; 2]>::from(size).map(|side| side as i64);
                format!(
                    "Nothing is in sight. This is drawn at ({x}, {y}), but the canvas goes from (0, 0) at the \
                    top left to ({width}, {height})."
                )
            }
            None => {
                format!("This draws nothing, because one of its numbers is NaN (not a number). {NAN_ADVICE}")
            }
        };
        Some(Hint { place: first.place.clone(), text })
    }
}

impl Session {
    pub(super) fn hint(&self) -> Option<Hint> {
        let hints = self.hints.as_ref()?;
        let not_a_number = hints.not_a_number.as_ref().filter(|(tick, _)| *tick <= self.run.tick());
        not_a_number.map(|(_, hint)| hint).or(hints.picture.as_ref()).cloned()
    }

    pub(super) fn forget_hints_from(&mut self, changed: u32) {
        if let Some(hints) = &mut self.hints {
            hints.not_a_number.take_if(|(tick, _)| *tick >= changed);
            hints.last_look.take_if(|tick| *tick >= changed);
        }
    }

    /// Call it when the present's watched values have just been read.
    pub(super) fn look_for_nan(&mut self) {
        let Some(hints) = self.hints.as_mut().filter(|hints| hints.not_a_number.is_none()) else { return };
        let run = &self.run;
        let mut tick = run.tick();
        let Some(mut hint) = Hint::of_watch(&run.checksummer.watch, tick) else { return };
        // A long seek does not watch every tick, so the NaN may be older.
        if self.goal.is_some() && self.outside_state == OutsideState::NoneSeen {
            let (mut world, mut watch) =
                (run.copy_before(tick.saturating_sub(LONGEST_SPAN)), Watch::default());
            while world.tick() < tick && quietly(|| world.watch(&mut watch)).is_ok() {
                if let Some(earlier) = Hint::of_watch(&watch, world.tick()) {
                    tick = world.tick();
                    hint = earlier;
                }
                quietly(|| world.step(&run.replay));
            }
        }
        hints.not_a_number = Some((tick, hint));
    }

    pub(super) fn look_at_picture(&mut self) {
        let world = &self.run.world;
        let Some(hints) = self.hints.as_mut().filter(|hints| !hints.has_seen_drawing) else { return };
        let is_due = hints.last_look.is_none_or(|last| world.tick().abs_diff(last) >= TICKS_BETWEEN_LOOKS);
        // A sketch with state outside its model would change if `view` ran once more.
        if !is_due || world.tick() == 0 || self.outside_state != OutsideState::NoneSeen {
            return;
        }
        let is_first = hints.last_look.replace(world.tick()).is_none();
        let mut canvas = Canvas::for_marks(world.program.size);
        let Ok(marks) = world.marks(&mut canvas) else { return };
        let hint = Hint::of_marks(&marks, world.game.size);
        // With no `background`, what earlier ticks drew may still be on the canvas. Drawing through nannou
        // leaves no marks, so it counts as in sight.
        hints.has_seen_drawing = hint.is_none() || marks.background.is_none() && world.tick() > 1 && is_first;
        hints.has_seen_drawing |= canvas.checksum.has_foreign;
        // A shape may start outside the canvas and move in, so an early first look gives no hint during play.
        let is_sure = !is_first || self.playback.frozen || world.tick() > TICKS_BETWEEN_LOOKS;
        hints.picture = hint.filter(|_| is_sure && !hints.has_seen_drawing);
    }
}
