//! Works out how a picture looks at another size.

use super::image::Image;
use super::lanes::{Pixels, Shares, lanes, with_simd};
use super::pixmap::Pixmap;
use fearless_simd::prelude::*;
use glam::{Vec2, vec2};

/// Where a picture lies in a new one of `size`.
#[derive(Clone, Copy)]
pub struct Placing {
    /// Its top left corner.
    pub origin: Vec2,
    /// Its top side.
    pub across: Vec2,
    /// Its left side.
    pub down: Vec2,
    pub size: [usize; 2],
    /// Blend the four nearest pixels, and not take the nearest alone.
    pub is_smooth: bool,
}

pub fn stretched(image: &Image, size: [usize; 2]) -> Image {
    let (across, down) = (vec2(size[0] as f32, 0.0), vec2(0.0, size[1] as f32));
    placed(image, &Placing { origin: Vec2::ZERO, across, down, size, is_smooth: true })
}

/// Sampling a much larger picture would skip pixels, and so sparkle. This halves it until it is near enough.
pub fn fitting_level<'a>(mut image: &'a Image, placing: &Placing) -> &'a Image {
    let shown = vec2(placing.across.length(), placing.down.length());
    while placing.is_smooth
        && (image.size() / shown).min_element() >= 1.75
        && image.size().min_element() >= 2.0
    {
        image = image.half();
    }
    image
}

/// For a picture whose top side is level, and which covers the whole result.
pub fn placed(image: &Image, placing: &Placing) -> Image {
    let (Placing { origin, across, down, size, .. }, image) = (*placing, fitting_level(image, placing));
    let own = image.size();
    if origin == Vec2::ZERO && vec2(across.x, down.y) == own && vec2(size[0] as f32, size[1] as f32) == own {
        return image.clone();
    }
    Image::from_pixmap(upright(image.pixmap(), placing))
}

pub fn halved(source: &Pixmap) -> Pixmap {
    let size = [source.width / 2, source.height / 2];
    let (across, down) = (vec2(size[0] as f32, 0.0), vec2(0.0, size[1] as f32));
    upright(source, &Placing { origin: Vec2::ZERO, across, down, size, is_smooth: true })
}

/// A place along one side of a picture: a pixel, and how many 256ths of the way to the next.
#[inline(always)]
fn between_pixels(along: f32, side: usize, is_smooth: bool) -> (usize, u32) {
    let last = side as i32 - 1;
    if !is_smooth {
        return ((along as i32).max(0).min(last) as usize, 0);
    }
    let fixed = ((along * 256.0 - 127.5) as i32).max(0).min(last << 8);
    ((fixed >> 8) as usize, fixed as u32 & 255)
}

/// Each row of the picture is stretched once, and then blended down.
fn upright(source: &Pixmap, placing: &Placing) -> Pixmap {
    let Placing { origin, across, down, size: [width, height], is_smooth } = *placing;
    let place = |index: usize, start: f32, length: f32, side: usize| {
        let along = (index as f64 + 0.5 - f64::from(start)) * side as f64 / f64::from(length);
        between_pixels(along as f32, side, is_smooth)
    };
    let columns: Vec<_> = (0..width).map(|x| place(x, origin.x, across.x, source.width)).collect();
    let mut result = Pixmap::new(width, height, 0);
    // The two stretched rows that were used last: one even and one odd.
    let mut stretched = [(); 2].map(|()| (usize::MAX, vec![0; result.stride]));
    for (y, row) in result.pixels.chunks_exact_mut(result.stride).enumerate() {
        let (upper, share) = place(y, origin.y, down.y, source.height);
        let lower = upper + usize::from(share > 0);
        for wanted in [upper, lower] {
            let ((held, pixels), from) =
                (&mut stretched[wanted % 2], &source.pixels[wanted * source.stride..]);
            if std::mem::replace(held, wanted) != wanted {
                for (pixel, &(x, share)) in pixels.iter_mut().zip(&columns) {
                    *pixel = if share == 0 { from[x] } else { mix(from[x], from[x + 1], share) };
                }
            }
        }
        let rows = [upper, lower].map(|wanted| &stretched[wanted % 2].1[..]);
        with_simd!(simd => mix_rows(simd, rows, share, row));
    }
    result
}

#[inline(always)]
fn mix_rows<S: Simd>(simd: S, [upper, lower]: [&[u32]; 2], share: u32, target: &mut [u32]) {
    let (shares, side) = (Shares::new(S::u32s::splat(simd, share)), lanes(simd));
    for ((target, upper), lower) in
        target.chunks_exact_mut(side).zip(upper.chunks_exact(side)).zip(lower.chunks_exact(side))
    {
        Pixels::load(simd, upper).mix(Pixels::load(simd, lower), shares).store(target);
    }
}

/// Goes `share` 256ths of the way from one pixel to another.
#[inline(always)]
fn mix(from: u32, to: u32, share: u32) -> u32 {
    const CHANNELS: u64 = 0x00FF_00FF_00FF_00FF;
    let spread = |pixel: u32| (u64::from(pixel) | u64::from(pixel) << 24) & CHANNELS;
    let sum = spread(from)
        .wrapping_mul(256u32.wrapping_sub(share).into())
        .wrapping_add(spread(to).wrapping_mul(share.into()));
    let mixed = sum >> 8 & CHANNELS;
    (mixed | mixed >> 24) as u32
}
