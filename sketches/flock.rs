//! No bird leads. Each keeps its distance, flies like its neighbours, and stays near them.

use sketchcade::prelude::*;

tweaks! {
    /// How many birds.
    count: usize = 300, 1..=1500;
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
    way: Vec2,
}

fn main() {
    sketch(model).size(900, 600).update(update).view(view).run();
}

fn model(_game: &mut Game) -> Vec<Bird> {
    Vec::new()
}

fn update(game: &mut Game, birds: &mut Vec<Bird>) {
    birds.resize_with(count(), || Bird { place: game.random_point(), way: vec2(1.0, 0.0) });
    let before = birds.clone();
    for bird in birds {
        let (mut wish, mut seen) = (Vec2::ZERO, 0.0);
        for other in before.iter().filter(|other| other.place.distance(bird.place) < 55.0) {
            let gap = other.place - bird.place;
            bird.way -= gap / gap.length_squared().max(4.0) * 0.2 * separation();
            wish += other.way * 0.05 * alignment() + gap * 0.004 * cohesion();
            seen += 1.0;
        }
        // The pull towards the middle is felt only near the edges.
        let home = Vec2::ONE - bird.place / game.size() * 2.0;
        bird.way = normalize(bird.way + wish / seen + home * home.length_squared() * 0.06);
        bird.place += bird.way * 3.0;
    }
}

fn view(canvas: &mut Canvas, birds: &Vec<Bird>) {
    canvas.background(NIGHT);
    canvas.no_stroke();
    for &Bird { place, way } in birds {
        let (beak, left, right) = (place + way * 12.0, place + way.perp() * 4.0, place - way.perp() * 4.0);
        canvas.fill(hsb(190.0 + 170.0 * (heading(way) / PI).abs(), 55.0, 100.0));
        canvas.triangle(beak.x, beak.y, left.x, left.y, right.x, right.y);
    }
}
