//! Maps of numbers, as the editors Tiled and LDtk export them.

use super::{EMPTY, check_tile_size, drop_empty_end};
use crate::axis::Axis;
use sketchcade::helping::or_refuse;
use sketchcade::prelude::*;
use std::sync::Arc;

// Tiled keeps a tile's turns in the top four bits of its number.
const FLIPPED_X: u32 = 1 << 31;
const FLIPPED_Y: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
const NUMBER_BITS: u32 = (1 << 28) - 1;

/// How a map looked in its editor.
#[derive(Debug, Default, PartialEq)]
pub struct Looks {
    rows: Vec<Vec<Option<Look>>>,
    /// The first look of each letter, for a tile that is given that letter later.
    usual: Vec<Look>,
}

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
    let table = or_refuse(read_numbers(name, first));
    let mut tiles = Vec::new();
    let mut looks = Vec::new();
    let mut usual: Vec<Look> = Vec::new();
    let mut columns = 0;
    for numbers in &table {
        let mut letters = Vec::new();
        let mut row = Vec::new();
        for number in numbers {
            let look = number.and_then(|number| look_of(number, first, &letter_of));
            letters.push(look.map_or(EMPTY, |look| look.letter));
            row.push(look);
            if let Some(look) = look.filter(|look| usual.iter().all(|other| other.letter != look.letter)) {
                usual.push(look);
            }
        }
        columns = columns.max(letters.len() as i32);
        drop_empty_end(&mut letters);
        tiles.push(Arc::new(letters));
        looks.push(row);
    }
    TileMap {
        tiles: Arc::new(tiles),
        looks: Arc::new(Looks { rows: looks, usual }),
        columns,
        tile_size,
        ..TileMap::default()
    }
}

#[track_caller]
fn read_numbers(name: &str, first: u32) -> Result<Vec<Vec<Option<i64>>>, String> {
    let ending = name.rsplit('.').next().unwrap_or("").to_lowercase();
    if ["tmx", "tmj", "json", "ldtk", "png"].contains(&ending.as_str()) {
        return Err(format!("`{name}` is no table of numbers. Export the map as CSV, and load that file"));
    }
    if !load_text(name).contains(char::is_numeric) {
        return Err(format!("`{name}` has no numbers. `load_map` reads a map of letters"));
    }
    let mut rows: Vec<Vec<Option<i64>>> = load_table(name);
    // LDtk ends a row with a comma, which leaves an empty cell after it.
    let is_from_ldtk = rows.first().is_some_and(|row| row.last() == Some(&None));
    let is_from_tiled = rows.iter().any(|row| row.contains(&Some(-1)));
    if first == 0 && is_from_ldtk && !is_from_tiled {
        return Err(format!("the rows of `{name}` end in commas, as LDtk writes them. Use `load_ldtk_map`"));
    }
    if first == 1 && is_from_tiled {
        return Err(format!("`{name}` has -1 for an empty tile, as Tiled writes it. Use `load_tiled_map`"));
    }
    for row in &mut rows {
        row.pop_if(|cell| cell.is_none());
    }
    Ok(rows)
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
    /// The tiles that a box overlaps and that have a look, each with its look.
    pub(crate) fn looks_within(&self, area: Hitbox) -> Vec<(Cell, Look)> {
        let mut found = Vec::new();
        for row in self.covered(area, Axis::Y) {
            for column in self.covered(area, Axis::X) {
                if let Some(look) = self.look_at(cell(column, row)) {
                    found.push((cell(column, row), look));
                }
            }
        }
        found
    }

    fn look_at(&self, cell: Cell) -> Option<Look> {
        let letter = self.get(cell);
        let own = self.looks.rows.get(cell.row as usize)?.get(cell.column as usize).copied().flatten();
        match own {
            Some(look) if look.letter == letter => Some(look),
            _ if letter == EMPTY => None,
            _ => self.looks.usual.iter().copied().find(|look| look.letter == letter),
        }
    }

    /// Was this map typed as letters, so that no tile has a look of its own?
    pub(crate) fn is_typed(&self) -> bool {
        self.looks.rows.len() < self.tiles.len()
    }
}
