//! A large model, for measuring what an hour of rewindable play costs in memory.

use sketchcade::prelude::*;

fn main() {
    sketch(|game| {
        (0..10_000).map(|_| (game.random_point(), game.random_point() / 200.0)).collect::<Vec<_>>()
    })
    .update(|_, particles| particles.iter_mut().for_each(|(place, velocity)| *place += *velocity))
    .view(|canvas, particles| {
        canvas.background(NIGHT);
        particles.iter().for_each(|(place, _)| canvas.point(place.x % 600.0, place.y % 400.0));
    })
    .run();
}
