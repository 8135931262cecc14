//! `--frames`: a PNG of every tick, for a video.

use super::Stop;
use super::capture::{Progress, png};
use crate::raster::pixmap::Pixmap;
use crate::render::painter::Painter;
use crate::timeline::run::Run;
use rayon::prelude::*;
use std::fs;
use std::path::Path;

/// Frames are collected until they hold this many pixels, and are then compressed in parallel.
const BATCH_PIXELS: usize = 8 << 20;

fn name_of(tick: u32) -> String {
    format!("{tick:06}.png")
}

/// Makes the folder. It refuses a folder with frames of an earlier run, as those would get into the video.
pub fn prepare(folder: &Path) -> Result<(), String> {
    if folder.join(name_of(1)).exists() {
        return Err(format!("--frames {}: that folder has frames already; choose another", folder.display()));
    }
    fs::create_dir_all(folder).map_err(|cause| format!("--frames: cannot make {}: {cause}", folder.display()))
}

/// Writes each tick from the first to the run's present.
pub fn write(folder: &Path, run: &Run, scale: f32) -> Result<(), Stop> {
    let last = run.tick();
    let mut run = run.fork(0);
    let mut painter = Painter::new(run.world.program, scale)?;
    let mut progress = Progress::new(folder.display(), last);
    let mut batch: Vec<(u32, Pixmap)> = Vec::new();
    while run.tick() < last {
        run.step();
        batch.push((run.tick(), painter.still(&mut run)?.clone()));
        if batch.len() * batch[0].1.pixels.len() >= BATCH_PIXELS || run.tick() == last {
            batch.par_drain(..).try_for_each(|(tick, picture)| {
                let path = folder.join(name_of(tick));
                let written = fs::write(&path, png(&picture)?);
                written.map_err(|cause| Stop::from(format!("cannot write {}: {cause}", path.display())))
            })?;
            progress.show(run.tick());
        }
    }
    Ok(())
}
