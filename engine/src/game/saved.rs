//! Data that lasts from one run to the next. A run begins with a copy of it, which is part of the
//! recording, so a replay loads what the player did.

use super::context::Game;
use super::watch::Plain;
use crate::basics::failure::refuse;
use crate::basics::suggest::excerpt;
use crate::basics::warnings::warn_once;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Each value as JSON, by name.
pub type Saved = BTreeMap<String, String>;

/// Browsers store a few megabytes for a whole site.
const MOST_BYTES: usize = 1 << 20;

impl Game {
    /// Keeps a number, a text, or a list of them for later runs. A rewind or a replay writes nothing.
    #[track_caller]
    pub fn save(&mut self, name: &str, value: &(impl Plain + ?Sized)) {
        match serde_json::to_string(value) {
            Ok(json) => self.save_json(name, json),
            Err(cause) => refuse(format!("`{}` cannot be saved: {cause}", excerpt(name))),
        }
    }

    /// What was saved under this name, or else `otherwise`.
    pub fn load<T: DeserializeOwned>(&self, name: &str, otherwise: T) -> T {
        match self.saved.get(name).map(|json| serde_json::from_str(json)) {
            Some(Ok(value)) => value,
            Some(Err(cause)) => {
                warn_of_other_kind(name, cause);
                otherwise
            }
            None => otherwise,
        }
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
        self.newly_saved.push(name.into());
    }
}

fn warn_of_other_kind(name: &str, cause: serde_json::Error) {
    let subject = format!("`{}` was saved as another kind of value", excerpt(name));
    warn_once(&subject, || format!("{subject}, so `load` gives its second argument: {cause}"));
}

/// As one JSON object.
pub fn to_json(saved: &Saved) -> String {
    let fields: Vec<String> =
        saved.iter().map(|(name, json)| format!("{}:{json}", Value::from(&name[..]))).collect();
    format!("{{{}}}", fields.join(","))
}

pub fn from_values(values: BTreeMap<String, Value>) -> Saved {
    values.into_iter().map(|(name, value)| (name, value.to_string())).collect()
}
