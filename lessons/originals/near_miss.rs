//! Clicks that miss the target score all the same, most of all near its "corners".
//! Score only the clicks that land on it.

use sketchcade::prelude::*;

tweaks! {
    /// The target's width.
    width: f32 = 120.0, 20.0..=300.0;
}

#[derive(Clone)]
struct Model {
    target: Vec2,
    score: u32,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("Click the target").run();
}

fn model(game: &mut Game) -> Model {
    Model { target: game.size() / 2.0, score: 0 }
}

fn update(game: &mut Game, model: &mut Model) {
    let gap = game.mouse() - model.target;
    if game.pressed(Key::Mouse) && gap.x.abs() <= width() && gap.y.abs() <= width() {
        model.score += 1;
        game.popup(game.mouse(), "Hit");
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(GOLD);
    canvas.circle(model.target.x, model.target.y, width());
    canvas.scoreboard(&[format!("Score {}", model.score)]);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("score", &model.score);
}
