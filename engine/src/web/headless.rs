//! A whole run at once, with the lines that `--headless` prints.

use super::output::{report, send, show};
use super::protocol::{Headless, Message};
use crate::basics::failure::Failure;
use crate::basics::warnings;
use crate::canvas::Canvas;
use crate::game::sketch::Program;
use crate::game::watch::Watch;
use crate::render::painter::Painter;
use crate::session::ending::Ending;
use crate::session::protocol::Report;
use crate::timeline::run::Run;

pub fn run(program: &'static Program, request: &Headless) -> Result<(), String> {
    let (replay, warnings) = request.opening.replay(program)?;
    warnings.into_iter().for_each(|warning| report(Report::Warning(warning)));
    let ending = Ending::new(&request.opening, &replay)
        .ok_or("`headless` needs to know when to stop: add `ticks`, `replay` or `demo`")?;
    let mut run = Run::new(program, replay);
    run.demo = request.opening.demo;
    let mut canvas = Canvas::without_pixels(program.size)?;
    canvas.only_sums = true;
    let differs = play(&mut run, &mut canvas, ending, request).map_err(|failure| failure.to_string())?;
    if let Some(scale) = request.scale {
        show(Painter::new(program, scale)?.still(&mut run).map_err(|failure| failure.to_string())?);
    }
    send(&Message::Finished { differs });
    Ok(())
}

/// Says whether the run differs from the replay's checks.
fn play(run: &mut Run, canvas: &mut Canvas, ending: Ending, request: &Headless) -> Result<bool, Failure> {
    let (mut watch, mut differs) = (Watch::default(), false);
    loop {
        if let Some(warning) = run.verify() {
            differs = true;
            report(Report::Warning(warning));
        }
        let is_last = ending.has_come(run) || run.world.failure().is_some();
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
