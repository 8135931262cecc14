//! A face follows the mouse. Its eyes are drawn, and yet nobody can see them.
//! Make them show, without changing any number.

use sketchcade::prelude::*;

fn main() {
    sketch(model).size(600, 400).view(view).run();
}

fn model(_game: &mut Game) {}

fn view(canvas: &mut Canvas, _model: &()) {
    let mouse = canvas.mouse();
    canvas.background(gray(230));
    canvas.fill(gray(0));
    canvas.circle(mouse.x - 30.0, mouse.y - 20.0, 20.0);
    canvas.circle(mouse.x + 30.0, mouse.y - 20.0, 20.0);
    canvas.fill(rgb(255, 210, 0));
    canvas.circle(mouse.x, mouse.y, 160.0);
}
