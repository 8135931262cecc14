//! An enemy appears six times a second, sometimes right on top of the player.
//! Keep them coming as often, at random places all over the canvas, but never inside the ring.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    player: Vec2,
    enemies: Vec<Enemy>,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).run();
}

fn model(game: &mut Game) -> Model {
    Model { player: vec2(game.random(150.0, 450.0), 200.0), enemies: Vec::new() }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.every(10) {
        let place = game.random_point();
        model.enemies.push(Enemy::new(place));
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(SLATE);
    canvas.circle(model.player.x, model.player.y, 2.0 * 150.0);
    canvas.fill(SKY);
    canvas.circle(model.player.x, model.player.y, 30.0);
    canvas.fill(CORAL);
    for enemy in &model.enemies {
        canvas.circle(enemy.position.x, enemy.position.y, 30.0);
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("player", &model.player);
    watch.add("enemies", &model.enemies);
}
