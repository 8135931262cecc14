//! Searches a game for accidents. Each attempt goes back to a moment that was new when it was met, and plays on
//! from there at random. Moments that have been tried least are preferred.

use super::Answer;
use super::novelty::{Novelty, numbers_in};
use super::trial::{Examiner, Finding, Script, TICKS_BETWEEN_WATCHES};
use crate::basics::input::Action;
use crate::basics::key::Key;
use crate::basics::maths::{Vec2, vec2};
use crate::game::sketch::Program;
use crate::runtime::asked::Asked;
use crate::runtime::memory;
use crate::timeline::run::REWIND_BUDGET;
use crate::timeline::world::World;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::rc::Rc;

/// No line of play is longer than ten minutes.
const LONGEST_PLAY: u32 = 36_000;
/// One attempt in this many begins a new game, with another seed.
const ATTEMPTS_FOR_A_SEED: u64 = 40;

/// The events of one attempt, and where it branched off.
struct Branch {
    events: Vec<(u32, Action)>,
    parent: Option<(Rc<Branch>, u32)>,
}

struct Start {
    world: World,
    branch: Option<Rc<Branch>>,
    tries: u32,
    /// The points among its watched values, which may be worth a click.
    points: Vec<Vec2>,
}

pub struct Search {
    dice: ChaCha8Rng,
    inspector: Examiner,
    novelty: Novelty,
    starts: Vec<Start>,
    attempts: u64,
    ticks: u64,
}

impl Search {
    pub fn new(program: &'static Program, seed: u64) -> Search {
        Search {
            dice: ChaCha8Rng::seed_from_u64(seed),
            inspector: Examiner::new(program),
            novelty: Novelty::default(),
            starts: Vec::new(),
            attempts: 0,
            ticks: 0,
        }
    }

    pub fn go_on(&mut self, attempts: u32, tell: Option<&dyn Fn(&Answer)>) -> Answer {
        for _ in 0..attempts {
            if let Err((finding, script)) = self.attempt(tell) {
                return Answer::Found(finding, script);
            }
        }
        Answer::Searched { ticks: self.ticks, situations: self.starts.len() }
    }

    fn attempt(&mut self, tell: Option<&dyn Fn(&Answer)>) -> Result<(), (Finding, Script)> {
        let index = self.choose_start(tell);
        self.attempts += 1;
        self.starts[index].tries += 1;
        let mut world = self.starts[index].world.clone();
        let length = *[40, 40, 150, 150, 150, 600, 2000].choose(&mut self.dice).unwrap_or(&1);
        let end = (world.tick() + length).min(LONGEST_PLAY);
        let parent = self.starts[index].branch.clone().map(|branch| (branch, world.tick()));
        let branch = Rc::new(Branch { events: self.invent_events(index, end), parent });
        let seed = world.seed;
        if let Some(tell) = tell {
            tell(&Answer::Attempt(branch.script(seed, end)));
        }
        let replay = self.inspector.replay_of(seed, branch.events.clone());
        while world.tick() < end && !world.game.has_quit {
            let was_over = world.game.is_over();
            let watches = (world.tick() + 1).is_multiple_of(TICKS_BETWEEN_WATCHES);
            self.ticks += 1;
            if let Err(finding) = self.inspector.step(&mut world, &replay, watches) {
                return Err((finding, branch.script(seed, world.tick())));
            }
            // Once the game is over, only a sketch with a menu has anything left to run.
            if was_over && !world.game.has_menu {
                break;
            }
            let is_new = self.novelty.has_new_sound(&world)
                || watches && self.novelty.is_new(&world, &self.inspector.watch);
            if is_new && (!world.game.is_over() || world.game.has_menu) && memory::in_use() < REWIND_BUDGET {
                self.keep(world.clone(), Some(branch.clone()));
            }
        }
        Ok(())
    }

    fn choose_start(&mut self, tell: Option<&dyn Fn(&Answer)>) -> usize {
        if self.attempts.is_multiple_of(ATTEMPTS_FOR_A_SEED) {
            let seed = self.dice.gen_range(1..1000);
            if let Some(tell) = tell {
                tell(&Answer::Attempt(Script { seed, events: Vec::new(), end: 1 }));
            }
            let world = self.inspector.new_game(seed);
            self.keep(world, None);
            return self.starts.len() - 1;
        }
        // A range of `usize` would give other numbers in WebAssembly.
        let count = self.starts.len() as u32;
        // Some accidents need a long game, so now and then a late moment is tried again.
        if self.dice.gen_bool(0.2) {
            let drawn = [(); 40].map(|()| self.dice.gen_range(0..count) as usize);
            return drawn
                .into_iter()
                .max_by_key(|index| self.starts[*index].world.game.play_ticks)
                .unwrap_or(0);
        }
        let newest = count.saturating_sub(30)..count;
        let drawn = [0..count, 0..count, 0..count, newest].map(|range| self.dice.gen_range(range) as usize);
        drawn.into_iter().min_by_key(|index| self.starts[*index].tries).unwrap_or(0)
    }

    fn keep(&mut self, world: World, branch: Option<Rc<Branch>>) {
        let mut points = Vec::new();
        for (_, json) in self.inspector.watch.values() {
            let numbers: Vec<f32> = numbers_in(json).take(12).collect();
            points.extend(
                numbers.windows(2).map(|pair| world.game.camera.canvas_point(vec2(pair[0], pair[1]))),
            );
        }
        points.extend(world.game.own_buttons.shown.iter().map(|(_, centre)| *centre));
        points.retain(|point| (point.cmpge(Vec2::ZERO) & point.cmplt(world.game.size)).all());
        self.starts.push(Start { world, branch, tries: 0, points });
    }

    /// Each attempt has a tempo and a few keys of its own, so that some only wait and some hammer one key.
    fn invent_events(&mut self, index: usize, end: u32) -> Vec<(u32, Action)> {
        let Start { world, points, .. } = &self.starts[index];
        let dice = &mut self.dice;
        let asked = Asked::so_far();
        let mut keys = Asked::so_far().named_keys();
        if asked.any_key {
            keys.extend([Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::Enter]);
        }
        keys.shuffle(dice);
        keys.truncate(*[1, 2, 3, 99, 99].choose(dice).unwrap_or(&1));
        let tempo = *[2, 5, 12, 30, 80, 1000].choose(dice).unwrap_or(&1);
        let mut held: Vec<Key> = world.game.keys_down().collect();
        let mut events = Vec::new();
        let mut tick = world.tick() + 1;
        if dice.gen_bool(0.5) {
            events.extend(held.drain(..).map(|key| (tick, Action::Up(key))));
        }
        while tick <= end {
            let anywhere = (vec2(dice.r#gen(), dice.r#gen()) * world.game.size).floor();
            let point =
                points.choose(dice).filter(|_| dice.gen_bool(0.6)).map_or(anywhere, |point| point.round());
            let action = match (keys.choose(dice).copied(), dice.gen_range(0..10)) {
                (_, 0) if asked.text => {
                    Action::Type((*["a", "7", " ", "é"].choose(dice).unwrap_or(&"a")).into())
                }
                (_, 1) if asked.wheel => Action::Wheel(if dice.gen_bool(0.5) { 1.0 } else { -1.0 }),
                (None, _) | (_, 2) => Action::Move(point),
                (Some(key), _) if held.contains(&key) => Action::Up(key),
                (Some(Key::Mouse), ..8) => Action::Click(point),
                (Some(key), ..6) => Action::Tap(key),
                (Some(key), _) => Action::Down(key),
            };
            match action {
                Action::Down(key) => held.push(key),
                Action::Up(key) => held.retain(|other| *other != key),
                _ => {}
            }
            events.push((tick, action));
            tick += dice.gen_range(0..=2 * tempo);
        }
        events
    }
}

impl Branch {
    /// The whole play, from tick 0.
    fn script(&self, seed: u64, end: u32) -> Script {
        let mut parts = Vec::new();
        let mut next = Some((self, end));
        while let Some((branch, last)) = next {
            parts.push(&branch.events[..branch.events.partition_point(|(tick, _)| *tick <= last)]);
            next = branch.parent.as_ref().map(|(parent, tick)| (&**parent, *tick));
        }
        parts.reverse();
        Script { seed, events: parts.concat(), end }
    }
}
