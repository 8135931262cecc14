//! Ghosts show the next two seconds as fading copies of whatever moves, seen through the present tick's
//! camera.

use crate::basics::TICKS_PER_SECOND;
use crate::basics::maths::lerp;
use crate::canvas::Canvas;
use crate::canvas::lens::Lens;
use crate::canvas::scene::{DrawCommand, Scene, Shape};
use crate::canvas::sprite_key::{SIZE_STEPS, SpriteKey};
use crate::raster::blend::{Blend, OPAQUE, faded};
use crate::raster::outline::bounds;
use crate::runtime::failure::Failure;
use crate::timeline::run::Run;
use crate::timeline::world::World;
use rustc_hash::{FxHashSet, FxHasher};
use std::hash::{Hash, Hasher};

const COPIES: u32 = 20;
/// How many ticks into the future the ghosts reach.
pub const TICKS_AHEAD: u32 = 2 * TICKS_PER_SECOND;
/// The number of ticks between two copies.
pub const TICKS_APART: u32 = TICKS_AHEAD / COPIES;

/// Collects the ghosts. It draws on its own canvas, so the sketch's picture is not changed.
pub struct Ghosts {
    canvas: Canvas,
    present: Scene,
    seen: FxHashSet<u64>,
    copies: Vec<Scene>,
    /// The farthest tick that has been drawn to its end.
    last: Option<Scene>,
}

impl Ghosts {
    /// Starts a set of ghosts at the run's present tick.
    pub fn begin(run: &Run, density: f32, lens: Option<Lens>) -> Option<Ghosts> {
        let mut canvas = Canvas::without_pixels(run.world.program.size).ok()?;
        canvas.density = density;
        if let Some(lens) = lens {
            canvas.put_lens(lens);
        }
        // The present is drawn with the coming tweaks, as the painter shows it.
        let tweaks = run.coming_tweaks().into();
        canvas.camera_override = Some(run.world.game.camera.transform());
        run.world.view_with(&tweaks, &mut canvas).ok();
        canvas.scrolling.held = canvas.scrolls();
        let present = std::mem::take(&mut canvas.scene);
        Some(Ghosts { seen: fingerprints(&present), canvas, present, copies: Vec::new(), last: None })
    }

    /// Adds the copy for one future tick, and returns the checksum of that tick's drawing.
    pub fn add(&mut self, future: &World) -> Result<u32, Failure> {
        future.view(&mut self.canvas)?;
        let sum = self.own_sum(future)?;
        let scene = &self.canvas.scene;
        let area = self.area();
        let mut copy = Scene::default();
        let strength = lerp(100.0, 35.0, self.copies.len() as f32 / COPIES as f32) as u8;
        for command in &scene.commands {
            if !is_letter(command)
                && !is_backdrop(scene, command, area)
                && self.seen.insert(fingerprint(scene, command))
            {
                copy.add_copy(scene, command, faded(command.pixel, strength));
            }
        }
        self.copies.push(copy);
        self.last = Some(std::mem::take(&mut self.canvas.scene));
        Ok(sum)
    }

    /// The checksum of the future tick's drawing through its own camera. The ghost's checksum may differ,
    /// because what `view` draws can depend on what is in sight.
    fn own_sum(&self, future: &World) -> Result<u32, Failure> {
        let Canvas { camera, camera_override, scrolling, lens, .. } = &self.canvas;
        if camera == camera_override && scrolling.held.is_empty() && lens.is_none() {
            return Ok(self.canvas.checksum.sum());
        }
        let mut plain = Canvas::without_pixels(future.program.size).expect("the size of `self.canvas`");
        plain.only_sums = true;
        future.view(&mut plain).map(|()| plain.checksum.sum())
    }

    /// Joins the copies into one scene. Nearer ticks are drawn over later ones, and each moving shape is
    /// drawn over its own ghosts.
    pub fn finish(self) -> Scene {
        let present = &self.present;
        let mut ghosts = Scene::default();
        let Some(last) = &self.last else { return ghosts };
        for scene in self.copies.iter().rev() {
            for command in &scene.commands {
                ghosts.add_copy(scene, command, command.pixel);
            }
        }
        let unmoved = fingerprints(last);
        for command in &present.commands {
            let is_opaque = is_letter(command) || command.pixel >= OPAQUE && command.blend == Blend::Normal;
            if is_opaque
                && !is_backdrop(present, command, self.area())
                && !unmoved.contains(&fingerprint(present, command))
            {
                ghosts.add_copy(present, command, command.pixel);
            }
        }
        ghosts
    }

    fn area(&self) -> f32 {
        self.canvas.width() * self.canvas.height() * self.canvas.density * self.canvas.density
    }
}

/// Letters get no ghosts, because copies of a changing number would be an unreadable smudge.
fn is_letter(command: &DrawCommand) -> bool {
    matches!(command.shape, Shape::Sprite(SpriteKey::Letter { .. }, _))
}

/// True for a shape that covers a quarter of the canvas. It gets no ghosts, because they would hide the
/// present.
fn is_backdrop(scene: &Scene, command: &DrawCommand, canvas_area: f32) -> bool {
    let area = match &command.shape {
        Shape::Outline(start, end) => {
            let [low, high] = bounds(scene.edges(*start, *end).as_flattened());
            (high.x - low.x) * (high.y - low.y)
        }
        Shape::Sprite(SpriteKey::Picture(placed), _) => (placed.size[0] * placed.size[1]) as f32,
        Shape::Formula(formula) => 4.0 * formula.reach().x * formula.reach().y,
        Shape::Sprite(SpriteKey::Ring { outer, .. }, _) => (2.0 * f32::from(*outer) / SIZE_STEPS).powi(2),
        Shape::Sprite(SpriteKey::Letter { .. }, _) => 0.0,
        Shape::Everything | Shape::Foreign(_) => canvas_area,
    };
    area >= canvas_area / 4.0
}

fn fingerprints(scene: &Scene) -> FxHashSet<u64> {
    scene.commands.iter().map(|command| fingerprint(scene, command)).collect()
}

/// A hash of a command's shape and position. The colour is left out, so a shape that only blinks does not
/// count as moving.
fn fingerprint(scene: &Scene, command: &DrawCommand) -> u64 {
    let mut hasher = FxHasher::default();
    match &command.shape {
        Shape::Outline(start, end) => {
            for point in scene.edges(*start, *end).as_flattened() {
                (point.x.to_bits(), point.y.to_bits()).hash(&mut hasher);
            }
        }
        Shape::Formula(formula) => formula.hash(&mut hasher),
        Shape::Sprite(key, at) => (key, at).hash(&mut hasher),
        Shape::Everything | Shape::Foreign(_) => {}
    }
    hasher.finish()
}
