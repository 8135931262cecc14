//! The steps of `blocks`.

use super::blocks_play::{
    self, Cells, Clearing, FAR, Known, bottom, cells, drop_key, fall, land, shape, to_wall,
};
use super::player::{At, Robot};
use super::sight::Drawn;
use super::{Judged, StepJudge};
use sketchcade_engine::prelude::{State, vec2};
use std::collections::BTreeSet;

pub const STEPS: [StepJudge<Known>; 12] =
    [well, piece, falls, floor, sideways, pile, drop, turn, shapes, full_row, score, game_over];

fn well(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let sight = robot.look(&first)?;
    let is_large = |group: &Vec<&Drawn>| group.len() >= 20 || group[0].size.y > sight.size.y / 3.0;
    first.expect(sight.groups().iter().any(is_large), "`view` should draw the well")
}

/// Is the pattern of these cells drawn on the canvas, at any size?
fn is_drawn(robot: &mut Robot, at: &At, name: &str) -> Judged {
    let (cells, sight) = (cells(at, name)?, robot.look(at)?);
    let &(first_row, first_column) =
        cells.first().ok_or_else(|| at.fault(format!("`{name}` should have some cells")))?;
    let has_pattern = |group: &Vec<&Drawn>| {
        let is_pattern_at = |anchor: &&Drawn, gap: f32| {
            cells.iter().take(20).all(|(row, column)| {
                let centre = anchor.centre
                    + vec2((column - first_column) as f32, (row - first_row) as f32) * (anchor.size.x + gap);
                sight.is_on_canvas(centre) && group.iter().any(|drawn| drawn.centre.distance(centre) < 1.5)
            })
        };
        group.iter().take(300).any(|anchor| (0..=8).any(|gap| is_pattern_at(anchor, gap as f32)))
    };
    at.expect(
        sight.groups().iter().rev().any(has_pattern),
        format!("`view` should draw each cell of `{name}` on the canvas"),
    )
}

fn piece(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    first.expect(cells(&first, "piece")?.len() >= 2, "the piece should have several cells")?;
    is_drawn(robot, &first, "piece")
}

fn falls(robot: &mut Robot, _: &mut Known) -> Judged {
    let mut at = robot.first()?;
    let start = cells(&at, "piece")?;
    while cells(&at, "piece")? == start && at.tick < 300 {
        at = robot.wait(&at, 2)?;
    }
    let has_fallen = cells(&at, "piece")? == blocks_play::shifted(&start, 1, 0);
    at.expect(has_fallen, "the piece should fall by one row now and then")
}

fn floor(robot: &mut Robot, known: &mut Known) -> Judged {
    falls(robot, known)?;
    let first = robot.first()?;
    let [lowest, _] = fall(robot, &first)?;
    is_drawn(robot, &lowest, "piece")
}

fn sideways(robot: &mut Robot, known: &mut Known) -> Judged {
    for key in known.sideways(robot)? {
        to_wall(robot, key)?;
    }
    Ok(())
}

fn pile(robot: &mut Robot, _: &mut Known) -> Judged {
    let mut at = robot.first()?;
    let mut count = at.places("pile")?.len();
    for words in [
        "the first piece should land and join the pile",
        "the second piece should land on the first, and not inside it",
    ] {
        count += at.places("piece")?.len();
        at = land(robot, &at, None)?;
        at.expect(cells(&at, "pile")?.len() == count, words)?;
    }
    is_drawn(robot, &at, "pile")
}

fn drop(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let key =
        drop_key(robot)?.ok_or_else(|| first.fault("a key, such as Space, should land the piece at once"))?;
    let [dropped, fallen] = [land(robot, &first, Some(key))?, land(robot, &first, None)?];
    dropped.expect(
        bottom(&cells(&dropped, "pile")?) == bottom(&cells(&fallen, "pile")?),
        format!("{key:?} should drop the piece to the floor"),
    )
}

fn turn(robot: &mut Robot, _: &mut Known) -> Judged {
    let (first, turns) = (robot.first()?, blocks_play::turns(robot)?);
    first.expect(!turns.is_empty(), "a key, such as Up, should turn the piece")?;
    for (key, [before, after]) in turns {
        let piece = cells(&before, "piece")?;
        let turned = |sign: i32| -> Cells {
            shape(&piece.iter().map(|(row, column)| (sign * column, -sign * row)).collect())
        };
        let is_turned = [turned(1), turned(-1)].contains(&shape(&cells(&after, "piece")?));
        after
            .expect(is_turned, format!("{key:?} should give the piece a quarter turn, and not mirror it"))?;
    }
    Ok(())
}

fn shapes(robot: &mut Robot, _: &mut Known) -> Judged {
    let (first, drop) = (robot.first()?, drop_key(robot)?);
    let [mut firsts, mut seconds] = [BTreeSet::new(), BTreeSet::new()];
    for seed in 1..=8 {
        let at = robot.begin(seed, &[])?;
        firsts.insert(shape(&cells(&at, "piece")?));
        if seconds.len() < 2 {
            seconds.insert(shape(&cells(&land(robot, &at, drop)?, "piece")?));
        }
    }
    first.expect(firsts.len() > 1, "the first piece should have a random shape")?;
    first.expect(seconds.len() > 1, "each new piece should have a random shape")
}

fn full_row(robot: &mut Robot, known: &mut Known) -> Judged {
    let Clearing { after, expected, .. } = known.clearing(robot)?;
    // The row may flash before it goes.
    let later = robot.wait(&after, 40)?;
    let is_right = cells(&after, "pile")? == expected || cells(&later, "pile")? == expected;
    after.expect(is_right, "a full row should go, and the blocks above it should move down")
}

fn score(robot: &mut Robot, known: &mut Known) -> Judged {
    robot.first()?.number("score")?;
    let Clearing { before, after, .. } = known.clearing(robot)?;
    let later = robot.wait(&after, 40)?;
    let score = later.number("score")?;
    later.expect(score > before.number("score")?, "a full row should add to the score")?;
    later.expect(
        robot.look(&later)?.label_of(score).is_some(),
        format!("`view` should write the score, which is {score} now"),
    )
}

fn game_over(robot: &mut Robot, _: &mut Known) -> Judged {
    let (mut at, drop) = (robot.first()?, drop_key(robot)?);
    at.expect(at.value("state").is_ok(), "the chain in `main` should have `.arcade`")?;
    for pieces in 1..FAR {
        at = land(robot, &at, drop)?;
        if at.state == State::Lost {
            return at.expect(pieces > 2, "the game should go on while a new piece fits");
        }
    }
    Err(at.fault("the game should be lost when a new piece does not fit"))
}
