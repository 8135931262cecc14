//! Laying out text.

use super::Canvas;
use super::font;
use super::scene::{DrawCommand, Shape};
use super::sprite_key::{SIZE_STEPS, SpriteKey, split_pixel};
use super::style::{AlignX, AlignY};
use crate::basics::maths::{Vec2, vec2};
use crate::raster::outline::add_path;
use glam::Affine2;
use std::fmt::Display;

// As shares of the text's size. Like Processing, these go by the letters d and p.
const ASCENT: f32 = 0.76;
const DESCENT: f32 = 0.24;
const LEADING: f32 = 1.275;

/// Upright letters up to this size, in pixels, are cached as sprites.
const LARGEST_CACHED_TEXT: f32 = 128.0;

impl Canvas {
    /// Writes words or a number in the fill colour. `\n` begins a new row.
    #[track_caller]
    pub fn text(&mut self, text: impl Display, x: f32, y: f32) {
        self.write(&text.to_string(), vec2(x, y));
    }

    /// How wide [`text`](Canvas::text) would write this.
    pub fn text_width(&self, text: impl Display) -> f32 {
        text.to_string().lines().map(row_width).fold(0.0, f32::max) * self.style.text_size
    }

    #[track_caller]
    fn write(&mut self, text: &str, at: Vec2) {
        self.checksum.add_text(text);
        self.checksum.add([at.x, at.y]);
        let (size, (align_x, align_y)) = (self.style.text_size, self.style.align);
        let Some(pixel) = self.style.fill else { return };
        let place = self.style.place * Affine2::from_translation(at) * Affine2::from_scale(Vec2::splat(size));
        if !self.can_draw("text", &[place.translation, place.matrix2.x_axis, place.matrix2.y_axis])
            || size <= 0.0
        {
            return;
        }
        let later_rows = text.lines().count().saturating_sub(1) as f32 * LEADING;
        let first_baseline = match align_y {
            AlignY::Baseline => 0.0,
            AlignY::Top => ASCENT,
            AlignY::Center => (ASCENT - later_rows) / 2.0,
            AlignY::Bottom => -DESCENT - later_rows,
        };
        for (index, row) in text.lines().enumerate() {
            let mut x = match align_x {
                AlignX::Left => 0.0,
                AlignX::Center => -row_width(row) / 2.0,
                AlignX::Right => -row_width(row),
            };
            for letter in row.chars() {
                let translation = place.transform_point2(vec2(x, first_baseline + index as f32 * LEADING));
                x += self.write_letter(letter, Affine2 { translation, ..place }, pixel);
            }
        }
    }

    /// Returns how far to move on.
    fn write_letter(&mut self, letter: char, place: Affine2, pixel: u32) -> f32 {
        let (glyph, blend) = (font::glyph(letter), self.style.blend);
        let (at, across, down) = (place.translation, place.matrix2.x_axis, place.matrix2.y_axis);
        let margin = (across.abs() + down.abs()) * 4.0;
        let is_in_sight = (at.cmpgt(-margin) & at.cmplt(self.size * self.density + margin)).all();
        let is_upright = across.y == 0.0 && down.x == 0.0 && across.x == down.y && across.x > 0.0;
        match &glyph.path {
            Some(_) if is_in_sight && is_upright && across.x <= LARGEST_CACHED_TEXT => {
                let ((x, nudge), (y, _)) = (split_pixel(at.x), split_pixel(at.y + 0.375));
                let key = SpriteKey::Letter { letter, size: (across.x * SIZE_STEPS + 0.5) as u16, nudge };
                self.scene.commands.push(DrawCommand { shape: Shape::Sprite(key, [x, y]), pixel, blend });
            }
            Some(path) if is_in_sight => {
                self.scene.add_outline(pixel, blend, |edges| add_path(edges, path, place))
            }
            _ => {}
        }
        glyph.advance
    }
}

fn row_width(row: &str) -> f32 {
    row.chars().map(|letter| font::glyph(letter).advance).sum()
}
