//! Whose velocity is it? Each bullet keeps its own copy of the gun's aim.
//! The arrows aim and Space fires. Switch `shared_velocity` on to see the classic mistake.

use sketchcade::prelude::*;

tweaks! {
    /// The mistake: every bullet follows the gun's present aim.
    shared_velocity: bool = false;
}

#[derive(Clone)]
struct Model {
    gun: Vec2,
    aim: Vec2,
    bullets: Vec<Bullet>,
}

fn main() {
    sketch(model)
        .size(600, 600)
        .update(update)
        .view(view)
        .watch(watch)
        .brief_controls("Arrows aim  ·  Space fires")
        .autopilot(autopilots::bullets::play)
        .run();
}

fn model(game: &mut Game) -> Model {
    let gun = vec2(game.width() / 2.0 - 50.0, game.height() * 0.75);
    Model { gun, aim: vec2(0.0, 1.0), bullets: Vec::new() }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.direction() != Vec2::ZERO {
        model.aim = game.direction();
    }
    if game.pressed(Key::Space) {
        model.bullets.push(Bullet::new(model.gun, model.aim));
        game.play(Sound::Shoot);
    }
    for bullet in &mut model.bullets {
        if shared_velocity() {
            bullet.direction = model.aim;
        }
        bullet.fly(1.0);
    }
    model.bullets.retain(|bullet| bullet.is_inside(game.size(), 0.0));
}

fn view(canvas: &mut Canvas, model: &Model) {
    let muzzle = model.gun + model.aim * 24.0;
    canvas.background(gray(255));
    canvas.stroke_weight(5.0);
    canvas.line(model.gun.x, model.gun.y, muzzle.x, muzzle.y);
    canvas.no_stroke();
    canvas.fill(rgb(255, 0, 0));
    canvas.circle(model.gun.x, model.gun.y, 30.0);
    for bullet in &model.bullets {
        canvas.circle(bullet.position.x, bullet.position.y, 8.0);
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("bullets", &model.bullets);
}

/// What plays the game with `--demo`.
mod autopilots {
    pub mod bullets;
}
