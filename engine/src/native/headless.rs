//! A run with no window, as fast as it goes.

use super::options::Options;
use super::{Stop, capture};
use crate::basics::TICKS_PER_SECOND;
use crate::basics::failure::Failure;
use crate::canvas::Canvas;
use crate::game::sketch::Program;
use crate::game::watch::Watch;
use crate::timeline::run::Run;
use std::io::{self, Write};

/// An autopilot that never finishes stops after an hour of play.
const LONGEST_DEMO: u32 = 3600 * TICKS_PER_SECOND;

pub fn run(program: &'static Program, options: &Options) -> Result<(), Stop> {
    let mut run = Run::new(program, options.opening(program)?);
    run.demo = options.demo;
    let last = match options.ticks {
        Some(ticks) => ticks,
        None if options.demo && options.gif.is_some() => capture::LONGEST_GIF,
        None if options.demo => run.end.max(LONGEST_DEMO),
        None if options.replay.is_some() => run.end,
        None => {
            return Err(Stop::Refused(
                "--headless needs to know when to stop: add --ticks N, --replay FILE or --demo".into(),
            ));
        }
    };
    options.check_gif_length(last)?;
    let played = play(&mut run, last, options);
    let saved = capture::write_outputs(&mut run, options, None);
    if let (Err(_), Err(refusal @ Stop::Refused(_))) = (&played, &saved) {
        eprintln!("error: {refusal}");
    }
    if let Err(Stop::Failed(_)) = played {
        eprintln!("note: this run had --seed {}", run.world.seed);
    }
    played.and(saved)
}

fn play(run: &mut Run, last: u32, options: &Options) -> Result<(), Stop> {
    let (mut out, mut watch) = (io::stdout(), Watch::default());
    let mut canvas = Canvas::without_pixels(run.world.program.size)?;
    let stops_with_game = options.demo && options.ticks.is_none();
    loop {
        run.world.failure().cloned().map_or(Ok(()), Err)?;
        run.take_mismatch().inspect(|warning| eprintln!("warning: {warning}"));
        let is_last = run.tick() >= last || stops_with_game && run.is_live() && run.world.game.is_over();
        if is_last || options.trace && run.tick() > 0 {
            run.world
                .view(&mut canvas)
                .map_err(|failure| first_failure_of_view(run, &mut canvas).unwrap_or(failure))?;
            run.world.watch(&mut watch)?;
            match writeln!(out, "{}", watch.line(run.tick())) {
                // The reader, such as `head`, has all that it wants, but files need the whole run.
                Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                    if !options.writes_files() {
                        return Ok(());
                    }
                }
                other => other.map_err(|cause| format!("cannot write the result: {cause}"))?,
            }
        }
        if is_last {
            return Ok(());
        }
        run.step();
    }
}

/// `view` runs only for the ticks that are printed, so it may have been failing for a while.
fn first_failure_of_view(run: &Run, canvas: &mut Canvas) -> Option<Failure> {
    let mut world = run.world_at(0);
    (0..run.tick()).find_map(|_| {
        run.step_other(&mut world);
        world.view(canvas).err()
    })
}
