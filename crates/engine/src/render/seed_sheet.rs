//! The present tick with twelve seeds, side by side.

use super::still::Still;
use crate::basics::prelude::*;
use crate::canvas::prelude::*;
use crate::raster::pixmap::Pixmap;
use crate::raster::resample::stretched;
use crate::timeline::run::Run;

const COLUMNS: usize = 4;
const ROWS: usize = 3;

/// A sheet that fills up cell by cell. Its first seed is the run's own.
pub struct SeedSheet {
    pub tick: u32,
    first_seed: u64,
    size: Vec2,
    /// `None` for a seed with which the sketch fails.
    cells: Vec<Option<Image>>,
    drawing: Option<(Still, Canvas)>,
}

impl SeedSheet {
    pub fn new(run: &Run) -> SeedSheet {
        let size = run.world.game.size;
        SeedSheet { tick: run.tick(), first_seed: run.replay.seed, size, cells: Vec::new(), drawing: None }
    }

    pub fn is_full(&self) -> bool {
        self.cells.len() == COLUMNS * ROWS
    }

    /// Draws more cells while `has_time` is true. `density` is the pixel density of the whole sheet.
    pub fn work(&mut self, run: &Run, density: f32, has_time: &dyn Fn() -> bool) {
        while !self.is_full() && has_time() {
            let Ok(fresh) = Canvas::without_pixels(run.world.program.size) else { return };
            let seed = self.seed_of(self.cells.len());
            let (still, canvas) = self.drawing.get_or_insert_with(|| (Still::with_seed(run, seed), fresh));
            let cell = match still.draw(canvas, has_time) {
                Ok(false) => return,
                Ok(true) => {
                    let whole = Image::from_pixmap(std::mem::take(&mut canvas.pixmap));
                    Some(stretched(&whole, canvas.size_at(density / COLUMNS as f32)))
                }
                Err(_) => None,
            };
            self.cells.push(cell);
            self.drawing = None;
        }
    }

    /// The seed of the cell at this point of the canvas.
    pub fn seed_at(&self, point: Vec2) -> u64 {
        let column = ((point.x / self.size.x * COLUMNS as f32) as usize).min(COLUMNS - 1);
        let row = ((point.y / self.size.y * ROWS as f32) as usize).min(ROWS - 1);
        self.seed_of(row * COLUMNS + column)
    }

    /// The sheet so far, on a canvas of the sketch's size.
    pub fn paint(&self, mut canvas: Canvas, density: f32) -> Pixmap {
        canvas.blank(density, NIGHT);
        canvas.reset_matrix();
        let room = self.size / vec2(COLUMNS as f32, ROWS as f32);
        let picture = self.size / COLUMNS as f32 * 0.94;
        let label = (room.y - picture.y).min(room.x / 4.0);
        canvas.text_align(AlignX::Center, AlignY::Top);
        canvas.text_size(label * 0.45);
        for index in 0..COLUMNS * ROWS {
            let corner = room * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            let corner = corner + (room - picture - vec2(0.0, label * 0.6)) / 2.0;
            let remark = match self.cells.get(index) {
                Some(Some(cell)) => {
                    canvas.image_sized(cell, corner.x, corner.y, picture.x, picture.y);
                    ""
                }
                Some(None) => " fails",
                None => " …",
            };
            canvas.fill(if index == 0 { GOLD } else { CREAM });
            let words = format!("{}{remark}", self.seed_of(index));
            canvas.text(words, corner.x + picture.x / 2.0, corner.y + picture.y + label * 0.1);
        }
        canvas.paint_scene_and_keep_it();
        canvas.pixmap
    }

    fn seed_of(&self, index: usize) -> u64 {
        self.first_seed.wrapping_add(index as u64)
    }
}
