//! The steps of `paddle`.

use super::paddle_play::{Known, Leg, drawn_paddle, is_jump};
use super::player::{At, Robot};
use super::{Judged, StepJudge};
use sketchcade_engine::canvas::marks::MarkKind;
use sketchcade_engine::prelude::{State, Vec2, gray};

pub const STEPS: [StepJudge<Known>; 23] = [
    background,
    ball,
    paddle,
    ball_is_remembered,
    ball_moves,
    bounces_up_and_down,
    bounces_at_the_sides,
    paddle_moves,
    fast_gear,
    paddle_stays,
    slider,
    no_floor,
    paddle_returns_ball,
    aiming,
    row_of_bricks,
    rows_of_bricks,
    bricks_break,
    bounces_off_bricks,
    score,
    score_is_shown,
    picture,
    lives,
    waits_after_miss,
];

/// Lengths of a rally, in `Leg`s. The short rally is enough to reach the walls and a brick. The long rally
/// should clear all the bricks.
const SHORT_RALLY: usize = 24;
const LONG_RALLY: usize = 400;

fn background(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let sight = robot.look(&first)?;
    let has_backdrop = sight.drawn.iter().any(|drawn| drawn.size.cmpge(sight.size).all());
    first.expect(
        has_backdrop || sight.background.is_some_and(|color| color != gray(204)),
        "`view` should begin with `canvas.background`, so that the canvas is no longer grey",
    )
}

fn ball(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let has_ball = robot.look(&first)?.things().any(|drawn| drawn.is_square());
    first.expect(has_ball, "`view` should draw a ball on the canvas, after the background")
}

fn paddle(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let has_paddle = drawn_paddle(&robot.look(&first)?, &first).is_some();
    first.expect(has_paddle, "`view` should draw a paddle on the canvas, wider than it is high")
}

fn is_ball_drawn(robot: &mut Robot, at: &At) -> Judged {
    let ball = at.place("ball")?;
    at.expect(robot.look(at)?.has_thing_at(ball), "`view` should draw the ball at `model.ball`")
}

fn ball_is_remembered(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    is_ball_drawn(robot, &first)
}

fn ball_moves(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let (start, leg) = (first.place("ball")?, Leg::play(robot, &first, &[], 300)?);
    let away = leg.path.iter().position(|ball| ball.distance(start) > 60.0);
    let away = away.ok_or_else(|| leg.to.fault("`update` should move the ball in each tick"))?;
    let at = robot.wait(&first, away as u32 + 1)?;
    is_ball_drawn(robot, &at)
}

/// The ball stays between two walls, and comes right back from them.
fn bounces(robot: &mut Robot, known: &mut Known, axis: usize, walls: [&str; 2]) -> Judged {
    let first = robot.first()?;
    let side = robot.look(&first)?.size[axis];
    let legs = known.rally(robot, SHORT_RALLY, |_| false)?.to_vec();
    let mut has_come_back = false;
    for Leg { from, keys, path, .. } in &legs {
        if let Some(tick) = path.iter().position(|ball| !(-0.1..1.3).contains(&(ball[axis] / side))) {
            let wall = walls[usize::from(path[tick][axis] > 0.0)];
            return Err(robot
                .hold(from, keys, tick as u32 + 1)?
                .fault(format!("the ball should come back from the {wall}, but it leaves")));
        }
        let steps: Vec<f32> = path.windows(2).map(|pair| pair[1][axis] - pair[0][axis]).collect();
        let turns = |steps: &[f32]| steps.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
        if let Some(tick) = steps.windows(10).position(|steps| turns(steps) >= 6) {
            let words = "the ball should fly away from a wall, but it shakes there. Set its direction, and do not just turn it round";
            return Err(robot.hold(from, keys, tick as u32 + 1)?.fault(words));
        }
        has_come_back |= turns(&steps) > 0;
    }
    first.expect(has_come_back, format!("the ball should bounce at the {} and the {}", walls[0], walls[1]))
}

fn bounces_up_and_down(robot: &mut Robot, known: &mut Known) -> Judged {
    bounces(robot, known, 1, ["top", "bottom"])
}

fn bounces_at_the_sides(robot: &mut Robot, known: &mut Known) -> Judged {
    bounces(robot, known, 0, ["left side", "right side"])
}

fn paddle_moves(robot: &mut Robot, known: &mut Known) -> Judged {
    let paddle = known.paddle(robot)?;
    let first = robot.first()?;
    for key in paddle.keys {
        let soon = robot.hold(&first, &[key], 2)?;
        let later = robot.hold(&soon, &[key], 4)?;
        let moved = later.number("paddle")? - first.number("paddle")?;
        later.expect(
            later.number("paddle")? != soon.number("paddle")?,
            format!("the paddle should move for as long as {key:?} is held"),
        )?;
        let sight = robot.look(&later)?;
        let follows = drawn_paddle(&sight, &later)
            .is_some_and(|drawn| (drawn.centre.x - paddle.drawn.centre.x - moved).abs() < moved.abs() / 2.0);
        later.expect(follows, "`view` should draw the paddle at `model.paddle`")?;
    }
    Ok(())
}

fn fast_gear(robot: &mut Robot, known: &mut Known) -> Judged {
    let paddle = known.paddle(robot)?;
    let first = robot.first()?;
    let start = first.number("paddle")?;
    let mut gears = robot.look(&first)?.keys;
    for (key, sign) in paddle.keys.into_iter().zip([-1.0, 1.0]) {
        let mut way = |keys: &[_]| Ok(sign * (robot.hold(&first, keys, 2)?.number("paddle")? - start));
        let plain: Judged<f32> = way(&[key]);
        let mut faster = Vec::new();
        for gear in gears {
            // A second key for the same direction is no gear.
            if way(&[key, gear])? > plain.clone()? * 1.05 && way(&[gear])? == 0.0 {
                faster.push(gear);
            }
        }
        gears = faster;
    }
    first.expect(
        !gears.is_empty(),
        "holding another key, such as Space, should make the paddle faster in both directions",
    )
}

fn paddle_stays(robot: &mut Robot, known: &mut Known) -> Judged {
    let paddle = known.paddle(robot)?;
    let first = robot.first()?;
    let width = robot.look(&first)?.size.x;
    for key in paddle.keys {
        let at = robot.hold(&first, &[key], (width / paddle.speed).min(3000.0) as u32 + 20)?;
        let x = at.number("paddle")?;
        let margin = paddle.speed * 2.0;
        at.expect(
            (-margin..=width + margin).contains(&x),
            format!("the paddle should stay on the canvas, but with {key:?} held it goes to {x}"),
        )?;
    }
    Ok(())
}

fn slider(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let first_step =
        |path: Vec<Vec2>| path.windows(2).map(|pair| pair[0].distance(pair[1])).find(|step| *step > 0.0);
    let usual = first_step(Leg::play(robot, &first, &[], 100)?.path);
    for (name, default) in robot.look(&first)?.tweaks {
        let Ok(default) = default.parse::<f32>() else { continue };
        for value in [default + 1.0, default - 1.0, default * 0.9] {
            let at = robot.begin(1, &[(name.clone(), value.to_string())])?;
            let step = first_step(Leg::play(robot, &at, &[], 100)?.path);
            if step.zip(usual).is_some_and(|(step, usual)| (step - usual).abs() > 0.01) {
                return Ok(());
            }
        }
    }
    Err(first.fault("a tweak, such as `ball_speed`, should set how fast the ball flies"))
}

/// A ball that the paddle lets pass, from just before it gets there.
fn miss(robot: &mut Robot, known: &mut Known) -> Judged<Leg> {
    let first = robot.first()?;
    let legs = known.paddle(robot)?.meet(robot, &first, None)?;
    let last = &legs[legs.len() - 1];
    let from = robot.hold(&last.from, &last.keys, (last.path.len() as u32).saturating_sub(14))?;
    Leg::play(robot, &from, &[], 250)
}

fn no_floor(robot: &mut Robot, known: &mut Known) -> Judged {
    let Leg { from, to, path, .. } = miss(robot, known)?;
    let size = robot.look(&from)?.size;
    let starts_again = path
        .windows(2)
        .find(|pair| is_jump(pair))
        .is_some_and(|pair| pair[0].y > size.y * 0.85 && pair[1].y < size.y);
    to.expect(
        starts_again || to.state == State::Lost,
        "a ball that misses the paddle should leave at the bottom, and start again",
    )
}

/// The moment after the ball has bounced off the paddle, and the ball's movement in one tick. `share` is
/// where it hits, as a fraction of the paddle's width from the middle.
fn rebound(robot: &mut Robot, known: &mut Known, share: f32) -> Judged<(At, Vec2)> {
    let paddle = known.paddle(robot)?;
    let mut at = robot.first()?;
    // The first ball may be out of the paddle's reach.
    for _ in 0..3 {
        let legs = paddle.meet(robot, &at, Some(share))?;
        let Leg { to, path, .. } = &legs[legs.len() - 1];
        let near_end = &path[path.len().saturating_sub(30)..];
        let is_turn =
            |three: &[Vec2]| three[1].y > three[0].y && three[2].y < three[1].y && !is_jump(&three[1..]);
        if let Some(three) =
            near_end.windows(3).find(|three| is_turn(three) && three[1].y < paddle.drawn.centre.y + 5.0)
        {
            return Ok((to.clone(), three[2] - three[1]));
        }
        at = to.clone();
    }
    Err(at.fault("the ball should bounce off the paddle"))
}

fn paddle_returns_ball(robot: &mut Robot, known: &mut Known) -> Judged {
    let (hit, _) = rebound(robot, known, 0.0)?;
    let Leg { from, path, .. } = miss(robot, known)?;
    let lowest = path.iter().map(|ball| ball.y).fold(0.0, f32::max);
    from.expect(
        lowest > known.paddle(robot)?.drawn.centre.y + 5.0,
        "the ball should bounce only where the paddle is",
    )?;
    let later = robot.wait(&hit, 10)?;
    later.expect(later.place("ball")?.y < hit.place("ball")?.y, "the ball should fly up from the paddle")
}

fn aiming(robot: &mut Robot, known: &mut Known) -> Judged {
    for (share, side) in [(-0.35, "left"), (0.35, "right")] {
        let (at, step) = rebound(robot, known, share)?;
        at.expect(
            step.x * share > 0.0,
            format!("a ball that hits the {side} half of the paddle should go {side}"),
        )?;
    }
    Ok(())
}

fn row_of_bricks(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let (bricks, sight) = (first.places("bricks")?, robot.look(&first)?);
    first
        .expect(bricks.iter().any(|brick| brick.x != bricks[0].x), "`bricks` should hold a row of bricks")?;
    first.expect(
        bricks.iter().take(500).all(|brick| sight.has_thing_at(*brick)),
        "`view` should draw each brick",
    )
}

fn rows_of_bricks(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let bricks = first.places("bricks")?;
    let has_rows = bricks.iter().any(|brick| brick.y != bricks[0].y)
        && bricks.iter().any(|brick| brick.x != bricks[0].x);
    first.expect(has_rows, "the bricks should lie in several rows")
}

fn count_bricks(at: &At) -> usize {
    at.places("bricks").map_or(0, |bricks| bricks.len())
}

/// The moments just before and just after the first brick is removed.
fn first_hit(robot: &mut Robot, known: &mut Known) -> Judged<[At; 2]> {
    let count = robot.first()?.places("bricks")?.len();
    let has_fewer = |at: &At| count_bricks(at) < count;
    let legs = known.rally(robot, SHORT_RALLY, has_fewer)?;
    match legs.iter().find(|leg| has_fewer(&leg.to)) {
        Some(leg) => robot.first_change(&leg.from, &leg.keys, leg.path.len() as u32, has_fewer),
        None => Err(legs.last().map_or(robot.first()?, |leg| leg.to.clone()).fault(match count {
            0 => "there are no bricks left after the first tick. `retain` keeps those for which the answer is true",
            _ => "a brick that the ball hits should be removed",
        })),
    }
}

fn bricks_break(robot: &mut Robot, known: &mut Known) -> Judged {
    let [before, after] = first_hit(robot, known)?;
    let (ball, left) = (after.place("ball")?, after.places("bricks")?);
    let sight = robot.look(&before)?;
    let is_near_ball =
        |brick: &Vec2| sight.things().any(|drawn| drawn.covers(*brick, 0.0) && drawn.covers(ball, 60.0));
    // Bricks may move, so only their number is compared exactly.
    let near = before.places("bricks")?.into_iter().filter(is_near_ball).count();
    after.expect(
        count_bricks(&before) - left.len() <= near,
        "only a brick that the ball hits should be removed",
    )
}

fn bounces_off_bricks(robot: &mut Robot, known: &mut Known) -> Judged {
    let [before, after] = first_hit(robot, known)?;
    let later = robot.wait(&after, 2)?;
    let coming = after.place("ball")? - before.place("ball")?;
    let going = later.place("ball")? - after.place("ball")?;
    later.expect((coming * going).min_element() < 0.0, "the ball should bounce off a brick that it hits")
}

fn score(robot: &mut Robot, known: &mut Known) -> Judged {
    robot.first()?.number("score")?;
    let [before, after] = first_hit(robot, known)?;
    after.expect(after.number("score")? > before.number("score")?, "a brick should add to the score")?;
    let later = robot.wait(&after, 1)?;
    let is_steady =
        later.number("score")? == after.number("score")? || count_bricks(&later) < count_bricks(&after);
    later.expect(is_steady, "the score should grow when a brick breaks, and not in every tick")
}

fn score_is_shown(robot: &mut Robot, known: &mut Known) -> Judged {
    robot.first()?.number("score")?;
    for at in first_hit(robot, known)? {
        let score = at.number("score")?;
        at.expect(
            robot.look(&at)?.label_of(score).is_some(),
            format!("`view` should write the score, which is {score} now"),
        )?;
    }
    Ok(())
}

fn picture(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let sight = robot.look(&first)?;
    let pictures: Vec<_> = sight.drawn.iter().filter(|drawn| drawn.kind == MarkKind::Picture).collect();
    let shown = pictures.iter().filter(|drawn| sight.is_on_canvas(drawn.centre)).count();
    // One picture alone is the hero of step 8, unless the source shows that the student has come this far.
    let has_come_so_far =
        ["load_image(", "load_sheet(", "_tune("].iter().any(|call| robot.code.contains(call));
    let needed = if pictures.len() == 1 && has_come_so_far { 1 } else { 2 };
    first.expect(shown >= needed, "`view` should draw another picture on the canvas, besides the hero")
}

fn lives(robot: &mut Robot, known: &mut Known) -> Judged {
    let paddle = known.paddle(robot)?;
    let mut at = robot.first()?;
    at.expect(at.value("state").is_ok(), "the chain in `main` should have `.arcade`")?;
    at.expect(!at.is_over(), "the game should not be over at once")?;
    for key in paddle.keys.repeat(3) {
        at = if at.is_over() { at } else { robot.hold(&at, &[key], 2500)? };
    }
    at.expect(at.state == State::Lost, "the game should be lost when the lives are gone")?;
    let legs = known.rally(robot, LONG_RALLY, |at| count_bricks(at) == 0)?;
    // If the robot cannot clear a student's own bricks, a call of `.win()` in the source is enough.
    let Some(last) = legs.last().filter(|leg| count_bricks(&leg.to) == 0) else {
        return at.expect(robot.code.contains(".win()"), "the game should be won when the bricks are gone");
    };
    let end = robot.wait(&last.to, 200)?;
    end.expect(
        end.state == State::Won || count_bricks(&end) > 0,
        "the game should be won when the bricks are gone",
    )
}

fn waits_after_miss(robot: &mut Robot, known: &mut Known) -> Judged {
    let Leg { from, path, to, .. } = miss(robot, known)?;
    let words = "after a miss the ball should wait for a moment";
    let jump = path.windows(2).position(is_jump).ok_or_else(|| to.fault(words))?;
    let back = robot.wait(&from, jump as u32 + 3)?;
    let soon = robot.wait(&back, 8)?;
    soon.expect(soon.place("ball")?.y == back.place("ball")?.y && !soon.is_over(), words)?;
    // The student's ball may wait for a key.
    for key in robot.look(&soon)?.keys {
        let Leg { path, .. } = Leg::play(robot, &soon, &[key], 400)?;
        if path.iter().any(|ball| ball.y != path[0].y) {
            return Ok(());
        }
    }
    Err(to.fault("after waiting, the ball should fly again"))
}
