//! The lessons' diagrams. `--set name=axes` chooses one, and `../remake` saves them all.

mod grids;
mod ink;
mod motion;
mod places;

use sketchcade::prelude::*;

tweaks! {
    /// The diagram to draw.
    name: &str = "axes";
}

fn main() {
    sketch(|_| ()).size(640, 320).view(view).run();
}

fn view(canvas: &mut Canvas, _model: &()) {
    canvas.background(NIGHT);
    canvas.no_stroke();
    match name() {
        "axes" => places::axes(canvas),
        "boxes" => places::boxes(canvas),
        "ring" => places::ring(canvas),
        "translate" => places::translate(canvas),
        "camera" => places::camera(canvas),
        "velocity" => motion::velocity(canvas),
        "bounce" => motion::bounce(canvas),
        "diagonal" => motion::diagonal(canvas),
        "swept" => motion::swept(canvas),
        "gravity" => motion::gravity(canvas),
        "cells" => grids::cells(canvas),
        "turn" => grids::turn(canvas),
        "rows" => grids::rows(canvas),
        "snake" => grids::snake(canvas),
        "tiles" => grids::tiles(canvas),
        other => panic!("there is no diagram called `{other}`"),
    }
}
