//! Saving pictures and text from code.
//!
//! A tick runs again in a rewind, for a ghost and after a rebuild, and must not write its files again. So
//! saved files are only queued here. The code that runs the tick then writes or discards them.

use crate::canvas::Canvas;
use crate::raster::blend::to_color;
use crate::raster::image::Image;
use crate::runtime::advice::Place;
use crate::runtime::calls::{Purpose, purpose};
use crate::runtime::warnings::warn_once;
use crate::system::asset_name::key;
use crate::system::assets;
use rustc_hash::FxHashSet;
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::panic::Location;

/// The most files that may be queued, so that a `save` in a loop cannot fill the memory or the disk.
const MOST_WAITING: usize = 100;

/// Only these endings can be written, so no source file or replay can be overwritten. A name that has none of
/// them gets the first.
const PICTURE_ENDINGS: &[&str] = &[".png"];
const TEXT_ENDINGS: &[&str] = &[".txt", ".csv", ".tsv", ".json"];

/// What a saved file holds.
pub enum Content {
    Picture(Image),
    Text(String),
}

/// A file's name, and what it is to hold.
pub type SavedFile = (String, Content);

thread_local! {
    static WAITING: RefCell<Vec<SavedFile>> = RefCell::default();
    /// How many pixels a saved picture has for each canvas pixel, along one side.
    static SCALE: Cell<f32> = const { Cell::new(1.0) };
    /// The tick in which `canvas.save` was called on a canvas that could not give the picture.
    static MISSING: Cell<Option<u32>> = const { Cell::new(None) };
    /// The tick that is being painted again to get that picture.
    static REPAINTED: Cell<Option<u32>> = const { Cell::new(None) };
    /// The name of each text that this run has saved.
    static SAVED_TEXTS: RefCell<FxHashSet<String>> = RefCell::default();
}

/// Warns if the sketch loads a text that it has saved outside `assets`, because it will not get what it
/// saved.
pub(super) fn warn_if_saved(name: &str) {
    if SAVED_TEXTS.with_borrow(|saved| !saved.is_empty() && saved.contains(&key(name))) {
        let message = format!(
            "`{name}` is loaded as it was first found. To load what the sketch saves, save it as \"assets/{name}\""
        );
        warn_once(&message, || message.clone());
    }
}

/// The files that were saved since the last call, each with its name.
pub fn take() -> Vec<SavedFile> {
    WAITING.take()
}

/// Forgets all that was saved since the last [`take`].
pub fn discard() {
    WAITING.with_borrow_mut(Vec::clear);
    MISSING.set(None);
}

/// Sets how many times as large as the canvas a saved picture is.
pub fn set_scale(scale: f32) {
    SCALE.set(scale);
}

/// Calls `paint` if `canvas.save` is still waiting for its picture. `paint` must paint the same tick at the
/// scale given to [`set_scale`].
pub fn paint_if_missing<E>(paint: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
    let Some(tick) = MISSING.take() else { return Ok(()) };
    REPAINTED.set(Some(tick));
    let painted = paint();
    REPAINTED.set(None);
    painted
}

/// Red, green, blue and alpha, row after row.
pub fn to_rgba(picture: &Image) -> Vec<u8> {
    let colors = picture.pixmap().rows().flatten().map(|pixel| to_color(*pixel));
    colors.flat_map(|color| [color.red, color.green, color.blue, color.alpha]).collect()
}

/// The bytes of a PNG file.
#[cfg(not(target_family = "wasm"))]
pub fn to_png(picture: &Image) -> Vec<u8> {
    let size = [picture.width() as usize, picture.height() as usize];
    crate::system::picture_formats::to_png(&to_rgba(picture), size, image::ExtendedColorType::Rgba8)
        .unwrap_or_default()
}

#[track_caller]
fn add(name: &str, content: Content) {
    let name = with_ending(name, &content);
    // A key is in capitals.
    if let (Content::Text(text), Some(asset)) = (&content, key(&name).strip_prefix("ASSETS/")) {
        assets::note_saved(asset, text);
    }
    if purpose() == Purpose::Present {
        add_to_waiting(name, content);
    }
}

fn with_ending(name: &str, content: &Content) -> String {
    let endings = if matches!(content, Content::Picture(_)) { PICTURE_ENDINGS } else { TEXT_ENDINGS };
    let has_ending = endings.iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
    name.replace('\\', "/") + if has_ending { "" } else { endings[0] }
}

#[track_caller]
fn add_to_waiting(name: String, content: Content) {
    if matches!(content, Content::Text(_)) {
        SAVED_TEXTS.with_borrow_mut(|saved| saved.insert(key(&name)));
    }
    let place = Place::from(Location::caller());
    WAITING.with_borrow_mut(|waiting| {
        waiting.retain(|(earlier, _)| *earlier != name);
        if waiting.len() < MOST_WAITING {
            waiting.push((name, content));
        } else {
            let message = format!("`save` at {place} can write at most {MOST_WAITING} files in a tick");
            warn_once(&message, || message.clone());
        }
    });
}

/// Writes a text file in the current folder, with a line for each item: Processing's `saveStrings`. `.txt` is
/// added to a name that does not end in that, `.csv`, `.tsv` or `.json`.
///
/// A tick that runs again, as in a rewind, writes nothing.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
/// # fn update(game: &mut Game, model: &mut Model) {
/// if game.pressed(Key::S) {
///     save_strings("notes.txt", ["first line", "second line"]);
/// }
/// # }
/// ```
#[track_caller]
pub fn save_strings(name: &str, lines: impl IntoIterator<Item: Display>) {
    add(name, Content::Text(lines.into_iter().map(|line| format!("{line}\n")).collect()));
}

impl Image {
    /// Writes the picture as a PNG file in the current folder. `.png` is added to a name that lacks it.
    ///
    /// A tick that runs again, as in a rewind, writes nothing.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ramp = Image::from_fn(256, 80, |x, _| gray(x));
    /// canvas.image(&ramp, 22.0, 60.0);
    /// if canvas.pressed(Key::S) {
    ///     ramp.save("ramp.png");
    /// }
    /// ```
    #[track_caller]
    pub fn save(&self, name: &str) {
        add(name, Content::Picture(self.clone()));
    }
}

impl Canvas {
    /// Writes what is on the canvas so far, as [`Image::save`] does. The picture has the canvas's size, times
    /// `--scale`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.circle(150.0, 100.0, 120.0);
    /// if canvas.pressed(Key::S) {
    ///     canvas.save("art.png");
    /// }
    /// ```
    #[track_caller]
    pub fn save(&self, name: &str) {
        if self.is_layer {
            return self.to_image().save(name);
        }
        if purpose() != Purpose::Present && REPAINTED.get() != Some(self.tick()) {
            return;
        }
        match self.picture_at(SCALE.get()).map(Content::Picture) {
            Some(picture) => add_to_waiting(with_ending(name, &picture), picture),
            None if purpose() == Purpose::Present => MISSING.set(Some(self.tick())),
            None => {}
        }
    }
}

#[test]
fn a_saved_file_waits_once_under_a_harmless_name() {
    use crate::basics::prelude::*;
    let mut layer = Canvas::layer(3, 2);
    layer.save("dot.png");
    layer.set(1, 1, RED.with_alpha(128));
    layer.save("dot");
    layer.to_image().save("main.rs");
    save_strings("Cargo.toml", [1, 2]);
    save_strings("out\\marks.CSV", ["a,b"].iter());
    let saved = take();
    let names: Vec<_> = saved.iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["dot.png", "main.rs.png", "Cargo.toml.txt", "out/marks.CSV"]);
    let (Content::Picture(dot), Content::Text(text)) = (&saved[0].1, &saved[2].1) else { panic!() };
    assert_eq!(text, "1\n2\n");
    let read = image::load_from_memory(&to_png(dot)).unwrap().into_rgba8();
    assert_eq!([read[(1, 1)].0, read[(0, 0)].0], [[255, 0, 0, 128], [0; 4]]);
    assert!(take().is_empty());
}

#[test]
fn loading_what_the_run_has_saved_outside_the_assets_is_warned_of() {
    use crate::runtime::warnings;
    save_strings("Level.json", ["[]"]);
    warn_if_saved("other.json");
    assert!(warnings::take().is_empty());
    warn_if_saved("level.json");
    assert!(warnings::take()[0].contains("\"assets/level.json\""));
}
