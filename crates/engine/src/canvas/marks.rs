//! What one tick's `view` has drawn, shape by shape, with the line that drew each.

use super::fill_stroke::box_corners;
use super::{Canvas, render};
use crate::basics::color::Color;
use crate::basics::maths::{Vec2, vec2};
use crate::raster::outline::bounds;
use crate::raster::pixmap::Pixmap;
use crate::runtime::advice::Place;
use serde::{Deserialize, Serialize};
use std::panic::Location;

/// Later marks of a tick are left out.
const MOST_MARKS: usize = 20_000;
/// The same under a lens, where a person is looking for one shape.
const MOST_INSPECTED_MARKS: usize = 500_000;

/// One shape, picture or row of text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub place: Place,
    pub kind: MarkKind,
    /// The top left and bottom right of the box around it, in canvas pixels. `None` if it has a NaN.
    pub corners: Option<[Vec2; 2]>,
    /// Where its commands begin in the scene.
    #[serde(skip)]
    pub first_command: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarkKind {
    Shape,
    Picture,
    Text(String),
}

/// The marks of one tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Marks {
    /// Those since the last solid `background`.
    pub shown: Vec<Mark>,
    /// That `background`'s colour and line.
    pub background: Option<(Color, Place)>,
    /// That `background` has covered other marks.
    pub has_covered: bool,
}

impl Mark {
    /// How far outside a canvas of this size it lies. It is 0 for a mark that is in sight.
    pub fn distance_outside(&self, size: Vec2) -> Option<f32> {
        let [low, high] = self.corners?;
        Some((low - size).max(-high).max_element().max(0.0))
    }
}

impl Canvas {
    /// Records a mark between these opposite corners, if marks are being recorded.
    #[cold]
    #[track_caller]
    pub(super) fn add_mark(&mut self, kind: MarkKind, near: Vec2, far: Vec2) {
        let most = if self.lens.is_some() { MOST_INSPECTED_MARKS } else { MOST_MARKS };
        let Some(marks) = self.marks.as_mut().filter(|marks| marks.shown.len() < most) else { return };
        let corners =
            box_corners(near, far - near).map(|corner| self.transform.on_canvas.transform_point2(corner));
        let is_finite = corners.iter().all(|corner| corner.is_finite());
        let corners = is_finite.then(|| bounds(&corners));
        let first_command = self.scene.commands.len();
        marks.shown.push(Mark { place: Location::caller().into(), kind, corners, first_command });
    }

    /// Makes the caller's line that of these marks, which a helper has drawn for it.
    #[track_caller]
    pub(super) fn claim_marks_from(&mut self, first: usize) {
        let place = Location::caller();
        for mark in self.marks.iter_mut().flat_map(|marks| &mut marks.shown).skip(first) {
            mark.place = place.into();
        }
    }

    /// The topmost of this tick's marks that paints a pixel under the lens.
    pub(crate) fn mark_under_lens<'a>(&self, marks: &'a [Mark]) -> Option<&'a Mark> {
        let [near, far] = self.painted_part();
        let mut end = self.scene.commands.len();
        marks.iter().rev().find(|mark| {
            let commands = self.scene.commands.get(mark.first_command..end).unwrap_or_default();
            end = end.min(mark.first_command);
            // Letters are too thin to hit. And a tick that has read its pixels no longer has its commands.
            if matches!(mark.kind, MarkKind::Text(_)) || self.was_read {
                return mark.corners.is_some_and(|[low, high]| (low.cmple(far) & high.cmpge(near)).all());
            }
            let mut probe = Pixmap::new(self.pixmap.width, self.pixmap.height, 0);
            render::paint(commands, &self.scene.edges, &mut probe, self.density);
            probe.rows().flatten().any(|pixel| *pixel != 0)
        })
    }

    #[track_caller]
    pub(super) fn note_background(&mut self, color: Color) {
        if let Some(marks) = &mut self.marks {
            marks.has_covered |= !marks.shown.is_empty();
            marks.shown.clear();
            marks.background = Some((color, Location::caller().into()));
        }
    }

    /// A canvas that records its marks.
    pub(crate) fn for_marks([width, height]: [u32; 2]) -> Canvas {
        let mut canvas = Canvas::of_size(vec2(width as f32, height as f32));
        // `view` may read a pixel.
        canvas.blank(1.0, Color::default());
        canvas.marks = Some(Marks::default());
        canvas
    }
}
