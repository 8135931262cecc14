//! The present as vectors, or as a picture for a large sheet of paper. Neither has the library's overlay.

use super::still::Still;
use crate::basics::maths::vec2;
use crate::canvas::Canvas;
use crate::canvas::lens::Lens;
use crate::canvas::svg::Svg;
use crate::raster::image::Image;
use crate::raster::resample::{Placing, placed};
use crate::timeline::run::Run;
use serde::{Deserialize, Serialize};

/// The most pixels that a poster holds at once, which is 32 MB.
const BAND_PIXELS: usize = 8 << 20;
const LARGEST_SVG: usize = 200 << 20;
/// The pixel density of those parts of an SVG that cannot be vectors.
const SVG_DENSITY: f32 = 2.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum), value(rename_all = "UPPER"))]
pub enum Paper {
    A4,
    A3,
    A2,
    A1,
}

impl Paper {
    /// The dots to an inch at which a poster fills its paper.
    pub const DPI: u32 = 300;

    /// The scale at which a canvas of this size fills the paper, in portrait or in landscape.
    fn scale_for(self, [width, height]: [u32; 2]) -> f32 {
        let (short, long) = match self {
            Paper::A4 => (2480.0, 3508.0),
            Paper::A3 => (3508.0, 4961.0),
            Paper::A2 => (4961.0, 7016.0),
            Paper::A1 => (7016.0, 9933.0),
        };
        f32::min(short / width.min(height) as f32, long / width.max(height) as f32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Svg,
    Poster(Paper),
}

/// One part of an export's result: a whole SVG, or a band of a poster.
pub enum Piece {
    Svg(Box<Svg>, [u32; 2]),
    /// Some rows of a poster of this size, from the row `top` on. They come in order.
    Band {
        size: [usize; 2],
        top: usize,
        rows: Image,
    },
}

/// An export that is being made.
pub struct Export {
    still: Still,
    canvas: Canvas,
    /// The poster's pixels for each canvas pixel. `None` for an SVG.
    scale: Option<f32>,
    /// The first row of the band that is being painted.
    top: usize,
    /// The whole picture, for a sketch that reads or writes pixels. Such a sketch cannot be painted in bands,
    /// so the bands are enlarged from this picture.
    whole: Option<Image>,
}

impl Piece {
    pub fn is_last(&self) -> bool {
        match self {
            Piece::Svg(..) => true,
            Piece::Band { size, top, rows } => top + rows.pixmap().height == size[1],
        }
    }
}

impl Export {
    pub fn new(run: &Run, format: Format) -> Result<Export, String> {
        let size = run.world.program.size;
        let mut canvas = Canvas::without_pixels(size)?;
        let scale = match format {
            Format::Svg => {
                canvas.density = SVG_DENSITY.min(whole_density(size));
                canvas.svg = Some(Box::default());
                None
            }
            Format::Poster(paper) => Some(paper.scale_for(size)),
        };
        Ok(Export { still: Still::of(run), canvas, scale, top: 0, whole: None })
    }

    /// Works until it has the next piece, or until `has_time` is false.
    pub fn work(&mut self, has_time: &dyn Fn() -> bool) -> Result<Option<Piece>, String> {
        let Some(scale) = self.scale else { return self.work_on_svg(has_time) };
        let size = self.canvas.size_at(scale);
        let top = self.top;
        let band = [size[0], (BAND_PIXELS / size[0]).min(size[1] - top)];
        let lens = Lens { density: scale, corner: vec2(0.0, top as f32), size: band };
        let Some(rows) = self.paint_band(lens, has_time)? else { return Ok(None) };
        self.top += band[1];
        Ok(Some(Piece::Band { size, top, rows }))
    }

    fn paint_band(&mut self, lens: Lens, has_time: &dyn Fn() -> bool) -> Result<Option<Image>, String> {
        if !self.still.has_used_pixels {
            self.canvas.put_lens(lens);
            let is_done = self.draw(has_time)?;
            if !self.still.has_used_pixels {
                return Ok(is_done.then(|| self.take_picture()));
            }
            self.still.rewind();
            self.canvas.lens = None;
            self.canvas.density = lens.density.min(whole_density(self.still.program().size));
        }
        if self.whole.is_none() && self.draw(has_time)? {
            self.whole = Some(self.take_picture());
        }
        let [width, height] = self.canvas.size_at(lens.density).map(|side| side as f32);
        let (across, down) = (vec2(width, 0.0), vec2(0.0, height));
        let placing = Placing { origin: -lens.corner, across, down, size: lens.size, is_smooth: true };
        Ok(self.whole.as_ref().map(|whole| placed(whole, &placing)))
    }

    fn work_on_svg(&mut self, has_time: &dyn Fn() -> bool) -> Result<Option<Piece>, String> {
        let is_done = self.draw(has_time)?;
        if self.canvas.svg.as_ref().is_some_and(|svg| svg.bytes() > LARGEST_SVG) {
            return Err(format!(
                "the SVG would be larger than {} MB; choose an earlier tick",
                LARGEST_SVG >> 20
            ));
        }
        if !is_done {
            return Ok(None);
        }
        self.canvas.svg_up_to_date();
        Ok(self.canvas.svg.take().map(|svg| Piece::Svg(svg, self.still.program().size)))
    }

    fn draw(&mut self, has_time: &dyn Fn() -> bool) -> Result<bool, String> {
        self.still.draw(&mut self.canvas, has_time).map_err(|failure| failure.to_string())
    }

    fn take_picture(&mut self) -> Image {
        Image::from_pixmap(std::mem::take(&mut self.canvas.pixmap))
    }
}

/// The highest whole density at which the canvas is no larger than a band.
fn whole_density([width, height]: [u32; 2]) -> f32 {
    (BAND_PIXELS as f32 / (width * height) as f32).sqrt().floor().max(1.0)
}
