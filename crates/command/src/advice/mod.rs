//! Puts a student's mistake into our own words.
//!
//! The rules go by rustc's codes and spans, by the names that it puts between backticks, and by the source.
//! They never read its English, which changes between releases. A rule that is not sure says nothing, and
//! rustc's own message is shown.

mod borrowing;
mod calls;
mod draft;
mod habits;
mod members;
mod names;
mod our_calls;
mod problem;
mod quiet;
pub mod source;
mod types;
mod typing;
pub mod vocabulary;

use draft::Draft;
use problem::Problem;
pub use problem::{Diagnostic, ReadSource};
pub use sketchcade_engine::runtime::advice::Advice;
use source::Source;

/// The rules are tried in this order, and the first that gives advice wins.
const RULES: [fn(&Problem) -> Option<Draft>; 7] = [
    typing::explain_characters,
    habits::explain,
    typing::explain_punctuation,
    names::explain,
    calls::explain,
    types::explain,
    borrowing::explain,
];

/// The advice for one of the compiler's errors.
pub fn for_error(error: &Diagnostic, read: &ReadSource) -> Advice {
    let Some(source) = error.source(read) else { return error.in_a_line().into() };
    let problem = Problem::new(error, &source);
    let draft = RULES.iter().find_map(|rule| rule(&problem)).unwrap_or_else(|| problem.in_rustcs_words());
    draft.finish(&source)
}

/// A likely mistake in a sketch that compiles. `assets` are the names that it can load.
pub fn hint(file: &str, warnings: &[Diagnostic], assets: &[String], read: &ReadSource) -> Option<Advice> {
    let of_warning = |warning: &Diagnostic| {
        let source = warning.source(read)?;
        Some(quiet::explain_warning(&Problem::new(warning, &source))?.finish(&source))
    };
    warnings.iter().find_map(of_warning).or_else(|| {
        let source = Source::new(file, &read(file)?);
        Some(quiet::search(&source, assets)?.finish(&source))
    })
}
