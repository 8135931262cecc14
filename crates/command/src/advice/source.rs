//! A source file as a list of tokens. It takes any text, since most files that come here do not compile.

use rustc_lexer::{LiteralKind, TokenKind as Lexed};
use std::ops::Range;

/// Operators of several characters that count as one token. Some come from other languages.
const LONG_SIGNS: &str = "== != <= >= && || += -= *= /= %= :: -> => .. ..= ++ -- ** === !== <> =<";

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Word,
    Whole,
    Decimal,
    Text,
    Letter,
    Sign,
}

struct Token {
    kind: TokenKind,
    bytes: Range<usize>,
    /// For a bracket, the index of the matching bracket.
    partner: Option<usize>,
    /// The innermost bracket that is open here.
    within: Option<usize>,
}

/// Methods take the index of a token. An index outside the file reads as an empty word, so callers need no
/// bounds checks.
pub struct Source {
    pub file: String,
    /// Its lines end in `\n` alone.
    pub text: String,
    tokens: Vec<Token>,
}

/// One of the student's functions.
pub struct Function<'a> {
    pub name: &'a str,
    pub is_const: bool,
    /// The token of each parameter's name.
    pub parameters: Vec<usize>,
    /// Its tokens, from `{` to `}`.
    pub body: Range<usize>,
}

impl Source {
    pub fn new(file: &str, text: &str) -> Source {
        let text = text.replace("\r\n", "\n");
        let mut tokens: Vec<Token> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        let mut end = 0;
        for token in rustc_lexer::tokenize(&text) {
            let bytes = end..end + token.len;
            end = bytes.end;
            let Some(kind) = kind_of(token.kind) else { continue };
            if let Some(last) = tokens.last_mut()
                && kind == TokenKind::Sign
                && LONG_SIGNS.split(' ').any(|sign| sign == &text[last.bytes.start..end])
            {
                last.bytes.end = end;
                continue;
            }
            let index = tokens.len();
            let word = &text[bytes.clone()];
            let partner = if matches!(word, ")" | "]" | "}") { open.pop() } else { None };
            if let Some(partner) = partner {
                tokens[partner].partner = Some(index);
            }
            tokens.push(Token { kind, bytes, partner, within: open.last().copied() });
            if matches!(word, "(" | "[" | "{") {
                open.push(index);
            }
        }
        Source { file: file.into(), text, tokens }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    pub fn word(&self, index: usize) -> &str {
        &self.text[self.bytes(index)]
    }

    /// The token that comes `back` tokens before this one.
    pub fn before(&self, index: usize, back: usize) -> &str {
        self.word(index.wrapping_sub(back))
    }

    pub fn kind(&self, index: usize) -> TokenKind {
        self.tokens.get(index).map_or(TokenKind::Sign, |token| token.kind)
    }

    pub fn is_number(&self, index: usize) -> bool {
        matches!(self.kind(index), TokenKind::Whole | TokenKind::Decimal)
    }

    pub fn bytes(&self, index: usize) -> Range<usize> {
        self.tokens.get(index).map_or(self.text.len()..self.text.len(), |token| token.bytes.clone())
    }

    pub fn bytes_of(&self, tokens: &Range<usize>) -> Range<usize> {
        let start = self.bytes(tokens.start).start;
        start..if tokens.is_empty() { start } else { self.bytes(tokens.end - 1).end }
    }

    pub fn text_of(&self, tokens: &Range<usize>) -> &str {
        &self.text[self.bytes_of(tokens)]
    }

    pub fn tokens_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let first = self.tokens.partition_point(|token| token.bytes.end <= bytes.start);
        first..self.tokens.partition_point(|token| token.bytes.start < bytes.end).max(first)
    }

    /// Do these words, with spaces between them, begin at this token? `_` is any token.
    pub fn reads(&self, index: usize, words: &str) -> bool {
        words
            .split(' ')
            .zip(0..)
            .all(|(word, ahead)| word == "_" || self.word(index.wrapping_add(ahead)) == word)
    }

    pub fn find(&self, tokens: Range<usize>, words: &str) -> Option<usize> {
        tokens.into_iter().find(|index| self.reads(*index, words))
    }

    pub fn partner(&self, index: usize) -> Option<usize> {
        self.tokens.get(index)?.partner
    }

    pub fn within(&self, index: usize) -> Option<usize> {
        self.tokens.get(index)?.within
    }

    /// The bytes of the line around this byte, without its end.
    pub fn line_around(&self, byte: usize) -> Range<usize> {
        let start = self.text[..byte].rfind('\n').map_or(0, |end| end + 1);
        start..self.text[byte..].find('\n').map_or(self.text.len(), |length| byte + length)
    }

    pub fn line_number(&self, byte: usize) -> usize {
        self.text[..byte].matches('\n').count() + 1
    }

    /// The spaces at the start of this token's line.
    pub fn indentation(&self, index: usize) -> &str {
        let line = &self.text[self.line_around(self.bytes(index).start)];
        &line[..line.len() - line.trim_start().len()]
    }

    pub fn begins_line(&self, index: usize) -> bool {
        let start = self.bytes(index).start;
        self.text[self.line_around(start).start..start].trim().is_empty()
    }

    /// The byte offset of a line and a column. Both count from 1 and the column counts characters, as in rustc's spans.
    pub fn byte_at(&self, line: usize, column: usize) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let letters = self.text[self.line_around(start)].chars().take(column.saturating_sub(1));
        (start + letters.map(char::len_utf8).sum::<usize>()).min(self.text.len())
    }

    /// The parts between the commas in the brackets that open at this token.
    pub fn items(&self, open: usize) -> Vec<Range<usize>> {
        let close = self.partner(open).unwrap_or(open);
        let mut items = Vec::new();
        let mut start = open + 1;
        for index in open + 1..=close {
            if index == close || self.word(index) == "," && self.within(index) == Some(open) {
                items.extend((start < index).then_some(start..index));
                start = index + 1;
            }
        }
        items
    }

    /// The first token of a chain such as `model.coins[i].x` that ends at this token.
    pub fn start_of_chain(&self, last: usize) -> usize {
        let mut first = last;
        loop {
            if let Some(open) = self.partner(first).filter(|open| *open < first) {
                let is_call =
                    self.kind(open.wrapping_sub(1)) == TokenKind::Word || self.before(open, 1) == "]";
                if !is_call || matches!(self.before(open, 1), "if" | "while" | "in" | "return") {
                    return open;
                }
                first = open - 1;
            } else if first >= 2 && matches!(self.before(first, 1), "." | "::") {
                first -= 2;
            } else {
                return first;
            }
        }
    }

    /// The tokens of a chain such as `model.coins[i].x` that begins at this token.
    pub fn chain_from(&self, first: usize) -> Range<usize> {
        let mut last = self.partner(first).unwrap_or(first).max(first);
        loop {
            match (self.word(last + 1), self.partner(last + 1)) {
                ("." | "::", _) => last += 2,
                ("(" | "[", Some(close)) => last = close,
                _ => return first..last + 1,
            }
        }
    }

    /// The `{` of the block that belongs to the keyword at this token.
    pub fn block_after(&self, keyword: usize) -> Option<usize> {
        let mut level =
            (keyword..self.tokens.len()).filter(|index| self.within(*index) == self.within(keyword));
        level.find(|index| matches!(self.word(*index), "{" | ";")).filter(|index| self.word(*index) == "{")
    }

    /// The first token of the statement that holds this one.
    pub fn start_of_statement(&self, index: usize) -> usize {
        (0..=index).rev().find(|first| matches!(self.before(*first, 1), ";" | "{" | "}")).unwrap_or(0)
    }

    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.all().filter(|index| self.reads(*index, "fn _ (")).filter_map(|keyword| {
            let open = self.block_after(keyword)?;
            let name_in =
                |item: Range<usize>| item.into_iter().find(|index| !matches!(self.word(*index), "&" | "mut"));
            let parameters = self.items(keyword + 2).into_iter().filter_map(name_in).collect();
            let is_const = self.before(keyword, 1) == "const";
            Some(Function {
                name: self.word(keyword + 1),
                is_const,
                parameters,
                body: open..self.partner(open)? + 1,
            })
        })
    }

    pub fn function_around(&self, index: usize) -> Option<Function<'_>> {
        self.functions().filter(|function| function.body.contains(&index)).last()
    }

    /// The name and the type of each field of a struct in this file.
    pub fn fields_of(&self, name: &str) -> Vec<(&str, &str)> {
        let Some(keyword) = self.find(self.all(), &format!("struct {name} {{")) else { return Vec::new() };
        let field = |item: Range<usize>| {
            let colon = self.find(item.clone(), ":")?;
            Some((self.before(colon, 1), self.text_of(&(colon + 1..item.end))))
        };
        self.items(keyword + 2).into_iter().filter_map(field).collect()
    }
}

impl Function<'_> {
    pub fn has(&self, source: &Source, parameter: &str) -> bool {
        self.parameters.iter().any(|index| source.word(*index) == parameter)
    }
}

fn kind_of(kind: Lexed) -> Option<TokenKind> {
    Some(match kind {
        Lexed::Whitespace | Lexed::LineComment | Lexed::BlockComment { .. } => return None,
        Lexed::Ident | Lexed::RawIdent => TokenKind::Word,
        Lexed::Literal { kind: LiteralKind::Int { .. }, .. } => TokenKind::Whole,
        Lexed::Literal { kind: LiteralKind::Float { .. }, .. } => TokenKind::Decimal,
        Lexed::Literal { kind: LiteralKind::Char { .. }, .. } => TokenKind::Letter,
        Lexed::Literal { .. } => TokenKind::Text,
        _ => TokenKind::Sign,
    })
}
