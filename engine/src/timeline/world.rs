//! Everything that one tick leaves for the next, and the step between them.

use super::replay::Event;
use crate::basics::failure::{Failure, catch};
use crate::basics::input::Action;
use crate::basics::maths::vec2;
use crate::basics::state::State;
use crate::canvas::Canvas;
use crate::game::context::Game;
use crate::game::pilot::Pilot;
use crate::game::sketch::{AnyModel, Program};
use crate::game::tweak::{self, Value};
use crate::game::watch::Watch;
use std::any::Any;
use std::rc::Rc;

pub struct World {
    pub program: &'static Program,
    pub seed: u64,
    pub game: Game,
    pub tweaks: Rc<[Value]>,
    /// After a panic the model may be half changed, so the failure takes its place.
    model: Result<Box<dyn AnyModel>, Failure>,
}

impl Clone for World {
    fn clone(&self) -> World {
        let model = self.model.as_deref().map(AnyModel::duplicate).map_err(Failure::clone);
        World { game: self.game.clone(), tweaks: self.tweaks.clone(), model, ..*self }
    }
}

impl World {
    /// The world at tick 0, after that tick's `events`.
    pub fn new(program: &'static Program, seed: u64, events: &[(u32, Event)]) -> World {
        let game = Game::new(vec2(program.size[0] as f32, program.size[1] as f32), seed);
        let tweaks = program.tweaks().iter().map(|tweak| tweak.default).collect();
        let mut world = World { program, seed, game, tweaks, model: Err(Failure::default()) };
        world.apply(events);
        world.restart();
        world
    }

    pub fn tick(&self) -> u32 {
        self.game.tick
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.model.as_ref().err()
    }

    /// Runs the next tick, which sees `events`. A failed world stays where it failed.
    pub fn step(&mut self, events: &[(u32, Event)]) {
        if self.model.is_err() {
            return;
        }
        self.game.tick += 1;
        self.game.cues.clear();
        match self.game.paused {
            true => self.game.input.next_paused_tick(),
            false => self.game.input.next_tick(),
        }
        self.apply(events);
        if self.game.obey_shared_controls(self.program.is_arcade()) {
            self.restart();
        } else if !self.game.paused {
            self.game.age_effects();
            self.update();
        }
    }

    fn apply(&mut self, events: &[(u32, Event)]) {
        for (_, event) in events {
            match event {
                Event::Input(action) => self.game.input.apply(action),
                Event::Set(index, value) => Rc::make_mut(&mut self.tweaks)[*index] = *value,
            }
        }
    }

    fn restart(&mut self) {
        let Game { input, rng, tick, size, .. } = self.game.clone();
        let stage = if self.program.ready_prompt.is_some() { State::Ready } else { State::Playing };
        self.game = Game { input, rng, tick, stage, ..Game::new(size, self.seed) };
        tweak::install(&self.tweaks);
        self.model = catch("model", tick, || (self.program.model)(&mut self.game));
    }

    fn update(&mut self) {
        let (Ok(model), false) = (&mut self.model, self.game.is_over()) else { return };
        self.game.play_ticks += u32::from(self.game.stage == State::Playing);
        tweak::install(&self.tweaks);
        let tick = self.game.tick;
        if let Err(failure) = catch("update", tick, || (self.program.update)(&mut self.game, &mut **model)) {
            self.model = Err(failure);
        }
    }

    /// Runs one of the sketch's functions that only look at the model.
    fn look<T>(&self, function: &'static str, code: impl FnOnce(&dyn Any) -> T) -> Result<T, Failure> {
        let model = self.model.as_deref().map_err(Failure::clone)?;
        tweak::install(&self.tweaks);
        catch(function, self.tick(), || code(model))
    }

    pub fn view(&self, canvas: &mut Canvas) -> Result<(), Failure> {
        canvas.begin_tick(self.game.moment(self.seed));
        self.look("view", |model| (self.program.view)(canvas, model))?;
        canvas.end_tick();
        Ok(())
    }

    pub fn watch(&self, watch: &mut Watch) -> Result<(), Failure> {
        watch.clear();
        if self.program.is_arcade() {
            watch.add("state", &self.game.state());
        }
        self.look("watch", |model| (self.program.watch)(watch, model))
    }

    pub fn score(&self) -> Option<u32> {
        self.look("score", self.program.score.as_ref()?).ok()
    }

    /// Asks the autopilot for the next tick's input. Its panic fails the world like any other.
    pub fn ask_autopilot(&mut self) -> Vec<Action> {
        let mut pilot = Pilot::default();
        if let (Some(autopilot), false) = (&self.program.autopilot, self.game.paused || self.game.is_over())
            && let Err(failure) = self.look("autopilot", |model| autopilot(&mut pilot, &self.game, model))
        {
            self.model = Err(failure);
        }
        pilot.into_actions(&self.game)
    }

    /// A short sum of the watched values and of how many random numbers were used.
    pub fn checksum(&self) -> Option<u32> {
        let mut watch = Watch::default();
        self.watch(&mut watch).ok()?;
        let text = format!("{}{}", watch.line(self.tick()), self.game.rng.get_word_pos());
        Some(crc32fast::hash(text.as_bytes()))
    }
}
