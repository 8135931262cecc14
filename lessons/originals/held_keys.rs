//! The paddle moves one small step for each press, however long the key stays down.
//! Make it glide for as long as Left or Right is down. With both down, it stands still.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    x: f32,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("Left and Right move").run();
}

fn model(game: &mut Game) -> Model {
    Model { x: game.random(200.0, 300.0).round() }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.pressed(Key::Left) {
        model.x -= 5.0;
    }
    if game.pressed(Key::Right) {
        model.x += 5.0;
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(SKY);
    canvas.rect(model.x, 320.0, 100.0, 16.0);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("x", &model.x);
}
