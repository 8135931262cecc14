//! Mixes pixels, four at a time. A pixel is 0xAARRGGBB, with its colours multiplied by its alpha.

use crate::basics::color::{Color, rgba};
use bytemuck::cast;
use wide::{f32x4, i32x4, u16x8, u32x4};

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
    if color.alpha == 255 {
        return u32::from_be_bytes([255, color.red, color.green, color.blue]);
    }
    let scaled = |channel: u8| ((u32::from(channel) * u32::from(color.alpha) + 127) / 255) as u8;
    u32::from_be_bytes([color.alpha, scaled(color.red), scaled(color.green), scaled(color.blue)])
}

#[inline]
pub fn to_color(pixel: u32) -> Color {
    let [alpha, red, green, blue] = pixel.to_be_bytes();
    if alpha == 255 {
        return Color { red, green, blue, alpha };
    }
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

    /// Each pixel times its share, from 0 up. More than 1 counts as 1.
    #[inline(always)]
    pub fn faded(self, shares: f32x4) -> Four {
        let levels = for_each_channel((shares.fast_min(f32x4::ONE) * 255.0 + 0.5).fast_trunc_int());
        self.times(Four { red_blue: levels, alpha_green: levels })
    }

    /// Each pixel goes towards that of `other`, by as many 256ths as the low byte of its share says.
    #[inline(always)]
    pub fn mix(self, other: Four, shares: i32x4) -> Four {
        let shares = for_each_channel(shares & i32x4::splat(0xFF));
        self.zip(other, |from, to| (from * (u16x8::splat(256) - shares) + to * shares) >> 8)
    }

    #[inline(always)]
    fn alpha(self) -> u16x8 {
        for_each_channel(cast(cast::<u16x8, u32x4>(self.alpha_green) >> 16))
    }

    #[inline(always)]
    pub fn paint_over(self, target: &mut [u32; 4], blend: Blend) {
        let (full, alpha, old) = (u16x8::splat(255), self.alpha(), Four::new(*target));
        let through = |old| times(old, full - alpha);
        let covered = self.zip(old, |new, old| new + through(old));
        // Where a layer is clear, there is nothing to darken, and the new colour shows as it is.
        let darkened = |mixed: Four| {
            let clear = full - old.alpha();
            self.zip(mixed, |new, mixed| mixed + times(new, clear)).with_alpha_of(covered)
        };
        let mixed = match blend {
            Blend::Normal => covered,
            Blend::Add => self.zip(old, |new, old| (new + old).min(full)),
            Blend::Subtract => darkened(self.zip(old, |new, old| old.saturating_sub(new))),
            Blend::Multiply => darkened(self.zip(old, |new, old| times(old, new + (full - alpha)))),
            Blend::Screen => self.zip(old, |new, old| new + times(old, full - new)),
            Blend::Lightest => covered.zip(old, u16x8::max),
            Blend::Darkest => covered.zip(darkened(old), u16x8::min),
            Blend::Difference => {
                let apart =
                    |new: u16x8, under| new + under - (times(new, old.alpha()).min(times(under, alpha)) << 1);
                self.zip(old, apart).with_alpha_of(covered)
            }
        };
        *target = mixed.pixels();
    }

    /// No channel may be above its alpha, or later sums would overflow.
    #[inline(always)]
    fn with_alpha_of(self, other: Four) -> Four {
        let (alpha, lanes): (u16x8, u16x8) = (other.alpha(), cast([0x00FF_0000u32; 4]));
        Four { red_blue: self.red_blue.min(alpha), alpha_green: self.alpha_green.max(lanes).min(alpha) }
    }
}

#[inline(always)]
fn for_each_channel(of_each_pixel: i32x4) -> u16x8 {
    cast(of_each_pixel | of_each_pixel << 16)
}

/// `a * b / 255`, rounded exactly.
#[inline(always)]
fn times(a: u16x8, b: u16x8) -> u16x8 {
    let product = a * b + u16x8::splat(128);
    // The two are equal, and WebAssembly has no instruction for the second.
    if cfg!(target_family = "wasm") {
        (product + (product >> 8u32)) >> 8u32
    } else {
        product.mul_keep_high(u16x8::splat(257))
    }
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
