//! Maps of numbers, as the editors Tiled and LDtk export them.

use super::{EMPTY, check_tile_size, drop_empty_end};
use crate::axis::Axis;
use crate::helping::{load_once, or_refuse};
use crate::prelude::*;
use std::sync::Arc;

// Tiled keeps a tile's turns in the top four bits of its number.
const FLIPPED_X: u32 = 1 << 31;
const FLIPPED_Y: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
const NUMBER_BITS: u32 = (1 << 28) - 1;

/// How a tile looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The frame of the sheet.
    pub frame: u32,
    pub is_flipped_x: bool,
    pub is_flipped_y: bool,
    /// Its x and y are swapped, before the other two flips.
    pub is_flipped_diagonally: bool,
    /// The letter that the tile began with. Once it has another, it no longer looks like this.
    letter: char,
}

/// Loads a layer that Tiled has exported as CSV. `letter_of` gives each tile's number a letter, and `.` for a
/// tile that is only scenery. [`map`](DrawBoxes::map) draws the tiles from their sheet.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let level = load_tiled_map("examples/tiled.csv", 50.0, |number| match number {
///     0 | 1 => '#',
///     2 => 'o',
///     _ => '.',
/// });
/// canvas.tiles(&level, '#');
/// ```
#[track_caller]
pub fn load_tiled_map(name: &str, tile_size: f32, letter_of: impl Fn(u32) -> char) -> TileMap {
    load(name, tile_size, 0, letter_of)
}

/// As [`load_tiled_map`], for an IntGrid layer from LDtk's *Super Simple Export*. There 0 is empty, and value 1 is
/// drawn as frame 0.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let level =
///     load_ldtk_map(
///         "examples/ldtk.csv",
///         50.0,
///         |value| if value == 1 { '#' } else { 'o' },
///     );
/// canvas.tiles(&level, '#');
/// ```
#[track_caller]
pub fn load_ldtk_map(name: &str, tile_size: f32, letter_of: impl Fn(u32) -> char) -> TileMap {
    load(name, tile_size, 1, letter_of)
}

/// `first` is the number that stands for frame 0. The number before it is an empty tile.
#[track_caller]
fn load(name: &str, tile_size: f32, first: u32, letter_of: impl Fn(u32) -> char) -> TileMap {
    or_refuse(check_tile_size(tile_size, &format!("`{name}`")));
    let table: Arc<Vec<Vec<Option<i64>>>> = or_refuse(load_once(name, (), || Ok(Arc::new(load_table(name)))));
    let mut tiles = Vec::new();
    let mut looks = Vec::new();
    let mut columns = 0;
    for numbers in table.iter() {
        let mut letters = Vec::new();
        let mut row = Vec::new();
        // LDtk ends a row with a comma, which leaves an empty cell after it.
        for number in numbers.strip_suffix(&[None]).unwrap_or(numbers) {
            let look = number.and_then(|number| look_of(number, first, &letter_of));
            letters.push(look.map_or(EMPTY, |look| look.letter));
            row.push(look);
        }
        columns = columns.max(letters.len() as i32);
        drop_empty_end(&mut letters);
        tiles.push(Arc::new(letters));
        looks.push(row);
    }
    TileMap { tiles: Arc::new(tiles), looks: Arc::new(looks), columns, tile_size, ..TileMap::default() }
}

fn look_of(written: i64, first: u32, letter_of: impl Fn(u32) -> char) -> Option<Look> {
    if written == -1 {
        return None;
    }
    // A tile that is flipped left to right is written as a negative number, which has the same bits.
    let bits = written as u32;
    let number = bits & NUMBER_BITS;
    Some(Look {
        frame: number.checked_sub(first)?,
        is_flipped_x: bits & FLIPPED_X != 0,
        is_flipped_y: bits & FLIPPED_Y != 0,
        is_flipped_diagonally: bits & FLIPPED_DIAGONALLY != 0,
        letter: letter_of(number),
    })
}

impl TileMap {
    /// The tiles that a box overlaps and that still look as they did in the editor, each with its look.
    pub(crate) fn looks_within(&self, area: Hitbox) -> Vec<(Cell, Look)> {
        let mut found = Vec::new();
        for row in self.covered(area, Axis::Y) {
            let Some(looks) = self.looks.get(row as usize) else { break };
            for column in self.covered(area, Axis::X) {
                if let Some(&Some(look)) = looks.get(column as usize)
                    && look.letter == self.get(cell(column, row))
                {
                    found.push((cell(column, row), look));
                }
            }
        }
        found
    }

    /// Was this map typed as letters, so that no tile has a look of its own?
    pub(crate) fn is_typed(&self) -> bool {
        self.looks.len() < self.tiles.len()
    }
}
