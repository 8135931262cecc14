//! Colours, pens and modes.

use super::Canvas;
use super::font::Font;
use super::modes::{AlignX, AlignY, ArcMode, Cap, Join, Mode};
use crate::basics::color::Color;
use crate::raster::blend::{Blend, OPAQUE, to_pixel};

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub fill: Option<u32>,
    pub stroke: Option<u32>,
    pub tint: u32,
    pub blend: Blend,
    pub weight: f32,
    pub cap: Cap,
    pub join: Join,
    pub rect_mode: Mode,
    pub ellipse_mode: Mode,
    pub image_mode: Mode,
    pub arc_mode: ArcMode,
    pub curve_tightness: f32,
    pub is_smooth: bool,
    pub font: Font,
    pub text_size: f32,
    /// From one baseline to the next, if the sketch has set it.
    leading: Option<f32>,
    pub align: (AlignX, AlignY),
}

impl Style {
    pub fn new() -> Style {
        Style {
            fill: Some(u32::MAX),
            stroke: Some(OPAQUE),
            tint: u32::MAX,
            blend: Blend::Normal,
            weight: 1.0,
            cap: Cap::Round,
            join: Join::Miter,
            rect_mode: Mode::Corner,
            ellipse_mode: Mode::Center,
            image_mode: Mode::Corner,
            arc_mode: ArcMode::Slice,
            curve_tightness: 0.0,
            is_smooth: true,
            font: Font::default(),
            text_size: 12.0,
            leading: None,
            align: (AlignX::Left, AlignY::Baseline),
        }
    }

    pub fn leading(&self) -> f32 {
        self.leading.unwrap_or(self.text_size * 1.275)
    }
}

impl Canvas {
    /// Fills shapes and text with this colour.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.fill(CORAL);
    /// canvas.circle(150.0, 100.0, 120.0);
    /// ```
    pub fn fill(&mut self, color: Color) {
        self.checksum.add_name("fill");
        self.checksum.add_color(color);
        self.style.fill = Some(to_pixel(color));
    }

    /// Leaves shapes empty.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.no_fill();
    /// canvas.circle(150.0, 100.0, 120.0);
    /// ```
    pub fn no_fill(&mut self) {
        self.checksum.add_name("no_fill");
        self.style.fill = None;
    }

    /// Draws lines and outlines in this colour.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.stroke(CORAL);
    /// canvas.stroke_weight(8.0);
    /// canvas.circle(150.0, 100.0, 120.0);
    /// ```
    pub fn stroke(&mut self, color: Color) {
        self.checksum.add_name("stroke");
        self.checksum.add_color(color);
        self.style.stroke = Some(to_pixel(color));
    }

    /// Draws no lines or outlines.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.no_stroke();
    /// canvas.circle(150.0, 100.0, 120.0);
    /// ```
    pub fn no_stroke(&mut self) {
        self.checksum.add_name("no_stroke");
        self.style.stroke = None;
    }

    /// The width of lines and outlines.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// for weight in steps(1, 8, 1) {
    ///     canvas.stroke_weight(weight * 2.0);
    ///     canvas.line(40.0, weight * 25.0, 260.0, weight * 25.0);
    /// }
    /// ```
    pub fn stroke_weight(&mut self, weight: f32) {
        self.checksum.add_name("stroke_weight");
        self.checksum.add([weight]);
        self.style.weight = weight.abs();
    }

    /// How lines end. The default is `Round`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.stroke_weight(30.0);
    /// canvas.line(60.0, 70.0, 240.0, 70.0);
    /// canvas.stroke_cap(Cap::Square);
    /// canvas.line(60.0, 130.0, 240.0, 130.0);
    /// ```
    pub fn stroke_cap(&mut self, cap: Cap) {
        self.checksum.add_name("stroke_cap");
        self.checksum.add_bits(cap as u32);
        self.style.cap = cap;
    }

    /// How outlines turn corners. The default is `Miter`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.stroke_weight(20.0);
    /// canvas.stroke_join(Join::Round);
    /// canvas.triangle(150.0, 40.0, 230.0, 160.0, 70.0, 160.0);
    /// ```
    pub fn stroke_join(&mut self, join: Join) {
        self.checksum.add_name("stroke_join");
        self.checksum.add_bits(join as u32);
        self.style.join = join;
    }

    /// Multiplies pictures by this colour. Its alpha makes them see-through.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.tint(CORAL);
    /// canvas.image(&load_image("player.png"), 50.0, 0.0);
    /// ```
    pub fn tint(&mut self, color: Color) {
        self.checksum.add_name("tint");
        self.checksum.add_color(color);
        self.style.tint = to_pixel(color);
    }

    /// Draws pictures as they are.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ship = load_image("player.png").resized(100, 100);
    /// canvas.tint(CORAL);
    /// canvas.image(&ship, 40.0, 50.0);
    /// canvas.no_tint();
    /// canvas.image(&ship, 160.0, 50.0);
    /// ```
    pub fn no_tint(&mut self) {
        self.checksum.add_name("no_tint");
        self.style.tint = u32::MAX;
    }

    /// How new shapes mix with what is there.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.blend_mode(Blend::Add);
    /// canvas.fill(RED);
    /// canvas.circle(120.0, 100.0, 120.0);
    /// canvas.fill(GREEN);
    /// canvas.circle(180.0, 100.0, 120.0);
    /// ```
    pub fn blend_mode(&mut self, blend: Blend) {
        self.checksum.add_name("blend_mode");
        self.checksum.add_bits(blend as u32);
        self.style.blend = blend;
    }

    /// What the numbers of `rect` and `square` mean. The default is `Corner`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.rect_mode(Mode::Center);
    /// canvas.rect(150.0, 100.0, 160.0, 80.0);
    /// ```
    pub fn rect_mode(&mut self, mode: Mode) {
        self.checksum.add_name("rect_mode");
        self.checksum.add_bits(mode as u32);
        self.style.rect_mode = mode;
    }

    /// What the numbers of `ellipse`, `circle` and `arc` mean. The default is `Center`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.ellipse_mode(Mode::Corner);
    /// canvas.ellipse(0.0, 0.0, 200.0, 120.0);
    /// ```
    pub fn ellipse_mode(&mut self, mode: Mode) {
        self.checksum.add_name("ellipse_mode");
        self.checksum.add_bits(mode as u32);
        self.style.ellipse_mode = mode;
    }

    /// What the numbers of `image` mean. The default is `Corner`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.image_mode(Mode::Center);
    /// canvas.image(&load_image("player.png"), 150.0, 100.0);
    /// ```
    pub fn image_mode(&mut self, mode: Mode) {
        self.checksum.add_name("image_mode");
        self.checksum.add_bits(mode as u32);
        self.style.image_mode = mode;
    }

    /// How arcs are closed.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.arc_mode(ArcMode::Chord);
    /// canvas.arc(150.0, 100.0, 150.0, 150.0, 0.0, 4.5);
    /// ```
    pub fn arc_mode(&mut self, mode: ArcMode) {
        self.checksum.add_name("arc_mode");
        self.checksum.add_bits(mode as u32);
        self.style.arc_mode = mode;
    }

    /// How tightly [`curve_vertex`](Canvas::curve_vertex) bends. The default is 0, and 1 gives straight lines.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.no_fill();
    /// canvas.curve_tightness(-2.0);
    /// canvas.begin_shape();
    /// for x in steps(-50, 400, 50) {
    ///     canvas.curve_vertex(x, if x % 100.0 == 0.0 { 50.0 } else { 150.0 });
    /// }
    /// canvas.end_shape();
    /// ```
    pub fn curve_tightness(&mut self, tightness: f32) {
        self.checksum.add_name("curve_tightness");
        self.checksum.add([tightness]);
        self.style.curve_tightness = tightness;
    }

    /// The height of text. The default is 12.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.text_size(60.0);
    /// canvas.text("Big", 20.0, 120.0);
    /// ```
    pub fn text_size(&mut self, size: f32) {
        self.checksum.add_name("text_size");
        self.checksum.add([size]);
        self.style.text_size = size;
        self.style.leading = None;
    }

    /// Which part of a text stands at its point. The default is `Left` and `Baseline`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.text_align(AlignX::Center, AlignY::Center);
    /// canvas.text("In the middle", 150.0, 100.0);
    /// ```
    pub fn text_align(&mut self, x: AlignX, y: AlignY) {
        self.checksum.add_name("text_align");
        self.checksum.add_bits((x as u32) << 8 | y as u32);
        self.style.align = (x, y);
    }

    /// Writes text in this font. Letters that it lacks come from the built-in one.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.text_font(load_font("breakout/blocks.ttf"));
    /// canvas.text("YOUR FONT", 20.0, 80.0);
    /// canvas.text_font(Font::default());
    /// canvas.text("Noto Sans", 20.0, 130.0);
    /// ```
    pub fn text_font(&mut self, font: Font) {
        self.checksum.add_name("text_font");
        self.style.font = font;
    }

    /// The distance from one row of text to the next, until the next [`text_size`](Canvas::text_size).
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.text_leading(60.0);
    /// canvas.text("Far\napart", 20.0, 80.0);
    /// ```
    pub fn text_leading(&mut self, leading: f32) {
        self.checksum.add_name("text_leading");
        self.checksum.add([leading]);
        self.style.leading = Some(leading);
    }

    /// For pixel art: pictures are enlarged as hard squares, and upright rectangles land on whole pixels.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let dots = Image::from_fn(4, 4, |x, y| rgb(x * 80.0, y * 80.0, 150));
    /// canvas.no_smooth();
    /// canvas.image_sized(&dots, 70.0, 20.0, 160.0, 160.0);
    /// ```
    pub fn no_smooth(&mut self) {
        self.checksum.add_name("no_smooth");
        self.style.is_smooth = false;
    }

    /// Pictures are enlarged softly. This is the default.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let dots = Image::from_fn(4, 4, |x, y| rgb(x * 80.0, y * 80.0, 150));
    /// canvas.no_smooth();
    /// canvas.image_sized(&dots, 20.0, 40.0, 120.0, 120.0);
    /// canvas.smooth();
    /// canvas.image_sized(&dots, 160.0, 40.0, 120.0, 120.0);
    /// ```
    pub fn smooth(&mut self) {
        self.checksum.add_name("smooth");
        self.style.is_smooth = true;
    }
}
