//! The snake refuses to reverse. But press Up and then Left very quickly, and it turns back through
//! its own neck. It should make a U-turn: one step up, then one step left.

use sketchcade::prelude::*;

const GRID: Grid = Grid::new(15, 10, vec2(300.0, 200.0), 40.0);

#[derive(Clone)]
struct Model {
    /// Head first.
    snake: Vec<Cell>,
    heading: Direction,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("The arrows steer").run();
}

fn model(game: &mut Game) -> Model {
    let row = game.random_whole(3, 6);
    let snake = vec![cell(6, row), cell(5, row), cell(4, row), cell(3, row)];
    Model { snake, heading: Direction::Right }
}

fn update(game: &mut Game, model: &mut Model) {
    for way in Direction::ALL {
        if game.pressed(way.keys()[0]) && way != model.heading.opposite() {
            model.heading = way;
        }
    }
    if game.every(20) {
        model.snake.insert(0, GRID.wrap(model.snake[0].step(model.heading)));
        model.snake.pop();
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.board(&GRID, SLATE);
    canvas.snake(&GRID, model.snake[0], &model.snake[1..], None);
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("snake", &model.snake);
}
