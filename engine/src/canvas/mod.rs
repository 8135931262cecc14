//! Processing's drawing calls. Each adds commands to a scene, which is painted when someone looks.

pub mod checksum;
mod fill_stroke;
pub mod font;
pub mod foreign;
mod game_art;
mod images;
mod render;
pub mod scene;
mod shapes;
pub mod sprite_key;
pub mod style;
mod text;
mod vertices;

use crate::basics::color::{Color, gray};
use crate::basics::failure::refuse;
use crate::basics::input::Input;
use crate::basics::maths::{Vec2, vec2};
use crate::basics::noise;
use crate::basics::noise::between;
use crate::basics::state::State;
use crate::basics::warnings::warn_once;
use crate::raster::blend::{Blend, OPAQUE, to_color, to_pixel};
use crate::raster::image::Image;
use crate::raster::pixmap::Pixmap;
use checksum::Checksum;
use render::Renderer;
use scene::{DrawCommand, Scene, Shape};
use std::ops::Deref;
use std::panic::Location;
use style::Style;

/// What a sketch sees of this layer and those that it rests on.
pub mod prelude {
    pub use super::Canvas;
    pub use super::style::{AlignX, AlignY, ArcMode, Cap, Join, Mode};
    pub use crate::raster::blend::Blend;
    pub use crate::raster::image::Image;
    pub use crate::system::assets::load_image;
}

/// What a canvas knows of the tick that it draws.
pub(crate) struct Moment<'a> {
    pub input: &'a Input,
    pub tick: u32,
    pub state: State,
    pub seed: u64,
}

/// The longest side of a canvas.
pub const LARGEST_CANVAS: u32 = 4096;

/// Farther out than this many pixels, an `f32` cannot place an edge.
const FARTHEST: f32 = 1e7;

/// What `view` draws on. It keeps its pixels until [`background`](Canvas::background).
///
/// Each tick begins with no transform, a white fill and a 1 px black stroke. The canvas also has
/// every method of [`Input`], such as `canvas.mouse()`.
///
/// ```
/// # use sketchcade_engine::prelude::*;
/// let mut canvas = Canvas::new(100, 100);
/// canvas.fill(rgb(255, 0, 0));
/// canvas.circle(50.0, 50.0, 30.0);
/// assert_eq!(canvas.get(50.0, 50.0), rgb(255, 0, 0));
/// assert_eq!(canvas.get(5.0, 5.0), gray(204));
/// ```
pub struct Canvas {
    size: Vec2,
    /// Pixels of the pixmap to one of the canvas.
    pub(crate) density: f32,
    pub(crate) pixmap: Pixmap,
    pub(crate) scene: Scene,
    /// Something read the pixels in the middle of this tick.
    pub(crate) was_read: bool,
    /// This tick's picture owes nothing to earlier ticks.
    pub(crate) stands_alone: bool,
    pub(crate) checksum: Checksum,
    /// Calls are summed, and then dropped.
    pub(crate) only_sums: bool,
    renderer: Renderer,
    style: Style,
    pushed: Vec<(Style, &'static Location<'static>)>,
    scratch: fill_stroke::Scratch,
    vertices: vertices::Vertices,
    input: Input,
    tick: u32,
    state: State,
    /// The seed, and how many random numbers this tick has used.
    dice: [u32; 2],
}

impl Deref for Canvas {
    type Target = Input;

    fn deref(&self) -> &Input {
        &self.input
    }
}

impl Canvas {
    /// A grey canvas that belongs to no sketch, to draw on and turn [into a picture](Canvas::to_image).
    #[track_caller]
    pub fn new(width: u32, height: u32) -> Canvas {
        let mut canvas = Canvas::without_pixels([width, height]).unwrap_or_else(|cause| refuse(cause));
        canvas.blank(1.0, gray(204));
        canvas
    }

    pub(crate) fn without_pixels([width, height]: [u32; 2]) -> Result<Canvas, String> {
        if ![width, height].iter().all(|side| (1..=LARGEST_CANVAS).contains(side)) {
            return Err(format!("a canvas is 1 to {LARGEST_CANVAS} pixels a side, not {width} by {height}"));
        }
        Ok(Canvas {
            size: vec2(width as f32, height as f32),
            density: 1.0,
            pixmap: Pixmap::default(),
            scene: Scene::default(),
            was_read: false,
            stands_alone: false,
            checksum: Checksum::default(),
            only_sums: false,
            renderer: Renderer::default(),
            style: Style::new(1.0),
            pushed: Vec::new(),
            scratch: fill_stroke::Scratch::default(),
            vertices: vertices::Vertices::default(),
            input: Input::default(),
            tick: 0,
            state: State::Playing,
            dice: [0, 0],
        })
    }

    /// In canvas pixels, whatever the size of the window.
    pub fn width(&self) -> f32 {
        self.size.x
    }

    /// In canvas pixels, whatever the size of the window.
    pub fn height(&self) -> f32 {
        self.size.y
    }

    /// The tick being drawn. The first is 1.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Where the game stands.
    pub fn state(&self) -> State {
        self.state
    }

    /// A random number for looks alone. A tick drawn again gets the same ones, and the rules' own
    /// random numbers are left as they were.
    pub fn random(&mut self, low: f32, high: f32) -> f32 {
        self.dice[1] = self.dice[1].wrapping_add(1);
        between(low, high, noise::height(self.dice[1], self.tick, self.dice[0]))
    }

    /// Paints the whole canvas. A colour with alpha fades what was there, which leaves trails.
    pub fn background(&mut self, color: Color) {
        self.checksum.add_color(color);
        if color.alpha == 255 {
            self.scene.clear();
            self.stands_alone |= !self.was_read;
        }
        self.scene.commands.push(DrawCommand {
            shape: Shape::Everything,
            pixel: to_pixel(color),
            blend: Blend::Normal,
        });
    }

    /// The colour at a point of the canvas, whatever the transform. Outside it is clear.
    pub fn get(&mut self, x: f32, y: f32) -> Color {
        self.was_read = true;
        self.checksum.close();
        if !self.scene.commands.is_empty() {
            self.paint_scene();
        }
        let pixel = self.pixmap.get((x.floor() + 0.5) * self.density, (y.floor() + 0.5) * self.density);
        to_color(pixel.map_or(0, |pixel| pixel | OPAQUE))
    }

    /// All that is on the canvas, as a picture: Processing's `get()` with no numbers.
    ///
    /// ```
    /// # use sketchcade_engine::prelude::*;
    /// let mut tile = Canvas::new(20, 20);
    /// tile.circle(10.0, 10.0, 16.0);
    /// assert_eq!(tile.to_image().get(10.0, 10.0), gray(255));
    /// ```
    pub fn to_image(&mut self) -> Image {
        Image::from_fn(self.size.x as u32, self.size.y as u32, |x, y| self.get(x, y))
    }

    pub(crate) fn size_at(&self, density: f32) -> [usize; 2] {
        <[f32; 2]>::from(self.size * density).map(|side| side.round().max(1.0) as usize)
    }

    pub(crate) fn blank(&mut self, density: f32, color: Color) {
        let [width, height] = self.size_at(density);
        self.density = density;
        self.pixmap = Pixmap::new(width, height, to_pixel(color.with_alpha(255)));
    }

    pub(crate) fn begin_tick(&mut self, moment: Moment) {
        self.input.clone_from(moment.input);
        (self.tick, self.state, self.dice) = (moment.tick, moment.state, [moment.seed as u32, 0]);
        self.checksum = Checksum::default();
        (self.was_read, self.stands_alone) = (false, false);
        self.scene.clear();
        self.pushed.clear();
        self.style = Style::new(self.density);
        self.begin_shape();
    }

    pub(crate) fn end_tick(&mut self) {
        if let Some(&(_, place)) = self.pushed.first() {
            self.warn_at(place, "push", "has no `pop`");
        }
    }

    /// Paints the commands that are waiting, and forgets them.
    pub(crate) fn paint_scene(&mut self) {
        self.paint_scene_and_keep_it();
        self.scene.clear();
    }

    pub(crate) fn paint_scene_and_keep_it(&mut self) {
        self.renderer.paint(&self.scene, &mut self.pixmap, self.density);
    }

    /// Are these pixels fit to draw at? If not, the call is named in a warning.
    #[track_caller]
    #[inline]
    fn can_draw(&self, call: &'static str, points: &[Vec2]) -> bool {
        let is_fit = points.iter().all(|point| point.x.abs() < FARTHEST && point.y.abs() < FARTHEST);
        if !is_fit {
            self.warn_at(
                Location::caller(),
                call,
                "was given a number that is NaN, infinite or huge, so it draws nothing",
            );
        }
        is_fit && !self.only_sums
    }

    /// Warns once for each line of the sketch.
    #[cold]
    fn warn_at(&self, place: &Location, call: &'static str, problem: &str) {
        let subject = format!("`{call}` at {place} {problem}");
        warn_once(&subject, || format!("{subject} (tick {})", self.tick));
    }
}
