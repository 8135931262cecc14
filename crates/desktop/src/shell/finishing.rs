//! Ends the run, and writes its files: the saved data, the recording and the captures.

use super::picture::Picture;
use super::{Shell, WindowEnd};
use sketchcade_engine::native::pipe::Request;
use sketchcade_engine::native::{PANIC_STATUS, Stop, exit};
use sketchcade_engine::session::protocol::Frame;
use sketchcade_engine::session::supervisor::Event;
use std::time::{Duration, Instant};

/// When the window closes, a call that runs for longer than this is stopped.
const TIME_FOR_LAST_TICK: Duration = Duration::from_millis(700);
const A_MOMENT: Duration = Duration::from_millis(20);

impl Shell {
    /// Ends the program.
    pub fn finish(&mut self) -> ! {
        let ending = self.ending.take();
        let outcome = match &ending {
            Some(WindowEnd::Refused(message)) => Err(Stop::from(message.clone())),
            _ => self.write_files(matches!(ending, Some(WindowEnd::Exit(_)))),
        };
        self.close();
        match (outcome, ending) {
            (Ok(()), Some(WindowEnd::Exit(status))) => std::process::exit(status),
            // The failure was printed when it happened.
            (Err(Stop::Failed(_)), _) => std::process::exit(PANIC_STATUS),
            (outcome, _) => exit(outcome),
        }
    }

    /// Ends the child processes and the watcher, and frees the shared memory, so that nothing is left behind.
    pub fn close(&mut self) {
        self.engines.processes.clear();
        self.watcher = None;
        self.picture = Picture::default();
    }

    fn write_files(&mut self, has_exited: bool) -> Result<(), Stop> {
        self.finish_last_tick();
        let mirror = &mut self.supervisor.mirror;
        self.storage.store(mirror.status.playback.best, &mut mirror.keeper, &mut self.notices.about_files());
        let recorded = self.recording.take().map_or(Ok(()), |recording| recording.finish(mirror));
        self.captures.writers.drain(..).for_each(|writer| drop(writer.join()));
        let failure = mirror.status.failure.clone().filter(|_| !has_exited);
        let captured = self.write_captures(failure.is_none());
        recorded.and(captured)?;
        match failure {
            Some(failure) => Err(failure.into()),
            None => Ok(()),
        }
    }

    fn finish_last_tick(&mut self) {
        self.handle(Event::EndTrial);
        let began = Instant::now();
        while let Some(id) = self.supervisor.engine()
            && !(self.supervisor.is_ready() && self.mirror().has_recording())
        {
            self.listen(A_MOMENT);
            let running = self.engines.processes.get_mut(&id).and_then(|process| process.running());
            if running.is_some_and(|(_, time)| time > TIME_FOR_LAST_TICK) {
                self.handle(Event::Stop);
            } else if began.elapsed() > 4 * TIME_FOR_LAST_TICK {
                return;
            }
        }
    }

    /// Writes the captures from the command line, if `is_wanted`. A GIF or an export that has already begun
    /// is finished in any case.
    fn write_captures(&mut self, is_wanted: bool) -> Result<(), String> {
        let mut captures = self.options.captures.clone();
        if !is_wanted || !self.mirror().has_recording() {
            captures = captures.none();
        }
        while self.mirror().status.is_exporting
            && self.supervisor.engine().is_some()
            && !self.supervisor.is_slow()
        {
            if self.supervisor.is_ready() {
                self.order_frame(Frame { density: 1.0, ..Frame::default() });
            }
            self.listen(A_MOMENT);
        }
        self.listen(Duration::ZERO);
        if captures.is_empty() && !self.captures.is_filming {
            return Ok(());
        }
        self.send_to_current(&Request::Finish(captures));
        let engine = self.supervisor.engine();
        loop {
            self.listen(A_MOMENT);
            if let Some(outcome) = self.captures.outcome.take() {
                return outcome;
            }
            if engine.is_none() || self.supervisor.engine() != engine {
                return Err("the sketch ended before its pictures were written".into());
            }
        }
    }
}
