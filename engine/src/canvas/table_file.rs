//! Tables, read into the sketch's own structs and written from them.

use super::saving::save_strings;
use super::text_file::load_text;
use crate::basics::failure::refuse;
use crate::basics::suggest::excerpt;
use csv::{DeserializeErrorKind, ErrorKind, ReaderBuilder, StringRecord, Trim, WriterBuilder};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads a table that a spreadsheet saved as CSV or TSV. The first row after any title names the columns, and
/// each other becomes a struct that has `#[derive(Deserialize)]`. A column `Top speed` fills the field `top_speed`.
#[track_caller]
pub fn load_table<T: DeserializeOwned>(name: &str) -> Vec<T> {
    match read_table(&load_text(name)) {
        Ok(rows) => rows,
        Err(cause) => refuse(format!("cannot load `{name}`: {cause}")),
    }
}

/// Writes a table for a spreadsheet or for [`load_table`], as [`save_strings`] would write a text. Each row is a
/// struct that has `#[derive(Serialize)]`, whose fields are numbers, texts and switches.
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
        marked.write_record(row?.iter().map(|cell| with_formulas(cell, |formula| format!("'{formula}"))))?;
    }
    Ok(String::from_utf8(marked.into_inner()?)?)
}

/// Changes what a spreadsheet would run as a formula, or would but for apostrophes before it. Where Excel
/// splits at semicolons, what follows one begins a cell.
fn with_formulas(cell: &str, change: fn(&str) -> String) -> String {
    let changed = |part: &str| {
        let is_formula = part.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@']);
        if is_formula && part.parse::<f64>().is_err() { change(part) } else { part.into() }
    };
    cell.split(';').map(changed).collect::<Vec<_>>().join(";")
}

fn read_table<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, String> {
    let table = Table::of(text)?;
    table
        .rows
        .iter()
        .map(|(line, cells)| table.read(cells.clone()).map_err(|cause| format!("line {line}{cause}")))
        .collect()
}

struct Table {
    names: StringRecord,
    /// Each with its line, and a cell for each name.
    rows: Vec<(u64, Vec<String>)>,
    has_decimal_commas: bool,
}

impl Table {
    fn of(text: &str) -> Result<Table, String> {
        let (delimiter, mut rows) = (delimiter_of(text), Vec::new());
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).trim(Trim::All).flexible(true).has_headers(false);
        for row in builder.from_reader(text.as_bytes()).records() {
            let row = row.map_err(|cause| cause.to_string())?;
            let filled = row.iter().filter(|cell| !cell.is_empty()).count();
            if filled > 0 {
                rows.push((row.position().map_or(0, |position| position.line()), row, filled));
            }
        }
        // A title has one cell, and so has Excel's `sep=;`.
        let first = rows.iter().position(|(.., filled)| *filled > 1).filter(|first| first + 1 < rows.len());
        let [(_, names, _), rows @ ..] = &rows[first.unwrap_or(0)..] else {
            return Err("it is empty".into());
        };
        let names: StringRecord =
            names.iter().map(|name| name.to_lowercase().replace([' ', '-'], "_")).collect();
        let cells_of = |(line, row, _): &(u64, StringRecord, usize)| {
            if !row.iter().skip(names.len()).all(str::is_empty) {
                return Err(format!("line {line} has more cells than the row that names the columns"));
            }
            let unmarked =
                |cell| with_formulas(cell, |formula| formula.strip_prefix('\'').unwrap_or(formula).into());
            Ok((*line, (0..names.len()).map(|column| unmarked(row.get(column).unwrap_or(""))).collect()))
        };
        let rows = rows.iter().map(cells_of).collect::<Result<_, _>>()?;
        Ok(Table { names, rows, has_decimal_commas: delimiter == b';' })
    }

    /// Only a cell that cannot be read as it stands is tidied, so texts stay whole.
    fn read<T: DeserializeOwned>(&self, typed: Vec<String>) -> Result<T, String> {
        let mut cells = typed.clone();
        loop {
            let cause = match StringRecord::from(&cells[..]).deserialize(Some(&self.names)) {
                Ok(row) => return Ok(row),
                Err(cause) => cause,
            };
            let ErrorKind::Deserialize { err, .. } = cause.kind() else { return Err(format!(": {cause}")) };
            let wanted = match err.kind() {
                DeserializeErrorKind::ParseBool(_) => "true or false",
                DeserializeErrorKind::ParseInt(_) => "a whole number that fits its field",
                DeserializeErrorKind::ParseFloat(_) => "a plain number",
                other => return Err(format!(": {other}")),
            };
            let column = err.field().unwrap_or(0) as usize;
            let tidy = self.tidied(&cells[column]);
            if tidy == cells[column] {
                let (name, cell) = (excerpt(&self.names[column]), excerpt(&typed[column]));
                return Err(format!(", column `{name}`: \"{cell}\" is not {wanted}"));
            }
            cells[column] = tidy;
        }
    }

    /// Spreadsheets write `TRUE`, `2.0` for 2, and in some countries `8,5`.
    fn tidied(&self, cell: &str) -> String {
        let cell = cell.to_lowercase().replace(',', if self.has_decimal_commas { "." } else { "," });
        match cell.split_once('.') {
            Some((whole, "0" | "00")) => whole.into(),
            _ => cell,
        }
    }
}

/// Where a comma marks decimals, a spreadsheet parts its columns with semicolons.
fn delimiter_of(text: &str) -> u8 {
    let commonest = |line: &str| {
        let unquoted: String = line.split('"').step_by(2).collect();
        let counts = ['\t', ';', ','].map(|mark| (unquoted.matches(mark).count(), mark as u8));
        counts.into_iter().max_by_key(|(count, _)| *count).filter(|(count, _)| *count > 0)
    };
    text.lines().filter(|line| !line.trim().is_empty()).find_map(commonest).map_or(b',', |(_, mark)| mark)
}

#[cfg(test)]
mod tests {
    use super::{read_table, write_table};

    #[derive(Debug, PartialEq, serde::Deserialize, serde::Serialize)]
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
            "sep=;\nThe zoo;;\n\nname;top_speed;flies\nOwl, barn;8,50;True\n蛇;-1,0;",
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
    fn a_saved_table_loads_whole_and_holds_no_formula() {
        let names = ["Keen, \"very\"", "two\nlines", "=1+1", "'=2", "a;@b", "-3", "'-3", "蛇"];
        let animals = names.map(|name| Animal { name: name.into(), top_speed: -0.1, flies: None });
        for delimiter in *b",\t" {
            let text = write_table(&animals, delimiter).unwrap();
            assert!(text.contains("\n'=1+1") && text.contains("a;'@b") && !text.contains("'-0.1"), "{text}");
            assert_eq!(read_table::<Animal>(text.trim_start_matches('\u{FEFF}')).unwrap(), animals);
        }
    }

    #[test]
    fn a_table_that_does_not_fit_says_where() {
        for (text, cause) in [
            (" \n", "it is empty"),
            (",,\n", "it is empty"),
            ("name,top_speed\nOwl,1\nEel,fast", "line 3, column `top_speed`: \"fast\" is not a plain number"),
            ("name;top_speed\nOwl;1.250,5", "line 2, column `top_speed`: \"1.250,5\" is not a plain number"),
            ("name,speed\nOwl,1", "line 2: missing field `top_speed`"),
            ("name,top_speed\nOwl,8,5", "line 2 has more cells than the row that names the columns"),
        ] {
            assert_eq!(read_table::<Animal>(text), Err(cause.into()));
        }
    }
}
