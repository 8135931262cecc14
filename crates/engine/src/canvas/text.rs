//! Writing text.

use super::Canvas;
use super::font::glyph::Glyph;
use super::font::row::{Row, lay_out};
use super::images::nearest_pixel;
use super::modes::{AlignX, AlignY};
use super::scene::{DrawCommand, Shape};
use super::sprite_key::{LARGEST_LETTER, SIZE_STEPS, SpriteKey, crisp_edges, split_pixel};
use super::wrap::wrap;
use crate::basics::maths::{Vec2, vec2};
use crate::raster::outline::add_path;
use glam::Affine2;
use std::fmt::{Display, Write};

/// Upright letters up to this size, in canvas pixels, are cached as sprites. Ghosts recognise letters by
/// their sprites, so this limit must not depend on the density.
const LARGEST_CACHED_TEXT: f32 = 128.0;

impl Canvas {
    /// Writes words or a number in the fill colour. `\n` begins a new row.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let score = 42;
    /// canvas.text(format!("Score: {score}"), 20.0, 100.0);
    /// ```
    #[track_caller]
    pub fn text(&mut self, text: impl Display, x: f32, y: f32) {
        self.write(&text, vec2(x, y));
    }

    /// Writes text within a rectangle, beginning a new row wherever one is full: Processing's `text`
    /// with four numbers. Rows that do not fit are left out.
    ///
    /// It follows [`rect_mode`](Canvas::rect_mode) and [`text_align`](Canvas::text_align).
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.text_box("A long line wraps inside its box.", 60.0, 40.0, 180.0, 120.0);
    /// ```
    #[track_caller]
    pub fn text_box(&mut self, text: impl Display, x: f32, y: f32, width: f32, height: f32) {
        self.write_in_box(&text, [x, y, width, height]);
    }

    /// How wide [`text`](Canvas::text) would write this.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.text("Underlined", 20.0, 100.0);
    /// canvas.line(20.0, 108.0, 20.0 + canvas.text_width("Underlined"), 108.0);
    /// ```
    pub fn text_width(&self, text: impl Display) -> f32 {
        self.width_of(&text)
    }

    /// How far tall letters rise above the baseline.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.text("Top", 20.0, 100.0);
    /// let top = 100.0 - canvas.text_ascent();
    /// canvas.line(0.0, top, 300.0, top);
    /// ```
    pub fn text_ascent(&self) -> f32 {
        self.style.font.ascent() * self.style.text_size
    }

    /// How far letters hang below the baseline.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.text("gypsum", 20.0, 100.0);
    /// let bottom = 100.0 + canvas.text_descent();
    /// canvas.line(0.0, bottom, 300.0, bottom);
    /// ```
    pub fn text_descent(&self) -> f32 {
        self.style.font.descent() * self.style.text_size
    }

    fn width_of(&self, text: &dyn Display) -> f32 {
        let mut widest: f32 = 0.0;
        for line in text.to_string().lines() {
            let row = lay_out(self.style.font, line);
            if row.varies {
                self.checksum.note_read();
            }
            widest = widest.max(row.width);
        }
        widest * self.style.text_size
    }

    #[track_caller]
    fn write(&mut self, text: &dyn Display, at: Vec2) {
        let mut words = std::mem::take(&mut self.scratch.text);
        words.clear();
        write!(words, "{text}").expect("a value's `Display` failed");
        self.checksum.add_text(&words);
        self.checksum.add([at.x, at.y]);
        if !self.only_sums {
            let count =
                words.bytes().filter(|byte| *byte == b'\n').count() + usize::from(!words.ends_with('\n'));
            self.write_rows(&mut words.lines(), count, at, self.style.align.1);
        }
        self.scratch.text = words;
    }

    #[track_caller]
    fn write_in_box(&mut self, text: &dyn Display, [x, y, width, height]: [f32; 4]) {
        let words = text.to_string();
        self.checksum.add_text(&words);
        self.checksum.add([x, y, width, height]);
        let (corner, size) = self.style.rect_mode.corner_and_size(x, y, width, height);
        if !self.can_draw("text_box", &[corner, size]) {
            return;
        }
        let corner = corner.min(corner + size);
        let size = size.abs();
        let spare_height = size.y - self.text_ascent() - self.text_descent() + 0.01;
        let most_rows = (1.0 + (spare_height / self.style.leading().abs()).floor()) as usize;
        let rows = wrap(self.style.font, &words, size.x / self.style.text_size, most_rows);
        let across = match self.style.align.0 {
            AlignX::Left => 0.0,
            AlignX::Center => 0.5,
            AlignX::Right => 1.0,
        };
        let (align_y, down) = match self.style.align.1 {
            AlignY::Baseline | AlignY::Top => (AlignY::Top, 0.0),
            AlignY::Center => (AlignY::Center, 0.5),
            AlignY::Bottom => (AlignY::Bottom, 1.0),
        };
        self.write_rows(&mut rows.iter().copied(), rows.len(), corner + size * vec2(across, down), align_y);
    }

    #[track_caller]
    fn write_rows(&mut self, rows: &mut dyn Iterator<Item = &str>, count: usize, at: Vec2, align_y: AlignY) {
        let size = self.style.text_size;
        let leading = self.style.leading();
        let outer = self.transform.place;
        let Some(pixel) = self.style.fill else { return };
        let later_rows = count.saturating_sub(1) as f32 * leading;
        let first_baseline = match align_y {
            AlignY::Baseline => 0.0,
            AlignY::Top => self.text_ascent(),
            AlignY::Center => (self.text_ascent() - later_rows) / 2.0,
            AlignY::Bottom => -self.text_descent() - later_rows,
        };
        let matrix2 = outer.matrix2 * size;
        let start = outer.transform_point2(at);
        if !self.can_draw("text", &[start, matrix2.x_axis, matrix2.y_axis, vec2(leading, 0.0)]) || size <= 0.0
        {
            return;
        }
        for (index, text) in rows.enumerate() {
            let row = lay_out(self.style.font, text);
            let x = match self.style.align.0 {
                AlignX::Left => 0.0,
                AlignX::Center => -row.width * size / 2.0,
                AlignX::Right => -row.width * size,
            };
            let start = at + vec2(x, first_baseline + index as f32 * leading);
            self.note_text(text, start, start + vec2(row.width * size, -self.text_ascent()));
            let translation = outer.transform_point2(start);
            self.write_row(&row, Affine2 { matrix2, translation }, pixel);
        }
    }

    fn write_row(&mut self, row: &Row, place: Affine2, pixel: u32) {
        let (across, down) = (place.matrix2.x_axis, place.matrix2.y_axis);
        let blend = self.style.blend;
        let margin = (across.abs() + down.abs()) * 4.0;
        let far = self.room() + margin;
        let is_upright = across.y == 0.0 && down.x == 0.0 && across.x == down.y && across.x > 0.0;
        let is_cached = is_upright && across.x <= (LARGEST_CACHED_TEXT * self.density).min(LARGEST_LETTER);
        let wants_crisp = is_upright && !self.style.is_smooth;
        // Pictures keep their own colours, and take only the fill's alpha.
        let tint = (pixel >> 24) * 0x0101_0101;
        for (offset, glyph) in &row.glyphs {
            let place = Affine2 { translation: place.transform_point2(*offset), ..place };
            let at = place.translation;
            let is_in_sight = (at.cmpgt(-margin) & at.cmplt(far)).all();
            if let (true, Glyph::Outline { path, .. }) = (is_in_sight && self.svg.is_some(), &**glyph) {
                self.record_path(path, place, Some(pixel), None);
            }
            match **glyph {
                Glyph::Outline { font, id, .. } if is_in_sight && is_cached => {
                    let is_crisp = wants_crisp && font.is_pixel_font();
                    let (x, nudge) = split_pixel(if is_crisp { nearest_pixel(at).x } else { at.x });
                    let (y, _) = split_pixel(at.y + 0.375);
                    let size = (across.x * SIZE_STEPS + 0.5) as u16;
                    let key = SpriteKey::Letter { font, id, size, nudge, is_crisp };
                    self.scene.commands.push(DrawCommand { shape: Shape::Sprite(key, [x, y]), pixel, blend });
                }
                Glyph::Outline { font, ref path, .. }
                    if is_in_sight && wants_crisp && font.is_pixel_font() =>
                {
                    let place = Affine2 { translation: nearest_pixel(at), ..place };
                    self.scene.add_outline(pixel, blend, |edges| edges.extend(crisp_edges(path, place)));
                }
                Glyph::Outline { ref path, .. } if is_in_sight => {
                    self.scene.add_outline(pixel, blend, |edges| add_path(edges, path, place));
                }
                Glyph::Picture { ref picture, corner, size } if is_in_sight => {
                    self.add_picture(picture, [corner, corner + size], place, tint, true);
                }
                #[cfg(target_family = "wasm")]
                Glyph::Run(ref text) => {
                    let size = crate::basics::maths::constrain(across.length(), 1.0, 256.0);
                    let color = crate::raster::blend::to_color(pixel).with_alpha(255);
                    if let Some(run) = super::font::browser::drawn(text, size, color) {
                        let corners = [run.corner / size, (run.corner + run.picture.size()) / size];
                        self.add_picture(&run.picture, corners, place, tint, true);
                    }
                }
                _ => {}
            }
        }
    }
}
