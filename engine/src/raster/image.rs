//! Pictures, and sampling them at any size and angle.

use super::blend::{to_color, to_pixel};
use super::pixmap::Pixmap;
use crate::basics::color::Color;
use crate::basics::failure::refuse;
use crate::basics::maths::constrain;
use glam::{Affine2, Mat2, Vec2, vec2};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// The longest side of a picture.
pub const LARGEST_IMAGE: u32 = 8192;

/// A picture, from [`load_image`](crate::load_image) or [`Image::from_fn`]. Copies share its pixels.
#[derive(Clone)]
pub struct Image(Arc<Levels>);

struct Levels {
    pixmap: Pixmap,
    half: OnceLock<Image>,
}

impl Image {
    /// Makes a picture pixel by pixel. Each side is 1 to 8192.
    ///
    /// ```
    /// # use sketchcade_engine::prelude::*;
    /// let ramp = Image::from_fn(256, 10, |x, _y| gray(x as u8));
    /// assert_eq!(ramp.get(100.0, 5.0), gray(100));
    /// ```
    #[track_caller]
    pub fn from_fn(width: u32, height: u32, mut color_at: impl FnMut(f32, f32) -> Color) -> Image {
        if ![width, height].iter().all(|side| (1..=LARGEST_IMAGE).contains(side)) {
            refuse(format!("a picture is 1 to {LARGEST_IMAGE} pixels a side, not {width} by {height}"));
        }
        Image::new(Pixmap::from_fn(width as usize, height as usize, |x, y| {
            to_pixel(color_at(x as f32, y as f32))
        }))
    }

    /// In pixels.
    pub fn width(&self) -> f32 {
        self.0.pixmap.width as f32
    }

    /// In pixels.
    pub fn height(&self) -> f32 {
        self.0.pixmap.height as f32
    }

    /// The colour of one pixel. Outside the picture it is clear.
    pub fn get(&self, x: f32, y: f32) -> Color {
        to_color(self.0.pixmap.get(x, y).unwrap_or(0))
    }

    fn new(pixmap: Pixmap) -> Image {
        Image(Arc::new(Levels { pixmap, half: OnceLock::new() }))
    }

    /// The picture as it looks with its top side along `across` and its left side along `down`,
    /// from `origin`, in a new pixmap of `size`.
    pub(crate) fn resampled(&self, origin: Vec2, across: Vec2, down: Vec2, size: [usize; 2]) -> Pixmap {
        let own = vec2(self.width(), self.height());
        let shown = vec2(across.length(), down.length());
        // Sampling a much larger picture would skip pixels, and so sparkle.
        if (own / shown).min_element() >= 1.75 && own.min_element() >= 2.0 {
            return self.half().resampled(origin, across, down, size);
        }
        let back =
            Affine2::from_mat2_translation(Mat2::from_cols(across / own.x, down / own.y), origin).inverse();
        Pixmap::from_fn(size[0], size[1], |x, y| {
            let at = back.transform_point2(vec2(x as i32 as f32 + 0.5, y as i32 as f32 + 0.5));
            let inside = (at.min(own - at) * shown / own).min_element() + 0.5;
            match inside {
                1.0.. => self.sample(at),
                0.0.. => mix(0, self.sample(at), (inside * 256.0) as u32),
                _ => 0,
            }
        })
    }

    fn half(&self) -> &Image {
        self.0.half.get_or_init(|| {
            let (width, height) = (self.0.pixmap.width / 2, self.0.pixmap.height / 2);
            let step = vec2(self.width() / width as f32, self.height() / height as f32);
            Image::new(Pixmap::from_fn(width, height, |x, y| {
                self.sample(vec2(x as f32 + 0.5, y as f32 + 0.5) * step)
            }))
        })
    }

    /// Blends the four pixels around a point.
    #[inline(always)]
    fn sample(&self, at: Vec2) -> u32 {
        let Pixmap { width, height, stride, ref pixels } = self.0.pixmap;
        let fixed = |along: f32, side: usize| {
            (constrain(along - 0.5, 0.0, side as i32 as f32 - 1.0) * 256.0 + 0.5) as u32
        };
        let (x, y) = (fixed(at.x, width), fixed(at.y, height));
        let row = |row: usize| {
            let pair = &pixels[row.min(height - 1) * stride + (x >> 8) as usize..][..2];
            mix(pair[0], pair[1], x & 255)
        };
        mix(row((y >> 8) as usize), row((y >> 8) as usize + 1), y & 255)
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

/// Two are equal when one is a copy of the other.
impl PartialEq for Image {
    fn eq(&self, other: &Image) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Image {}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
