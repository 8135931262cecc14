//! Writes new defaults into a sketch's `tweaks!` block, and changes no other byte.

use super::files::write_whole;
use crate::kit::color::Color;
use crate::tick::tweak::{Declaration, Value};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// One default to replace.
pub struct Change<'a> {
    pub name: &'a str,
    /// How the source is believed to spell it now.
    pub old: &'a str,
    pub new: Value,
}

/// Makes every change or none, and returns the file.
pub fn save(declaration: &Declaration, changes: &[Change]) -> Result<PathBuf, String> {
    // `file!()` counts from the workspace, which is the package's folder or one above it.
    let mut places = Path::new(declaration.package).ancestors().map(|folder| folder.join(declaration.file));
    let path =
        places.find(|path| path.is_file()).ok_or(format!("{} is not on this machine", declaration.file))?;
    let text =
        std::fs::read_to_string(&path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    write_whole(&path, rewrite(&text, changes)?.as_bytes())?;
    Ok(path)
}

/// The Rust for a value.
pub fn spell(value: Value) -> String {
    match value {
        Value::Number(number) => format!("{number:?}"),
        Value::Whole(number) => number.to_string(),
        Value::Switch(on) => on.to_string(),
        Value::Color(Color { red, green, blue, alpha: 255 }) => {
            format!("hex(0x{red:02X}{green:02X}{blue:02X})")
        }
        Value::Color(Color { red, green, blue, alpha }) => format!("rgba({red}, {green}, {blue}, {alpha})"),
        Value::Text(text) => format!("{text:?}"),
    }
}

fn rewrite(text: &str, changes: &[Change]) -> Result<String, String> {
    let code = text.trim_start_matches('\u{FEFF}');
    let tokens = code.parse().map_err(|_| "the source has an unclosed bracket or quote just now")?;
    let block = tweaks_block(tokens).ok_or("the source has no `tweaks!` block any more")?;
    let mut edits = Vec::new();
    for Change { name, old, new } in changes {
        let place = default_of(&block, name, old)
            .ok_or(format!("`{name}` was edited in the source after this sketch was built"))?;
        edits.push((place, spell(*new)));
    }
    edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
    let (mut result, mark) = (text.to_string(), text.len() - code.len());
    edits.iter().for_each(|(place, new)| result.replace_range(place.start + mark..place.end + mark, new));
    Ok(result)
}

fn tweaks_block(tokens: TokenStream) -> Option<Vec<TokenTree>> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    tokens.windows(3).find_map(|three| match three {
        [TokenTree::Ident(name), bang, TokenTree::Group(block)] if name == "tweaks" && is_mark(bang, '!') => {
            Some(block.stream().into_iter().collect())
        }
        _ => None,
    })
}

/// The bytes of `name`'s default, if it still reads as `expected`.
fn default_of(block: &[TokenTree], name: &str, expected: &str) -> Option<Range<usize>> {
    let is_named = |pair: &[TokenTree]| {
        matches!(&pair[0], TokenTree::Ident(found) if found == name) && is_mark(&pair[1], ':')
    };
    let line = block.split(|token| is_mark(token, ';')).find(|line| line.windows(2).any(is_named))?;
    let after_equals = &line[line.iter().position(|token| is_mark(token, '='))? + 1..];
    let default = after_equals.split(|token| is_mark(token, ',')).next()?;
    let is_unchanged = words(default.iter().cloned()) == words(expected.parse::<TokenStream>().ok()?);
    is_unchanged
        .then_some(default.first()?.span().byte_range().start..default.last()?.span().byte_range().end)
}

/// Tokens without their spacing.
fn words(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<String> {
    let flatten = |token| match token {
        TokenTree::Group(group) => words(group.stream()),
        other => vec![other.to_string().replace("\r\n", "\n")],
    };
    tokens.into_iter().flat_map(flatten).collect()
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}

#[cfg(test)]
#[path = "source_tests.rs"]
mod tests;
