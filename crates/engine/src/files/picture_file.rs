//! Pictures and sprite sheets from the assets.

use crate::basics::color::number::Number;
use crate::canvas::sheet::{Cuts, Sheet};
use crate::raster::image::Image;
use crate::runtime::failure::or_refuse;
use crate::system::assets;

/// Loads a PNG, JPEG, WebP, GIF or BMP file. It is read once, however often this is called.
///
/// It is looked for in the project's `assets` folder, in the current folder and its `assets`, and in
/// `assets` beside the program. As on Windows, letter case does not matter and `\` is the same as `/`.
/// `player.png` and `enemy.png` are built in, until you have files of those names. A picture that is
/// missing or damaged stops the sketch with a message.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.image(&load_image("enemy.png"), 50.0, 0.0);
/// ```
#[track_caller]
pub fn load_image(name: &str) -> Image {
    or_refuse(assets::image(name))
}

/// Loads a picture from the assets, and cuts it into frames of this size. That is done once, however
/// often this is called.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let hero = load_sheet("platformer/hero.png", 16, 16);
/// canvas.no_smooth();
/// canvas.image_sized(&hero.frame(1), 90.0, 40.0, 120.0, 120.0);
/// ```
#[track_caller]
pub fn load_sheet(name: &str, frame_width: impl Number, frame_height: impl Number) -> Sheet {
    load(name, Cuts::edge_to_edge(frame_width.to_f32(), frame_height.to_f32()))
}

/// As [`load_sheet`], for a picture with a `margin` of pixels above and to the left of its frames, and a `gap`
/// between them. Tiled calls these margin and spacing.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let tiles = load_spaced_sheet("examples/tiles.png", 8, 8, 1, 2);
/// canvas.no_smooth();
/// canvas.image_sized(&tiles.frame(0), 90.0, 40.0, 120.0, 120.0);
/// ```
#[track_caller]
pub fn load_spaced_sheet(
    name: &str,
    frame_width: impl Number,
    frame_height: impl Number,
    margin: impl Number,
    gap: impl Number,
) -> Sheet {
    let plain = Cuts::edge_to_edge(frame_width.to_f32(), frame_height.to_f32());
    let [margin, gap] = [margin.to_f32(), gap.to_f32()].map(|pixels| pixels.floor().max(0.0));
    load(name, Cuts { margin, gap, may_leave_a_strip: true, ..plain })
}

#[track_caller]
fn load(name: &str, cuts: Cuts) -> Sheet {
    or_refuse(assets::load_once(name, cuts, || Sheet::cut(&assets::image(name)?, cuts, &format!("`{name}`"))))
}
