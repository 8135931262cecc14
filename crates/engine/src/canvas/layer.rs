//! Canvases that belong to no window.

use super::Canvas;
use super::pixels::Surface;
use crate::basics::color::number::Number;
use crate::basics::color::{Color, gray};
use crate::basics::palette::BLACK;
use crate::raster::blend::to_pixel;
use crate::raster::image::Image;
use crate::raster::pixmap::Pixmap;
use crate::runtime::failure::refuse;
use std::fmt;

impl Canvas {
    /// A clear canvas of your own: Processing's `createGraphics`. Draw on it as on any canvas, and show
    /// it with [`image`](Canvas::image).
    ///
    /// It keeps its pixels, its style and its transform from tick to tick. It can live in the model, as
    /// copies share their pixels until one is drawn on.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut stamp = Canvas::layer(60, 60);
    /// stamp.circle(30.0, 30.0, 50.0);
    /// canvas.image(&stamp, 80.0, 70.0);
    /// canvas.image(&stamp, 160.0, 70.0);
    /// ```
    #[track_caller]
    pub fn layer(width: impl Number, height: impl Number) -> Canvas {
        Canvas::filled(width.to_f32(), height.to_f32(), Color::default())
    }

    /// A [`layer`](Canvas::layer) that begins grey, as a sketch's canvas does.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut card = Canvas::new(160, 100);
    /// card.circle(80.0, 50.0, 60.0);
    /// canvas.image(&card, 70.0, 50.0);
    /// ```
    #[track_caller]
    pub fn new(width: impl Number, height: impl Number) -> Canvas {
        Canvas::filled(width.to_f32(), height.to_f32(), gray(204))
    }

    #[track_caller]
    fn filled(width: f32, height: f32, color: Color) -> Canvas {
        let mut canvas = match Canvas::without_pixels([width as u32, height as u32]) {
            Ok(canvas) => canvas,
            Err(cause) => refuse(cause),
        };
        canvas.is_layer = true;
        canvas.replace_pixels(color);
        canvas
    }

    /// Makes a layer clear again. The sketch's own canvas cannot be clear, and turns black.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut layer = Canvas::layer(300, 200);
    /// layer.circle(100.0, 100.0, 80.0);
    /// layer.clear();
    /// layer.circle(200.0, 100.0, 80.0);
    /// canvas.image(&layer, 0.0, 0.0);
    /// ```
    pub fn clear(&mut self) {
        if self.is_layer { self.replace_pixels(Color::default()) } else { self.background(BLACK) }
    }

    fn replace_pixels(&mut self, color: Color) {
        let [width, height] = self.size_at(1.0);
        let picture = Image::from_pixmap(Pixmap::new(width, height, to_pixel(color)));
        self.checksum.add([self.size.x, self.size.y]);
        self.checksum.add_color(color);
        self.clear_scene();
        *self.surface.get_mut() = Surface { picture, is_in_use: true, painted: 0 };
    }
}

/// The copy is a layer, whatever the original is.
impl Clone for Canvas {
    fn clone(&self) -> Canvas {
        let surface = Surface { picture: self.to_image(), is_in_use: true, painted: 0 };
        Canvas {
            is_layer: true,
            surface: surface.into(),
            style: self.style,
            transform: super::transform::Transform::new(self.transform.on_canvas, 1.0),
            stacks: self.stacks.clone(),
            vertices: self.vertices.clone(),
            dice: self.dice.clone(),
            checksum: self.checksum.clone(),
            ..Canvas::of_size(self.size)
        }
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Canvas({} by {})", self.width(), self.height())
    }
}
