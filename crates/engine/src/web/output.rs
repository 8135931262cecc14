//! What the engine tells its host.

use super::protocol::Message;
use crate::files::saving::{self, Content, SavedFile};
use crate::raster::image::Image;
use crate::raster::lanes::{lanes, with_simd};
use crate::raster::pixmap::Pixmap;
use crate::render::export::Piece;
use crate::runtime::calls::Call;
use crate::session::protocol::Report;
use crate::system::page_host::{News, tell};
use crate::system::plain_picture;
use fearless_simd::prelude::*;
use std::cell::Cell;

pub fn send(message: &Message) {
    tell(News::Message, &serde_json::to_vec(message).unwrap_or_default());
}

pub fn report(report: Report) {
    send(&Message::Report(report));
}

pub fn note_call(call: Option<Call>) {
    if let Some(Call { function, tick, purpose }) = call {
        tell(News::Call, bytemuck::bytes_of(&[function as u32, tick, purpose as u32]));
    }
}

pub fn offer(files: Vec<SavedFile>) {
    for (name, content) in files {
        let bytes = match content {
            Content::Picture(picture) => plain(&picture),
            Content::Text(text) => text.into_bytes(),
        };
        tell(News::SavedFile, &[name.replace('\0', "").as_bytes(), &[0], &bytes].concat());
    }
}

/// The page encodes the PNGs. So it is sent each picture's pixels, and then a message that says what they are for.
pub fn export(name: &str, piece: Piece) {
    let name = name.into();
    match piece {
        Piece::Svg(svg, size) => {
            svg.pictures().for_each(|picture| tell(News::Exported, &plain(&picture)));
            send(&Message::Svg { name, text: svg.text(size), remarks: svg.remarks() });
        }
        Piece::Band { size, top, rows } => {
            tell(News::Exported, &plain(&rows));
            send(&Message::Band { name, size, top });
        }
    }
}

fn plain(picture: &Image) -> Vec<u8> {
    let header = plain_picture::header(picture.width() as u32, picture.height() as u32);
    [&header[..], &saving::to_rgba(picture)].concat()
}

pub fn show(picture: &Pixmap) {
    thread_local! {
        static WORDS: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
    }
    let mut words = WORDS.take();
    // Each row is copied with its padding, so the buffer needs extra room after the last row.
    let length = 3 + picture.width * picture.height;
    words.resize(length + picture.stride, 0);
    let header = plain_picture::header(picture.width as u32, picture.height as u32);
    words[..3].copy_from_slice(&bytemuck::cast::<_, [u32; 3]>(header));
    for (y, row) in picture.pixels.chunks_exact(picture.stride.max(1)).enumerate() {
        with_simd!(simd => to_rgba(simd, row, &mut words[3 + y * picture.width..]));
    }
    tell(News::Picture, bytemuck::cast_slice(&words[..length]));
    WORDS.set(words);
}

/// Swaps red and blue, and makes the pixels solid.
#[inline(always)]
fn to_rgba<S: Simd>(simd: S, row: &[u32], target: &mut [u32]) {
    for (pixels, target) in row.chunks_exact(lanes(simd)).zip(target.chunks_exact_mut(lanes(simd))) {
        let pixels = S::u32s::from_slice(simd, pixels);
        (pixels >> 16 & 0xFF | pixels & 0xFF00 | (pixels & 0xFF) << 16 | 0xFF00_0000).store_slice(target);
    }
}
