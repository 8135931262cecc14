//! Sweeps the board along a path that visits every cell before it comes back, and so fills it.
//! Where walls or its own body are in that path, it looks for the nearest coin instead.

use super::snake;
use crate::*;

pub fn play(pilot: &mut Pilot, game: &Game, model: &Model) {
    // It can steer only once a tick.
    if step_seconds() / 4.0 * 60.0 >= 1.0 {
        pilot.hold(Key::Space);
    }
    if !model.turns.waiting.is_empty() {
        return;
    }
    let (grid, cells) = (&model.grid, cells(model));
    let step = |from: Cell, way| if walls() { from.step(way) } else { grid.wrap(from.step(way)) };
    let is_end_of_column = (cells[0].row - cells[0].column).rem_euclid(grid.rows) == 2;
    let sweep = if is_end_of_column { Direction::Right } else { Direction::Up };
    let way = match walls() || cells[..cells.len() - 1].contains(&step(cells[0], sweep)) {
        true => snake::best_way(grid, &cells, &model.coins, &model.turns, step),
        false => Some(sweep),
    };
    snake::turn(pilot, game, &model.turns, way);
}
