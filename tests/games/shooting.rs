//! `bullets` and `shooter`.

use crate::*;

const ALONE: &str = "0 set start_enemies 0; 0 set min_enemies 0";

#[test]
fn a_bullet_has_its_own_copy_of_the_aim() {
    let play = "1 tap Space; 11 tap Left; 20 end";
    assert_eq!(last("bullets", play)["bullets"], json!([[250.0, 470.0]]));
    assert_eq!(
        last("bullets", &format!("0 set shared_velocity on; {play}"))["bullets"],
        json!([[240.0, 460.0]])
    );
    assert_eq!(changes(&trace("bullets", "1 tap Space; 200 end"), "bullets").last(), Some(&151));
}

#[test]
fn the_first_bullet_flies_as_worked_out() {
    let ticks = trace("shooter", &format!("{ALONE}; 50 end"));
    assert_eq!(ticks[19]["bullets"], json!([]));
    assert_eq!(ticks[20]["bullets"], json!([[600.0, 400.0]]));
    assert_eq!(ticks[30]["bullets"], json!([[600.0, 250.0]]));
    assert_eq!(ticks[47]["bullets"][0], json!([600.0, -5.0]));
    assert_eq!(list(&ticks[48]["bullets"]).len(), 1);
}

#[test]
fn the_player_is_no_faster_on_a_diagonal_and_stays_on_the_canvas() {
    let ticks = trace("shooter", &format!("{ALONE}; 1 down Right; 1 down S; 300 end"));
    assert!((distance(&ticks[10]["player"], &json!([600, 400])) - 50.0).abs() < 0.01);
    assert_eq!(ticks[300]["player"], json!([1175.0, 775.0]));
    assert_eq!(last("shooter", "1 down Left; 1 down D; 10 end")["player"], json!([600.0, 400.0]));
}

#[test]
fn facing_follows_the_keys_even_at_rest_and_a_bullet_keeps_it() {
    let bullet = |keys| {
        last("shooter", &format!("{ALONE}; 0 set player_speed 0; {keys}; 22 end"))["bullets"][0].take()
    };
    assert_eq!(bullet("1 tap Left; 21 tap Down"), json!([570.0, 400.0]));
    assert_eq!(bullet("1 down Right; 1 down Down"), json!([600.0, 430.0]));
}

#[test]
fn a_press_inside_one_tick_counts_and_one_release_hides_no_other_key() {
    let x = |keys| last("shooter", &format!("{keys}; 10 end"))["player"][0].take();
    assert_eq!(x("3 down Left; 3 up Left"), 595.0);
    assert_eq!(x("1 down Left; 1 down A; 5 up A"), 550.0);
}

#[test]
fn a_fast_bullet_hits_the_first_enemy_on_its_path_and_returns() {
    let still = "0 set start_enemies 3000; 0 set enemy_speed 0; 0 set bullet_speed 200; 0 set max_bullets 1";
    let ticks = trace("shooter", &format!("{still}; 1 tap Right; 24 end"));
    let in_path = |enemy: &&Value| number(&enemy[0]) > 600.0 && (number(&enemy[1]) - 400.0).abs() <= 30.0;
    let first = list(&ticks[20]["enemies"])
        .iter()
        .filter(in_path)
        .min_by_key(|enemy| (number(&enemy[0]) * 100.0) as i64)
        .unwrap();
    let hit = &ticks[changes(&ticks, "score")[0]];
    assert_eq!((&hit["score"], list(&hit["enemies"]).len()), (&json!(1), 2999));
    assert!(!list(&hit["enemies"]).contains(first));
    assert_eq!(hit["bullets"], json!([hit["player"]]));
}

#[test]
fn enemies_come_one_a_tick_and_far_from_the_player() {
    let ticks = trace(
        "shooter",
        "0 set start_enemies 0; 0 set min_enemies 90; 0 set enemy_speed 0; 0 set max_bullets 0; 99 end",
    );
    assert_eq!([7, 90, 99].map(|tick| list(&ticks[tick]["enemies"]).len()), [7, 90, 90]);
    assert!(list(&ticks[99]["enemies"]).iter().all(|enemy| distance(enemy, &ticks[99]["player"]) >= 400.0));
    let played = demo("shooter", 1, "0 set lives 0", &["--ticks", "2500"]).remove(1);
    let wanted = 3 + number(&played["score"]) as usize / 10;
    assert!(wanted > 5 && list(&played["enemies"]).len().abs_diff(wanted) <= 1);
}

#[test]
fn a_touch_costs_one_life_then_none_for_two_seconds() {
    let ticks =
        trace("shooter", "0 set start_enemies 200; 0 set min_enemies 200; 0 set enemy_speed 10; 400 end");
    let hurts = changes(&ticks, "lives");
    assert_eq!(hurts.len(), 3);
    assert!(hurts.windows(2).all(|pair| (121..130).contains(&(pair[1] - pair[0]))), "{hurts:?}");
    assert_eq!((&ticks[hurts[2]]["state"], &ticks[hurts[2]]["lives"]), (&json!("lost"), &json!(0)));
}

#[test]
fn with_no_lives_an_enemy_can_sit_on_the_player() {
    let end = last("shooter", "0 set lives 0; 0 set max_bullets 0; 0 set enemy_speed 10; 200 end");
    assert_eq!(end["state"], "playing");
    assert!(list(&end["enemies"]).iter().filter(|enemy| distance(enemy, &end["player"]) < 0.01).count() == 6);
}
