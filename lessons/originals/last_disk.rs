//! The game ends the moment that the third disk is thrown, so nobody can ever hit it.
//! End it when the last disk has gone.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    factory: DiskFactory,
    launched: u32,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).arcade(|_| 0).run();
}

fn model(_game: &mut Game) -> Model {
    Model { factory: DiskFactory::default(), launched: 0 }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.every(90) && model.launched < 3 {
        let velocity = vec2(5.0, game.random(4.0, 9.0));
        model.factory.launch(DiskKind::Blue, vec2(0.0, 100.0), velocity);
        model.launched += 1;
    }
    for disk in &mut model.factory.used {
        disk.fly(0.2, 1.0);
    }
    model.factory.free_where(|disk| disk.position.y < 0.0);
    if model.launched == 3 {
        game.win();
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(SLATE);
    canvas.fill(SKY);
    for disk in &model.factory.used {
        canvas.ellipse(disk.position.x, 400.0 - disk.position.y, 50.0, 24.0);
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("launched", &model.launched);
    watch.add("flying", &model.factory.used.len());
}
