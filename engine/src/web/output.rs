//! What the engine tells its host.

use super::protocol::Message;
use crate::basics::calls::Call;
use crate::canvas::saving;
use crate::raster::pixmap::Pixmap;
use crate::session::protocol::Report;
use crate::system::page_host::{News, tell};
use crate::system::plain_picture;
use std::cell::Cell;
use wide::u32x4;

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

pub fn offer_saved_pictures() {
    for (name, picture) in saving::take() {
        let header = plain_picture::header(picture.width() as u32, picture.height() as u32);
        let name = name.replace('\0', "");
        tell(News::SavedPicture, &[name.as_bytes(), &[0], &header, &saving::to_rgba(&picture)].concat());
    }
}

pub fn show(picture: &Pixmap) {
    thread_local! {
        static WORDS: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
    }
    let mut words = WORDS.take();
    // Whole rows are copied, spare pixels and all, so the last one needs room to spill.
    let length = 3 + picture.width * picture.height;
    words.resize(length + picture.stride, 0);
    let header = plain_picture::header(picture.width as u32, picture.height as u32);
    words[..3].copy_from_slice(&bytemuck::cast::<_, [u32; 3]>(header));
    for (y, row) in picture.pixels.chunks_exact(picture.stride.max(1)).enumerate() {
        let target = &mut words[3 + y * picture.width..];
        for (to, from) in target.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0) {
            *to = to_rgba(*from);
        }
    }
    tell(News::Picture, bytemuck::cast_slice(&words[..length]));
    WORDS.set(words);
}

/// Swaps red and blue, and makes the pixels solid.
#[inline(always)]
fn to_rgba(pixels: [u32; 4]) -> [u32; 4] {
    let pixels = u32x4::from(pixels);
    let (red, blue) = (pixels >> 16u32 & u32x4::splat(0xFF), (pixels & u32x4::splat(0xFF)) << 16u32);
    (red | pixels & u32x4::splat(0xFF00) | blue | u32x4::splat(0xFF00_0000)).to_array()
}
