//! When the head turns, the whole body slides sideways at once. Each segment should move along its
//! own direction, then take the one that the segment ahead of it just moved along.

use sketchcade::prelude::*;

const GRID: Grid = Grid::new(15, 10, vec2(300.0, 200.0), 40.0);

#[derive(Clone)]
struct Model {
    /// Head first. Each cell has a direction at the same index.
    snake: Vec<Cell>,
    directions: Vec<Direction>,
    turns: Turns,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).controls("The arrows steer").run();
}

fn model(game: &mut Game) -> Model {
    let row = game.random_whole(3, 6);
    let snake = vec![cell(6, row), cell(5, row), cell(4, row), cell(3, row), cell(2, row)];
    Model { snake, directions: vec![Direction::Right; 5], turns: Turns::new(Some(Direction::Right)) }
}

fn update(game: &mut Game, model: &mut Model) {
    model.turns.listen(game);
    if game.every(20) {
        model.directions[0] = model.turns.take();
        for index in 0..model.snake.len() {
            model.snake[index] = GRID.wrap(model.snake[index].step(model.directions[index]));
        }
        for index in 1..model.snake.len() {
            model.directions[index] = model.directions[index - 1];
        }
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.board(&GRID, SLATE);
    canvas.fill(MINT);
    for &segment in &model.snake {
        let at = GRID.centre_of(segment);
        canvas.circle(at.x, at.y, 38.0);
    }
}

fn watch(watch: &mut Watch, model: &Model) {
    watch.add("snake", &model.snake);
}
