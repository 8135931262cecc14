//! Stores the traces of an exercise's solution in a file, so that judging works without the solution.

use crate::Result;
use crate::course::CheckScene;
use crate::course::rule::Trace;
use crate::project::shown;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, RgbImage};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sketchcade_engine::system::files::{read_text, write_whole};
use sketchcade_engine::system::picture_formats::rgb_to_png;
use std::path::Path;

/// The solution's traces, indexed by scene and then by seed.
pub type Expected = Vec<Vec<Trace>>;

#[derive(Serialize, Deserialize)]
struct File {
    /// A checksum of what the traces were made from, to detect a file that is out of date.
    stamp: String,
    scenes: Vec<Vec<StoredTrace>>,
}

#[derive(Serialize, Deserialize)]
struct StoredTrace {
    ticks: Vec<Value>,
    /// A PNG in Base64.
    picture: Option<String>,
}

/// A checksum of the parts of a check that affect its traces: each replay, and whether a picture is taken.
pub fn stamp_of(scenes: &[CheckScene]) -> String {
    let mut sum = crc32fast::Hasher::new();
    for scene in scenes {
        // An editor or git may change the ends of lines.
        sum.update(scene.replay.replace('\r', "").as_bytes());
        sum.update(&[scene.rules.iter().any(|rule| rule.watch.is_none()).into()]);
    }
    format!("{:08x}", sum.finalize())
}

pub fn write(path: &Path, stamp: String, expected: &Expected) -> Result<()> {
    let store = |trace: &Trace| StoredTrace {
        ticks: trace.ticks.clone(),
        picture: trace.picture.as_ref().and_then(encode),
    };
    let scenes = expected.iter().map(|traces| traces.iter().map(store).collect()).collect();
    let json = serde_json::to_vec(&File { stamp, scenes }).map_err(|cause| cause.to_string())?;
    write_whole(path, &json)
}

pub fn read(path: &Path, stamp: &str, scenes: usize) -> Result<Expected> {
    let file: File = serde_json::from_str(&read_text(path)?)
        .map_err(|cause| format!("{} is damaged: {cause}", shown(path)))?;
    let is_whole =
        file.scenes.len() == scenes && file.scenes.iter().all(|traces| traces.len() == super::SEEDS.len());
    if file.stamp != stamp || !is_whole {
        return Err(format!("{} was made for another version of its check", shown(path)));
    }
    let load = |stored: StoredTrace| Trace { ticks: stored.ticks, picture: stored.picture.and_then(decode) };
    Ok(file.scenes.into_iter().map(|traces| traces.into_iter().map(load).collect()).collect())
}

fn encode(picture: &RgbImage) -> Option<String> {
    Some(BASE64_STANDARD.encode(rgb_to_png(picture).ok()?))
}

fn decode(text: String) -> Option<RgbImage> {
    let png = BASE64_STANDARD.decode(text).ok()?;
    Some(image::load_from_memory_with_format(&png, ImageFormat::Png).ok()?.into_rgb8())
}
