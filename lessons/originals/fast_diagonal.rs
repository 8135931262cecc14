//! The ball should move 4 pixels a tick, whichever way it goes. On a diagonal it is faster:
//! after a second it is outside the ring. Make every direction the same speed.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    start: Vec2,
    ball: Vec2,
}

fn main() {
    sketch(model).size(600, 600).update(update).view(view).watch(watch).controls("The arrows move").run();
}

fn model(game: &mut Game) -> Model {
    let start = vec2(game.random(280.0, 320.0).round(), 300.0);
    Model { start, ball: start }
}

fn update(game: &mut Game, model: &mut Model) {
    let mut way = vec2(0.0, 0.0);
    if game.held(Key::Left) {
        way.x -= 1.0;
    }
    if game.held(Key::Right) {
        way.x += 1.0;
    }
    if game.held(Key::Up) {
        way.y -= 1.0;
    }
    if game.held(Key::Down) {
        way.y += 1.0;
    }
    model.ball += way * 4.0;
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(SLATE);
    canvas.circle(model.start.x, model.start.y, 2.0 * 4.0 * 60.0);
    canvas.fill(GOLD);
    canvas.circle(model.ball.x, model.ball.y, 30.0);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("ball", &model.ball);
}
