//! One tweak: its value, and how that is written and read.

use super::tweakable::Conversions;
use crate::basics::color::{Color, hex};
use crate::basics::maths::{Vec2, vec2};
use crate::basics::suggest::{excerpt, unknown};
use std::fmt;

/// What a tweak is set to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f32),
    Whole(i64),
    Switch(bool),
    Color(Color),
    Point(Vec2),
    /// A text, or the name of an enum's variant. It is never freed, so that a sketch can use it without
    /// lifetimes.
    Text(&'static str),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Value::Number(number) => write!(out, "{number}"),
            Value::Whole(number) => write!(out, "{number}"),
            Value::Switch(on) => out.write_str(if on { "on" } else { "off" }),
            Value::Color(Color { red, green, blue, alpha }) => {
                write!(out, "#{red:02X}{green:02X}{blue:02X}")?;
                if alpha == 255 { Ok(()) } else { write!(out, "{alpha:02X}") }
            }
            Value::Point(point) => write!(out, "{},{}", point.x, point.y),
            Value::Text(text) => out.write_str(text),
        }
    }
}

/// Checks the value of a text tweak, and says what is wrong with it.
pub type TextCheck = fn(&str) -> Result<(), String>;

/// One line of a `tweaks!` block.
pub struct Tweak {
    /// Outside the file with `main`, its module comes first, as in `player.speed`.
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) default: Value,
    /// The default as the source spells it.
    pub(crate) source: &'static str,
    /// The folder of the package, and the file within it.
    pub package: Option<&'static str>,
    pub(crate) file: &'static str,
    /// The declared range of a number, or all that its type holds.
    pub(crate) range: [Value; 2],
    pub(crate) has_range: bool,
    /// An enum's variants, as the source spells them.
    pub(crate) choices: &'static [&'static str],
    widest: [Value; 2],
    check: TextCheck,
}

impl Tweak {
    /// A tweak that takes any value of its kind.
    pub fn new(name: &'static str, help: &'static str, default: Value, source: &'static str) -> Tweak {
        let range = match default {
            Value::Number(_) => [f32::MIN, f32::MAX].map(Value::Number),
            _ => [default; 2],
        };
        Tweak {
            name,
            help: help.trim(),
            default,
            source,
            package: None,
            file: "",
            range,
            has_range: false,
            choices: &[],
            widest: range,
            check: |_| Ok(()),
        }
    }

    /// Limits a number to what its type holds, and to the declared range if there is one.
    pub fn spanning<T>(self, kind: &Conversions<T>, ends: Option<[T; 2]>) -> Tweak {
        let is_signed = (kind.from_value)(Value::Whole(-1)).is_some();
        self.with_range(is_signed, ends.map(|ends| ends.map(kind.to_value)))
    }

    fn with_range(mut self, is_signed: bool, range: Option<[Value; 2]>) -> Tweak {
        if let Value::Whole(_) = self.default {
            let ends = if is_signed { [i32::MIN, i32::MAX].map(i64::from) } else { [0, u32::MAX.into()] };
            self.widest = ends.map(Value::Whole);
        }
        Tweak { range: range.unwrap_or(self.widest), has_range: range.is_some(), ..self }
    }

    /// Has a text refuse what `check` refuses.
    pub fn checked(self, check: TextCheck) -> Tweak {
        Tweak { check, ..self }
    }

    /// Makes it a list to choose from.
    pub fn chosen_from(self, choices: &'static [&'static str]) -> Tweak {
        Tweak { choices, ..self }
    }

    fn choice_names(&self) -> impl Iterator<Item = &'static str> {
        self.choices.iter().map(|path| last_word(path))
    }

    /// What the tweak takes, in words.
    pub(crate) fn takes(&self) -> String {
        let [low, high] = self.range;
        match self.default {
            Value::Number(_) if !self.has_range => "a number".into(),
            Value::Number(_) => format!("a number from {low} to {high}"),
            Value::Whole(_) => format!("a whole number from {low} to {high}"),
            Value::Switch(_) => "on or off".into(),
            Value::Color(_) => "a colour like #F7C51E".into(),
            Value::Point(_) => "a point like 300,200".into(),
            Value::Text(_) if self.choices.is_empty() => "text".into(),
            Value::Text(_) => format!("one of {}", self.choice_names().collect::<Vec<_>>().join(", ")),
        }
    }

    /// Reads a value as people type it, or says what is wrong with it.
    pub(crate) fn parse(&self, text: &str) -> Result<Value, String> {
        self.parse_within(text, self.range)
    }

    /// Reads a value that was once the tweak's default. It may lie outside the current range.
    pub(crate) fn parse_former(&self, text: &str) -> Result<Value, String> {
        self.parse_within(text, self.widest)
    }

    /// Fails if the default is not a value that the tweak accepts.
    pub(crate) fn check_default(&self) -> Result<(), String> {
        if self.has_range && !matches!(self.default, Value::Number(_) | Value::Whole(_)) {
            return Err(format!("in `tweaks!`, `{}` has a range, which only a number can have.", self.name));
        }
        let is_variant = |name: &str| name.starts_with(char::is_alphabetic) && !name.contains(['(', '{']);
        if !self.choice_names().all(is_variant) {
            return Err(format!(
                "in `tweaks!`, the list of `{}` must be plain variants of an enum.",
                self.name
            ));
        }
        if !self.choices.is_empty() && self.default == Value::Text("") {
            return Err(format!(
                "in `tweaks!`, the list of `{}` lacks its default, `{}`.",
                self.name, self.source
            ));
        }
        match self.parse(&self.default.to_string()) {
            Ok(_) => Ok(()),
            Err(cause) => Err(format!("in `tweaks!`, {cause}. Change its default or its range.")),
        }
    }

    fn parse_within(&self, text: &str, range: [Value; 2]) -> Result<Value, String> {
        let word = text.trim().to_ascii_lowercase();
        let value = match (self.default, range) {
            (Value::Text(_), _) if !self.choices.is_empty() => {
                self.choice_names().find(|name| name.eq_ignore_ascii_case(last_word(&word))).map(Value::Text)
            }
            (Value::Text(_), _) => {
                (self.check)(text)
                    .map_err(|cause| format!("`{}` cannot be `{}`: {cause}", self.name, excerpt(text)))?;
                Some(Value::Text(String::leak(text.into())))
            }
            (_, [Value::Number(low), Value::Number(high)]) => {
                word.parse().ok().filter(|number| (low..=high).contains(number)).map(Value::Number)
            }
            (_, [Value::Whole(low), Value::Whole(high)]) => {
                word.parse().ok().filter(|number| (low..=high).contains(number)).map(Value::Whole)
            }
            (Value::Color(_), _) => parse_color(&word).map(Value::Color),
            (Value::Point(_), _) => parse_point(&word).map(Value::Point),
            _ => match word.as_str() {
                "on" | "true" => Some(Value::Switch(true)),
                "off" | "false" => Some(Value::Switch(false)),
                _ => None,
            },
        };
        value.ok_or_else(|| format!("`{}` takes {}, not `{}`", self.name, self.takes(), excerpt(text)))
    }
}

/// Reads a colour of 6 or 8 hex digits, with an optional `#` or `0x` before them.
pub fn parse_color(word: &str) -> Option<Color> {
    let digits = word.strip_prefix('#').or(word.strip_prefix("0x")).unwrap_or(word);
    let code = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some(hex(code)),
        8 => Some(hex(code >> 8).with_alpha(code as u8)),
        _ => None,
    }
}

/// Reads an x and a y with a comma between them.
pub fn parse_point(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once(',')?;
    Some(vec2(x.trim().parse().ok()?, y.trim().parse().ok()?)).filter(|point| point.is_finite())
}

/// The end of a path such as `Look::Dots`, or of a name such as `player.speed`.
pub fn last_word(path: &str) -> &str {
    path.rsplit([':', '.']).next().unwrap_or(path).trim()
}

/// The index of the tweak called `name`. Its group may be left out, unless two groups have that name.
pub fn find(tweaks: &[Tweak], name: &str) -> Result<usize, String> {
    if let Some(index) = tweaks.iter().position(|tweak| tweak.name.eq_ignore_ascii_case(name)) {
        return Ok(index);
    }
    let mut fitting =
        (0..tweaks.len()).filter(|index| last_word(tweaks[*index].name).eq_ignore_ascii_case(name));
    match (fitting.next(), fitting.next()) {
        (Some(index), None) => Ok(index),
        (Some(one), Some(other)) => {
            Err(format!("`{}` could be `{}` or `{}`", excerpt(name), tweaks[one].name, tweaks[other].name))
        }
        _ => Err(unknown("tweak", name, tweaks.iter().map(|tweak| tweak.name))),
    }
}
