//! Tries every place that the piece can reach, and works towards the one that leaves the tidiest well.

use crate::*;

pub fn play(pilot: &mut Pilot, game: &Game, model: &Model) {
    // Its hands keep a pace that can be followed, and quicken with the game.
    if !game.tick().is_multiple_of(6u32.saturating_sub(level(model) / 2).max(1)) {
        return;
    }
    let well = &model.well;
    let rows: Vec<u128> = well
        .iter()
        .map(|row| row.iter().rev().fold(0, |bits, &letter| bits << 1 | u128::from(letter != '.')))
        .collect();
    let once = turned(well, model.piece, 1);
    let twice = once.and_then(|piece| turned(well, piece, 1));
    let ways_round = [
        (None, 0, Some(model.piece)),
        (Some(Key::Up), 1, once),
        (Some(Key::Z), 1, turned(well, model.piece, -1)),
        (Some(Key::Up), 2, twice),
    ];
    let mut best = (i32::MAX, 0, None, 0);
    for (turn, turns, start) in ways_round {
        for right in [-1, 1] {
            let places = (0..).map_while(|steps| Some((steps, moved(start?, steps * right, 0))));
            for (steps, piece) in places.take_while(|(_, piece)| fits(well, *piece)) {
                let plan = (untidiness(&rows, landed(well, piece)), turns + steps, turn, steps * right);
                best = if (plan.0, plan.1) < (best.0, best.1) { plan } else { best };
            }
        }
    }
    match best {
        (_, _, Some(turn), _) => pilot.tap(turn),
        (_, _, _, ..=-1) => pilot.tap(Key::Left),
        (_, _, _, 1..) => pilot.tap(Key::Right),
        _ => pilot.tap(Key::Space),
    }
}

/// Pierre Dellacherie's measures: height, ragged rows and columns, holes and narrow shafts.
/// Each row has a bit for each filled cell.
fn untidiness(rows: &[u128], piece: Piece) -> i32 {
    const FULL: u128 = (1 << WELL.columns) - 1;
    let (mut cost, mut above, mut covered, mut shafts) = (0, 0, 0, [0; WELL.columns as usize]);
    for cell in piece.cells {
        cost += if cell.row < 0 { 10_000 } else { WELL.rows - cell.row };
    }
    for (row, &bits) in (0..).zip(rows) {
        let bits = piece
            .cells
            .iter()
            .filter(|cell| cell.row == row)
            .fold(bits, |bits, cell| bits | 1 << cell.column);
        if bits == FULL || bits | covered == 0 {
            continue;
        }
        let walled = bits << 1 | 1 | (FULL + 1) << 1;
        let ragged =
            ((walled ^ walled >> 1) & (FULL << 1 | 1)).count_ones() - 2 + 2 * (bits ^ above).count_ones();
        cost += 2 + 3 * ragged as i32 + 16 * (covered & !bits).count_ones() as i32;
        for (column, depth) in shafts.iter_mut().enumerate() {
            *depth = if walled >> column & 0b111 == 0b101 { *depth + 1 } else { 0 };
            cost += 3 * *depth;
        }
        (above, covered) = (bits, covered | bits);
    }
    cost + 6 * (FULL ^ above).count_ones() as i32
}
