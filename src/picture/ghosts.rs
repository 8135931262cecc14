//! The next two seconds, as fading copies of whatever moves.

use crate::canvas::Canvas;
use crate::canvas::motif::Motif;
use crate::canvas::scene::{Mark, Scene, Shape};
use crate::kit::maths::lerp;
use crate::raster::blend::{Blend, Four, OPAQUE};
use crate::raster::outline::bounds;
use crate::tick::TICKS_PER_SECOND;
use crate::tick::run::Run;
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
    let has_layer = present.marks.iter().any(|mark| matches!(mark.shape, Shape::Nannou(_)));
    if is_drawn && canvas.stands_alone && !canvas.was_read && !has_layer && world.tweaks != tweaks {
        present.marks.iter().for_each(|mark| ghosts.add_copy(&present, mark, mark.pixel));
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
        for mark in &future.marks {
            if !is_letter(mark) && !is_backdrop(future, mark, area) && seen.insert(fingerprint(future, mark))
            {
                copy.add_copy(future, mark, faded(mark.pixel, strength));
            }
        }
        copies.push(copy);
    }

    // The nearer lies over the farther, and what moves lies over its own ghosts.
    for copy in copies.iter().rev() {
        copy.marks.iter().for_each(|mark| ghosts.add_copy(copy, mark, mark.pixel));
    }
    let unmoved = fingerprints(&canvas.scene);
    let can_be_repainted =
        |mark: &&Mark| is_letter(mark) || mark.pixel >= OPAQUE && mark.blend == Blend::Normal;
    for mark in present.marks.iter().filter(can_be_repainted) {
        if !is_backdrop(&present, mark, area) && !unmoved.contains(&fingerprint(&present, mark)) {
            ghosts.add_copy(&present, mark, mark.pixel);
        }
    }
    ghosts
}

fn faded(pixel: u32, strength: u8) -> u32 {
    Four::new([pixel; 4]).times(Four::new([u32::from_ne_bytes([strength; 4]); 4])).pixels()[0]
}

/// Changing numbers would only smudge.
fn is_letter(mark: &Mark) -> bool {
    matches!(mark.shape, Shape::Stamp(Motif::Letter { .. }, _))
}

/// A copy of one would hide the present.
fn is_backdrop(scene: &Scene, mark: &Mark, canvas_area: f32) -> bool {
    let area = match &mark.shape {
        Shape::Outline(start, end) => {
            let [low, high] = bounds(scene.edges(*start, *end).as_flattened());
            (high.x - low.x) * (high.y - low.y)
        }
        Shape::Stamp(Motif::Picture(placed), _) => (placed.size[0] * placed.size[1]) as f32,
        Shape::Stamp(..) => 0.0,
        Shape::Everything | Shape::Nannou(_) => canvas_area,
    };
    area >= canvas_area / 4.0
}

fn fingerprints(scene: &Scene) -> FxHashSet<u64> {
    scene.marks.iter().map(|mark| fingerprint(scene, mark)).collect()
}

/// Leaves out the colour, as something that only blinks has not moved.
fn fingerprint(scene: &Scene, mark: &Mark) -> u64 {
    let mut hasher = FxHasher::default();
    match &mark.shape {
        Shape::Outline(start, end) => {
            scene
                .edges(*start, *end)
                .as_flattened()
                .iter()
                .for_each(|point| (point.x.to_bits(), point.y.to_bits()).hash(&mut hasher));
        }
        Shape::Stamp(motif, at) => (motif, at).hash(&mut hasher),
        Shape::Everything | Shape::Nannou(_) => {}
    }
    hasher.finish()
}
