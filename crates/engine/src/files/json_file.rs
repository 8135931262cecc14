//! JSON files, read into the sketch's own structs and written from them.

use super::saving::save_strings;
use super::text_file::load_text;
use crate::runtime::failure::refuse;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_value::Value;

/// Reads a JSON file in the assets into a list, a number, or a struct that has `#[derive(Deserialize)]`.
/// A file that does not fit stops the sketch with a message.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let stars: Vec<Vec2> = load_json("examples/stars.json");
/// for star in stars {
///     canvas.circle(star.x, star.y, 20.0);
/// }
/// ```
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
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
/// # fn update(game: &mut Game, model: &mut Model) {
/// if game.pressed(Key::S) {
///     save_json("ball.json", &model.ball);
/// }
/// # }
/// ```
#[track_caller]
pub fn save_json(name: &str, value: &(impl Serialize + ?Sized)) {
    match check_finite(value)
        .and_then(|()| serde_json::to_string_pretty(value).map_err(|cause| cause.to_string()))
    {
        Ok(json) => save_strings(name, [json]),
        Err(cause) => panic!("cannot save `{name}`: {cause}"),
    }
}

/// Fails if the value holds an infinity or a NaN. JSON would write those as `null`, which does not load as a
/// number.
pub fn check_finite(value: &(impl Serialize + ?Sized)) -> Result<(), String> {
    match first_not_finite(value) {
        Some(number) => Err(format!(
            "it holds {number}, which could not be loaded again. For a value that is not there yet, use an `Option`"
        )),
        None => Ok(()),
    }
}

/// The first infinity or NaN in a value.
pub fn first_not_finite(value: &(impl Serialize + ?Sized)) -> Option<f64> {
    search(&serde_value::to_value(value).ok()?)
}

fn search(tree: &Value) -> Option<f64> {
    match tree {
        Value::F32(number) if !number.is_finite() => Some((*number).into()),
        Value::F64(number) if !number.is_finite() => Some(*number),
        Value::Option(Some(inner)) | Value::Newtype(inner) => search(inner),
        Value::Seq(items) => items.iter().find_map(search),
        Value::Map(fields) => fields.values().find_map(search),
        _ => None,
    }
}
