//! Fire with Space, then aim with an arrow: the bullets that are in the air turn too.
//! Make each bullet keep the way that it was fired.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Shot {
    position: Vec2,
}

#[derive(Clone)]
struct Model {
    gun: Vec2,
    aim: Vec2,
    bullets: Vec<Shot>,
}

fn main() {
    sketch(model)
        .size(600, 600)
        .update(update)
        .view(view)
        .watch(watch)
        .controls("Arrows aim  ·  Space fires")
        .run();
}

fn model(_game: &mut Game) -> Model {
    Model { gun: vec2(250.0, 450.0), aim: vec2(0.0, 1.0), bullets: Vec::new() }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.direction() != Vec2::ZERO {
        model.aim = game.direction();
    }
    if game.pressed(Key::Space) {
        model.bullets.push(Shot { position: model.gun });
    }
    for bullet in &mut model.bullets {
        bullet.position += model.aim;
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(CORAL);
    canvas.circle(model.gun.x, model.gun.y, 30.0);
    for bullet in &model.bullets {
        canvas.circle(bullet.position.x, bullet.position.y, 8.0);
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    let mut positions = Vec::new();
    for bullet in &model.bullets {
        positions.push(bullet.position);
    }
    watch.add("bullets", &positions);
}
