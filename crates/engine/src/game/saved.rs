//! Data that lasts from one run to the next. The recording includes a copy of the data from the start of the
//! run, so a replay loads the same values as the player did.

use super::context::Game;
use super::watch::Plain;
use crate::basics::suggest::excerpt;
use crate::files::json_file::check_finite;
use crate::runtime::calls::{Purpose, purpose};
use crate::runtime::failure::refuse;
use crate::runtime::warnings::warn_once;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A game's saved data: a map from each name to its value as JSON.
pub type Saved = BTreeMap<String, String>;

/// Browsers store a few megabytes for a whole site.
const MOST_BYTES: usize = 1 << 20;

/// The record of one call of `load` that found a saved value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Load {
    pub name: String,
    pub json: String,
    /// False if the sketch's type could not hold all of the value.
    pub is_whole: bool,
}

thread_local! {
    /// The latest load of each name, and a flag that is true until [`take_loads`] has returned it.
    static LOADS: RefCell<FxHashMap<String, (Load, bool)>> = RefCell::default();
}

impl Game {
    /// Keeps a number, a text, or a list of them for later runs. A rewind or a replay writes nothing.
    ///
    /// An infinity or a NaN could not be loaded again, so it stops the sketch with a message.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::S) {
    ///     game.save("ball", &model.ball);
    /// }
    /// # }
    /// ```
    #[track_caller]
    pub fn save(&mut self, name: &str, value: &(impl Plain + ?Sized)) {
        match check_finite(value)
            .and_then(|()| serde_json::to_string(value).map_err(|cause| cause.to_string()))
        {
            Ok(json) => self.save_json(name, json),
            Err(cause) => panic!("`{}` cannot be saved: {cause}", excerpt(name)),
        }
    }

    /// What was saved under this name, or else `otherwise`.
    ///
    /// A value that no longer fits the type also gives `otherwise`. A copy of it is kept before it is replaced.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::L) {
    ///     model.ball = game.load("ball", vec2(100.0, 100.0));
    /// }
    /// # }
    /// ```
    pub fn load<T: DeserializeOwned>(&self, name: &str, otherwise: T) -> T {
        let Some(json) = self.saved.get(name) else { return otherwise };
        let mut is_whole = true;
        let mut reader = serde_json::Deserializer::from_str(json);
        let loaded = serde_ignored::deserialize(&mut reader, |_| is_whole = false);
        note_load(name, json, is_whole && loaded.is_ok());
        loaded.unwrap_or_else(|cause| {
            warn_of_other_kind(name, cause);
            otherwise
        })
    }

    #[track_caller]
    fn save_json(&mut self, name: &str, json: String) {
        if self.saved.get(name) == Some(&json) {
            return;
        }
        Rc::make_mut(&mut self.saved).insert(name.into(), json);
        if self.saved.iter().map(|(name, json)| name.len() + json.len()).sum::<usize>() > MOST_BYTES {
            refuse(format!("`{}` cannot be saved: a game may save 1 MB in all", excerpt(name)));
        }
    }
}

fn warn_of_other_kind(name: &str, cause: serde_json::Error) {
    let subject = format!("`{}` was saved as another kind of value", excerpt(name));
    warn_once(&subject, || format!("{subject}, so `load` gives its second argument: {cause}"));
}

fn note_load(name: &str, json: &str, is_whole: bool) {
    if purpose() == Purpose::Ghost {
        return;
    }
    let load = Load { name: name.into(), json: json.into(), is_whole };
    LOADS.with_borrow_mut(|loads| {
        if loads.get(name).is_none_or(|(latest, _)| *latest != load) {
            loads.insert(name.into(), (load, true));
        }
    });
}

/// The loads since the last call, except those that only repeat an earlier load.
pub fn take_loads() -> Vec<Load> {
    let mut fresh = Vec::new();
    LOADS.with_borrow_mut(|loads| {
        for (load, is_fresh) in loads.values_mut() {
            if std::mem::take(is_fresh) {
                fresh.push(load.clone());
            }
        }
    });
    fresh
}

/// Writes saved data as one JSON object.
pub fn to_json(saved: &Saved) -> String {
    let fields: Vec<String> =
        saved.iter().map(|(name, json)| format!("{}:{json}", Value::from(&name[..]))).collect();
    format!("{{{}}}", fields.join(","))
}

/// Makes saved data from parsed JSON values.
pub fn from_values(values: BTreeMap<String, Value>) -> Saved {
    values.into_iter().map(|(name, value)| (name, value.to_string())).collect()
}
