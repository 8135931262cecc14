//! Replays, to and from their text. `docs/replays.md` gives the format.

use crate::basics::input::Action;
use crate::basics::key::Key;
use crate::basics::maths::{Vec2, vec2};
use crate::basics::suggest::{excerpt, unknown};
use crate::game::sketch::Program;
use crate::game::tweak::{self, Value};

/// Over half a year of play.
pub const LAST_TICK: u32 = 1_000_000_000;

const VERBS: [&str; 11] =
    ["down", "up", "tap", "move", "click", "wheel", "type", "unfocus", "set", "check", "end"];

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Input(Action),
    /// The index of a tweak, and its new value.
    Set(usize, Value),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    pub seed: u64,
    /// In order of tick.
    pub events: Vec<(u32, Event)>,
    pub end: u32,
    /// A tick, and the world's checksum after it.
    pub check: Option<(u32, u32)>,
}

impl Replay {
    /// Reads a replay, with `seed` for one that names none. An error comes with its line's number.
    pub fn parse(text: &str, program: &Program, seed: u64) -> Result<Replay, (usize, String)> {
        let mut reader = Reader { program, seed: None, end: None, check: None, events: Vec::new() };
        for (index, line) in text.lines().flat_map(|line| line.split('\r')).enumerate() {
            reader.read(Words(line)).map_err(|cause| (index + 1, cause))?;
        }
        let Reader { mut events, check, .. } = reader;
        events.sort_by_key(|(tick, _)| *tick);
        // No update runs at tick 0, so the first one sees that input.
        events
            .iter_mut()
            .filter(|(tick, event)| *tick == 0 && matches!(event, Event::Input(_)))
            .for_each(|(tick, _)| *tick = 1);
        events.sort_by_key(|(tick, _)| *tick);
        let end = reader.end.unwrap_or(events.last().map_or(0, |(tick, _)| *tick));
        Ok(Replay { seed: reader.seed.unwrap_or(seed), events, end, check })
    }

    pub fn to_text(&self, program: &Program) -> String {
        let mut text = format!("sketchcade replay 1\nsketch {}\nseed {}\n", program.name, self.seed);
        for (tick, event) in &self.events {
            text += &match event {
                Event::Input(Action::Down(key)) => format!("{tick} down {}\n", key.name()),
                Event::Input(Action::Up(key)) => format!("{tick} up {}\n", key.name()),
                Event::Input(Action::Tap(key)) => format!("{tick} tap {}\n", key.name()),
                Event::Input(Action::Move(to)) => format!("{tick} move {} {}\n", to.x, to.y),
                Event::Input(Action::Click(at)) => format!("{tick} click {} {}\n", at.x, at.y),
                Event::Input(Action::Wheel(notches)) => format!("{tick} wheel {notches}\n"),
                Event::Input(Action::Type(typed)) => format!("{tick} type {}\n", quoted(typed)),
                Event::Input(Action::Unfocus) => format!("{tick} unfocus\n"),
                Event::Set(index, value) => {
                    format!("{tick} set {} {}\n", program.tweaks()[*index].name, quoted(&value.to_string()))
                }
            };
        }
        if let Some((tick, sum)) = self.check {
            text += &format!("{tick} check {sum:08x}\n");
        }
        text + &format!("{} end\n", self.end)
    }
}

/// Text as it is, or as a JSON string where a bare line would not give it back.
fn quoted(text: &str) -> String {
    let is_plain = !text.is_empty() && text == text.trim_matches(is_gap) && !text.starts_with('"');
    match is_plain
        && !text.contains(|letter: char| letter.is_control() || letter == char::REPLACEMENT_CHARACTER)
    {
        true => text.into(),
        false => serde_json::Value::from(text).to_string().replace(char::REPLACEMENT_CHARACTER, "\\ufffd"),
    }
}

/// White space, and the invisible marks that editors and pasting leave behind.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

struct Reader<'a> {
    program: &'a Program,
    seed: Option<u64>,
    end: Option<u32>,
    check: Option<(u32, u32)>,
    events: Vec<(u32, Event)>,
}

impl Reader<'_> {
    fn read(&mut self, mut words: Words) -> Result<(), String> {
        let Some(first) = words.next() else { return Ok(()) };
        if first.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-') {
            let tick = first.parse().ok().filter(|tick| *tick <= LAST_TICK);
            let tick = tick.ok_or_else(|| {
                format!("a tick is a whole number from 0 to {LAST_TICK}, not `{}`", excerpt(first))
            })?;
            self.read_event(tick, &mut words)?;
        } else {
            self.read_header(first, &mut words)?;
        }
        words.next().map_or(Ok(()), |extra| {
            Err(format!("`{}` is one word too many; a comment begins with #", excerpt(extra)))
        })
    }

    fn read_header(&mut self, first: &str, words: &mut Words) -> Result<(), String> {
        match first.to_ascii_lowercase().as_str() {
            "sketchcade" => match (words.next(), words.next()) {
                (Some(word), Some("1")) if word.eq_ignore_ascii_case("replay") => Ok(()),
                (_, Some(version)) if version != "1" => Err(format!(
                    "this is replay version {}, and this sketchcade reads only version 1",
                    excerpt(version)
                )),
                _ => Err("the first line should be `sketchcade replay 1`".into()),
            },
            "sketch" => {
                let name = words.by_ref().collect::<Vec<_>>().join(" ");
                match name.to_lowercase() == self.program.name.to_lowercase() {
                    true => Ok(()),
                    false => Err(format!(
                        "this is a replay of `{}`, not of `{}`",
                        excerpt(&name),
                        self.program.name
                    )),
                }
            }
            "seed" => set_once(
                &mut self.seed,
                words.parse("a seed (a whole number, 0 or more)", |word| word.parse().ok())?,
                "seed",
            ),
            _ => Err(format!(
                "a line begins with a tick, as in `10 down Left`, or is a header: {}",
                unknown("header", first, ["sketchcade", "sketch", "seed"])
            )),
        }
    }

    fn read_event(&mut self, tick: u32, words: &mut Words) -> Result<(), String> {
        let verb = words.parse("an event, such as `down Left`", Some)?;
        let action = match VERBS.into_iter().find(|known| known.eq_ignore_ascii_case(verb)) {
            Some("down") => Action::Down(words.key()?),
            Some("up") => Action::Up(words.key()?),
            Some("tap") => Action::Tap(words.key()?),
            Some("move") => Action::Move(words.point()?),
            Some("click") => Action::Click(words.point()?),
            Some("wheel") => Action::Wheel(words.number()?),
            Some("type") => Action::Type(words.text()?.into()),
            Some("unfocus") => Action::Unfocus,
            Some("set") => return self.read_set(tick, words),
            Some("check") => {
                self.check =
                    Some((tick, words.parse("a checksum", |word| u32::from_str_radix(word, 16).ok())?));
                return Ok(());
            }
            Some("end") => return set_once(&mut self.end, tick, "end"),
            _ => return Err(unknown("event", verb, VERBS)),
        };
        self.events.push((tick, Event::Input(action)));
        Ok(())
    }

    fn read_set(&mut self, tick: u32, words: &mut Words) -> Result<(), String> {
        let index = tweak::find(self.program.tweaks(), words.parse("a tweak's name", Some)?)?;
        let tweak = &self.program.tweaks()[index];
        let value = match tweak.default {
            Value::Text(_) => tweak.parse(&words.text()?)?,
            _ => tweak.parse(words.even_after_hash())?,
        };
        self.events.push((tick, Event::Set(index, value)));
        Ok(())
    }
}

fn set_once<T: PartialEq>(slot: &mut Option<T>, value: T, name: &str) -> Result<(), String> {
    if slot.as_ref().is_some_and(|first| *first != value) {
        return Err(format!("this `{name}` disagrees with an earlier one; keep just one"));
    }
    *slot = Some(value);
    Ok(())
}

/// What is left of a line.
struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.0 = self.0.trim_start_matches(is_gap);
        (!self.0.is_empty() && !self.0.starts_with('#')).then(|| self.even_after_hash())
    }
}

impl<'a> Words<'a> {
    /// The next word, which may begin with a # as a colour does.
    fn even_after_hash(&mut self) -> &'a str {
        let rest = self.0.trim_start_matches(is_gap);
        let end = rest.char_indices().skip(1).find(|&(_, letter)| is_gap(letter) || letter == '#');
        let (word, rest) = rest.split_at(end.map_or(rest.len(), |(index, _)| index));
        self.0 = rest;
        word
    }

    fn parse<T>(&mut self, wanted: &str, read: impl Fn(&'a str) -> Option<T>) -> Result<T, String> {
        let word = self.next().ok_or_else(|| format!("the line ends where it needs {wanted}"))?;
        read(word).ok_or_else(|| format!("`{}` is not {wanted}", excerpt(word)))
    }

    fn key(&mut self) -> Result<Key, String> {
        let name = self.parse("a key", Some)?;
        Key::named(name).ok_or_else(|| unknown("key", name, Key::ALL.iter().map(|(key, _)| key.name())))
    }

    fn number(&mut self) -> Result<f32, String> {
        self.parse("a number, such as 300 or 2.5", |word| {
            word.parse().ok().filter(|number: &f32| number.is_finite())
        })
    }

    fn point(&mut self) -> Result<Vec2, String> {
        Ok(vec2(self.number()?, self.number()?))
    }

    /// The rest of the line, # and all.
    fn text(&mut self) -> Result<String, String> {
        let text = std::mem::take(&mut self.0).trim_matches(is_gap);
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err("this text is not UTF-8; save the file again with the encoding UTF-8".into());
        }
        Ok(serde_json::from_str(text).unwrap_or_else(|_| text.into()))
    }
}
