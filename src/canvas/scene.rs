//! One tick's drawing, as a list. A list can be dropped when `background` covers it, compared with
//! the last to skip a frame that did not change, and compared with the future's to find what moves.

use super::draw::Layer;
use super::motif::Motif;
use crate::raster::blend::Blend;
use crate::raster::outline::Edge;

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
