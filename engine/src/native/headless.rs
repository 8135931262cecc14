//! A run with no window, as fast as it goes.

use super::options::Options;
use super::{Stop, capture, print_warnings};
use crate::basics::failure::Failure;
use crate::canvas::Canvas;
use crate::game::sketch::Program;
use crate::game::watch::Watch;
use crate::session::ending::Ending;
use crate::system::files::write_whole;
use crate::timeline::checks::Kind;
use crate::timeline::run::Run;
use std::io::{self, Write};

pub fn run(program: &'static Program, options: &Options) -> Result<(), Stop> {
    let opening = options.opening()?;
    let (replay, warnings) = opening.replay(program)?;
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    options.check_scale(program.size)?;
    let Some(mut ending) = Ending::new(&opening, &replay) else {
        return Err(Stop::Refused(
            "--headless needs to know when to stop: add --ticks N, --replay FILE or --demo".into(),
        ));
    };
    if options.ticks.is_none() && options.demo && options.captures.gif.is_some() {
        ending.last = capture::LONGEST_GIF;
    }
    options.check_gif_length(ending.last)?;
    let mut run = Run::new(program, replay);
    run.demo = options.demo;
    let played = play(&mut run, ending, options);
    let recorded = match &options.record {
        Some(path) => write_whole(path, run.to_text().as_bytes()),
        None => Ok(()),
    };
    let Err(stop) = played else {
        let captured = options.captures.write(&mut run, None);
        return recorded.map_err(Stop::from).and(captured);
    };
    if let Err(message) = recorded {
        eprintln!("error: {message}");
    }
    if let Stop::Failed(_) = stop {
        eprintln!("note: this run had --seed {}", run.replay.seed);
    }
    Err(stop)
}

fn play(run: &mut Run, ending: Ending, options: &Options) -> Result<(), Stop> {
    let (mut out, mut watch) = (io::stdout(), Watch::default());
    let mut canvas = Canvas::without_pixels(run.world.program.size)?;
    canvas.only_sums = true;
    loop {
        if let Some(failure) = run.world.failure() {
            return Err(failure.clone().into());
        }
        if options.record.is_some() {
            run.observe(Kind::Values);
            run.observe(Kind::Drawing);
        }
        if let Some(warning) = run.verify() {
            eprintln!("warning: {warning}");
        }
        let is_last = ending.has_come(run);
        if is_last || options.trace && run.tick() > 0 {
            run.world
                .view(&mut canvas)
                .map_err(|failure| first_failure_of_view(run, &mut canvas).unwrap_or(failure))?;
            run.world.watch(&mut watch)?;
            print_warnings();
            match writeln!(out, "{}", watch.line(run.tick())) {
                // The reader, such as `head`, has all that it wants, but files need the whole run.
                Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                    if options.record.is_none() && options.captures.is_empty() {
                        return Ok(());
                    }
                }
                other => other.map_err(|cause| format!("cannot write the result: {cause}"))?,
            }
        }
        capture::write_saved_files().iter().for_each(|notice| eprintln!("{notice}"));
        if is_last {
            return Ok(());
        }
        run.step();
    }
}

/// `view` runs only for the ticks that are printed, so it may have been failing for a while.
fn first_failure_of_view(run: &Run, canvas: &mut Canvas) -> Option<Failure> {
    let mut world = run.first_world();
    (0..run.tick()).find_map(|_| {
        world.step(&run.replay);
        world.view(canvas).err()
    })
}
