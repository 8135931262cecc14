//! Levels of tiles, and boxes that move through them.

mod numbers;
mod slide;
mod text;
mod walk;
mod ways;

pub use numbers::{load_ldtk_map, load_tiled_map};
pub use slide::Bumps;
pub use text::load_map;

use crate::axis::Axis;
use numbers::Looks;
use sketchcade::prelude::*;
use std::borrow::Borrow;
use std::ops::Range;
use std::sync::Arc;

const EMPTY: char = '.';

/// A level of square tiles, each a letter. `.` is empty, and the top left corner is the origin. A [`Watch`] shows
/// the text of each row.
///
/// ```
/// # use sketchcade::prelude::*;
/// let text = "
///     @..o
///     #####";
/// let level = TileMap::new(text, 10.0, "#o@");
/// let mut hero = Hitbox::new(level.centre_of(level.find('@')[0]), vec2(8.0, 8.0));
/// let mut velocity = vec2(28.0, 5.0);
/// let bumps = level.slide(&mut hero, &mut velocity, "#");
/// assert!(bumps.down && velocity.y == 0.0 && hero.bottom() == 10.0);
/// assert_eq!(level.touching(hero, 'o'), [cell(3, 0)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(into = "Vec<String>")]
pub struct TileMap {
    /// The rows, each without the empty tiles at its end. An `Arc` lets copies of the map share a list until one
    /// of them changes it, so the copies that rewinding keeps are cheap.
    tiles: Arc<Vec<Arc<Vec<char>>>>,
    columns: i32,
    tile_size: f32,
    /// Empty, unless the map is from an editor.
    looks: Arc<Looks>,
    /// The letters of the tiles that stop a box only from above.
    one_way: String,
}

impl TileMap {
    /// Tiles across.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// canvas.text(level.columns(), 20.0, 30.0);
    /// ```
    pub fn columns(&self) -> i32 {
        self.columns
    }

    /// Tiles down.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// canvas.text(level.rows(), 20.0, 30.0);
    /// ```
    pub fn rows(&self) -> i32 {
        self.tiles.len() as i32
    }

    /// The width and the height, in pixels.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// canvas.text(level.size(), 20.0, 30.0);
    /// ```
    pub fn size(&self) -> Vec2 {
        vec2(self.columns as f32, self.rows() as f32) * self.tile_size
    }

    /// The letter in a cell. Every cell outside the map is `.`.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// canvas.text(level.get(cell(4, 1)), 20.0, 30.0);
    /// ```
    pub fn get(&self, cell: Cell) -> char {
        // A negative number becomes a huge `usize`, so `get` finds nothing there either.
        let Some(row) = self.tiles.get(cell.row as usize) else { return EMPTY };
        row.get(cell.column as usize).copied().unwrap_or(EMPTY)
    }

    /// Changes the letter in a cell. Outside the map, it does nothing.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// level.set(cell(5, 0), '#');
    /// canvas.tiles(&level, '#');
    /// ```
    pub fn set(&mut self, cell: Cell, letter: char) {
        if self.contains(cell) && self.get(cell) != letter {
            // `make_mut` first copies a list if another map shares it.
            let rows = Arc::make_mut(&mut self.tiles);
            let row = Arc::make_mut(&mut rows[cell.row as usize]);
            row.resize(row.len().max(cell.column as usize + 1), EMPTY);
            row[cell.column as usize] = letter;
            drop_empty_end(row);
        }
    }

    /// Every cell with this letter, row by row.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// for coin in level.find('o') {
    ///     canvas.image_on(&sprite(sprites::COIN), level.box_of(coin));
    /// }
    /// ```
    pub fn find(&self, letter: char) -> Vec<Cell> {
        self.find_within(0..self.columns, 0..self.rows(), letter)
    }

    /// The cells with this letter that a box overlaps, row by row.
    /// `impl Borrow<Hitbox>` means that both `hitbox` and `&hitbox` are accepted.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// let hand = Hitbox::new(vec2(150.0, 150.0), vec2(30.0, 30.0));
    /// for wall in level.touching(hand, '#') {
    ///     level.set(wall, '.');
    /// }
    /// canvas.tiles(&level, '#');
    /// ```
    pub fn touching(&self, hitbox: impl Borrow<Hitbox>, letter: char) -> Vec<Cell> {
        let hitbox = *hitbox.borrow();
        hitbox.note_tested();
        self.find_within(self.covered(hitbox, Axis::X), self.covered(hitbox, Axis::Y), letter)
    }

    /// Empties the tiles with this letter that a box overlaps, and says how many there were.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut level = TileMap::new("......\noooooo", 50.0, "o");
    /// let hero = Hitbox::new(vec2(100.0, 75.0), vec2(40.0, 40.0));
    /// canvas.text(level.take(hero, 'o'), 20.0, 30.0);
    /// canvas.tile_images(&level, 'o', &sprite(sprites::COIN));
    /// ```
    pub fn take(&mut self, hitbox: impl Borrow<Hitbox>, letter: char) -> u32 {
        let cells = self.touching(hitbox, letter);
        for &cell in &cells {
            self.set(cell, EMPTY);
        }
        cells.len() as u32
    }

    /// A box of this size in the middle of each tile with this letter, as for a hero or for enemies.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n.e..e.\n..e...", 50.0, "e");
    /// for enemy in level.boxes('e', vec2(40.0, 40.0)) {
    ///     canvas.image_on(&sprite(sprites::GHOST), enemy);
    /// }
    /// ```
    pub fn boxes(&self, letter: char, size: Vec2) -> Vec<Hitbox> {
        self.find(letter).into_iter().map(|cell| Hitbox::new(self.centre_of(cell), size)).collect()
    }

    /// The cell that a point is in.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// level.set(level.cell_at(canvas.mouse()), '#');
    /// canvas.tiles(&level, '#');
    /// ```
    pub fn cell_at(&self, point: Vec2) -> Cell {
        let place = (point / self.tile_size).floor();
        cell(place.x as i32, place.y as i32)
    }

    /// The middle of a cell, in pixels.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// let centre = level.centre_of(cell(2, 1));
    /// canvas.circle(centre.x, centre.y, 30.0);
    /// ```
    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        vec2(cell.column as f32 + 0.5, cell.row as f32 + 0.5) * self.tile_size
    }

    /// The square that a cell covers.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// canvas.image_on(&sprite(sprites::DOOR), level.box_of(cell(5, 2)));
    /// ```
    pub fn box_of(&self, cell: Cell) -> Hitbox {
        Hitbox::new(self.centre_of(cell), Vec2::splat(self.tile_size))
    }

    fn contains(&self, cell: Cell) -> bool {
        (0..self.columns).contains(&cell.column) && (0..self.rows()).contains(&cell.row)
    }

    /// The columns (for `Axis::X`) or the rows (for `Axis::Y`) that a box overlaps.
    fn covered(&self, hitbox: Hitbox, axis: Axis) -> Range<i32> {
        let centre = axis.of(hitbox.position);
        let reach = (axis.of(hitbox.half()) - self.skin(hitbox)).max(0.0);
        let low = (centre - reach) / self.tile_size;
        let high = (centre + reach) / self.tile_size;
        self.clipped(low.floor(), high.floor() + 1.0, axis)
    }

    /// An overlap thinner than this many pixels is only a rounding error. If it counted, a box would catch on
    /// the joins between tiles. The skin is thicker far from the origin, where an `f32` is less exact.
    fn skin(&self, hitbox: Hitbox) -> f32 {
        let farthest_edge = (hitbox.position.abs() + hitbox.half()).max_element();
        self.tile_size / 1000.0 + farthest_edge * 2.0 * f32::EPSILON
    }

    /// The columns or rows `from..to`, without those that are outside the map.
    fn clipped(&self, from: f32, to: f32, axis: Axis) -> Range<i32> {
        let count = match axis {
            Axis::X => self.columns,
            Axis::Y => self.rows(),
        };
        let start = (from as i32).max(0);
        let end = (to as i32).min(count);
        start..end
    }

    fn find_within(&self, columns: Range<i32>, rows: Range<i32>, letter: char) -> Vec<Cell> {
        let mut found = Vec::new();
        for row in rows {
            // Only empty tiles lie past the end of a stored row.
            let end = if letter == EMPTY { self.columns } else { self.tiles[row as usize].len() as i32 };
            for column in columns.start..columns.end.min(end) {
                if self.get(cell(column, row)) == letter {
                    found.push(cell(column, row));
                }
            }
        }
        found
    }
}

impl From<TileMap> for Vec<String> {
    fn from(map: TileMap) -> Vec<String> {
        let mut lines = Vec::new();
        for row in 0..map.rows() {
            let mut line = String::new();
            for column in 0..map.columns {
                line.push(map.get(cell(column, row)));
            }
            lines.push(line);
        }
        lines
    }
}

fn check_tile_size(tile_size: f32, name: &str) -> Result<(), String> {
    if tile_size > 0.0 && tile_size.is_finite() {
        Ok(())
    } else {
        Err(format!("the tiles of {name} need a size above 0, not {tile_size}"))
    }
}

fn drop_empty_end(row: &mut Vec<char>) {
    while row.last() == Some(&EMPTY) {
        row.pop();
    }
}
