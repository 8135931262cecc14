//! Pictures.

use super::blend::{to_color, to_pixel};
use super::pixmap::{Pixmap, overlap};
use super::resample;
use crate::basics::color::Color;
use crate::basics::color::number::Number;
use crate::runtime::failure::refuse;
use glam::{Vec2, vec2};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// The longest side that a picture may have, in pixels.
pub const LARGEST_IMAGE: u32 = 8192;

/// A picture, from [`load_image`](crate::load_image), [`Image::new`] or [`Image::from_fn`].
///
/// Copies share their pixels until one is changed, so a picture is cheap to keep in the model.
pub struct Image {
    pixels: Pixels,
    /// It is drawn with hard edges, whatever the canvas's setting.
    pub(crate) is_sharp: bool,
}

enum Pixels {
    Shared(Arc<Shared>),
    /// These pixels belong to one image alone, so `set` needs no lock. The second field is a snapshot of
    /// them, which clones share.
    Edited(Box<Pixmap>, OnceLock<Arc<Shared>>),
}

struct Shared {
    pixmap: Pixmap,
    checksum: OnceLock<u32>,
    half: OnceLock<Image>,
    /// The picture flipped left to right, and flipped top to bottom.
    flipped: [OnceLock<Image>; 2],
}

impl Image {
    /// A clear picture, to fill in with [`set`](Image::set). Each side is 1 to 8192.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut picture = Image::new(3, 2);
    /// picture.set(1, 0, CORAL);
    /// picture.set(2, 1, SKY);
    /// canvas.image_sized(&picture.sharp(), 0.0, 0.0, 300.0, 200.0);
    /// ```
    #[track_caller]
    pub fn new(width: impl Number, height: impl Number) -> Image {
        Image::from_colors(width.to_f32(), height.to_f32(), &mut |_, _| Color::default())
    }

    /// Makes a picture pixel by pixel. Each side is 1 to 8192.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ramp = Image::from_fn(256, 100, |x, y| rgb(x, y * 2.0, 150));
    /// canvas.image(&ramp, 22.0, 50.0);
    /// ```
    #[track_caller]
    pub fn from_fn(
        width: impl Number,
        height: impl Number,
        mut color_at: impl FnMut(f32, f32) -> Color,
    ) -> Image {
        Image::from_colors(width.to_f32(), height.to_f32(), &mut color_at)
    }

    #[track_caller]
    fn from_colors(width: f32, height: f32, color_at: &mut dyn FnMut(f32, f32) -> Color) -> Image {
        let [width, height] = checked_size(width, height);
        let pixel_at = |x, y| to_pixel(color_at(x as i32 as f32, y as i32 as f32));
        Image::from_pixmap(Pixmap::from_fn(width, height, pixel_at))
    }

    /// In pixels.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ship = load_image("player.png").resized(100, 100);
    /// canvas.image(&ship, 0.0, 50.0);
    /// canvas.image(&ship, ship.width(), 50.0);
    /// ```
    pub fn width(&self) -> f32 {
        self.pixmap().width as f32
    }

    /// In pixels.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ship = load_image("player.png").resized(100, 100);
    /// canvas.image(&ship, 100.0, canvas.height() - ship.height());
    /// ```
    pub fn height(&self) -> f32 {
        self.pixmap().height as f32
    }

    /// The width as a whole number, for a loop such as `for x in 1..picture.columns() - 1`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut ship = load_image("player.png").resized(100, 100);
    /// for x in 0..ship.columns() {
    ///     ship.set(x, 20, CORAL);
    /// }
    /// canvas.image(&ship, 100.0, 50.0);
    /// ```
    pub fn columns(&self) -> i32 {
        self.pixmap().width as i32
    }

    /// The height as a whole number.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut ship = load_image("player.png").resized(100, 100);
    /// for y in 0..ship.rows() {
    ///     ship.set(20, y, CORAL);
    /// }
    /// canvas.image(&ship, 100.0, 50.0);
    /// ```
    pub fn rows(&self) -> i32 {
        self.pixmap().height as i32
    }

    /// The width and the height.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ship = load_image("player.png").resized(100, 100);
    /// canvas.image(&ship, 20.0, 50.0);
    /// canvas.text(ship.size(), 160.0, 100.0);
    /// ```
    pub fn size(&self) -> Vec2 {
        vec2(self.width(), self.height())
    }

    /// The colour of one pixel. Outside the picture it is clear.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ship = load_image("player.png").resized(100, 100);
    /// canvas.fill(ship.get(ship.width() / 2.0, ship.height() / 2.0));
    /// canvas.circle(150.0, 100.0, 120.0);
    /// ```
    #[inline]
    pub fn get(&self, x: impl Number, y: impl Number) -> Color {
        self.color_at(x.to_index(), y.to_index())
    }

    #[inline]
    fn color_at(&self, x: usize, y: usize) -> Color {
        to_color(self.pixmap().get(x, y).unwrap_or(0))
    }

    /// Replaces one pixel, in this copy of the picture alone. Outside it nothing happens.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let dots = Image::from_fn(4, 4, |x, y| rgb(x * 80.0, y * 80.0, 150));
    /// let mut marked = dots.sharp();
    /// marked.set(1, 1, WHITE);
    /// canvas.image_sized(&marked, 70.0, 20.0, 160.0, 160.0);
    /// ```
    #[inline]
    pub fn set(&mut self, x: impl Number, y: impl Number, color: Color) {
        self.set_color(x.to_index(), y.to_index(), color);
    }

    #[inline]
    fn set_color(&mut self, x: usize, y: usize, color: Color) {
        let pixmap = self.edit();
        if let Some(index) = pixmap.index_at(x, y) {
            pixmap.pixels[index] = to_pixel(color);
        }
    }

    /// A rectangle of the picture: Processing's `get` with four numbers. What lies outside is clear.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ship = load_image("player.png").resized(100, 100);
    /// canvas.image(&ship.part(0, 0, ship.width() / 2.0, ship.height()), 100.0, 50.0);
    /// ```
    #[track_caller]
    #[must_use = "this gives back a new picture"]
    pub fn part(&self, x: impl Number, y: impl Number, width: impl Number, height: impl Number) -> Image {
        self.cut([x.to_f32(), y.to_f32(), width.to_f32(), height.to_f32()])
    }

    #[track_caller]
    fn cut(&self, [x, y, width, height]: [f32; 4]) -> Image {
        let [width, height] = checked_size(width, height);
        let whole = self.pixmap();
        let (left, top) = (x.floor() as i32, y.floor() as i32);
        let columns = overlap(left, width, whole.width);
        let mut part = Pixmap::new(width, height, 0);
        for row in overlap(top, height, whole.height).filter(|_| !columns.is_empty()) {
            let to = (row as i32 - top) as usize * part.stride + (columns.start as i32 - left) as usize;
            part.pixels[to..][..columns.len()]
                .copy_from_slice(&whole.pixels[row * whole.stride..][columns.clone()]);
        }
        Image { is_sharp: self.is_sharp, ..Image::from_pixmap(part) }
    }

    /// The same picture as pixel art: it is drawn with hard edges at any size, and so are its parts.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let dots = Image::from_fn(4, 4, |x, y| rgb(x * 80.0, y * 80.0, 150));
    /// canvas.image_sized(&dots, 20.0, 40.0, 120.0, 120.0);
    /// canvas.image_sized(&dots.sharp(), 160.0, 40.0, 120.0, 120.0);
    /// ```
    #[must_use = "this gives back a new picture"]
    pub fn sharp(&self) -> Image {
        Image { is_sharp: true, ..self.clone() }
    }

    /// The picture, stretched smoothly to a new size.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let wide = load_image("player.png").resized(240, 80);
    /// canvas.image(&wide, 30.0, 60.0);
    /// ```
    #[track_caller]
    #[must_use = "this gives back a new picture"]
    pub fn resized(&self, width: impl Number, height: impl Number) -> Image {
        resample::stretched(self, checked_size(width.to_f32(), height.to_f32()))
    }

    /// The picture mirrored left to right if `is_flipped`, or else as it is. This is quick enough for `view`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let dots = Image::from_fn(4, 4, |x, y| rgb(x * 80.0, y * 80.0, 150));
    /// canvas.image_sized(&dots, 20.0, 40.0, 120.0, 120.0);
    /// canvas.image_sized(&dots.flip_x(true), 160.0, 40.0, 120.0, 120.0);
    /// ```
    #[must_use = "this gives back a new picture"]
    pub fn flip_x(&self, is_flipped: bool) -> Image {
        if is_flipped { self.flipped(0) } else { self.clone() }
    }

    /// The picture upside down if `is_flipped`, or else as it is.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let dots = Image::from_fn(4, 4, |x, y| rgb(x * 80.0, y * 80.0, 150));
    /// canvas.image_sized(&dots, 20.0, 40.0, 120.0, 120.0);
    /// canvas.image_sized(&dots.flip_y(true), 160.0, 40.0, 120.0, 120.0);
    /// ```
    #[must_use = "this gives back a new picture"]
    pub fn flip_y(&self, is_flipped: bool) -> Image {
        if is_flipped { self.flipped(1) } else { self.clone() }
    }

    fn flipped(&self, axis: usize) -> Image {
        let Shared { pixmap: Pixmap { width, height, stride, pixels }, flipped, .. } = &**self.shared();
        let pixel_at = |x, y| match axis {
            0 => pixels[y * stride + width - 1 - x],
            _ => pixels[(height - 1 - y) * stride + x],
        };
        let flipped =
            flipped[axis].get_or_init(|| Image::from_pixmap(Pixmap::from_fn(*width, *height, pixel_at)));
        Image { is_sharp: self.is_sharp, ..flipped.clone() }
    }

    pub(crate) fn empty() -> Image {
        Image::from_pixmap(Pixmap::default())
    }

    pub(crate) fn from_pixmap(pixmap: Pixmap) -> Image {
        Image { pixels: Pixels::Shared(share(pixmap)), is_sharp: false }
    }

    #[inline]
    pub(crate) fn pixmap(&self) -> &Pixmap {
        match &self.pixels {
            Pixels::Shared(shared) => &shared.pixmap,
            Pixels::Edited(pixmap, _) => pixmap,
        }
    }

    #[inline]
    pub(crate) fn edit(&mut self) -> &mut Pixmap {
        if !matches!(&self.pixels, Pixels::Edited(_, copy) if copy.get().is_none()) {
            self.stop_sharing();
        }
        match &mut self.pixels {
            Pixels::Edited(pixmap, _) => pixmap,
            Pixels::Shared(_) => unreachable!("it has just stopped sharing"),
        }
    }

    #[cold]
    fn stop_sharing(&mut self) {
        match &mut self.pixels {
            Pixels::Shared(shared) => {
                self.pixels = Pixels::Edited(Box::new(shared.pixmap.clone()), OnceLock::new())
            }
            Pixels::Edited(_, copy) => *copy = OnceLock::new(),
        }
    }

    #[inline]
    fn shared(&self) -> &Arc<Shared> {
        match &self.pixels {
            Pixels::Shared(shared) => shared,
            Pixels::Edited(pixmap, copy) => copy.get_or_init(|| share(Pixmap::clone(pixmap))),
        }
    }

    /// A checksum of the pixels, which is computed once. Replays store it, so the method must never change.
    #[inline]
    pub(crate) fn checksum(&self) -> u32 {
        let shared = self.shared();
        *shared.checksum.get_or_init(|| checksum_of(&shared.pixmap))
    }

    /// The picture at half its size, worked out once.
    pub(super) fn half(&self) -> &Image {
        self.shared().half.get_or_init(|| Image::from_pixmap(resample::halved(self.pixmap())))
    }
}

fn checksum_of(pixmap: &Pixmap) -> u32 {
    // A separate sum for each column needs no multiplication, and the compiler can vectorise it.
    let mut columns = vec![0_u32; pixmap.width];
    for row in pixmap.rows() {
        for (sum, pixel) in columns.iter_mut().zip(row) {
            *sum = sum.rotate_left(5).wrapping_add(*pixel);
        }
    }
    columns
        .iter()
        .fold(pixmap.height as u32, |sum, column| (sum ^ column).wrapping_mul(0x9E37_79B1).rotate_left(13))
}

fn share(mut pixmap: Pixmap) -> Arc<Shared> {
    pixmap.clear_spare();
    Arc::new(Shared { pixmap, checksum: OnceLock::new(), half: OnceLock::new(), flipped: Default::default() })
}

#[track_caller]
fn checked_size(width: f32, height: f32) -> [usize; 2] {
    if ![width, height].iter().all(|side| (1..=LARGEST_IMAGE).contains(&(*side as u32))) {
        refuse(format!("a picture is 1 to {LARGEST_IMAGE} pixels a side, not {width} by {height}"));
    }
    [width as usize, height as usize]
}

impl Clone for Image {
    fn clone(&self) -> Image {
        Image { pixels: Pixels::Shared(self.shared().clone()), is_sharp: self.is_sharp }
    }
}

/// Two are equal when one is an unchanged copy of the other.
impl PartialEq for Image {
    fn eq(&self, other: &Image) -> bool {
        Arc::ptr_eq(self.shared(), other.shared())
    }
}

impl Eq for Image {}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(self.shared()).hash(state);
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Image({} by {})", self.width(), self.height())
    }
}
