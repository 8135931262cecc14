//! A mistake in a sprite, a map or a tune that is typed as text.

use super::advice::Place;
use serde::{Deserialize, Serialize};

/// A message, and the line of the typed text that it is about. A shell that has the source shows that line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Typo {
    /// What is wrong, in plain words.
    pub message: String,
    /// The whole text, and the number of the line in it, from 1.
    line: Option<(String, usize)>,
}

impl Typo {
    /// A mistake in the line of `text` that has this `number`. The first line is 1.
    pub fn new(text: &str, number: usize, message: String) -> Typo {
        Typo { message, line: Some((text.into(), number)) }
    }

    /// Where the line is in this source file. `None` unless the file has the text just as it is, with no escapes.
    pub(crate) fn place_in(&self, file: &str, source: &str) -> Option<Place> {
        let (text, number) = self.line.as_ref()?;
        // The compiler drops these from a string.
        let source = source.replace('\r', "");
        let lines_in = |text: &str| text.matches('\n').count();
        let blank_lines = lines_in(text) - lines_in(text.trim_start());
        let is_whole_string = |start: &usize| {
            let before = source[..*start].trim_end().trim_end_matches('\\');
            before.ends_with('"') && source[start + text.trim().len()..].trim_start().starts_with('"')
        };
        let start = source.match_indices(text.trim()).map(|(start, _)| start).find(is_whole_string)?;
        let line = (lines_in(&source[..start]) + number).checked_sub(blank_lines)?;
        let indent =
            source.lines().nth(line.checked_sub(1)?)?.chars().take_while(|sign| sign.is_whitespace());
        Some(Place { file: file.into(), line, column: indent.count() + 1 })
    }
}

/// For a mistake that is in no one line.
impl From<String> for Typo {
    fn from(message: String) -> Typo {
        Typo { message, line: None }
    }
}

#[test]
fn a_typed_line_is_found_in_its_source_however_the_string_begins() {
    let line_of = |text: &str, number, source: &str| {
        Typo::new(text, number, String::new())
            .place_in("main.rs", source)
            .map(|place| (place.line, place.column))
    };
    let longer = "const A: &str = \"\n  rr\n  rr\";\n";
    let source = format!("{longer}const B: &str = \"\n  rr\n  r\n\";\n");
    assert_eq!(line_of("rr\n  r", 2, &source), Some((6, 3)));
    assert_eq!(line_of("\n  rr\n  r\n", 3, &source.replace('\n', "\r\n")), Some((6, 3)));
    assert_eq!(line_of("rr\n r", 2, "sprite(\"\\\n rr\n r\")"), Some((3, 2)));
    assert_eq!(line_of("rr\nr", 2, "sprite(\"rr\\nr\")"), None);
}
