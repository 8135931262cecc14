//! The ball is thrown, and flies off in a straight line. Make it fly in an arc: in each tick,
//! `gravity` is first added to its downward speed, and then the ball moves. R throws it again.

use sketchcade::prelude::*;

tweaks! {
    /// Pixels a tick, gained in each tick.
    gravity: f32 = 0.2, 0.0..=1.0;
}

#[derive(Clone)]
struct Model {
    ball: Vec2,
    velocity: Vec2,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).arcade(|_| 0).run();
}

fn model(game: &mut Game) -> Model {
    Model { ball: vec2(30.0, 370.0), velocity: vec2(game.random(4.0, 5.0), game.random(-11.0, -9.0)) }
}

fn update(_game: &mut Game, model: &mut Model) {
    model.ball.y += gravity();
    model.ball += model.velocity;
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(GOLD);
    canvas.circle(model.ball.x, model.ball.y, 40.0);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("ball", &model.ball);
}
