//! Paints scenes, and keeps the sprites that they used. A large scene is sorted into bands of rows,
//! which fit the processor's cache and share out among its cores.

use super::scene::{DrawCommand, Scene, Shape};
use super::sprite_key::SpriteKey;
use crate::raster::blend::{Blend, paint_run};
use crate::raster::image::Image;
use crate::raster::outline::bounds;
use crate::raster::pixmap::Pixmap;
use crate::raster::scan::Scanner;
use crate::raster::sprite::Sprite;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Sprites are all dropped when they hold this many pixels, which is 64 MB.
const MOST_SPRITE_PIXELS: usize = 16 << 20;
/// With fewer commands, waking another core costs more than it saves.
const FEWEST_TO_SHARE: usize = 1000;
const BAND_ROWS: usize = 128;

#[derive(Default)]
pub struct Renderer {
    sprites: Vec<Sprite>,
    index_of: FxHashMap<SpriteKey, u32>,
    pictures: FxHashSet<Image>,
    sprite_pixels: usize,
    /// For each band, what waits to be painted there.
    queues: Vec<(Vec<Job>, Scanner)>,
}

/// A command, with its sprite looked up.
#[derive(Clone, Copy)]
struct Job(Work, u32, Blend);

#[derive(Clone, Copy)]
enum Work {
    Everything,
    Outline(u32, u32),
    Sprite(u32, [i32; 2]),
}

impl Renderer {
    pub fn paint(&mut self, scene: &Scene, target: &mut Pixmap, density: f32) {
        let band_rows = if scene.commands.len() < FEWEST_TO_SHARE {
            target.height.next_power_of_two()
        } else {
            BAND_ROWS
        };
        let last = target.height.saturating_sub(1) / band_rows;
        let band_of = |y: i32| ((y.max(0) as usize) >> band_rows.trailing_zeros()).min(last);
        self.queues.resize_with(self.queues.len().max(last + 1), Default::default);
        for &DrawCommand { ref shape, pixel, blend } in &scene.commands {
            if self.sprite_pixels > MOST_SPRITE_PIXELS {
                self.flush(scene, target, band_rows);
                *self = Renderer { queues: std::mem::take(&mut self.queues), ..Renderer::default() };
            }
            let (work, [top, bottom]) = match *shape {
                Shape::Everything => (Work::Everything, [0, i32::MAX]),
                Shape::Outline(start, end) => (
                    Work::Outline(start, end),
                    bounds(scene.edges(start, end).as_flattened()).map(|corner| corner.y as i32),
                ),
                Shape::Sprite(ref key, at) => {
                    let index = self.index_of.get(key).copied().unwrap_or_else(|| self.make_sprite(key));
                    let Sprite { offset, pixmap } = &self.sprites[index as usize];
                    (Work::Sprite(index, at), [0, pixmap.height as i32].map(|row| at[1] + offset[1] + row))
                }
                Shape::Foreign(ref layer) => {
                    self.flush(scene, target, band_rows);
                    layer.0.paint(target, density);
                    continue;
                }
            };
            for band in band_of(top)..band_of(bottom) + 1 {
                self.queues[band].0.push(Job(work, pixel, blend));
            }
        }
        self.flush(scene, target, band_rows);
    }

    fn flush(&mut self, scene: &Scene, target: &mut Pixmap, band_rows: usize) {
        let (edges, sprites) = (&scene.edges, &self.sprites);
        let bands: Vec<_> = target.bands(band_rows).zip(&mut self.queues).collect();
        bands.into_par_iter().with_max_len(1).for_each(|(mut band, (jobs, scanner))| {
            for Job(work, pixel, blend) in jobs.drain(..) {
                match work {
                    Work::Everything => paint_run(band.pixels.as_chunks_mut().0, pixel, blend),
                    Work::Outline(start, end) => {
                        scanner.fill(&mut band, &edges[start as usize..end as usize], pixel, blend)
                    }
                    Work::Sprite(index, at) => sprites[index as usize].paint(&mut band, at, pixel, blend),
                }
            }
        });
    }

    #[cold]
    fn make_sprite(&mut self, key: &SpriteKey) -> u32 {
        let (sprite, index) = (key.to_sprite(&mut self.queues[0].1), self.sprites.len() as u32);
        self.sprite_pixels += sprite.pixmap.pixels.len() + 32;
        // A sprite keeps its picture alive, and a sketch may make a new picture in every tick.
        if let SpriteKey::Picture(placed) = key
            && self.pictures.insert(placed.image.clone())
        {
            self.sprite_pixels +=
                ((placed.image.width() * placed.image.height()) as usize).min(MOST_SPRITE_PIXELS / 8);
        }
        self.sprites.push(sprite);
        self.index_of.insert(key.clone(), index);
        index
    }
}
