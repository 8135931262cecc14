//! The next two seconds, as fading copies of whatever moves.

use crate::basics::TICKS_PER_SECOND;
use crate::basics::maths::lerp;
use crate::canvas::Canvas;
use crate::canvas::scene::{DrawCommand, Scene, Shape};
use crate::canvas::sprite_key::SpriteKey;
use crate::raster::blend::{Blend, Four, OPAQUE};
use crate::raster::outline::bounds;
use crate::timeline::run::Run;
use rustc_hash::{FxHashSet, FxHasher};
use std::hash::{Hash, Hasher};

const COPIES: u32 = 12;
const TICKS_APART: u32 = 2 * TICKS_PER_SECOND / COPIES;

/// Looks ahead on a copy of the world and a canvas of its own, so it leaves no trace.
pub fn foresee(run: &Run, density: f32) -> Scene {
    let mut ghosts = Scene::default();
    let mut world = run.world.clone();
    let Ok(mut canvas) = Canvas::without_pixels(world.program.size) else { return ghosts };
    canvas.density = density;
    let area = canvas.width() * canvas.height() * density * density;

    // The present is drawn with the coming tweaks, so that a new colour or size shows at once.
    let tweaks = std::mem::replace(&mut world.tweaks, run.coming_tweaks().into());
    let is_drawn = world.view(&mut canvas).is_ok();
    let present = std::mem::take(&mut canvas.scene);
    let has_layer = present.commands.iter().any(|command| matches!(command.shape, Shape::Foreign(_)));
    if is_drawn && canvas.stands_alone && !canvas.was_read && !has_layer && world.tweaks != tweaks {
        present.commands.iter().for_each(|command| ghosts.add_copy(&present, command, command.pixel));
    }
    world.tweaks = tweaks;

    let (mut seen, mut copies) = (fingerprints(&present), Vec::new());
    for number in 0..COPIES {
        (0..TICKS_APART).for_each(|_| run.step_other(&mut world));
        if world.view(&mut canvas).is_err() {
            break;
        }
        let (future, mut copy) = (&canvas.scene, Scene::default());
        let strength = lerp(100.0, 35.0, number as f32 / COPIES as f32) as u8;
        for command in &future.commands {
            if !is_letter(command)
                && !is_backdrop(future, command, area)
                && seen.insert(fingerprint(future, command))
            {
                copy.add_copy(future, command, faded(command.pixel, strength));
            }
        }
        copies.push(copy);
    }

    // The nearer lies over the farther, and what moves lies over its own ghosts.
    for copy in copies.iter().rev() {
        copy.commands.iter().for_each(|command| ghosts.add_copy(copy, command, command.pixel));
    }
    let unmoved = fingerprints(&canvas.scene);
    let can_be_repainted = |command: &&DrawCommand| {
        is_letter(command) || command.pixel >= OPAQUE && command.blend == Blend::Normal
    };
    for command in present.commands.iter().filter(can_be_repainted) {
        if !is_backdrop(&present, command, area) && !unmoved.contains(&fingerprint(&present, command)) {
            ghosts.add_copy(&present, command, command.pixel);
        }
    }
    ghosts
}

fn faded(pixel: u32, strength: u8) -> u32 {
    Four::new([pixel; 4]).times(Four::new([u32::from_ne_bytes([strength; 4]); 4])).pixels()[0]
}

/// Changing numbers would only smudge.
fn is_letter(command: &DrawCommand) -> bool {
    matches!(command.shape, Shape::Sprite(SpriteKey::Letter { .. }, _))
}

/// A copy of one would hide the present.
fn is_backdrop(scene: &Scene, command: &DrawCommand, canvas_area: f32) -> bool {
    let area = match &command.shape {
        Shape::Outline(start, end) => {
            let [low, high] = bounds(scene.edges(*start, *end).as_flattened());
            (high.x - low.x) * (high.y - low.y)
        }
        Shape::Sprite(SpriteKey::Picture(placed), _) => (placed.size[0] * placed.size[1]) as f32,
        Shape::Sprite(..) => 0.0,
        Shape::Everything | Shape::Foreign(_) => canvas_area,
    };
    area >= canvas_area / 4.0
}

fn fingerprints(scene: &Scene) -> FxHashSet<u64> {
    scene.commands.iter().map(|command| fingerprint(scene, command)).collect()
}

/// Leaves out the colour, as something that only blinks has not moved.
fn fingerprint(scene: &Scene, command: &DrawCommand) -> u64 {
    let mut hasher = FxHasher::default();
    match &command.shape {
        Shape::Outline(start, end) => {
            scene
                .edges(*start, *end)
                .as_flattened()
                .iter()
                .for_each(|point| (point.x.to_bits(), point.y.to_bits()).hash(&mut hasher));
        }
        Shape::Sprite(key, at) => (key, at).hash(&mut hasher),
        Shape::Everything | Shape::Foreign(_) => {}
    }
    hasher.finish()
}
