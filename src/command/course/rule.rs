//! One thing that must be true of a sketch's watched values, or of its picture.

use image::RgbImage;
use serde::Deserialize;
use serde_json::Value;

/// What one play of a scene showed.
pub struct Trace {
    /// The JSON line of each tick, from tick 1.
    pub ticks: Vec<Value>,
    pub picture: Option<RgbImage>,
}

/// With none of `equals`, `at_least`, `at_most` and `varies`, the value must be as in the solution.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub says: String,
    /// A watched name, then any indexes or fields, joined by `/`. With none, the picture is judged.
    pub watch: Option<String>,
    #[serde(default)]
    count: bool,
    distance_to: Option<String>,
    from: Option<usize>,
    until: Option<usize>,
    equals: Option<Value>,
    at_least: Option<f64>,
    at_most: Option<f64>,
    #[serde(default)]
    pub varies: bool,
    #[serde(default)]
    any_order: bool,
    within: Option<f64>,
}

impl Rule {
    /// The first tick that breaks the rule, and what is seen there.
    pub fn first_breach(&self, trace: &Trace, solution: &Trace) -> Option<(usize, String)> {
        let Some(path) = &self.watch else {
            return Some((
                trace.ticks.len(),
                picture_difference(trace.picture.as_ref()?, solution.picture.as_ref()?)?,
            ));
        };
        let ticks = (1..).zip(trace.ticks.iter().zip(&solution.ticks));
        let mut judged = ticks.filter(|(tick, _)| self.covers(*tick));
        judged.find_map(|(tick, (line, right))| {
            let name = path.split('/').next().unwrap_or(path);
            let seen = match line.get(name) {
                Some(_) => self.fault(path, &self.measure(line), &self.measure(right))?,
                None => format!("the sketch does not watch `{name}`"),
            };
            Some((tick, seen))
        })
    }

    pub fn covers(&self, tick: usize) -> bool {
        (self.from.unwrap_or(1)..=self.until.unwrap_or(usize::MAX)).contains(&tick)
    }

    /// The value at one tick: null where there is none.
    pub fn measure(&self, line: &Value) -> Value {
        let at = |path: &Option<String>| line.pointer(&format!("/{}", path.as_ref()?));
        let value = at(&self.watch).unwrap_or(&Value::Null);
        if self.count {
            return value.as_array().map(Vec::len).into();
        }
        let Some(others) = at(&self.distance_to).map(points) else { return value.clone() };
        let distances = points(value)
            .into_iter()
            .flat_map(|[x, y]| others.iter().map(move |[u, v]| (x - u).hypot(y - v)));
        distances.min_by(f64::total_cmp).into()
    }

    fn fault(&self, path: &str, value: &Value, solutions: &Value) -> Option<String> {
        let seen = || match value {
            Value::Null => "there is none".into(),
            _ if self.count && *value == 1 => "there is 1".into(),
            _ if self.count => format!("there are {value}"),
            _ if self.distance_to.is_some() => format!("the distance is {}", describe(value)),
            // JSON has no other way to write NaN.
            Value::Array(parts) if parts.contains(&Value::Null) => {
                format!("`{path}` is not a number, as after dividing by a length of 0")
            }
            _ if point(value).is_some() => format!("it is at {}", describe(value)),
            _ if path.contains('/') => format!("it is {}", describe(value)),
            _ => format!("`{path}` is {}", describe(value)),
        };
        if self.at_least.is_some() || self.at_most.is_some() {
            let range = self.at_least.unwrap_or(f64::MIN)..=self.at_most.unwrap_or(f64::MAX);
            // With nothing there, nothing is too near.
            let holds =
                value.as_f64().map_or(self.distance_to.is_some() && self.at_most.is_none(), |number| {
                    range.contains(&number)
                });
            return (!holds).then(seen);
        }
        let right = self.equals.as_ref().unwrap_or(solutions);
        match (value, right) {
            _ if self.varies || self.matches(value, right, self.any_order) => None,
            (_, Value::Null) => Some(seen()),
            (Value::Array(items), Value::Array(rights)) if items.len() != rights.len() => {
                Some(format!("`{path}` holds {}, not {}", items.len(), rights.len()))
            }
            _ => Some(format!("{}, not {}", seen(), describe(right))),
        }
    }

    fn matches(&self, value: &Value, right: &Value, any_order: bool) -> bool {
        match (value, right) {
            (Value::Array(items), Value::Array(rights)) if items.len() == rights.len() => {
                let mut unmatched: Vec<&Value> = rights.iter().collect();
                items.iter().all(|item| {
                    let mut candidates = unmatched.iter().take(if any_order { usize::MAX } else { 1 });
                    candidates
                        .position(|right| self.matches(item, right, false))
                        .map(|index| unmatched.remove(index))
                        .is_some()
                })
            }
            (Value::Object(fields), Value::Object(rights)) => rights
                .iter()
                .all(|(name, right)| fields.get(name).is_some_and(|field| self.matches(field, right, false))),
            _ => value
                .as_f64()
                .zip(right.as_f64())
                .map_or(value == right, |(a, b)| (a - b).abs() <= self.within.unwrap_or(0.05)),
        }
    }
}

fn point(value: &Value) -> Option<[f64; 2]> {
    Deserialize::deserialize(value).ok()
}

/// A point, or a list of them.
fn points(value: &Value) -> Vec<[f64; 2]> {
    point(value)
        .map_or_else(|| value.as_array().into_iter().flatten().filter_map(point).collect(), |one| vec![one])
}

pub fn describe(value: &Value) -> String {
    const MOST_ITEMS: usize = 8;
    match (value, point(value)) {
        (Value::Array(pair), Some(_)) => format!("({}, {})", describe(&pair[0]), describe(&pair[1])),
        (Value::Array(items), _) => {
            let shown: Vec<String> = items.iter().take(MOST_ITEMS).map(describe).collect();
            format!("[{}{}]", shown.join(", "), if items.len() > MOST_ITEMS { ", ..." } else { "" })
        }
        _ => value.as_f64().map_or_else(
            || value.to_string().chars().take(80).collect(),
            |number| ((number * 100.0).round() / 100.0).to_string(),
        ),
    }
}

/// Smooth edges may differ a little. A patch of 3 by 3 pixels that is all wrong may not.
fn picture_difference(picture: &RgbImage, right: &RgbImage) -> Option<String> {
    let (width, height) = picture.dimensions();
    if (width, height) != right.dimensions() {
        return Some(format!(
            "the canvas is {width} by {height}, not {} by {}",
            right.width(),
            right.height()
        ));
    }
    let is_wrong =
        |x, y| (0..3).any(|channel| picture[(x, y)][channel].abs_diff(right[(x, y)][channel]) > 24);
    let patch = |(x, y): (u32, u32)| (0..9).map(move |near| (x + near % 3 - 1, y + near / 3 - 1));
    let places = (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y)));
    let wrong = places.filter(|place| patch(*place).all(|(x, y)| is_wrong(x, y)));
    // Off any edge, the colours are ones that the student wrote.
    let is_on_edge = |place: &(u32, u32)| {
        patch(*place).any(|near| [picture, right].iter().any(|image| image[near] != image[*place]))
    };
    let (x, y) = wrong.min_by_key(is_on_edge)?;
    let [seen, wanted] =
        [picture, right].map(|image| image[(x, y)].0).map(|[r, g, b]| format!("rgb({r}, {g}, {b})"));
    Some(format!("the pixel at ({x}, {y}) is {seen}, not {wanted}"))
}
