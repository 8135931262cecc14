//! `.test()`, as a user writes it.

use sketchcade::prelude::*;

tweaks! {
    speed: f32 = 3.0, 0.0..=20.0;
}

fn model(_game: &mut Game) -> Vec2 {
    Vec2::ZERO
}

fn update(game: &mut Game, ball: &mut Vec2) {
    *ball += game.direction() * speed();
}

#[test]
fn a_held_key_moves_the_ball() {
    let mut play = sketch(model).update(update).test();
    play.hold(Key::Right);
    play.run(10);
    assert_eq!(play.model().x, 30.0);
}

#[test]
fn a_tap_lasts_one_tick_and_a_tweak_counts_from_the_next() {
    let mut play = sketch(model).update(update).test();
    play.tap(Key::Down);
    play.run(5);
    play.set("speed", 10.0);
    play.tap(Key::Left);
    play.run(5);
    assert_eq!(*play.model(), vec2(-10.0, 3.0));
}

#[test]
#[should_panic]
fn a_panic_in_the_sketch_fails_the_test() {
    sketch(|_| 3_u32).update(|_, lives| *lives -= 1).test().run(4);
}
