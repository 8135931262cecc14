//! Keeps the canvas showing a run's present tick, whether the run got there by playing, seeking or rewinding.

use super::overlay::{self, Extras};
use crate::canvas::Canvas;
use crate::canvas::foreign;
use crate::canvas::scene::Scene;
use crate::game::sketch::Program;
use crate::game::tweak::Value;
use crate::raster::pixmap::Pixmap;
use crate::runtime::calls::{Purpose, call, quietly, with_purpose};
use crate::runtime::failure::{Failure, Function};
use crate::timeline::checks::CheckKind;
use crate::timeline::history::History;
use crate::timeline::run::Run;
use crate::timeline::snapshots::Snapshots;
use crate::timeline::world::World;
use glam::Affine2;
use std::rc::Rc;

/// The most pixels to keep in snapshots of a lasting canvas, which is 48 MB.
const KEPT_PIXELS: usize = 12 << 20;

/// Paints a run. If the sketch does not clear its canvas in each tick, the canvas is called lasting, and its
/// picture depends on every earlier tick.
pub struct Painter {
    /// What the sketch drew.
    canvas: Canvas,
    /// A copy of `canvas` with the overlay on it, so that the overlay does not change the sketch's pixels.
    top: Canvas,
    shows_top: bool,
    /// The tick that `canvas` shows.
    painted: Option<u32>,
    /// The last painted tick covered the whole canvas, so the ticks between two frames need no painting.
    clears: bool,
    /// The wanted number of screen pixels for each canvas pixel. A lasting canvas keeps its current density.
    pub density: f32,
    /// Draws the present with the next tick's tweaks, so that moving a slider has an effect while time is
    /// frozen.
    pub shows_coming_tweaks: bool,
    /// The tick, the density and the tweaks of the preview that `shows_coming_tweaks` draws, while the canvas
    /// shows it.
    preview: Option<(u32, f32, Rc<[Value]>)>,
    /// The world that is being stepped towards the present, while a lasting canvas is redrawn tick by tick.
    redrawing: Option<World>,
    /// Snapshots of a lasting canvas, each with its density.
    kept: Snapshots<(Pixmap, f32)>,
    /// The scenes from which the canvas (0) and the overlay (1) were last painted.
    scenes: [Scene; 2],
    /// The scroll of the painted tick, if the sketch scrolls with `translate`.
    scroll: Option<Affine2>,
    /// What was last shown in place of the canvas.
    other_picture: Option<Rc<Pixmap>>,
    has_changed: bool,
    is_rewindable: bool,
    has_shown: bool,
}

impl Painter {
    /// A painter that has painted nothing yet.
    pub fn new(program: &Program, density: f32) -> Result<Painter, String> {
        let mut top = Canvas::without_pixels(program.size)?;
        top.is_spare = true;
        Ok(Painter {
            canvas: Canvas::without_pixels(program.size)?,
            top,
            shows_top: false,
            painted: None,
            clears: false,
            density,
            shows_coming_tweaks: false,
            preview: None,
            redrawing: None,
            kept: Snapshots::new(0),
            is_rewindable: false,
            has_shown: false,
            scenes: Default::default(),
            scroll: None,
            other_picture: None,
            has_changed: true,
        })
    }

    /// Keeps a few pictures of a lasting canvas, to redraw from after a rewind.
    pub fn rewindable(self) -> Painter {
        Painter { is_rewindable: true, ..self }
    }

    /// Makes a second painter, which starts from the last snapshot before `tick`. Returns it with the tick to
    /// start at.
    pub fn fork(&self, program: &Program, tick: u32, density: f32) -> Result<(Painter, u32), String> {
        let mut fork = Painter::new(program, density)?;
        let Some((kept, picture)) = self.kept.at_or_before(tick).filter(|(kept, _)| *kept > 0) else {
            return Ok((fork, if self.clears { tick } else { 0 }));
        };
        (fork.canvas.pixmap, fork.canvas.density) = picture.clone();
        fork.painted = Some(kept);
        Ok((fork, kept))
    }

    /// Drops everything that was painted from `tick` on, because the run has changed there.
    pub fn forget_from(&mut self, tick: u32) {
        self.kept.forget_from(tick);
        self.preview.take_if(|(previewed, ..)| *previewed >= tick);
        self.painted.take_if(|painted| *painted >= tick);
        self.redrawing.take_if(|world| world.tick() >= tick);
    }

    /// Paints towards the present tick while `has_time` is true. Returns true once the canvas shows that
    /// tick.
    pub fn paint(&mut self, run: &mut Run, has_time: &dyn Fn() -> bool) -> Result<bool, Failure> {
        if self.shows_coming_tweaks && self.paint_preview(run) {
            self.redrawing = None;
            return Ok(true);
        }
        self.preview = None;
        let painted = self.paint_present(run, has_time);
        if painted != Ok(false) {
            self.redrawing = None;
        }
        painted
    }

    /// Paints the present tick with the next tick's tweaks, and returns true if the canvas now shows that.
    /// This is not possible for a tick that draws over earlier ones.
    fn paint_preview(&mut self, run: &mut Run) -> bool {
        let tweaks: Rc<[Value]> = Rc::from(run.coming_tweaks());
        let wanted = (run.tick(), self.density, tweaks.clone());
        if self.preview.as_ref() == Some(&wanted) {
            return true;
        }
        if tweaks == run.world.tweaks {
            return false;
        }
        // `view` runs as a ghost, so that a failure here does not stop the present.
        let painted = with_purpose(Purpose::Ghost, || {
            self.paint_if_alone(&run.world, &tweaks, &mut History::default())
        });
        if painted != Ok(true) {
            return false;
        }
        self.painted = None;
        self.preview = Some(wanted);
        true
    }

    fn paint_present(&mut self, run: &mut Run, has_time: &dyn Fn() -> bool) -> Result<bool, Failure> {
        let now = run.tick();
        let needs_new_size = self.clears && self.canvas.density != self.density;
        if self.painted == Some(now) && !needs_new_size {
            return Ok(true);
        }
        let is_next = self.painted.is_some_and(|painted| painted + 1 == now);
        if is_next && !needs_new_size {
            return self.paint_tick(&run.world, &mut run.history).map(|()| true);
        }
        if self.redrawing.is_none() && self.paint_if_alone(&run.world, &run.world.tweaks, &mut run.history)? {
            return Ok(true);
        }
        with_purpose(Purpose::Repeat, || self.redraw(run, has_time))
    }

    /// Paints a tick that will not be shown, but only on a lasting canvas, where later ticks are drawn over
    /// it.
    pub fn paint_if_lasting(&mut self, run: &mut Run, has_time: &dyn Fn() -> bool) -> Result<(), Failure> {
        if self.clears { Ok(()) } else { self.paint(run, has_time).map(drop) }
    }

    /// Like [`Painter::paint_if_lasting`], but `view` always runs, even if nothing is painted.
    pub fn run_view_unseen(&mut self, run: &mut Run, has_time: &dyn Fn() -> bool) -> Result<(), Failure> {
        if self.clears {
            self.view_on_top(&run.world, &run.world.tweaks, &mut run.history)?;
        }
        self.paint_if_lasting(run, has_time)
    }

    /// True if `tick` comes next on a lasting canvas. Painting it now avoids redrawing all the earlier ticks
    /// later.
    pub fn is_just_before(&self, tick: u32) -> bool {
        !self.clears && self.painted.unwrap_or(0) + 1 == tick
    }

    /// Paints the tick that follows the one on the canvas.
    fn paint_tick(&mut self, world: &World, history: &mut History) -> Result<(), Failure> {
        self.paint_tick_with(world, &world.tweaks, history)
    }

    fn paint_tick_with(
        &mut self,
        world: &World,
        tweaks: &Rc<[Value]>,
        history: &mut History,
    ) -> Result<(), Failure> {
        let before = self.painted.take();
        if let Err(failure) = world.view_with(tweaks, &mut self.canvas) {
            // Reading a pixel paints the commands so far, so the canvas no longer shows the previous tick.
            self.painted = before.filter(|_| !self.canvas.was_read);
            self.scenes[0].clear();
            return Err(failure);
        }
        history.note_view(world.tick(), &self.canvas.checksum);
        self.scroll = self.canvas.scrolled_world();
        self.paint_scene(world.tick(), history)
    }

    fn view_on_top(
        &mut self,
        world: &World,
        tweaks: &Rc<[Value]>,
        history: &mut History,
    ) -> Result<(), Failure> {
        self.prepare(Which::Top, world.program);
        world.view_with(tweaks, &mut self.top)?;
        history.note_view(world.tick(), &self.top.checksum);
        self.has_changed |= self.top.was_read;
        Ok(())
    }

    /// Runs `view` on the spare canvas, and paints the tick if it needs nothing from earlier ticks. Returns
    /// true if it did.
    fn paint_if_alone(
        &mut self,
        world: &World,
        tweaks: &Rc<[Value]>,
        history: &mut History,
    ) -> Result<bool, Failure> {
        self.view_on_top(world, tweaks, history)?;
        self.scroll = self.top.scrolled_world();
        if !self.top.stands_alone {
            return Ok(false);
        }
        self.prepare(Which::Canvas, world.program);
        if self.top.was_read {
            return quietly(|| self.paint_tick_with(world, tweaks, history)).map(|()| true);
        }
        std::mem::swap(&mut self.canvas.scene, &mut self.top.scene);
        self.canvas.stands_alone = true;
        self.canvas.was_read = false;
        self.paint_scene(world.tick(), history).map(|()| true)
    }

    fn prepare(&mut self, which: Which, program: &Program) {
        let canvas = if which == Which::Top { &mut self.top } else { &mut self.canvas };
        if canvas.density != self.density
            || [canvas.pixmap.width, canvas.pixmap.height] != canvas.size_at(self.density)
        {
            canvas.blank(self.density, program.background);
            self.scenes[which as usize].clear();
            self.has_changed = true;
        }
    }

    fn paint_scene(&mut self, tick: u32, history: &mut History) -> Result<(), Failure> {
        self.clears = self.canvas.stands_alone;
        let is_whole = self.clears && !self.canvas.was_read;
        let is_same = if is_whole {
            self.canvas.scene == self.scenes[0]
        } else {
            self.canvas.scene.commands.is_empty() && !self.canvas.was_read
        };
        if !is_same {
            call(Function::View, tick, || self.canvas.paint_scene_and_keep_it())?;
            if let Some(sum) = foreign::checksum(&self.canvas.scene).filter(|_| !self.canvas.was_read) {
                history.note(tick, CheckKind::Foreign, sum);
            }
            std::mem::swap(&mut self.canvas.scene, &mut self.scenes[0]);
            if !is_whole {
                self.scenes[0].clear();
            }
            self.has_changed = true;
        }
        // Tick 0 is only a preview, so it does not count as painted. Tick 1 begins on a blank canvas.
        self.painted = (tick > 0).then_some(tick);
        if !self.clears && self.is_rewindable {
            self.kept.most = (KEPT_PIXELS / self.canvas.pixmap.pixels.len().max(1)).clamp(4, 100);
            self.kept.offer(tick, || false, || (self.canvas.pixmap.clone(), self.canvas.density));
        }
        Ok(())
    }

    /// Redraws every tick up to the present, starting from the canvas or from the nearest snapshot.
    fn redraw(&mut self, run: &mut Run, has_time: &dyn Fn() -> bool) -> Result<bool, Failure> {
        let now = run.tick();
        let on_canvas = self.painted.filter(|painted| *painted <= now);
        let kept = self.kept.at_or_before(now).filter(|(kept, _)| Some(*kept) > on_canvas && *kept > 0);
        let start = kept.map(|(tick, _)| tick).or(on_canvas).unwrap_or(0);
        if on_canvas != Some(start) {
            match kept {
                Some((_, picture)) => (self.canvas.pixmap, self.canvas.density) = picture.clone(),
                None => self.canvas.blank(self.density, run.world.program.background),
            }
            self.painted = Some(start);
            self.clears = false;
            self.has_changed = true;
            self.scenes[0].clear();
            self.redrawing = None;
        }
        if start + 1 == now {
            return self.paint_tick(&run.world, &mut run.history).map(|()| true);
        }
        let resumed = self.redrawing.take().filter(|world| world.tick() <= start);
        let mut world = resumed.unwrap_or_else(|| run.copy_before(start));
        while world.tick() < now {
            world.step(&run.replay);
            if world.tick() > start || world.failure().is_some() {
                self.paint_tick(&world, &mut run.history)?;
            }
            if world.tick() < now && !has_time() {
                self.redrawing = Some(world);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Draws the `extras`, the effects and the pause screen over the canvas. Returns true if the
    /// [`picture`](Painter::picture) has changed since the last call.
    pub fn finish(&mut self, world: &World, extras: &Extras) -> bool {
        self.has_shown = true;
        self.top.density = self.canvas.density;
        self.top.begin_tick(world.game.moment(world.seed));
        self.top.scrolling.is_watched = false;
        let ghosts = &extras.ghosts;
        for command in &ghosts.commands {
            self.top.scene.add_copy(ghosts, command, command.pixel);
        }
        let other = extras.other_picture.as_ref();
        if other.is_none() {
            overlay::draw(&mut self.top, world, extras, self.scroll);
        }
        extras.outlines.draw(&mut self.top);
        self.has_changed |= self.top.scene != self.scenes[1];
        self.has_changed |= other.map(Rc::as_ptr) != self.other_picture.as_ref().map(Rc::as_ptr);
        self.other_picture = other.cloned();
        self.shows_top = !self.top.scene.commands.is_empty() || other.is_some();
        if self.has_changed && self.shows_top {
            self.top.pixmap.clone_from(other.map_or(&self.canvas.pixmap, |other| other));
            self.top.paint_scene_and_keep_it();
        }
        std::mem::swap(&mut self.top.scene, &mut self.scenes[1]);
        std::mem::take(&mut self.has_changed)
    }

    /// The canvas with its overlay, as of the last [`finish`](Painter::finish).
    pub fn picture(&self) -> &Pixmap {
        if self.shows_top { &self.top.pixmap } else { &self.canvas.pixmap }
    }

    /// What the sketch has drawn, with no overlay.
    pub fn plain_picture(&self) -> &Pixmap {
        &self.canvas.pixmap
    }

    /// The transform from world to canvas coordinates at the painted tick.
    pub fn world_to_canvas(&self, world: &World) -> Affine2 {
        self.scroll.unwrap_or(world.game.camera.transform())
    }

    /// Paints the present tick with no time limit, and returns the finished picture.
    pub fn still(&mut self, run: &mut Run) -> Result<&Pixmap, Failure> {
        self.paint(run, &|| true)?;
        self.finish(&run.world, &Extras::default());
        Ok(self.picture())
    }

    /// The tick that the redrawing of a lasting canvas has reached. `None` if it is not being redrawn.
    pub fn redrawn(&self) -> Option<u32> {
        self.redrawing.as_ref().map(World::tick)
    }

    /// True once [`finish`](Painter::finish) has been called.
    pub fn has_shown(&self) -> bool {
        self.has_shown
    }

    /// The picture's size in pixels at the wanted density.
    pub fn wanted_size(&self) -> [usize; 2] {
        self.canvas.size_at(self.density)
    }

    /// The memory that the painter's pictures take, in bytes.
    pub fn bytes(&self) -> usize {
        4 * self.canvas.pixmap.pixels.len() * (2 + self.kept.count())
    }

    /// The density of what is on the canvas now.
    pub fn painted_density(&self) -> f32 {
        self.canvas.density
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Which {
    Canvas,
    Top,
}
