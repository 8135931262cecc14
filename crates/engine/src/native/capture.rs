//! Screenshots and GIFs. Each is made from the run, so neither depends on a window.

use super::exporting::Collector;
use super::film::Film;
use super::{Stop, frames};
use crate::basics::TICKS_PER_SECOND;
use crate::raster::pixmap::Pixmap;
use crate::render::export::{Export, Format, Paper};
use crate::render::painter::Painter;
use crate::runtime::calls::{Purpose, with_purpose};
use crate::system::files::{write_new, write_whole};
use crate::system::picture_formats;
use crate::timeline::run::Run;
use image::ExtendedColorType;
use serde::{Deserialize, Serialize};
use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The most ticks that a GIF may hold, which is five minutes.
pub const LONGEST_GIF: u32 = 300 * TICKS_PER_SECOND;

/// The pictures to write when a run ends.
#[derive(clap::Args, Clone, Debug, Serialize, Deserialize)]
pub struct Captures {
    /// Saves the canvas at the last tick
    #[arg(long, value_name = "F.png")]
    pub screenshot: Option<PathBuf>,
    /// Saves the whole run, up to five minutes
    #[arg(long, value_name = "F.gif")]
    pub gif: Option<PathBuf>,
    /// Saves a PNG of every tick, for a video
    #[arg(long, value_name = "FOLDER")]
    pub frames: Option<PathBuf>,
    /// Saves the last tick as vectors, for a plotter or a printer
    #[arg(long, value_name = "F.svg")]
    pub svg: Option<PathBuf>,
    /// Saves the last tick large enough to fill the paper at 300 dpi
    #[arg(long, value_name = "F.png")]
    pub poster: Option<PathBuf>,
    /// The poster's paper
    #[arg(long, value_enum, ignore_case = true, default_value = "A1")]
    pub paper: Paper,
    /// Draws the screenshot, the GIF, the frames and what `canvas.save` writes this many times as large
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    pub scale: f32,
}

impl Captures {
    /// True if no picture was asked for.
    pub fn is_empty(&self) -> bool {
        [&self.screenshot, &self.gif, &self.frames, &self.svg, &self.poster].iter().all(|path| path.is_none())
    }

    /// The same settings, with no picture asked for.
    pub fn none(&self) -> Captures {
        Captures { screenshot: None, gif: None, frames: None, svg: None, poster: None, ..*self }
    }

    /// Writes the pictures, up to the present tick. If one fails, the others are still written.
    /// Pass the window's `painter` to avoid redrawing every tick of a sketch that never clears its canvas.
    pub fn write(&self, run: &mut Run, painter: Option<&mut Painter>) -> Result<(), Stop> {
        let mut fresh = Painter::new(run.world.program, self.scale)?;
        let painter = match painter {
            Some(painter) if [painter.density, painter.painted_density()] == [self.scale; 2] => painter,
            _ => &mut fresh,
        };
        with_purpose(Purpose::Repeat, || {
            let shot = self.screenshot.as_deref().map(|path| write_screenshot(path, run, painter));
            let filmed = self.gif.as_deref().map(|path| write_gif(path, run, painter, self.scale));
            let framed = self.frames.as_deref().map(|folder| frames::write(folder, run, self.scale));
            let traced = self.svg.as_deref().map(|path| write_export(path, run, Format::Svg));
            let printed =
                self.poster.as_deref().map(|path| write_export(path, run, Format::Poster(self.paper)));
            [shot, filmed, framed, traced, printed].into_iter().flatten().collect()
        })
    }
}

fn write_screenshot(path: &Path, run: &mut Run, painter: &mut Painter) -> Result<(), Stop> {
    let mut progress = Progress::new(path.display(), run.tick());
    painter.shows_coming_tweaks = run.is_live();
    while !painter.paint(run, &|| progress.is_quiet())? {
        progress.show(painter.redrawn().unwrap_or(0));
    }
    Ok(write_whole(path, &png(painter.still(run)?)?)?)
}

fn write_gif(path: &Path, run: &Run, painter: &Painter, scale: f32) -> Result<(), Stop> {
    if run.tick() > LONGEST_GIF {
        eprintln!(
            "warning: {} holds only the last {LONGEST_GIF} ticks, which is a GIF's limit",
            path.display()
        );
    }
    let mut film = Film::new(run, painter, LONGEST_GIF, scale)?;
    let mut progress = Progress::new(path.display(), run.tick());
    while !film.work(&|| progress.is_quiet())? {
        progress.show(film.run.tick());
    }
    Ok(write_whole(path, &film.finish()?)?)
}

fn write_export(path: &Path, run: &Run, format: Format) -> Result<(), Stop> {
    let (mut export, mut collector) = (Export::new(run, format)?, Collector::default());
    loop {
        // An SVG's size is checked only when `work` returns, so each call gets a time limit.
        let began = Instant::now();
        let Some(piece) = export.work(&|| began.elapsed() < Duration::from_millis(100))? else { continue };
        if let Some(file) = collector.add(piece)? {
            if !file.remarks.is_empty() {
                eprintln!("note: {} is not all vectors.{}", path.display(), file.remarks);
            }
            return Ok(write_whole(path, &file.bytes)?);
        }
    }
}

/// Writes a new file in the `captures` folder, and returns a message for the user.
pub fn keep(stem: &str, extension: &str, bytes: Result<Vec<u8>, Stop>) -> String {
    match bytes.and_then(|bytes| Ok(write_new(Path::new("captures"), stem, extension, &bytes)?)) {
        Ok(path) => format!("Saved {}", path.display()),
        Err(cause) => format!("Not saved: {cause}"),
    }
}

/// The bytes of a PNG file, with no alpha.
pub fn png(picture: &Pixmap) -> Result<Vec<u8>, Stop> {
    Ok(picture_formats::to_png(&picture.to_rgb(), [picture.width, picture.height], ExtendedColorType::Rgb8)?)
}

/// Prints the progress of a long capture once a second.
pub(super) struct Progress {
    name: String,
    last: u32,
    next: Instant,
    has_printed: bool,
}

impl Progress {
    pub fn new(name: impl ToString, last: u32) -> Progress {
        Progress {
            name: name.to_string(),
            last,
            next: Instant::now() + Duration::from_secs(1),
            has_printed: false,
        }
    }

    fn is_quiet(&self) -> bool {
        Instant::now() < self.next
    }

    pub fn show(&mut self, tick: u32) {
        if !self.is_quiet() {
            let ending = if stderr().is_terminal() { '\r' } else { '\n' };
            eprint!("{}: tick {tick} of {}{ending}", self.name, self.last);
            self.next = Instant::now() + Duration::from_secs(1);
            self.has_printed = true;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.has_printed {
            eprintln!("{:<1$}", format!("{}: drawn", self.name), self.name.len() + 32);
        }
    }
}
