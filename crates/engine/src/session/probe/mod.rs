//! Lets a robot play a sketch: `check` for a guided game, and `playtest`.
//!
//! The robot asks, and the probe answers. Each play begins from an earlier moment and leaves that moment as
//! it was, so a robot can try several futures.

mod novelty;
mod search;
pub mod trial;

use super::hints::Hint;
use crate::basics::key::Key;
use crate::basics::maths::Vec2;
use crate::basics::state::State;
use crate::canvas::Canvas;
use crate::canvas::marks::Marks;
use crate::game::sketch::Program;
use crate::game::watch::Watch;
use crate::runtime::asked::Asked;
use crate::runtime::calls::quietly;
use crate::runtime::failure::Failure;
use crate::runtime::laps;
use crate::timeline::replay::{Replay, Set};
use crate::timeline::world::World;
use search::Search;
use serde::{Deserialize, Serialize};
use trial::{Examiner, Finding, Script};

/// The number of a moment that the probe has kept.
pub type MomentId = usize;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Ask {
    /// Tick 0 of a new game. Each of `tweaks` is a name and a value, and one that the sketch lacks is left out.
    Begin {
        seed: u64,
        tweaks: Vec<(String, String)>,
    },
    /// Holds exactly these keys for some ticks. The answer has the values in `traced` for each tick, and all
    /// the values for the last.
    Play {
        from: MomentId,
        keys: Vec<Key>,
        ticks: u32,
        traced: Vec<String>,
    },
    Look(MomentId),
    /// Begins a search with this seed, or goes on with the search that has begun. With `tells`, each attempt
    /// is announced before it is made.
    Search {
        seed: u64,
        attempts: u32,
        tells: bool,
    },
    /// Plays a script from the start, and looks for an accident.
    Try(Script),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    /// The new moment, and the watched values as `--headless` prints them.
    Played {
        moment: MomentId,
        state: State,
        lines: Vec<String>,
    },
    Looked(Box<Look>),
    Failed(Failure),
    /// Announces an attempt of a search. The search's own answer follows later.
    Attempt(Script),
    /// Nothing was found. The search has run this many ticks, and met this many situations.
    Searched {
        ticks: u64,
        situations: usize,
    },
    Found(Finding, Script),
}

/// All that a robot can see of one moment, besides its watched values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Look {
    pub size: Vec2,
    pub marks: Marks,
    /// Where the camera shows the points (0, 0) and (1, 0) of the world.
    pub camera: [Vec2; 2],
    /// The keys that the sketch has asked about so far.
    pub keys: Vec<Key>,
    /// Each tweak's name and default.
    pub tweaks: Vec<(String, String)>,
    pub hint: Option<Hint>,
}

struct Probe {
    program: &'static Program,
    moments: Vec<World>,
    canvas: Canvas,
    search: Option<Search>,
}

/// Answers each question until there are no more.
pub fn serve(program: &'static Program, asks: impl Iterator<Item = Ask>, tell: &dyn Fn(&Answer)) {
    let mut probe =
        Probe { program, moments: Vec::new(), canvas: Canvas::for_marks(program.size), search: None };
    for ask in asks {
        laps::allow();
        tell(&quietly(|| probe.answer(ask, tell)).unwrap_or_else(Answer::Failed));
    }
}

impl Probe {
    fn answer(&mut self, ask: Ask, tell: &dyn Fn(&Answer)) -> Result<Answer, Failure> {
        match ask {
            Ask::Begin { seed, tweaks } => self.begin(seed, &tweaks),
            Ask::Play { from, keys, ticks, traced } => self.play(from, &keys, ticks, traced),
            Ask::Look(moment) => self.look(moment),
            Ask::Search { seed, attempts, tells } => {
                let search = self.search.get_or_insert_with(|| Search::new(self.program, seed));
                Ok(search.go_on(attempts, tells.then_some(tell)))
            }
            Ask::Try(script) => Ok(match Examiner::new(self.program).try_from_start(&script) {
                Some(finding) => Answer::Found(finding, script),
                None => Answer::Searched { ticks: script.end.into(), situations: 0 },
            }),
        }
    }

    fn begin(&mut self, seed: u64, tweaks: &[(String, String)]) -> Result<Answer, Failure> {
        let mut replay = Replay::empty(self.program, seed);
        for (index, tweak) in self.program.tweaks().iter().enumerate() {
            let given = tweaks.iter().find(|(name, _)| name == tweak.name);
            if let Some(value) = given.and_then(|(_, value)| tweak.parse(value).ok()) {
                replay.sets.add(0, Set { index, value });
            }
        }
        let world = World::new(self.program, &replay);
        let line = line_of(&world)?;
        Ok(self.keep(world, vec![line]))
    }

    fn play(
        &mut self,
        from: MomentId,
        keys: &[Key],
        ticks: u32,
        traced: Vec<String>,
    ) -> Result<Answer, Failure> {
        let mut world = self.moments[from].clone();
        let mut replay = Replay::empty(self.program, world.seed);
        for action in world.game.changes_to_hold(keys) {
            replay.input.add(world.tick() + 1, action);
        }
        let mut lines = Vec::new();
        let mut watch = Watch::default();
        watch.only = traced;
        for _ in 1..ticks {
            laps::allow();
            world.step(&replay);
            if !watch.only.is_empty() {
                world.watch(&mut watch)?;
                lines.push(watch.line(world.tick()));
            }
        }
        laps::allow();
        world.step(&replay);
        lines.push(line_of(&world)?);
        Ok(self.keep(world, lines))
    }

    fn keep(&mut self, world: World, lines: Vec<String>) -> Answer {
        let state = world.game.state();
        self.moments.push(world);
        Answer::Played { moment: self.moments.len() - 1, state, lines }
    }

    fn look(&mut self, moment: MomentId) -> Result<Answer, Failure> {
        let world = &self.moments[moment];
        let marks = world.marks(&mut self.canvas)?;
        let size = world.game.size;
        let tweaks = self.program.tweaks().iter().map(|tweak| (tweak.name.into(), tweak.default.to_string()));
        Ok(Answer::Looked(Box::new(Look {
            size,
            hint: Hint::of_marks(&marks, size),
            marks,
            camera: [Vec2::ZERO, Vec2::X].map(|point| world.game.camera.canvas_point(point)),
            keys: Asked::so_far().named_keys(),
            tweaks: tweaks.collect(),
        })))
    }
}

fn line_of(world: &World) -> Result<String, Failure> {
    let mut watch = Watch::default();
    world.watch(&mut watch)?;
    Ok(watch.line(world.tick()))
}
