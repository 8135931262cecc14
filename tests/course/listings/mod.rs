//! The docs' listings that are in no sketch, here so that they are compiled.
#![allow(dead_code, reason = "they need only compile")]

mod from_nannou;

use sketchcade::prelude::*;

struct Model {
    x: f32,
    y: f32,
    looks_left: bool,
}

fn sprites(canvas: &mut Canvas, model: &Model) {
    let hero = load_sheet("hero.png", 16, 16);
    let running = hero.animation(&[1, 2, 3], 6, canvas.tick());
    canvas.no_smooth();
    canvas.image(&running.flip_x(model.looks_left), model.x, model.y);
}
