//! Processing's drawing calls. Each adds commands to a scene, which is painted only when its pixels are
//! needed.

// The docs list the methods in the order of these modules, so the most used come first.
mod shapes;

mod style;

mod text;

mod images;

mod transform;

pub mod checksum;
pub mod decoration;
mod dots;
mod fill_stroke;
pub mod font;
pub mod foreign;
mod layer;
pub mod lens;
pub mod marks;
mod modes;
mod pixels;
mod render;
pub mod scene;
pub mod scrolling;
pub(crate) mod sheet;
pub mod sprite_key;
mod stack;
mod steps;
pub mod svg;
mod tile;
mod vertices;
mod wrap;

#[cfg(test)]
mod tests;

use crate::basics::color::Color;
use crate::basics::input::Input;
use crate::basics::maths::{TAU, Vec2, vec2};
use crate::basics::noise::{self, between};
use crate::basics::state::State;
use crate::raster::blend::{Blend, to_pixel};
use crate::raster::image::Image;
use crate::raster::pixmap::Pixmap;
use crate::runtime::advice::Place;
use crate::runtime::warnings::warn_once;
use checksum::Checksum;
use glam::Affine2;
use pixels::Surface;
use scene::{DrawCommand, Scene, Shape};
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::panic::Location;
use style::Style;
use transform::Transform;

/// The names that a sketch can use from this module and from the modules below it.
pub mod prelude {
    pub use super::Canvas;
    pub use super::font::Font;
    pub use super::images::Picture;
    pub use super::modes::{AlignX, AlignY, ArcMode, Cap, Join, Mode};
    pub use super::sheet::Sheet;
    pub use super::steps::steps;
    pub use super::vertices::Pieces;
    pub use crate::basics::color::parts::*;
    pub use crate::raster::blend::Blend;
    pub use crate::raster::filter::Filter;
    pub use crate::raster::image::Image;
}

/// The facts about a tick that the canvas needs in order to draw it.
pub(crate) struct Moment<'a> {
    pub input: &'a Input,
    pub tick: u32,
    pub state: State,
    pub seed: u64,
}

/// The longest side that a canvas may have, in pixels.
pub const LARGEST_CANVAS: u32 = 4096;

/// Beyond this many pixels from the origin, an `f32` is too coarse to place an edge.
const FARTHEST: f32 = 1e7;

/// With this many commands and edges waiting, a scene is painted early, to bound its memory.
const LONGEST_SCENE: usize = 2_000_000;
/// The same limit for a layer, which may be drawn on for hours and never shown.
const LONGEST_LAYER_SCENE: usize = 20_000;

/// What `view` draws on. It keeps its pixels until [`background`](Canvas::background).
///
/// Each tick begins with no transform, a white fill and a 1 px black stroke. The canvas also has
/// every method of [`Input`], such as `canvas.mouse()`.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// # struct Model { x: f32 }
/// fn view(canvas: &mut Canvas, model: &Model) {
///     canvas.background(gray(255));
///     canvas.fill(rgb(255, 0, 0));
///     canvas.circle(model.x, 200.0, 30.0);
/// }
/// ```
pub struct Canvas {
    size: Vec2,
    /// The number of pixmap pixels for each canvas pixel, along one side.
    pub(crate) density: f32,
    pub(crate) pixmap: Pixmap,
    pub(crate) scene: Scene,
    /// The pixels were read or painted in the middle of this tick, so `scene` holds only the commands after
    /// that.
    pub(crate) was_read: bool,
    /// This tick's picture does not depend on earlier ticks.
    pub(crate) stands_alone: bool,
    pub(crate) checksum: Checksum,
    /// Calls are added to the checksum, but nothing is drawn.
    pub(crate) only_sums: bool,
    /// This canvas does not hold the earlier ticks, so its pixels are correct only if `stands_alone` is true.
    pub(crate) is_spare: bool,
    /// From the world to canvas pixels, as of this tick's last `look_through`.
    pub(crate) camera: Option<Affine2>,
    /// Replaces the sketch's camera, so that ghosts are drawn through the present tick's camera.
    pub(crate) camera_override: Option<Affine2>,
    pub(crate) scrolling: scrolling::Scrolling,
    /// `None` unless somebody wants to know what was drawn where.
    pub(crate) marks: Option<marks::Marks>,
    /// `None` unless the drawing is also written down as vectors.
    pub(crate) svg: Option<Box<svg::Svg>>,
    pub(crate) lens: Option<lens::Lens>,
    /// This canvas belongs to the sketch and not to a window, so it has no ticks.
    pub(crate) is_layer: bool,
    surface: RefCell<Surface>,
    dots: dots::Dots,
    /// The sketch has read a pixel in this tick, and what it draws next may depend on that pixel.
    has_read: Cell<bool>,
    style: Style,
    transform: Transform,
    stacks: stack::Stacks,
    scratch: fill_stroke::Scratch,
    vertices: vertices::Vertices,
    input: Input,
    tick: u32,
    state: State,
    /// The seed, and how many random numbers this tick has used.
    dice: Cell<[u32; 2]>,
}

impl Deref for Canvas {
    type Target = Input;

    fn deref(&self) -> &Input {
        &self.input
    }
}

impl Canvas {
    pub(crate) fn without_pixels([width, height]: [u32; 2]) -> Result<Canvas, String> {
        if ![width, height].iter().all(|side| (1..=LARGEST_CANVAS).contains(side)) {
            return Err(format!("a canvas is 1 to {LARGEST_CANVAS} pixels a side, not {width} by {height}"));
        }
        Ok(Canvas::of_size(vec2(width as f32, height as f32)))
    }

    fn of_size(size: Vec2) -> Canvas {
        Canvas {
            size,
            density: 1.0,
            pixmap: Pixmap::default(),
            scene: Scene::default(),
            was_read: false,
            stands_alone: false,
            checksum: Checksum::default(),
            only_sums: false,
            is_spare: false,
            camera: None,
            camera_override: None,
            scrolling: Default::default(),
            marks: None,
            svg: None,
            lens: None,
            is_layer: false,
            surface: Surface { picture: Image::empty(), is_in_use: false, painted: 0 }.into(),
            dots: dots::Dots::default(),
            has_read: Cell::new(false),
            style: Style::new(),
            transform: Transform::new(Affine2::IDENTITY, 1.0),
            stacks: stack::Stacks::default(),
            scratch: fill_stroke::Scratch::default(),
            vertices: vertices::Vertices::default(),
            input: Input::default(),
            tick: 0,
            state: State::Playing,
            dice: Cell::default(),
        }
    }

    /// In canvas pixels, whatever the size of the window.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.circle(canvas.width(), 100.0, 120.0);
    /// ```
    pub fn width(&self) -> f32 {
        self.size.x
    }

    /// In canvas pixels, whatever the size of the window.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.circle(150.0, canvas.height(), 120.0);
    /// ```
    pub fn height(&self) -> f32 {
        self.size.y
    }

    /// The tick being drawn. The first is 1.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.circle((canvas.tick() * 3 % 300) as f32, 100.0, 40.0);
    /// ```
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Where the game stands.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// if canvas.state() == State::Playing {
    ///     canvas.text("Playing", 20.0, 100.0);
    /// }
    /// ```
    pub fn state(&self) -> State {
        self.state
    }

    /// A random number for looks alone. A tick drawn again gets the same ones, and the rules' own
    /// random numbers are left as they were.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// for _ in 0..100 {
    ///     canvas.circle(canvas.random(0.0, 300.0), canvas.random(0.0, 200.0), 6.0);
    /// }
    /// ```
    pub fn random(&self, low: f32, high: f32) -> f32 {
        let [seed, used] = self.dice.get();
        self.dice.set([seed, used.wrapping_add(1)]);
        between(low, high, noise::hash(used.wrapping_add(1), self.tick, seed))
    }

    /// As [`random`](Canvas::random), from the bell curve with mean 0 and standard deviation 1.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// for _ in 0..300 {
    ///     canvas.circle(
    ///         150.0 + canvas.random_gaussian() * 35.0,
    ///         canvas.random(0.0, 200.0),
    ///         5.0,
    ///     );
    /// }
    /// ```
    pub fn random_gaussian(&self) -> f32 {
        noise::bell_curve(self.random(0.0, 1.0), self.random(0.0, TAU))
    }

    /// Paints the whole canvas. A colour with alpha fades what was there, which leaves trails.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.background(OCEAN);
    /// canvas.circle(150.0, 100.0, 120.0);
    /// ```
    #[track_caller]
    pub fn background(&mut self, color: Color) {
        self.checksum.add_color(color);
        if color.alpha == 255 {
            self.clear_scene();
            self.stands_alone |= !self.has_read.get();
            self.note_background(color);
        }
        if self.can_draw("background", &[]) {
            if self.svg.is_some() {
                self.record_background(color);
            }
            let pixel = to_pixel(color);
            self.scene.commands.push(DrawCommand { shape: Shape::Everything, pixel, blend: Blend::Normal });
        }
    }

    pub(crate) fn size_at(&self, density: f32) -> [usize; 2] {
        <[f32; 2]>::from(self.size * density).map(|side| side.round().max(1.0) as usize)
    }

    pub(crate) fn blank(&mut self, density: f32, color: Color) {
        self.density = density;
        self.wipe(color);
    }

    pub(crate) fn begin_tick(&mut self, moment: Moment) {
        self.input.clone_from(moment.input);
        self.tick = moment.tick;
        self.state = moment.state;
        self.dice.set([moment.seed as u32, 0]);
        self.checksum = Checksum::default();
        self.was_read = false;
        self.stands_alone = false;
        self.camera = None;
        self.has_read.set(false);
        self.surface.get_mut().is_in_use = false;
        self.clear_scene();
        self.stacks.clear();
        self.scrolling.clear();
        self.style = Style::new();
        self.reset_matrix();
        self.begin_shape();
    }

    /// Runs a sketch's `setup` at the start of a tick. The style that it sets is kept, and its transform is
    /// undone. Its drawing is kept only if `draws` is true.
    pub(crate) fn run_setup(&mut self, setup: fn(&mut Canvas), draws: bool) {
        let only_sums = self.only_sums;
        let dice = self.dice.get();
        let transform = self.transform;
        self.only_sums |= !draws;
        setup(self);
        self.only_sums = only_sums;
        self.transform = transform;
        self.dice.set(dice);
        if !draws {
            self.stands_alone = false;
            self.has_read.set(false);
        }
    }

    pub(crate) fn end_tick(&mut self) {
        self.take_surface();
        self.warn_of_unpopped();
    }

    pub(crate) fn paint_scene_and_keep_it(&mut self) {
        self.take_surface();
        render::paint(&self.scene.commands, &self.scene.edges, &mut self.pixmap, self.density);
    }

    /// True if a shape with these points should be drawn. A point that is NaN or huge gives a warning that
    /// names the call. Every drawing call comes here, so this is also where a long scene is painted early.
    #[track_caller]
    #[inline]
    fn can_draw(&mut self, call: &'static str, points: &[Vec2]) -> bool {
        let is_fit = points.iter().all(|point| point.x.abs() < FARTHEST && point.y.abs() < FARTHEST);
        if !is_fit {
            self.warn_at(
                Location::caller(),
                call,
                "was given a number that is NaN, infinite or huge, so it draws nothing",
            );
        }
        let longest = if self.is_layer { LONGEST_LAYER_SCENE } else { LONGEST_SCENE };
        if self.scene.commands.len().wrapping_add(self.scene.edges.len()) > longest {
            self.paint_and_forget();
        }
        if self.scrolling.is_watched {
            self.note_drawing();
        }
        is_fit && !self.only_sums
    }

    /// Warns once for each line of the sketch.
    #[cold]
    fn warn_at(&self, place: &Location, call: &'static str, problem: &str) {
        let subject = format!("`{call}` at {} {problem}", Place::from(place));
        warn_once(&subject, || format!("{subject} (tick {})", self.tick));
    }
}
