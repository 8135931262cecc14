//! How the robot plays a game of falling blocks.

use super::player::{At, Robot};
use super::{Judged, remembered};
use sketchcade_engine::prelude::Key;
use std::collections::BTreeSet;

/// Each cell is `(row, column)`, so that the set is sorted from the top down.
pub type Cells = BTreeSet<(i32, i32)>;

/// No well is this deep or this wide.
pub const FAR: i32 = 60;
/// A piece that has not moved for this many ticks has stopped.
const LONGEST_REST: u32 = 300;
const MOST_PIECES: usize = 60;

#[derive(Default)]
pub struct Known {
    sideways: Option<Judged<[Key; 2]>>,
    clearing: Option<Judged<Clearing>>,
}

/// A piece that fills a row, with blocks above that row.
#[derive(Clone)]
pub struct Clearing {
    pub before: At,
    pub after: At,
    /// What the pile should be afterwards.
    pub expected: Cells,
}

pub fn cells(at: &At, name: &str) -> Judged<Cells> {
    let near = |along: f32| along.clamp(-1e6, 1e6) as i32;
    Ok(at.places(name)?.iter().map(|cell| (near(cell.y), near(cell.x))).collect())
}

pub fn shifted(cells: &Cells, rows: i32, columns: i32) -> Cells {
    cells.iter().map(|(row, column)| (row + rows, column + columns)).collect()
}

pub fn bottom(cells: &Cells) -> i32 {
    cells.last().map_or(0, |(row, _)| *row)
}

pub fn left(cells: &Cells) -> i32 {
    cells.iter().map(|(_, column)| *column).min().unwrap_or(0)
}

fn right(cells: &Cells) -> i32 {
    cells.iter().map(|(_, column)| *column).max().unwrap_or(0)
}

/// The cells moved to a standard position, so that equal shapes compare equal wherever they lie.
pub fn shape(cells: &Cells) -> Cells {
    shifted(cells, -bottom(cells), -left(cells))
}

/// Waits until the piece has landed or stopped. Returns the last moment at which that piece was seen, and the
/// moment after.
pub fn fall(robot: &mut Robot, from: &At) -> Judged<[At; 2]> {
    let (mut at, mut moved) = (from.clone(), from.tick);
    loop {
        let next = robot.wait(&at, 5)?;
        let [was, is] = [bottom(&cells(&at, "piece")?), bottom(&cells(&next, "piece")?)];
        next.expect(is < FAR, "the piece should stop at the floor, but it falls through")?;
        moved = if is > was { next.tick } else { moved };
        if is < was || next.is_over() || next.tick > moved + LONGEST_REST {
            return Ok([at, next]);
        }
        at = next;
    }
}

/// The key that makes the pile grow at once.
pub fn drop_key(robot: &mut Robot) -> Judged<Option<Key>> {
    let first = robot.first()?;
    robot.best_key(&first, 1, |at| Ok(at.places("pile")?.len() as f32))
}

pub fn land(robot: &mut Robot, from: &At, drop: Option<Key>) -> Judged<At> {
    match drop {
        Some(key) => robot.tap(from, key),
        None => Ok(fall(robot, from)?[1].clone()),
    }
}

/// The key that gives the piece another shape, with the moments before and after. It has one entry for each
/// seed whose first piece shows a turn, which a square does not.
pub fn turns(robot: &mut Robot) -> Judged<Vec<(Key, [At; 2])>> {
    let mut turns = Vec::new();
    for seed in 1..=8 {
        let mut at = robot.begin(seed, &[])?;
        let start = bottom(&cells(&at, "piece")?);
        while bottom(&cells(&at, "piece")?) < start + 2 && at.tick < LONGEST_REST {
            at = robot.wait(&at, 10)?;
        }
        let piece = cells(&at, "piece")?;
        for key in robot.look(&at)?.keys {
            let after = robot.tap(&at, key)?;
            if shape(&cells(&after, "piece")?) != shape(&piece)
                && after.value("pile").ok() == at.value("pile").ok()
            {
                turns.push((key, [at, after]));
                break;
            }
        }
    }
    Ok(turns)
}

/// Taps the key until the piece moves no further.
pub fn to_wall(robot: &mut Robot, key: Key) -> Judged<Cells> {
    let mut at = robot.first()?;
    for _ in 0..FAR {
        let next = robot.tap(&at, key)?;
        if left(&cells(&next, "piece")?) == left(&cells(&at, "piece")?) {
            return cells(&next, "piece");
        }
        at = next;
    }
    Err(at.fault(format!("the wall should stop the piece, but {key:?} takes it out of the well")))
}

struct Well {
    columns: std::ops::RangeInclusive<i32>,
    floor: i32,
}

impl Well {
    /// The pile when this piece has been dropped on it.
    fn with(&self, pile: &Cells, piece: &Cells) -> Cells {
        let fits =
            |rows: &i32| bottom(piece) + rows <= self.floor && shifted(piece, *rows, 0).is_disjoint(pile);
        pile | &shifted(piece, (0..FAR).take_while(fits).last().unwrap_or(0), 0)
    }

    fn full_rows(&self, pile: &Cells) -> Vec<i32> {
        let rows = pile.first().map_or(0, |(top, _)| *top)..=self.floor;
        rows.filter(|row| self.columns.clone().all(|column| pile.contains(&(*row, column)))).collect()
    }

    /// How bad a pile is. Each block costs its height above the floor, and more if it covers a hole.
    fn cost(&self, pile: &Cells) -> i32 {
        let cost_of = |&(row, column): &(i32, i32)| {
            let covers_hole = row < self.floor && !pile.contains(&(row + 1, column));
            self.floor - row + 12 * i32::from(covers_hole)
        };
        pile.iter().map(cost_of).sum()
    }
}

impl Known {
    /// The keys for left and right.
    pub fn sideways(&mut self, robot: &mut Robot) -> Judged<[Key; 2]> {
        remembered(&mut self.sideways, || {
            let first = robot.first()?;
            let piece = cells(&first, "piece")?;
            let mut key_for = |columns: i32, way: &str| {
                let has_moved =
                    |at: &At| Ok(f32::from(u8::from(cells(at, "piece")? == shifted(&piece, 0, columns))));
                let key = robot.best_key(&first, 1, has_moved)?;
                key.ok_or_else(|| first.fault(format!("a key should move the piece one column to the {way}")))
            };
            Ok([key_for(-1, "left")?, key_for(1, "right")?])
        })
    }

    pub fn clearing(&mut self, robot: &mut Robot) -> Judged<Clearing> {
        let keys = self.sideways(robot)?;
        remembered(&mut self.clearing, || {
            let mut at = robot.first()?;
            at.places("pile")?;
            let columns = left(&to_wall(robot, keys[0])?)..=right(&to_wall(robot, keys[1])?);
            let (drop, turn) = (drop_key(robot)?, turns(robot)?.first().map(|(key, _)| *key));
            let floor = bottom(&cells(&land(robot, &at, drop)?, "pile")?);
            let well = Well { columns, floor: floor.min(FAR) };
            for _ in 0..MOST_PIECES {
                let before = steer(robot, &at, &well, keys, turn)?;
                let landed = well.with(&cells(&before, "pile")?, &cells(&before, "piece")?);
                let full = well.full_rows(&landed);
                at = land(robot, &before, drop)?;
                let sunk = |(row, column): (i32, i32)| {
                    (row + full.iter().filter(|full| **full > row).count() as i32, column)
                };
                if full.first().is_some_and(|row| landed.first().is_some_and(|(top, _)| top < row)) {
                    let expected =
                        landed.into_iter().filter(|(row, _)| !full.contains(row)).map(sunk).collect();
                    return Ok(Clearing { before, after: at, expected });
                }
                if at.is_over() || landed.len() > 2000 {
                    break;
                }
            }
            Err(at.fault("it should be possible to fill a row, by moving and turning the pieces"))
        })
    }
}

/// Turns and moves the piece to where it fits best.
fn steer(robot: &mut Robot, from: &At, well: &Well, keys: [Key; 2], turn: Option<Key>) -> Judged<At> {
    let pile = cells(from, "pile")?;
    let mut turned = vec![from.clone()];
    for key in turn.into_iter().cycle().take(3) {
        turned.push(robot.tap(&turned[turned.len() - 1], key)?);
    }
    let mut best = (i32::MAX, from.clone(), 0);
    for at in turned {
        let piece = cells(&at, "piece")?;
        for columns in
            (well.columns.start() - left(&piece)..=well.columns.end() - right(&piece)).take(FAR as usize)
        {
            let cost = well.cost(&well.with(&pile, &shifted(&piece, 0, columns)));
            if cost < best.0 {
                best = (cost, at.clone(), columns);
            }
        }
    }
    let (_, mut at, columns) = best;
    for _ in 0..columns.abs().min(FAR) {
        at = robot.tap(&at, keys[usize::from(columns > 0)])?;
    }
    Ok(at)
}
