//! Advice as a rule writes it, with byte ranges of the source. `finish` turns those into a quote and a cure.

use super::source::Source;
use sketchcade_engine::runtime::advice::{Advice, Cure, Place, Quote};
use std::ops::Range;

/// A cure is the corrected code that advice offers. A cure of more bytes than this is too long to help.
const LONGEST_CURE: usize = 600;

pub struct Draft {
    marked: Range<usize>,
    text: String,
    edits: Vec<(Range<usize>, String)>,
}

impl Draft {
    pub fn new(marked: Range<usize>, text: impl Into<String>) -> Draft {
        Draft { marked, text: text.into(), edits: Vec::new() }
    }

    /// Adds an edit to the cure.
    pub fn replace(mut self, bytes: Range<usize>, new: impl Into<String>) -> Draft {
        self.edits.push((bytes, new.into()));
        self
    }

    pub fn insert(self, byte: usize, new: impl Into<String>) -> Draft {
        self.replace(byte..byte, new)
    }

    /// Adds an edit that replaces the marked text with `new`.
    pub fn write(self, new: impl Into<String>) -> Draft {
        let marked = self.marked.clone();
        self.replace(marked, new)
    }

    pub fn finish(mut self, source: &Source) -> Advice {
        let start = self.marked.start;
        let column = source.text[source.line_around(start).start..start].chars().count() + 1;
        let place = Place { file: source.file.clone(), line: source.line_number(start), column };
        let quote = Quote::at(&source.text, place, source.text[self.marked.clone()].chars().count());
        let cure = self.cure(source);
        Advice {
            quote: quote.map(Box::new),
            text: self.text,
            cure: cure.map(Box::new),
            details: String::new(),
        }
    }

    fn cure(&mut self, source: &Source) -> Option<Cure> {
        self.edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        self.edits.dedup();
        let start = source.line_around(self.edits.first()?.0.start).start;
        let end = source.line_around(self.edits.last()?.0.end).end;
        let mut new = String::new();
        let mut copied = start;
        for (bytes, text) in &self.edits {
            new.extend([source.text.get(copied..bytes.start)?, text]);
            copied = bytes.end;
        }
        new += &source.text[copied..end];
        let old = source.text[start..end].to_string();
        let cure = Cure { file: source.file.clone(), line: source.line_number(start), old, new };
        (cure.new != cure.old && cure.new.len() <= LONGEST_CURE).then_some(cure)
    }
}
