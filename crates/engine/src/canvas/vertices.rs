//! Shapes that are built point by point.

use super::Canvas;
use super::fill_stroke::Parts;
use crate::basics::maths::{Vec2, vec2};
use tiny_skia_path::PathBuilder;

/// What [`begin_shape_of`](Canvas::begin_shape_of) makes of the vertices that follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pieces {
    /// A point at each.
    Points,
    /// A line from each two.
    Lines,
    /// A triangle from each three.
    Triangles,
    /// A triangle from each and the two before it.
    TriangleStrip,
    /// A triangle from each, the one before it and the first.
    TriangleFan,
    /// A quad from each four.
    Quads,
    /// A quad from each pair and the pair before it.
    QuadStrip,
}

/// The shape that is being built.
#[derive(Clone, Default)]
pub(super) struct Vertices {
    path: PathBuilder,
    /// True if the next point continues the current contour, and false if it begins a new one.
    is_joined: bool,
    pieces: Option<Pieces>,
    /// The run of `curve_vertex` points so far, or the corners of the pieces.
    points: Vec<Vec2>,
}

impl Vertices {
    fn go_to(&mut self, x: f32, y: f32) {
        if std::mem::replace(&mut self.is_joined, true) {
            self.path.line_to(x, y)
        } else {
            self.path.move_to(x, y)
        }
    }
}

impl Canvas {
    /// Begins a shape of any number of corners.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.begin_shape();
    /// canvas.vertex(60.0, 160.0);
    /// canvas.vertex(90.0, 40.0);
    /// canvas.vertex(240.0, 60.0);
    /// canvas.vertex(200.0, 150.0);
    /// canvas.close_shape();
    /// ```
    pub fn begin_shape(&mut self) {
        self.vertices.path.clear();
        self.vertices.points.clear();
        self.vertices.is_joined = false;
        self.vertices.pieces = None;
    }

    /// Begins a run of small shapes, such as Processing's `beginShape(TRIANGLE_STRIP)`. Each is drawn when
    /// its last vertex is given, so the fill can change from one to the next.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.begin_shape_of(Pieces::TriangleStrip);
    /// for x in steps(30, 260, 50) {
    ///     canvas.vertex(x, 150.0);
    ///     canvas.vertex(x + 25.0, 50.0);
    /// }
    /// canvas.end_shape();
    /// ```
    pub fn begin_shape_of(&mut self, pieces: Pieces) {
        self.checksum.add_name("begin_shape_of");
        self.checksum.add_bits(pieces as u32);
        self.begin_shape();
        self.vertices.pieces = Some(pieces);
    }

    /// Adds a corner to the shape.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.begin_shape();
    /// for corner in steps(0, 10, 1) {
    ///     let reach = if corner % 2.0 == 0.0 { 85.0 } else { 35.0 };
    ///     let point = from_angle(corner * TAU / 10.0) * reach;
    ///     canvas.vertex(150.0 + point.x, 100.0 + point.y);
    /// }
    /// canvas.close_shape();
    /// ```
    #[track_caller]
    pub fn vertex(&mut self, x: f32, y: f32) {
        self.checksum.add_name("vertex");
        self.checksum.add([x, y]);
        if let Some(pieces) = self.vertices.pieces {
            return self.add_to_pieces(pieces, vec2(x, y));
        }
        self.vertices.points.clear();
        self.vertices.go_to(x, y);
    }

    #[track_caller]
    fn add_to_pieces(&mut self, pieces: Pieces, point: Vec2) {
        let points = &mut self.vertices.points;
        points.push(point);
        // The corners to draw, how many of them count, and which points the next piece does not need.
        let (corners, count, used_up) = match (pieces, &points[..]) {
            (Pieces::Points, &[a]) => ([a; 4], 1, 0..1),
            (Pieces::Lines, &[a, b]) => ([a, b, b, b], 2, 0..2),
            (Pieces::Triangles, &[a, b, c]) => ([a, b, c, c], 3, 0..3),
            (Pieces::TriangleStrip, &[a, b, c]) => ([a, b, c, c], 3, 0..1),
            (Pieces::TriangleFan, &[a, b, c]) => ([a, b, c, c], 3, 1..2),
            (Pieces::Quads, &[a, b, c, d]) => ([a, b, c, d], 4, 0..4),
            (Pieces::QuadStrip, &[a, b, c, d]) => ([a, c, d, b], 4, 0..2),
            _ => return,
        };
        points.drain(used_up);
        match corners[..count] {
            [a] => self.point(a.x, a.y),
            [a, b] => self.line(a.x, a.y, b.x, b.y),
            _ => self.polygon("vertex", &corners[..count], Parts::Both),
        }
    }

    /// Goes on to the last point in a curve that is pulled towards the first two.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.begin_shape();
    /// canvas.vertex(150.0, 170.0);
    /// canvas.bezier_vertex(0.0, 60.0, 120.0, 0.0, 150.0, 60.0);
    /// canvas.bezier_vertex(180.0, 0.0, 300.0, 60.0, 150.0, 170.0);
    /// canvas.close_shape();
    /// ```
    pub fn bezier_vertex(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x3: f32, y3: f32) {
        self.checksum.add_name("bezier_vertex");
        self.checksum.add([x1, y1, x2, y2, x3, y3]);
        self.vertices.path.cubic_to(x1, y1, x2, y2, x3, y3);
        self.vertices.is_joined = true;
    }

    /// Goes on to the last point in a curve that is pulled towards the first.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.begin_shape();
    /// canvas.vertex(40.0, 160.0);
    /// canvas.quadratic_vertex(150.0, -80.0, 260.0, 160.0);
    /// canvas.close_shape();
    /// ```
    pub fn quadratic_vertex(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        self.checksum.add_name("quadratic_vertex");
        self.checksum.add([x1, y1, x2, y2]);
        self.vertices.path.quad_to(x1, y1, x2, y2);
        self.vertices.is_joined = true;
    }

    /// Adds a point that a smooth curve runs through. The first and the last only steer it.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.no_fill();
    /// canvas.begin_shape();
    /// for x in steps(-50, 400, 50) {
    ///     canvas.curve_vertex(x, if x % 100.0 == 0.0 { 50.0 } else { 150.0 });
    /// }
    /// canvas.end_shape();
    /// ```
    pub fn curve_vertex(&mut self, x: f32, y: f32) {
        self.checksum.add_name("curve_vertex");
        self.checksum.add([x, y]);
        let shape = &mut self.vertices;
        shape.points.push(vec2(x, y));
        let [.., before, from, to, after] = shape.points[..] else { return };
        if shape.points.len() == 4 {
            shape.go_to(from.x, from.y);
        }
        let pull = (1.0 - self.style.curve_tightness) / 6.0;
        let (leaving, arriving) = (from + (to - before) * pull, to - (after - from) * pull);
        shape.path.cubic_to(leaving.x, leaving.y, arriving.x, arriving.y, to.x, to.y);
    }

    /// Closes the outline so far, and begins a hole in it. As in Processing, a hole's corners must go
    /// round the other way.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.begin_shape();
    /// for (x, y) in [(150.0, 10.0), (270.0, 180.0), (30.0, 180.0)] {
    ///     canvas.vertex(x, y);
    /// }
    /// canvas.begin_contour();
    /// for (x, y) in [(150.0, 80.0), (100.0, 150.0), (200.0, 150.0)] {
    ///     canvas.vertex(x, y);
    /// }
    /// canvas.end_contour();
    /// canvas.close_shape();
    /// ```
    pub fn begin_contour(&mut self) {
        self.checksum.add_name("begin_contour");
        self.end_contour();
    }

    /// Closes the hole.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.begin_shape();
    /// for (x, y) in [(150.0, 10.0), (270.0, 180.0), (30.0, 180.0)] {
    ///     canvas.vertex(x, y);
    /// }
    /// canvas.begin_contour();
    /// for (x, y) in [(150.0, 80.0), (100.0, 150.0), (200.0, 150.0)] {
    ///     canvas.vertex(x, y);
    /// }
    /// canvas.end_contour();
    /// canvas.close_shape();
    /// ```
    pub fn end_contour(&mut self) {
        self.vertices.path.close();
        self.vertices.points.clear();
        self.vertices.is_joined = false;
    }

    /// Draws the shape, with no stroke from its last corner to its first.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.no_fill();
    /// canvas.begin_shape();
    /// canvas.vertex(60.0, 160.0);
    /// canvas.vertex(90.0, 40.0);
    /// canvas.vertex(240.0, 60.0);
    /// canvas.vertex(200.0, 150.0);
    /// canvas.end_shape();
    /// ```
    #[track_caller]
    pub fn end_shape(&mut self) {
        self.checksum.add_name("end_shape");
        let mut built = std::mem::take(&mut self.vertices.path);
        self.shape("vertex", Parts::Both, |path| std::mem::swap(path, &mut built));
        self.vertices.path = built;
        self.begin_shape();
    }

    /// Draws the shape with a closed outline: Processing's `endShape(CLOSE)`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.no_fill();
    /// canvas.begin_shape();
    /// canvas.vertex(60.0, 160.0);
    /// canvas.vertex(90.0, 40.0);
    /// canvas.vertex(240.0, 60.0);
    /// canvas.vertex(200.0, 150.0);
    /// canvas.close_shape();
    /// ```
    #[track_caller]
    pub fn close_shape(&mut self) {
        self.checksum.add_name("close_shape");
        self.vertices.path.close();
        self.end_shape();
    }
}
