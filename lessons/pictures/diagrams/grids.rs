//! Diagrams of cells.

use crate::ink::*;
use sketchcade::prelude::*;

/// Draws a board from its rows. Each letter is a colour, and `.` is empty.
fn board(canvas: &mut Canvas, rows: &[&str], centre: Vec2, side: f32) -> Grid {
    let grid = Grid::new(rows[0].len() as i32, rows.len() as i32, centre, side);
    for (row, letters) in (0..).zip(rows) {
        for (column, letter) in (0..).zip(letters.chars()) {
            let color = match letter {
                'g' => GOLD,
                's' => SKY,
                'm' | '#' => MINT,
                'c' => CORAL,
                'w' => CREAM,
                _ => SLATE,
            };
            let size = vec2(side - 3.0, side - 3.0);
            block(canvas, grid.centre_of(cell(column, row)) - size / 2.0, size, color);
        }
    }
    grid
}

fn mark(canvas: &mut Canvas, grid: &Grid, place: Cell, text: &str, color: Color) {
    let at = grid.centre_of(place);
    label(canvas, text, at.x, at.y, color);
}

fn before_and_after(canvas: &mut Canvas, before: &str, after: &str) {
    arrow(canvas, vec2(296.0, 140.0), vec2(344.0, 140.0), CREAM);
    label(canvas, before, 150.0, 284.0, CREAM);
    label(canvas, after, 490.0, 284.0, CREAM);
}

pub fn cells(canvas: &mut Canvas) {
    let grid =
        board(canvas, &["....g.....", "...ggg....", "..........", ".........."], vec2(364.0, 190.0), 52.0);
    for column in 0..10 {
        mark(canvas, &grid, cell(column, -1), &column.to_string(), SKY);
    }
    for row in 0..4 {
        mark(canvas, &grid, cell(-1, row), &row.to_string(), MINT);
    }
    for place in [cell(4, 1), cell(3, 1), cell(5, 1), cell(4, 0)] {
        mark(canvas, &grid, place, &format!("{}, {}", place.column, place.row), NIGHT);
    }
    label(canvas, "column", 364.0, 28.0, SKY);
    label(canvas, "row", 36.0, 190.0, MINT);
}

pub fn turn(canvas: &mut Canvas) {
    let before = board(canvas, &[".....", ".....", "..wgg", "..s..", "....."], vec2(150.0, 134.0), 46.0);
    let after = board(canvas, &[".....", ".....", ".sw..", "..g..", "..g.."], vec2(490.0, 134.0), 46.0);
    for (grid, gold, blue) in [(before, cell(4, 2), cell(2, 3)), (after, cell(2, 4), cell(1, 2))] {
        dot(canvas, grid.centre, 10.0, NIGHT);
        mark(canvas, &grid, gold, "A", NIGHT);
        mark(canvas, &grid, blue, "B", NIGHT);
    }
    before_and_after(
        canvas,
        "A is 2 to the right of the centre.\nB is 1 below it.",
        "A is 2 below the centre.\nB is 1 to the left of it.",
    );
}

pub fn rows(canvas: &mut Canvas) {
    board(canvas, &["......", ".s....", ".ss..s", "gggggg", "mm.mmm"], vec2(150.0, 134.0), 42.0);
    board(canvas, &["......", "......", ".s....", ".ss..s", "mm.mmm"], vec2(490.0, 134.0), 42.0);
    before_and_after(
        canvas,
        "The yellow row is full.",
        "The blocks above it move down.\nThe blocks below it stay.",
    );
}

pub fn snake(canvas: &mut Canvas) {
    let before = board(canvas, &[".....", ".....", "..mm.", "cmm..", "....."], vec2(150.0, 134.0), 46.0);
    let after = board(canvas, &[".....", ".....", "..mmg", ".mm..", "....."], vec2(490.0, 134.0), 46.0);
    let places = [cell(4, 2), cell(3, 2), cell(2, 2), cell(2, 3), cell(1, 3), cell(0, 3)];
    for index in 0..5 {
        mark(canvas, &before, places[index + 1], &index.to_string(), NIGHT);
        mark(canvas, &after, places[index], &index.to_string(), NIGHT);
    }
    before_and_after(
        canvas,
        "Each number is an index.\nThe red tail is removed.",
        "The yellow head is new.\nThe green cells did not move.",
    );
}

pub fn tiles(canvas: &mut Canvas) {
    const ROWS: [&str; 5] = ["#.....", "#..oo.", "#..##.", "#.....", "###.##"];
    let text = board(canvas, &["......"; 5], vec2(150.0, 134.0), 42.0);
    let level = board(canvas, &ROWS, vec2(490.0, 134.0), 42.0);
    for (row, letters) in (0..).zip(ROWS) {
        for (column, letter) in (0..).zip(letters.chars()) {
            mark(canvas, &text, cell(column, row), &letter.to_string(), CREAM);
            if letter == 'o' {
                dot(canvas, level.centre_of(cell(column, row)), 24.0, GOLD);
            }
        }
    }
    before_and_after(canvas, "the text", "the level");
}
