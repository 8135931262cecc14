//! Fonts from the assets.

use crate::canvas::font::Font;
use crate::runtime::failure::or_refuse;
use crate::system::assets;
use std::borrow::Cow;

/// Loads a TTF or OTF file from the assets, for [`text_font`](crate::Canvas::text_font). It is read
/// once, however often this is called. A font that is missing or damaged stops the sketch with a message.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.text_font(load_font("breakout/blocks.ttf"));
/// canvas.text("HIGH SCORE", 20.0, 100.0);
/// ```
#[track_caller]
pub fn load_font(name: &str) -> Font {
    or_refuse(assets::load_once(name, (), || read_font(name)))
}

fn read_font(name: &str) -> Result<Font, String> {
    let bytes = match assets::read(name)? {
        Cow::Borrowed(bytes) => bytes,
        Cow::Owned(bytes) => bytes.leak(),
    };
    Font::parse(bytes, 0).ok_or_else(|| {
        let cause = match bytes {
            [b'w', b'O', b'F', ..] => "it is a web font (WOFF). Download the TTF or OTF of the same font",
            [b'P', b'K', ..] => "it is a zip file. Unpack it, and use the TTF or OTF inside",
            _ => "it is damaged, or is not a TTF or OTF file",
        };
        format!("cannot load the font `{name}`: {cause}")
    })
}
