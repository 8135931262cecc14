//! Tries each way to hold the keys on a copy of the model, and takes the one that ends best.

use crate::*;

pub fn play(pilot: &mut Pilot, game: &Game, model: &Model) {
    if game.state() == State::Ready && game.tick() < 60 {
        return;
    }
    let mut best = (f32::MIN, 0.0, false);
    for way in [1.0, 0.0, -1.0] {
        for hold_ticks in [0, 5, rise_ticks()] {
            let worth = worth(model.clone(), way, hold_ticks);
            if worth > best.0 {
                best = (worth, way, hold_ticks > 0);
            }
        }
    }
    pilot.steer(vec2(best.1, 0.0));
    // A new jump needs a new press.
    if best.2 && (model.rising > 0 || model.in_air == 0 && model.jump_held == 0) {
        pilot.hold(Key::Space);
    }
}

/// Plays on until the hero has been back on the ground for a moment.
fn worth(mut model: Model, way: f32, hold_ticks: u32) -> f32 {
    let may_jump = model.in_air == 0 || model.rising > 0;
    // Of two safe ways it prefers to go right, to stay down, and to finish a jump that it has begun.
    let mut worth = way * 10.0 + hold_ticks as f32 * if model.rising > 0 { 0.1 } else { -0.1 };
    if model.rising == 0 {
        model.jump_held = 0;
    }
    let (start, mut ticks_standing) = (model.hero.position, 0);
    model.slimes.retain(|(body, _)| (body.position.x - start.x).abs() < 200.0);
    for tick in 0..120 {
        move_hero(&mut model, way, may_jump && tick < hold_ticks);
        if move_slimes(&mut model) {
            worth += 3.0;
        }
        for coin in model.map.touching(model.hero, 'o') {
            model.map.set(coin, '.');
            worth += 3.0;
        }
        if !model.map.touching(model.hero, 'F').is_empty() {
            return worth + 100.0;
        } else if is_hurt(&model) {
            return tick as f32 - 1000.0;
        }
        ticks_standing += u32::from(model.in_air == 0);
        if ticks_standing == 5 {
            break;
        }
    }
    let is_stuck = model.velocity.x == 0.0 && model.hero.position.y > start.y - 1.0;
    if is_stuck { worth - 8.0 } else { worth }
}
