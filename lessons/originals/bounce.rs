//! The ball bounces off the top and the bottom, but leaves by the right and comes back by the left.
//! Make it bounce off the two side walls too.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    ball: Vec2,
    velocity: Vec2,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).run();
}

fn model(game: &mut Game) -> Model {
    Model { ball: vec2(game.random(200.0, 400.0), 200.0), velocity: vec2(game.random(4.0, 5.0), 3.0) }
}

fn update(_game: &mut Game, model: &mut Model) {
    model.ball += model.velocity;
    if model.ball.y < 20.0 || model.ball.y > 380.0 {
        model.velocity.y = -model.velocity.y;
    }
    // TODO: bounce off the side walls, in place of this.
    if model.ball.x > 640.0 {
        model.ball.x = -40.0;
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(GOLD);
    canvas.circle(model.ball.x, model.ball.y, 40.0);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("ball", &model.ball);
}
