//! Finds the `translate` that a sketch scrolls by, when it has not used the camera. Ghosts and effects
//! then treat it as one. Nothing here reaches the rules or the sketch's own picture.
//!
//! A `translate` scrolls if its line runs once in the tick, and what it moves spans half the canvas.

use super::Canvas;
use super::scene::{DrawCommand, Scene, Shape};
use super::sprite_key::SpriteKey;
use super::transform::Transform;
use crate::basics::maths::{Vec2, vec2};
use crate::raster::outline::bounds;
use glam::Affine2;
use rustc_hash::FxHashMap;
use std::panic::Location;

type Line = &'static Location<'static>;
/// The top left and the bottom right, in pixels.
type Bounds = [Vec2; 2];

const NOTHING: Bounds = [vec2(f32::MAX, f32::MAX), vec2(f32::MIN, f32::MIN)];

#[derive(Default)]
pub struct Scrolling {
    pub is_watched: bool,
    /// These lines keep the place that they had in another tick.
    pub held: Vec<Scroll>,
    shifts: Vec<Shift>,
    /// The first of each run of commands that was drawn under one shift, and that shift's index.
    runs: Vec<(usize, Option<u32>)>,
}

/// One call of `translate`.
struct Shift {
    line: Line,
    within: Option<u32>,
    after: Transform,
    /// With any `scale` that followed it.
    drawn_with: Affine2,
}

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
        self.runs.clear();
    }
}

impl Canvas {
    #[cold]
    pub(super) fn note_translate(&mut self, line: Line) {
        let (Scrolling { held, shifts, .. }, now) = (&mut self.scrolling, self.transform);
        // Something that is only tall, such as a pipe, may well move across.
        let holds = |scroll: &&Scroll| {
            scroll.line == line
                && (scroll.is_wide || scroll.after.place.translation.x == now.place.translation.x)
        };
        let after = held.iter().find(holds).map_or(now, |scroll| scroll.after);
        self.transform = Transform { shift: Some(shifts.len() as u32), ..after };
        shifts.push(Shift { line, within: now.shift, after, drawn_with: after.on_canvas });
    }

    #[cold]
    pub(super) fn note_drawing(&mut self) {
        let (Scrolling { shifts, runs, .. }, first) = (&mut self.scrolling, self.scene.commands.len());
        // `background` may have dropped commands.
        while runs.pop_if(|(start, _)| *start >= first).is_some() {}
        if runs.last().is_none_or(|(_, shift)| *shift != self.transform.shift) {
            runs.push((first, self.transform.shift));
        }
        if let Some(shift) = self.transform.shift {
            shifts[shift as usize].drawn_with = self.transform.on_canvas;
        }
    }

    /// The scrolls of the tick just drawn. There is one for each layer of a parallax.
    pub(crate) fn scrolls(&self) -> Vec<Scroll> {
        let (Scrolling { shifts, runs, .. }, canvas) = (&self.scrolling, self.size * self.density);
        let (mut drawn, mut end) = (vec![NOTHING; shifts.len()], self.scene.commands.len());
        for &(start, shift) in runs.iter().rev() {
            if let Some(shift) = shift {
                let commands = self.scene.commands.get(start..end).unwrap_or_default();
                let all = commands.iter().filter_map(|command| bounds_of(&self.scene, command));
                drawn[shift as usize] = all.fold(drawn[shift as usize], union);
            }
            end = end.min(start);
        }
        let mut calls: FxHashMap<Line, u32> = FxHashMap::default();
        shifts.iter().for_each(|shift| *calls.entry(shift.line).or_default() += 1);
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

    /// From the scrolled world to canvas pixels, if the tick just drawn leaves no doubt that the game is
    /// played there. A sketch that only scrolls its scenery, or moves its board a little, has none.
    pub(crate) fn scrolled_world(&self) -> Option<Affine2> {
        let (Scrolling { shifts, runs, .. }, canvas) = (&self.scrolling, self.size * self.density);
        if shifts.is_empty() {
            return None;
        }
        // Text, and whatever hugs an edge, is taken for the score.
        let is_in_field = |command: &DrawCommand| {
            !matches!(command.shape, Shape::Sprite(SpriteKey::Letter { .. }, _))
                && bounds_of(&self.scene, command)
                    .is_some_and(|[low, high]| (high.cmpgt(canvas * 0.15) & low.cmplt(canvas * 0.85)).all())
        };
        let topmost = self.scene.commands.iter().rposition(is_in_field)?;
        let innermost = runs.iter().rfind(|(start, _)| *start <= topmost)?.1;
        let scrolls = self.scrolls();
        let scroll = std::iter::successors(innermost, |shift| shifts[*shift as usize].within)
            .find_map(|shift| scrolls.iter().find(|scroll| scroll.shift == shift))?;
        let origin = scroll.after.place.translation;
        let [low, high] = union(scroll.drawn, [origin; 2]);
        let is_larger_than_canvas = (low.cmplt(Vec2::ZERO) | high.cmpgt(canvas)).any();
        (is_larger_than_canvas && origin != canvas / 2.0).then(|| shifts[scroll.shift as usize].drawn_with)
    }
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Roughly: a small sprite counts as its place alone.
fn bounds_of(scene: &Scene, command: &DrawCommand) -> Option<Bounds> {
    match &command.shape {
        Shape::Outline(start, end) if start < end => Some(bounds(scene.edges(*start, *end).as_flattened())),
        Shape::Sprite(key, [x, y]) => {
            let at = vec2(*x as f32, *y as f32);
            let size = if let SpriteKey::Picture(placed) = key { placed.size } else { [0; 2] };
            Some([at, at + vec2(size[0] as f32, size[1] as f32)])
        }
        _ => None,
    }
}
