//! Works out the ghosts a little at a time, so that they block no order. The same ticks then run
//! once more: if they come out differently, the ghosts have touched state outside the model.

use super::protocol::Playback;
use super::{OutsideState, Session};
use crate::canvas::lens::Lens;
use crate::canvas::scene::Scene;
use crate::render::ghosts::{Ghosts, TICKS_AHEAD, TICKS_APART};
use crate::runtime::calls::{Purpose, with_purpose};
use crate::runtime::failure::Failure;
use crate::runtime::memory;
use crate::timeline::run::Run;
use crate::timeline::world::World;

/// The run is played again from `model` up to this tick, once, to detect a loop over a `HashMap`. Copies of
/// the model would hide that, because a copy of a map keeps its order.
const EARLY_TICK: u32 = 10;

pub struct LookAhead {
    tick: u32,
    density: f32,
    lens: Option<Lens>,
    /// The recording has changed since this look-ahead began.
    pub is_stale: bool,
    pub failure: Option<Failure>,
    /// The copy of the world that runs ahead. `None` once both passes are done.
    world: Option<World>,
    /// Collects the ghosts during the first pass. `None` in the second.
    ghosts: Option<Ghosts>,
    /// The first pass's checksums of the rules and the drawing, by tick. The second pass compares and removes them.
    sums: Vec<(u32, [Option<u32>; 2])>,
}

impl LookAhead {
    fn begin(run: &Run, density: f32, lens: Option<Lens>) -> LookAhead {
        let ghosts = Ghosts::begin(run, density, lens);
        let world = ghosts.is_some().then(|| unpaused(run));
        LookAhead {
            tick: run.tick(),
            density,
            lens,
            is_stale: false,
            failure: None,
            world,
            ghosts,
            sums: Vec::new(),
        }
    }

    /// Runs one tick. Returns the ghosts at the end of the first pass.
    fn step(&mut self, run: &mut Run) -> Option<Scene> {
        let world = self.world.as_mut()?;
        world.step(&run.replay);
        let ahead = world.tick() - self.tick;
        let mut failure = world.failure().cloned();
        if failure.is_none() && ahead.is_multiple_of(TICKS_APART) {
            let values = run.checksummer.rules(world);
            if let Some(ghosts) = &mut self.ghosts {
                let drawn = ghosts.add(world);
                self.sums.push((world.tick(), [values, drawn.as_ref().ok().copied()]));
                failure = drawn.err();
            } else if self
                .sums
                .first()
                .is_some_and(|first| *first != (world.tick(), [values, run.checksummer.drawing(world)]))
            {
                run.history.unrepeatable_at.get_or_insert(world.tick());
                self.sums.clear();
            } else if !self.sums.is_empty() {
                self.sums.remove(0);
            }
        }
        match self.ghosts.take_if(|_| failure.is_some() || ahead >= TICKS_AHEAD) {
            Some(ghosts) => {
                self.world = Some(unpaused(run));
                self.failure = failure;
                Some(ghosts.finish())
            }
            None => {
                if self.ghosts.is_none() && (self.sums.is_empty() || failure.is_some()) {
                    self.world = None;
                }
                None
            }
        }
    }
}

/// A game pauses when the editor takes the focus, and its ghosts must still show what would come next.
fn unpaused(run: &Run) -> World {
    let mut world = run.world.clone();
    world.game.paused &= !run.is_live();
    world
}

impl Session {
    fn wants_ghosts(&self) -> bool {
        let is_sound = self.outside_state == OutsideState::NoneSeen && self.run.world.failure().is_none();
        // Ghosts need a copy of the model, so they are left out if that copy might reach the memory limit.
        let has_room =
            self.look_ahead.is_some() || memory::in_use() < memory::LIMIT / 3 + self.run.other_bytes;
        let Playback { frozen, shows_ghosts, ref inspection, .. } = self.playback;
        frozen && shows_ghosts && !inspection.shows_seeds && is_sound && has_room
    }

    fn current_ghosts(&self) -> Option<&LookAhead> {
        let wanted = (self.run.tick(), self.painter.painted_density(), self.lens(), false);
        self.look_ahead
            .as_ref()
            .filter(|ghosts| (ghosts.tick, ghosts.density, ghosts.lens, ghosts.is_stale) == wanted)
    }

    pub(super) fn has_ghost_work(&self) -> bool {
        match self.current_ghosts() {
            Some(ghosts) => ghosts.world.is_some(),
            None => self.wants_ghosts(),
        }
    }

    pub(super) fn work_on_ghosts(&mut self) {
        if !self.wants_ghosts() {
            self.look_ahead.take_if(|ghosts| ghosts.world.is_none() || ghosts.tick != self.run.tick());
            self.extras.ghosts.clear();
            return;
        }
        if self.current_ghosts().is_none() {
            // While a slider moves, the old ghosts stay until there are new ones.
            if self.look_ahead.take().is_none_or(|old| old.tick != self.run.tick()) {
                self.extras.ghosts.clear();
            }
            self.report_status();
            let (density, lens) = (self.painter.painted_density(), self.lens());
            self.look_ahead =
                Some(with_purpose(Purpose::Ghost, || LookAhead::begin(&self.run, density, lens)));
        }
        self.look_further();
    }

    /// True if the present may move on. Until the check for state outside the model has finished once, this
    /// goes on with that check, and returns false while it is unfinished.
    pub(super) fn leave_ghosts(&mut self) -> bool {
        if self.wants_ghosts() && self.steps == 0 {
            return true;
        }
        if self.trusts_ghosts
            || self.outside_state != OutsideState::NoneSeen
            || self.current_ghosts().is_none()
        {
            self.look_ahead = None;
        }
        self.look_further();
        self.look_ahead.as_ref().is_none_or(|ghosts| ghosts.world.is_none())
    }

    /// Runs ticks ahead until there are ghosts to show, both passes are done, or time is up.
    fn look_further(&mut self) {
        while let Some(ghosts) = self.look_ahead.as_mut().filter(|ghosts| ghosts.world.is_some()) {
            if let Some(scene) = with_purpose(Purpose::Ghost, || ghosts.step(&mut self.run)) {
                self.extras.ghosts = scene;
                return;
            }
            if ghosts.world.is_none() {
                let early = self.run.tick().min(EARLY_TICK);
                if !std::mem::replace(&mut self.trusts_ghosts, true) && !self.repeats(early) {
                    self.run.history.unrepeatable_at.get_or_insert(early);
                }
                // The ghosts may have changed a value that they share with the present, so its checksums are
                // checked again.
                self.run.observe_rules();
                self.run.observe_view();
            }
            if !self.host.has_time() {
                return;
            }
        }
    }
}
