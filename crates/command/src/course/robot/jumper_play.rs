//! How the robot explores a platform game. From each place to stand, it runs and jumps both ways.

use super::player::{At, Robot};
use super::{Judged, remembered};
use sketchcade_engine::prelude::{Key, State};
use std::collections::BTreeSet;

/// Two places to stand that are closer than this count as one.
const GRID: f32 = 24.0;
const MOST_PLACES: usize = 300;
/// A hero who has fallen this far below the start has left the level.
const ABYSS: f32 = 1500.0;

#[derive(Default)]
pub struct Known {
    rest: Option<Judged<At>>,
    keys: Option<Judged<Keys>>,
    pub map: Map,
}

#[derive(Clone, Copy)]
pub struct Keys {
    /// For left and for right.
    pub run: [Key; 2],
    pub jump: Option<Key>,
}

/// What exploring has found so far.
#[derive(Default)]
pub struct Map {
    pub places: Vec<At>,
    /// Each place's level, column and row.
    seen: BTreeSet<(i32, i32, i32)>,
    waiting: Vec<At>,
    /// The moments just before and just after `coins` first went up.
    pub coin: Option<[At; 2]>,
    pub endless_fall: Option<At>,
    pub is_won: bool,
}

pub fn is_standing(at: &At) -> bool {
    at.value("is_standing").is_ok_and(|value| *value == true)
}

impl Known {
    /// The hero on the ground, with no key pressed yet.
    pub fn rest(&mut self, robot: &mut Robot) -> Judged<At> {
        remembered(&mut self.rest, || {
            let mut at = robot.first()?;
            at.value("is_standing")?;
            while !is_standing(&at) && at.tick < 600 {
                at = robot.wait(&at, 10)?;
            }
            at.expect(
                is_standing(&at),
                "the hero should fall to the ground, and `is_standing` should be true there",
            )?;
            robot.wait(&at, 2)
        })
    }

    pub fn jump_key(&mut self, robot: &mut Robot) -> Judged<Option<Key>> {
        let rest = self.rest(robot)?;
        robot.best_key(&rest, 4, |at| Ok(-at.place("hero")?.y))
    }

    pub fn keys(&mut self, robot: &mut Robot) -> Judged<Keys> {
        let (rest, jump) = (self.rest(robot)?, self.jump_key(robot)?);
        remembered(&mut self.keys, || {
            let mut key_for = |sign: f32, way: &str| {
                let key = robot.best_key(&rest, 4, |at| Ok(sign * at.place("hero")?.x))?;
                key.ok_or_else(|| rest.fault(format!("a key should make the hero run to the {way}")))
            };
            Ok(Keys { run: [key_for(-1.0, "left")?, key_for(1.0, "right")?], jump })
        })
    }

    /// Explores until `is_enough`, or until there is nowhere else to go.
    pub fn explore(&mut self, robot: &mut Robot, is_enough: impl Fn(&Map) -> bool) -> Judged {
        let (rest, keys) = (self.rest(robot)?, self.keys(robot)?);
        let map = &mut self.map;
        map.add(rest.clone())?;
        while !is_enough(map) && map.places.len() < MOST_PLACES {
            // Explore depth first, which gets far from the start quickly.
            let Some(from) = map.waiting.pop() else { break };
            for run in keys.run {
                let jumps =
                    keys.jump.into_iter().flat_map(|jump| [(vec![run, jump], 2), (vec![run, jump], 99)]);
                for (held, strides) in [(vec![run], 1)].into_iter().chain(jumps) {
                    map.go(robot, &from, &held, strides, rest.place("hero")?.y + ABYSS)?;
                }
            }
        }
        Ok(())
    }
}

impl Map {
    /// Holds the keys for some strides of eight ticks, and then waits until the hero stands again.
    fn go(&mut self, robot: &mut Robot, from: &At, held: &[Key], strides: usize, lowest: f32) -> Judged {
        let mut at = from.clone();
        for stride in 0..40 {
            let keys = if stride < strides { held } else { &[] };
            let next = robot.hold(&at, keys, 8)?;
            let has_more = |later: &At| later.number("coins").ok() > at.number("coins").ok();
            if self.coin.is_none() && has_more(&next) {
                self.coin = Some(robot.first_change(&at, keys, 8, has_more)?);
            }
            self.is_won |= next.state == State::Won;
            if next.place("hero")?.y > lowest && !next.is_over() {
                self.endless_fall = Some(next);
                break;
            }
            if next.is_over() || is_standing(&next) {
                return if next.is_over() { Ok(()) } else { self.add(next) };
            }
            at = next;
        }
        Ok(())
    }

    fn add(&mut self, at: At) -> Judged {
        let square = (at.place("hero")? / GRID).floor();
        let level = at.number("level").unwrap_or(0.0);
        if self.seen.insert((level as i32, square.x as i32, square.y as i32)) {
            self.places.push(at.clone());
            self.waiting.push(at);
        }
        Ok(())
    }

    /// The place that is farthest from the first, and how far that is.
    pub fn farthest(&self) -> Option<(&At, f32)> {
        let start = self.places.first()?.place("hero").ok()?;
        let distances =
            self.places.iter().filter_map(|at| Some((at, at.place("hero").ok()?.distance(start))));
        distances.max_by(|one, other| one.1.total_cmp(&other.1))
    }
}
