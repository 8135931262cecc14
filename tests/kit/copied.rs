//! A helper's file works as a module of a sketch, as `docs/kit.md` says.

#[allow(dead_code, reason = "a sketch need not use all of a helper")]
#[path = "../../src/player.rs"]
mod player;

use player::Player;
use sketchcade::prelude::*;

#[test]
fn a_copied_player_stands_in_for_the_librarys() {
    let mut player = Player::new(vec2(10.0, 10.0), 4.0);
    player.walk(vec2(1.0, 0.0), 5.0);
    assert_eq!(player.position, vec2(15.0, 10.0));
}
