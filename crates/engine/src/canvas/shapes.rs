//! Lines, rectangles, ellipses and the rest.

use super::Canvas;
use super::fill_stroke::{Parts, box_corners, trace_polygon};
use super::modes::{ArcMode, Cap, Join};
use crate::basics::maths::{TAU, Vec2, constrain, normalize, vec2};
use crate::raster::formula::Form;
use crate::raster::outline::{add_polygon, trace_arc};

impl Canvas {
    /// A dot as wide as the stroke, in the stroke's colour.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.stroke_weight(12.0);
    /// canvas.point(100.0, 80.0);
    /// canvas.point(200.0, 120.0);
    /// ```
    #[track_caller]
    pub fn point(&mut self, x: f32, y: f32) {
        self.checksum.add_name("point");
        self.checksum.add([x, y]);
        let style = self.style;
        let place = self.stroke_place();
        let half = style.weight / 2.0;
        self.note_box(vec2(x - half, y - half), vec2(x + half, y + half));
        // A dot of about one pixel is square, or it would be paler than its colour.
        if style.cap == Cap::Round && style.weight * self.transform.zoom > 1.5 {
            self.style.fill = style.stroke;
            self.style.stroke = None;
            let outer = std::mem::replace(&mut self.transform.place, place);
            self.oval("point", vec2(x, y), Vec2::splat(half));
            self.style = style;
            self.transform.place = outer;
        } else if let Some(pixel) = style.stroke {
            self.add_corners(
                "point",
                box_corners(vec2(x - half, y - half), Vec2::splat(style.weight)),
                place,
                pixel,
            );
        }
    }

    /// A straight line.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.line(40.0, 160.0, 260.0, 40.0);
    /// ```
    #[track_caller]
    pub fn line(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        self.checksum.add_name("line");
        self.checksum.add([x1, y1, x2, y2]);
        let (from, to) = (vec2(x1, y1), vec2(x2, y2));
        let style = self.style;
        let Some(pixel) = style.stroke else { return };
        if from == to && style.cap != Cap::Square {
            return self.point(x1, y1);
        }
        if self.svg.is_some() {
            return self.polygon("line", &[from, to], Parts::Stroke);
        }
        self.note_box(from, to);
        let direction = normalize(to - from);
        let half = style.weight / 2.0;
        let place = self.stroke_place();
        let (form, beyond) = match style.cap {
            Cap::Square => (Form::Box, 0.0),
            Cap::Project => (Form::Box, half),
            // A thin line's round end is too small to see, so a box of the same area stands in.
            Cap::Round if style.weight * self.transform.zoom <= 2.5 => (Form::Box, half * 0.785),
            Cap::Round => (Form::Capsule, half),
        };
        let may_snap = form == Form::Box
            && self.snaps_boxes()
            && place.transform_vector2(direction).abs().min_element() == 0.0;
        let radii = vec2(from.distance(to) / 2.0 + beyond, half);
        if !may_snap
            && self.add_formula(form, (from + to) / 2.0, direction, radii, [Some(pixel), None], place)
        {
            return;
        }
        if form == Form::Capsule {
            return self.polygon("line", &[from, to], Parts::Stroke);
        }
        let (from, to) = (from - direction * beyond, to + direction * beyond);
        let side = direction.perp() * half;
        self.add_corners("line", [from - side, to - side, to + side, from + side], place, pixel);
    }

    /// A rectangle, from its top left corner unless [`rect_mode`](Canvas::rect_mode) says otherwise.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.rect(60.0, 50.0, 180.0, 100.0);
    /// ```
    #[track_caller]
    pub fn rect(&mut self, x: f32, y: f32, width: f32, height: f32) {
        self.checksum.add_name("rect");
        self.checksum.add([x, y, width, height]);
        let (corner, size) = self.style.rect_mode.corner_and_size(x, y, width, height);
        if self.svg.is_some() {
            return self.polygon("rect", &box_corners(corner, size), Parts::Both);
        }
        let style = self.style;
        let place = self.transform.place;
        self.note_box(corner, corner + size);
        let may_snap = self.snaps_boxes() && place.matrix2.x_axis.abs().min_element() == 0.0;
        if !may_snap
            && (style.stroke.is_none() || style.join == Join::Miter)
            && self.add_formula(
                Form::Box,
                corner + size / 2.0,
                Vec2::X,
                size.abs() / 2.0,
                [style.fill, style.stroke],
                place,
            )
        {
            return;
        }
        if let Some(pixel) = style.fill {
            self.add_corners("rect", box_corners(corner, size), place, pixel);
        }
        if let Some(pixel) = style.stroke {
            self.transform.place = self.place_for_stroke_of(corner);
            self.stroke_rect(corner, size, pixel);
            self.transform.place = place;
        }
    }

    #[track_caller]
    #[inline]
    fn stroke_rect(&mut self, corner: Vec2, size: Vec2, pixel: u32) {
        let style = self.style;
        if style.join != Join::Miter {
            return self
                .shape("rect", Parts::Stroke, |path| trace_polygon(path, &box_corners(corner, size), true));
        }
        // With mitred corners, the stroke is an outer box with an inner box cut out.
        let (centre, place) = (corner + size / 2.0, self.stroke_place());
        let frame =
            |size: Vec2| box_corners(centre - size / 2.0, size).map(|corner| place.transform_point2(corner));
        let weight = Vec2::splat(style.weight);
        let (outer, inner) =
            (frame(size.abs() + weight), frame((size.abs() - weight).max(Vec2::ZERO) * vec2(-1.0, 1.0)));
        if self.can_draw("rect", &outer) {
            self.scene.add_outline(pixel, style.blend, |edges| {
                add_polygon(edges, outer);
                add_polygon(edges, inner);
            });
        }
    }

    /// A rectangle with rounded corners: Processing's `rect` with a fifth number.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.rounded_rect(60.0, 50.0, 180.0, 100.0, 25.0);
    /// ```
    #[track_caller]
    pub fn rounded_rect(&mut self, x: f32, y: f32, width: f32, height: f32, radius: f32) {
        self.checksum.add_name("rounded_rect");
        self.checksum.add([x, y, width, height, radius]);
        let (corner, size) = self.style.rect_mode.corner_and_size(x, y, width, height);
        let radius = constrain(radius, 0.0, size.abs().min_element() / 2.0);
        self.note_box(corner, corner + size);
        let paints = [self.style.fill, self.style.stroke];
        let place = self.transform.place;
        if self.add_formula(
            Form::Rounded(radius),
            corner + size / 2.0,
            Vec2::X,
            size.abs() / 2.0,
            paints,
            place,
        ) {
            return;
        }
        let [top_left, top_right, bottom_right, bottom_left] =
            box_corners(corner + size / 2.0 - size.abs() / 2.0, size.abs());
        let (across, down) = (vec2(radius, 0.0), vec2(0.0, radius));
        self.shape("rounded_rect", Parts::Both, |path| {
            path.move_to(top_left.x + radius, top_left.y);
            let turns = [
                (top_right, across, down),
                (bottom_right, down, -across),
                (bottom_left, -across, -down),
                (top_left, -down, across),
            ];
            // Processing rounds with these parabolas, which are a little squarer than circles.
            for (corner, coming, going) in turns {
                path.line_to(corner.x - coming.x, corner.y - coming.y);
                path.quad_to(corner.x, corner.y, corner.x + going.x, corner.y + going.y);
            }
            path.close();
        });
    }

    /// A [`rect`](Canvas::rect) with equal sides.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.square(90.0, 40.0, 120.0);
    /// ```
    #[track_caller]
    pub fn square(&mut self, x: f32, y: f32, side: f32) {
        self.checksum.add_name("square");
        self.rect(x, y, side, side);
    }

    /// An ellipse, about its centre unless [`ellipse_mode`](Canvas::ellipse_mode) says otherwise.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.ellipse(150.0, 100.0, 220.0, 110.0);
    /// ```
    #[track_caller]
    pub fn ellipse(&mut self, x: f32, y: f32, width: f32, height: f32) {
        self.checksum.add_name("ellipse");
        self.checksum.add([x, y, width, height]);
        let (corner, size) = self.style.ellipse_mode.corner_and_size(x, y, width, height);
        self.oval("ellipse", corner + size / 2.0, size.abs() / 2.0);
    }

    /// A circle, `across` wide.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.circle(150.0, 100.0, 120.0);
    /// ```
    #[track_caller]
    pub fn circle(&mut self, x: f32, y: f32, across: f32) {
        self.checksum.add_name("circle");
        self.checksum.add([x, y, across]);
        let (corner, size) = self.style.ellipse_mode.corner_and_size(x, y, across, across);
        self.oval("circle", corner + size / 2.0, size.abs() / 2.0);
    }

    /// Part of an ellipse, clockwise from the angle `start` to `stop`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.arc(150.0, 100.0, 150.0, 150.0, 0.5, TAU - 0.5);
    /// ```
    #[track_caller]
    pub fn arc(&mut self, x: f32, y: f32, width: f32, height: f32, start: f32, stop: f32) {
        self.checksum.add_name("arc");
        self.checksum.add([x, y, width, height, start, stop]);
        let (corner, size) = self.style.ellipse_mode.corner_and_size(x, y, width, height);
        if !self.can_draw("arc", &[vec2(start, stop)]) || stop <= start {
            return;
        }
        let centre = corner + size / 2.0;
        let mode = self.style.arc_mode;
        let through_centre = [matches!(mode, ArcMode::Slice | ArcMode::Pie), mode == ArcMode::Pie];
        for (part, through_centre) in [Parts::Fill, Parts::Stroke].into_iter().zip(through_centre) {
            self.shape("arc", part, |path| {
                if through_centre {
                    path.move_to(centre.x, centre.y);
                }
                trace_arc(path, centre, size.abs() / 2.0, start, (stop - start).min(TAU));
                if matches!(mode, ArcMode::Chord | ArcMode::Pie) {
                    path.close();
                }
            });
        }
    }

    /// A shape with three corners.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.triangle(150.0, 30.0, 240.0, 170.0, 60.0, 170.0);
    /// ```
    #[track_caller]
    pub fn triangle(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x3: f32, y3: f32) {
        self.checksum.add_name("triangle");
        self.checksum.add([x1, y1, x2, y2, x3, y3]);
        self.polygon("triangle", &[vec2(x1, y1), vec2(x2, y2), vec2(x3, y3)], Parts::Both);
    }

    /// A shape with four corners.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.quad(150.0, 20.0, 240.0, 80.0, 150.0, 180.0, 60.0, 80.0);
    /// ```
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "Processing's own")]
    pub fn quad(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x3: f32, y3: f32, x4: f32, y4: f32) {
        self.checksum.add_name("quad");
        self.checksum.add([x1, y1, x2, y2, x3, y3, x4, y4]);
        self.polygon("quad", &[vec2(x1, y1), vec2(x2, y2), vec2(x3, y3), vec2(x4, y4)], Parts::Both);
    }

    /// A curve from the first point to the last, pulled towards the two between.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.no_fill();
    /// canvas.bezier(30.0, 170.0, 60.0, -60.0, 240.0, 260.0, 270.0, 30.0);
    /// ```
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "Processing's own")]
    pub fn bezier(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x3: f32, y3: f32, x4: f32, y4: f32) {
        self.checksum.add_name("bezier");
        self.checksum.add([x1, y1, x2, y2, x3, y3, x4, y4]);
        self.shape("bezier", Parts::Both, |path| {
            path.move_to(x1, y1);
            path.cubic_to(x2, y2, x3, y3, x4, y4);
        });
    }
}
