use crate::*;

/// Taps the keys two ticks apart.
fn play(board: &str, pieces: &str, taps: &str) -> Value {
    let taps: String =
        (1..).zip(taps.split_whitespace()).map(|(index, key)| format!("; {} tap {key}", index * 2)).collect();
    last("falling_blocks", &format!("0 set board {board}; 0 set pieces {pieces}{taps}"))
}

fn filled_rows(line: &Value) -> String {
    assert_eq!(list(&line["board"]).len(), 20);
    list(&line["board"])
        .iter()
        .map(|row| row.as_str().unwrap())
        .skip_while(|row| *row == "..........")
        .collect::<Vec<_>>()
        .join("/")
}

fn lock_tick(lines: &str) -> usize {
    changes(
        &trace("falling_blocks", &format!("0 set pieces T; 1 down Down; 50 up Down; {lines}; 3000 end")),
        "board",
    )[0]
}

#[test]
fn turns_at_the_ceiling_and_the_walls_come_out_as_worked() {
    assert_eq!(play("", "I", "Up")["piece"], json!([[5, -1], [5, 0], [5, 1], [5, 2]]));
    assert_eq!(
        play("", "I", &format!("Up {} Up", "Right ".repeat(6)))["piece"],
        json!([[6, 1], [7, 1], [8, 1], [9, 1]])
    );
    assert_eq!(
        play("", "T", &format!("W {} W", "A ".repeat(6)))["piece"],
        json!([[0, 1], [1, 1], [2, 1], [1, 2]])
    );
}

#[test]
fn the_opposite_turn_uses_the_same_kicks_negated() {
    assert_eq!(
        play("", "T", &format!("Up {} Z", "Left ".repeat(6)))["piece"],
        json!([[1, 0], [0, 1], [1, 1], [2, 1]])
    );
    assert_eq!(
        play("", "I", &format!("Up {} Z", "Right ".repeat(6)))["piece"],
        json!([[6, 0], [7, 0], [8, 0], [9, 0]])
    );
    let stuck = play("", "T; 0 set kicks off", &format!("Up {} Up", "Left ".repeat(6)));
    assert_eq!(stuck["piece"], json!([[0, 0], [0, 1], [1, 1], [0, 2]]));
}

#[test]
fn each_piece_appears_in_its_place() {
    let starts = [
        ("I", [[3, 0], [4, 0], [5, 0], [6, 0]]),
        ("J", [[3, 0], [3, 1], [4, 1], [5, 1]]),
        ("L", [[5, 0], [3, 1], [4, 1], [5, 1]]),
        ("S", [[4, 0], [5, 0], [3, 1], [4, 1]]),
        ("T", [[4, 0], [3, 1], [4, 1], [5, 1]]),
        ("Z", [[3, 0], [4, 0], [4, 1], [5, 1]]),
        ("o", [[4, 0], [5, 0], [4, 1], [5, 1]]),
    ];
    for (letter, cells) in starts {
        assert_eq!(play("", letter, "Up Up Up Up")["piece"], json!(cells), "{letter}");
    }
}

#[test]
fn all_full_rows_clear_at_once() {
    let into_shaft = format!("Up {} Space", "Right ".repeat(5));
    let cases = [
        ("###....###", "I", "Space", 1, 100, ""),
        ("####..####/####..####", "O", "Space", 2, 300, ""),
        ("#########./.########./#########.", "I", &into_shaft, 2, 300, ".........#/.#########"),
        ("#########./#########./#########.", "I", &into_shaft, 3, 500, ".........#"),
        ("#########./#########./#########./#########.", "I", &into_shaft, 4, 800, ""),
    ];
    for (board, pieces, taps, lines, score, left) in cases {
        let end = play(board, pieces, taps);
        assert_eq!(
            (&end["lines"], &end["score"], filled_rows(&end)),
            (&json!(lines), &json!(score), left.into())
        );
        assert_eq!(end["piece"][0][1], 0, "the next piece appears in the same tick");
    }
}

#[test]
fn rows_score_by_the_level_before_the_clear_and_the_level_stops_at_15() {
    let ticks = demo("falling_blocks", 1, "", &["--trace", "--ticks", "5000"]);
    for tick in changes(&ticks, "lines") {
        let gain = |name| (number(&ticks[tick][name]) - number(&ticks[tick - 1][name])) as usize;
        assert_eq!(
            gain("score"),
            [100, 300, 500, 800][gain("lines") - 1] * number(&ticks[tick - 1]["level"]) as usize
        );
        assert_eq!(ticks[tick]["level"], (1 + number(&ticks[tick]["lines"]) as usize / 10).min(15));
    }
    assert!(number(&ticks[5000]["lines"]) > 160.0);
}

#[test]
fn a_piece_falls_once_a_second_then_faster() {
    assert_eq!(changes(&trace("falling_blocks", "200 end"), "piece"), [60, 120, 180]);
    let ten_rows = format!("0 set pieces O; 0 set board {}", ["####..####"; 10].join("/"));
    let drops: String = (1..=5).map(|tick| format!("; {tick} tap Space")).collect();
    let ticks = trace("falling_blocks", &format!("{ten_rows}{drops}; 150 end"));
    assert_eq!(changes(&ticks, "piece"), [5 + 48, 5 + 96, 5 + 143], "0.793 s is 47.58 ticks");
}

#[test]
fn held_keys_repeat_after_ten_ticks_then_every_two() {
    assert_eq!(
        changes(&trace("falling_blocks", "0 set pieces O; 5 down Left; 40 end"), "piece"),
        [5, 15, 17, 19]
    );
    assert_eq!(
        changes(&trace("falling_blocks", "5 tap S; 20 down Down; 35 end"), "piece"),
        [5, 20, 30, 32, 34]
    );
}

#[test]
fn a_resting_piece_locks_after_30_ticks_and_cannot_slide_for_ever() {
    let landing = 43;
    assert_eq!(lock_tick(""), landing + 30);
    assert_eq!(lock_tick("60 tap Left"), 60 + 30);
    let wiggle = |keys: [&str; 2]| {
        (0..200)
            .map(|index| format!("{} tap {}", 60 + index * 10, keys[index % 2]))
            .collect::<Vec<_>>()
            .join("; ")
    };
    assert_eq!(lock_tick(&wiggle(["Left", "Right"])), 60 + 14 * 10 + 30);
    assert!(lock_tick(&wiggle(["Up", "Up"])) < 400);
}

#[test]
fn a_piece_can_be_held_once() {
    let (i, o) = (play("", "I", "")["piece"].take(), play("", "O", "")["piece"].take());
    assert_eq!(play("", "IOT", "C C")["piece"], o);
    assert_eq!(play("", "IOT", "Up C Space C")["piece"], i);
}

#[test]
fn pieces_come_in_bags_of_seven() {
    let ticks = demo("falling_blocks", 5, "", &["--trace", "--ticks", "900"]);
    let pieces: Vec<String> = [1]
        .into_iter()
        .chain(changes(&ticks, "board"))
        .map(|tick| ticks[tick]["piece"].to_string())
        .collect();
    assert!(pieces.len() > 21 && pieces[..7] != pieces[7..14]);
    assert!(
        pieces.chunks_exact(7).all(|bag| bag.iter().collect::<std::collections::HashSet<_>>().len() == 7)
    );
}

#[test]
fn the_game_is_lost_when_a_piece_does_not_fit_or_locks_above_the_well() {
    assert_eq!(play("", "O", &"Space ".repeat(9))["state"], "playing");
    assert_eq!(play("", "O", &"Space ".repeat(10))["state"], "lost");
    let ledge = ["#........."; 17].join("/");
    assert_eq!(play(&ledge, "I", &format!("Up {} Space", "Left ".repeat(5)))["state"], "lost");
}

#[test]
fn a_bad_puzzle_is_refused_with_the_cause() {
    let tall = format!("board={}", ["#........."; 21].join("/"));
    let cases = [
        ("pieces=IXT", "`X`"),
        ("board=###", "3 cells"),
        ("board=####..###x", "`x`"),
        ("board=##########", "full"),
        (&tall, "20 rows"),
    ];
    for (setting, cause) in cases {
        replay("falling_blocks", "1 end", &["--set", setting]).says(2, &[cause]);
    }
}
