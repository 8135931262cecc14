//! The platformer and Breakout.

use crate::*;

fn heights(lines: &str) -> Vec<f64> {
    let ticks = trace("platformer", lines);
    ticks[10..].iter().map(|tick| number(&ticks[10]["hero"][1]) - number(&tick["hero"][1])).collect()
}

fn highest(lines: &str) -> f64 {
    heights(lines).into_iter().fold(0.0, f64::max)
}

#[test]
fn both_autopilots_win() {
    for game in ["platformer", "breakout"] {
        let wins = (1..=20).filter(|seed| demo(game, *seed, "", &[])[1]["state"] == "won").count();
        assert!(wins >= 18, "{game} won {wins}");
    }
}

#[test]
fn both_games_survive_the_ends_of_their_tweaks() {
    for (game, tweaks) in [
        ("platformer", "jump 6; rise_ticks 30; gravity 0.05; run_speed 5; grace 20"),
        ("platformer", "jump 1; rise_ticks 1; gravity 1; run_speed 5; grace 0"),
        ("breakout", "ball_speed 8; paddle_width 30"),
        ("breakout", "ball_speed 1; paddle_width 400"),
    ] {
        let sets = format!("seed 1; 0 set {}", tweaks.replace("; ", "; 0 set "));
        let ran = replay(game, &sets, &["--demo", "--trace", "--ticks", "1500"]).ok();
        assert!(ran.err.is_empty() && !ran.out.contains("null"), "{game} with {tweaks}: {}", ran.err);
    }
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_about_one() {
    assert!((48.0..56.0).contains(&highest("11 down Space; 90 end")));
    assert!((12.0..24.0).contains(&highest("11 tap Space; 90 end")));
    assert!(highest("11 down Space; 15 set jump 5; 90 end") > 70.0);
}

#[test]
fn a_jump_needs_the_ground_and_a_new_press_but_may_be_a_little_early() {
    assert_eq!(highest("11 tap Space; 13 down Space; 90 end"), highest("11 tap Space; 90 end"));
    assert!(heights("11 down Space; 200 end")[50..].iter().all(|height| *height == 0.0));
    let landing = 12 + heights("11 tap Space; 90 end")[2..].iter().position(|height| *height == 0.0).unwrap();
    assert!(highest(&format!("11 tap Space; {} down Space; 90 end", landing - 3)) > 48.0);
}

#[test]
fn careless_play_costs_each_life_and_the_hero_stays_in_the_level() {
    let hops: String = (1..150).map(|hop| format!("{} tap Space; ", hop * 24)).collect();
    let ticks = trace("platformer", &format!("1 down Left; 60 up Left; 60 down Right; {hops}3600 end"));
    assert_eq!(ticks[59]["hero"][0], 5.0);
    assert_eq!((changes(&ticks, "lives").len(), &ticks[3600]["state"]), (3, &json!("lost")));
}

#[test]
fn the_table_of_names_keeps_the_best_five_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let lines = [
        "seed 1",
        r#"saved {"table":[[9000,"A"],[8000,"B"],[20,"C"],[10,"D"],[0,"E"]]}"#,
        "1 tap Space\n2 move 0 0\n400 tap Space\n800 tap Space",
        "2000 type \"Marr\"\n2001 tap Backspace\n2002 tap Enter\n2003 end",
    ];
    write(folder.path().join("play"), lines.join("\n"));
    let ticks =
        run_in(folder.path(), "breakout", &["--headless", "--replay", "play", "--trace"]).ok().lines();
    let (end, again) = (&ticks[2000], &ticks[2002]);
    assert_eq!(
        (&end["state"], &again["state"], &again["score"]),
        (&json!("lost"), &json!("playing"), &json!(0))
    );
    assert_eq!(
        again["table"],
        json!([[9000, "A"], [8000, "B"], [end["score"], "Mar"], [20, "C"], [10, "D"]])
    );
}

#[test]
fn an_installed_game_needs_no_folder() {
    for game in ["platformer", "breakout"] {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join(program(game).file_name().unwrap());
        std::fs::copy(program(game), &copy).unwrap();
        let mut command = std::process::Command::new(copy);
        command.args(["--headless", "--demo", "--seed", "1", "--trace"]).env_remove("CARGO_MANIFEST_DIR");
        // Linux calls a new file busy while another test's child still has it open.
        let mut output = command.current_dir(folder.path()).output();
        while output.as_ref().is_err_and(|cause| cause.kind() == std::io::ErrorKind::ExecutableFileBusy) {
            output = command.output();
        }
        assert_eq!(Ran::from(output.unwrap()).ok().lines().last().unwrap()["state"], "won");
    }
}
