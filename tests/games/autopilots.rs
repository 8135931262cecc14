//! The proof that each game can be played to its end.

use crate::*;

fn endings(sketch: &str, options: &[&str]) -> impl Iterator<Item = Value> {
    (1..=20).map(move |seed| demo(sketch, seed, "", options).remove(1))
}

#[test]
fn disks_are_hit() {
    let (mut hit, mut launched) = (0.0, 0);
    for seed in 1..=20 {
        let ticks = demo("disks", seed, "0 set green_points 1; 0 set red_points 1", &["--trace"]);
        let disks = ticks[1..].iter().flat_map(|line| list(&line["disks"]));
        launched += disks.filter(|disk| [0.0, 1280.0].contains(&number(&disk["at"][0]))).count();
        hit += number(&ticks.last().unwrap()["score"]);
    }
    assert!(launched > 600 && hit >= 0.95 * launched as f64, "{hit} of {launched}");
}

#[test]
fn both_snakes_win() {
    assert!(endings("hunger_snake", &[]).filter(|end| end["state"] == "won").count() >= 18);
    assert!(endings("coin_snake", &[]).filter(|end| end["score"] == 119).count() >= 18);
    assert!(
        endings("coin_snake", &["--set", "walls=on"]).filter(|end| number(&end["score"]) >= 60.0).count()
            >= 15
    );
}

#[test]
fn a_hundred_rows_are_cleared() {
    assert!(
        endings("falling_blocks", &["--ticks", "5000"]).filter(|end| number(&end["lines"]) >= 100.0).count()
            >= 18
    );
}

#[test]
fn the_shooter_scores_a_hundred() {
    assert!(endings("shooter", &[]).filter(|end| number(&end["score"]) >= 100.0).count() >= 18);
}
