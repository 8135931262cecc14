//! JSON files and tables among the assets, read into the sketch's own structs.

use super::saving::save_strings;
use super::text_file::load_text;
use crate::basics::failure::refuse;
use csv::{ErrorKind, ReaderBuilder, StringRecord, Trim};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads a JSON file in the assets into a list, a number, or a struct that has `#[derive(Deserialize)]`.
/// A file that does not fit stops the sketch with a message.
#[track_caller]
pub fn load_json<T: DeserializeOwned>(name: &str) -> T {
    match serde_json::from_str(&load_text(name)) {
        Ok(value) => value,
        Err(cause) => {
            let cause = cause.to_string().replace("struct Vec2", "a `Vec2`, which is written as [x, y],");
            refuse(format!("cannot load `{name}`: {cause}"))
        }
    }
}

/// Writes a value as a JSON file that [`load_json`] reads, as [`save_strings`] would write a text.
#[track_caller]
pub fn save_json(name: &str, value: &(impl Serialize + ?Sized)) {
    match serde_json::to_string_pretty(value) {
        Ok(json) => save_strings(name, [json]),
        Err(cause) => refuse(format!("cannot save `{name}`: {cause}")),
    }
}

/// Reads a table that a spreadsheet saved as CSV or TSV. Its first row names the columns, and each other
/// row becomes a struct that has `#[derive(Deserialize)]`. A column `Top speed` fills the field `top_speed`.
#[track_caller]
pub fn load_table<T: DeserializeOwned>(name: &str) -> Vec<T> {
    match read_table(&load_text(name)) {
        Ok(rows) => rows,
        Err(cause) => refuse(format!("cannot load `{name}`: {cause}")),
    }
}

fn read_table<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, String> {
    let Table { names, rows, has_decimal_commas } = Table::of(text)?;
    let read = |(line, mut cells): (u64, Vec<String>)| loop {
        let cause = match StringRecord::from(&cells[..]).deserialize(Some(&names)) {
            Ok(row) => return Ok(row),
            Err(cause) => cause,
        };
        let ErrorKind::Deserialize { err, .. } = cause.kind() else {
            return Err(format!("line {line}: {cause}"));
        };
        let Some(column) = err.field().map(|column| column as usize).filter(|column| *column < cells.len())
        else {
            return Err(format!("line {line}: {}", err.kind()));
        };
        // A spreadsheet writes TRUE, and perhaps 8,5. Only a cell that cannot be read is changed, so texts stay whole.
        let plain = cells[column].to_lowercase().replace(',', if has_decimal_commas { "." } else { "," });
        if plain == cells[column] {
            return Err(format!("line {line}, column `{}`: {}", &names[column], err.kind()));
        }
        cells[column] = plain;
    };
    rows.into_iter().map(read).collect()
}

struct Table {
    names: StringRecord,
    /// Each with its line, and a cell for each name.
    rows: Vec<(u64, Vec<String>)>,
    has_decimal_commas: bool,
}

impl Table {
    fn of(text: &str) -> Result<Table, String> {
        // Where a comma marks decimals, a spreadsheet parts its columns with semicolons.
        let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or("");
        let unquoted: String = first_line.split('"').step_by(2).collect();
        let delimiter =
            ['\t', ';', ','].into_iter().max_by_key(|mark| unquoted.matches(*mark).count()).unwrap_or(',');
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter as u8).trim(Trim::All).flexible(true).has_headers(false);
        let mut table =
            Table { names: StringRecord::new(), rows: Vec::new(), has_decimal_commas: delimiter == ';' };
        for row in builder.from_reader(text.as_bytes()).records() {
            let row = row.map_err(|cause| cause.to_string())?;
            let (line, columns) = (row.position().map_or(0, |position| position.line()), table.names.len());
            if row.iter().all(str::is_empty) {
                continue;
            } else if columns == 0 {
                table.names = row.iter().map(|name| name.to_lowercase().replace([' ', '-'], "_")).collect();
            } else if row.iter().skip(columns).all(str::is_empty) {
                table
                    .rows
                    .push((line, (0..columns).map(|column| row.get(column).unwrap_or("").into()).collect()));
            } else {
                return Err(format!("line {line} has more cells than the first row"));
            }
        }
        if table.names.is_empty() { Err("it is empty".into()) } else { Ok(table) }
    }
}

#[cfg(test)]
mod tests {
    use super::read_table;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Animal {
        name: String,
        top_speed: f32,
        flies: Option<bool>,
    }

    #[test]
    fn a_table_reads_the_same_however_a_spreadsheet_saved_it() {
        let animal = |name: &str, top_speed, flies| Animal { name: name.into(), top_speed, flies };
        for text in [
            "name,top_speed,flies\n\"Owl, barn\",8.5,true\n蛇,-1,",
            "Name;Top speed;Flies;\"Notes, a, b, c, d\"\nOwl, barn;8,5;TRUE;x\n蛇;-1\n;;;\n",
            "\n  \nflies\tNAME\ttop-speed\ntrue\t Owl, barn \t8.5\t\t\n\n\t蛇\t-1\n",
        ] {
            assert_eq!(
                read_table(text),
                Ok(vec![animal("Owl, barn", 8.5, Some(true)), animal("蛇", -1.0, None)])
            );
        }
    }

    #[test]
    fn a_text_that_looks_like_a_number_stays_as_it_is() {
        let names: Vec<Animal> = read_table("name;top_speed\n1,5;1,5\nTRUE;2").unwrap();
        assert_eq!([&names[0].name, &names[1].name], ["1,5", "TRUE"]);
    }

    #[test]
    fn a_table_that_does_not_fit_says_where() {
        for (text, cause) in [
            (" \n", "it is empty"),
            (",,\n", "it is empty"),
            ("name,top_speed\nOwl,1\nEel,fast", "line 3, column `top_speed`: invalid float literal"),
            ("name,speed\nOwl,1", "line 2: missing field `top_speed`"),
            ("name,top_speed\nOwl,8,5", "line 2 has more cells than the first row"),
        ] {
            assert_eq!(read_table::<Animal>(text), Err(cause.into()));
        }
    }
}
