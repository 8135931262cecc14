//! Swings the crosshair to the oldest disk, as fast as a quick hand, and shoots when it is there.

use crate::*;

pub fn play(pilot: &mut Pilot, game: &Game, model: &Model) {
    if game.state() == State::Ready {
        return pilot.click(game.size() / 2.0);
    }
    // It lets a disk come well into view first, as a person would.
    let target = model.factory.used.iter().find(|disk| disk.position.x.abs() < 12.5 || disk.velocity.y < 0.0);
    let Some(target) = target.map(|disk| to_canvas(disk.position)) else { return };
    let gap = target - game.mouse();
    if gap.length() < 60.0 {
        pilot.click(target)
    } else {
        pilot.move_mouse(game.mouse() + limit(gap * 0.4, 110.0))
    }
}
