//! The gun may have three bullets in the air. After three shots it never fires again.
//! Drop each bullet that has left by the top of the canvas.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    gun: Vec2,
    bullets: Vec<Bullet>,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("Space fires").run();
}

fn model(game: &mut Game) -> Model {
    Model { gun: vec2(game.random(200.0, 400.0), 330.0), bullets: Vec::new() }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.pressed(Key::Space) && model.bullets.len() < 3 {
        model.bullets.push(Bullet::new(model.gun, vec2(0.0, -1.0)));
    }
    for bullet in &mut model.bullets {
        bullet.fly(10.0);
    }
    // TODO: drop the bullets that have gone.
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(CORAL);
    canvas.circle(model.gun.x, model.gun.y, 30.0);
    for bullet in &model.bullets {
        canvas.circle(bullet.position.x, bullet.position.y, 8.0);
    }
    canvas.scoreboard(&[format!("In the air: {}", model.bullets.len())]);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("bullets", &model.bullets);
}
