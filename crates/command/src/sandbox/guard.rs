//! Refuses or rewrites whatever in a source file could make the compiler or the linker read another file.
//!
//! A macro can rearrange tokens, but in stable Rust it cannot make a new identifier. So each rule is about a
//! word. Some words may appear nowhere. Others may appear only outside macros, where the tokens next to them
//! are certain.

use proc_macro2::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};
use std::ops::Range;

const FORBIDDEN_WORDS: [&str; 12] = [
    // `include_str!("name")` and `include_bytes!("name")` are replaced before this list is looked at.
    "include",
    "include_str",
    "include_bytes",
    "debugger_visualizer",
    "asm",
    "global_asm",
    "naked_asm",
    // These reach the linker, which reads a file for any argument that begins with `@`.
    "export_name",
    "link_section",
    "no_mangle",
    // Unstable ways to make a word, or a macro that has no `!`.
    "concat_idents",
    "macro",
];

/// `#[path]` needs `mod`, `#[link]` needs `extern`, and `#[serde]` turns strings into code.
const FORBIDDEN_IN_MACROS: [&str; 3] = ["mod", "extern", "serde"];

const DEEPEST: usize = 200;

/// The reason for refusing a text that cannot be split into Rust's tokens.
pub const NOT_TOKENS: &str = "a bracket or a quote here has no partner, or a character is not Rust's";

#[derive(Debug)]
pub struct Refusal {
    pub line: usize,
    pub reason: String,
}

/// Gives the bytes of the file with this name, or the reason why not.
pub type Include<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// Returns the text to compile. Every line keeps its number.
pub fn rewrite(text: &str, include: &mut Include) -> Result<String, Refusal> {
    let text = text.trim_start_matches('\u{FEFF}');
    // rustc skips a shebang or front matter without tokenising it, so it might see different tokens from the
    // guard.
    if text.starts_with("#!") && !text.starts_with("#![") || text.trim_start().starts_with('-') {
        return Err(Refusal { line: 1, reason: "a hand-in must begin with Rust code or a comment".into() });
    }
    let tokens = text.parse::<TokenStream>().map_err(|error| refusal(error.span(), NOT_TOKENS.into()))?;
    let mut guard = Guard { text, include, edits: Vec::new(), import: Import::None };
    guard.read(tokens, false, 0)?;

    let mut rewritten = String::new();
    let mut copied = 0;
    for (range, new) in guard.edits {
        rewritten.extend([&text[copied..range.start], &new]);
        copied = range.end;
    }
    Ok(rewritten + &text[copied..])
}

fn refusal(span: Span, reason: String) -> Refusal {
    Refusal { line: span.start().line.max(1), reason }
}

struct Guard<'a, 'b> {
    text: &'a str,
    include: &'a mut Include<'b>,
    /// The replacements to make in `text`, in order of position.
    edits: Vec<(Range<usize>, String)>,
    import: Import,
}

/// What the `use` line that is being read has named so far.
#[derive(Clone, Copy, PartialEq)]
enum Import {
    None,
    Other,
    Thread,
}

impl Guard<'_, '_> {
    fn read(&mut self, tokens: TokenStream, is_in_macro: bool, depth: usize) -> Result<(), Refusal> {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            let refuse = |reason| refusal(token.span(), reason);
            if self.replace_include(&tokens[index..]).map_err(refuse)? {
                index += 3;
                continue;
            }
            self.import = match &*word(token) {
                "use" => Import::Other,
                "thread" if self.import == Import::Other => Import::Thread,
                _ if is_sign(token, ';') => Import::None,
                _ => self.import,
            };
            match token {
                // In WebAssembly `sleep` panics, but `park_timeout` returns at once. An answer that sleeps
                // may still be right.
                TokenTree::Ident(name) if is_call_of_sleep(before, token, after) => {
                    self.edits.push((name.span().byte_range(), "park_timeout".into()));
                }
                TokenTree::Ident(name) if self.import == Import::Thread && name == "sleep" => {
                    let is_renamed = after.first().is_some_and(|next| word(next) == "as");
                    let import = if is_renamed { "park_timeout" } else { "park_timeout as sleep" };
                    self.edits.push((name.span().byte_range(), import.into()));
                }
                TokenTree::Ident(_) => check_word(&word(token), after, is_in_macro).map_err(refuse)?,
                TokenTree::Literal(literal) => self.set_apart(literal),
                TokenTree::Punct(_) => {}
                TokenTree::Group(_) if depth == DEEPEST => {
                    return Err(refuse("the brackets lie too deep".into()));
                }
                TokenTree::Group(group) => {
                    check_group(group, before).map_err(refuse)?;
                    // `name!(..)` or `macro_rules! name {..}`. It does no harm that `if !done {..}` counts.
                    let is_macro = before.iter().rev().take(2).any(|token| is_sign(token, '!'));
                    self.read(group.stream(), is_in_macro || is_macro, depth + 1)?;
                }
            }
            index += 1;
        }
        Ok(())
    }

    /// If `tokens` begin with `include_str!(..)` or `include_bytes!(..)`, replaces those three tokens with
    /// the file's content and returns true.
    fn replace_include(&mut self, tokens: &[TokenTree]) -> Result<bool, String> {
        let [name, bang, TokenTree::Group(group), ..] = tokens else { return Ok(false) };
        if !is_sign(bang, '!') || !["include_str", "include_bytes"].contains(&&*word(name)) {
            return Ok(false);
        }
        let arguments: Vec<TokenTree> =
            group.stream().into_iter().filter(|token| !is_sign(token, ',')).collect();
        let [argument] = &arguments[..] else { return Ok(false) };
        let Some(file) = string(argument) else { return Ok(false) };
        let bytes = (self.include)(&file)?;
        let literal = match &*word(name) {
            "include_str" => Literal::string(&String::from_utf8_lossy(&bytes)),
            _ => Literal::byte_string(&bytes),
        };
        let range = name.span().byte_range().start..group.span().byte_range().end;
        let lines = "\n".repeat(self.text[range.clone()].matches('\n').count());
        self.edits.push((range, format!(" {literal} {lines}")));
        Ok(true)
    }

    /// Puts a space before a quoted literal, so that rustc cannot disagree with the guard about where it
    /// begins and ends.
    fn set_apart(&mut self, literal: &Literal) {
        let range = literal.span().byte_range();
        let is_apart = self.text[..range.start].ends_with([' ', '\n', '\t', '(', '[', '{', ',', '=', ':']);
        if !is_apart && self.text[range.clone()].contains(['"', '\'']) {
            self.edits.push((range.start..range.start, " ".into()));
        }
    }
}

fn is_call_of_sleep(before: &[TokenTree], name: &TokenTree, after: &[TokenTree]) -> bool {
    let is_in_thread =
        matches!(before, [.., module, _, colon] if is_sign(colon, ':') && word(module) == "thread");
    is_in_thread && word(name) == "sleep" && matches!(after, [TokenTree::Group(_), ..])
}

fn check_word(name: &str, after: &[TokenTree], is_in_macro: bool) -> Result<(), String> {
    match (name, after.first()) {
        ("include_str" | "include_bytes", _) => {
            Err(format!("in a hand-in, `{name}!` takes only the plain name of a file, in quotes"))
        }
        _ if FORBIDDEN_WORDS.contains(&name) => {
            Err(format!("a hand-in cannot use the word `{name}` in its code"))
        }
        _ if is_in_macro && FORBIDDEN_IN_MACROS.contains(&name) => {
            Err(format!("a hand-in cannot use `{name}` inside a macro"))
        }
        ("extern", next) if next.is_none_or(|next| word(next) != "crate") => {
            Err("a hand-in cannot use `extern`".into())
        }
        ("serde", Some(TokenTree::Group(group))) if any_token(group, &could_be_code) => {
            Err("in a hand-in, the texts in `#[serde(..)]` cannot hold `!`, `#` or `{`".into())
        }
        _ => Ok(()),
    }
}

fn could_be_code(token: &TokenTree) -> bool {
    match token {
        TokenTree::Literal(_) => string(token).is_none_or(|text| text.contains(['!', '#', '{'])),
        _ => is_sign(token, '!'),
    }
}

fn check_group(group: &Group, before: &[TokenTree]) -> Result<(), String> {
    let follows = |sign| before.last().is_some_and(|last| is_sign(last, sign));
    let is_inner_attribute = matches!(before, [.., hash, bang] if is_sign(hash, '#') && is_sign(bang, '!'));
    let has = |name: &str| any_token(group, &|token| word(token) == name);
    if follows('$') && group.delimiter() == Delimiter::Brace || is_inner_attribute && has("feature") {
        return Err("a hand-in cannot use unstable Rust".into());
    }
    if (follows('#') || is_inner_attribute) && has("path") && !is_path_downwards(group) {
        return Err(
            "in a hand-in, `#[path]` takes only a plain name, in this file's folder or below it".into()
        );
    }
    Ok(())
}

/// Is it `path = "name"`, with a name that cannot lead upwards on any system?
fn is_path_downwards(attribute: &Group) -> bool {
    let tokens: Vec<TokenTree> = attribute.stream().into_iter().collect();
    let [_, _, name] = &tokens[..] else { return false };
    let is_plain = |part: &str| {
        part.starts_with(|first: char| first.is_alphanumeric() || first == '_')
            && part.chars().all(|letter| letter.is_alphanumeric() || "_-. ".contains(letter))
    };
    string(name).is_some_and(|name| name.trim_start_matches("./").split('/').all(is_plain))
}

/// Does any token in `group`, at any depth, pass `test`?
fn any_token(group: &Group, test: &dyn Fn(&TokenTree) -> bool) -> bool {
    let mut waiting = vec![group.stream()];
    while let Some(tokens) = waiting.pop() {
        for token in tokens {
            match token {
                TokenTree::Group(group) => waiting.push(group.stream()),
                _ if test(&token) => return true,
                _ => {}
            }
        }
    }
    false
}

/// An identifier's name, or an empty string for any other token. `r#name` is the same word as `name`.
fn word(token: &TokenTree) -> String {
    match token {
        TokenTree::Ident(name) => name.to_string().trim_start_matches("r#").into(),
        _ => String::new(),
    }
}

fn is_sign(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == sign)
}

fn string(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    Some(litrs::StringLit::parse(literal.to_string()).ok()?.value().into())
}
