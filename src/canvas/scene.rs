//! One tick's drawing, as a list. A list can be dropped when `background` covers it, compared with
//! the last to skip a frame that did not change, and compared with the future's to find what moves.

use super::draw::Layer;
use super::motif::Motif;
use crate::raster::blend::Blend;
use crate::raster::image::Image;
use crate::raster::outline::Edge;
use crate::raster::pixmap::Pixmap;
use crate::raster::scan::Scanner;
use crate::raster::stamp::Stamp;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default, PartialEq)]
pub struct Scene {
    pub marks: Vec<Mark>,
    pub edges: Vec<Edge>,
}

#[derive(PartialEq)]
pub struct Mark {
    pub shape: Shape,
    pub pixel: u32,
    pub blend: Blend,
}

#[derive(PartialEq)]
pub enum Shape {
    Everything,
    /// A range of the scene's edges.
    Outline(u32, u32),
    Stamp(Motif, [i32; 2]),
    Nannou(Box<Layer>),
}

impl Scene {
    pub fn clear(&mut self) {
        self.marks.clear();
        self.edges.clear();
    }

    /// Adds a mark for the edges that `trace` adds.
    #[inline]
    pub fn add_outline(&mut self, pixel: u32, blend: Blend, trace: impl FnOnce(&mut Vec<Edge>)) {
        let start = self.edges.len() as u32;
        trace(&mut self.edges);
        self.marks.push(Mark { shape: Shape::Outline(start, self.edges.len() as u32), pixel, blend });
    }

    /// Adds a mark of another scene, in a colour of its own. One from nannou cannot be copied.
    pub fn add_copy(&mut self, from: &Scene, mark: &Mark, pixel: u32) {
        let shape = match &mark.shape {
            Shape::Outline(start, end) => {
                return self.add_outline(pixel, mark.blend, |edges| edges.extend(from.edges(*start, *end)));
            }
            Shape::Everything => Shape::Everything,
            Shape::Stamp(motif, at) => Shape::Stamp(motif.clone(), *at),
            Shape::Nannou(_) => return,
        };
        self.marks.push(Mark { shape, pixel, blend: mark.blend });
    }

    pub fn edges(&self, start: u32, end: u32) -> &[Edge] {
        &self.edges[start as usize..end as usize]
    }
}

/// Stamps are all dropped when they hold this many pixels, which is 64 MB.
const MOST_STAMP_PIXELS: usize = 16 << 20;

/// Paints scenes, and keeps the stamps that they used.
#[derive(Default)]
pub struct Press {
    scanner: Scanner,
    stamps: FxHashMap<Motif, Stamp>,
    pictures: FxHashSet<Image>,
    stamp_pixels: usize,
}

impl Press {
    pub fn print(&mut self, scene: &Scene, target: &mut Pixmap, density: f32) {
        for &Mark { ref shape, pixel, blend } in &scene.marks {
            match shape {
                Shape::Everything => target.paint_all(pixel, blend),
                Shape::Outline(start, end) => {
                    self.scanner.fill(target, scene.edges(*start, *end), pixel, blend)
                }
                Shape::Stamp(motif, at) => match self.stamps.get(motif) {
                    Some(stamp) => stamp.print(target, *at, pixel, blend),
                    None => self.cut(motif).print(target, *at, pixel, blend),
                },
                Shape::Nannou(layer) => layer.paint(target, density),
            }
        }
    }

    #[cold]
    fn cut(&mut self, motif: &Motif) -> &Stamp {
        let stamp = motif.to_stamp(&mut self.scanner);
        if self.stamp_pixels > MOST_STAMP_PIXELS {
            self.stamps.clear();
            self.pictures.clear();
            self.stamp_pixels = 0;
        }
        self.stamp_pixels += stamp.pixmap.pixels.len() + 32;
        // A stamp keeps its picture alive, and a sketch may make a new picture in every tick.
        if let Motif::Picture(placed) = motif
            && self.pictures.insert(placed.image.clone())
        {
            self.stamp_pixels +=
                ((placed.image.width() * placed.image.height()) as usize).min(MOST_STAMP_PIXELS / 8);
        }
        self.stamps.entry(motif.clone()).or_insert(stamp)
    }
}
