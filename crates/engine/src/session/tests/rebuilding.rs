use super::*;
use crate::game::tweak::{Tweak, Value};
use crate::game::tweakable::Tweakable;
use crate::runtime::calls::{Call, Purpose};
use crate::runtime::failure::{Cause, Function};
use crate::timeline::tests::SPEED;

fn played() -> Shell {
    let mut old = Shell::new(program());
    old.play(40);
    old.order(Order::Set(SPEED, "5".into()));
    old.input(Action::Down(Key::Left));
    old.play(40);
    old
}

/// A sketch whose only tweak is `speed`.
fn with_speed(default: f32, highest: f32) -> &'static Program {
    let mut sketch = sketch(|_| 0);
    let speed =
        Tweak::new("speed", "", Value::Number(default), "").spanning(&f32::KIND, Some([0.0, highest]));
    sketch.program.declaration.tweaks = vec![speed];
    built(sketch)
}

#[test]
fn a_new_build_takes_over_the_run_and_says_where_it_differs() {
    let mut old = played();
    let mut same = old.next(program(), Reason::Rebuilt);
    assert!(
        same.values() == old.values() && same.picture() == old.picture() && !same.status().playback.frozen
    );
    assert_eq!(same.notices(), "Rebuilt, and back at tick 80.\n");
    same.play(1);
    assert!(same.session.run.world.game.held(Key::Left));

    let changed = sketch(|game| (game.random_point(), 0)).update(|game, (_, score)| {
        game.random(0.0, 1.0);
        *score = u32::from(game.tick() >= 25)
    });
    let other =
        old.next(built(changed.watch(|watch, (_, score)| watch.add("score", score))), Reason::Rebuilt);
    assert!(other.status().playback.frozen && other.status().tick == 80);
    assert!(other.notices().contains("from tick 25, first in `score`"), "{}", other.notices());
}

#[test]
fn a_slider_survives_a_rebuild_unless_the_source_overrules_it() {
    let old = played();
    assert_eq!(old.next(with_speed(1.0, 9.0), Reason::Rebuilt).status().tweaks, ["5"]);
    assert_eq!(old.next(with_speed(2.0, 9.0), Reason::Rebuilt).status().tweaks, ["2"]);
    let narrowed = old.next(with_speed(1.0, 3.0), Reason::Rebuilt);
    assert!(
        narrowed.status().tweaks == ["1"]
            && narrowed.notices().contains("`speed` takes a number from 0 to 3, not `5`")
    );

    let mut saved = played();
    saved.mirror.in_source[SPEED].0 = "5".into();
    let replay = saved.next(with_speed(5.0, 9.0), Reason::Rebuilt).mirror.replay(80).unwrap();
    assert!(replay.contains("tweak speed 1\n") && replay.contains("41 set speed 5\n"), "{replay}");
}

#[test]
fn after_an_accident_the_run_stands_a_tick_earlier_and_a_fix_resumes_it() {
    let mut old = played();
    old.mirror.note_accident(
        Call { function: Function::Update, tick: 81, purpose: Purpose::Present },
        Cause::Stopped,
    );
    let mut again = old.next(program(), Reason::Accident);
    assert_eq!((again.values(), &*again.status().tweaks[SPEED]), (old.values(), "5"));
    assert_eq!(
        again.status().foreseen.as_ref().unwrap().cause,
        Cause::Stopped,
        "ghosts must not run into it"
    );
    let fixed = again.next(program(), Reason::Rebuilt);
    assert_eq!(
        (fixed.status().tick, fixed.status().playback.frozen, &fixed.status().failure),
        (80, false, &None)
    );
}

#[test]
fn a_build_that_fails_on_its_way_does_not_lose_the_place() {
    let broken =
        played().next(built(sketch(|_| 0).update(|game, _| assert!(game.tick() < 9))), Reason::Rebuilt);
    assert_eq!(broken.status().tick, 8);
    assert_eq!(broken.next(program(), Reason::Rebuilt).status().tick, 80);
}

#[test]
fn a_run_that_nobody_has_touched_keeps_its_place() {
    let mut old = Shell::new(program());
    (0..30).for_each(|_| old.frame(1));
    assert_eq!(old.next(program(), Reason::Rebuilt).status().tick, 30);
}
