//! Space should clear all the full rows. Where two lie together, one of them survives.
//! Clear them all with one press.

use sketchcade::prelude::*;

const WELL: Grid = Grid::new(6, 8, vec2(300.0, 190.0), 40.0);
const EMPTY: [bool; 6] = [false; 6];

#[derive(Clone)]
struct Model {
    /// Rows from the top. A filled cell is `true`.
    well: Vec<[bool; 6]>,
    cleared: u32,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("Space clears").run();
}

fn model(game: &mut Game) -> Model {
    let mut well = vec![[true; 6]; 8];
    well[0] = EMPTY;
    for row in [1, game.random_whole(2, 7), game.random_whole(2, 7)] {
        well[row as usize][game.random_whole(0, 5) as usize] = false;
    }
    Model { well, cleared: 0 }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.pressed(Key::Space) {
        for row in (0..8).rev() {
            if !model.well[row].contains(&false) {
                model.well.remove(row);
                model.well.insert(0, EMPTY);
                model.cleared += 1;
            }
        }
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.board(&WELL, SLATE);
    canvas.rect_mode(Mode::Center);
    for place in WELL.free_cells(&[]) {
        let (row, at) = (model.well[place.row as usize], WELL.centre_of(place));
        if row[place.column as usize] {
            canvas.fill(if row.contains(&false) { SKY } else { GOLD });
            canvas.square(at.x, at.y, 36.0);
        }
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("cleared", &model.cleared);
    watch.add("well", &model.well);
}
