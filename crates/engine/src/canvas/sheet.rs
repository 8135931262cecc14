//! Sprite sheets: many small pictures of one size, in one file.

use crate::basics::color::number::Number;
use crate::basics::maths::Vec2;
use crate::raster::image::Image;
use crate::runtime::failure::or_refuse;
use std::fmt;
use std::sync::Arc;

const MOST_FRAMES: f32 = 65536.0;

/// A picture cut into frames of one size. They count from 0, along each row from the top left.
///
/// Each frame is a picture by itself, so none of its neighbour can show at its edge.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// # let mut canvas = Canvas::new(100, 100);
/// # let looks_left = true;
/// let strip = Image::from_fn(64, 16, |x, _| gray(x));
/// let hero = Sheet::new(&strip, 16, 16);
/// assert_eq!(hero.frame(2).get(0, 0), gray(32));
///
/// let running = hero.animation(&[1, 2, 3], 6, canvas.tick());
/// canvas.no_smooth();
/// canvas.image(&running.flip_x(looks_left), 40.0, 40.0);
/// ```
#[derive(Clone)]
pub struct Sheet(Arc<[Image]>);

/// Where the frames lie in a picture, in whole pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cuts {
    pub(crate) size: [f32; 2],
    pub(crate) margin: f32,
    pub(crate) gap: f32,
    /// Some sheets for Tiled have spare pixels along one side.
    pub(crate) may_leave_a_strip: bool,
}

impl Cuts {
    pub(crate) fn edge_to_edge(width: f32, height: f32) -> Cuts {
        Cuts { size: [width.floor(), height.floor()], margin: 0.0, gap: 0.0, may_leave_a_strip: false }
    }

    /// From one frame to the next.
    fn pitch(self) -> Vec2 {
        Vec2::from(self.size) + Vec2::splat(self.gap)
    }

    /// How many frames lie across and down the picture, with a fraction for what is left over.
    fn counts_in(self, picture: &Image) -> Vec2 {
        (picture.size() - Vec2::splat(self.margin - self.gap)) / self.pitch()
    }

    /// After the last frame may come nothing, a margin or a gap.
    fn fill(self, picture: &Image) -> bool {
        let spare = (self.counts_in(picture).fract() * self.pitch()).round();
        let [across, down] = spare.to_array().map(|spare| [0.0, self.margin, self.gap].contains(&spare));
        if self.may_leave_a_strip { across || down } else { across && down }
    }

    fn misfit(self, picture: &Image, name: &str) -> String {
        let Cuts { size: [width, height], margin, gap, .. } = self;
        let mut message = format!(
            "{name} is {} by {} pixels, which frames of {width} by {height} do not fill, with a margin of \
            {margin} and gaps of {gap}. Check their size",
            picture.width(),
            picture.height()
        );
        let usual = [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (0.0, 2.0), (1.0, 2.0), (2.0, 2.0)];
        let fits =
            |&(margin, gap): &(f32, f32)| Cuts { margin, gap, may_leave_a_strip: true, ..self }.fill(picture);
        if let Some((margin, gap)) = usual.into_iter().find(fits) {
            message +=
                &format!(". `load_spaced_sheet` would take it with a margin of {margin} and gaps of {gap}");
        }
        message
    }
}

impl Sheet {
    /// Cuts up a picture. One that the frames do not fill exactly stops the sketch with a message.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ship = load_image("player.png").resized(100, 100);
    /// let quarters = Sheet::new(&ship, ship.width() / 2.0, ship.height() / 2.0);
    /// canvas.image_sized(&quarters.frame(3), 90.0, 40.0, 120.0, 120.0);
    /// ```
    #[track_caller]
    pub fn new(picture: &Image, frame_width: impl Number, frame_height: impl Number) -> Sheet {
        or_refuse(Sheet::cut(
            picture,
            Cuts::edge_to_edge(frame_width.to_f32(), frame_height.to_f32()),
            "the sheet",
        ))
    }

    /// A sheet with these pictures as its frames. It needs at least one.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let both = Sheet::of(&[load_image("player.png"), load_image("enemy.png")]);
    /// canvas.image(&both.animation(&[0, 1], 30, canvas.tick()), 50.0, 0.0);
    /// ```
    #[track_caller]
    pub fn of(frames: &[Image]) -> Sheet {
        assert!(!frames.is_empty(), "a sheet needs at least one frame");
        Sheet(frames.into())
    }

    pub(crate) fn cut(picture: &Image, cuts: Cuts, name: &str) -> Result<Sheet, String> {
        let Cuts { size: [width, height], margin, .. } = cuts;
        let pitch = cuts.pitch();
        let [columns, rows] = cuts.counts_in(picture).floor().to_array();
        if !(width >= 1.0 && height >= 1.0 && columns >= 1.0 && rows >= 1.0 && columns * rows <= MOST_FRAMES)
        {
            return Err(format!(
                "{name} is {} by {} pixels, and cannot be cut into 1 to {MOST_FRAMES} frames of {width} by {height}",
                picture.width(),
                picture.height()
            ));
        }
        if !cuts.fill(picture) {
            return Err(cuts.misfit(picture, name));
        }
        let frame = |number: u32| {
            let (column, row) = (number % columns as u32, number / columns as u32);
            picture.part(margin + column as f32 * pitch.x, margin + row as f32 * pitch.y, width, height)
        };
        Ok(Sheet((0..(columns * rows) as u32).map(frame).collect()))
    }

    /// How many frames there are.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let hero = load_sheet("platformer/hero.png", 16, 16);
    /// for number in 0..hero.count() {
    ///     canvas.image(&hero.frame(number), 20.0 + number as f32 * 30.0, 90.0);
    /// }
    /// ```
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// One frame. A number that the sheet lacks stops the sketch with a message.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let hero = load_sheet("platformer/hero.png", 16, 16);
    /// canvas.image_sized(&hero.frame(0).sharp(), 90.0, 40.0, 120.0, 120.0);
    /// ```
    #[track_caller]
    pub fn frame(&self, number: impl Number) -> Image {
        self.frame_at(number.to_f32())
    }

    #[track_caller]
    fn frame_at(&self, number: f32) -> Image {
        match self.0.get(number as usize) {
            Some(frame) if number >= 0.0 => frame.clone(),
            _ => panic!(
                "there is no frame {number}: this sheet has frames 0 to {}. Is their size right?",
                self.count() - 1
            ),
        }
    }

    /// The frame to show at `tick`, when `frames` play round and round, each for `ticks_each` ticks.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let hero = load_sheet("platformer/hero.png", 16, 16);
    /// let running = hero.animation(&[1, 2, 3], 6, canvas.tick());
    /// canvas.image_sized(&running.sharp(), 90.0, 40.0, 120.0, 120.0);
    /// ```
    #[track_caller]
    pub fn animation(&self, frames: &[usize], ticks_each: u32, tick: u32) -> Image {
        assert!(!frames.is_empty(), "an animation needs at least one frame");
        self.frame(frames[(tick / ticks_each.max(1)) as usize % frames.len()])
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Sheet({} frames)", self.count())
    }
}
