// Without this line, Rust warns of each name that is not used yet.
#![allow(unused_variables)]

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
}

fn main() {
    sketch(model)
        .update(update)
        .view(view)
        .watch(watch)
        .run();
}

fn model(game: &mut Game) -> Model {
    Model {
    }
}

fn update(game: &mut Game, model: &mut Model) {
}

fn view(canvas: &mut Canvas, model: &Model) {
}

fn watch(watch: &mut Watch, model: &Model) {
}
