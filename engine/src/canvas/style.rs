//! Colours, pens, modes and transforms: all that `push` saves.

use super::Canvas;
use crate::basics::color::Color;
use crate::basics::maths::{Vec2, from_angle, vec2};
use crate::raster::blend::{Blend, OPAQUE, to_pixel};
use glam::{Affine2, Mat2};
use std::panic::Location;

/// What the four numbers of a rectangle, an ellipse or a picture mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// The top left corner, then width and height.
    Corner,
    /// Two opposite corners.
    Corners,
    /// The centre, then width and height.
    Center,
    /// The centre, then half the width and half the height.
    Radius,
}

/// How a line ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cap {
    /// With half a circle.
    Round,
    /// Flat, at the end point.
    Square,
    /// Flat, half the weight past the end point.
    Project,
}

/// How a stroke turns a corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Join {
    /// Pointed.
    Miter,
    /// Cut off.
    Bevel,
    /// Rounded.
    Round,
}

/// How an arc is closed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArcMode {
    /// Filled as a slice of pie, and stroked along the curve alone. This is the default.
    Slice,
    /// Filled up to the straight line between its ends, and stroked along the curve alone.
    Open,
    /// Closed by the straight line between its ends.
    Chord,
    /// Closed through the centre.
    Pie,
}

/// Which part of a text stands at its x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlignX {
    /// Its beginning.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// Which part of a text stands at its y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlignY {
    /// The line on which the first row of letters sits.
    Baseline,
    /// The top of the tall letters.
    Top,
    /// Its middle.
    Center,
    /// The bottom of the hanging letters.
    Bottom,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// From the sketch's coordinates to pixels of the pixmap.
    pub place: Affine2,
    /// How much `place` enlarges.
    pub zoom: f32,
    /// Under `place`, a circle stays a circle.
    pub keeps_shape: bool,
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
    pub text_size: f32,
    pub align: (AlignX, AlignY),
}

impl Style {
    pub fn new(density: f32) -> Style {
        Style {
            place: Affine2::from_scale(Vec2::splat(density)),
            zoom: density,
            keeps_shape: true,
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
            text_size: 12.0,
            align: (AlignX::Left, AlignY::Baseline),
        }
    }

    fn transform(&mut self, by: Mat2) {
        self.place.matrix2 *= by;
        let (across, down) = (self.place.matrix2.x_axis, self.place.matrix2.y_axis);
        self.zoom = across.length().max(down.length());
        self.keeps_shape =
            across.perp().distance(down).min(across.perp().distance(-down)) <= self.zoom * 0.001;
    }
}

impl Mode {
    /// The top left corner and the size, which may be negative.
    #[inline]
    pub(super) fn corner_and_size(self, x: f32, y: f32, width: f32, height: f32) -> (Vec2, Vec2) {
        let (first, second) = (vec2(x, y), vec2(width, height));
        match self {
            Mode::Corner => (first, second),
            Mode::Corners => (first, second - first),
            Mode::Center => (first - second / 2.0, second),
            Mode::Radius => (first - second, second * 2.0),
        }
    }
}

/// Deeper than any recursion that would end; stops a `push` in an endless loop from eating memory.
const DEEPEST: usize = 100_000;

impl Canvas {
    /// Fills shapes and text with this colour.
    pub fn fill(&mut self, color: Color) {
        self.checksum.add_color(color);
        self.style.fill = Some(to_pixel(color));
    }

    /// Leaves shapes empty.
    pub fn no_fill(&mut self) {
        self.style.fill = None;
    }

    /// Draws lines and outlines in this colour.
    pub fn stroke(&mut self, color: Color) {
        self.checksum.add_color(color);
        self.style.stroke = Some(to_pixel(color));
    }

    /// Draws no lines or outlines.
    pub fn no_stroke(&mut self) {
        self.style.stroke = None;
    }

    /// The width of lines and outlines.
    pub fn stroke_weight(&mut self, weight: f32) {
        self.checksum.add([weight]);
        self.style.weight = weight.abs();
    }

    /// How lines end. The default is `Round`.
    pub fn stroke_cap(&mut self, cap: Cap) {
        self.style.cap = cap;
    }

    /// How outlines turn corners. The default is `Miter`.
    pub fn stroke_join(&mut self, join: Join) {
        self.style.join = join;
    }

    /// Multiplies pictures by this colour. Its alpha makes them see-through.
    pub fn tint(&mut self, color: Color) {
        self.checksum.add_color(color);
        self.style.tint = to_pixel(color);
    }

    /// Draws pictures as they are.
    pub fn no_tint(&mut self) {
        self.style.tint = u32::MAX;
    }

    /// How new shapes mix with what is there.
    pub fn blend_mode(&mut self, blend: Blend) {
        self.style.blend = blend;
    }

    /// What the numbers of `rect` and `square` mean. The default is `Corner`.
    pub fn rect_mode(&mut self, mode: Mode) {
        self.style.rect_mode = mode;
    }

    /// What the numbers of `ellipse`, `circle` and `arc` mean. The default is `Center`.
    pub fn ellipse_mode(&mut self, mode: Mode) {
        self.style.ellipse_mode = mode;
    }

    /// What the numbers of `image` mean. The default is `Corner`.
    pub fn image_mode(&mut self, mode: Mode) {
        self.style.image_mode = mode;
    }

    /// How arcs are closed.
    pub fn arc_mode(&mut self, mode: ArcMode) {
        self.style.arc_mode = mode;
    }

    /// The height of text. The default is 12.
    pub fn text_size(&mut self, size: f32) {
        self.checksum.add([size]);
        self.style.text_size = size;
    }

    /// Which part of a text stands at its point. The default is `Left` and `Baseline`.
    pub fn text_align(&mut self, x: AlignX, y: AlignY) {
        self.style.align = (x, y);
    }

    /// Saves the style and the transform, until the next [`pop`](Canvas::pop).
    #[track_caller]
    pub fn push(&mut self) {
        if self.pushed.len() < DEEPEST {
            self.pushed.push((self.style, Location::caller()));
        }
    }

    /// Goes back to the style and the transform of the last [`push`](Canvas::push).
    #[track_caller]
    pub fn pop(&mut self) {
        match self.pushed.pop() {
            Some((style, _)) => self.style = style,
            None => self.warn_at(Location::caller(), "pop", "has no `push`"),
        }
    }

    /// Moves the origin.
    pub fn translate(&mut self, x: f32, y: f32) {
        self.checksum.add([x, y]);
        self.style.place.translation = self.style.place.transform_point2(vec2(x, y));
    }

    /// Turns clockwise about the origin.
    pub fn rotate(&mut self, angle: f32) {
        self.checksum.add([angle]);
        let across = from_angle(angle);
        self.style.transform(Mat2::from_cols(across, across.perp()));
    }

    /// Enlarges everything, strokes too.
    pub fn scale(&mut self, factor: f32) {
        self.scale_xy(factor, factor);
    }

    /// Stretches across and down. A negative factor mirrors.
    pub fn scale_xy(&mut self, x: f32, y: f32) {
        self.checksum.add([x, y]);
        self.style.transform(Mat2::from_diagonal(vec2(x, y)));
    }

    /// Undoes every `translate`, `rotate` and `scale`.
    pub fn reset_matrix(&mut self) {
        let Style { place, zoom, keeps_shape, .. } = Style::new(self.density);
        self.style = Style { place, zoom, keeps_shape, ..self.style };
    }

    /// Where a point lands on the canvas under the present transform.
    pub fn screen_point(&self, x: f32, y: f32) -> Vec2 {
        self.style.place.transform_point2(vec2(x, y)) / self.density
    }
}
