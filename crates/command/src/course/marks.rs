//! A class's marks, for the screen and for a spreadsheet.

use super::judge::Verdict;
use sketchcade_engine::files::table_file::without_formulas;
use std::error::Error;
use unicode_width::UnicodeWidthStr;

/// A student's name, and a verdict for each exercise or game.
pub type Row = (String, Vec<Verdict>);

fn passes(verdicts: &[Verdict]) -> usize {
    verdicts.iter().filter(|verdict| verdict.is_pass()).count()
}

/// Replaces control codes, which a terminal would obey, with spaces.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn table(tasks: &[&str], rows: &[Row]) -> String {
    let widest = rows.iter().map(|(name, _)| printable(name).width()).fold("Student".len(), usize::max);
    let line = |name: &str, passed: &str, rest: &str| {
        format!("{name}{}  {passed:<9} {rest}", " ".repeat(widest - name.width())).trim_end().to_string()
            + "\n"
    };
    let mut table = line("Student", "Passed", "Not passed");
    for (name, verdicts) in rows {
        let failures = tasks.iter().zip(verdicts).filter(|(_, verdict)| !verdict.is_pass());
        let failures: Vec<String> =
            failures.map(|(task, verdict)| format!("{task}: {}", verdict.grade())).collect();
        table += &line(
            &printable(name),
            &format!("{} of {}", passes(verdicts), tasks.len()),
            &failures.join(", "),
        );
    }
    table
}

/// The marks as CSV. It begins with a byte-order mark, which Excel needs to read UTF-8.
pub fn csv(tasks: &[&str], rows: &[Row]) -> Result<String, Box<dyn Error>> {
    let mut sheet =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{FEFF}"));
    let titles = ["", " detail"]
        .iter()
        .flat_map(|part| tasks.iter().map(move |task| as_text(&format!("{task}{part}"))));
    sheet.write_record(["student".into(), "passed".into()].into_iter().chain(titles))?;
    for (name, verdicts) in rows {
        let marks = verdicts.iter().map(Verdict::grade);
        let details = verdicts.iter().map(|verdict| as_text(&verdict.detail));
        sheet.write_record(
            [as_text(name), passes(verdicts).to_string()].into_iter().chain(marks).chain(details),
        )?;
    }
    Ok(String::from_utf8(sheet.into_inner()?)?)
}

/// Puts an apostrophe before text that a spreadsheet would read as a formula, a number, a date or a boolean.
fn as_text(cell: &str) -> String {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let lower = cell.trim().to_lowercase();
    let is_part_of_number = |word: &str| {
        ["", "e", "am", "pm", "年", "月", "日"].contains(&word)
            || word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word))
    };
    let is_number = lower.contains(char::is_numeric)
        && lower.split(|letter: char| !letter.is_alphabetic()).all(is_part_of_number);
    // A student's ID must stay a number, or spreadsheet look-ups miss it. The exceptions are IDs that Excel
    // would damage: it drops a leading 0, and shows twelve digits as 1.2E+11.
    let is_kept_whole =
        cell.len() <= 11 && !cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit());
    // Excel reads `#N/A` and the like as errors.
    let is_value =
        is_number && !is_kept_whole || lower.starts_with('#') || lower == "true" || lower == "false";
    let cell = without_formulas(&printable(cell));
    if is_value && !cell.starts_with('\'') { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn only_what_a_spreadsheet_would_misread_is_marked_as_text() {
        for risky in
            ["=1+1", " @SUM(A1)", "-2", "00123", "202700120270", "1E5", "3-4", "May 5", "TRUE", "2027年1月"]
        {
            assert_eq!(as_text(risky), format!("'{risky}"));
        }
        for plain in ["张三", "May", "2027001", "2027001 Li", "student 07", ""] {
            assert_eq!(as_text(plain), plain);
        }
        assert_eq!(as_text("a;=1\tb"), "a;'=1 b");
    }
}
