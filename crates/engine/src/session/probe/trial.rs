//! Plays some ticks, and looks for an accident in them.

use crate::basics::input::Action;
use crate::canvas::Canvas;
use crate::game::sketch::Program;
use crate::game::watch::Watch;
use crate::runtime::advice::Place;
use crate::runtime::failure::Failure;
use crate::runtime::{laps, memory};
use crate::session::hints::Hint;
use crate::timeline::replay::Replay;
use crate::timeline::track::Track;
use crate::timeline::world::World;
use serde::{Deserialize, Serialize};

/// Lists are measured at each tick that is a multiple of this.
const TICKS_BETWEEN_MEASURES: u32 = 300;
/// A mark is lost if it lies this many canvases away from the canvas.
const LOST_AT: f32 = 4.0;
/// A list counts as never emptied if its lost marks exceed the marks of a new game by more than this.
const MOST_LOST: usize = 100;
/// Values are watched only this often, because watching a long list takes far longer than a tick does.
pub(super) const TICKS_BETWEEN_WATCHES: u32 = 8;
/// A model counts as growing without end once it has four times its first size, plus this many bytes.
const MOST_GROWTH: usize = 100_000;

/// A play from tick 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Script {
    pub seed: u64,
    pub events: Vec<(u32, Action)>,
    pub end: u32,
}

/// An accident.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub tick: u32,
    pub text: String,
    pub place: Option<Place>,
}

impl From<Failure> for Finding {
    fn from(failure: Failure) -> Finding {
        Finding { tick: failure.tick, text: failure.to_string(), place: failure.place().cloned() }
    }
}

pub(super) struct Examiner {
    program: &'static Program,
    /// The values of the last tick that was inspected.
    pub watch: Watch,
    plain_canvas: Canvas,
    marking_canvas: Canvas,
    /// The most marks and bytes that a new game has had.
    first_marks: usize,
    first_bytes: usize,
}

impl Examiner {
    pub fn new(program: &'static Program) -> Examiner {
        let mut plain_canvas = Canvas::for_marks(program.size);
        plain_canvas.marks = None;
        plain_canvas.only_sums = true;
        let marking_canvas = Canvas::for_marks(program.size);
        Examiner {
            program,
            watch: Watch::default(),
            plain_canvas,
            marking_canvas,
            first_marks: 0,
            first_bytes: 0,
        }
    }

    pub fn new_game(&mut self, seed: u64) -> World {
        laps::allow();
        let world = World::new(self.program, &Replay::empty(self.program, seed));
        let marks = world.marks(&mut self.marking_canvas).map_or(0, |marks| marks.shown.len());
        self.first_marks = self.first_marks.max(marks);
        self.first_bytes = self.first_bytes.max(bytes_of(&world));
        world
    }

    pub fn replay_of(&self, seed: u64, events: Vec<(u32, Action)>) -> Replay {
        Replay { input: Track::new(events), ..Replay::empty(self.program, seed) }
    }

    pub fn try_from_start(&mut self, script: &Script) -> Option<Finding> {
        let mut world = self.new_game(script.seed);
        let replay = self.replay_of(script.seed, script.events.clone());
        // Each of the last ticks is watched, to find the very one at which a NaN begins.
        let watches = |tick: u32| {
            tick.is_multiple_of(TICKS_BETWEEN_WATCHES) || tick + TICKS_BETWEEN_WATCHES > script.end
        };
        (1..=script.end.max(1)).find_map(|tick| self.step(&mut world, &replay, watches(tick)).err())
    }

    /// Runs one tick. Watching takes longer than most ticks, so a search seldom does it.
    pub fn step(&mut self, world: &mut World, replay: &Replay, watches: bool) -> Result<(), Finding> {
        laps::allow();
        world.step(replay);
        world.view(&mut self.plain_canvas)?;
        let tick = world.tick();
        if watches {
            world.watch(&mut self.watch)?;
            if let Some(Hint { place, text }) = Hint::of_watch(&self.watch, tick) {
                return Err(Finding { tick, text, place: Some(place) });
            }
        }
        if tick.is_multiple_of(TICKS_BETWEEN_MEASURES) { self.measure(world) } else { Ok(()) }
    }

    fn measure(&mut self, world: &World) -> Result<(), Finding> {
        const ADVICE: &str = "Remove what is no longer needed, with `retain`.";
        let (tick, size) = (world.tick(), world.game.size);
        let mut marks = world.marks(&mut self.marking_canvas)?.shown;
        if let Some(mark) = marks.iter().find(|mark| mark.corners.is_none()) {
            let text =
                format!("At tick {tick} this draws nothing, because one of its numbers is NaN or infinite.");
            return Err(Finding { tick, text, place: Some(mark.place.clone()) });
        }
        marks.retain(|mark| mark.distance_outside(size) > Some(LOST_AT * size.max_element()));
        if marks.len() > self.first_marks + MOST_LOST {
            let count = marks.len();
            let text = format!(
                "A list grows without end: at tick {tick}, {count} things are drawn far off the canvas. {ADVICE}"
            );
            return Err(Finding { tick, text, place: Some(marks.swap_remove(count / 2).place) });
        }
        let bytes = bytes_of(world);
        if bytes > self.first_bytes * 4 + MOST_GROWTH {
            world.watch(&mut self.watch)?;
            let longest = self.watch.values().max_by_key(|(_, json)| json.len());
            let list = match longest.filter(|(_, json)| json.len() > bytes / 8) {
                Some((name, _)) => format!("`{name}`"),
                None => "A list".into(),
            };
            let text = format!(
                "{list} grows without end: at tick {tick} the model holds {} kB. {ADVICE}",
                bytes / 1000
            );
            return Err(Finding { tick, text, place: None });
        }
        Ok(())
    }
}

/// What a copy of the world allocates. Pictures are shared between copies, so they do not count.
pub(super) fn bytes_of(world: &World) -> usize {
    let before = memory::in_use();
    let _copy = std::hint::black_box(world.clone());
    memory::in_use().saturating_sub(before)
}
