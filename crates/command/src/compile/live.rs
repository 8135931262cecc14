//! Makes the copy of a source file in which each number can change with no build.
//!
//! It goes by tokens, in one pass with no recursion, so any text is safe to give it. Where it cannot tell a value
//! from a pattern or a constant, the number stays as it is. If the copy still fails to compile, the caller builds
//! the source itself.

use crate::advice::source::{Source, TokenKind};
use sketchcade_engine::runtime::live::{ADDED_WIDTH, MOST_NUMBERS};
use sketchcade_engine::session::numbers::{LiveFile, length_of_number};
use std::collections::BTreeSet;
use std::ops::Range;

/// After these words comes a value, so a `!` or a `-` there is a sign of that value.
const KEYWORDS: [&str; 7] = ["if", "while", "match", "return", "in", "else", "break"];

/// What is known inside one pair of brackets.
#[derive(Clone, Copy)]
struct Level {
    /// Values here are worked out while the sketch runs.
    is_live: bool,
    /// Not even a function's body is live here.
    is_in_macro: bool,
    has_arms: bool,
    stretch: Stretch,
}

/// What the tokens at one level are, until a certain sign ends that.
#[derive(Clone, Copy, PartialEq)]
enum Stretch {
    Value,
    ArmPattern,
    /// A pattern, a type or a constant, up to this word or a `;`.
    FixedUntil(&'static str),
    /// Before a function's body, which is live or not.
    Signature(bool),
    ArrayLength,
}

/// The file with its live numbers, of which the first gets the index `first`.
pub fn find(name: &str, text: &str, first: usize) -> LiveFile {
    // A column is known only by its remainder, and a tab counts as four.
    let fits = text.lines().all(|line| line.len() + 3 * line.matches('\t').count() < ADDED_WIDTH);
    let numbers = if fits { numbers_in(text, first) } else { Vec::new() };
    LiveFile { name: name.into(), text: text.into(), first, numbers }
}

/// The bytes of each number that can be live, after `first` others of the build.
pub fn numbers_in(text: &str, first: usize) -> Vec<Range<usize>> {
    let mut numbers = live_numbers(&source_of(text));
    numbers.truncate(MOST_NUMBERS.saturating_sub(first));
    numbers
}

/// The text to compile. Every line keeps its number.
pub fn copy_of(file: &LiveFile) -> String {
    let mut copy = String::new();
    let mut copied = 0;
    for (index, number) in file.numbers.iter().enumerate() {
        let suffix = file.text[number.end..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        let opening = format!("::sketchcade::__live({},", file.first + index);
        copy += &file.text[copied..number.start];
        copied = number.end + suffix;
        // The spaces come inside the brackets, so an expression that begins here keeps its column.
        let padding = ADDED_WIDTH - opening.len() - ")".len();
        copy += &format!("{opening}{:padding$}{})", "", &file.text[number.start..copied]);
    }
    copy + &file.text[copied..]
}

/// Its tokens lie at the same bytes as in `text`, whatever the line endings.
fn source_of(text: &str) -> Source {
    Source::new("", &text.replace('\r', " ").replace('\u{FEFF}', "   "))
}

fn live_numbers(source: &Source) -> Vec<Range<usize>> {
    let arms: BTreeSet<Option<usize>> =
        source.all().filter(|index| source.word(*index) == "=>").map(|index| source.within(index)).collect();
    let mut level = Level { is_live: false, is_in_macro: false, has_arms: false, stretch: Stretch::Value };
    let mut outer: Vec<Level> = Vec::new();
    let mut numbers = Vec::new();
    for index in source.all() {
        match source.word(index) {
            "(" | "[" | "{" => {
                let inner = level.inside(source, index, arms.contains(&Some(index)));
                outer.push(level.after(source, index));
                level = inner;
            }
            ")" | "]" | "}" => level = outer.pop().unwrap_or(level).after(source, index),
            _ if source.is_number(index) && level.is_live && level.stretch == Stretch::Value => {
                numbers.extend(bytes_of_value(source, index))
            }
            _ => level = level.after(source, index),
        }
    }
    numbers
}

impl Level {
    /// The level that the bracket at this token opens.
    fn inside(self, source: &Source, open: usize, has_arms: bool) -> Level {
        let after_name = |back| {
            source.kind(open.wrapping_sub(back)) == TokenKind::Word
                && !KEYWORDS.contains(&source.before(open, back))
        };
        let is_macro = source.before(open, 1) == "!" && after_name(2) && source.before(open, 2) != "vec"
            || source.before(open, 3) == "macro_rules"
            || source.before(open, 1) == "#";
        // A borrowed list of plain numbers may outlive its function, which one of live numbers cannot.
        let is_borrowed_list = source.reads(open.wrapping_sub(1), "& [");
        let is_in_macro = self.is_in_macro || is_macro;
        let is_live = match self.stretch {
            Stretch::Signature(is_live) => is_live && source.word(open) == "{",
            stretch => self.is_live && stretch == Stretch::Value && !is_borrowed_list,
        };
        let stretch = if has_arms { Stretch::ArmPattern } else { Stretch::Value };
        Level { is_live: is_live && !is_in_macro, is_in_macro, has_arms, stretch }
    }

    /// This level, once the token is past.
    fn after(self, source: &Source, index: usize) -> Level {
        let is_in_array = || {
            source.within(index).is_some_and(|open| source.word(open) == "[" && source.before(open, 1) != "!")
        };
        let stretch = match (self.stretch, source.word(index)) {
            (_, "fn") if source.kind(index + 1) == TokenKind::Word => {
                let is_const = (1..=2).any(|back| source.before(index, back) == "const");
                // `main` has run before any number can change.
                Stretch::Signature(!is_const && source.word(index + 1) != "main")
            }
            (_, ";") if is_in_array() => Stretch::ArrayLength,
            (_, ";") | (Stretch::Signature(_), "{") | (Stretch::ArmPattern, "=>" | "if") => Stretch::Value,
            (Stretch::FixedUntil(end), word) if word == end => Stretch::Value,
            (Stretch::Value, "let") => Stretch::FixedUntil("="),
            (Stretch::Value, "for") => Stretch::FixedUntil("in"),
            (Stretch::Value, "enum" | "struct") => Stretch::FixedUntil("}"),
            (Stretch::Value, "const" | "static" | "type") => Stretch::FixedUntil(";"),
            (Stretch::Value, "," | "}") if self.has_arms && source.word(index + 1) != "else" => {
                Stretch::ArmPattern
            }
            (stretch, _) => stretch,
        };
        Level { stretch, ..self }
    }
}

/// The bytes of the number at this token, with its sign. `None` if a call in its place would mean something else.
fn bytes_of_value(source: &Source, index: usize) -> Option<Range<usize>> {
    let ends_value = |at: usize| match source.kind(at) {
        TokenKind::Sign => matches!(source.word(at), ")" | "]" | "}" | "?"),
        _ => !KEYWORDS.contains(&source.word(at)),
    };
    let own = source.bytes(index);
    let has_sign = source.before(index, 1) == "-"
        && !ends_value(index.wrapping_sub(2))
        && source.bytes(index - 1).end == own.start;
    let (before, after) = (source.before(index, 1 + usize::from(has_sign)), source.word(index + 1));
    let is_field = before == "." || after == ":";
    let is_generic =
        matches!(before, "<" | ",") && after == ">" || source.reads(index.wrapping_sub(2), ":: <");
    // A cast gives a plain number its type, and a method binds more tightly than a sign.
    let is_bound = matches!(after, "as" | ".");
    // The compiler refuses these if they must fail, which it can see only in a plain number.
    let is_checked = before == "[" && after == "]" && ends_value(index.wrapping_sub(2))
        || matches!(before, "/" | "%" | "/=" | "%=") && source.word(index) == "0";
    // A `:` and the `::` of the call would run together.
    let is_cramped = source.text[..own.start - usize::from(has_sign)].ends_with(':');
    let start = own.start - usize::from(has_sign);
    let end =
        start + length_of_number(&source.text[start..own.end], source.kind(index) == TokenKind::Decimal)?;
    let is_plain = matches!(source.text[end..own.end].chars().next(), None | Some('f' | 'i' | 'u'));
    (is_plain && !(is_field || is_generic || is_bound || is_checked || is_cramped)).then_some(start..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In these texts, just the numbers that begin with a 7 are live.
    const TEXTS: [&str; 6] = [
        "const A: f32 = 1.0; fn main() { size(2, 3); } const fn c() -> u8 { 4 } fn f(a: [u8; 5]) -> [u8; 6] { [7; 6] }",
        "fn f() { let (1, x): (u8, [u8; 2]) = (7, g(-70.5, a-71, a.0, a.0.1, b[3], b[i + 72], 1e3, 2 as u8, 3f32.abs())); }",
        "fn f() { match x + 7 { 1 | 2 => 70, 3..=4 if y > 71 => { g(72) } Some(5) => if a { 73 } else { 74 }, _ => 75 } }",
        "impl T for U { fn f() { for 1 in 7..70 { println!(\"{}\", 2); vec![71; 72]; if !(a > 73) { g(&[4, 5]); } } } }",
        "fn f() { const N: [u8; 1] = [2]; enum E { A = 3 } g::<4>(7u8, 0x7, a / 0, P { x:5, y: 70.0_f32 }); }",
        "\u{FEFF}tweaks! { a: f32 = 1.0; }\r\nmacro_rules! m { () => { fn g() { 2 } } }\r\nfn f() { /* é 3 */ \"4\"; 7 }",
    ];

    #[test]
    fn values_are_live_and_nothing_else_is() {
        for text in TEXTS {
            let file = find("a.rs", text, 0);
            let live: Vec<&str> = file.spellings().collect();
            assert!(live.iter().all(|number| number.contains('7')), "{live:?} in {text}");
            assert_eq!(live.len(), text.matches('7').count(), "{live:?} in {text}");
            assert_eq!(file.renumbered(text).as_ref(), Some(&file));
        }
    }

    #[test]
    fn a_column_of_the_copy_gives_the_users_own() {
        let text = "fn f() { g(-1.5f32, 20 / here, 3); there(); }";
        let copy = copy_of(&find("a.rs", text, 9));
        assert!(copy.split_whitespace().collect::<String>().contains("g(::sketchcade::__live(9,-1.5f32),"));
        let column = |text: &str, word: &str| text.find(word).unwrap() + 1;
        for (own, copied) in [("20", "::sketchcade::__live(10"), ("here", "here"), ("there", "there")] {
            assert_eq!(
                sketchcade_engine::runtime::live::own_column(column(&copy, copied)),
                column(text, own)
            );
        }
    }
}
