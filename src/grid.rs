//! Boards of cells, kept apart from the pixels that show them.

use sketchcade::prelude::*;

/// A place on a board, counted from the top left. A [`Watch`] shows it as `[column, row]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "[i32; 2]")]
pub struct Cell {
    /// Grows to the right.
    pub column: i32,
    /// Grows downwards.
    pub row: i32,
}

/// The cell in this column and row.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let grid = Grid::new(6, 4, vec2(150.0, 100.0), 40.0);
/// canvas.board(&grid, SLATE);
/// canvas.tile(grid.centre_of(cell(4, 1)), 30.0);
/// ```
pub const fn cell(column: i32, row: i32) -> Cell {
    Cell { column, row }
}

impl Cell {
    /// The cell next door.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let grid = Grid::new(6, 4, vec2(150.0, 100.0), 40.0);
    /// canvas.board(&grid, SLATE);
    /// for way in Direction::ALL {
    ///     canvas.tile(grid.centre_of(cell(2, 1).step(way)), 30.0);
    /// }
    /// ```
    pub fn step(self, direction: Direction) -> Cell {
        let way = direction.vector();
        self.moved(way.x as i32, way.y as i32)
    }

    /// The cell this many columns to the right and rows down.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let grid = Grid::new(6, 4, vec2(150.0, 100.0), 40.0);
    /// canvas.board(&grid, SLATE);
    /// canvas.tile(grid.centre_of(cell(0, 0).moved(2, 1)), 30.0);
    /// ```
    pub fn moved(self, columns: i32, rows: i32) -> Cell {
        cell(self.column + columns, self.row + rows)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> [i32; 2] {
        [cell.column, cell.row]
    }
}

/// A board's size in cells, and where it lies on the canvas.
///
/// ```
/// # use sketchcade::prelude::*;
/// let grid = Grid::new(2, 2, vec2(100.0, 100.0), 50.0);
/// assert_eq!(grid.centre_of(cell(0, 0)), vec2(75.0, 75.0));
/// assert_eq!(grid.wrap(cell(-1, 2)), cell(1, 0));
/// assert_eq!(grid.free_cells(&[&[cell(0, 0), cell(1, 0)], &[cell(0, 1)]]), [cell(1, 1)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Grid {
    /// Cells across.
    pub columns: i32,
    /// Cells down.
    pub rows: i32,
    /// The middle of the board, in pixels.
    pub centre: Vec2,
    /// The side of a cell, in pixels.
    pub cell_size: f32,
}

impl Grid {
    /// A board around `centre`.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let grid = Grid::new(8, 8, vec2(150.0, 100.0), 22.0);
    /// canvas.board(&grid, OCEAN);
    /// ```
    pub const fn new(columns: i32, rows: i32, centre: Vec2, cell_size: f32) -> Grid {
        Grid { columns, rows, centre, cell_size }
    }

    /// Is the cell on the board?
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let grid = Grid::new(6, 4, vec2(150.0, 100.0), 40.0);
    /// canvas.text(grid.contains(cell(6, 0)), 20.0, 100.0);
    /// ```
    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.columns).contains(&cell.column) && (0..self.rows).contains(&cell.row)
    }

    /// Brings a cell that has left by one edge back in by the other.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let grid = Grid::new(6, 4, vec2(150.0, 100.0), 40.0);
    /// canvas.board(&grid, SLATE);
    /// canvas.tile(grid.centre_of(grid.wrap(cell(-1, 0))), 30.0);
    /// ```
    pub fn wrap(&self, outside: Cell) -> Cell {
        cell(outside.column.rem_euclid(self.columns.max(1)), outside.row.rem_euclid(self.rows.max(1)))
    }

    /// Every cell that is in none of the `taken` lists, row by row. Give them to
    /// [`Game::pick`](crate::Game::pick) for a random one.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let grid = Grid::new(6, 4, vec2(150.0, 100.0), 40.0);
    /// for free in grid.free_cells(&[&[cell(1, 1), cell(2, 1), cell(2, 2)]]) {
    ///     canvas.tile(grid.centre_of(free), 30.0);
    /// }
    /// ```
    pub fn free_cells(&self, taken: &[&[Cell]]) -> Vec<Cell> {
        let index_of = |cell: Cell| (cell.row * self.columns + cell.column) as usize;
        let mut is_taken = vec![false; self.columns.max(0) as usize * self.rows.max(0) as usize];
        for &list in taken {
            for &cell in list {
                if self.contains(cell) {
                    is_taken[index_of(cell)] = true;
                }
            }
        }
        let mut free = Vec::with_capacity(is_taken.len());
        for row in 0..self.rows {
            for column in 0..self.columns {
                if !is_taken[index_of(cell(column, row))] {
                    free.push(cell(column, row));
                }
            }
        }
        free
    }

    /// The middle of a cell, in pixels.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let grid = Grid::new(6, 4, vec2(150.0, 100.0), 40.0);
    /// canvas.board(&grid, SLATE);
    /// let centre = grid.centre_of(cell(1, 2));
    /// canvas.circle(centre.x, centre.y, 30.0);
    /// ```
    pub fn centre_of(&self, cell: Cell) -> Vec2 {
        let middle = vec2(self.columns as f32 - 1.0, self.rows as f32 - 1.0) / 2.0;
        self.centre + (vec2(cell.column as f32, cell.row as f32) - middle) * self.cell_size
    }
}
