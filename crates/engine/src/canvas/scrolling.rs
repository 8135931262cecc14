//! Detects the `translate` that a sketch scrolls with, when it does not use the camera. Ghosts and effects
//! then treat that `translate` as the camera. Nothing here affects the rules or the sketch's own picture.
//!
//! A `translate` counts as a scroll if its source line runs once in the tick, and what it moves spans half
//! the canvas. This is judged from the calls' arguments, in canvas pixels, so it does not depend on the
//! density or on how shapes are painted.

use super::Canvas;
use super::fill_stroke::box_corners;
use super::marks::MarkKind;
use super::transform::Transform;
use crate::basics::maths::{Vec2, vec2};
use crate::raster::outline::bounds;
use glam::Affine2;
use rustc_hash::FxHashMap;
use std::panic::Location;

type Line = &'static Location<'static>;
/// The top left and the bottom right, in canvas pixels.
type Bounds = [Vec2; 2];

const FIRST_EMOJI: char = '\u{1F000}';
const NOTHING: Bounds = [vec2(f32::MAX, f32::MAX), vec2(f32::MIN, f32::MIN)];

/// The calls of `translate` in this tick, and what each has moved.
#[derive(Default)]
pub struct Scrolling {
    /// The calls are recorded only while this is true.
    pub is_watched: bool,
    /// Scrolls from another tick. A `translate` on one of their source lines gets that tick's transform.
    pub held: Vec<Scroll>,
    shifts: Vec<Shift>,
    /// The index of the shift that applied to the last thing drawn in the playing area.
    topmost: Option<u32>,
}

/// One call of `translate`.
struct Shift {
    line: Line,
    /// The index of the shift that was in force when this call was made.
    within: Option<u32>,
    after: Transform,
    /// The transform that was last drawn with, which includes any `scale` after the `translate`.
    drawn_with: Affine2,
    drawn: Bounds,
}

/// A call of `translate` that counts as a scroll.
pub struct Scroll {
    shift: u32,
    line: Line,
    after: Transform,
    drawn: Bounds,
    is_wide: bool,
}

impl Scrolling {
    pub(super) fn clear(&mut self) {
        self.shifts.clear();
        self.topmost = None;
    }
}

impl Canvas {
    #[cold]
    pub(super) fn note_translate(&mut self, line: Line) {
        let Scrolling { held, shifts, .. } = &mut self.scrolling;
        let now = self.transform;
        // A shape that is tall but not wide, such as a pipe, may be an object that moves sideways. It is held
        // only if its x is unchanged.
        let holds = |scroll: &&Scroll| {
            scroll.line == line
                && (scroll.is_wide || scroll.after.on_canvas.translation.x == now.on_canvas.translation.x)
        };
        let after = held.iter().find(holds).map_or(now, |scroll| scroll.after);
        self.transform = Transform { shift: Some(shifts.len() as u32), ..after };
        shifts.push(Shift { line, within: now.shift, after, drawn_with: after.on_canvas, drawn: NOTHING });
    }

    #[cold]
    pub(super) fn note_drawing(&mut self) {
        if let Some(shift) = self.transform.shift {
            self.scrolling.shifts[shift as usize].drawn_with = self.transform.on_canvas;
        }
    }

    /// Records that something is drawn between these opposite corners.
    #[inline]
    #[track_caller]
    pub(super) fn note_box(&mut self, near: Vec2, far: Vec2) {
        if self.scrolling.is_watched {
            self.note_bounds(near, far, true);
            self.add_mark(MarkKind::Shape, near, far);
        }
    }

    /// As [`note_box`](Canvas::note_box), for a picture.
    #[inline]
    #[track_caller]
    pub(super) fn note_picture(&mut self, near: Vec2, far: Vec2) {
        if self.scrolling.is_watched {
            self.note_bounds(near, far, true);
            self.add_mark(MarkKind::Picture, near, far);
        }
    }

    /// Records a row of text between these opposite corners. Words are assumed to be a score display, but
    /// emoji may be game objects.
    #[inline]
    #[track_caller]
    pub(super) fn note_text(&mut self, text: &str, near: Vec2, far: Vec2) {
        if self.scrolling.is_watched {
            self.note_bounds(near, far, text.chars().any(|letter| letter >= FIRST_EMOJI));
            self.add_mark(MarkKind::Text(text.into()), near, far);
        }
    }

    #[cold]
    fn note_bounds(&mut self, near: Vec2, far: Vec2, may_be_in_field: bool) {
        let Transform { on_canvas, shift, .. } = self.transform;
        let corners = box_corners(near, far - near).map(|corner| on_canvas.transform_point2(corner).round());
        if self.only_sums || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        let [low, high] = bounds(&corners);
        if let Some(shift) = shift {
            let drawn = &mut self.scrolling.shifts[shift as usize].drawn;
            *drawn = union(*drawn, [low, high]);
        }
        // Anything that lies wholly near an edge is also assumed to be part of the score display.
        if may_be_in_field && (high.cmpgt(self.size * 0.15) & low.cmplt(self.size * 0.85)).all() {
            self.scrolling.topmost = shift;
        }
    }

    /// The scrolls of the tick just drawn. There is one for each layer of a parallax.
    pub(crate) fn scrolls(&self) -> Vec<Scroll> {
        let shifts = &self.scrolling.shifts;
        let canvas = self.size;
        let mut drawn: Vec<Bounds> = shifts.iter().map(|shift| shift.drawn).collect();
        let mut calls: FxHashMap<Line, u32> = FxHashMap::default();
        for shift in shifts {
            *calls.entry(shift.line).or_default() += 1;
        }
        let mut scrolls = Vec::new();
        for (index, &Shift { line, within, after, .. }) in shifts.iter().enumerate().rev() {
            let [low, high] = drawn[index];
            if let Some(outer) = within {
                drawn[outer as usize] = union(drawn[outer as usize], [low, high]);
            }
            let share = (high - low) / canvas;
            if calls[line] == 1 && share.max_element() >= 0.5 {
                scrolls.push(Scroll {
                    shift: index as u32,
                    line,
                    after,
                    drawn: [low, high],
                    is_wide: share.x >= 0.5,
                });
            }
        }
        scrolls
    }

    /// The transform from the scrolled world to canvas pixels, if the game is clearly played in that world.
    /// `None` for a sketch that only scrolls its scenery, or only moves its board a little.
    pub(crate) fn scrolled_world(&self) -> Option<Affine2> {
        let shifts = &self.scrolling.shifts;
        let canvas = self.size;
        let scrolls = self.scrolls();
        let scroll = std::iter::successors(self.scrolling.topmost, |shift| shifts[*shift as usize].within)
            .find_map(|shift| scrolls.iter().find(|scroll| scroll.shift == shift))?;
        let origin = scroll.after.on_canvas.translation;
        let [low, high] = union(scroll.drawn, [origin; 2]);
        let is_larger_than_canvas = (low.cmplt(Vec2::ZERO) | high.cmpgt(canvas)).any();
        (is_larger_than_canvas && origin != canvas / 2.0).then(|| shifts[scroll.shift as usize].drawn_with)
    }
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    [a[0].min(b[0]), a[1].max(b[1])]
}
