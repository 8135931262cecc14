//! Open the panel with F1 and drag `speed`: nothing happens until you apply it from the start.
//! Make the ball obey the slider at once.

use sketchcade::prelude::*;

tweaks! {
    /// Pixels a tick.
    speed: f32 = 2.0, 0.0..=10.0;
}

#[derive(Clone)]
struct Model {
    x: f32,
    speed: f32,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).run();
}

fn model(game: &mut Game) -> Model {
    Model { x: game.random(0.0, 100.0), speed: speed() }
}

fn update(game: &mut Game, model: &mut Model) {
    model.x = (model.x + model.speed) % game.width();
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(GOLD);
    canvas.circle(model.x, 200.0, 40.0);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("x", &model.x);
}
