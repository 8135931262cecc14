//! Up should turn the piece a quarter clockwise. It only flips it, to and fro.
//! Make it turn, so that four presses take it all the way round.

use sketchcade::prelude::*;

const BOX: Grid = Grid::new(3, 3, vec2(300.0, 190.0), 100.0);

#[derive(Clone)]
struct Model {
    piece: Vec<Cell>,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("Up turns").run();
}

fn model(game: &mut Game) -> Model {
    Model { piece: vec![cell(game.random_whole(0, 2), 0), cell(0, 1), cell(1, 1), cell(2, 1)] }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.pressed(Key::Up) {
        for block in &mut model.piece {
            *block = cell(block.row, block.column);
        }
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.board(&BOX, SLATE);
    canvas.rect_mode(Mode::Center);
    canvas.fill(ORCHID);
    for &block in &model.piece {
        let at = BOX.centre_of(block);
        canvas.square(at.x, at.y, 94.0);
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("piece", &model.piece);
}
