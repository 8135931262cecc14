//! JSON files, read into the sketch's own structs and written from them.

use super::saving::save_strings;
use super::text_file::load_text;
use crate::basics::failure::refuse;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads a JSON file in the assets into a list, a number, or a struct that has `#[derive(Deserialize)]`.
/// A file that does not fit stops the sketch with a message.
#[track_caller]
pub fn load_json<T: DeserializeOwned>(name: &str) -> T {
    match serde_json::from_str(&load_text(name)) {
        Ok(value) => value,
        Err(cause) => {
            let cause = cause.to_string().replace("struct Vec2", "a `Vec2`, which is written as [x, y],");
            refuse(format!("cannot load `{name}`: {cause}"))
        }
    }
}

/// Writes a value as a JSON file that [`load_json`] reads, as [`save_strings`] would write a text.
#[track_caller]
pub fn save_json(name: &str, value: &(impl Serialize + ?Sized)) {
    match serde_json::to_string_pretty(value) {
        Ok(json) => save_strings(name, [json]),
        Err(cause) => refuse(format!("cannot save `{name}`: {cause}")),
    }
}
