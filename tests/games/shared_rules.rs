//! Pause, restart and lost focus, in every game that has them.

use crate::*;

const STARTS: [(&str, &str); 5] = [
    ("shooter", "tap Left"),
    ("disks", "tap Space"),
    ("hunger_snake", "tap Left"),
    ("coin_snake", "tap Left"),
    ("falling_blocks", "tap Left"),
];

fn timeless(mut line: Value) -> Value {
    line["tick"] = Value::Null;
    line
}

#[test]
fn a_pause_stops_every_timer_and_ignores_steering() {
    for (game, start) in STARTS {
        let paused = trace(
            game,
            &format!("1 {start}; 31 tap Escape; 99 tap Up; 120 click 5 5; 531 tap Escape; 600 end"),
        );
        assert_eq!(paused[300]["state"], "paused");
        assert_eq!(
            timeless(paused[600].clone()),
            timeless(last(game, &format!("1 {start}; 100 end"))),
            "{game}"
        );
    }
}

#[test]
fn losing_focus_pauses_and_releases_every_key() {
    let ticks = trace("shooter", "1 down Left; 5 unfocus; 10 tap Escape; 20 end");
    assert_eq!((&ticks[5]["state"], &ticks[20]["state"]), (&json!("paused"), &json!("playing")));
    assert_eq!(ticks[20]["player"], json!([580.0, 400.0]));
}

#[test]
fn the_buttons_work_with_mouse_and_keyboard() {
    let after = |press| last("shooter", &format!("1 down Left; 5 up Left; 6 tap Escape; 8 {press}; 9 end"));
    for (press, state, x) in [
        ("click 505 476", "playing", 580.0),
        ("tap Enter", "playing", 580.0),
        ("click 695 476", "playing", 600.0),
        ("click 9 9", "paused", 580.0),
    ] {
        assert_eq!(
            (&after(press)["state"], &after(press)["player"][0]),
            (&json!(state), &json!(x)),
            "{press}"
        );
    }
}

#[test]
fn a_restart_leaves_nothing_over_while_the_tick_and_the_dice_run_on() {
    let random = ["tick", "enemies", "food", "piece"];
    for (game, start) in STARTS {
        for before in ["", "399 tap Escape; "] {
            let (mut fresh, mut again) =
                (last(game, "0 end"), last(game, &format!("1 {start}; {before}400 tap R")));
            assert_eq!(again["tick"], 400);
            assert!(game != "shooter" || fresh["enemies"] != again["enemies"]);
            random.iter().for_each(|name| (fresh[name], again[name]) = (Value::Null, Value::Null));
            assert_eq!(fresh, again, "{game}");
        }
    }
    let ticks = trace("shooter", "13 tap R; 40 end");
    assert_eq!(changes(&ticks, "bullets")[0], 33);
}
