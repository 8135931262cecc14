//! Sweeps the gun round and round, firing as it goes.

use crate::*;

pub fn play(pilot: &mut Pilot, game: &Game, _model: &Model) {
    let eighths = game.tick() / 24 % 8;
    pilot.steer(from_angle(eighths as f32 * QUARTER_PI).round());
    if game.tick().is_multiple_of(8) {
        pilot.tap(Key::Space);
    }
}
