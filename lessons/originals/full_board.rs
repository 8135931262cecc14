//! Twice a second, a coin drops on a free cell. When the board is full, the sketch gets stuck in a
//! loop. On a full board, no coin should drop, and the clock should run on.

use sketchcade::prelude::*;

const GRID: Grid = Grid::new(3, 3, vec2(300.0, 220.0), 100.0);

#[derive(Clone)]
struct Model {
    coins: Vec<Cell>,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).run();
}

fn model(_game: &mut Game) -> Model {
    Model { coins: Vec::new() }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.every(30) {
        drop_coin(game, model);
    }
}

fn drop_coin(game: &mut Game, model: &mut Model) {
    let mut place = cell(game.random_whole(0, 2), game.random_whole(0, 2));
    while model.coins.contains(&place) {
        place = cell(game.random_whole(0, 2), game.random_whole(0, 2));
    }
    model.coins.push(place);
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.board(&GRID, SLATE);
    canvas.fill(GOLD);
    for &coin in &model.coins {
        let at = GRID.centre_of(coin);
        canvas.circle(at.x, at.y, 60.0);
    }
    canvas.scoreboard(&[format!("Tick {}", canvas.tick())]);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("coins", &model.coins);
}
