#![allow(unused_variables)]
use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    ball: Vec2,
    lives: u32,
    name: String,
    coins: Vec<Vec2>,
}

fn main() {
    sketch(model).update(update).view(view).watch(watch).run();
}

fn model(game: &mut Game) -> Model {
    Model {
        ball: vec2(300.0, 200.0),
        lives: 3,
        name: String::from("Hero"),
        coins: vec![vec2(100.0, 100.0), vec2(200.0, 100.0), vec2(300.0, 100.0)],
    }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.held(Key::Right) {
        model.ball.x += 3.0;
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
