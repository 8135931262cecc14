//! While Space is down, the gun fires in every tick. Make it reload: the first shot comes at once,
//! and after each shot the gun must wait for 15 ticks.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    gun: Vec2,
    bullets: Vec<Bullet>,
    shots: u32,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("Hold Space to fire").run();
}

fn model(_game: &mut Game) -> Model {
    Model { gun: vec2(40.0, 200.0), bullets: Vec::new(), shots: 0 }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.held(Key::Space) {
        model.bullets.push(Bullet::new(model.gun, vec2(1.0, 0.0)));
        model.shots += 1;
    }
    for bullet in &mut model.bullets {
        bullet.fly(6.0);
    }
    model.bullets.retain(|bullet| bullet.is_inside(game.size(), 0.0));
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
    watch.add("shots", &model.shots);
}
