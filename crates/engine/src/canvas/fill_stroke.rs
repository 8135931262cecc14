//! Turns a shape into commands: its fill, then its stroke.

use super::images::nearest_pixel;
use super::modes::{Cap, Join};
use super::scene::{DrawCommand, Shape};
use super::sprite_key::{SIZE_STEPS, SpriteKey, split_pixel};
use super::style::Style;
use super::transform::Transform;
use super::{Canvas, FARTHEST};
use crate::basics::maths::{TAU, Vec2, constrain, vec2};
use crate::raster::formula::{Form, Formula};
use crate::raster::outline::{add_path, add_polygon, bounds, trace_arc};
use glam::Affine2;
use tiny_skia_path::{LineCap, LineJoin, Path, PathBuilder, PathStroker, PathVerb, Stroke};

/// Circles up to this radius, in pixels, are cached as sprites.
const LARGEST_CACHED_RADIUS: f32 = 32.0;

/// Scratch space, kept so that a shape allocates little.
#[derive(Default)]
pub(super) struct Scratch {
    path: PathBuilder,
    stroker: PathStroker,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parts {
    Fill,
    Stroke,
    Both,
}

impl Canvas {
    #[track_caller]
    #[inline]
    pub(super) fn oval(&mut self, call: &'static str, centre: Vec2, radii: Vec2) {
        let Style { fill, stroke, weight, blend, .. } = self.style;
        let Transform { place, zoom, keeps_shape, .. } = self.transform;
        self.note_box(centre - radii, centre + radii);
        let (radius, half_weight) = (radii.x * zoom, stroke.map_or(0.0, |_| weight * zoom / 2.0));
        let is_small_circle =
            keeps_shape && radii.x == radii.y && radius + half_weight <= LARGEST_CACHED_RADIUS;
        if !is_small_circle || self.svg.is_some() {
            if self.add_formula(Form::Oval, centre, Vec2::X, radii, [fill, stroke], place) {
                return;
            }
            // Round joins keep an oval from showing corners, however flat or small it is.
            let style = self.style;
            self.style.join = Join::Round;
            self.style.cap = Cap::Round;
            self.shape(call, Parts::Both, |path| {
                trace_arc(path, centre, radii, 0.0, TAU);
                path.close();
            });
            self.style = style;
            return;
        }
        let at = place.transform_point2(centre);
        if !self.can_draw(call, &[at]) {
            return;
        }
        let ring = |at: Vec2, pixel: u32, outer: f32, inner: f32| {
            let ((x, nudge_x), (y, nudge_y)) = (split_pixel(at.x), split_pixel(at.y));
            let [outer, inner] = [outer, inner].map(|radius| (radius * SIZE_STEPS + 0.5) as u16);
            let shape = Shape::Sprite(SpriteKey::Ring { outer, inner, nudge: [nudge_x, nudge_y] }, [x, y]);
            DrawCommand { shape, pixel, blend }
        };
        if let Some(pixel) = fill {
            self.scene.commands.push(ring(at, pixel, radius, 0.0));
        }
        if let Some(pixel) = stroke {
            let at = self.stroke_place().transform_point2(centre);
            self.scene.commands.push(ring(at, pixel, radius + half_weight, radius - half_weight));
        }
    }

    /// Adds a shape's fill, transformed by `place`, and its stroke, if both can be painted from a `Formula`.
    /// Otherwise it adds nothing, and returns false.
    #[inline]
    pub(super) fn add_formula(
        &mut self,
        form: Form,
        centre: Vec2,
        direction: Vec2,
        radii: Vec2,
        [fill, stroke]: [Option<u32>; 2],
        place: Affine2,
    ) -> bool {
        let Transform { zoom, keeps_shape, .. } = self.transform;
        let blend = self.style.blend;
        if !keeps_shape || self.svg.is_some() || !self.can_draw("shape", &[]) {
            return self.only_sums;
        }
        let direction = place.transform_vector2(direction) / zoom;
        let radii = radii * zoom;
        let form = if let Form::Rounded(radius) = form { Form::Rounded(radius * zoom) } else { form };
        let filled = Formula { form, centre: place.transform_point2(centre), direction, radii, weight: 0.0 };
        if !(filled.centre.x.abs() < FARTHEST && filled.centre.y.abs() < FARTHEST) {
            return false;
        }
        let mut stroked = filled;
        if stroke.is_some() {
            stroked.centre = self.stroke_place().transform_point2(centre);
            stroked.weight = self.style.weight * zoom;
        }
        if !stroked.is_suitable() {
            return false;
        }
        if let Some(pixel) = fill {
            self.scene.commands.push(DrawCommand { shape: Shape::Formula(filled), pixel, blend });
        }
        if let Some(pixel) = stroke.filter(|_| stroked.weight > 0.0) {
            self.scene.commands.push(DrawCommand { shape: Shape::Formula(stroked), pixel, blend });
        }
        true
    }

    /// True if upright boxes are to be moved onto whole pixels.
    #[inline]
    pub(super) fn snaps_boxes(&self) -> bool {
        self.density != self.density as u32 as f32 || !self.style.is_smooth || self.transform.is_panned
    }

    /// The transform, nudged so that a box's corner lies on a whole pixel if the camera has taken it off one.
    /// That keeps the box's stroke crisp.
    #[inline]
    pub(super) fn place_for_stroke_of(&self, corner: Vec2) -> Affine2 {
        let mut place = self.transform.place;
        let is_panned = self.transform.is_panned;
        let at = place.transform_point2(corner);
        if is_panned && place.matrix2.x_axis.abs().min_element() == 0.0 && at.abs().max_element() < FARTHEST {
            place.translation += nearest_pixel(at) - at;
        }
        place
    }

    #[track_caller]
    pub(super) fn polygon(&mut self, call: &'static str, corners: &[Vec2], parts: Parts) {
        self.shape(call, parts, |path| trace_polygon(path, corners, corners.len() > 2));
    }

    #[track_caller]
    #[inline]
    pub(super) fn add_corners(&mut self, call: &'static str, corners: [Vec2; 4], place: Affine2, pixel: u32) {
        let mut corners = corners.map(|corner| place.transform_point2(corner));
        if !self.can_draw(call, &corners) {
            return;
        }
        if self.svg.is_some() {
            self.record_corners(corners, pixel);
        }
        if self.snaps_boxes() {
            corners = on_whole_pixels(corners).unwrap_or(corners);
        }
        self.scene.add_outline(pixel, self.style.blend, |edges| add_polygon(edges, corners));
    }

    /// Fills and strokes whatever `trace` draws.
    #[track_caller]
    pub(super) fn shape(&mut self, call: &'static str, parts: Parts, trace: impl FnOnce(&mut PathBuilder)) {
        if self.only_sums {
            return;
        }
        let mut builder = std::mem::take(&mut self.scratch.path);
        trace(&mut builder);
        if builder.len() < 2 {
            return;
        }
        // `finish` misses a NaN in the first two points, on which the stroker would never end.
        let Some(path) = builder
            .finish()
            .filter(|path| path.points().iter().all(|point| point.x.is_finite() && point.y.is_finite()))
        else {
            self.can_draw(call, &[Vec2::splat(f32::NAN)]);
            return;
        };
        let style = self.style;
        let Transform { place, zoom, .. } = self.transform;
        let fill = style.fill.filter(|_| parts != Parts::Stroke);
        let stroke = style.stroke.filter(|_| parts != Parts::Fill);
        let bounds = path.bounds();
        let margin = Vec2::splat(stroke.map_or(0.0, |_| style.weight));
        self.note_box(vec2(bounds.left(), bounds.top()), vec2(bounds.right(), bounds.bottom()));
        let reach = box_corners(
            vec2(bounds.left(), bounds.top()) - margin,
            vec2(bounds.width(), bounds.height()) + margin * 2.0,
        );
        // The stroker's resolution is limited, or it would split curves until an `f32` could not tell their
        // points apart.
        let fineness = constrain(zoom, 1e-6, 1e5 / reach[0].abs().max(reach[2].abs()).max_element());
        if self.can_draw(call, &reach)
            && self.can_draw(call, &reach.map(|corner| place.transform_point2(corner)))
        {
            if self.svg.is_some() {
                self.record_path(&path, place, fill, stroke);
            }
            if let Some(pixel) = fill {
                self.scene.add_outline(pixel, style.blend, |edges| add_path(edges, &path, place));
            }
            if let Some(pixel) = stroke
                && let Some(band) = self.scratch.stroker.stroke(&path, &style.to_stroke(), fineness)
            {
                let place = self.stroke_place();
                self.scene.add_outline(pixel, style.blend, |edges| {
                    add_path(edges, &band, place);
                    if let Some(disc) = disc_over_hole(&path, style.weight / 2.0) {
                        add_path(edges, &disc, place);
                    }
                });
            }
        }
        self.scratch.path = path.clear();
    }

    /// A stroke that is an odd number of pixels wide moves half a pixel, as in Processing, so that
    /// a line along whole numbers is crisp.
    #[inline]
    pub(super) fn stroke_place(&self) -> Affine2 {
        let Transform { place, zoom, .. } = self.transform;
        let is_odd = ((self.style.weight * zoom + 0.5) as u32).max(1) % 2 == 1;
        Affine2 { translation: place.translation + Vec2::splat(if is_odd { 0.5 } else { 0.0 }), ..place }
    }
}

/// Moves an upright box onto whole pixels. Otherwise, in a scaled window and in pixel art, seams would show
/// between the smoothed edges of boxes and lines that meet. `None` if the box is rotated or empty.
fn on_whole_pixels(corners: [Vec2; 4]) -> Option<[Vec2; 4]> {
    let [low, high] = bounds(&corners);
    let is_upright = corners.iter().all(|at| (at.cmpeq(low) | at.cmpeq(high)).all()) && low.cmplt(high).all();
    let [low, high] = [low, high].map(nearest_pixel);
    is_upright.then(|| box_corners(low, (high - low).max(Vec2::ONE)))
}

/// A disc that covers the hole in a very thick stroke. When a stroke reaches right across a closed curve, its
/// inner edge turns inside out and leaves that hole.
fn disc_over_hole(path: &Path, half_weight: f32) -> Option<Path> {
    let (bounds, verbs) = (path.bounds(), path.verbs());
    let radii = vec2(bounds.width(), bounds.height()) / 2.0;
    let is_curve = |verb: &PathVerb| matches!(verb, PathVerb::Quad | PathVerb::Cubic);
    if half_weight < radii.max_element()
        || !verbs.ends_with(&[PathVerb::Close])
        || !verbs.iter().any(is_curve)
    {
        return None;
    }
    let mut disc = PathBuilder::new();
    trace_arc(&mut disc, vec2(bounds.left(), bounds.top()) + radii, Vec2::splat(half_weight), 0.0, TAU);
    disc.finish()
}

impl Style {
    fn to_stroke(self) -> Stroke {
        let line_cap = match self.cap {
            Cap::Round => LineCap::Round,
            Cap::Square => LineCap::Butt,
            Cap::Project => LineCap::Square,
        };
        let line_join = match self.join {
            Join::Miter => LineJoin::Miter,
            Join::Bevel => LineJoin::Bevel,
            Join::Round => LineJoin::Round,
        };
        Stroke { width: self.weight, miter_limit: 10.0, line_cap, line_join, dash: None }
    }
}

#[inline]
pub(super) fn box_corners(corner: Vec2, size: Vec2) -> [Vec2; 4] {
    [corner, corner + vec2(size.x, 0.0), corner + size, corner + vec2(0.0, size.y)]
}

pub(super) fn trace_polygon(path: &mut PathBuilder, corners: &[Vec2], is_closed: bool) {
    path.move_to(corners[0].x, corners[0].y);
    for corner in corners[1..].iter() {
        path.line_to(corner.x, corner.y);
    }
    if is_closed {
        path.close();
    }
}
