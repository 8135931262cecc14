//! A whole run at once, with no window and as fast as it goes.

use super::opening::{Opening, Refusal};
use crate::basics::TICKS_PER_SECOND;
use crate::canvas::Canvas;
use crate::files::saving::SavedFile;
use crate::game::sketch::Program;
use crate::game::watch::Watch;
use crate::render::saver::Saver;
use crate::runtime::failure::Failure;
use crate::runtime::{live, warnings};
use crate::timeline::run::Run;
use std::ops::ControlFlow;

/// An autopilot that never finishes stops after an hour of play.
const LONGEST_DEMO: u32 = 3600 * TICKS_PER_SECOND;

/// Where a headless run's results go.
pub trait Sink {
    /// Takes a tick's watched values as JSON, and may end the run.
    fn line(&mut self, line: String) -> ControlFlow<()>;
    fn warn(&mut self, warning: String);
    fn save_files(&mut self, files: Vec<SavedFile>);
}

pub struct Headless {
    pub run: Run,
    /// The run goes no further than this tick.
    pub last_tick: u32,
    /// Sends a line to the sink for every tick, and not only for the last.
    pub traces: bool,
    /// Keeps the checksums that a recording needs.
    pub is_recorded: bool,
    stops_with_game: bool,
    canvas: Canvas,
    saver: Saver,
}

impl Headless {
    /// Runs `model`. It refuses an opening that does not say when to stop.
    pub fn open(
        program: &'static Program,
        opening: &Opening,
        sink: &mut dyn Sink,
    ) -> Result<Headless, Refusal> {
        let (replay, warnings) = opening.replay(program)?;
        warnings.into_iter().for_each(|warning| sink.warn(warning));
        let last_tick = match opening.ticks {
            Some(ticks) => ticks,
            None if opening.demo => replay.end.max(LONGEST_DEMO),
            None if opening.replay.is_some() => replay.end,
            None => {
                return Err(Refusal::Other(
                    "--headless needs to know when to stop: add --ticks N, --replay FILE or --demo".into(),
                ));
            }
        };
        let mut canvas = Canvas::without_pixels(program.size)?;
        canvas.only_sums = true;
        let saver = Saver::new(program, opening.scale.unwrap_or(1.0))?;
        live::set(&opening.numbers);
        let mut run = Run::new(program, replay);
        run.demo = opening.demo;
        let stops_with_game = opening.demo && opening.ticks.is_none();
        Ok(Headless { run, last_tick, traces: false, is_recorded: false, stops_with_game, canvas, saver })
    }

    pub fn play(&mut self, sink: &mut dyn Sink) -> Result<(), Failure> {
        let mut watch = Watch::default();
        loop {
            let (is_last, is_first) = (self.is_at_end(), self.run.tick() == 0);
            if let Some(failure) = self.run.world.failure() {
                return Err(failure.clone());
            }
            if is_last || !is_first {
                self.view(sink)?;
            }
            if let Some(comparison) = self.run.verify() {
                sink.warn(comparison.to_string());
            }
            if is_last || self.traces && !is_first {
                self.run.world.watch(&mut watch)?;
                warnings::take().into_iter().for_each(|warning| sink.warn(warning));
                if sink.line(watch.line(self.run.tick())).is_break() || is_last {
                    return Ok(());
                }
            }
            self.run.step();
        }
    }

    /// `view` runs for every tick, as any of them may save a picture.
    fn view(&mut self, sink: &mut dyn Sink) -> Result<(), Failure> {
        self.run.world.view(&mut self.canvas)?;
        if self.is_recorded {
            self.run.observe_rules();
            self.run.history.note_view(self.run.tick(), &self.canvas.checksum);
        }
        sink.save_files(self.saver.take_files(&mut self.run)?);
        Ok(())
    }

    fn is_at_end(&self) -> bool {
        let game = &self.run.world.game;
        let has_ended = game.has_quit || self.stops_with_game && game.is_over();
        self.run.tick() >= self.last_tick || has_ended && self.run.is_live()
    }
}
