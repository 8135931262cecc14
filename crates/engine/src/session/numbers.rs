//! The live numbers of a build, and how an edit of the source changes them.

use crate::runtime::live::whole_of;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A source file, and where its live numbers are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveFile {
    pub name: String,
    pub text: String,
    /// The index of its first number among all those of the build.
    pub first: usize,
    /// The byte range of each number in `text`, with its minus sign and without its suffix.
    pub numbers: Vec<Range<usize>>,
}

/// The name and the text of each of a sketch's files.
pub type Texts = Vec<(String, String)>;

impl LiveFile {
    /// The same file with this text, if only its live numbers differ.
    pub fn renumbered(&self, text: &str) -> Option<LiveFile> {
        let mut numbers = Vec::new();
        let (mut old_end, mut end) = (0, 0);
        for old in &self.numbers {
            let between = &self.text[old_end..old.start];
            let rest = text[end..].strip_prefix(between)?;
            let start = end + between.len();
            end = start + length_of_number(rest, self.text[old.clone()].contains('.'))?;
            old_end = old.end;
            numbers.push(start..end);
        }
        (text[end..] == self.text[old_end..]).then(|| LiveFile {
            name: self.name.clone(),
            text: text.into(),
            first: self.first,
            numbers,
        })
    }

    /// Each number's spelling.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.numbers.iter().map(|bytes| &self.text[bytes.clone()])
    }
}

/// The length in bytes of the number that `text` begins with. `None` if there is no float there (with
/// `has_point`), or no integer (without it).
pub fn length_of_number(text: &str, has_point: bool) -> Option<usize> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (radix, digits) = unsigned.strip_prefix("0x").map_or((10, unsigned), |digits| (16, digits));
    let is_digit = |letter: char| letter.is_digit(radix) || letter == '_';
    let mut rest = digits.strip_prefix(|letter: char| letter.is_digit(radix))?.trim_start_matches(is_digit);
    if has_point {
        rest = rest.strip_prefix('.').filter(|_| radix == 10)?.trim_start_matches(is_digit);
    }
    let length = text.len() - rest.len();
    (has_point || whole_of(&text[..length]).is_some()).then_some(length)
}

/// The files of one build, as they were compiled and as they are now.
#[derive(Clone, Default)]
pub struct Numbers {
    built: Vec<LiveFile>,
    pub now: Vec<LiveFile>,
}

impl Numbers {
    pub fn new(built: Vec<LiveFile>) -> Numbers {
        Numbers { now: built.clone(), built }
    }

    /// Takes the numbers from these texts, unless something else has changed too. Returns true if a number
    /// has changed.
    pub fn edit(&mut self, texts: &Texts) -> bool {
        let edited = |file: &LiveFile| match texts.iter().find(|(name, _)| *name == file.name) {
            Some((_, text)) => file.renumbered(text),
            None => Some(file.clone()),
        };
        match self.now.iter().map(edited).collect::<Option<Vec<LiveFile>>>() {
            Some(now) => std::mem::replace(&mut self.now, now) != self.now,
            None => false,
        }
    }

    /// The index and the spelling of each number that differs from the build's.
    pub fn changed(&self) -> Vec<(usize, String)> {
        let mut changed = Vec::new();
        for (built, now) in self.built.iter().zip(&self.now) {
            for (index, (old, new)) in built.spellings().zip(now.spellings()).enumerate() {
                if old != new {
                    changed.push((built.first + index, new.into()));
                }
            }
        }
        changed
    }
}

#[test]
fn only_an_edit_of_live_numbers_counts() {
    let text = "f(1.5, -2, 0xFF, 7u8, LEFT_3)";
    let numbers = vec![2..5, 7..9, 11..15, 17..18];
    let built = Numbers::new(vec![LiveFile { name: "a.rs".into(), text: text.into(), first: 10, numbers }]);
    let after = |old: &str, new: &str| {
        let mut numbers = built.clone();
        numbers.edit(&vec![("a.rs".into(), text.replace(old, new))]).then(|| numbers.changed())
    };
    assert_eq!(after("1.5", "-1_0."), Some(vec![(10, "-1_0.".into())]));
    assert_eq!(after("-2, 0xFF, 7", "2, 0xFF, 70"), Some(vec![(11, "2".into()), (13, "70".into())]));
    assert_eq!(after("0xFF", "0x1e"), Some(vec![(12, "0x1e".into())]));
    for (old, new) in [("1.5", "1"), ("-2", "2.0"), ("1.5", "1.5e3"), ("u8", "i8"), ("_3", "_4"), ("7", "")] {
        assert_eq!(after(old, new), None, "{new}");
    }
    assert_eq!(after("-2", "99999999999999999999"), None);
}
