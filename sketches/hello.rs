//! A red ball rolls by.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    x: f32,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).run();
}

fn model(_game: &mut Game) -> Model {
    Model { x: 0.0 }
}

fn update(game: &mut Game, model: &mut Model) {
    model.x = (model.x + 3.0) % game.width();
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(gray(255));
    canvas.fill(rgb(255, 0, 0));
    canvas.circle(model.x, 200.0, 30.0);
}
