//! Boxes and tile maps.

mod bounces;
mod boxes;
mod copied;
mod maps;
mod moving;
mod preludes;
mod small_calls;
mod sprites;

use sketchcade::prelude::*;
use sketchcade::rand::{Rng, SeedableRng};

fn dice() -> impl Rng {
    rand_chacha::ChaCha8Rng::seed_from_u64(1)
}

fn point(dice: &mut impl Rng, low: f32, high: f32) -> Vec2 {
    vec2(dice.gen_range(low..high), dice.gen_range(low..high))
}
