//! Finding a way for either snake.

use sketchcade::prelude::*;
use std::collections::VecDeque;

/// The step that leaves the snake room to live, and then comes nearest to a prize.
/// `snake` is head first, and `step` gives the cell that a step leads to.
pub fn best_way(
    grid: &Grid,
    snake: &[Cell],
    prizes: &[Cell],
    turns: &Turns,
    step: impl Fn(Cell, Direction) -> Cell,
) -> Option<Direction> {
    let index = |cell: Cell| (cell.row * grid.columns + cell.column) as usize;
    // A cell of the body is free again once the tail has passed it.
    let mut free_after = vec![0; (grid.columns * grid.rows) as usize];
    for (from_tail, &cell) in snake.iter().rev().enumerate() {
        free_after[index(cell)] = from_tail + 1;
    }
    let outlook = |way: Direction| {
        let (mut free_after, mut edge) = (free_after.clone(), VecDeque::from([(step(snake[0], way), 1)]));
        let (mut room, mut nearest) = (0, usize::MAX);
        while let Some((cell, steps)) = edge.pop_front()
            && (room <= snake.len() || nearest == usize::MAX)
        {
            if grid.contains(cell) && free_after[index(cell)] <= steps {
                free_after[index(cell)] = usize::MAX;
                room += 1;
                nearest = if prizes.contains(&cell) { nearest.min(steps) } else { nearest };
                edge.extend(Direction::ALL.map(|way| (step(cell, way), steps + 1)));
            }
        }
        (room.min(snake.len() + 1), usize::MAX - nearest, turns.heading == Some(way))
    };
    Direction::ALL
        .into_iter()
        .filter(|way| turns.heading != Some(way.opposite()))
        .max_by_key(|way| outlook(*way))
}

/// Taps an arrow, if the game waits for one or the snake is not going that way already.
pub fn turn(pilot: &mut Pilot, game: &Game, turns: &Turns, way: Option<Direction>) {
    if let Some(way) = way.filter(|way| game.state() == State::Ready || turns.heading != Some(*way)) {
        pilot.tap(way.keys()[0]);
    }
}
