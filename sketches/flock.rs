//! No bird leads. Each keeps its distance, flies like its neighbours, and stays near them.

use sketchcade::prelude::*;

tweaks! {
    /// How many birds.
    count: usize = 300, 1..=1500;
    /// How far a bird sees, in pixels.
    sight: f32 = 55.0, 10.0..=200.0;
    /// The wish not to collide.
    separation: f32 = 1.0, 0.0..=4.0;
    /// The wish to fly the same way.
    alignment: f32 = 1.0, 0.0..=4.0;
    /// The wish to stay together.
    cohesion: f32 = 1.0, 0.0..=4.0;
}

#[derive(Clone, Copy)]
struct Bird {
    place: Vec2,
    velocity: Vec2,
}

fn main() {
    sketch(model).size(900, 600).update(update).view(view).controls("Hold the mouse to scare them").run();
}

fn model(_game: &mut Game) -> Vec<Bird> {
    Vec::new()
}

fn update(game: &mut Game, birds: &mut Vec<Bird>) {
    birds.resize_with(count(), || Bird {
        place: game.random_point(),
        velocity: from_angle(game.random(0.0, TAU)),
    });
    let before = birds.clone();
    for bird in birds {
        let (mut wish, mut seen) = (Vec2::ZERO, 0.0);
        for other in before.iter().filter(|other| other.place.distance(bird.place) < sight()) {
            let gap = other.place - bird.place;
            bird.velocity -= gap / gap.length_squared().max(4.0) * 0.5 * separation();
            wish += other.velocity * 0.05 * alignment() + gap * 0.012 * cohesion();
            seen += 1.0;
        }
        let fear = if game.held(Key::Mouse) {
            40.0 / game.mouse().distance_squared(bird.place).max(1.0)
        } else {
            0.0
        };
        let home = (game.size() / 2.0 - bird.place) / (game.size() / 2.0);
        bird.velocity +=
            wish / seen + home * home.length_squared() * 0.15 + (bird.place - game.mouse()) * fear;
        bird.velocity = normalize(bird.velocity) * 3.0;
        bird.place += bird.velocity;
    }
}

fn view(canvas: &mut Canvas, birds: &Vec<Bird>) {
    canvas.background(NIGHT);
    canvas.no_stroke();
    for &Bird { place, velocity } in birds {
        let [beak, left, right] =
            [velocity * 4.0, velocity.perp() * 1.4, -velocity.perp() * 1.4].map(|tip| place + tip);
        canvas.fill(hsb(190.0 + 170.0 * (heading(velocity) / PI).abs(), 55.0, 100.0));
        canvas.triangle(beak.x, beak.y, left.x, left.y, right.x, right.y);
    }
}
