//! One of the compiler's messages, and its place in the student's source.

use super::draft::Draft;
use super::source::{Function, Source};
use serde::Deserialize;
use sketchcade_engine::runtime::live::own_column;
use std::ops::Range;

/// Gives the text of a file, by the name that the compiler has for it.
pub type ReadSource<'a> = dyn Fn(&str) -> Option<String> + 'a;

/// One compiler message, as rustc writes it in JSON.
#[derive(Deserialize)]
pub struct Diagnostic {
    pub level: String,
    pub rendered: Option<String>,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    line_end: usize,
    column_start: usize,
    column_end: usize,
    is_primary: bool,
    label: Option<String>,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
    macro_decl_name: String,
}

impl Span {
    /// An error inside a macro belongs to the line that used the macro.
    fn outside_macros(&self) -> &Span {
        // rustc counts `for` and `?` as expansions too, but their spans are in the student's own code.
        let of_macro = self.expansion.as_ref().filter(|expansion| !expansion.macro_decl_name.contains(' '));
        of_macro.map_or(self, |expansion| expansion.span.outside_macros())
    }

    fn bytes_in(&self, source: &Source) -> Option<Range<usize>> {
        let span = self.outside_macros();
        let start = source.byte_at(span.line_start, own_column(span.column_start));
        (span.file_name == source.file)
            .then(|| start..source.byte_at(span.line_end, own_column(span.column_end)).max(start))
    }
}

impl Diagnostic {
    /// Such as `E0308` or `dead_code`. A syntax error has none.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    /// The files that the message's spans point at.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.spans.iter().map(|span| &span.outside_macros().file_name[..])
    }

    fn primary(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }

    pub(super) fn source(&self, read: &ReadSource) -> Option<Source> {
        let file = &self.primary()?.outside_macros().file_name;
        Some(Source::new(file, &read(file)?))
    }

    /// In rustc's words, for when the source cannot be read.
    pub fn in_a_line(&self) -> String {
        match self.primary().map(Span::outside_macros) {
            Some(span) => format!("{}:{}: {}", span.file_name, span.line_start, self.message),
            None => self.message.clone(),
        }
    }
}

/// A part of the source that rustc has labelled.
pub struct Label {
    pub tokens: Range<usize>,
    /// What the label has between backticks. In a mismatch, the first is the type that is needed.
    pub names: Vec<String>,
}

pub struct Problem<'a> {
    pub source: &'a Source,
    pub code: &'a str,
    /// What rustc points at.
    pub bytes: Range<usize>,
    pub tokens: Range<usize>,
    /// The tokens of the line on which `bytes` begins.
    pub line: Range<usize>,
    /// What the message has between backticks.
    pub names: Vec<String>,
    /// The label of the primary span comes first.
    pub labels: Vec<Label>,
    /// The edits of rustc's first suggestion.
    pub suggestion: Vec<(Range<usize>, String)>,
    pub is_suggestion_certain: bool,
    diagnostic: &'a Diagnostic,
}

impl<'a> Problem<'a> {
    pub fn new(diagnostic: &'a Diagnostic, source: &'a Source) -> Problem<'a> {
        let bytes = diagnostic.primary().and_then(|span| span.bytes_in(source)).unwrap_or_default();
        let mut spans: Vec<&Span> = diagnostic.spans.iter().collect();
        spans.sort_by_key(|span| !span.is_primary);
        spans.extend(diagnostic.children.iter().flat_map(|child| &child.spans));
        let label = |span: &Span| {
            let names = between_backticks(span.label.as_ref()?);
            Some(Label { tokens: source.tokens_in(&span.bytes_in(source)?), names })
        };
        let suggests =
            |child: &&Diagnostic| child.spans.iter().any(|span| span.suggested_replacement.is_some());
        let suggested = diagnostic.children.iter().find(suggests).map_or(&[][..], |child| &child.spans);
        let edit = |span: &Span| Some((span.bytes_in(source)?, span.suggested_replacement.clone()?));
        let is_certain = |span: &Span| {
            span.suggestion_applicability.as_deref() == Some("MachineApplicable") && span.expansion.is_none()
        };
        Problem {
            source,
            code: diagnostic.code(),
            tokens: source.tokens_in(&bytes),
            line: source.tokens_in(&source.line_around(bytes.start)),
            bytes,
            names: between_backticks(&diagnostic.message),
            labels: spans.into_iter().filter_map(label).collect(),
            suggestion: suggested.iter().map(edit).collect::<Option<_>>().unwrap_or_default(),
            is_suggestion_certain: suggested.iter().all(is_certain),
            diagnostic,
        }
    }

    /// The first token that rustc points at.
    pub fn at(&self) -> usize {
        self.tokens.start
    }

    pub fn word(&self) -> &'a str {
        self.source.word(self.at())
    }

    pub fn name(&self, index: usize) -> &str {
        self.names.get(index).map_or("", String::as_str)
    }

    pub fn function(&self) -> Option<Function<'a>> {
        self.source.function_around(self.at())
    }

    /// Does the function that the problem is in have this parameter?
    pub fn can_use(&self, parameter: &str) -> bool {
        self.function().is_some_and(|function| function.has(self.source, parameter))
    }

    /// Advice that marks what rustc points at.
    pub fn say(&self, text: impl Into<String>) -> Draft {
        Draft::new(self.bytes.clone(), text)
    }

    /// Advice that marks these tokens.
    pub fn say_of(&self, tokens: Range<usize>, text: impl Into<String>) -> Draft {
        Draft::new(self.source.bytes_of(&tokens), text)
    }

    /// Makes rustc's suggestion the cure.
    pub fn as_suggested(&self, draft: Draft) -> Draft {
        self.suggestion.iter().fold(draft, |draft, (bytes, new)| draft.replace(bytes.clone(), new))
    }

    /// Does the suggestion put exactly this text somewhere?
    pub fn suggests(&self, text: &str) -> bool {
        matches!(&self.suggestion[..], [(_, new)] if new.trim() == text)
    }

    pub fn in_rustcs_words(&self) -> Draft {
        let message = &self.diagnostic.message;
        let label = self.diagnostic.primary().and_then(|span| span.label.as_ref());
        let draft = self.say(match label.filter(|label| !message.contains(*label)) {
            Some(label) => format!("Rust says: {message}: {label}."),
            None => format!("Rust says: {message}."),
        });
        if self.is_suggestion_certain { self.as_suggested(draft) } else { draft }
    }
}

/// The names between backticks in `text`. A path is cut to its last part, as a student never writes
/// `sketchcade::Canvas`.
fn between_backticks(text: &str) -> Vec<String> {
    let without_path = |name: &str| {
        let (signs, path) =
            name.split_at(name.len() - name.trim_start_matches("&mut ").trim_start_matches('&').len());
        let is_path = path.starts_with(char::is_lowercase) && !path.contains(['<', ' ', '(']);
        format!("{signs}{}", path.rsplit("::").next().filter(|_| is_path).unwrap_or(path))
    };
    text.replace("sketchcade::", "").split('`').skip(1).step_by(2).map(without_path).collect()
}
