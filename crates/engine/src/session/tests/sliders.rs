//! A slider moves only when the user moves it, and what is on screen is what is kept.

use super::*;
use crate::game::tweak::{Tweak, Value};
use crate::game::tweakable::Tweakable;
use crate::render::painter::Painter;
use crate::session::headless::{Headless, Sink};
use crate::timeline::tests::SPEED;
use std::ops::ControlFlow;

tweaks! {
    shade: u32 = 40, 0..=255;
}

fn dragged_at_40() -> Shell {
    let mut shell = Shell::new(program());
    shell.play(40);
    shell.order(Order::Set(SPEED, "5".into()));
    shell.play(40);
    shell
}

#[test]
fn a_look_at_the_past_moves_no_slider_and_changes_no_run() {
    let mut shell = dragged_at_40();
    let values = shell.values();
    for tick in [38, 10, 60, 0, 80] {
        shell.order(Order::Seek(tick));
        assert_eq!(shell.status().tweaks[SPEED], "5");
        let set = format!("\n{} set speed 5\n", tick.min(40) + 1);
        assert!(shell.mirror.replay(80).unwrap().contains(&set), "the ghosts and a link must use it too");
    }
    assert_eq!(shell.values(), values);
}

#[test]
fn play_from_the_past_uses_the_sliders_also_after_a_rebuild() {
    let mut shell = dragged_at_40().next(program(), Reason::Rebuilt);
    shell.order(Order::Seek(10));
    shell.play(5);
    shell.order(Order::Seek(80));
    let replay = shell.mirror.replay(80).unwrap();
    assert!(replay.contains("\n11 set speed 5\n") && !replay.contains("41 set"), "{replay}");
}

#[test]
fn bringing_back_a_future_leaves_the_sliders() {
    let mut shell = dragged_at_40();
    shell.order(Order::StartAfresh);
    shell.order(Order::Set(SPEED, "7".into()));
    shell.order(Order::Undo);
    assert_eq!((shell.status().tick, &*shell.status().tweaks[SPEED]), (80, "7"));
}

#[test]
fn a_replay_moves_the_sliders_that_the_user_has_not() {
    let replay = Some(("r".into(), dragged_at_40().mirror.replay(80).unwrap()));
    let opening = Opening { replay, at: Some(10), ..Opening::default() };
    let mut shell = Shell::with(program(), Mirror::new(opening), Reason::Rebuilt);
    assert_eq!(shell.status().tweaks[SPEED], "1");
    shell.play(70);
    assert_eq!((&*shell.status().tweaks[SPEED], shell.notices()), ("5", String::new()));
}

struct Deaf;

impl Sink for Deaf {
    fn line(&mut self, _: String) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn warn(&mut self, warning: String) {
        panic!("{warning}");
    }

    fn save_files(&mut self, _: Vec<SavedFile>) {}
}

#[test]
fn a_slider_that_moves_while_frozen_is_in_the_picture_and_in_the_replay() {
    let program = built(sketch(|_| ()).size(1, 1).view(|canvas, _| canvas.background(gray(shade()))));
    let mut shell = Shell::new(program);
    shell.play(9);
    shell.order(Order::Freeze(true));
    shell.order(Order::Ghosts(false));
    for shade in [200, 40, 90] {
        shell.order(Order::Set(0, shade.to_string()));
        assert_eq!(shell.picture(), [shade; 3]);
    }
    let opening =
        Opening { replay: Some(("r".into(), shell.mirror.replay(9).unwrap())), ..Opening::default() };
    let mut headless = Headless::open(program, &opening, &mut Deaf).unwrap();
    headless.play(&mut Deaf).unwrap();
    let mut painter = Painter::new(program, 1.0).unwrap();
    painter.shows_coming_tweaks = true;
    assert_eq!(painter.still(&mut headless.run).unwrap().to_rgb(), [90; 3]);
    let opened = Shell::with(program, Mirror::new(Opening { at: Some(9), ..opening }), Reason::Rebuilt);
    assert_eq!((opened.picture(), &*opened.status().tweaks[0]), (vec![90; 3], "90"));
}

#[test]
fn a_slider_is_logarithmic_only_if_its_range_spans_many_powers_of_ten() {
    for (low, high, is_logarithmic) in [
        (0.0, 700.0, false),
        (0.0001, 0.1, true),
        (1.0, 120.0, false),
        (0.0, 10000.0, true),
        (-9000.0, 9000.0, false),
    ] {
        let mut sketch = sketch(|_| ());
        let size = Tweak::new("size", "", Value::Number(high), "").spanning(&f32::KIND, Some([low, high]));
        sketch.program.declaration.tweaks = vec![size];
        let program = built(sketch);
        assert_eq!(Description::of(program).tweaks[0].is_logarithmic, is_logarithmic, "{low} to {high}");
    }
}
