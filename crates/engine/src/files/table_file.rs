//! Tables, read into the sketch's own structs and written from them.

mod read;
mod row_type;
#[cfg(test)]
mod tests;

use super::saving::save_strings;
use super::text_file::load_text;
use crate::runtime::failure::refuse;
use csv::{ReaderBuilder, WriterBuilder};
use read::read_table;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads a table that a spreadsheet saved as CSV or TSV. Each row becomes a struct that has
/// `#[derive(Deserialize)]`, and a row above them names the columns: `Top speed` fills the field `top_speed`.
/// Titles may come before it: of the first 50 rows, the one that names most fields is taken.
/// Rows that are lists or tuples, such as `Vec<i32>`, have no names above them.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let rows: Vec<(String, f32)> = load_table("examples/speeds.csv");
/// for (row, (animal, speed)) in rows.iter().enumerate() {
///     let y = 30.0 + row as f32 * 50.0;
///     canvas.text(animal, 20.0, y + 22.0);
///     canvas.rect(120.0, y, *speed, 30.0);
/// }
/// ```
#[track_caller]
pub fn load_table<T: DeserializeOwned>(name: &str) -> Vec<T> {
    match read_table(&load_text(name)) {
        Ok(rows) => rows,
        Err(cause) => refuse(format!("cannot load `{name}`: {cause}")),
    }
}

/// Writes a table for a spreadsheet or for [`load_table`], as [`save_strings`] would write a text. Each row is a
/// struct that has `#[derive(Serialize)]`, whose fields are numbers, texts and switches.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
/// # fn update(game: &mut Game, model: &mut Model) {
/// if game.pressed(Key::S) {
///     save_table("scores.csv", &[("today", model.score)]);
/// }
/// # }
/// ```
#[track_caller]
pub fn save_table<T: Serialize>(name: &str, rows: &[T]) {
    let delimiter = if name.to_ascii_lowercase().ends_with(".tsv") { b'\t' } else { b',' };
    match write_table(rows, delimiter) {
        Ok(text) => save_strings(name, [text.strip_suffix('\n').unwrap_or(&text)]),
        Err(cause) => refuse(format!("cannot save `{name}`: {cause}")),
    }
}

fn write_table<T: Serialize>(rows: &[T], delimiter: u8) -> Result<String, Box<dyn std::error::Error>> {
    let mut plain = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| plain.serialize(row))?;
    // Excel needs the byte-order mark to read UTF-8.
    let mut marked = WriterBuilder::new().delimiter(delimiter).from_writer(Vec::from("\u{FEFF}"));
    for row in ReaderBuilder::new().has_headers(false).from_reader(&plain.into_inner()?[..]).records() {
        marked.write_record(row?.iter().map(without_formulas))?;
    }
    Ok(String::from_utf8(marked.into_inner()?)?)
}

/// Puts an apostrophe before whatever a spreadsheet would run as a formula.
pub fn without_formulas(cell: &str) -> String {
    with_formulas(cell, |formula| format!("'{formula}"))
}

/// Applies `change` to text that a spreadsheet would run as a formula, even if apostrophes come before it.
/// Each part after a semicolon is checked too, because in some countries Excel begins a new cell there.
fn with_formulas(cell: &str, change: fn(&str) -> String) -> String {
    let changed = |part: &str| {
        let is_formula =
            part.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula && part.parse::<f64>().is_err() { change(part) } else { part.into() }
    };
    cell.split(';').map(changed).collect::<Vec<_>>().join(";")
}
