//! Reads a replay's text, of any version up to 3.

use super::checks::{Check, CheckKind, LONGEST_SPAN};
use super::replay::{LAST_TICK, Replay, Set};
use super::track::{Track, sort_by_tick};
use super::words::LineWords;
use crate::basics::input::Action;
use crate::basics::suggest::{excerpt, unknown};
use crate::game::saved::{self, Saved};
use crate::game::sketch::Program;
use crate::game::tweak::{self, Tweak, Value};

const HEADERS: [&str; 5] = ["sketchcade", "sketch", "seed", "tweak", "saved"];
const VERBS: [&str; 12] =
    ["down", "up", "tap", "move", "click", "wheel", "type", "unfocus", "saved", "set", "check", "end"];

/// Options for reading a replay.
#[derive(Default)]
pub struct Reading<'a> {
    /// The seed to use if the replay has none.
    pub seed: u64,
    /// Accepts the replay even if it names another sketch.
    pub any_name: bool,
    /// For resuming a run that an earlier build began: the name and the default of each tweak in that build.
    /// A recorded value is ignored if its tweak has been removed, or its default has been edited since.
    pub known_defaults: Option<&'a [(String, String)]>,
}

/// Parses a replay, and returns it with any warnings. An error is a line number and a message.
pub fn read(text: &str, program: &Program, how: Reading) -> Result<(Replay, Vec<String>), (usize, String)> {
    let mut reader =
        Reader { program, replay: Replay::empty(program, how.seed), how, found: Found::default() };
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        reader.read_line(number, LineWords(line)).map_err(|cause| (number, cause))?;
    }
    let Found { seed, end, last_tick, needed_end, needed_end_line, mut input, sets, warnings } = reader.found;
    if let Some(end) = end.filter(|end| *end < needed_end) {
        return Err((
            needed_end_line,
            format!("tick {last_tick} is after the `end` at tick {end}; move one of them"),
        ));
    }
    // `update` does not run at tick 0, so input for tick 0 is moved to tick 1.
    sort_by_tick(&mut input, |(tick, _)| *tick);
    for (tick, _) in &mut input {
        *tick = (*tick).max(1);
    }
    let mut replay = reader.replay;
    replay.end = end.unwrap_or(last_tick.max(input.last().map_or(0, |(tick, _)| *tick)));
    replay.seed = seed.unwrap_or(replay.seed);
    replay.input = Track::new(input);
    replay.sets = Track::new(sets);
    sort_by_tick(&mut replay.checks, |check| check.tick);
    Ok((replay, warnings.into_iter().map(|(_, warning)| warning).collect()))
}

struct Reader<'a> {
    program: &'a Program,
    how: Reading<'a>,
    replay: Replay,
    found: Found,
}

/// What has been read so far. It can be checked only after the last line, because lines may come in any
/// order.
#[derive(Default)]
struct Found {
    seed: Option<u64>,
    end: Option<u32>,
    /// The highest tick of an event.
    last_tick: u32,
    /// The earliest `end` that the events allow.
    needed_end: u32,
    /// The number of the line whose event sets `needed_end`.
    needed_end_line: usize,
    input: Vec<(u32, Action)>,
    sets: Vec<(u32, Set)>,
    /// Each warning, with the index of its tweak.
    warnings: Vec<(usize, String)>,
}

impl Reader<'_> {
    fn read_line(&mut self, number: usize, mut words: LineWords) -> Result<(), String> {
        let Some(first) = words.next() else { return Ok(()) };
        if first.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-') {
            let Some(tick) = first.parse().ok().filter(|tick| *tick <= LAST_TICK) else {
                return Err(format!(
                    "a tick is a whole number from 0 to {LAST_TICK}, not `{}`",
                    excerpt(first)
                ));
            };
            let verb = words.parse("an event, such as `down Left`", Some)?;
            let verb = VERBS.into_iter().find(|known| known.eq_ignore_ascii_case(verb)).unwrap_or(verb);
            self.read_event(tick, verb, &mut words)?;
            // Checks may lie after the `end`, because someone who shortens a replay may leave them in.
            if !["check", "end"].contains(&verb) {
                // A slider that was moved at the last tick is set in the tick after it.
                let needed_end = if verb == "set" { tick.saturating_sub(1) } else { tick };
                if needed_end > self.found.needed_end {
                    self.found.needed_end = needed_end;
                    self.found.needed_end_line = number;
                }
                self.found.last_tick = self.found.last_tick.max(tick);
            }
        } else {
            self.read_header(first, &mut words)?;
        }
        match words.next() {
            Some(extra) => Err(format!("`{}` is one word too many; a comment begins with #", excerpt(extra))),
            None => Ok(()),
        }
    }

    fn read_header(&mut self, first: &str, words: &mut LineWords) -> Result<(), String> {
        match first.to_ascii_lowercase().as_str() {
            "sketchcade" => match (words.next(), words.next()) {
                (Some(word), Some("1" | "2" | "3")) if word.eq_ignore_ascii_case("replay") => Ok(()),
                (_, Some(version)) if !["1", "2", "3"].contains(&version) => Err(format!(
                    "this is replay version {}, and this sketchcade reads only versions 1 to 3",
                    excerpt(version)
                )),
                _ => Err("the first line should be `sketchcade replay 3`".into()),
            },
            "sketch" => self.check_name(&words.by_ref().collect::<Vec<_>>().join(" ")),
            "seed" => {
                let seed = words.parse("a seed (a whole number, 0 or more)", |word| word.parse().ok())?;
                set_once(&mut self.found.seed, seed, "seed")
            }
            "saved" => {
                self.replay.saved.extend(read_saved(words)?);
                Ok(())
            }
            "tweak" => self.read_default(words),
            _ => Err(format!(
                "a line begins with a tick, as in `10 down Left`, or is a header: {}",
                unknown("header", first, HEADERS)
            )),
        }
    }

    /// Checks the sketch's name in the replay. The source file's name is accepted too, in case the program
    /// was renamed.
    fn check_name(&self, name: &str) -> Result<(), String> {
        let file = self.program.file.rsplit(['/', '\\']).next().unwrap_or("").trim_end_matches(".rs");
        let is_ours = [&self.program.name, file].iter().any(|own| own.to_lowercase() == name.to_lowercase());
        if is_ours || self.how.any_name {
            return Ok(());
        }
        Err(format!(
            "this is a replay of `{}`, not of `{}`. If the sketch was only renamed, add --any-name",
            excerpt(name),
            self.program.name
        ))
    }

    fn read_default(&mut self, words: &mut LineWords) -> Result<(), String> {
        let Some(index) = self.unchanged_tweak(words.parse("a tweak's name", Some)?) else {
            words.0 = "";
            return Ok(());
        };
        let tweak = &self.program.tweaks()[index];
        match tweak.parse_former(&value_text(tweak, words)?) {
            Ok(value) => self.replay.defaults[index] = value,
            Err(cause) => self.drop_value(index, cause, words),
        }
        Ok(())
    }

    fn read_set(&mut self, tick: u32, words: &mut LineWords) -> Result<(), String> {
        let name = words.parse("a tweak's name", Some)?;
        let is_resuming = self.how.known_defaults.is_some();
        if is_resuming && self.unchanged_tweak(name).is_none() {
            words.0 = "";
            return Ok(());
        }
        let index = tweak::find(self.program.tweaks(), name)?;
        let tweak = &self.program.tweaks()[index];
        let value = match tweak.parse(&value_text(tweak, words)?) {
            Ok(value) => value,
            Err(cause) if is_resuming => {
                self.drop_value(index, cause, words);
                tweak.default
            }
            Err(cause) => return Err(cause),
        };
        self.found.sets.push((tick, Set { index, value }));
        Ok(())
    }

    /// The index of a tweak whose recorded values still apply. See [`Reading::known_defaults`].
    fn unchanged_tweak(&self, name: &str) -> Option<usize> {
        let index = tweak::find(self.program.tweaks(), name).ok()?;
        let Some(known) = self.how.known_defaults else { return Some(index) };
        let default = self.program.tweaks()[index].default.to_string();
        known.iter().any(|(other, value)| other == name && *value == default).then_some(index)
    }

    /// Skips the rest of the line, and warns that the tweak is back at its default.
    fn drop_value(&mut self, index: usize, cause: String, words: &mut LineWords) {
        words.0 = "";
        let default = excerpt(&self.program.tweaks()[index].default.to_string());
        self.found.warnings.retain(|(other, _)| *other != index);
        self.found.warnings.push((index, format!("Now {cause}, so it is back at {default}.")));
    }

    fn read_event(&mut self, tick: u32, verb: &str, words: &mut LineWords) -> Result<(), String> {
        let action = match verb {
            "down" => Action::Down(words.key()?),
            "up" => Action::Up(words.key()?),
            "tap" => Action::Tap(words.key()?),
            "move" => Action::Move(words.point()?),
            "click" => Action::Click(words.point()?),
            "wheel" => Action::Wheel(words.number()?),
            "type" => Action::Type(words.text()?.into()),
            "unfocus" => Action::Unfocus,
            "saved" => Action::Saved(read_saved(words)?),
            "set" => return self.read_set(tick, words),
            "check" => return self.read_check(tick, words),
            "end" => return set_once(&mut self.found.end, tick, "end"),
            _ => return Err(unknown("event", verb, VERBS)),
        };
        self.found.input.push((tick, action));
        Ok(())
    }

    fn read_check(&mut self, tick: u32, words: &mut LineWords) -> Result<(), String> {
        let before = words.0;
        let first = words.parse("a checksum", Some)?;
        let mut kind = CheckKind::Version1;
        let mut span = 1;
        match CheckKind::WORDS.into_iter().find(|(_, word)| word.eq_ignore_ascii_case(first)) {
            Some((named, _)) => {
                let longest = LONGEST_SPAN.min(tick + 1);
                let read_span = |word: &str| word.parse().ok().filter(|span| (1..=longest).contains(span));
                kind = named;
                span = words.parse(&format!("a number of ticks from 1 to {longest}"), read_span)?;
            }
            None => words.0 = before,
        }
        let sum = words.parse("a checksum", |word| u32::from_str_radix(word, 16).ok())?;
        self.replay.checks.push(Check { tick, kind, span, sum });
        Ok(())
    }
}

fn read_saved(words: &mut LineWords) -> Result<Saved, String> {
    match serde_json::from_str(&words.text()?) {
        Ok(values) => Ok(saved::from_values(values)),
        Err(cause) => Err(format!("`saved` takes JSON such as {{\"level\":2}}: {cause}")),
    }
}

fn value_text(tweak: &Tweak, words: &mut LineWords) -> Result<String, String> {
    match tweak.default {
        Value::Text(_) => words.text(),
        _ => Ok(words.even_after_hash().into()),
    }
}

fn set_once<T: PartialEq>(slot: &mut Option<T>, value: T, name: &str) -> Result<(), String> {
    if slot.as_ref().is_some_and(|first| *first != value) {
        return Err(format!("this `{name}` disagrees with an earlier one; keep just one"));
    }
    *slot = Some(value);
    Ok(())
}
