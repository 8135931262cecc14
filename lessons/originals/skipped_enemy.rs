//! A click sets off a blast, which should remove every enemy in the ring.
//! Every second one survives. Get them all.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    enemies: Vec<Enemy>,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("Click to blast").run();
}

fn model(game: &mut Game) -> Model {
    let mut enemies = Vec::new();
    for number in 1..15 {
        enemies.push(Enemy::new(vec2(number as f32 * 40.0, game.random(150.0, 250.0))));
    }
    Model { enemies }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.pressed(Key::Mouse) {
        let mut index = 0;
        while index < model.enemies.len() {
            if model.enemies[index].is_near(game.mouse(), 130.0) {
                model.enemies.remove(index);
            }
            index += 1;
        }
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(SLATE);
    canvas.circle(canvas.mouse().x, canvas.mouse().y, 260.0);
    canvas.fill(CORAL);
    for enemy in &model.enemies {
        canvas.circle(enemy.position.x, enemy.position.y, 30.0);
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("enemies", &model.enemies);
}
