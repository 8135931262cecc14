//! Writes pictures as a GIF in which each frame holds only what changed.

use super::quantize::{Palette, UNCHANGED};
use crate::raster::pixmap::Pixmap;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use std::io::Write;

/// How many ticks each frame of a GIF covers. A GIF's delays are in hundredths of a second, and viewers slow
/// down any delay under two.
pub fn ticks_a_frame(frame_rate: u32) -> u32 {
    frame_rate.div_ceil(50)
}

/// A GIF that is being written to `W`.
pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    last: Pixmap,
    /// The latest frame. It is written only at the next change, when its duration is known.
    waiting: Option<Frame<'static>>,
    frames: u32,
    frame_rate: u32,
}

impl<W: Write> Gif<W> {
    /// Starts a looping GIF with the same size as `like`.
    pub fn new(out: W, like: &Pixmap, frame_rate: u32) -> Result<Gif<W>, EncodingError> {
        let mut encoder = Encoder::new(out, like.width as u16, like.height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Gif { encoder, last: Pixmap::default(), waiting: None, frames: 0, frame_rate })
    }

    /// Adds the next picture.
    pub fn add(&mut self, picture: &Pixmap) -> Result<(), EncodingError> {
        if let Some(frame) = self.changes(picture) {
            if let Some(done) = self.waiting.replace(frame) {
                self.encoder.write_frame(&done)?;
            }
            self.last.clone_from(picture);
        }
        let hundredths = |frames: u32| frames * ticks_a_frame(self.frame_rate) * 100 / self.frame_rate;
        let delay = hundredths(self.frames + 1) - hundredths(self.frames);
        if let Some(frame) = &mut self.waiting {
            frame.delay = frame.delay.saturating_add(delay as u16);
        }
        self.frames += 1;
        Ok(())
    }

    /// Writes the last frame, and returns the writer.
    pub fn finish(mut self) -> Result<W, EncodingError> {
        if let Some(last) = &self.waiting {
            self.encoder.write_frame(last)?;
        }
        self.encoder.into_inner()
    }

    /// The smallest frame that turns the last picture into this one.
    fn changes(&self, picture: &Pixmap) -> Option<Frame<'static>> {
        let mut old_rows = self.last.rows();
        let mut changed: Vec<(u16, u16, u32)> = Vec::new();
        for (y, row) in picture.rows().enumerate() {
            let old = old_rows.next();
            for (x, run) in (0..)
                .step_by(32)
                .zip(row.chunks(32))
                .filter(|(x, run)| old.is_none_or(|old| old[*x..][..run.len()] != **run))
            {
                let pixels = (x..).zip(run).filter(|(x, pixel)| old.is_none_or(|old| old[*x] != **pixel));
                changed.extend(pixels.map(|(x, pixel)| (x as u16, y as u16, *pixel)));
            }
        }
        let (top, bottom) = (changed.first()?.1, changed.last()?.1);
        let (left, right) =
            (changed.iter().map(|change| change.0).min()?, changed.iter().map(|change| change.0).max()?);
        let (width, height) = (right - left + 1, bottom - top + 1);
        let palette = Palette::new(changed.iter().map(|change| change.2));
        let mut indexes = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for (x, y, pixel) in changed {
            indexes[usize::from(y - top) * usize::from(width) + usize::from(x - left)] =
                palette.index_of(pixel);
        }
        let palette = Some(palette.colors);
        let buffer = indexes.into();
        Some(Frame {
            left,
            top,
            width,
            height,
            palette,
            buffer,
            transparent: Some(UNCHANGED),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        })
    }
}
