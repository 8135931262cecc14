//! A sum of what `view` asked for in one tick. Replays store it, to notice changed rules.
//!
//! It holds the calls' own arguments, never pixels, so it is the same at any density, with any
//! fonts, and after any change to how shapes are painted.

use crate::basics::color::Color;
use std::cell::Cell;

#[derive(Clone, Default)]
pub struct Checksum {
    calls: u32,
    /// Kept apart, so that one `set` need not wait for the sum of the last.
    dots: u32,
    is_closed: Cell<bool>,
}

impl Checksum {
    pub fn sum(&self) -> u32 {
        self.calls ^ self.dots
    }

    #[inline]
    pub fn add_bits(&mut self, bits: u32) {
        if !self.is_closed.get() {
            self.calls = (self.calls.rotate_left(5) ^ bits).wrapping_add(1).wrapping_mul(0x9E37_79B1);
        }
    }

    #[inline]
    pub fn add<const N: usize>(&mut self, numbers: [f32; N]) {
        for number in numbers {
            self.add_bits(bits_of(number));
        }
    }

    #[inline]
    pub fn add_color(&mut self, color: Color) {
        self.add_bits(bits_of_color(color));
    }

    #[inline]
    pub fn add_dot(&mut self, x: usize, y: usize, color: Color) {
        if !self.is_closed.get() {
            let place = (x as u32) << 1 ^ (y as u32) << 16 | 1;
            self.dots = self.dots.wrapping_add(bits_of_color(color).wrapping_mul(place)).rotate_left(1);
        }
    }

    pub fn add_text(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.add_bits(byte.into()));
    }

    /// Once `view` has read a pixel or measured text in a system's font, its later calls may differ elsewhere.
    #[inline]
    pub fn close(&self) {
        self.is_closed.set(true);
    }
}

/// Processors differ in the bits of a NaN.
#[inline]
fn bits_of(number: f32) -> u32 {
    if number.is_nan() { u32::MAX } else { number.to_bits() }
}

#[inline]
fn bits_of_color(color: Color) -> u32 {
    u32::from_le_bytes([color.red, color.green, color.blue, color.alpha])
}
