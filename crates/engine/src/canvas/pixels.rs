//! Reading and writing the canvas's pixels in the middle of a tick.

use super::dots::{edge, middle};
use super::fill_stroke::box_corners;
use super::{Canvas, render};
use crate::basics::color::Color;
use crate::basics::color::number::Number;
use crate::basics::maths::vec2;
use crate::raster::blend::{Blend, OPAQUE, over, to_color, to_pixel};
use crate::raster::filter::{self, Filter};
use crate::raster::image::Image;
use crate::raster::outline::add_polygon;
use crate::raster::pixmap::Pixmap;
use crate::raster::resample::stretched;
use std::cell::RefMut;

/// Until a scene is this long, `set` is a command like any other, which ghosts can copy.
const FEW_COMMANDS: usize = 256;

/// The canvas's pixels in the middle of a tick.
///
/// `get` must work on `&self`, so that `canvas.fill(canvas.get(x, y))` compiles. So `get` paints on this
/// copy, which becomes the canvas's own pixmap when the tick ends. A layer keeps its pixels only here.
#[derive(Clone)]
pub(super) struct Surface {
    pub picture: Image,
    /// True if `picture` holds the canvas, with the first `painted` commands of the scene painted on it.
    pub is_in_use: bool,
    pub painted: usize,
}

impl Canvas {
    /// The colour at a point of the canvas, whatever the transform. Outside it is clear.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.rect(50.0, 40.0, 130.0, 90.0);
    /// canvas.fill(lerp_color(canvas.get(100, 80), RED, 0.5));
    /// canvas.circle(220.0, 130.0, 80.0);
    /// ```
    #[inline]
    pub fn get(&self, x: impl Number, y: impl Number) -> Color {
        self.color_at(x.to_index(), y.to_index())
    }

    #[inline]
    fn color_at(&self, x: usize, y: usize) -> Color {
        if !self.has_read.get() {
            self.note_read();
        }
        to_color(self.dots.get(x, y, self.scene.commands.len()).unwrap_or_else(|| self.paint_and_get(x, y)))
    }

    #[cold]
    fn paint_and_get(&self, x: usize, y: usize) -> u32 {
        if !self.has_pixel(x, y) {
            return 0;
        }
        self.painted_surface()
            .picture
            .pixmap()
            .get(middle(x, self.density), middle(y, self.density))
            .unwrap_or(0)
    }

    fn has_pixel(&self, x: usize, y: usize) -> bool {
        (x as i32 as f32) < self.size.x && (y as i32 as f32) < self.size.y
    }

    /// Colours one pixel of the canvas, whatever the style and the transform. Outside it nothing happens.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// for x in 50..250 {
    ///     for y in 50..150 {
    ///         canvas.set(x, y, rgb(x, y, 200));
    ///     }
    /// }
    /// ```
    #[inline]
    pub fn set(&mut self, x: impl Number, y: impl Number, color: Color) {
        self.set_color(x.to_index(), y.to_index(), color);
    }

    #[inline]
    fn set_color(&mut self, x: usize, y: usize, color: Color) {
        self.checksum.add_dot(x, y, color);
        match self.dots.get_mut(x, y, self.scene.commands.len()) {
            Some(dot) if color.alpha == 255 => *dot = to_pixel(color),
            _ if self.only_sums => {}
            _ => self.paint_and_set(x, y, to_pixel(color)),
        }
    }

    #[cold]
    fn paint_and_set(&mut self, x: usize, y: usize, pixel: u32) {
        if !self.has_pixel(x, y) {
            return;
        }
        if self.lens.is_some() {
            return self.has_read.set(true);
        }
        self.record_pixels();
        let [left, top, right, bottom] = [x, y, x + 1, y + 1].map(|index| edge(index, self.density));
        if !self.surface.get_mut().is_in_use && self.scene.commands.len() < FEW_COMMANDS {
            let corners = box_corners(
                vec2(left as f32, top as f32),
                vec2((right - left) as f32, (bottom - top) as f32),
            );
            return self.scene.add_outline(pixel, Blend::Normal, |edges| add_polygon(edges, corners));
        }
        self.painted_surface();
        let pixmap = self.surface.get_mut().picture.edit();
        for row in top..bottom.min(pixmap.height) {
            for column in left..right.min(pixmap.width) {
                let old = &mut pixmap.pixels[row * pixmap.stride + column];
                *old = over(pixel, *old);
            }
        }
        if pixel >= OPAQUE {
            let size = [self.size.x, self.size.y].map(|side| side as i32 as usize);
            self.dots.note_set(pixmap, size, self.density, self.scene.commands.len());
        }
    }

    /// Changes every pixel that is on the canvas so far.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.circle(150.0, 100.0, 120.0);
    /// canvas.filter(Filter::Blur(8.0));
    /// ```
    pub fn filter(&mut self, filter: Filter) {
        self.checksum.add_text(match filter {
            Filter::Gray => "gray",
            Filter::Invert => "invert",
            Filter::Threshold(_) => "threshold",
            Filter::Posterize(_) => "posterize",
            Filter::Blur(_) => "blur",
            Filter::Erode => "erode",
            Filter::Dilate => "dilate",
            Filter::Opaque => "opaque",
        });
        match filter {
            Filter::Threshold(amount) | Filter::Blur(amount) => self.checksum.add([amount]),
            Filter::Posterize(levels) => self.checksum.add_bits(levels),
            _ => {}
        }
        if self.lens.is_some() {
            self.has_read.set(true);
        } else if !self.only_sums {
            self.record_pixels();
            filter::apply(filter, self.painted_surface().picture.edit(), self.density);
        }
    }

    /// All that is on the canvas, as a picture: Processing's `get()` with no numbers.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.circle(80.0, 100.0, 120.0);
    /// let picture = canvas.to_image();
    /// canvas.image_sized(&picture, 170.0, 60.0, 120.0, 80.0);
    /// ```
    pub fn to_image(&self) -> Image {
        self.note_read();
        let surface = self.painted_surface();
        let pixmap = surface.picture.pixmap();
        let [width, height] = self.size_at(1.0);
        if [pixmap.width, pixmap.height] == [width, height] {
            return surface.picture.clone();
        }
        let pixel_at = |x, y| pixmap.get(middle(x, self.density), middle(y, self.density)).unwrap_or(0);
        Image::from_pixmap(Pixmap::from_fn(width, height, pixel_at))
    }

    /// The canvas as a picture, enlarged by `scale`. `None` if the tick must be painted again to get that
    /// picture.
    pub(crate) fn picture_at(&self, scale: f32) -> Option<Image> {
        if self.only_sums || self.is_spare && !self.stands_alone {
            return None;
        }
        if self.density == scale {
            return Some(self.painted_surface().picture.clone());
        }
        // Repainting a canvas that is never cleared could take minutes, so if its density is higher it is
        // shrunk instead.
        let can_shrink = !self.stands_alone && self.density > scale;
        can_shrink.then(|| stretched(&self.painted_surface().picture, self.size_at(scale)))
    }

    #[inline]
    fn note_read(&self) {
        self.has_read.set(true);
        self.checksum.note_read();
    }

    /// The surface, with every command so far painted on it.
    #[inline]
    pub(super) fn painted_surface(&self) -> RefMut<'_, Surface> {
        let mut surface = self.surface.borrow_mut();
        if !surface.is_in_use || surface.painted != self.scene.commands.len() || self.dots.is_in_use() {
            self.paint_on(&mut surface);
        }
        surface
    }

    fn paint_on(&self, surface: &mut Surface) {
        if !surface.is_in_use {
            surface.picture.edit().clone_from(&self.pixmap);
            surface.is_in_use = true;
            surface.painted = 0;
        }
        if self.dots.is_in_use() {
            self.dots.give_back(surface.picture.edit(), self.density);
        }
        let waiting = &self.scene.commands[surface.painted..];
        if !waiting.is_empty() {
            render::paint(waiting, &self.scene.edges, surface.picture.edit(), self.density);
            surface.painted = self.scene.commands.len();
        }
    }

    /// Paints the commands that are waiting, and forgets them.
    #[cold]
    pub(super) fn paint_and_forget(&mut self) {
        self.painted_surface();
        self.clear_scene();
    }

    pub(super) fn clear_scene(&mut self) {
        self.scene.clear();
        self.dots.discard();
        self.surface.get_mut().painted = 0;
    }

    /// Makes the surface the canvas's own pixmap, if the tick used it.
    pub(super) fn take_surface(&mut self) {
        let surface = self.surface.get_mut();
        self.was_read |= self.has_read.get() || surface.is_in_use;
        if self.dots.is_in_use() {
            self.dots.hand_over(surface.picture.edit(), self.density);
        }
        if surface.is_in_use {
            std::mem::swap(surface.picture.edit(), &mut self.pixmap);
            self.scene.commands.drain(..surface.painted);
            surface.is_in_use = false;
            surface.painted = 0;
        }
    }
}
