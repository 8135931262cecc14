//! Paints scenes, and keeps the stamps that they used. A large scene is sorted into bands of rows,
//! which fit the processor's cache and share out among its cores.

use super::motif::Motif;
use super::scene::{Mark, Scene, Shape};
use crate::raster::blend::{Blend, paint_run};
use crate::raster::image::Image;
use crate::raster::outline::bounds;
use crate::raster::pixmap::Pixmap;
use crate::raster::scan::Scanner;
use crate::raster::stamp::Stamp;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Stamps are all dropped when they hold this many pixels, which is 64 MB.
const MOST_STAMP_PIXELS: usize = 16 << 20;
/// With fewer marks, waking another core costs more than it saves.
const FEWEST_TO_SHARE: usize = 1000;
const BAND_ROWS: usize = 128;

#[derive(Default)]
pub struct Press {
    stamps: Vec<Stamp>,
    index_of: FxHashMap<Motif, u32>,
    pictures: FxHashSet<Image>,
    stamp_pixels: usize,
    /// For each band, what waits to be painted there.
    queues: Vec<(Vec<Job>, Scanner)>,
}

/// A mark, with its stamp looked up.
#[derive(Clone, Copy)]
struct Job(Work, u32, Blend);

#[derive(Clone, Copy)]
enum Work {
    Everything,
    Outline(u32, u32),
    Stamp(u32, [i32; 2]),
}

impl Press {
    pub fn print(&mut self, scene: &Scene, target: &mut Pixmap, density: f32) {
        let band_rows =
            if scene.marks.len() < FEWEST_TO_SHARE { target.height.next_power_of_two() } else { BAND_ROWS };
        let last = target.height.saturating_sub(1) / band_rows;
        let band_of = |y: i32| ((y.max(0) as usize) >> band_rows.trailing_zeros()).min(last);
        self.queues.resize_with(self.queues.len().max(last + 1), Default::default);
        for &Mark { ref shape, pixel, blend } in &scene.marks {
            if self.stamp_pixels > MOST_STAMP_PIXELS {
                self.flush(scene, target, band_rows);
                *self = Press { queues: std::mem::take(&mut self.queues), ..Press::default() };
            }
            let (work, [top, bottom]) = match *shape {
                Shape::Everything => (Work::Everything, [0, i32::MAX]),
                Shape::Outline(start, end) => (
                    Work::Outline(start, end),
                    bounds(scene.edges(start, end).as_flattened()).map(|corner| corner.y as i32),
                ),
                Shape::Stamp(ref motif, at) => {
                    let index = self.index_of.get(motif).copied().unwrap_or_else(|| self.cut(motif));
                    let Stamp { offset, pixmap } = &self.stamps[index as usize];
                    (Work::Stamp(index, at), [0, pixmap.height as i32].map(|row| at[1] + offset[1] + row))
                }
                Shape::Nannou(ref layer) => {
                    self.flush(scene, target, band_rows);
                    layer.paint(target, density);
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
        let (edges, stamps) = (&scene.edges, &self.stamps);
        let bands: Vec<_> = target.bands(band_rows).zip(&mut self.queues).collect();
        bands.into_par_iter().with_max_len(1).for_each(|(mut band, (jobs, scanner))| {
            for Job(work, pixel, blend) in jobs.drain(..) {
                match work {
                    Work::Everything => paint_run(band.pixels.as_chunks_mut().0, pixel, blend),
                    Work::Outline(start, end) => {
                        scanner.fill(&mut band, &edges[start as usize..end as usize], pixel, blend)
                    }
                    Work::Stamp(index, at) => stamps[index as usize].print(&mut band, at, pixel, blend),
                }
            }
        });
    }

    #[cold]
    fn cut(&mut self, motif: &Motif) -> u32 {
        let (stamp, index) = (motif.to_stamp(&mut self.queues[0].1), self.stamps.len() as u32);
        self.stamp_pixels += stamp.pixmap.pixels.len() + 32;
        // A stamp keeps its picture alive, and a sketch may make a new picture in every tick.
        if let Motif::Picture(placed) = motif
            && self.pictures.insert(placed.image.clone())
        {
            self.stamp_pixels +=
                ((placed.image.width() * placed.image.height()) as usize).min(MOST_STAMP_PIXELS / 8);
        }
        self.stamps.push(stamp);
        self.index_of.insert(motif.clone(), index);
        index
    }
}
