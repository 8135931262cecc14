//! Screenshots, GIFs and recordings. Each is made from the run, so none depends on a window.

use super::Stop;
use super::options::Options;
use crate::basics::TICKS_PER_SECOND;
use crate::raster::pixmap::Pixmap;
use crate::render::gif::{Gif, TICKS_A_FRAME};
use crate::render::painter::Painter;
use crate::system::files::write_whole;
use crate::timeline::run::Run;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

/// Five minutes.
pub const LONGEST_GIF: u32 = 300 * TICKS_PER_SECOND;

/// Writes what `--record`, `--screenshot` and `--gif` ask for, up to the present. One that fails
/// does not stop the others. A window's `painter` saves drawing a lasting canvas again.
pub fn write_outputs(run: &mut Run, options: &Options, painter: Option<&mut Painter>) -> Result<(), Stop> {
    let (program, last) = (run.world.program, run.tick());
    let recorded = options
        .record
        .iter()
        .try_for_each(|path| write_whole(path, run.recording(last).to_text(program).as_bytes()));
    if let Some(failure) = run.world.failure() {
        return Err(recorded.map_or_else(Stop::from, |()| failure.clone().into()));
    }
    let mut fresh = Painter::new(program, options.scale)?;
    let painter = painter
        .filter(|painter| [painter.density, painter.painted_density()] == [options.scale; 2])
        .unwrap_or(&mut fresh);
    let shot = options.screenshot.iter().try_for_each(|path| -> Result<(), Stop> {
        let mut progress = Progress::new(path.display(), last);
        while !painter.paint(run, &|| progress.is_quiet())? {
            progress.show(painter.painted().unwrap_or(0));
        }
        Ok(write_whole(path, &png(painter.still(run)?)?)?)
    });
    let filmed = options.gif.iter().try_for_each(|path| -> Result<(), Stop> {
        if last > LONGEST_GIF {
            eprintln!(
                "warning: {} holds only the last {LONGEST_GIF} ticks, which is a GIF's limit",
                path.display()
            );
        }
        let again = Run::new(program, run.recording(last));
        Ok(write_whole(path, &gif(again, LONGEST_GIF, options.scale, Progress::new(path.display(), last))?)?)
    });
    recorded.map_err(Stop::from).and(shot).and(filmed)
}

pub fn png(picture: &Pixmap) -> Result<Vec<u8>, Stop> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Sub);
    encoder
        .write_image(&picture.to_rgb(), picture.width as u32, picture.height as u32, ExtendedColorType::Rgb8)
        .map_err(|cause| cause.to_string())?;
    Ok(bytes)
}

/// Films the last `ticks` of a run that has not yet been played.
pub fn gif(mut run: Run, ticks: u32, scale: f32, mut progress: Progress) -> Result<Vec<u8>, Stop> {
    let mut painter = Painter::new(run.world.program, scale)?;
    let (last, mut bytes) = (run.end, Vec::new());
    // Counted back from the end, so that the GIF ends on the screenshot.
    let frames = last.min(ticks).div_ceil(TICKS_A_FRAME).max(1);
    run.seek(last - (frames - 1) * TICKS_A_FRAME);
    let mut gif = Gif::new(&mut bytes, painter.still(&mut run)?).map_err(|cause| cause.to_string())?;
    loop {
        gif.add(painter.still(&mut run)?).map_err(|cause| cause.to_string())?;
        progress.show(run.tick());
        if run.tick() >= last {
            gif.finish().map_err(|cause| cause.to_string())?;
            return Ok(bytes);
        }
        for _ in 0..TICKS_A_FRAME {
            run.step();
            painter.follow(&mut run, &|| true)?;
        }
    }
}

/// Says, each second, how far a long capture has got.
pub struct Progress {
    name: String,
    last: u32,
    next: Instant,
    has_spoken: bool,
}

impl Progress {
    pub fn new(name: impl ToString, last: u32) -> Progress {
        Progress {
            name: name.to_string(),
            last,
            next: Instant::now() + Duration::from_secs(1),
            has_spoken: false,
        }
    }

    fn is_quiet(&self) -> bool {
        Instant::now() < self.next
    }

    fn show(&mut self, tick: u32) {
        if !self.is_quiet() {
            let ending = if stderr().is_terminal() { '\r' } else { '\n' };
            eprint!("{}: tick {tick} of {}{ending}", self.name, self.last);
            (self.next, self.has_spoken) = (Instant::now() + Duration::from_secs(1), true);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.has_spoken {
            eprintln!("{:<1$}", format!("{}: drawn", self.name), self.name.len() + 32);
        }
    }
}
