//! Why a picture shows nothing.

use super::{Mirror, Opening, Order, Reason, Shell, built};
use crate::prelude::*;

fn played<M>(sketch: Sketch<M>, hints: bool) -> Shell {
    let opening = Opening { seed: Some(7), hints, ..Opening::default() };
    let mut shell = Shell::with(built(sketch), Mirror::new(opening), Reason::Rebuilt);
    shell.play(100);
    shell
}

fn hint_of(shell: &Shell) -> &str {
    shell.status().hint.as_ref().map_or("", |hint| &hint.text)
}

/// A ball that begins at this x, and moves this far in each tick.
fn ball<const START: i32, const SPEED: i32>() -> Sketch<()> {
    sketch(|_| ()).view(|canvas, ()| {
        canvas.background(WHITE);
        canvas.circle((START + SPEED * canvas.tick() as i32) as f32, 50.0, 20.0);
    })
}

#[test]
fn a_ball_that_is_never_in_sight_gets_a_hint_but_not_on_a_shared_page() {
    assert!(hint_of(&played(ball::<900, 0>(), true)).contains("(900, 50)"));
    assert_eq!(hint_of(&played(ball::<900, 0>(), false)), "");
}

#[test]
fn a_ball_that_flies_in_or_out_gets_none() {
    assert_eq!(hint_of(&played(ball::<-50, 3>(), true)), "");
    assert_eq!(hint_of(&played(ball::<0, 30>(), true)), "");
}

#[test]
fn a_nan_is_dated_and_a_rewind_takes_its_hint_away() {
    let root = sketch(|_| 0.0_f32).update(|game, root| *root = (40.0 - game.tick() as f32).sqrt());
    let mut shell = played(root.watch(|watch, root| watch.add("root", root)), true);
    assert!(
        hint_of(&shell).starts_with("`root` became NaN (not a number) at tick 41"),
        "{}",
        hint_of(&shell)
    );
    shell.order(Order::Seek(20));
    assert_eq!(hint_of(&shell), "");
}
