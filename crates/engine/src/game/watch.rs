//! Watched values: what a sketch shows of its model to the panel, `--headless` and tests.

use super::shown::Shown;
use crate::files::json_file::first_not_finite;
use serde::Serialize;
use std::ops::Range;
use std::panic::Location;

/// Any type with `#[derive(Serialize)]`. This trait exists only to give a clearer compiler error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` must be `Serialize`, so that it can be written down",
    label = "this cannot be watched or saved",
    note = "put `#[derive(Serialize)]` on the line above each `struct` and `enum` of yours in it"
)]
pub trait Plain: Serialize {}

#[diagnostic::do_not_recommend]
impl<T: Serialize + ?Sized> Plain for T {}

/// Collects a sketch's watched values. See [`Sketch::watch`](crate::Sketch::watch).
#[derive(Default)]
pub struct Watch {
    json: Vec<u8>,
    values: Vec<(&'static str, Range<usize>)>,
    /// Unless this is empty, other names are left out. That saves a robot much time.
    pub(crate) only: Vec<String>,
    /// The name and the line of the first value that holds a NaN.
    pub(crate) not_a_number: Option<(&'static str, &'static Location<'static>)>,
    /// `None` unless the panel wants the values.
    pub(crate) shown: Option<Vec<Shown>>,
}

impl Watch {
    /// Shows a number, text, vector, cell, actor or `json!({..})`, or a list or `Option` of them.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0.0)
    ///     .update(|_, x| *x += 10.0)
    ///     .view(|canvas, x| canvas.circle(*x, 200.0, 60.0))
    ///     .watch(|watch, x| watch.add("is past the middle", &(*x > 300.0)))
    ///     .run();
    /// ```
    #[track_caller]
    pub fn add(&mut self, name: &'static str, value: &(impl Plain + ?Sized)) {
        assert!(name != "tick", "`tick` is watched already; choose another name");
        if !self.only.is_empty() && !self.only.iter().any(|wanted| wanted == name) {
            return;
        }
        if let Some(shown) = &mut self.shown {
            return keep_latest(shown, Shown::of(name, value));
        }
        let start = self.json.len();
        if let Err(cause) = serde_json::to_writer(&mut self.json, value) {
            panic!("`{name}` cannot be watched: {cause}");
        }
        // JSON writes a NaN as `null`, as it does a `None`.
        if self.has_null(start) && first_not_finite(value).is_some_and(f64::is_nan) {
            self.not_a_number.get_or_insert((name, Location::caller()));
        }
        self.values.retain(|(other, _)| *other != name);
        self.values.push((name, start..self.json.len()));
    }

    fn has_null(&self, start: usize) -> bool {
        str::from_utf8(&self.json[start..]).is_ok_and(|json| json.contains("null"))
    }

    pub(crate) fn clear(&mut self) {
        self.json.clear();
        self.values.clear();
        self.not_a_number = None;
    }

    /// Each name, with its value as JSON.
    pub(crate) fn values(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let text = |range: &Range<usize>| str::from_utf8(&self.json[range.clone()]).unwrap_or("null");
        self.values.iter().map(move |(name, range)| (*name, text(range)))
    }

    /// The line that `--headless` prints.
    pub(crate) fn line(&self, tick: u32) -> String {
        let mut line = format!("{{\"tick\":{tick}");
        for (name, json) in self.values() {
            line.extend([",", &serde_json::Value::from(name).to_string(), ":", json]);
        }
        line + "}"
    }
}

fn keep_latest(all: &mut Vec<Shown>, latest: Shown) {
    all.retain(|other| other.name != latest.name);
    all.push(latest);
}
