//! Space lights the fuse, and Space puts it out again. But it burns whether it is lit or not.
//! Make it burn only while it is lit.

use sketchcade::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum FuseState {
    Out,
    Lit,
    Exploded,
}

#[derive(Clone)]
struct Model {
    fuse_state: FuseState,
    /// Ticks left to burn.
    fuse: i32,
}

fn main() {
    sketch(model)
        .size(600, 400)
        .update(update)
        .view(view)
        .watch(watch)
        .controls("Space lights it, or puts it out")
        .run();
}

fn model(game: &mut Game) -> Model {
    Model { fuse_state: FuseState::Out, fuse: game.random_whole(120, 150) }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.pressed(Key::Space) {
        model.fuse_state = match model.fuse_state {
            FuseState::Out => FuseState::Lit,
            FuseState::Lit => FuseState::Out,
            FuseState::Exploded => FuseState::Exploded,
        };
    }
    if model.fuse > 0 {
        model.fuse -= 1;
    }
    if model.fuse == 0 {
        model.fuse_state = FuseState::Exploded;
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    let end = 190.0 + 2.0 * model.fuse as f32;
    canvas.background(gray(230));
    canvas.stroke_weight(5.0);
    canvas.line(150.0, 200.0, end, 200.0);
    canvas.fill(NIGHT);
    canvas.circle(150.0, 200.0, 80.0);
    canvas.no_stroke();
    canvas.fill(AMBER);
    match model.fuse_state {
        FuseState::Out => {}
        FuseState::Lit => canvas.circle(end, 200.0, 24.0),
        FuseState::Exploded => canvas.circle(150.0, 200.0, 280.0),
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("fuse", &model.fuse);
    watch.add("exploded", &(model.fuse_state == FuseState::Exploded));
}
