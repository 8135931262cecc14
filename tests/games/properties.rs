//! Random input, and tweaks from their whole ranges, against what must always hold.

use crate::*;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

const KEYS: [&str; 12] = ["Left", "Right", "Up", "Down", "A", "D", "W", "S", "Space", "Z", "C", "Mouse"];

/// A value for each tweak that `--tweaks` lists, often at an end of its range.
fn random_tweaks(game: &str, rng: &mut impl Rng) -> Vec<String> {
    let listing = run_in(root(), game, &["--tweaks"]).ok().out;
    let value = |line: &str| {
        let (name, rest) = line.split_once(" = ")?;
        let value = match rest
            .split_once(" from ")
            .and_then(|(_, range)| range.trim_end_matches(')').split_once(" to "))
        {
            Some((low, high)) => {
                let (low, high): (f64, f64) = (low.parse().unwrap(), high.parse().unwrap());
                let number = low + (high - low) * rng.gen_range(-0.2..1.1f64).clamp(0.0, 1.0).powi(3);
                (if rest.contains("whole") { number.round() } else { number }).to_string()
            }
            None if name == "pieces" => {
                (0..rng.gen_range(0..4)).map(|_| "IJLSTZO".chars().choose(rng).unwrap()).collect()
            }
            None if name == "board" => {
                let rows = (0..rng.gen_range(0..=20))
                    .map(|_| *["####..####", "###....###", ".#########", "#.#.#.#.#."].choose(rng).unwrap());
                rows.collect::<Vec<_>>().join("/")
            }
            None => ["on", "off"].choose(rng).unwrap().to_string(),
        };
        Some(format!("set {name} {value}"))
    };
    listing.lines().filter_map(value).collect()
}

fn random_play(game: &str, seed: u64, ticks: u32) -> String {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut lines: Vec<String> = random_tweaks(game, rng).iter().map(|set| format!("0 {set}")).collect();
    lines.extend(
        random_tweaks(game, rng)
            .iter()
            .take(seed as usize % 9)
            .map(|set| format!("{} {set}", rng.gen_range(1..ticks))),
    );
    for tick in 1..ticks {
        let key = KEYS.choose(rng).unwrap();
        lines.push(match rng.gen_range(0..600) {
            0..60 => format!("{tick} tap {key}"),
            60..80 => format!("{tick} down {key}"),
            80..120 => format!("{tick} up {key}"),
            120..160 => format!("{tick} click {} {}", rng.gen_range(-50..1300), rng.gen_range(-50..850)),
            160 => format!("{tick} tap R"),
            161 => format!("{tick} unfocus; {} tap Escape", tick + 5),
            _ => continue,
        });
    }
    format!("seed {seed}; {}; {ticks} end", lines.join("; "))
}

/// Checks each tick with the one before it. JSON has null for a number that is not finite.
fn always(game: &str, runs: u64, ticks: u32, holds: impl Fn(&Value, &Value) -> bool) {
    for seed in 0..runs {
        let ran = replay(game, &random_play(game, seed, ticks), &["--trace"]).ok();
        assert!(
            ran.err.is_empty() && !ran.out.replace("\"food\":null", "").contains("null"),
            "seed {seed}: {}",
            ran.err
        );
        for pair in ran.lines().windows(2) {
            assert!(holds(&pair[0], &pair[1]), "seed {seed}:\n{}\n{}", pair[0], pair[1]);
        }
    }
}

fn is_within(point: &Value, margin: f64, [width, height]: [f64; 2]) -> bool {
    (-margin..=width + margin).contains(&number(&point[0]))
        && (-margin..=height + margin).contains(&number(&point[1]))
}

#[test]
fn bullets_stay_on_the_canvas() {
    always("bullets", 10, 600, |_, now| {
        list(&now["bullets"]).iter().all(|at| is_within(at, 0.0, [600.0; 2]))
    });
}

#[test]
fn the_shooter_keeps_everyone_on_the_canvas() {
    always("shooter", 12, 120, |_, now| {
        let all_within =
            |name, margin| list(&now[name]).iter().all(|at| is_within(at, margin, [1200.0, 800.0]));
        is_within(&now["player"], -25.0, [1200.0, 800.0])
            && all_within("enemies", 0.0)
            && all_within("bullets", 10.0)
    });
}

#[test]
fn every_disk_is_either_used_or_free() {
    always("disks", 12, 3000, |_, now| {
        list(&now["disks"]).len() as f64 + number(&now["free"]) == number(&now["made"])
    });
}

#[test]
fn nothing_to_eat_lies_on_a_snake() {
    let is_clear = |now: &Value, prize: &Value| *prize != now["head"] && !list(&now["body"]).contains(prize);
    always("hunger_snake", 30, 900, |_, now| {
        is_clear(now, &now["food"]) && now["length"] == list(&now["body"]).len()
    });
    always("coin_snake", 30, 900, |_, now| {
        let coins = list(&now["coins"]);
        coins.iter().enumerate().all(|(index, coin)| {
            is_clear(now, coin) && is_within(coin, 0.0, [10.0; 2]) && !coins[..index].contains(coin)
        })
    });
}

#[test]
fn no_piece_is_inside_a_filled_cell_and_a_clear_conserves_cells() {
    let filled =
        |line: &Value| line["board"].to_string().matches('#').count() as f64 + 10.0 * number(&line["lines"]);
    always("falling_blocks", 30, 900, |before, now| {
        let is_free = |cell: &Value| {
            let (column, row) = (number(&cell[0]), number(&cell[1]));
            (0.0..10.0).contains(&column)
                && (row < 0.0
                    || now["board"][row as usize].as_str().unwrap().as_bytes()[column as usize] == b'.')
        };
        let may_have_restarted = now["score"] == 0;
        (now["state"] == "lost" || list(&now["piece"]).iter().all(is_free))
            && ([0.0, 4.0].contains(&(filled(now) - filled(before))) || may_have_restarted)
    });
}

#[test]
fn a_recording_of_any_play_gives_the_same_trace() {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("again.replay");
    for (seed, game) in (100..).zip(GAMES) {
        for options in [&[][..], &["--demo", "--ticks", "260"]] {
            let first = replay(
                game,
                &random_play(game, seed, 130),
                &[&["--trace", "--record", recording.to_str().unwrap()], options].concat(),
            )
            .ok();
            let second =
                run_in(folder.path(), game, &["--headless", "--trace", "--replay", "again.replay"]).ok();
            assert!(first.out == second.out && second.err.is_empty(), "{game}: {}", second.err);
        }
    }
}

#[test]
fn the_studies_draw_with_any_tweaks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.png");
    for study in ["flow_field", "tree", "flock", "painter"] {
        for seed in 0..4 {
            let ran = replay(
                study,
                &random_play(study, seed, 30)
                    .replace("blossom on", "blossom #112233")
                    .replace("blossom off", "blossom 445566"),
                &["--screenshot", path.to_str().unwrap()],
            )
            .ok();
            assert!(!ran.err.contains("warning"), "{study}: {}", ran.err);
        }
    }
}
