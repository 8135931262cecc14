//! Reading and writing the canvas's pixels in the middle of a tick.

use super::fill_stroke::box_corners;
use super::scene::Scene;
use super::{Canvas, render};
use crate::basics::color::Color;
use crate::basics::color::number::Number;
use crate::basics::maths::vec2;
use crate::raster::blend::{Blend, OPAQUE, over, to_color, to_pixel};
use crate::raster::filter::{self, Filter};
use crate::raster::image::Image;
use crate::raster::outline::add_polygon;
use crate::raster::pixmap::Pixmap;
use std::cell::RefMut;

/// Until a scene is this long, `set` is a command like any other, which ghosts can copy.
const FEW_COMMANDS: usize = 256;

/// The pixels as the calls so far have left them.
///
/// `get` must work on `&self`, so that `canvas.fill(canvas.get(x, y))` compiles. So it paints on this
/// copy, which becomes the canvas's own pixmap when the tick ends. A layer has no other pixels.
#[derive(Clone)]
pub(super) struct Surface {
    pub picture: Image,
    /// `picture` holds the canvas, with the first `painted` commands of its scene.
    pub is_in_use: bool,
    pub painted: usize,
}

impl Surface {
    /// No command of the scene waits to be painted.
    #[inline]
    fn shows(&self, scene: &Scene) -> bool {
        self.is_in_use && self.painted == scene.commands.len()
    }
}

impl Canvas {
    /// The colour at a point of the canvas, whatever the transform. Outside it is clear.
    #[inline]
    pub fn get(&self, x: impl Number, y: impl Number) -> Color {
        self.color_at(x.to_index(), y.to_index())
    }

    #[inline]
    fn color_at(&self, x: usize, y: usize) -> Color {
        if !self.has_read.get() {
            self.note_read();
        }
        let surface = self.surface.borrow();
        if self.density == 1.0 && surface.shows(&self.scene) {
            return to_color(surface.picture.pixmap().get(x, y).unwrap_or(0));
        }
        drop(surface);
        self.paint_and_get(x, y)
    }

    fn paint_and_get(&self, x: usize, y: usize) -> Color {
        let [x, y] = [x, y].map(|index| (index as i32 as f32 + 0.5) * self.density);
        to_color(self.painted_surface().picture.pixmap().get(x, y).unwrap_or(0))
    }

    /// Colours one pixel of the canvas, whatever the style and the transform. Outside it nothing happens.
    #[inline]
    pub fn set(&mut self, x: impl Number, y: impl Number, color: Color) {
        self.set_color(x.to_index(), y.to_index(), color);
    }

    #[inline]
    fn set_color(&mut self, x: usize, y: usize, color: Color) {
        self.checksum.add_dot(x, y, color);
        let surface = self.surface.get_mut();
        if self.density == 1.0 && color.alpha == 255 && !self.only_sums && surface.shows(&self.scene) {
            let pixmap = surface.picture.edit();
            if let Some(index) = pixmap.index_at(x, y) {
                pixmap.pixels[index] = to_pixel(color);
            }
        } else if !self.only_sums {
            self.paint_and_set(x, y, to_pixel(color));
        }
    }

    fn paint_and_set(&mut self, x: usize, y: usize, pixel: u32) {
        let near = vec2(x as i32 as f32, y as i32 as f32);
        if near.x >= self.size.x || near.y >= self.size.y {
            return;
        }
        let [left, top, right, bottom] = [near.x, near.y, near.x + 1.0, near.y + 1.0]
            .map(|along| (along * self.density + 0.5) as i32 as usize);
        let surface = self.surface.get_mut();
        if !surface.shows(&self.scene) {
            if !surface.is_in_use && self.scene.commands.len() < FEW_COMMANDS {
                let corners = box_corners(
                    vec2(left as f32, top as f32),
                    vec2((right - left) as f32, (bottom - top) as f32),
                );
                return self.scene.add_outline(pixel, Blend::Normal, |edges| add_polygon(edges, corners));
            }
            self.painted_surface();
        }
        let pixmap = self.surface.get_mut().picture.edit();
        for row in top..bottom.min(pixmap.height) {
            // Four at a time, as a row has three pixels to spare.
            for column in (left..right.min(pixmap.width)).step_by(4) {
                let start = row.wrapping_mul(pixmap.stride).wrapping_add(column);
                let run = &mut pixmap.pixels[start..][..4];
                for (index, old) in run.iter_mut().enumerate() {
                    if column.wrapping_add(index) < right {
                        *old = if pixel >= OPAQUE { pixel } else { over(pixel, *old) };
                    }
                }
            }
        }
    }

    /// Changes every pixel that is on the canvas so far.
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
        if !self.only_sums {
            filter::apply(filter, self.painted_surface().picture.edit(), self.density);
        }
    }

    /// All that is on the canvas, as a picture: Processing's `get()` with no numbers.
    ///
    /// ```
    /// # use sketchcade_engine::prelude::*;
    /// let mut tile = Canvas::new(20, 20);
    /// tile.circle(10.0, 10.0, 16.0);
    /// assert_eq!(tile.to_image().get(10, 10), WHITE);
    /// ```
    pub fn to_image(&self) -> Image {
        self.note_read();
        let surface = self.painted_surface();
        let (pixmap, [width, height]) = (surface.picture.pixmap(), self.size_at(1.0));
        if [pixmap.width, pixmap.height] == [width, height] {
            return surface.picture.clone();
        }
        let centre = |index: usize| (index as i32 as f32 + 0.5) * self.density;
        Image::from_pixmap(Pixmap::from_fn(width, height, |x, y| {
            pixmap.get(centre(x), centre(y)).unwrap_or(0)
        }))
    }

    #[inline]
    fn note_read(&self) {
        self.has_read.set(true);
        self.checksum.close();
    }

    /// The surface, with every command so far painted on it.
    #[inline]
    pub(super) fn painted_surface(&self) -> RefMut<'_, Surface> {
        let mut surface = self.surface.borrow_mut();
        if !surface.shows(&self.scene) {
            self.paint_on(&mut surface);
        }
        surface
    }

    fn paint_on(&self, surface: &mut Surface) {
        if !surface.is_in_use {
            surface.picture.edit().clone_from(&self.pixmap);
            (surface.is_in_use, surface.painted) = (true, 0);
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
        self.surface.get_mut().painted = 0;
    }

    /// Makes the surface the canvas's own pixmap, if the tick used it.
    pub(super) fn take_surface(&mut self) {
        let surface = self.surface.get_mut();
        self.was_read |= self.has_read.get() || surface.is_in_use;
        if surface.is_in_use {
            std::mem::swap(surface.picture.edit(), &mut self.pixmap);
            self.scene.commands.drain(..surface.painted);
            (surface.is_in_use, surface.painted) = (false, 0);
        }
    }
}
