//! Reads a map from its text.

use super::{EMPTY, check_tile_size, drop_empty_end};
use sketchcade::helping::{Typo, excerpt, load_once, or_refuse_typo};
use sketchcade::prelude::*;
use std::sync::Arc;

/// As [`TileMap::new`], with the text of a file in the assets. It is read once, however often this is called.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let level = load_map("examples/level.txt", 50.0, "#o");
/// canvas.tiles(&level, '#');
/// ```
#[track_caller]
pub fn load_map(name: &str, tile_size: f32, letters: &str) -> TileMap {
    let text = load_text(name);
    let parse = || TileMap::parse(&text, tile_size, letters, &format!("`{name}`"));
    or_refuse_typo(load_once(name, (tile_size, letters.to_string()), parse))
}

impl TileMap {
    /// A map with a row for each line of `text`. A letter that is not in `letters` stops the sketch
    /// with a message. Indentation that all rows share is dropped, and any other space is an empty tile.
    /// Short lines, and blank lines before and after, do no harm.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let text = "
    ///     #....#
    ///     #.o..#
    ///     #.##.#
    ///     ######";
    /// let level = TileMap::new(text, 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// ```
    #[track_caller]
    pub fn new(text: &str, tile_size: f32, letters: &str) -> TileMap {
        or_refuse_typo(TileMap::parse(&with_first_row_indented(text), tile_size, letters, "the map"))
    }

    fn parse(text: &str, tile_size: f32, letters: &str, name: &str) -> Result<TileMap, Typo> {
        check_tile_size(tile_size, name)?;
        // Some editors begin a file with U+FEFF, the byte order mark, or end its lines with `\r`.
        let text = text.trim_start_matches('\u{FEFF}').trim_end().replace("\r\n", "\n").replace('\r', "\n");
        if is_table_of_numbers(&text) {
            let message = format!(
                "{name} is a table of numbers, and a map has one letter for each tile, with no commas. \
                Use `load_tiled_map` or `load_ldtk_map`"
            );
            return Err(Typo::from(message));
        }
        let indent = shared_indent(&text);
        let mut tiles = Vec::new();
        let mut columns = 0;
        for (index, line) in text.lines().enumerate() {
            // Blank lines before the first row are not part of the map.
            if tiles.is_empty() && line.trim().is_empty() {
                continue;
            }
            let number = index + 1;
            let mut row = Vec::new();
            for letter in line.trim_end().strip_prefix(indent).unwrap_or("").chars() {
                if letter == '\t' {
                    let message = format!(
                        "line {number} of {name} has a tab, which could be any number of tiles. Use spaces or '.'"
                    );
                    return Err(Typo::new(&text, number, message));
                } else if letter == EMPTY || letter.is_whitespace() {
                    row.push(EMPTY);
                } else if letters.contains(letter) {
                    row.push(letter);
                } else {
                    let message = format!(
                        "line {number} of {name} has {letter:?} as tile {}, and the only letters are {letters:?} and '.': {}",
                        row.len() + 1,
                        excerpt(line.trim())
                    );
                    return Err(Typo::new(&text, number, message));
                }
            }
            columns = columns.max(row.len() as i32);
            drop_empty_end(&mut row);
            tiles.push(Arc::new(row));
        }
        Ok(TileMap { tiles: Arc::new(tiles), columns, tile_size, ..TileMap::default() })
    }
}

/// The spaces and tabs that every row begins with.
fn shared_indent(text: &str) -> &str {
    let mut rows = text.lines().filter(|row| !row.trim().is_empty());
    let first = rows.next().unwrap_or("");
    let after_indent = first.trim_start_matches([' ', '\t']);
    let mut indent = &first[..first.len() - after_indent.len()];
    for row in rows {
        while !row.starts_with(indent) {
            indent = &indent[..indent.len() - 1];
        }
    }
    indent
}

/// In source code, the first row may begin right after the opening quote, without the indentation that the other
/// rows have. The sign of this is that another row is longer. The first row then gets their indentation too.
fn with_first_row_indented(text: &str) -> String {
    let (first, others) = text.split_once('\n').unwrap_or((text, ""));
    let width = |row: &str| row.trim_end().chars().count();
    let sticks_out = others.lines().any(|row| width(row) > width(first));
    if sticks_out && text.contains(EMPTY) && !first.starts_with([' ', '\t']) {
        format!("{}{text}", shared_indent(others))
    } else {
        text.into()
    }
}

/// Is the text whole numbers between commas or semicolons? Map editors and spreadsheets export levels like that.
fn is_table_of_numbers(text: &str) -> bool {
    let mut cells = text.lines().flat_map(|row| row.trim().split_terminator([',', ';']));
    text.contains([',', ';']) && cells.all(|cell| cell.trim().parse::<i64>().is_ok())
}
