use crate::*;

/// The cells that the head visits, in order.
fn path(sketch: &str, lines: &str) -> Value {
    let ticks = trace(sketch, lines);
    changes(&ticks, "head").iter().map(|&tick| ticks[tick]["head"].clone()).collect()
}

#[test]
fn both_wait_for_a_direction() {
    for (sketch, head) in [("hunger_snake", [12, 9]), ("coin_snake", [5, 5])] {
        let end = last(sketch, "5 tap Space; 999 end");
        assert_eq!((&end["state"], &end["head"]), (&json!("ready"), &json!(head)));
    }
    assert_eq!(last("coin_snake", "0 end")["body"], json!([[5, 6]]));
    assert_eq!(last("hunger_snake", "999 end")["hunger"], 480);
}

#[test]
fn two_quick_turns_make_a_u_turn_and_a_third_is_dropped() {
    assert_eq!(
        path("hunger_snake", "1 tap Right; 13 tap Up; 13 tap A; 15 tap Down; 48 end"),
        json!([[13, 9], [13, 8], [12, 8], [11, 8]])
    );
    assert_eq!(
        path("coin_snake", "1 tap Left; 2 tap Down; 3 tap Right; 144 end"),
        json!([[4, 5], [4, 6], [4, 7]])
    );
}

#[test]
fn a_reversal_or_a_repeat_takes_no_place_in_the_queue() {
    assert_eq!(
        path("coin_snake", "1 tap Down; 2 tap Up; 3 tap Left; 4 tap Right; 5 tap Left; 6 tap Up; 96 end"),
        json!([[4, 5], [4, 4]])
    );
}

#[test]
fn steps_are_counted_in_ticks_and_carry_what_is_left() {
    let steps = |lines| changes(&trace("coin_snake", lines), "head");
    assert_eq!(steps("1 tap Up; 150 end"), [48, 96, 144]);
    assert_eq!(steps("1 tap Up; 1 down Space; 40 end"), [12, 24, 36]);
    assert_eq!(steps("0 set step_seconds 0.125; 1 tap Up; 30 end"), [8, 15, 23, 30]);
    assert_eq!(steps("1 tap Up; 41 down Space; 55 end"), [42, 54]);
}

#[test]
fn edges_wrap_unless_there_are_walls() {
    assert_eq!(last("coin_snake", "1 tap Up; 288 end")["head"], json!([5, 10]));
    assert_eq!(changes(&trace("coin_snake", "0 set walls on; 1 tap Up; 300 end"), "state"), [288]);
    assert_eq!(last("hunger_snake", "1 tap Up; 130 end")["state"], "lost");
}

#[test]
fn the_body_follows_the_head_and_a_meal_keeps_the_tail() {
    for (sketch, meals) in [("hunger_snake", "eaten"), ("coin_snake", "score")] {
        let ticks = demo(sketch, 2, "", &["--trace"]);
        for tick in changes(&ticks, "head") {
            let (before, now) = (&ticks[tick - 1], &ticks[tick]);
            let mut expected = [std::slice::from_ref(&before["head"]), list(&before["body"])].concat();
            expected.truncate(expected.len() - usize::from(before[meals] == now[meals]));
            assert_eq!(list(&now["body"]), expected, "{sketch} at {tick}");
        }
        assert_eq!(ticks.last().unwrap()["state"], "won");
    }
}

#[test]
fn every_step_drops_a_coin_if_a_cell_is_free() {
    let ticks = demo("coin_snake", 1, "", &["--trace"]);
    let dropped = |line: &Value| list(&line["coins"]).len() + number(&line["score"]) as usize;
    for (step, tick) in (1..).zip(changes(&ticks, "head")) {
        assert_eq!(dropped(&ticks[tick]), step.min(119));
    }
}

/// Lets the autopilot grow the snake to `length`, then has it turn the same way three times.
fn curl(sketch: &str, length: usize, step: usize) -> (Value, Value) {
    let folder = tempfile::tempdir().unwrap();
    for seed in 1..50 {
        let ticks = demo(sketch, seed, "", &["--trace", "--ticks", "1200"]);
        let Some(tick) = (1..ticks.len()).find(|&tick| ticks[tick]["length"] == length) else { continue };
        let (head, body) = (&ticks[tick]["head"], list(&ticks[tick]["body"]));
        let is_clear = (2.0..9.0).contains(&number(&head[0])) && (2.0..9.0).contains(&number(&head[1]));
        if !is_clear
            || !(0..2).all(|back| body[back] == json!([head[0], number(&head[1]) as usize + 1 + back]))
        {
            continue;
        }
        run_in(
            folder.path(),
            sketch,
            &[
                "--headless",
                "--demo",
                "--seed",
                &seed.to_string(),
                "--ticks",
                &tick.to_string(),
                "--record",
                "r",
            ],
        )
        .ok();
        let grown = read(folder.path().join("r")).replace(&format!("{tick} end"), "");
        let rest = trace(
            sketch,
            &format!(
                "{grown}{0} tap Left; {0} tap Down; {1} tap Right; {2} end",
                tick + 1,
                tick + step + 3,
                tick + 4 * step
            ),
        );
        let third = changes(&rest, "head").into_iter().filter(|&later| later > tick).nth(2).unwrap();
        if rest[third - 1]["length"] == length {
            return (rest[third - 1].clone(), rest[third].clone());
        }
    }
    panic!("no seed gives such a snake");
}

#[test]
fn the_head_may_enter_the_cell_that_the_tail_leaves() {
    for (sketch, step) in [("hunger_snake", 11), ("coin_snake", 12)] {
        let (before, after) = curl(sketch, 3, step);
        assert_eq!(
            (&after["head"], &after["state"], &after["length"]),
            (&before["body"][2], &json!("playing"), &json!(3))
        );
    }
}

#[test]
fn a_bite_costs_one_snake_a_segment_and_the_other_its_life() {
    let (_, after) = curl("hunger_snake", 5, 10);
    assert_eq!((&after["state"], &after["length"]), (&json!("playing"), &json!(4)));
    assert_eq!(curl("coin_snake", 5, 12).1["state"], "lost");
}

#[test]
fn hunger_costs_a_segment_and_refills_the_clock() {
    let ticks = trace("hunger_snake", "0 set hunger_seconds 1; 1 tap Left; 70 end");
    assert_eq!((&ticks[59]["hunger"], changes(&ticks, "state")), (&json!(1), vec![60]));
    let ticks = demo("hunger_snake", 1, "0 set hunger_seconds 3", &["--trace", "--ticks", "2500"]);
    let loss = changes(&ticks, "length")
        .into_iter()
        .rfind(|&tick| number(&ticks[tick]["length"]) < number(&ticks[tick - 1]["length"]));
    assert_eq!(ticks[loss.unwrap()]["hunger"], 180);
}

#[test]
fn the_pace_rises_with_each_meal() {
    let ticks = demo("hunger_snake", 1, "0 set hunger_seconds 600", &["--trace"]);
    let due: f64 =
        (1..ticks.len() - 1).map(|tick| (0.5 + 0.02 * number(&ticks[tick]["eaten"])) / 6.0).sum::<f64>()
            + 0.5 / 6.0;
    assert_eq!(changes(&ticks, "head").len(), due as usize);
    assert!(changes(&ticks, "eaten").iter().all(|&tick| ticks[tick]["hunger"] == 36000));
}

#[test]
fn a_full_board_wins_and_does_not_hang() {
    // Round and round a path through all sixteen cells, from (2, 2).
    let mut lines = String::from("0 set columns 4; 0 set rows 4; 0 set hunger_seconds 600");
    let way_from = [
        "Right", "Right", "Right", "Down", "Up", "Down", "Left", "Left", "Up", "Right", "Right", "Down",
        "Up", "Left", "Left", "Left",
    ];
    let mut tick = 0;
    loop {
        let now = last("hunger_snake", &format!("{lines}; {tick} end"));
        if now["state"] == "won" {
            return assert_eq!((&now["length"], &now["food"]), (&json!(15), &Value::Null));
        }
        assert!(now["state"] != "lost");
        lines += &format!(
            "; {} tap {}",
            tick + 1,
            way_from[(number(&now["head"][1]) * 4.0 + number(&now["head"][0])) as usize]
        );
        tick += 7;
    }
}
