//! A shell's copy of all that must outlive its engine. Whatever ends an engine, the answer is the
//! same: start another with an opening from here.

use super::description::Description;
use super::keeper::Keeper;
use super::numbers::Numbers;
use super::opening::{Edit, Opening, Reason, Resume};
use super::protocol::{DroppedRun, Order, Report, Status};
use super::stepping::{CLOSELY_WATCHED_TICKS, is_sampled};
use crate::basics::input::Input;
use crate::runtime::calls::{Call, Purpose};
use crate::runtime::failure::{Cause, Failure};
use crate::timeline::checks::LONGEST_SPAN;
use crate::timeline::sums::Sample;
use crate::timeline::transcript::Transcript;
use std::collections::BTreeMap;

const MOST_UNDOABLE: usize = 10;

#[derive(Clone, Default)]
pub struct Mirror {
    pub description: Description,
    pub status: Status,
    /// Each tweak's current default in the source: its value, and its source text. Save to source updates these.
    pub in_source: Vec<(String, String)>,
    pub keeper: Keeper,
    pub numbers: Numbers,
    /// The kind of edit behind the next rebuild, which decides the notice that is shown.
    pub edit: Edit,
    first: Opening,
    transcript: Transcript,
    /// By tick. Each rewind adds hundreds in the middle, for which a list would be too slow.
    samples: BTreeMap<u32, Sample>,
    undoable: Vec<DroppedRun>,
    fatal: Vec<Failure>,
    real_input: Input,
    /// The description of an engine that has not yet taken over the recording.
    coming: Option<Description>,
    /// Why the engine was started. `None` once it has reached the tick that it takes over at.
    arriving: Option<Reason>,
    /// The tick to return to after a rebuild, and whether time was frozen there. It is kept if a build fails
    /// on the way, so that the next build returns to the same tick.
    return_to: Option<(u32, bool)>,
}

impl Mirror {
    pub fn new(first: Opening) -> Mirror {
        Mirror { keeper: Keeper::new(&first), first, ..Mirror::default() }
    }

    /// Call this with each order. Returns the order to send to the engine, if any.
    pub fn note_order(&mut self, order: Order) -> Option<Order> {
        match &order {
            // The slider shows its new value at once, however busy the engine is.
            Order::Set(index, value) if *index < self.status.tweaks.len() => {
                self.status.tweaks[*index].clone_from(value)
            }
            Order::Input(action) => {
                self.real_input.apply(action);
                self.real_input.next_paused_tick();
            }
            Order::Freeze(_)
            | Order::ToggleFreeze
            | Order::Seek(_)
            | Order::Back
            | Order::Step
            | Order::StartAfresh
            | Order::Seed(_)
            | Order::Undo => self.return_to = None,
            _ => {}
        }
        if matches!(order, Order::Undo) { self.undoable.pop().map(Order::Restore) } else { Some(order) }
    }

    /// The panel's line that says where the run is.
    pub fn readout(&self) -> String {
        let Status { tick, end, progress, mouse, .. } = self.status;
        if let Some(reached) = progress {
            return format!("at {reached}, on the way to {tick}");
        }
        let seconds = tick as f32 / self.description.frame_rate.max(1) as f32;
        let pointed = mouse.map_or(String::new(), |mouse| format!(" · mouse {}, {}", mouse.x, mouse.y));
        format!("tick {tick} of {} · {seconds:.1} s{pointed}", end.max(tick))
    }

    /// False until an engine has run `model`.
    pub fn has_recording(&self) -> bool {
        !self.transcript.is_empty()
    }

    /// Applies a report to the mirror. Returns the report if the shell needs it too.
    pub fn absorb(&mut self, report: Report) -> Option<Report> {
        match report {
            Report::Patch(patch) => self.transcript.apply(patch),
            Report::Status(status) => {
                self.status = Status { undoable: self.undoable.len(), ..*status };
                if let Some(description) = self.coming.take() {
                    self.describe(description);
                }
            }
            Report::Saved(data) => self.keeper.note_saved(data),
            Report::Loaded(load) => self.keeper.note_load(&load),
            Report::FutureDropped { tick, end } => {
                self.undoable.push(DroppedRun { events: self.transcript.events(u32::MAX), tick, end });
                if self.undoable.len() > MOST_UNDOABLE {
                    self.undoable.remove(0);
                }
            }
            Report::Forgotten(tick) => drop(self.samples.split_off(&tick)),
            Report::Sample(sample) => {
                let old = sample.tick.checked_sub(CLOSELY_WATCHED_TICKS);
                if let Some(old) = old.filter(|old| !old.is_multiple_of(LONGEST_SPAN)) {
                    self.samples.remove(&old);
                }
                self.samples.insert(sample.tick, sample);
            }
            Report::Hello(ref description) => {
                // A new build's description waits for its first status, so that a build that dies in `model`
                // does not replace the previous build's sliders.
                if self.transcript.is_empty() {
                    self.describe(description.clone());
                } else {
                    self.coming = Some(description.clone());
                }
                return Some(report);
            }
            Report::Arrived { .. } => {
                self.arriving = None;
                self.return_to.take_if(|_| self.status.failure.is_none());
                return Some(report);
            }
            _ => return Some(report),
        }
        None
    }

    fn describe(&mut self, description: Description) {
        if description != self.description {
            let defaults =
                description.tweaks.iter().map(|tweak| (tweak.default.clone(), tweak.source.clone()));
            self.in_source = defaults.collect();
            self.description = description;
        }
    }

    /// Why the engine was started, while it is on its way to another engine's tick.
    pub fn arriving(&self) -> Option<Reason> {
        self.arriving
    }

    /// The run up to `end`, as a replay.
    pub fn replay(&self, end: u32) -> Option<String> {
        let Status { tick, reached, checks_to_tick, checks_to_reached, .. } = &self.status;
        let closing = match end {
            _ if end == *tick => &checks_to_tick[..],
            _ if end == *reached => &checks_to_reached[..],
            _ => &[],
        };
        (!self.transcript.is_empty()).then(|| self.transcript.to_text(end, closing))
    }

    /// The last tick of the whole run, which is that of a failure if there is one.
    pub fn last_tick(&self) -> u32 {
        self.status.reached.max(self.status.failure.as_ref().map_or(0, |failure| failure.tick))
    }

    /// Notes that the engine died in `call`. The present moves to the tick before that call, unless a ghost
    /// made it.
    pub fn note_accident(&mut self, call: Call, cause: Cause) -> Failure {
        let failure = Failure { function: call.function, tick: call.tick, cause };
        let status = &mut self.status;
        if call.purpose != Purpose::Ghost {
            status.tick = call.tick.saturating_sub(1);
            status.drawing = None;
            status.reached = status.reached.max(status.tick);
            status.end = status.end.max(call.tick);
            status.failure = Some(failure.clone());
        }
        status.playback.frozen = true;
        status.playback.is_fair = false;
        self.fatal.push(failure.clone());
        failure
    }

    /// What the next engine begins from.
    pub fn opening(&mut self, reason: Reason) -> Opening {
        self.opening_with(reason, self.transcript.events(u32::MAX))
    }

    /// The opening for an engine that already has the recording, and is to play it again with new numbers.
    pub fn reopening(&mut self) -> Opening {
        self.opening_with(Reason::Rebuilt, String::new())
    }

    fn opening_with(&mut self, reason: Reason, events: String) -> Opening {
        if reason == Reason::Rebuilt {
            self.fatal.clear();
        }
        let fatal = self.fatal.clone();
        let numbers = self.numbers.changed();
        if self.transcript.is_empty() {
            return Opening { fatal, numbers, ..self.first.clone() };
        }
        if reason == Reason::Rebuilt {
            // The edit may have fixed the failure, so play goes on from where that stopped it.
            let Status { tick, playback, failure, .. } = &mut self.status;
            let is_held_up = failure.take().is_some_and(|failure| failure.tick.saturating_sub(1) == *tick);
            (*tick, playback.frozen) = *self.return_to.get_or_insert((*tick, playback.frozen && !is_held_up));
            self.samples.split_off(&(*tick + 1));
        }
        self.arriving = Some(reason);
        let Status { tick, end, reached, drawing, .. } = self.status;
        let mut known_defaults = Vec::new();
        for (tweak, (saved, _)) in self.description.tweaks.iter().zip(&self.in_source) {
            known_defaults.extend([&tweak.default, saved].map(|value| (tweak.name.clone(), value.clone())));
        }
        let samples = self.samples.range(..=tick).filter(|(sampled, _)| is_sampled(**sampled, tick));
        let resume = Resume {
            reason,
            edit: self.edit,
            events,
            tick,
            end,
            reached,
            playback: self.status.playback.clone(),
            failure: self.status.failure.clone(),
            held: self.real_input.keys_down().collect(),
            known_defaults,
            samples: samples.map(|(_, sample)| sample.clone()).collect(),
            drawing,
        };
        let Opening { demo, ticks, scale, hints, .. } = self.first;
        let saved = self.keeper.latest().clone();
        Opening {
            hints,
            demo,
            ticks,
            scale,
            saved,
            any_name: true,
            fatal,
            numbers,
            resume: Some(resume),
            ..Opening::default()
        }
    }
}
