//! Writes new defaults into a sketch's `tweaks!` blocks, and dragged numbers into its code. No other byte
//! changes.

use crate::quoting::for_shell;
use proc_macro2::{TokenStream, TokenTree};
use sketchcade_engine::Color;
use sketchcade_engine::game::tweak::{last_word, parse_color, parse_point};
use sketchcade_engine::session::description::{TweakInfo, TweakKind};
use sketchcade_engine::session::mirror::Mirror;
use sketchcade_engine::session::numbers::Texts;
use sketchcade_engine::system::files::write_whole;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

/// One tweak's default to replace, with its old and new source text.
#[derive(Clone)]
pub struct Change<'a> {
    pub file: &'a str,
    pub name: &'a str,
    /// The text that the source is expected to have now.
    pub old: &'a str,
    pub new: String,
}

impl<'a> Change<'a> {
    /// `value` is written as in the panel or after `--set`, and not as Rust source.
    pub fn of(tweak: &'a TweakInfo, old: &'a str, value: &str) -> Change<'a> {
        let new = spell(tweak.kind, &tweak.choices, value);
        Change { file: &tweak.file, name: last_word(&tweak.name), old, new }
    }
}

/// The changes of each file.
pub fn by_file<'a>(changes: &[Change<'a>]) -> BTreeMap<&'a str, Vec<Change<'a>>> {
    let mut files: BTreeMap<&str, Vec<Change>> = BTreeMap::new();
    changes.iter().for_each(|change| files.entry(change.file).or_default().push(change.clone()));
    files
}

/// The tweaks that differ from the source, each with its index.
pub fn unsaved(mirror: &Mirror) -> Vec<(usize, String)> {
    let values = mirror.status.tweaks.iter().zip(&mirror.in_source).enumerate();
    values
        .filter(|(_, (value, (saved, _)))| *value != saved)
        .map(|(index, (value, _))| (index, value.clone()))
        .collect()
}

/// The name of each file whose numbers have been dragged, with its text in `saved` and its text now.
pub fn dragged<'a>(mirror: &'a Mirror, saved: &'a Texts) -> Vec<[&'a str; 3]> {
    let mut files = Vec::new();
    for (name, old) in saved {
        let now = mirror.numbers.now.iter().find(|file| file.name == *name && file.text != *old);
        files.extend(now.filter(|now| now.renumbered(old).is_some()).map(|now| [&name[..], old, &now.text]));
    }
    files
}

/// The files whose numbers have been dragged in the panel. Each has its text on the disk, and its text now.
#[derive(Default)]
pub struct Drags(BTreeMap<String, [String; 2]>);

impl Drags {
    pub fn note(&mut self, saved: &Texts, file: &str, now: &str) {
        if let Some((_, old)) = saved.iter().find(|(name, _)| name == file) {
            self.0.insert(file.into(), [old.clone(), now.into()]);
        }
    }

    /// `saved`, with the dragged numbers of each file that has not been edited since.
    pub fn over(&mut self, saved: &Texts) -> Texts {
        self.0.retain(|file, [old, _]| saved.iter().any(|(name, text)| name == file && text == old));
        let latest = |(name, text): &(String, String)| self.0.get(name).map_or(text, |[_, now]| now).clone();
        saved.iter().map(|file| (file.0.clone(), latest(file))).collect()
    }
}

/// Saves every changed tweak and number or none, and returns a notice for the user. `saved` has the files as
/// `watch` last read them, and `project` is its folder.
pub fn save_to_source(mirror: &mut Mirror, saved: &Texts, project: Option<&Path>) -> String {
    let description = &mirror.description;
    let unsaved = unsaved(mirror);
    let mut changes = Vec::new();
    let mut settings = String::new();
    for (index, value) in &unsaved {
        let tweak = &description.tweaks[*index];
        changes.push(Change::of(tweak, &mirror.in_source[*index].1, value));
        settings += &format!(" --set {}", for_shell(&format!("{}={value}", tweak.name)));
    }
    let dragged = dragged(mirror, saved);
    let files = match save(project.unwrap_or(Path::new(&description.package)), &changes, &dragged) {
        Ok(files) => files,
        Err(cause) if settings.is_empty() => return format!("Nothing was saved: {cause}."),
        Err(cause) => return format!("Nothing was saved: {cause}. To keep these values, run with{settings}"),
    };
    let names: Vec<&str> = changes.iter().map(|change| change.name).collect();
    let saved = match (names.is_empty(), dragged.is_empty()) {
        (true, _) => "the numbers".into(),
        (false, true) => names.join(", "),
        (false, false) => names.join(", ") + " and the numbers",
    };
    let notice = format!("Saved {saved} to {}", files.join(" and "));
    let spellings: Vec<String> = changes.into_iter().map(|change| change.new).collect();
    for ((index, value), spelling) in unsaved.into_iter().zip(spellings) {
        mirror.in_source[index] = (value, spelling);
    }
    notice
}

/// Makes every change or none, and returns the names of the files.
fn save(package: &Path, changes: &[Change], dragged: &[[&str; 3]]) -> Result<Vec<String>, String> {
    let open = |file: &str| {
        // `file!()` is relative to the workspace, which is the package's folder or one above it.
        let mut places = package.ancestors().map(|folder| folder.join(file));
        let path = places.find(|path| path.is_file()).ok_or(format!("{file} is not on this machine"))?;
        let text = std::fs::read_to_string(&path)
            .map_err(|cause| format!("cannot read {}: {cause}", path.display()));
        text.map(|text| (path, text))
    };
    let mut edited = BTreeMap::new();
    for &[file, old, new] in dragged {
        let (path, text) = open(file)?;
        if text != old {
            return Err(format!("{file} has been edited meanwhile"));
        }
        edited.insert(file.to_string(), (path, new.to_string()));
    }
    for (file, changes) in by_file(changes) {
        let name = file.replace('\\', "/");
        let (path, text) = edited.remove(&name).map_or_else(|| open(file), Ok)?;
        edited.insert(name, (path, rewrite(&text, &changes)?));
    }
    edited.values().try_for_each(|(path, text)| write_whole(path, text.as_bytes()))?;
    Ok(edited.into_keys().collect())
}

/// The Rust source for a value. A value that does not parse as its kind becomes a string literal, so it can
/// never inject code.
fn spell(kind: TweakKind, choices: &[String], value: &str) -> String {
    let is_path =
        |path: &&String| path.chars().all(|letter| letter.is_alphanumeric() || "_: ".contains(letter));
    let spelt = match kind {
        TweakKind::Number { .. } => value.parse::<f32>().ok().map(|number| format!("{number:?}")),
        TweakKind::Whole { .. } => value.parse::<i64>().ok().map(|number| number.to_string()),
        TweakKind::Switch => Some((value == "on").to_string()),
        TweakKind::Color => parse_color(value).map(|Color { red, green, blue, alpha }| match alpha {
            255 => format!("hex(0x{red:02X}{green:02X}{blue:02X})"),
            _ => format!("rgba({red}, {green}, {blue}, {alpha})"),
        }),
        TweakKind::Point => parse_point(value).map(|point| format!("vec2({:?}, {:?})", point.x, point.y)),
        TweakKind::Choice => choices.iter().filter(is_path).find(|path| last_word(path) == value).cloned(),
        TweakKind::Text => None,
    };
    spelt.unwrap_or_else(|| format!("{value:?}"))
}

/// The text with every change made.
pub fn rewrite(text: &str, changes: &[Change]) -> Result<String, String> {
    let code = text.trim_start_matches('\u{FEFF}');
    let tokens = code.parse().map_err(|_| "the source has an unclosed bracket or quote just now")?;
    let lines = tweak_lines(tokens);
    let mut edits = Vec::new();
    for Change { name, old, new, .. } in changes {
        let place = default_of(&lines, name, old)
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

/// The tokens of all the file's `tweaks!` blocks, also of those in a `mod`.
fn tweak_lines(tokens: TokenStream) -> Vec<TokenTree> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let lines_in = |three: &[TokenTree]| match three {
        [TokenTree::Ident(name), bang, TokenTree::Group(block)] if name == "tweaks" && is_mark(bang, '!') => {
            block.stream().into_iter().collect()
        }
        [TokenTree::Ident(keyword), _, TokenTree::Group(body)] if keyword == "mod" => {
            tweak_lines(body.stream())
        }
        _ => Vec::new(),
    };
    tokens.windows(3).flat_map(lines_in).collect()
}

/// The byte range of `name`'s default in the source, if it still reads as `expected`.
fn default_of(block: &[TokenTree], name: &str, expected: &str) -> Option<Range<usize>> {
    let is_named = |pair: &[TokenTree]| {
        matches!(&pair[0], TokenTree::Ident(found) if found == name) && is_mark(&pair[1], ':')
    };
    let mut named = block.split(|token| is_mark(token, ';')).filter(|line| line.windows(2).any(is_named));
    // Two modules of one file may each have a tweak of this name.
    let line = named.next().filter(|_| named.next().is_none())?;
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
