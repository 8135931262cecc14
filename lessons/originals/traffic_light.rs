//! This traffic light has no green light.
//! Add a third light, 100 pixels below the amber one, in the colour rgb(0, 200, 0).

use sketchcade::prelude::*;

fn main() {
    sketch(model).size(600, 400).view(view).run();
}

fn model(_game: &mut Game) {}

fn view(canvas: &mut Canvas, _model: &()) {
    canvas.background(gray(230));
    canvas.fill(gray(40));
    canvas.rect(240.0, 40.0, 120.0, 320.0);
    canvas.fill(rgb(255, 0, 0));
    canvas.circle(300.0, 100.0, 80.0);
    canvas.fill(rgb(255, 180, 0));
    canvas.circle(300.0, 200.0, 80.0);
    // TODO: the green light.
}
