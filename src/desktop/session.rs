//! A run as a person drives it: playing, frozen, rewound or tweaked. It needs no window.

use super::hands::Hands;
use super::link::Message;
use super::notices::Notices;
use super::saving::{Keepsake, Saver};
use crate::canvas::scene::Scene;
use crate::launch::options::Options;
use crate::launch::{Stop, capture};
use crate::machine::scores::Scores;
use crate::machine::speaker::Speaker;
use crate::picture::ghosts;
use crate::picture::overlay::Extras;
use crate::picture::painter::Painter;
use crate::tick::TICKS_PER_SECOND;
use crate::tick::arcade::State;
use crate::tick::failure::Failure;
use crate::tick::run::Run;
use crate::tick::tweak::Value;
use std::time::{Duration, Instant};

pub struct Session {
    pub run: Run,
    pub painter: Painter,
    pub options: Options,
    pub hands: Hands,
    pub notices: Notices,
    pub saver: Saver,
    pub frozen: bool,
    pub speed: f32,
    pub shows_ghosts: bool,
    pub shows_panel: bool,
    /// The sketch's last panic, until the run gets past it.
    pub failure: Option<Failure>,
    /// The latest tick that was on screen, on this line of play.
    reached: u32,
    /// Parts of a tick that slow motion has yet to run.
    owed: f32,
    /// Nothing has helped the player, so the score counts.
    is_fair: bool,
    scores: Scores,
    stored_best: u32,
    extras: Extras,
    /// The tick and the density that the ghosts were drawn for.
    ghosts_for: Option<(u32, f32)>,
    speaker: Speaker,
}

impl Session {
    pub fn new(mut run: Run, options: Options) -> Result<Session, Stop> {
        let program = run.world.program;
        let (mut notices, mut scores) = (Notices::default(), Scores::new(&program.name));
        let best = program.is_arcade().then(|| scores.offer(0, &mut |message| notices.say(message)));
        let is_untweaked = program.tweaks().iter().map(|tweak| &tweak.default).eq(run.world.tweaks.iter());
        run.demo = options.demo;
        let mut hands = Hands::default();
        hands.locked_until = run.end;
        Ok(Session {
            is_fair: is_untweaked && run.end == 0 && !options.demo && options.replay.is_none(),
            run: run.rewindable(),
            painter: Painter::new(program, 1.0)?.rewindable(),
            saver: Saver::new(program),
            speaker: Speaker::new(notices.sender()),
            extras: Extras { best, ..Extras::default() },
            stored_best: best.unwrap_or(0),
            options,
            hands,
            notices,
            scores,
            frozen: false,
            speed: 1.0,
            shows_ghosts: true,
            shows_panel: false,
            failure: None,
            reached: 0,
            owed: 0.0,
            ghosts_for: None,
        })
    }

    /// Lets some sixtieths of a second pass.
    pub fn play(&mut self, sixtieths: u32, has_time: &dyn Fn() -> bool) {
        if self.frozen {
            return self.hands.discard();
        }
        self.is_fair &= self.speed == 1.0;
        self.owed += sixtieths as f32 * self.speed;
        // A paused game waits for a key, so that a long pause fills neither the run nor a core.
        let is_waiting = self.run.world.game.paused
            && self.run.is_live()
            && self.hands.is_idle()
            && self.options.ticks.is_none();
        while self.owed >= 1.0 && !is_waiting && !self.frozen && !self.is_done() {
            self.owed -= 1.0;
            self.step(has_time);
            if !self.options.mute && !self.frozen {
                self.run.world.game.cues.iter().for_each(|cue| self.speaker.play(cue));
            }
        }
        self.owed = self.owed.fract();
    }

    pub fn is_done(&self) -> bool {
        !self.frozen && self.options.ticks.is_some_and(|last| self.run.tick() >= last)
    }

    fn step(&mut self, has_time: &dyn Fn() -> bool) {
        self.hands.give(&mut self.run);
        self.run.step();
        self.arrive();
        self.run.take_mismatch().inspect(|warning| self.notices.say(format!("Warning: {warning}")));
        if let Err(failure) = self.painter.follow(&mut self.run, has_time) {
            self.fail(failure);
        }
        if let Some(score) = self.run.world.score().filter(|_| self.is_fair) {
            self.extras.best = self.extras.best.max(Some(score));
            if self.run.world.game.state() != State::Playing || Some(score) < self.extras.best {
                self.store_best();
            }
        }
    }

    /// Notes the tick that the run has come to, and steps back from it if it failed.
    pub fn arrive(&mut self) {
        self.reached = self.reached.min(self.run.end).max(self.run.tick());
        self.failure.take_if(|failure| self.run.tick() > failure.tick);
        if let Some(failure) = self.run.world.failure() {
            self.fail(failure.clone());
        }
    }

    fn fail(&mut self, failure: Failure) {
        if self.failure.as_ref() != Some(&failure) {
            eprintln!("error: {failure}");
            let replay = self.run.recording(failure.tick);
            self.saver.keep(Keepsake::Panic(replay), &self.notices);
        }
        self.freeze(true);
        self.run.seek(failure.tick.saturating_sub(1));
        self.failure = Some(failure);
    }

    fn store_best(&mut self) {
        if let Some(best) = self.extras.best.filter(|best| self.is_fair && *best > self.stored_best) {
            self.stored_best = self.scores.offer(best, &mut |message| self.notices.say(message));
            self.extras.best = Some(self.stored_best);
        }
    }

    /// From here on the score does not count.
    fn help_player(&mut self) {
        self.is_fair = false;
        self.extras.best = self.extras.best.map(|_| self.stored_best);
        self.hands.locked_until = 0;
        self.ghosts_for = None;
    }

    pub fn freeze(&mut self, frozen: bool) {
        self.frozen = frozen;
        self.speaker.hush();
    }

    pub fn toggle_mute(&mut self) {
        self.options.mute = !self.options.mute;
        self.speaker.hush();
        self.notices.show(if self.options.mute { "Sound off" } else { "Sound on" }.into());
    }

    /// Freezes at a tick, in silence.
    pub fn seek(&mut self, tick: u32) {
        let started = Instant::now();
        self.freeze(true);
        self.help_player();
        self.hands.in_step = false;
        self.run.seek(tick);
        self.arrive();
        self.report("seek", started.elapsed());
    }

    /// Freezes one tick later. Past the recording's end, that tick sees the keys that are held.
    pub fn step_forward(&mut self) {
        self.freeze(true);
        self.help_player();
        self.hands.discard();
        self.step(&|| false);
    }

    pub fn set_tweak(&mut self, index: usize, value: Value) {
        self.help_player();
        self.run.set(index, value);
    }

    pub fn apply_tweaks_from_start(&mut self) {
        self.help_player();
        self.failure = None;
        self.run.apply_tweaks_from_start();
        self.arrive();
    }

    /// Brings the picture up to date as far as there is time, and says whether it changed.
    pub fn paint(&mut self, has_time: &dyn Fn() -> bool) -> bool {
        // A `view` that fails at one tick may fail at the one before too, so leave it be.
        let next = self.run.tick() + 1;
        let is_hopeless =
            |failure: &Failure| failure.tick == 0 || failure.function == "view" && failure.tick == next;
        match self.painter.paint(&mut self.run, has_time) {
            Err(failure) if !self.failure.as_ref().is_some_and(is_hopeless) => self.fail(failure),
            _ => {}
        }
        let wanted =
            (self.frozen && self.shows_ghosts).then(|| (self.run.tick(), self.painter.painted_density()));
        if self.ghosts_for != wanted || wanted.is_none() {
            let started = Instant::now();
            self.extras.ghosts =
                wanted.map_or_else(Scene::default, |(_, density)| ghosts::foresee(&self.run, density));
            self.ghosts_for = wanted;
            wanted.inspect(|_| self.report("ghosts", started.elapsed()));
        }
        let is_at_leisure =
            self.run.tick() < 5 * TICKS_PER_SECOND || self.run.world.game.state() != State::Playing;
        self.extras.hint = match (self.shows_panel, self.frozen) {
            _ if matches!(self.notices.build, Message::Building) => "Building…",
            (false, true) => "Frozen  ·  F2 plays on  ·  F1 opens the panel",
            (false, false) if is_at_leisure => "F1 or ` opens the tweak panel",
            _ => "",
        };
        self.painter.finish(&self.run.world, &self.extras)
    }

    pub fn report(&self, what: &str, time: Duration) {
        if self.options.timings {
            eprintln!("timing: {what} {:.3} ms, tick {}", time.as_secs_f64() * 1000.0, self.run.tick());
        }
    }

    /// Ends, and leaves the command line's outputs to the build that has taken over.
    pub fn retire(&mut self) {
        self.store_best();
        self.saver.wait(&mut self.notices);
    }

    /// Writes all that should outlive the window.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.retire();
        self.run.seek(self.reached.min(self.run.end));
        capture::write_outputs(&mut self.run, &self.options, Some(&mut self.painter))
    }
}
