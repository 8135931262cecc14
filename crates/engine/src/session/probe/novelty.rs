//! Tells whether a moment of a game is unlike all that came before.
//!
//! A moment has many small features, such as "the second number of `ball` is about 300" and "a coin's sound was
//! played". It is new if one of them is.

use crate::game::watch::Watch;
use crate::timeline::world::World;
use rustc_hash::{FxHashSet, FxHasher};
use std::hash::{Hash, Hasher};

/// Of a long list, only the first numbers count.
const NUMBERS_IN_A_VALUE: usize = 6;

#[derive(Default)]
pub struct Novelty {
    seen: FxHashSet<u64>,
}

impl Novelty {
    /// Notes the features of this moment, and returns true if any is new. `watch` must hold this world's values.
    pub fn is_new(&mut self, world: &World, watch: &Watch) -> bool {
        let before = self.seen.len();
        let score = world.score().map(|score| rough(score as f32));
        self.add((world.game.state() as u8, score));
        self.add(world.tick() / 600);
        for (name, json) in watch.values() {
            let length = rough(json.bytes().filter(|byte| b",{[".contains(byte)).count() as f32);
            self.add((name, length));
            let mut previous = 0;
            for (index, number) in numbers_in(json).take(NUMBERS_IN_A_VALUE).enumerate() {
                // Every second number is paired with the one before it, since an x and a y together make a
                // position.
                self.add((name, index, previous, rough(number)));
                previous = if index % 2 == 0 { rough(number) } else { 0 };
            }
            if json.len() < 20 && !json.contains(|letter: char| letter.is_ascii_digit()) {
                self.add((name, json, score));
            }
        }
        // The model's size is a feature too, so that a sketch that watches nothing still has new moments.
        self.add(rough(super::trial::bytes_of(world) as f32 / 16.0));
        self.seen.len() > before
    }

    /// Sounds are rare events, such as a hit, even in a sketch that does not watch them.
    pub fn has_new_sound(&mut self, world: &World) -> bool {
        let before = self.seen.len();
        for (cue, _) in &world.game.cues {
            self.add((format!("{cue:?}"), world.score().map(|score| rough(score as f32))));
        }
        self.seen.len() > before
    }

    fn add(&mut self, feature: impl Hash) {
        let mut hasher = FxHasher::default();
        feature.hash(&mut hasher);
        self.seen.insert(hasher.finish());
    }
}

pub fn numbers_in(json: &str) -> impl Iterator<Item = f32> {
    json.split(|letter| ",:[]{}".contains(letter)).filter_map(|part| part.parse().ok())
}

/// A number's bucket. Small numbers, such as lives, have a bucket each. Positions have a bucket for every 40
/// pixels, and huge numbers a bucket for each doubling.
fn rough(number: f32) -> i32 {
    let size = number.abs();
    let bucket = match size {
        ..20.0 => size as i32,
        ..4000.0 => 20 + size as i32 / 40,
        _ => 120 + (size as u64).max(1).ilog2() as i32,
    };
    if number < 0.0 { -1 - bucket } else { bucket }
}
