//! A ball should roll across a white canvas, but it leaves a long smear behind it.
//! Show one ball at a time.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    ball: Vec2,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).background(gray(255)).run();
}

fn model(game: &mut Game) -> Model {
    Model { ball: vec2(40.0, game.random(100.0, 300.0)) }
}

fn update(_game: &mut Game, model: &mut Model) {
    model.ball += vec2(3.0, 0.0);
    if model.ball.x > 620.0 {
        model.ball.x = -20.0;
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.fill(CORAL);
    canvas.circle(model.ball.x, model.ball.y, 40.0);
}
