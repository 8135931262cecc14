//! Presses keys for the robot. Play can go on from any earlier moment, and each moment keeps the replay that
//! leads to it.

use super::Judged;
use super::sight::Sight;
use crate::course::judge::{Link, Mark, Verdict};
use crate::course::values::point;
use serde_json::Value;
use sketchcade_engine::prelude::{Key, State, Vec2, vec2};
use sketchcade_engine::session::probe::{Answer, Ask, MomentId};
use std::rc::Rc;

pub struct Robot<'a> {
    link: Box<dyn Link + 'a>,
    /// All of the game's source, with no spaces and no comments.
    pub code: &'a str,
    first: Option<At>,
}

/// One moment of a play.
#[derive(Clone)]
pub struct At {
    id: MomentId,
    pub tick: u32,
    pub state: State,
    values: Rc<Value>,
    seed: u64,
    held: Vec<Key>,
    /// The events of the replay that leads here.
    events: Rc<str>,
}

impl At {
    /// The verdict that the step is not done, as this moment shows.
    pub fn fault(&self, words: impl AsRef<str>) -> Verdict {
        self.shows(Verdict::new(Mark::Wrong, words))
    }

    fn shows(&self, verdict: Verdict) -> Verdict {
        verdict.at(&format!("{}{} end\n", self.events, self.tick.max(1)), self.seed, self.tick as usize)
    }

    pub fn expect(&self, holds: bool, words: impl AsRef<str>) -> Judged {
        if holds { Ok(()) } else { Err(self.fault(words)) }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state, State::Won | State::Lost)
    }

    pub fn value(&self, name: &str) -> Judged<&Value> {
        self.values.get(name).ok_or_else(|| {
            self.fault(format!(
                "`fn watch` should have a line `watch.add(\"{name}\", …);`, with exactly that name"
            ))
        })
    }

    pub fn number(&self, name: &str) -> Judged<f32> {
        let number = self.value(name)?.as_f64();
        number
            .map(|number| number as f32)
            .ok_or_else(|| self.fault(format!("`{name}` should be one number, and not NaN")))
    }

    pub fn place(&self, name: &str) -> Judged<Vec2> {
        place_in(self.value(name)?)
            .ok_or_else(|| self.fault(format!("`{name}` should be a `Vec2`, and not NaN")))
    }

    pub fn places(&self, name: &str) -> Judged<Vec<Vec2>> {
        let places = self.value(name)?.as_array().and_then(|items| items.iter().map(place_in).collect());
        places.ok_or_else(|| self.fault(format!("`{name}` should be a list")))
    }
}

fn place_in(value: &Value) -> Option<Vec2> {
    point(value).map(|[x, y]| vec2(x as f32, y as f32))
}

impl<'a> Robot<'a> {
    pub fn new(link: Box<dyn Link + 'a>, code: &'a str) -> Robot<'a> {
        Robot { link, code, first: None }
    }

    /// The first tick of play, with seed 1.
    pub fn first(&mut self) -> Judged<At> {
        let first = self.first.clone().map_or_else(|| self.begin(1, &[]), Ok)?;
        Ok(self.first.insert(first).clone())
    }

    /// The first tick, which may show a title screen.
    pub fn open(&mut self, seed: u64, tweaks: &[(String, String)]) -> Judged<At> {
        let events: String = tweaks.iter().map(|(name, value)| format!("0 set {name} {value}\n")).collect();
        let values = Rc::default();
        let before =
            At { id: 0, tick: 0, state: State::Ready, values, seed, held: Vec::new(), events: events.into() };
        let (at, _) = self.go(before, &Ask::Begin { seed, tweaks: tweaks.into() })?;
        self.wait(&at, 1)
    }

    /// The first tick of play. A game that waits to be started gets each of its keys in turn.
    pub fn begin(&mut self, seed: u64, tweaks: &[(String, String)]) -> Judged<At> {
        let at = self.open(seed, tweaks)?;
        if at.state == State::Ready {
            // Enter presses a title screen's button.
            for key in self.look(&at)?.keys.into_iter().chain([Key::Enter]) {
                let tried = self.tap(&at, key)?;
                if tried.state == State::Playing {
                    return Ok(tried);
                }
            }
        }
        Ok(at)
    }

    pub fn wait(&mut self, from: &At, ticks: u32) -> Judged<At> {
        self.hold(from, &[], ticks)
    }

    /// Presses and releases a key, which takes two ticks.
    pub fn tap(&mut self, from: &At, key: Key) -> Judged<At> {
        let down = self.hold(from, &[key], 1)?;
        self.wait(&down, 1)
    }

    pub fn hold(&mut self, from: &At, keys: &[Key], ticks: u32) -> Judged<At> {
        Ok(self.play(from, keys, ticks, Vec::new())?.0)
    }

    /// As `hold`, but also returns the watched position `name` at each tick.
    pub fn follow(&mut self, from: &At, keys: &[Key], ticks: u32, name: &str) -> Judged<(At, Vec<Vec2>)> {
        from.place(name)?;
        let (end, lines) = self.play(from, keys, ticks, vec![name.into()])?;
        end.place(name)?;
        Ok((end, lines.iter().filter_map(|line| place_in(&line[name])).collect()))
    }

    /// Finds by bisection the moments just before and just after `has_changed` becomes true. It must be true
    /// once `keys` have been held for `ticks`.
    pub fn first_change(
        &mut self,
        from: &At,
        keys: &[Key],
        ticks: u32,
        has_changed: impl Fn(&At) -> bool,
    ) -> Judged<[At; 2]> {
        let (mut before, mut left) = (from.clone(), ticks);
        while left > 1 {
            let middle = self.hold(&before, keys, left / 2)?;
            if has_changed(&middle) {
                left /= 2;
            } else {
                before = middle;
                left -= left / 2;
            }
        }
        let after = self.hold(&before, keys, 1)?;
        Ok([before, after])
    }

    pub fn look(&mut self, at: &At) -> Judged<Sight> {
        match self.ask(at, &Ask::Look(at.id))? {
            Answer::Looked(look) => Ok(Sight::new(*look)),
            _ => Err(Verdict::new(Mark::Crashes, "it gives a strange answer")),
        }
    }

    /// The key for which `measure` is highest after holding it, if that is higher than with no key.
    pub fn best_key(
        &mut self,
        from: &At,
        ticks: u32,
        measure: impl Fn(&At) -> Judged<f32>,
    ) -> Judged<Option<Key>> {
        let idle = self.wait(from, ticks)?;
        let mut best = (measure(&idle)? + 0.01, None);
        for key in self.look(&idle)?.keys {
            let found = measure(&self.hold(from, &[key], ticks)?)?;
            if found > best.0 {
                best = (found, Some(key));
            }
        }
        Ok(best.1)
    }

    fn play(&mut self, from: &At, keys: &[Key], ticks: u32, traced: Vec<String>) -> Judged<(At, Vec<Value>)> {
        if ticks == 0 {
            return Ok((from.clone(), Vec::new()));
        }
        let mut events = from.events.to_string();
        for (word, these, others) in [("up", &from.held[..], keys), ("down", keys, &from.held[..])] {
            for key in these.iter().filter(|key| !others.contains(key)) {
                events += &format!("{} {word} {}\n", from.tick + 1, key.name());
            }
        }
        let to = At { tick: from.tick + ticks, held: keys.into(), events: events.into(), ..from.clone() };
        self.go(to, &Ask::Play { from: from.id, keys: keys.into(), ticks, traced })
    }

    fn go(&mut self, to: At, ask: &Ask) -> Judged<(At, Vec<Value>)> {
        let Answer::Played { moment, state, lines } = self.ask(&to, ask)? else {
            return Err(Verdict::new(Mark::Crashes, "it gives a strange answer"));
        };
        let lines: Vec<Value> = lines.iter().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Ok((
            At { id: moment, state, values: Rc::new(lines.last().cloned().unwrap_or_default()), ..to },
            lines,
        ))
    }

    fn ask(&mut self, at: &At, ask: &Ask) -> Judged<Answer> {
        match self.link.ask(Some(ask)).map_err(|verdict| at.shows(verdict))? {
            Answer::Failed(failure) => {
                let mark = if failure.is_refusal() { Mark::Crashes } else { Mark::Panics };
                let replay = format!("{}{} end\n", at.events, at.tick.max(1));
                Err(Verdict::new(mark, failure.to_string()).at(
                    &replay,
                    at.seed,
                    failure.tick.saturating_sub(1) as usize,
                ))
            }
            answer => Ok(answer),
        }
    }
}
