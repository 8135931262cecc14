//! The words of one line of a replay.

use crate::basics::key::Key;
use crate::basics::maths::{Vec2, vec2};
use crate::basics::suggest::{excerpt, unknown};

/// Returns `text` unchanged, or as a JSON string if it would not be read back correctly without quotes.
pub fn quoted(text: &str) -> String {
    let is_plain = !text.is_empty() && text == text.trim_matches(is_gap) && !text.starts_with('"');
    if is_plain && !text.contains(|letter: char| letter.is_control() || letter == char::REPLACEMENT_CHARACTER)
    {
        return text.into();
    }
    serde_json::Value::from(text).to_string().replace(char::REPLACEMENT_CHARACTER, "\\ufffd")
}

/// White space, and the invisible marks that editors and pasting leave behind.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// The unread part of a line, as an iterator over its words.
pub struct LineWords<'a>(pub &'a str);

impl<'a> Iterator for LineWords<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.0 = self.0.trim_start_matches(is_gap);
        (!self.0.is_empty() && !self.0.starts_with('#')).then(|| self.even_after_hash())
    }
}

impl<'a> LineWords<'a> {
    /// The next word, which may begin with a # as a colour does.
    pub fn even_after_hash(&mut self) -> &'a str {
        let rest = self.0.trim_start_matches(is_gap);
        let end = rest.char_indices().skip(1).find(|&(_, letter)| is_gap(letter) || letter == '#');
        let (word, rest) = rest.split_at(end.map_or(rest.len(), |(index, _)| index));
        self.0 = rest;
        word
    }

    /// Reads the next word with `read`. `wanted` describes it in the error message.
    pub fn parse<T>(&mut self, wanted: &str, read: impl Fn(&'a str) -> Option<T>) -> Result<T, String> {
        let word = self.next().ok_or_else(|| format!("the line ends where it needs {wanted}"))?;
        read(word).ok_or_else(|| format!("`{}` is not {wanted}", excerpt(word)))
    }

    /// Reads the name of a key.
    pub fn key(&mut self) -> Result<Key, String> {
        let name = self.parse("a key", Some)?;
        Key::named(name).ok_or_else(|| unknown("key", name, Key::ALL.iter().map(|(key, _)| key.name())))
    }

    /// Reads a finite number.
    pub fn number(&mut self) -> Result<f32, String> {
        self.parse("a number, such as 300 or 2.5", |word| {
            word.parse().ok().filter(|number: &f32| number.is_finite())
        })
    }

    /// Reads an x and a y.
    pub fn point(&mut self) -> Result<Vec2, String> {
        Ok(vec2(self.number()?, self.number()?))
    }

    /// The rest of the line, including any `#`.
    pub fn text(&mut self) -> Result<String, String> {
        let text = std::mem::take(&mut self.0).trim_matches(is_gap);
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err("this text is not UTF-8; save the file again with the encoding UTF-8".into());
        }
        Ok(serde_json::from_str(text).unwrap_or_else(|_| text.into()))
    }
}
