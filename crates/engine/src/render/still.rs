//! Draws one tick of a run afresh, on a canvas of the caller's own, a little at a time.

use crate::canvas::Canvas;
use crate::game::sketch::Program;
use crate::game::tweak::Value;
use crate::runtime::failure::Failure;
use crate::timeline::replay::Replay;
use crate::timeline::run::Run;
use crate::timeline::world::World;
use std::rc::Rc;

/// A tick to draw. It has its own copy of the recording and the world, so the run may go on meanwhile.
pub struct Still {
    replay: Replay,
    tick: u32,
    /// The next tick's tweaks, because a frozen frame is shown with those.
    tweaks: Rc<[Value]>,
    world: World,
    /// The world that is being stepped from tick 0, for a picture that depends on earlier ticks.
    earlier: Option<World>,
    /// A tick has used `get`, `set` or `filter`.
    pub has_used_pixels: bool,
}

impl Still {
    /// The run's present.
    pub fn of(run: &Run) -> Still {
        Still::from(run, run.replay.clone(), run.world.clone())
    }

    /// What the run's present would be with another seed.
    pub fn with_seed(run: &Run, seed: u64) -> Still {
        let replay = Replay { seed, ..run.replay.clone() };
        let world = World::new(run.world.program, &replay);
        Still::from(run, replay, world)
    }

    fn from(run: &Run, replay: Replay, world: World) -> Still {
        let tweaks = run.coming_tweaks().into();
        Still { replay, tick: run.tick(), tweaks, world, earlier: None, has_used_pixels: false }
    }

    pub fn program(&self) -> &'static Program {
        self.world.program
    }

    /// Goes on drawing while `has_time` is true. Returns true once the canvas shows the tick. The next call
    /// then begins again, and may bring another canvas.
    pub fn draw(&mut self, canvas: &mut Canvas, has_time: &dyn Fn() -> bool) -> Result<bool, Failure> {
        while self.world.tick() < self.tick && self.world.failure().is_none() {
            self.world.step(&self.replay);
            if !has_time() {
                return Ok(false);
            }
        }
        if self.earlier.is_none() {
            self.begin(canvas);
            self.has_used_pixels |= paint(&self.world, &self.tweaks, canvas)?;
            if canvas.stands_alone || self.tick == 0 {
                return Ok(true);
            }
            self.begin(canvas);
        }
        let mut world = self.earlier.take().unwrap_or_else(|| World::new(self.program(), &self.replay));
        while world.tick() < self.tick {
            world.step(&self.replay);
            // A `no_loop` sketch is drawn again with a tweak that has just moved. In any other sketch, the
            // new value applies only from the next tick.
            let is_anew = world.tick() == self.tick && !world.program.loops;
            self.has_used_pixels |=
                paint(&world, if is_anew { &self.tweaks } else { &world.tweaks }, canvas)?;
            if world.tick() < self.tick && !has_time() {
                self.earlier = Some(world);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Makes the next [`draw`](Still::draw) begin again.
    pub fn rewind(&mut self) {
        self.earlier = None;
    }

    fn begin(&self, canvas: &mut Canvas) {
        let background = self.program().background.with_alpha(255);
        canvas.wipe(background);
        if canvas.svg.is_some() {
            canvas.record_background(background);
        }
    }
}

/// Returns true if the tick has used the canvas's pixels.
fn paint(world: &World, tweaks: &Rc<[Value]>, canvas: &mut Canvas) -> Result<bool, Failure> {
    world.view_with(tweaks, canvas)?;
    canvas.paint_scene_and_keep_it();
    canvas.scene.clear();
    Ok(canvas.was_read)
}
