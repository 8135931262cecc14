//! Slow bullets hit, but fast ones fly straight through. Try it with the slider.
//! Make a bullet remove the first enemy in its path, at any speed. The bullet is removed too.

use sketchcade::prelude::*;

tweaks! {
    /// Pixels a tick.
    speed: f32 = 150.0, 1.0..=200.0;
}

#[derive(Clone)]
struct Model {
    gun: Vec2,
    bullets: Vec<Bullet>,
    enemies: Vec<Enemy>,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("Space fires").run();
}

fn model(game: &mut Game) -> Model {
    let mut enemies = vec![Enemy::new(vec2(330.0, 120.0))];
    for x in [250.0, 380.0, 440.0] {
        enemies.push(Enemy::new(vec2(x + game.random(-20.0, 20.0), 200.0)));
    }
    Model { gun: vec2(30.0, 200.0), bullets: Vec::new(), enemies }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.pressed(Key::Space) {
        model.bullets.push(Bullet::new(model.gun, vec2(1.0, 0.0)));
    }
    let mut still_flying = Vec::new();
    for bullet in &mut model.bullets {
        bullet.fly(speed());
        let mut hit = None;
        for index in 0..model.enemies.len() {
            if model.enemies[index].is_near(bullet.position, 15.0) {
                hit = Some(index);
            }
        }
        if let Some(index) = hit {
            model.enemies.remove(index);
        } else if bullet.is_inside(game.size(), 0.0) {
            still_flying.push(*bullet);
        }
    }
    model.bullets = still_flying;
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(GOLD);
    canvas.circle(model.gun.x, model.gun.y, 30.0);
    for bullet in &model.bullets {
        canvas.circle(bullet.position.x, bullet.position.y, 8.0);
    }
    canvas.fill(CORAL);
    for enemy in &model.enemies {
        canvas.circle(enemy.position.x, enemy.position.y, 30.0);
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("bullets", &model.bullets);
    watch.add("enemies", &model.enemies);
}
