//! Mixes pixels, four at a time. A pixel is 0xAARRGGBB, with its colours multiplied by its alpha.

use crate::basics::color::{Color, rgba};
use bytemuck::cast;
use wide::{u16x8, u32x4};

/// How new shapes mix with what is on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blend {
    /// Paint covers. This is the default, and Processing's `BLEND`.
    Normal,
    /// Light adds up towards white.
    Add,
    /// The new colour is taken away.
    Subtract,
    /// Like ink: always darker.
    Multiply,
    /// The opposite of `Multiply`: always lighter.
    Screen,
    /// Each channel keeps the higher value.
    Lightest,
    /// Each channel keeps the lower value.
    Darkest,
    /// Each channel becomes the gap between the two.
    Difference,
}

pub const OPAQUE: u32 = 0xFF00_0000;

#[inline]
pub fn to_pixel(color: Color) -> u32 {
    let scaled = |channel: u8| ((u32::from(channel) * u32::from(color.alpha) + 127) / 255) as u8;
    u32::from_be_bytes([color.alpha, scaled(color.red), scaled(color.green), scaled(color.blue)])
}

pub fn to_color(pixel: u32) -> Color {
    let [alpha, red, green, blue] = pixel.to_be_bytes();
    let whole =
        |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha / 2)) / u32::from(alpha.max(1))) as u8;
    rgba(whole(red), whole(green), whole(blue), alpha)
}

/// Four pixels, with room to multiply each channel.
#[derive(Clone, Copy)]
pub struct Four {
    red_blue: u16x8,
    alpha_green: u16x8,
}

impl Four {
    #[inline(always)]
    pub fn new(pixels: [u32; 4]) -> Four {
        let pairs: u16x8 = cast(pixels);
        Four { red_blue: pairs & u16x8::splat(0xFF), alpha_green: pairs >> 8 }
    }

    #[inline(always)]
    pub fn pixels(self) -> [u32; 4] {
        cast(self.red_blue | self.alpha_green << 8)
    }

    /// Channel by channel, where 255 stands for 1.
    #[inline(always)]
    pub fn times(self, other: Four) -> Four {
        self.zip(other, times)
    }

    #[inline(always)]
    fn zip(self, other: Four, join: impl Fn(u16x8, u16x8) -> u16x8) -> Four {
        Four {
            red_blue: join(self.red_blue, other.red_blue),
            alpha_green: join(self.alpha_green, other.alpha_green),
        }
    }

    #[inline(always)]
    pub fn paint_over(self, target: &mut [u32; 4], blend: Blend) {
        let full = u16x8::splat(255);
        let alpha = cast::<u16x8, u32x4>(self.alpha_green) >> 16;
        let alpha: u16x8 = cast(alpha | alpha << 16);
        let through = |old| times(old, full - alpha);
        let old = Four::new(*target);
        let mixed = match blend {
            Blend::Normal => self.zip(old, |new, old| new + through(old)),
            Blend::Add => self.zip(old, |new, old| (new + old).min(full)),
            Blend::Subtract => self.zip(old, |new, old| old.saturating_sub(new)),
            Blend::Multiply => self.zip(old, |new, old| times(old, new + (full - alpha))),
            Blend::Screen => self.zip(old, |new, old| new + times(old, full - new)),
            Blend::Lightest => self.zip(old, |new, old| (new + through(old)).max(old)),
            Blend::Darkest => self.zip(old, |new, old| (new + through(old)).min(old)),
            Blend::Difference => self.zip(old, |new, old| new + old - (new.min(times(old, alpha)) << 1)),
        };
        *target = mixed.pixels();
    }
}

/// `a * b / 255`, rounded exactly.
#[inline(always)]
fn times(a: u16x8, b: u16x8) -> u16x8 {
    (a * b + u16x8::splat(128)).mul_keep_high(u16x8::splat(257))
}

/// Calls `$paint` with `$blend`, in such a way that the usual mode gets a loop of its own.
macro_rules! with_blend {
    ($blend:ident => $paint:expr) => {
        match $blend {
            Blend::Normal => {
                let $blend = Blend::Normal;
                $paint
            }
            _ => $paint,
        }
    };
}
pub(crate) use with_blend;

/// Paints one colour over a run of pixels.
#[inline(always)]
pub fn paint_run(run: &mut [[u32; 4]], pixel: u32, blend: Blend) {
    if blend == Blend::Normal && pixel >= OPAQUE {
        return run.fill([pixel; 4]);
    }
    let paint = Four::new([pixel; 4]);
    with_blend!(blend => run.iter_mut().for_each(|four| paint.paint_over(four, blend)));
}
