//! A mistake in a sketch, in a beginner's words. The window, the page and the terminal all show this one value.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The most characters in each of the three parts of a quoted line.
const LONGEST_QUOTE: usize = 160;

/// A point in a sketch's source. Lines and columns count from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl From<&std::panic::Location<'_>> for Place {
    fn from(location: &std::panic::Location) -> Place {
        let (line, column) = (location.line() as usize, super::live::own_column(location.column() as usize));
        Place { file: location.file().into(), line, column }
    }
}

impl Place {
    /// True if the compiler's path names this place's file. That path may have more folders in front than an
    /// editor's.
    pub fn is_in_file(&self, compilers_name: &str) -> bool {
        let [whole, own] = [compilers_name, &self.file].map(|name| format!("/{}", name.replace('\\', "/")));
        whole.ends_with(&own)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// What is wrong, where, and what to type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub quote: Option<Box<Quote>>,
    /// One or two plain sentences. Code is between backticks.
    pub text: String,
    /// The edit that fixes the mistake. `None` unless that edit is certain to be right.
    pub cure: Option<Box<Cure>>,
    /// All that the compiler said.
    pub details: String,
}

/// The student's own line, split into the marked part and the text before and after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    pub place: Place,
    /// The text before the marked part, without the line's indentation.
    pub before: String,
    pub marked: String,
    pub after: String,
}

/// An exact edit. It holds whole lines, so an editor can see that they have not changed meanwhile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cure {
    pub file: String,
    /// The number of the line at which `old` begins.
    pub line: usize,
    pub old: String,
    pub new: String,
}

impl Quote {
    /// Marks `length` characters from the place on, or the rest of its line if that is shorter.
    pub fn at(source: &str, place: Place, length: usize) -> Option<Quote> {
        let line = source.lines().nth(place.line.checked_sub(1)?)?;
        let mut letters = line.trim_end().chars();
        let mut take = |count: usize| {
            let part: String = letters.by_ref().take(count).collect();
            part.chars()
                .take(LONGEST_QUOTE)
                .map(|letter| if letter.is_control() { ' ' } else { letter })
                .collect()
        };
        let before: String = take(place.column.saturating_sub(1));
        let (marked, after) = (take(length), take(usize::MAX));
        Some(Quote { place, before: before.trim_start().into(), marked, after })
    }
}

impl Cure {
    /// What to type, in words.
    pub fn instruction(&self) -> String {
        let lines: Vec<&str> = self.new.lines().map(str::trim).collect();
        match lines[..] {
            [] | [""] => format!("Delete line {}.", self.line),
            [line] => format!("Change line {} to: `{line}`", self.line),
            _ => format!("From line {}, write:\n`{}`", self.line, lines.join("`\n`")),
        }
    }
}

impl Advice {
    /// The place and the text on one line, without the quoted source, for a table or a card.
    pub fn in_a_line(&self) -> String {
        match &self.quote {
            Some(quote) => format!("{}:{}: {}", quote.place.file, quote.place.line, self.text),
            None => self.text.clone(),
        }
    }

    /// The text, and then the cure if there is one.
    pub fn words(&self) -> String {
        match &self.cure {
            Some(cure) => format!("{}\n{}", self.text, cure.instruction()),
            None => self.text.clone(),
        }
    }
}

/// Formats the advice for a terminal, with carets under the marked part.
impl fmt::Display for Advice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Quote { place, before, marked, after }) = self.quote.as_deref() {
            let gap = " ".repeat(before.chars().count());
            let carets = "^".repeat(marked.chars().count().max(1));
            writeln!(out, "{place}\n    {before}{marked}{after}\n    {gap}{carets}")?;
        }
        out.write_str(&self.words())
    }
}

impl From<String> for Advice {
    fn from(text: String) -> Advice {
        Advice { text, ..Advice::default() }
    }
}

impl From<Advice> for String {
    fn from(advice: Advice) -> String {
        advice.to_string()
    }
}
