//! The state that is carried from one tick to the next, and the code that runs a tick.

use super::replay::Replay;
use crate::basics::TICKS_PER_SECOND;
use crate::basics::input::Action;
use crate::basics::key::Key;
use crate::basics::maths::vec2;
use crate::basics::state::State;
use crate::canvas::Canvas;
use crate::canvas::marks::Marks;
use crate::game::context::Game;
use crate::game::pilot::Pilot;
use crate::game::sketch::{AnyModel, Program};
use crate::game::tweak::Value;
use crate::game::watch::Watch;
use crate::runtime::calls::{call, quietly};
use crate::runtime::failure::{Cause, Failure, Function};
use crate::system::assets::{SavedAssets, with_saved};
use std::any::Any;
use std::rc::Rc;

/// The whole state of a run at one tick.
pub struct World {
    pub program: &'static Program,
    pub seed: u64,
    pub game: Game,
    pub tweaks: Rc<[Value]>,
    /// The tick in which this game began, at the start or by a restart.
    pub began: u32,
    /// The last tick in which a tweak was set.
    tweaked: u32,
    saved_assets: SavedAssets,
    /// After a panic the model may be half changed, so it is replaced by the failure.
    model: Result<Box<dyn AnyModel>, Failure>,
}

impl Clone for World {
    fn clone(&self) -> World {
        let model = self.model.as_deref().map(AnyModel::duplicate).map_err(Failure::clone);
        World {
            game: self.game.clone(),
            tweaks: self.tweaks.clone(),
            saved_assets: self.saved_assets.clone(),
            model,
            ..*self
        }
    }
}

impl World {
    /// The world at tick 0. Tweaks that are set at tick 0 apply before `model` runs.
    pub fn new(program: &'static Program, replay: &Replay) -> World {
        let seed = replay.seed;
        let tweaks = replay.defaults[..].into();
        let mut game = Game::new(vec2(program.size[0] as f32, program.size[1] as f32), seed);
        game.saved = Rc::new(replay.saved.clone());
        let unmade = Failure { function: Function::Model, tick: 0, cause: Cause::Stopped };
        let mut world = World {
            program,
            seed,
            game,
            tweaks,
            began: 0,
            tweaked: 0,
            saved_assets: SavedAssets::default(),
            model: Err(unmade),
        };
        world.apply(replay);
        world.restart();
        world
    }

    /// The tick that this world is at.
    pub fn tick(&self) -> u32 {
        self.game.tick
    }

    /// The failure that stopped this world, if any.
    pub fn failure(&self) -> Option<&Failure> {
        self.model.as_ref().err()
    }

    /// The model, unless the world has failed.
    pub(super) fn model_mut(&mut self) -> Result<&mut dyn Any, Failure> {
        match &mut self.model {
            Ok(model) => Ok(&mut **model),
            Err(failure) => Err(failure.clone()),
        }
    }

    /// Steps on until `tick`, or until a call fails.
    pub fn step_to(&mut self, tick: u32, replay: &Replay) {
        while self.tick() < tick && self.failure().is_none() {
            self.step(replay);
        }
    }

    /// Runs the next tick, with its events from `replay`. A world that has failed does not advance.
    pub fn step(&mut self, replay: &Replay) {
        if self.model.is_err() {
            return;
        }
        self.game.tick += 1;
        self.game.cues.clear();
        self.game.own_buttons.next_tick();
        self.game.has_quit = false;
        self.game.wants_restart = false;
        // A pause stops the repeat timers of held keys, unless a menu is reading typed text.
        if self.game.paused && !self.game.is_typed_into {
            self.game.input.next_paused_tick();
        } else {
            self.game.input.next_tick();
        }
        self.apply(replay);
        if self.game.obey_shared_controls(self.program.is_arcade()) {
            return self.restart();
        }
        if !self.game.paused {
            self.game.age_effects();
            // Music keeps its own pace in a sketch with a lower `frame_rate`.
            let rate = self.program.frame_rate;
            let tick = self.game.tick % rate;
            let sixtieths = (tick + 1) * TICKS_PER_SECOND / rate - tick * TICKS_PER_SECOND / rate;
            if let Some(music) = &mut self.game.music {
                music.ticks += sixtieths;
            }
        }
        self.update();
        if self.game.wants_restart && self.model.is_ok() {
            self.restart();
        }
    }

    fn apply(&mut self, replay: &Replay) {
        for action in replay.input.at(self.game.tick) {
            match action {
                Action::Saved(values) => Rc::make_mut(&mut self.game.saved).extend(values.clone()),
                _ => self.game.input.apply(action),
            }
        }
        for set in replay.sets.at(self.game.tick) {
            Rc::make_mut(&mut self.tweaks)[set.index] = set.value;
            self.tweaked = self.game.tick;
        }
    }

    fn restart(&mut self) {
        let Game { input, rng, tick, size, cues, saved, is_full_screen, has_quit, .. } = self.game.clone();
        let fresh = Game::new(size, self.seed);
        self.game = Game { input, rng, tick, cues, saved, is_full_screen, has_quit, ..fresh };
        self.game.stage = if self.program.ready_prompt.is_some() { State::Ready } else { State::Playing };
        self.game.has_menu = self.program.menu.is_some();
        self.game.input.seen_through = self.game.camera;
        self.program.declaration.install(&self.tweaks);
        self.began = tick;
        let make = || call(Function::Model, tick, || (self.program.model)(&mut self.game));
        self.model = with_saved(&mut self.saved_assets, make);
        self.game.input.seen_through = self.game.camera;
    }

    /// Runs `update`, or the sketch's menu if the game is paused or over.
    fn update(&mut self) {
        if !self.program.loops && self.game.tick > 1 {
            return;
        }
        let tick = self.game.tick;
        let game = &mut self.game;
        game.input.was_text_read.set(false);
        game.input.keys_read.set(0);
        game.choose_button();
        let change = if game.is_stopped() { self.program.menu.as_ref() } else { Some(&self.program.update) };
        if let (Ok(model), Some(change)) = (&mut self.model, change) {
            game.play_ticks += u32::from(game.state() == State::Playing);
            self.program.declaration.install(&self.tweaks);
            let update = || call(Function::Update, tick, || change(game, &mut **model));
            if let Err(failure) = with_saved(&mut self.saved_assets, update) {
                self.model = Err(failure);
            }
        }
        game.own_buttons.finish_tick(game.input.keys_read.get());
        game.is_typed_into = game.input.was_text_read.get();
        game.input.seen_through = game.camera;
    }

    /// True if this R or M is being typed into a text field. It must then not be recorded as a press, which
    /// would restart or mute the game.
    pub fn takes_as_letter(&self, action: &Action) -> bool {
        let has_shared_controls = self.program.is_arcade() || self.game.is_stopped();
        self.game.is_typed_into && has_shared_controls && matches!(action, Action::Down(Key::R | Key::M))
    }

    /// Runs one of the sketch's functions that read the model and do not change it.
    fn call_read_only<T>(&self, function: Function, code: impl FnOnce(&dyn Any) -> T) -> Result<T, Failure> {
        let model = self.model.as_deref().map_err(Failure::clone)?;
        self.program.declaration.install(&self.tweaks);
        with_saved(&mut self.saved_assets.clone(), || call(function, self.tick(), || code(model)))
    }

    /// Runs the sketch's `view` on `canvas`.
    pub fn view(&self, canvas: &mut Canvas) -> Result<(), Failure> {
        self.view_with(&self.tweaks, canvas)
    }

    /// Like [`view`](World::view), with other values for the tweaks.
    pub fn view_with(&self, tweaks: &Rc<[Value]>, canvas: &mut Canvas) -> Result<(), Failure> {
        let program = self.program;
        let mut moment = self.game.moment(self.seed);
        // A `no_loop` sketch always shows tick 1, and is drawn again only when a tweak changes.
        let is_due =
            program.loops || moment.tick <= 1 || moment.tick == self.tweaked || *tweaks != self.tweaks;
        if !program.loops {
            moment.tick = 1;
        }
        canvas.begin_tick(moment);
        canvas.use_camera();
        let is_for_ghosts = canvas.camera_override.is_some();
        let wants_shapes = is_for_ghosts || !self.game.effects.is_empty() || canvas.marks.is_some();
        canvas.scrolling.is_watched = !canvas.only_sums && wants_shapes;
        self.call_read_only(Function::View, |model| {
            if !is_due {
                return;
            }
            self.program.declaration.install(tweaks);
            if !program.loops {
                canvas.background(program.background.with_alpha(255));
            }
            if let Some(setup) = program.setup {
                canvas.run_setup(setup, canvas.tick() <= 1);
            }
            (program.view)(canvas, model)
        })?;
        self.game.add_words_to(&mut canvas.checksum);
        canvas.end_tick();
        Ok(())
    }

    /// What `view` draws in this tick. `canvas` is from [`Canvas::for_marks`].
    pub(crate) fn marks(&self, canvas: &mut Canvas) -> Result<Marks, Failure> {
        self.marks_with(&self.tweaks, canvas)
    }

    /// Like [`marks`](World::marks), with other values for the tweaks.
    pub(crate) fn marks_with(&self, tweaks: &Rc<[Value]>, canvas: &mut Canvas) -> Result<Marks, Failure> {
        let viewed = quietly(|| self.view_with(tweaks, canvas));
        let marks = canvas.marks.replace(Marks::default());
        viewed.map(|()| marks.unwrap_or_default())
    }

    /// Fills `watch` with this tick's watched values.
    pub fn watch(&self, watch: &mut Watch) -> Result<(), Failure> {
        watch.clear();
        if self.program.is_arcade() {
            watch.add("state", &self.game.state());
        }
        self.call_read_only(Function::Watch, |model| (self.program.watch)(watch, model))
    }

    /// The score. `None` if the sketch has no score, or has failed.
    pub fn score(&self) -> Option<u32> {
        self.call_read_only(Function::Score, self.program.score.as_ref()?).ok()
    }

    /// Asks the autopilot for the next tick's input. If the autopilot panics, the world fails.
    pub fn ask_autopilot(&mut self) -> Vec<Action> {
        // The autopilot does not run in a replay, so the random number generator is restored afterwards.
        let mut pilot = Pilot::default();
        let rng = self.game.rng.clone();
        if let Some(autopilot) = &self.program.autopilot
            && !self.game.is_stopped()
            && let Err(failure) =
                self.call_read_only(Function::Autopilot, |model| autopilot(&mut pilot, &self.game, model))
        {
            self.model = Err(failure);
        }
        self.game.rng = rng;
        pilot.into_actions(&self.game)
    }
}
