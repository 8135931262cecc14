//! Shapes that are built point by point.

use super::Canvas;
use super::fill_stroke::Parts;
use crate::basics::maths::{Vec2, vec2};
use tiny_skia_path::PathBuilder;

/// The shape that is being built.
#[derive(Default)]
pub(super) struct Vertices {
    path: PathBuilder,
    /// The run of `curve_vertex` points so far.
    curve: Vec<Vec2>,
}

impl Canvas {
    /// Begins a shape of any number of corners.
    pub fn begin_shape(&mut self) {
        self.vertices.path.clear();
        self.vertices.curve.clear();
    }

    /// Adds a corner to the shape.
    pub fn vertex(&mut self, x: f32, y: f32) {
        self.checksum.add([x, y]);
        let Vertices { path, curve } = &mut self.vertices;
        curve.clear();
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }

    /// Goes on to the last point in a curve that is pulled towards the first two.
    pub fn bezier_vertex(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x3: f32, y3: f32) {
        self.checksum.add([x1, y1, x2, y2, x3, y3]);
        self.vertices.path.cubic_to(x1, y1, x2, y2, x3, y3);
    }

    /// Goes on to the last point in a curve that is pulled towards the first.
    pub fn quadratic_vertex(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        self.checksum.add([x1, y1, x2, y2]);
        self.vertices.path.quad_to(x1, y1, x2, y2);
    }

    /// Adds a point that a smooth curve runs through. The first and the last only steer it.
    pub fn curve_vertex(&mut self, x: f32, y: f32) {
        self.checksum.add([x, y]);
        let Vertices { path, curve } = &mut self.vertices;
        curve.push(vec2(x, y));
        let [.., before, from, to, after] = curve[..] else { return };
        if path.is_empty() {
            path.move_to(from.x, from.y);
        } else if curve.len() == 4 {
            path.line_to(from.x, from.y);
        }
        let (leaving, arriving) = (from + (to - before) / 6.0, to - (after - from) / 6.0);
        path.cubic_to(leaving.x, leaving.y, arriving.x, arriving.y, to.x, to.y);
    }

    /// Draws the shape, with no stroke from its last corner to its first.
    #[track_caller]
    pub fn end_shape(&mut self) {
        let mut built = std::mem::take(&mut self.vertices.path);
        self.shape("vertex", Parts::Both, |path| std::mem::swap(path, &mut built));
        self.vertices.path = built;
        self.begin_shape();
    }

    /// Draws the shape with a closed outline: Processing's `endShape(CLOSE)`.
    #[track_caller]
    pub fn close_shape(&mut self) {
        self.vertices.path.close();
        self.end_shape();
    }
}
