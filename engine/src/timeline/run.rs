//! A run: its recording, and a present that can move anywhere along it.

use super::history::History;
use super::replay::{Event, Replay};
use super::snapshots::Snapshots;
use super::world::World;
use crate::basics::input::Action;
use crate::game::sketch::Program;
use crate::game::tweak::Value;

pub struct Run {
    /// The present.
    pub world: World,
    /// The last recorded tick. Before it input is replayed; after it, it is new.
    pub end: u32,
    pub demo: bool,
    /// Kept only by a run that is [rewindable](Run::rewindable).
    pub history: Option<History>,
    /// The earliest tick that has changed since whoever paints the run last took this.
    pub changed_from: Option<u32>,
    /// In order of tick.
    events: Vec<(u32, Event)>,
    copies: Snapshots<World>,
    check: Option<(u32, u32)>,
}

impl Run {
    pub fn new(program: &'static Program, replay: Replay) -> Run {
        let Replay { seed, events, end, check } = replay;
        let world = World::new(program, seed, seen_at(&events, 0));
        Run {
            world,
            end,
            demo: false,
            history: None,
            changed_from: None,
            events,
            copies: Snapshots::new(0, 0),
            check,
        }
    }

    /// Keeps what makes seeking quick: in an hour, a copy every 2,048 ticks.
    pub fn rewindable(mut self) -> Run {
        self.copies = Snapshots::new(112, 12);
        self.history = Some(History::default());
        self.remember();
        self
    }

    pub fn tick(&self) -> u32 {
        self.world.tick()
    }

    pub fn is_live(&self) -> bool {
        self.tick() >= self.end
    }

    pub fn step(&mut self) {
        if self.demo && self.is_live() {
            let actions = self.world.ask_autopilot();
            self.add_input(actions);
        }
        let next = self.tick() + 1;
        self.world.step(seen_at(&self.events, next));
        self.end = self.end.max(self.tick());
        self.remember();
    }

    /// A warning, once, if the replay has reached its checksum and the world does not match it.
    pub fn take_mismatch(&mut self) -> Option<String> {
        let (tick, sum) = self.check.take_if(|(tick, _)| *tick == self.world.tick())?;
        let causes = "the sketch, its tweaks, the seed or the file has changed";
        (self.world.checksum() != Some(sum)).then(|| {
            format!("this replay ends differently at tick {tick} than when it was recorded: {causes}")
        })
    }

    fn remember(&mut self) {
        if let (Some(history), None) = (&mut self.history, self.world.failure()) {
            history.record(&self.world);
            self.copies.offer(self.world.tick(), || self.world.clone());
        }
    }

    /// Moves the present to `tick`, or to a failure on the way there.
    pub fn seek(&mut self, tick: u32) {
        let copied = self.copies.at_or_before(tick).map_or(0, |(copied, _)| *copied);
        if self.tick() > tick || self.tick() < copied {
            self.world = self.copy_before(tick);
        }
        while self.tick() < tick && self.world.failure().is_none() {
            self.step();
        }
    }

    /// Another world at `tick`, which leaves the present where it is.
    pub fn world_at(&self, tick: u32) -> World {
        let mut world = self.copy_before(tick);
        while world.tick() < tick && world.failure().is_none() {
            self.step_other(&mut world);
        }
        world
    }

    /// Steps a world that is not the present, with the recorded input.
    pub fn step_other(&self, world: &mut World) {
        world.step(seen_at(&self.events, world.tick() + 1));
    }

    fn copy_before(&self, tick: u32) -> World {
        match self.copies.at_or_before(tick) {
            Some((_, world)) => world.clone(),
            None => World::new(self.world.program, self.world.seed, seen_at(&self.events, 0)),
        }
    }

    /// Gives input to the next tick. In the past, this drops the recorded future.
    pub fn add_input(&mut self, actions: Vec<Action>) {
        if !self.is_live() {
            self.drop_future();
        }
        for action in actions {
            self.insert(self.tick() + 1, Event::Input(action));
        }
    }

    fn drop_future(&mut self) {
        let now = self.tick();
        // A tweak that was just set waits in the next tick, and is no part of the old future.
        self.events
            .retain(|(tick, event)| *tick <= now || *tick == now + 1 && matches!(event, Event::Set(..)));
        self.end = now;
        self.forget_from(now + 1);
    }

    /// The tweaks as the next tick will see them.
    pub fn coming_tweaks(&self) -> Vec<Value> {
        let mut values = self.world.tweaks.to_vec();
        for (_, event) in seen_at(&self.events, self.tick() + 1) {
            if let Event::Set(index, value) = event {
                values[*index] = *value;
            }
        }
        values
    }

    /// Sets a tweak from the next tick on. Recorded input stays, so the same play meets the new value.
    pub fn set(&mut self, index: usize, value: Value) {
        let next = self.tick() + 1;
        if self.demo && !self.is_live() {
            self.drop_future();
        }
        self.replace_sets(next, index, value);
    }

    /// Plays the same input again up to the present, with today's tweaks from before `model`.
    pub fn apply_tweaks_from_start(&mut self) {
        let now = self.tick();
        for (index, value) in self.coming_tweaks().into_iter().enumerate() {
            self.replace_sets(0, index, value);
        }
        self.world = self.copy_before(0);
        if self.demo {
            self.drop_future();
        }
        self.remember();
        self.seek(now);
    }

    fn replace_sets(&mut self, from: u32, index: usize, value: Value) {
        let is_replaced = |event: &Event| matches!(event, Event::Set(other, _) if *other == index);
        self.events.retain(|(tick, event)| *tick < from || !is_replaced(event));
        self.insert(from, Event::Set(index, value));
        self.forget_from(from);
    }

    fn insert(&mut self, tick: u32, event: Event) {
        let place = self.events.partition_point(|(other, _)| *other <= tick);
        self.events.insert(place, (tick, event));
    }

    fn forget_from(&mut self, tick: u32) {
        self.check = None;
        self.copies.forget_from(tick);
        self.history.iter_mut().for_each(|history| history.forget_from(tick));
        self.changed_from = Some(self.changed_from.map_or(tick, |earlier| earlier.min(tick)));
    }

    pub fn events(&self) -> &[(u32, Event)] {
        &self.events
    }

    /// The run up to `end`, with a checksum if that is the present.
    pub fn recording(&self, end: u32) -> Replay {
        let events = self.events.iter().take_while(|(tick, _)| *tick <= end).cloned().collect();
        let check = if end == self.tick() { self.world.checksum().map(|sum| (end, sum)) } else { None };
        Replay { seed: self.world.seed, events, end, check }
    }
}

fn seen_at(events: &[(u32, Event)], tick: u32) -> &[(u32, Event)] {
    let rest = &events[events.partition_point(|(other, _)| *other < tick)..];
    &rest[..rest.iter().take_while(|(other, _)| *other == tick).count()]
}
