//! One thing that must be true of a sketch's watched values, or of its picture.

use super::picture::{PixelRule, difference};
pub use super::values::describe;
use super::values::{are_alike, distance, part_that_is_nan, point, points};
use image::RgbImage;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeSet;

/// What one play of a scene showed.
pub struct Trace {
    /// The JSON line of each tick, from tick 1.
    pub ticks: Vec<Value>,
    pub picture: Option<RgbImage>,
}

/// `docs/exercises.md` explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub says: String,
    /// A watched name, then any indexes or fields, joined by `/`. If `None`, the rule judges the picture.
    pub watch: Option<String>,
    pixels: Option<PixelRule>,

    #[serde(default)]
    count: bool,
    distance_to: Option<String>,
    spread: Option<f64>,
    #[serde(default)]
    change: bool,

    from: Option<usize>,
    until: Option<usize>,
    #[serde(default)]
    sometime: bool,

    equals: Option<Value>,
    at_least: Option<f64>,
    at_most: Option<f64>,
    inside: Option<[f64; 4]>,
    #[serde(default)]
    pub varies: bool,

    #[serde(default)]
    any_order: bool,
    within: Option<f64>,
    #[serde(default)]
    late: usize,
}

impl Rule {
    /// True if the rule has no test of its own, and so compares the sketch with the solution.
    pub fn needs_solution(&self) -> bool {
        !(self.has_bounds()
            || self.equals.is_some()
            || self.inside.is_some()
            || self.varies
            || self.pixels.is_some())
    }

    /// An error message if the rule is malformed.
    pub fn flaw(&self) -> Option<String> {
        let is_flawed =
            self.pixels.as_ref().is_some_and(|pixels| self.watch.is_some() || !pixels.is_complete());
        is_flawed.then(|| {
            format!("\"{}\": `pixels` needs `at` or `area`, `like` or `unlike`, and no `watch`", self.says)
        })
    }

    /// The first tick that breaks the rule, and what is seen there.
    pub fn first_breach(&self, trace: &Trace, solution: &Trace) -> Option<(usize, String)> {
        let Some(path) = &self.watch else {
            let picture = trace.picture.as_ref()?;
            let seen = match &self.pixels {
                Some(pixels) => pixels.fault(picture, trace.ticks.last().unwrap_or(&Value::Null)),
                None => difference(picture, solution.picture.as_ref()?),
            };
            return Some((trace.ticks.len(), seen?));
        };
        let mut breach = None;
        // A rule about change starts at tick 2, as it compares each tick with the one before.
        for tick in (1 + usize::from(self.change)..=trace.ticks.len()).filter(|tick| self.covers(*tick)) {
            if let Some(seen) =
                self.why_unreadable(path, &trace.ticks[tick - 1], solution.ticks.get(tick - 1))
            {
                return Some((tick, seen));
            }
            let value = self.value_at(trace, tick);
            let fault_against = |then| self.fault(path, &value, &self.value_at(solution, then));
            let was_right = (tick.saturating_sub(self.late)..tick).any(|then| fault_against(then).is_none());
            match fault_against(tick).filter(|_| !was_right) {
                Some(seen) => breach = Some((tick, seen)),
                None if self.sometime => return None,
                None => {}
            }
            if breach.is_some() && !self.sometime {
                break;
            }
        }
        let (tick, seen) = breach?;
        // Nothing moves once the game is over, which can break any rule, so the message says that it is over.
        match trace.ticks[tick - 1]["state"].as_str() {
            Some(end @ ("won" | "lost")) if path != "state" => {
                Some((tick, format!("{seen}. The game is already {end}")))
            }
            _ => Some((tick, seen)),
        }
    }

    pub fn covers(&self, tick: usize) -> bool {
        (self.from.unwrap_or(1)..=self.until.unwrap_or(usize::MAX)).contains(&tick)
    }

    /// The value that the rule tests, from one tick's line. It is null if there is none.
    pub fn measure(&self, line: &Value) -> Value {
        let value = self.watch.as_ref().and_then(|path| find(line, path)).unwrap_or(&Value::Null);
        if self.count {
            return value.as_array().map(Vec::len).into();
        }
        if let Some(side) = self.spread {
            let squares =
                points(value).into_iter().map(|place| place.map(|part| (part / side).floor() as i64));
            return squares.collect::<BTreeSet<_>>().len().into();
        }
        let Some(others) = self.distance_to.as_ref().and_then(|path| find(line, path)).map(points) else {
            return value.clone();
        };
        let distances =
            points(value).into_iter().flat_map(|one| others.iter().map(move |other| distance(one, *other)));
        distances.min_by(f64::total_cmp).into()
    }

    fn value_at(&self, trace: &Trace, tick: usize) -> Value {
        let measured = |tick: Option<usize>| {
            let line = tick.and_then(|tick| trace.ticks.get(tick.checked_sub(1)?));
            line.map_or(Value::Null, |line| self.measure(line))
        };
        let now = measured(Some(tick));
        if !self.change {
            return now;
        }
        let before = measured(tick.checked_sub(1));
        match (now.as_f64(), before.as_f64()) {
            (Some(now), Some(before)) => (now - before).into(),
            _ => point(&now).zip(point(&before)).map(|(now, before)| distance(now, before)).into(),
        }
    }

    fn has_bounds(&self) -> bool {
        self.at_least.is_some() || self.at_most.is_some()
    }

    /// A message if the value is not watched, or has become NaN, which JSON writes as null.
    fn why_unreadable(&self, path: &str, line: &Value, solutions_line: Option<&Value>) -> Option<String> {
        let name = path.split('/').next().unwrap_or(path);
        let Some(whole) = line.get(name) else { return Some(format!("the sketch does not watch `{name}`")) };
        let right = self.equals.as_ref().or(solutions_line.and_then(|line| find(line, path)));
        let wants_number = !self.count && self.has_bounds() || right.is_some_and(Value::is_number);
        let nan = match part_that_is_nan(whole, name) {
            Some(part) => part,
            None if wants_number && find(line, path) == Some(&Value::Null) => format!("`{path}`"),
            None => return None,
        };
        Some(format!(
            "{nan} is NaN (not a number) or infinite. Look for a division by 0, or `.normalize()` on an arrow of length 0"
        ))
    }

    fn fault(&self, path: &str, value: &Value, solutions: &Value) -> Option<String> {
        let seen = || self.in_words(path, value);
        if let Some([left, top, right, bottom]) = self.inside {
            let is_inside = |[x, y]: &[f64; 2]| (left..=right).contains(x) && (top..=bottom).contains(y);
            return match points(value).into_iter().find(|place| !is_inside(place)) {
                Some(place) if point(value).is_none() => {
                    Some(format!("one is at {}", describe(&place.into())))
                }
                None if value.is_array() || point(value).is_some() => None,
                _ => Some(seen()),
            };
        }
        if self.has_bounds() {
            let range = self.at_least.unwrap_or(f64::MIN)..=self.at_most.unwrap_or(f64::MAX);
            let holds = match value.as_f64() {
                Some(number) => range.contains(&number),
                // If either list is empty there is no distance. That satisfies `at_least`, but not `at_most`.
                None => self.distance_to.is_some() && self.at_most.is_none(),
            };
            return (!holds).then(seen);
        }
        let right = self.equals.as_ref().unwrap_or(solutions);
        match (value, right) {
            _ if self.varies || are_alike(value, right, self.within.unwrap_or(0.05), self.any_order) => None,
            (_, Value::Null) => Some(seen()),
            (Value::Array(items), Value::Array(rights)) if items.len() != rights.len() => {
                Some(format!("`{path}` holds {}, not {}", items.len(), rights.len()))
            }
            _ => Some(format!("{}, not {}", seen(), describe(right))),
        }
    }

    fn in_words(&self, path: &str, value: &Value) -> String {
        let shown = describe(value);
        match value {
            Value::Null => "there is none".into(),
            _ if self.change => format!("it changes by {shown}"),
            _ if self.count && *value == 1 => "there is 1".into(),
            _ if self.count => format!("there are {shown}"),
            _ if self.distance_to.is_some() => format!("the distance is {shown}"),
            _ if self.spread.is_some() => format!("they lie in only {shown} of the canvas's squares"),
            _ if point(value).is_some() => format!("it is at {shown}"),
            _ if path.contains('/') => format!("it is {shown}"),
            _ => format!("`{path}` is {shown}"),
        }
    }
}

fn find<'a>(line: &'a Value, path: &str) -> Option<&'a Value> {
    line.pointer(&format!("/{path}"))
}
