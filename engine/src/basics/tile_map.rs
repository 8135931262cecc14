//! Levels that are typed as text, and boxes that move through them.

use super::failure::refuse;
use super::grid::{Cell, cell};
use super::hitbox::Hitbox;
use super::maths::{Vec2, vec2};
use super::suggest::excerpt;
use std::borrow::Borrow;
use std::ops::Range;
use std::sync::Arc;

const EMPTY: char = '.';

/// A level of square tiles, each a letter. `.` is empty, and the top left corner is the origin.
///
/// ```
/// # use sketchcade_engine::prelude::*;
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileMap {
    /// Copies share the rows that neither has changed. A row ends at its last tile.
    tiles: Arc<Vec<Arc<Vec<char>>>>,
    columns: i32,
    tile_size: f32,
}

/// Which ways a box was going when a tile stopped it. `down` means that it stands on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bumps {
    /// It met a wall on its left.
    pub left: bool,
    /// It met a wall on its right.
    pub right: bool,
    /// It met a ceiling.
    pub up: bool,
    /// It met a floor.
    pub down: bool,
}

impl TileMap {
    /// A map with a row for each line of `text`. A letter that is not in `letters` stops the sketch
    /// with a message. Indentation, short lines, and blank lines before and after do no harm.
    #[track_caller]
    pub fn new(text: &str, tile_size: f32, letters: &str) -> TileMap {
        TileMap::parse(text, tile_size, letters, "the map").unwrap_or_else(|message| refuse(message))
    }

    pub(crate) fn parse(text: &str, tile_size: f32, letters: &str, name: &str) -> Result<TileMap, String> {
        if !(tile_size > 0.0 && tile_size.is_finite()) {
            return Err(format!("the tiles of {name} need a size above 0, not {tile_size}"));
        }
        let text = text.trim_start_matches('\u{FEFF}').trim_end().replace("\r\n", "\n");
        let lines = || text.split(['\n', '\r']);
        let indent_of = |line: &str| line.chars().take_while(|letter| letter.is_whitespace()).count();
        let shared_indent = lines().filter(|line| !line.trim().is_empty()).map(indent_of).min();
        // Where spaces stand for empty tiles, only those that every line begins with are indentation.
        let shared_indent = shared_indent.filter(|_| !text.contains(EMPTY));
        let (mut tiles, mut columns) = (Vec::new(), 0);
        for (number, line) in (1..).zip(lines()).skip_while(|(_, line)| line.trim().is_empty()) {
            let mut row = Vec::new();
            for letter in line.trim_end().chars().skip(shared_indent.unwrap_or_else(|| indent_of(line))) {
                if letter == EMPTY || letter.is_whitespace() {
                    row.push(EMPTY);
                } else if letters.contains(letter) {
                    row.push(letter);
                } else {
                    return Err(format!(
                        "line {number} of {name} has {letter:?} as tile {}, and the only letters are {letters:?} and '.': {}",
                        row.len() + 1,
                        excerpt(line.trim())
                    ));
                }
            }
            columns = columns.max(row.len() as i32);
            drop_empty_end(&mut row);
            tiles.push(Arc::new(row));
        }
        Ok(TileMap { tiles: Arc::new(tiles), columns, tile_size })
    }

    /// Tiles across.
    pub fn columns(&self) -> i32 {
        self.columns
    }

    /// Tiles down.
    pub fn rows(&self) -> i32 {
        self.tiles.len() as i32
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.columns as f32, self.rows() as f32) * self.tile_size
    }

    /// The letter in a cell. Outside the map, all is `.`.
    pub fn get(&self, cell: Cell) -> char {
        let row = self.tiles.get(cell.row as usize);
        row.and_then(|row| row.get(cell.column as usize).copied()).unwrap_or(EMPTY)
    }

    /// Changes the letter in a cell. Outside the map, it does nothing.
    pub fn set(&mut self, cell: Cell, letter: char) {
        let is_inside = (0..self.columns).contains(&cell.column) && (0..self.rows()).contains(&cell.row);
        if is_inside && self.get(cell) != letter {
            let row = Arc::make_mut(&mut Arc::make_mut(&mut self.tiles)[cell.row as usize]);
            row.resize(row.len().max(cell.column as usize + 1), EMPTY);
            row[cell.column as usize] = letter;
            drop_empty_end(row);
        }
    }

    /// Every cell with this letter, row by row.
    pub fn find(&self, letter: char) -> Vec<Cell> {
        self.find_within(0..self.columns, 0..self.rows(), letter)
    }

    /// The cells with this letter that a box overlaps, row by row.
    pub fn touching(&self, hitbox: impl Borrow<Hitbox>, letter: char) -> Vec<Cell> {
        let hitbox = *hitbox.borrow();
        self.find_within(self.covered(hitbox, 0), self.covered(hitbox, 1), letter)
    }

    /// The cell that a point is in.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        let place = (point / self.tile_size).floor();
        cell(place.x as i32, place.y as i32)
    }

    /// The middle of a cell, in pixels.
    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        vec2(cell.column as f32 + 0.5, cell.row as f32 + 0.5) * self.tile_size
    }

    /// The square that a cell covers.
    pub fn box_of(&self, cell: Cell) -> Hitbox {
        Hitbox::new(self.centre_of(cell), Vec2::splat(self.tile_size))
    }

    /// Moves a box by `velocity`, however fast, and slides it along the tiles whose letters are in
    /// `solid`. The part of the velocity that runs into a tile becomes 0.
    pub fn slide(&self, hitbox: &mut Hitbox, velocity: &mut Vec2, solid: &str) -> Bumps {
        // It moves across and then down. Short steps keep that near the straight path.
        let steps = (2.0 * velocity.abs().max_element() / self.tile_size).ceil().clamp(1.0, 10_000.0);
        let before = *velocity;
        for _ in 0..steps as u32 {
            for axis in 0..2 {
                if self.move_along(hitbox, axis, velocity[axis] / steps, solid) {
                    velocity[axis] = 0.0;
                }
            }
        }
        let lost = before - *velocity;
        Bumps { left: lost.x < 0.0, right: lost.x > 0.0, up: lost.y < 0.0, down: lost.y > 0.0 }
    }

    /// Moves across (axis 0) or down (1), and says whether a tile stopped it.
    fn move_along(&self, hitbox: &mut Hitbox, axis: usize, distance: f32, solid: &str) -> bool {
        let (size, way, skin) = (self.tile_size, distance.signum(), self.skin(*hitbox));
        let (half, beside) = (hitbox.half()[axis], self.covered(*hitbox, 1 - axis));
        let front = hitbox.position[axis] + half * way;
        let is_wall = |line: &i32| {
            let tile = |other| if axis == 0 { cell(*line, other) } else { cell(other, *line) };
            beside.clone().any(|other| solid.contains(self.get(tile(other))))
        };
        // The columns or rows that its front enters. One that it is in already cannot stop it.
        let wall = if distance > 0.0 {
            let (from, to) = (((front - skin) / size).ceil(), ((front + distance) / size).floor() + 1.0);
            self.clipped(from, to, axis).find(is_wall)
        } else if distance < 0.0 {
            let (from, to) = (((front + distance) / size).ceil() - 1.0, ((front + skin) / size).floor());
            self.clipped(from, to, axis).rfind(is_wall).map(|line| line + 1)
        } else {
            None
        };
        match wall {
            Some(edge) => hitbox.position[axis] = edge as f32 * size - half * way,
            None => hitbox.position[axis] += distance,
        }
        wall.is_some()
    }

    /// The columns (axis 0) or rows (1) that a box overlaps.
    fn covered(&self, hitbox: Hitbox, axis: usize) -> Range<i32> {
        let reach = (hitbox.half()[axis] - self.skin(hitbox)).max(0.0);
        let [low, high] = [-reach, reach].map(|side| (hitbox.position[axis] + side) / self.tile_size);
        self.clipped(low.floor(), high.floor() + 1.0, axis)
    }

    /// An overlap as thin as this is only a rounding error, which would catch a box on every seam.
    fn skin(&self, hitbox: Hitbox) -> f32 {
        self.tile_size / 1000.0 + (hitbox.position.abs() + hitbox.half()).max_element() * 2.0 * f32::EPSILON
    }

    fn clipped(&self, from: f32, to: f32, axis: usize) -> Range<i32> {
        (from as i32).max(0)..(to as i32).min([self.columns, self.rows()][axis])
    }

    fn find_within(&self, columns: Range<i32>, rows: Range<i32>, letter: char) -> Vec<Cell> {
        let mut found = Vec::new();
        for row in rows {
            let end = if letter == EMPTY { self.columns } else { self.tiles[row as usize].len() as i32 };
            let cells = (columns.start..columns.end.min(end)).map(|column| cell(column, row));
            found.extend(cells.filter(|cell| self.get(*cell) == letter));
        }
        found
    }
}

fn drop_empty_end(row: &mut Vec<char>) {
    while row.last() == Some(&EMPTY) {
        row.pop();
    }
}
