//! A whole run at once, with the lines that `--headless` prints.

use super::output::{report, send, show};
use super::protocol::{Headless, Message};
use crate::basics::failure::Failure;
use crate::basics::{TICKS_PER_SECOND, warnings};
use crate::canvas::Canvas;
use crate::game::sketch::Program;
use crate::game::watch::Watch;
use crate::render::painter::Painter;
use crate::session::opening::Opening;
use crate::session::protocol::Report;
use crate::timeline::run::Run;

/// An autopilot that never finishes stops after an hour of play.
const LONGEST_DEMO: u32 = 3600 * TICKS_PER_SECOND;

pub fn run(program: &'static Program, request: &Headless) -> Result<(), String> {
    let Opening { ticks, demo, .. } = request.opening;
    let (replay, warnings) = request.opening.replay(program)?;
    warnings.into_iter().for_each(|warning| report(Report::Warning(warning)));
    let last = match ticks {
        Some(ticks) => ticks,
        None if demo => replay.end.max(LONGEST_DEMO),
        None if request.opening.replay.is_some() => replay.end,
        None => return Err("`headless` needs to know when to stop: add `ticks`, `replay` or `demo`".into()),
    };
    let mut run = Run::new(program, replay);
    run.demo = demo;
    let mut canvas = Canvas::without_pixels(program.size)?;
    canvas.only_sums = true;
    let differs = play(&mut run, &mut canvas, last, request).map_err(|failure| failure.to_string())?;
    if let Some(scale) = request.scale {
        show(Painter::new(program, scale)?.still(&mut run).map_err(|failure| failure.to_string())?);
    }
    send(&Message::Finished { differs });
    Ok(())
}

/// Says whether the run differs from the replay's checks.
fn play(run: &mut Run, canvas: &mut Canvas, last: u32, request: &Headless) -> Result<bool, Failure> {
    let (mut watch, mut differs) = (Watch::default(), false);
    let stops_with_game = run.demo && request.opening.ticks.is_none();
    loop {
        if let Some(warning) = run.verify() {
            differs = true;
            report(Report::Warning(warning));
        }
        let has_ended = run.world.game.has_quit || stops_with_game && run.world.game.is_over();
        let is_last = run.tick() >= last || has_ended && run.is_live() || run.world.failure().is_some();
        if is_last || request.trace && run.tick() > 0 {
            run.world.view(canvas)?;
            run.world.watch(&mut watch)?;
            warnings::take().into_iter().for_each(|warning| report(Report::Warning(warning)));
            send(&Message::Line(watch.line(run.tick())));
        }
        if is_last {
            return Ok(differs);
        }
        run.step();
    }
}
