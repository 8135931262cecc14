//! Makes a GIF of the last ticks of a run, a little at a time.

use super::Stop;
use crate::raster::pixmap::Pixmap;
use crate::raster::resample::stretch;
use crate::render::gif::{Gif, ticks_a_frame};
use crate::render::overlay::Extras;
use crate::render::painter::Painter;
use crate::timeline::checks::CheckKind;
use crate::timeline::run::Run;

/// A GIF that is being made.
pub struct Film {
    /// The film has its own run and painter, which start from copies of the session's.
    pub run: Run,
    painter: Painter,
    frame: Pixmap,
    gif: Gif<Vec<u8>>,
    next: u32,
    pub last: u32,
    /// The checksum of the last tick's drawing, from when that tick was played.
    pub drawing: Option<u32>,
}

impl Film {
    /// Starts a GIF that ends at the run's present tick, and lasts at most `ticks`.
    pub fn new(run: &Run, painter: &Painter, ticks: u32, scale: f32) -> Result<Film, Stop> {
        let frame_rate = run.world.program.frame_rate;
        // Frames are counted back from the end, so that the last frame matches the screenshot.
        let frames = run.tick().min(ticks).div_ceil(ticks_a_frame(frame_rate)).max(1);
        let next = run.tick() - (frames - 1) * ticks_a_frame(frame_rate);
        let (painter, start) = painter.fork(run.world.program, next, scale)?;
        let [width, height] = painter.wanted_size();
        let frame = Pixmap::new(width, height, 0);
        let gif = Gif::new(Vec::new(), &frame, frame_rate).map_err(|cause| cause.to_string())?;
        let drawing = run.history.sum(run.tick(), CheckKind::Drawing);
        Ok(Film { drawing, run: run.fork(start), painter, frame, gif, next, last: run.tick() })
    }

    /// Adds frames while `has_time` is true. Returns true once the last frame has been added.
    pub fn work(&mut self, has_time: &dyn Fn() -> bool) -> Result<bool, Stop> {
        while self.next <= self.last && has_time() {
            if let Some(failure) = self.run.world.failure() {
                return Err(failure.clone().into());
            }
            if self.run.tick() < self.next {
                self.run.step();
                if self.painter.is_just_before(self.run.tick()) {
                    self.painter.paint_if_lasting(&mut self.run, has_time)?;
                }
            } else if self.painter.paint(&mut self.run, has_time)? {
                self.painter.finish(&self.run.world, &Extras::default());
                let mut picture = self.painter.picture();
                if [picture.width, picture.height] != [self.frame.width, self.frame.height] {
                    stretch(picture.view(), &mut self.frame);
                    picture = &self.frame;
                }
                self.gif.add(picture).map_err(|cause| cause.to_string())?;
                self.next += ticks_a_frame(self.run.world.program.frame_rate);
            }
        }
        Ok(self.next > self.last)
    }

    /// The bytes of the GIF file.
    pub fn finish(self) -> Result<Vec<u8>, Stop> {
        Ok(self.gif.finish().map_err(|cause| cause.to_string())?)
    }
}
