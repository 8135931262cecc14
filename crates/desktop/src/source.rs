//! Writes new defaults into a sketch's `tweaks!` block, and changes no other byte.

use crate::quoting::for_shell;
use proc_macro2::{TokenStream, TokenTree};
use sketchcade_engine::Color;
use sketchcade_engine::game::tweak::parse_color;
use sketchcade_engine::session::description::TweakKind;
use sketchcade_engine::session::mirror::Mirror;
use sketchcade_engine::system::files::write_whole;
use std::ops::Range;
use std::path::Path;

/// One tweak's default to replace, with its old and new source text.
pub struct Change<'a> {
    pub name: &'a str,
    /// The text that the source is expected to have now.
    pub old: &'a str,
    pub new: String,
}

/// The tweaks that differ from the source, each with its index.
pub fn unsaved(mirror: &Mirror) -> Vec<(usize, String)> {
    let values = mirror.status.tweaks.iter().zip(&mirror.in_source).enumerate();
    values
        .filter(|(_, (value, (saved, _)))| *value != saved)
        .map(|(index, (value, _))| (index, value.clone()))
        .collect()
}

/// Saves every changed tweak or none, and returns a notice for the user.
pub fn save_tweaks(mirror: &mut Mirror) -> String {
    let description = &mirror.description;
    let unsaved = unsaved(mirror);
    let mut changes = Vec::new();
    let mut settings = String::new();
    for (index, value) in &unsaved {
        let tweak = &description.tweaks[*index];
        changes.push(Change {
            name: &tweak.name,
            old: &mirror.in_source[*index].1,
            new: spell(tweak.kind, value),
        });
        settings += &format!(" --set {}", for_shell(&format!("{}={value}", tweak.name)));
    }
    if let Err(cause) = save(&description.package, &description.file, &changes) {
        return format!("Nothing was saved: {cause}. To keep these values, run with{settings}");
    }
    let names: Vec<&str> = changes.iter().map(|change| change.name).collect();
    let notice = format!("Saved {} to {}", names.join(", "), description.file);
    for (index, value) in unsaved {
        mirror.in_source[index] = (value.clone(), spell(description.tweaks[index].kind, &value));
    }
    notice
}

/// Makes every change or none.
fn save(package: &str, file: &str, changes: &[Change]) -> Result<(), String> {
    // `file!()` is relative to the workspace, which is the package's folder or one above it.
    let mut places = Path::new(package).ancestors().map(|folder| folder.join(file));
    let path = places.find(|path| path.is_file()).ok_or(format!("{file} is not on this machine"))?;
    let text =
        std::fs::read_to_string(&path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    write_whole(&path, rewrite(&text, changes)?.as_bytes())
}

/// The Rust source for a value. A value that does not parse as its kind becomes a string literal, so it can
/// never inject code.
pub fn spell(kind: TweakKind, value: &str) -> String {
    let spelt = match kind {
        TweakKind::Number { .. } => value.parse::<f32>().ok().map(|number| format!("{number:?}")),
        TweakKind::Whole { .. } => value.parse::<i64>().ok().map(|number| number.to_string()),
        TweakKind::Switch => Some((value == "on").to_string()),
        TweakKind::Color => parse_color(value).map(|Color { red, green, blue, alpha }| match alpha {
            255 => format!("hex(0x{red:02X}{green:02X}{blue:02X})"),
            _ => format!("rgba({red}, {green}, {blue}, {alpha})"),
        }),
        TweakKind::Text => None,
    };
    spelt.unwrap_or_else(|| format!("{value:?}"))
}

/// The text with every change made.
pub fn rewrite(text: &str, changes: &[Change]) -> Result<String, String> {
    let code = text.trim_start_matches('\u{FEFF}');
    let tokens = code.parse().map_err(|_| "the source has an unclosed bracket or quote just now")?;
    let block = tweaks_block(tokens).ok_or("the source has no `tweaks!` block any more")?;
    let mut edits = Vec::new();
    for Change { name, old, new } in changes {
        let place = default_of(&block, name, old)
            .ok_or(format!("`{name}` was edited in the source after this sketch was built"))?;
        edits.push((place, new));
    }
    edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
    let mut result = text.to_string();
    let bom_length = text.len() - code.len();
    edits
        .iter()
        .for_each(|(place, new)| result.replace_range(place.start + bom_length..place.end + bom_length, new));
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

/// The byte range of `name`'s default in the source, if it still reads as `expected`.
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
