//! What must be true of the picture at a scene's last tick.

use super::values::points;
use image::{Rgb, RgbImage};
use serde::Deserialize;
use serde_json::Value;

/// Which pixels to look at, and what they must be like.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PixelRule {
    /// Places, or the name of a watched value that holds them.
    at: Option<Value>,
    /// Left, top, right and bottom.
    area: Option<[u32; 4]>,
    like: Option<Sample>,
    unlike: Option<Sample>,
    /// If true, one matching pixel is enough. Otherwise all must match.
    #[serde(default)]
    somewhere: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Sample {
    Color([u8; 3]),
    /// The colour of the student's own picture at this position.
    Place([u32; 2]),
}

impl PixelRule {
    /// Is exactly one of `at` and `area` given, and exactly one of `like` and `unlike`?
    pub fn is_complete(&self) -> bool {
        self.at.is_some() != self.area.is_some() && self.like.is_some() != self.unlike.is_some()
    }

    /// Describes what is wrong with the picture, or gives `None` if it is right. `line` holds the watched
    /// values at the picture's tick.
    pub fn fault(&self, picture: &RgbImage, line: &Value) -> Option<String> {
        let places = match (&self.at, self.area) {
            (Some(Value::String(name)), _) => points(&line[name]),
            (Some(places), _) => points(places),
            (None, area) => {
                let [left, top, right, bottom] = area?;
                (top..bottom).flat_map(|y| (left..right).map(move |x| [x.into(), y.into()])).collect()
            }
        };
        let off_canvas = |x, y| {
            Some(format!("({x}, {y}) is outside the canvas of {} by {}", picture.width(), picture.height()))
        };
        let sample = match *self.like.as_ref().or(self.unlike.as_ref())? {
            Sample::Color(color) => Rgb(color),
            Sample::Place([x, y]) => match picture.get_pixel_checked(x, y) {
                Some(color) => *color,
                None => return off_canvas(x, y),
            },
        };
        let mut fault = Some("there is nothing to look at".to_string());
        for (x, y) in places.into_iter().map(|[x, y]| (x as u32, y as u32)) {
            let Some(&seen) = picture.get_pixel_checked(x, y) else { return off_canvas(x, y) };
            // Two colours that the student chose may be close, and should still count as different.
            let slack = if matches!(self.unlike, Some(Sample::Place(_))) { 2 } else { SLACK };
            let holds = is_alike(seen, sample, slack) == self.like.is_some();
            if holds == self.somewhere {
                let wanted = if self.like.is_some() { format!(", not {}", named(sample)) } else { "".into() };
                return (!holds).then(|| format!("the pixel at ({x}, {y}) is {}{wanted}", named(seen)));
            }
            fault = self.somewhere.then(|| "nothing like it is drawn there".into());
        }
        fault
    }
}

/// How far red, green and blue may each be from a given colour.
const SLACK: u8 = 24;

fn is_alike(color: Rgb<u8>, other: Rgb<u8>, slack: u8) -> bool {
    (0..3).all(|channel| color[channel].abs_diff(other[channel]) <= slack)
}

fn named(Rgb([red, green, blue]): Rgb<u8>) -> String {
    format!("rgb({red}, {green}, {blue})")
}

/// Describes a pixel where `picture` differs from `right`. Anti-aliased edges may differ a little, so a
/// difference counts only if a whole patch of 3 by 3 pixels is wrong.
pub fn difference(picture: &RgbImage, right: &RgbImage) -> Option<String> {
    let (width, height) = picture.dimensions();
    if (width, height) != right.dimensions() {
        return Some(format!(
            "the canvas is {width} by {height}, not {} by {}",
            right.width(),
            right.height()
        ));
    }
    let patch = |(x, y): (u32, u32)| (0..9).map(move |near| (x + near % 3 - 1, y + near / 3 - 1));
    let places = (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y)));
    let wrong = places.filter(|place| patch(*place).all(|near| !is_alike(picture[near], right[near], SLACK)));
    // Report a pixel away from edges if possible, as its colour is one that the student wrote and not a
    // blend.
    let is_on_edge = |place: &(u32, u32)| {
        patch(*place).any(|near| [picture, right].iter().any(|image| image[near] != image[*place]))
    };
    let (x, y) = wrong.min_by_key(is_on_edge)?;
    Some(format!("the pixel at ({x}, {y}) is {}, not {}", named(picture[(x, y)]), named(right[(x, y)])))
}
