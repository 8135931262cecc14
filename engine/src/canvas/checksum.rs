//! A sum of what `view` asked for in one tick. Replays store it, to notice changed rules.
//!
//! It holds the calls' own arguments, never pixels, so it is the same at any density, with any
//! fonts, and after any change to how shapes are painted.

use crate::basics::color::Color;

#[derive(Default)]
pub struct Checksum {
    pub sum: u32,
    is_closed: bool,
}

impl Checksum {
    #[inline]
    pub fn add_bits(&mut self, bits: u32) {
        if !self.is_closed {
            self.sum = (self.sum.rotate_left(5) ^ bits).wrapping_add(1).wrapping_mul(0x9E37_79B1);
        }
    }

    #[inline]
    pub fn add<const N: usize>(&mut self, numbers: [f32; N]) {
        for number in numbers {
            // Processors differ in the bits of a NaN.
            self.add_bits(if number.is_nan() { u32::MAX } else { number.to_bits() });
        }
    }

    #[inline]
    pub fn add_color(&mut self, color: Color) {
        self.add_bits(u32::from_be_bytes([color.red, color.green, color.blue, color.alpha]));
    }

    pub fn add_text(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.add_bits(byte.into()));
    }

    /// Once `view` has read a pixel, its later calls may depend on the density.
    pub fn close(&mut self) {
        self.is_closed = true;
    }
}
