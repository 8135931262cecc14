//! The next two seconds, as fading copies of whatever moves.

use crate::canvas::Canvas;
use crate::canvas::motif::Motif;
use crate::canvas::scene::{Mark, Scene, Shape};
use crate::kit::maths::lerp;
use crate::raster::blend::Four;
use crate::raster::outline::bounds;
use crate::tick::TICKS_PER_SECOND;
use crate::tick::run::Run;
use rustc_hash::{FxHashSet, FxHasher};
use std::hash::{Hash, Hasher};

const COPIES: u32 = 15;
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
    let mut seen: FxHashSet<u64> =
        canvas.scene.marks.iter().map(|mark| fingerprint(&canvas.scene, mark)).collect();
    let has_layer = canvas.scene.marks.iter().any(|mark| matches!(mark.shape, Shape::Nannou(_)));
    if is_drawn && canvas.stands_alone && !canvas.was_read && !has_layer && world.tweaks != tweaks {
        std::mem::swap(&mut ghosts, &mut canvas.scene);
    }
    world.tweaks = tweaks;

    for copy in 0..COPIES {
        (0..TICKS_APART).for_each(|_| run.step_other(&mut world));
        if world.view(&mut canvas).is_err() {
            break;
        }
        let strength = lerp(130.0, 40.0, copy as f32 / COPIES as f32) as u8;
        let faded = |pixel| {
            Four::new([pixel; 4]).times(Four::new([u32::from_ne_bytes([strength; 4]); 4])).pixels()[0]
        };
        let scene = &canvas.scene;
        for mark in scene
            .marks
            .iter()
            .filter(|mark| is_a_thing(scene, mark, area) && seen.insert(fingerprint(scene, mark)))
        {
            ghosts.add_copy(scene, mark, faded(mark.pixel));
        }
    }
    ghosts
}

/// Backdrops would hide the present, and changing numbers would only smudge.
fn is_a_thing(scene: &Scene, mark: &Mark, canvas_area: f32) -> bool {
    let area = match &mark.shape {
        Shape::Outline(start, end) => {
            let [low, high] = bounds(scene.edges(*start, *end).as_flattened());
            (high.x - low.x) * (high.y - low.y)
        }
        Shape::Stamp(Motif::Picture(placed), _) => (placed.size[0] * placed.size[1]) as f32,
        Shape::Stamp(Motif::Ring { .. }, _) => 0.0,
        Shape::Stamp(Motif::Letter { .. }, _) | Shape::Everything | Shape::Nannou(_) => return false,
    };
    area < canvas_area / 4.0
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
