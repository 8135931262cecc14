//! Just watch: after a few seconds, this sketch panics. Step back to see how it came about.
//! A hit that is larger than the health that is left should leave 0, and lose the game.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    health: u32,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).arcade(|_| 0).run();
}

fn model(game: &mut Game) -> Model {
    Model { health: 10 + 15 * game.random_whole(4, 6) as u32 }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.every(40) {
        model.health -= 15;
        game.popup(vec2(300.0, 170.0), "-15");
    }
    if model.health == 0 {
        game.lose();
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(MINT);
    canvas.rect(100.0, 180.0, 4.0 * model.health as f32, 40.0);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("health", &model.health);
}
