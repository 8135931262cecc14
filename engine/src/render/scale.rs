//! Stretches a finished picture. A lasting canvas keeps its pixels when its window changes size.

use crate::raster::pixmap::Pixmap;

/// For each of `to` pixels along a side: the first of the two pixels that it lies between, and how
/// far it is towards the second, in 256ths.
fn sources(from: usize, to: usize) -> impl Iterator<Item = (usize, u32)> {
    (0..to).map(move |index| {
        let along = ((index as f32 + 0.5) * from as f32 / to as f32 - 0.5).clamp(0.0, from as f32 - 1.0);
        (along as usize, (along.fract() * 256.0) as u32)
    })
}

#[inline(always)]
fn mix(from: u32, to: u32, share: u32) -> u32 {
    let half = |shift: u32| {
        let [from, to] = [from, to].map(|pixel| pixel >> shift & 0x00FF_00FF);
        from.wrapping_mul(256u32.wrapping_sub(share)).wrapping_add(to.wrapping_mul(share)) & 0xFF00_FF00
    };
    half(0) >> 8 | half(8)
}

/// Fills `target` with `picture`, smoothly.
pub fn stretch(picture: &Pixmap, target: &mut Pixmap) {
    let (width, stride) = (target.width, target.stride);
    let columns: Vec<(usize, u32)> = sources(picture.width, width).collect();
    let widen = |y: usize, wide: &mut Vec<u32>| {
        let row = &picture.pixels[y.min(picture.height - 1) * picture.stride..][..picture.stride];
        wide.clear();
        wide.extend(columns.iter().map(|&(x, share)| mix(row[x], row[x + 1], share)));
    };
    let (mut upper, mut lower, mut widened) = (Vec::new(), Vec::new(), None);
    for ((y, share), row) in
        sources(picture.height, target.height).zip(target.pixels.chunks_exact_mut(stride))
    {
        if widened != Some(y) {
            if widened.is_some_and(|above| above + 1 == y) {
                std::mem::swap(&mut upper, &mut lower);
            } else {
                widen(y, &mut upper);
            }
            widen(y + 1, &mut lower);
            widened = Some(y);
        }
        for ((pixel, upper), lower) in row.iter_mut().zip(&upper).zip(&lower) {
            *pixel = mix(*upper, *lower, share);
        }
    }
}
