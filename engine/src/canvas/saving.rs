//! Saving pictures from code.
//!
//! A tick runs again in a rewind, a ghost and a rebuild, and must not write again. So pictures only
//! wait here, and whoever runs the tick writes them or drops them.

use super::Canvas;
use crate::basics::calls::{Purpose, purpose};
use crate::basics::warnings::warn_once;
use crate::raster::blend::to_color;
use crate::raster::image::Image;
use std::cell::RefCell;
use std::panic::Location;

/// So that a `save` in a loop cannot fill the memory, or the disk.
const MOST_WAITING: usize = 100;

thread_local! {
    static WAITING: RefCell<Vec<(String, Image)>> = RefCell::default();
}

/// The pictures that were saved since the last call. Each name ends in `.png`.
pub fn take() -> Vec<(String, Image)> {
    WAITING.take()
}

/// Red, green, blue and alpha, row after row.
pub fn to_rgba(picture: &Image) -> Vec<u8> {
    let colors = picture.pixmap().rows().flatten().map(|pixel| to_color(*pixel));
    colors.flat_map(|color| [color.red, color.green, color.blue, color.alpha]).collect()
}

/// The bytes of a PNG file.
#[cfg(not(target_family = "wasm"))]
pub fn to_png(picture: &Image) -> Vec<u8> {
    use image::{ExtendedColorType, ImageEncoder};
    let mut file = Vec::new();
    image::codecs::png::PngEncoder::new(&mut file)
        .write_image(
            &to_rgba(picture),
            picture.width() as u32,
            picture.height() as u32,
            ExtendedColorType::Rgba8,
        )
        .expect("writing to memory cannot fail");
    file
}

#[track_caller]
fn add(name: &str, picture: Image) {
    if purpose() != Purpose::Present {
        return;
    }
    // Whatever the name, no source file or replay can be replaced.
    let name = if name.to_ascii_lowercase().ends_with(".png") { name.into() } else { format!("{name}.png") };
    let place = Location::caller();
    WAITING.with_borrow_mut(|waiting| {
        waiting.retain(|(earlier, _)| *earlier != name);
        if waiting.len() < MOST_WAITING {
            waiting.push((name, picture));
        } else {
            let message = format!("`save` at {place} can write at most {MOST_WAITING} pictures in a tick");
            warn_once(&message, || message.clone());
        }
    });
}

impl Image {
    /// Writes the picture as a PNG file in the current folder. `.png` is added to a name that lacks it.
    ///
    /// A tick that runs again, as in a rewind, writes nothing.
    #[track_caller]
    pub fn save(&self, name: &str) {
        add(name, self.clone());
    }
}

impl Canvas {
    /// Writes what is on the canvas so far, as [`Image::save`] does, and as sharp as the screen shows it.
    #[track_caller]
    pub fn save(&self, name: &str) {
        if !self.only_sums {
            let picture = self.painted_surface().picture.clone();
            if picture.width() > 0.0 {
                add(name, picture);
            }
        }
    }
}

#[test]
fn a_saved_picture_waits_once_and_keeps_its_alpha() {
    use crate::basics::prelude::*;
    let mut layer = Canvas::layer(3, 2);
    layer.save("dot.png");
    layer.set(1, 1, RED.with_alpha(128));
    layer.save("dot");
    layer.to_image().save("main.rs");
    let saved = take();
    assert_eq!(saved.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["dot.png", "main.rs.png"]);
    let read = image::load_from_memory(&to_png(&saved[0].1)).unwrap().into_rgba8();
    assert_eq!([read[(1, 1)].0, read[(0, 0)].0], [[255, 0, 0, 128], [0; 4]]);
    assert!(take().is_empty());
}
