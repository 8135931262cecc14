//! What the mouse does in a frozen frame: it picks a shape, pans and zooms. It also drags the handles of tweaks.
//! This lives in the engine, so a window and a page behave alike.

use super::protocol::{Inspect, Inspection, Report};
use super::{OutsideState, Session};
use crate::basics::input::Action;
use crate::basics::prelude::*;
use crate::canvas::Canvas;
use crate::canvas::lens::Lens;
use crate::canvas::marks::Marks;
use crate::game::tweak::Value;
use crate::render::close_up::{self, Framing, HANDLE_RADIUS};
use crate::render::seed_sheet::SeedSheet;
use crate::runtime::calls::{Purpose, with_purpose};
use crate::runtime::tested;
use std::rc::Rc;

/// A press that moves farther than this many canvas pixels is a drag.
const CLICK_REACH: f32 = 4.0;
/// The side, in pixels, of the square around a click in which a shape is looked for.
const PICKED_SIDE: usize = 5;
const MOST_OUTLINES: usize = 5000;

#[derive(Default)]
pub(super) struct Inspector {
    /// The pointer's position on the panned and zoomed picture, which is not the position that the sketch sees.
    pointer: Option<Vec2>,
    grip: Option<Grip>,
    pub shows_handles: bool,
    /// What the outlines and the close-up were made for: the tick, the density and the settings.
    made_for: Option<(u32, f32, Inspection)>,
    sheet: Option<SeedSheet>,
}

/// What the mouse's button is holding.
#[derive(Clone, Copy)]
enum Grip {
    /// The button went down at this point, and has not moved far enough to be a drag.
    Press(Vec2),
    Pan,
    /// The handle of the tweak at this index.
    Handle(usize),
}

impl Inspector {
    /// Drops what was worked out for the frozen frame, because the run has changed.
    pub fn forget(&mut self) {
        self.made_for = None;
        self.sheet = None;
    }
}

impl Session {
    pub(super) fn inspect(&mut self, order: Inspect) {
        let middle = self.run.world.game.size / 2.0;
        let inspection = &mut self.playback.inspection;
        match order {
            Inspect::Hitboxes(are_shown) => inspection.shows_hitboxes = are_shown,
            Inspect::Light(line) => inspection.lit = line,
            Inspect::Zoom(factor) => inspection.framing.zoom_by(factor, middle),
            Inspect::Whole => inspection.framing = Framing::WHOLE,
            Inspect::Seeds(are_shown) => {
                inspection.shows_seeds = are_shown;
                self.freeze(true);
            }
        }
    }

    /// Uses a mouse action for inspecting. Returns the action that the sketch should get, if any.
    pub(super) fn use_mouse(&mut self, action: Action) -> Option<Action> {
        let (framing, is_frozen) = (self.playback.inspection.framing, self.playback.frozen);
        let pointer = self.inspector.pointer;
        match (&action, self.inspector.grip, pointer) {
            (&Action::Move(to), ..) => {
                self.follow_pointer(to);
                return Some(Action::Move(framing.to_canvas(to)));
            }
            (Action::Down(Key::Mouse), _, Some(at)) => {
                let is_near = |(_, handle): &(usize, Vec2)| handle.distance(at) <= 1.5 * HANDLE_RADIUS;
                if let Some((index, _)) = self.handles().into_iter().rfind(is_near) {
                    self.inspector.grip = Some(Grip::Handle(index));
                    return None;
                }
                self.inspector.grip = is_frozen.then_some(Grip::Press(at));
            }
            (Action::Up(Key::Mouse) | Action::Unfocus, Some(grip), _) => {
                self.inspector.grip = None;
                match grip {
                    Grip::Handle(_) if action != Action::Unfocus => return None,
                    Grip::Press(at) if is_frozen && action != Action::Unfocus => self.click(at),
                    _ => {}
                }
            }
            (Action::Wheel(notches), _, Some(at)) if is_frozen => {
                self.playback.inspection.framing.zoom_by(pow(1.25, -notches), at);
                return None;
            }
            _ => {}
        }
        Some(action)
    }

    fn follow_pointer(&mut self, to: Vec2) {
        let from = self.inspector.pointer.replace(to).unwrap_or(to);
        let can_pan = self.playback.frozen && !self.playback.inspection.shows_seeds;
        match self.inspector.grip {
            Some(Grip::Handle(index)) => {
                self.move_slider(index, &Value::Point(self.in_world(to).round()).to_string())
            }
            Some(Grip::Press(start)) if can_pan && start.distance(to) > CLICK_REACH => {
                self.inspector.grip = Some(Grip::Pan);
                self.playback.inspection.framing.pan(to - start);
            }
            Some(Grip::Pan) if can_pan => self.playback.inspection.framing.pan(to - from),
            _ => {}
        }
    }

    fn click(&mut self, at: Vec2) {
        if let Some(sheet) = &self.inspector.sheet {
            self.playback.inspection.shows_seeds = false;
            return self.take_seed(sheet.seed_at(at));
        }
        // Picking shows a line of the source, so it is only for the sketch's author, who has hints on.
        if self.hints.is_none() || !self.can_run_again() {
            return;
        }
        let Inspection { framing, .. } = self.playback.inspection;
        let corner = framing.to_canvas(at) * framing.zoom - Vec2::splat(PICKED_SIDE as f32 / 2.0);
        let (canvas, marks) = self.marks(Lens { density: framing.zoom, corner, size: [PICKED_SIDE; 2] });
        let place = canvas.mark_under_lens(&marks.shown).map(|mark| mark.place.clone());
        self.playback.inspection.lit = place.or(marks.background.map(|(_, place)| place));
        if let Some(place) = &self.playback.inspection.lit {
            self.host.report(Report::Picked(place.clone()));
        }
    }

    /// Where the mouse is in the world, while time is frozen.
    pub(super) fn mouse_in_world(&self) -> Option<Vec2> {
        let pointer = self.inspector.pointer.filter(|_| self.playback.frozen)?;
        Some(self.in_world(pointer).round()).filter(|point| point.is_finite())
    }

    pub(super) fn lens(&self) -> Option<Lens> {
        let plain = self.painter.plain_picture();
        self.playback.inspection.framing.lens(self.painter.painted_density(), [plain.width, plain.height])
    }

    pub(super) fn is_drawing_seeds(&self) -> bool {
        self.inspector.sheet.as_ref().is_some_and(|sheet| !sheet.is_full())
    }

    /// Updates the outlines, the close-up and the handles in `extras`. During play, only the handles are shown.
    pub(super) fn show_inspection(&mut self) {
        let inspection = &self.playback.inspection;
        let wanted = (self.run.tick(), self.painter.painted_density(), inspection.clone());
        if !self.playback.frozen || self.run.world.failure().is_some() {
            self.inspector.forget();
            self.extras.outlines.boxes.clear();
            self.extras.other_picture = None;
        } else if self.inspector.made_for.as_ref() != Some(&wanted) || self.is_drawing_seeds() {
            self.inspector.made_for = Some(wanted);
            with_purpose(Purpose::Ghost, || self.remake_inspection());
        }
        let tweaks = self.run.world.program.tweaks();
        let named = self.handles().into_iter().map(|(index, at)| (at, tweaks[index].name));
        self.extras.outlines.handles = named.collect();
    }

    fn remake_inspection(&mut self) {
        let Ok(canvas) = Canvas::without_pixels(self.run.world.program.size) else { return };
        let (run, host, density) = (&self.run, self.host, self.painter.painted_density());
        if self.playback.inspection.shows_seeds && self.can_run_again() {
            self.inspector.sheet.take_if(|sheet| sheet.tick != run.tick());
            let sheet = self.inspector.sheet.get_or_insert_with(|| SeedSheet::new(run));
            sheet.work(run, density, &|| host.has_time());
            self.extras.other_picture = Some(Rc::new(sheet.paint(canvas, density)));
            return self.extras.outlines.boxes.clear();
        }
        self.inspector.sheet = None;
        let lens = self.lens().filter(|_| self.can_run_again());
        let close_up = lens.map(|lens| close_up::paint(run, canvas, lens, self.painter.plain_picture()));
        self.extras.other_picture = close_up.map(Rc::new);
        self.extras.outlines.boxes = if self.can_run_again() { self.outlines() } else { Vec::new() };
    }

    fn outlines(&self) -> Vec<([Vec2; 2], Color)> {
        let Inspection { framing, shows_hitboxes, ref lit, .. } = self.playback.inspection;
        let size = self.run.world.game.size;
        let mut boxes = Vec::new();
        if framing != Framing::WHOLE {
            boxes.push(([Vec2::ZERO, size], CREAM));
        }
        if shows_hitboxes {
            let to_canvas = self.painter.world_to_canvas(&self.run.world);
            for [centre, size] in self.tested_boxes() {
                let corners = [centre - size / 2.0, centre + size / 2.0];
                boxes.push((corners.map(|corner| to_canvas.transform_point2(corner)), MINT));
            }
        }
        if let Some(lit) = lit {
            // Nothing is painted, but a tile map draws only what is under the lens.
            let lens = Lens {
                density: framing.zoom,
                corner: -framing.to_shown(Vec2::ZERO),
                size: self.run.world.program.size.map(|side| side as usize),
            };
            let mut marks = self.marks(lens).1.shown;
            marks.retain(|mark| mark.place.line == lit.line && lit.is_in_file(&mark.place.file));
            marks.dedup_by_key(|mark| mark.corners);
            let margin = Vec2::splat(3.0 / framing.zoom);
            boxes.extend(
                marks
                    .iter()
                    .filter_map(|mark| mark.corners)
                    .map(|[near, far]| ([near - margin, far + margin], GOLD)),
            );
        }
        let shown = boxes.into_iter().map(|(corners, color)| (corners.map(|at| framing.to_shown(at)), color));
        let is_in_sight =
            |[near, far]: [Vec2; 2]| (near.min(far).cmplt(size) & near.max(far).cmpgt(Vec2::ZERO)).all();
        // An edge far outside the canvas is clamped, so that its box can still be drawn.
        let kept_near = |corners: [Vec2; 2]| corners.map(|at| at.clamp(-size, size * 2.0));
        let in_sight = shown.filter(|(corners, _)| is_in_sight(*corners));
        in_sight.map(|(corners, color)| (kept_near(corners), color)).take(MOST_OUTLINES).collect()
    }

    /// Runs the present tick once more, to see which boxes it tests.
    fn tested_boxes(&self) -> Vec<[Vec2; 2]> {
        let Some(before) = self.run.tick().checked_sub(1) else { return Vec::new() };
        let mut world = self.run.copy_before(before);
        world.step_to(before, &self.run.replay);
        tested::during(|| world.step(&self.run.replay))
    }

    fn marks(&self, lens: Lens) -> (Canvas, Marks) {
        let mut canvas = Canvas::for_marks(self.run.world.program.size);
        canvas.put_lens(lens);
        canvas.wipe(BLACK);
        let tweaks = self.run.coming_tweaks().into();
        let marks = with_purpose(Purpose::Ghost, || self.run.world.marks_with(&tweaks, &mut canvas));
        (canvas, marks.unwrap_or_default())
    }

    /// The index of each `Vec2` tweak, and where its handle is shown.
    fn handles(&self) -> Vec<(usize, Vec2)> {
        if !self.inspector.shows_handles || self.playback.inspection.shows_seeds {
            return Vec::new();
        }
        let to_canvas = self.painter.world_to_canvas(&self.run.world);
        let shown = |point| self.playback.inspection.framing.to_shown(to_canvas.transform_point2(point));
        let handle =
            |(index, value)| if let Value::Point(point) = value { Some((index, shown(point))) } else { None };
        self.sliders().into_iter().enumerate().filter_map(handle).collect()
    }

    fn in_world(&self, shown: Vec2) -> Vec2 {
        let to_world = self.painter.world_to_canvas(&self.run.world).inverse();
        to_world.transform_point2(self.playback.inspection.framing.to_canvas(shown))
    }

    /// True if the sketch's code may be run extra times. That would change any state outside its model.
    pub(super) fn can_run_again(&self) -> bool {
        self.outside_state == OutsideState::NoneSeen
    }
}
