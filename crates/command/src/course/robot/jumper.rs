//! The steps of `jumper`.

use super::jumper_play::{Known, Map, is_standing};
use super::player::{At, Robot};
use super::sight::{Drawn, Sight};
use super::{Judged, StepJudge};
use sketchcade_engine::canvas::marks::MarkKind;
use sketchcade_engine::prelude::{State, Vec2};

pub const STEPS: [StepJudge<Known>; 17] = [
    hero,
    falls,
    jumps,
    runs,
    face,
    level,
    walls,
    coins,
    camera,
    clouds,
    label,
    hole_and_goal,
    slimes,
    slimes_walk,
    slimes_hurt,
    second_level,
    title,
];

fn hero(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let hero = first.place("hero")?;
    first.place("velocity")?;
    first.expect(robot.look(&first)?.has_thing_at(hero), "`view` should draw the hero at its place")
}

fn falls(robot: &mut Robot, known: &mut Known) -> Judged {
    let (first, rest) = (robot.first()?, known.rest(robot)?);
    let (_, mut path) = robot.follow(&first, &[], 30, "hero")?;
    // A student's hero may begin on the ground.
    if let Some(jump) = known.jump_key(robot)? {
        path.extend(robot.follow(&rest, &[jump], 30, "hero")?.1);
    }
    let speeds: Vec<f32> = path.windows(2).map(|pair| pair[1].y - pair[0].y).collect();
    let speeds_up = speeds.windows(4).any(|four| four.windows(2).all(|pair| pair[1] > pair[0] + 0.001));
    rest.expect(speeds_up, "the hero should fall a little faster in each tick")?;
    let later = robot.wait(&rest, 60)?;
    let is_still = (later.place("hero")?.y - rest.place("hero")?.y).abs() < 1.0
        && later.place("velocity")?.y.abs() < 3.0;
    later.expect(is_still, "the hero should come to rest on the ground, with no speed downwards")
}

fn jumps(robot: &mut Robot, known: &mut Known) -> Judged {
    let rest = known.rest(robot)?;
    let key = known
        .jump_key(robot)?
        .ok_or_else(|| rest.fault("a key, such as Space, should make the hero jump"))?;
    let ground = rest.place("hero")?.y;
    let (_, path) = robot.follow(&rest, &[key], 90, "hero")?;
    let height = path.iter().map(|hero| ground - hero.y).fold(0.0, f32::max);
    // A student may allow a second jump, but not flying.
    let mut at = rest;
    let mut ticks_in_air = 0;
    for _ in 0..100 {
        at = robot.tap(&at, key)?;
        ticks_in_air = if is_standing(&at) || at.place("hero")?.y > ground - height / 8.0 {
            0
        } else {
            ticks_in_air + 2
        };
        let is_flying = ground - at.place("hero")?.y > height * 3.0 || ticks_in_air > 180;
        at.expect(
            !is_flying,
            format!("{key:?} should not let the hero fly. It jumps only while it is standing"),
        )?;
    }
    Ok(())
}

fn runs(robot: &mut Robot, known: &mut Known) -> Judged {
    let rest = known.rest(robot)?;
    for key in known.keys(robot)?.run {
        let (end, path) = robot.follow(&rest, &[key], 5, "hero")?;
        end.expect(path[3].x != path[2].x, format!("the hero should run for as long as {key:?} is held"))?;
        let released = robot.wait(&end, 60)?;
        let later = robot.wait(&released, 2)?;
        later.expect(
            (later.place("hero")?.x - released.place("hero")?.x).abs() < 0.5,
            "the hero should stop when no key is held",
        )?;
    }
    Ok(())
}

fn face(robot: &mut Robot, known: &mut Known) -> Judged {
    let rest = known.rest(robot)?;
    let key = known.keys(robot)?.run[1];
    for at in [robot.hold(&rest, &[key], 12)?, rest] {
        let sight = robot.look(&at)?;
        let hero = sight.on_canvas(at.place("hero")?);
        let body = sight.things().find(|drawn| drawn.covers(hero, 0.0) && drawn.size.x < sight.size.x / 4.0);
        let has_face = body.is_some_and(|body| {
            let is_part = |drawn: &&Drawn| body.covers(drawn.centre, 0.0) && drawn.size.x < body.size.x * 0.7;
            body.kind == MarkKind::Picture || sight.things().filter(is_part).count() >= 2
        });
        at.expect(has_face, "the hero should have eyes that move with it")?;
    }
    Ok(())
}

/// The tiles of the walls: a large group of squares that one line of the source has drawn.
fn tiles(sight: &Sight) -> Option<Vec<&Drawn>> {
    sight.groups().into_iter().find(|group| group.len() >= 8 && group.iter().all(|drawn| drawn.is_square()))
}

fn level(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    first.expect(tiles(&robot.look(&first)?).is_some(), "`view` should draw the tiles of the level")
}

fn walls(robot: &mut Robot, known: &mut Known) -> Judged {
    level(robot, known)?;
    let rest = known.rest(robot)?;
    for key in known.keys(robot)?.run {
        let (_, path) = robot.follow(&rest, &[key], 200, "hero")?;
        for stride in 1..=20 {
            let at = robot.hold(&rest, &[key], stride * 10)?;
            let sight = robot.look(&at)?;
            let hero = sight.on_canvas(at.place("hero")?);
            let is_in_wall =
                tiles(&sight).is_some_and(|tiles| tiles.iter().any(|tile| tile.covers(hero, -1.0)));
            at.expect(!is_in_wall, "a wall should stop the hero, but it runs through")?;
            if path.last() == Some(&at.place("hero")?) || at.is_over() {
                break;
            }
        }
    }
    Ok(())
}

fn coins(robot: &mut Robot, known: &mut Known) -> Judged {
    let first = robot.first()?;
    first.number("coins")?;
    known.explore(robot, |map| map.coin.is_some())?;
    let [before, after] = known
        .map
        .coin
        .clone()
        .ok_or_else(|| first.fault("a coin that the hero touches should add to `coins`"))?;
    let soon = robot.wait(&after, 1)?;
    let later = robot.wait(&soon, 1)?;
    let keeps_counting =
        later.number("coins")? > soon.number("coins")? && soon.number("coins")? > after.number("coins")?;
    later.expect(!keeps_counting, "a coin should count only once, and then be gone")?;
    let mut count_near = |at: &At| {
        let sight = robot.look(at)?;
        let hero = sight.on_canvas(after.place("hero")?);
        Judged::Ok(sight.drawn.iter().filter(|drawn| drawn.covers(hero, 80.0) && !drawn.is_text()).count())
    };
    let has_gone = count_near(&after)? < count_near(&before)?;
    before.expect(has_gone, "`view` should draw each coin, until it is taken")
}

/// The hero far from the start, when the camera has had time to follow.
fn far_away(robot: &mut Robot, known: &mut Known) -> Judged<At> {
    let rest = known.rest(robot)?;
    let width = robot.look(&rest)?.size.x;
    known.explore(robot, |map| map.farthest().is_some_and(|(_, distance)| distance > width))?;
    robot.wait(known.map.farthest().map_or(&rest, |(at, _)| at), 40)
}

fn camera(robot: &mut Robot, known: &mut Known) -> Judged {
    let (rest, far) = (known.rest(robot)?, far_away(robot, known)?);
    let [start, sight] = [robot.look(&rest)?, robot.look(&far)?];
    let has_moved = sight.on_canvas(Vec2::ZERO).distance(start.on_canvas(Vec2::ZERO)) > 5.0;
    far.expect(
        has_moved && sight.is_on_canvas(sight.on_canvas(far.place("hero")?)),
        "the camera should follow the hero",
    )
}

fn clouds(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let sight = robot.look(&first)?;
    let walls = tiles(&sight).map(|tiles| &tiles[0].line);
    let is_row = |group: &Vec<&Drawn>| {
        let gaps: Vec<f32> = group.windows(2).map(|pair| pair[1].centre.x - pair[0].centre.x).collect();
        let is_spread = gaps.len() >= 2 && gaps.iter().all(|gap| gap.abs() > group[0].size.x / 2.0);
        let is_even = gaps.iter().all(|gap| (gap - gaps[0]).abs() < 1.0);
        is_spread && (is_even || group[0].is_wide()) && Some(&group[0].line) != walls
    };
    first.expect(sight.groups().iter().any(is_row), "a loop in `view` should draw a row of clouds")
}

fn label(robot: &mut Robot, known: &mut Known) -> Judged {
    let rest = known.rest(robot)?;
    let words = "`view` should write the number of coins, and that label should stay when the camera moves";
    rest.expect(robot.look(&rest)?.label_of(rest.number("coins")?).is_some(), words)?;
    known.explore(robot, |map| map.coin.is_some())?;
    let with_coin = known.map.coin.clone().map(|[_, after]| after);
    for at in with_coin.into_iter().chain([far_away(robot, known)?]) {
        at.expect(robot.look(&at)?.label_of(at.number("coins")?).is_some(), words)?;
    }
    Ok(())
}

fn hole_and_goal(robot: &mut Robot, known: &mut Known) -> Judged {
    let first = robot.first()?;
    first.expect(first.value("state").is_ok(), "the chain in `main` should have `.arcade`")?;
    first.expect(!first.is_over(), "the game should not be over at once")?;
    known.explore(robot, |map| map.endless_fall.is_some())?;
    let Map { endless_fall, is_won, .. } = &known.map;
    if let Some(at) = endless_fall {
        return Err(at.fault("the game should be lost when the hero has fallen out of the level"));
    }
    if *is_won {
        return Ok(());
    }
    // A student's own level may be too hard for the robot. Then a call of `.win()` in the source is enough.
    let far = known.map.farthest().map_or(first, |(at, _)| at.clone());
    let sight = robot.look(&far)?;
    let (hero, walls) = (sight.on_canvas(far.place("hero")?), tiles(&sight).unwrap_or_default());
    let is_goal = |drawn: &Drawn| {
        walls
            .first()
            .is_some_and(|wall| drawn.size == wall.size && drawn.kind == wall.kind && drawn.line != wall.line)
    };
    let is_at_goal = sight.drawn.iter().any(|drawn| is_goal(drawn) && drawn.covers(hero, 0.0));
    far.expect(
        !is_at_goal && robot.code.contains(".win()"),
        "the game should be won when the hero touches the goal",
    )
}

fn slimes(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let slime = first.place("slime")?;
    first.expect(robot.look(&first)?.has_thing_at(slime), "`view` should draw the slimes")
}

fn slimes_walk(robot: &mut Robot, _: &mut Known) -> Judged {
    let first = robot.first()?;
    let (end, path) = robot.follow(&first, &[], 700, "slime")?;
    let goes = |sign: f32| path.windows(2).any(|pair| sign * (pair[1].x - pair[0].x) > 0.0);
    end.expect(goes(1.0) && goes(-1.0), "the slime should walk to and fro")
}

fn slimes_hurt(robot: &mut Robot, known: &mut Known) -> Judged {
    let first = robot.first()?;
    first.place("slime")?;
    let gap = |at: &At| {
        at.place("slime")
            .ok()
            .zip(at.place("hero").ok())
            .map_or(Vec2::splat(1e6), |(slime, hero)| slime - hero)
    };
    let is_beside = |at: &&At| gap(at).y.abs() < 30.0 && (40.0..160.0).contains(&gap(at).x.abs());
    known.explore(robot, |map| map.places.iter().any(|at| is_beside(&at)))?;
    let run = known.keys(robot)?.run;
    let words = "the game should be lost when the hero runs into a slime";
    let Some(mut at) = known.map.places.iter().find(is_beside).cloned() else {
        return first.expect(robot.code.matches(".lose()").count() > 1, words);
    };
    for _ in 0..150 {
        let next = robot.hold(&at, &[run[usize::from(gap(&at).x > 0.0)]], 2)?;
        // A student's game may send the hero back instead of ending, which shows as a jump in its position.
        if next.state == State::Lost || next.place("hero")?.distance(at.place("hero")?) > 60.0 {
            return Ok(());
        }
        at = next;
    }
    Err(at.fault(words))
}

fn second_level(robot: &mut Robot, known: &mut Known) -> Judged {
    let first = robot.first()?;
    let number = first.number("level")?;
    let has_second =
        |map: &Map| map.places.iter().any(|at| at.number("level").is_ok_and(|other| other != number));
    known.explore(robot, has_second)?;
    // A student's own level may be too hard for the robot. Then the step passes unless the robot has won on
    // the first level.
    first.expect(
        has_second(&known.map) || !known.map.is_won,
        "the first level's goal should lead to a second level",
    )
}

fn title(robot: &mut Robot, _: &mut Known) -> Judged {
    let opening = robot.open(1, &[])?;
    opening.expect(opening.state == State::Ready, "the chain in `main` should have `.ready`")?;
    let later = robot.wait(&opening, 20)?;
    let is_still = later.state == State::Ready && later.place("hero")? == opening.place("hero")?;
    later.expect(is_still, "nothing should move until the game has been started")?;
    let first = robot.first()?;
    first.expect(first.state == State::Playing, "a button or a key should start the game")?;
    let mut count_drawn = |at: &At| {
        Judged::Ok(
            robot
                .look(at)?
                .drawn
                .iter()
                .filter(|drawn| drawn.is_text() || drawn.kind == MarkKind::Picture)
                .count(),
        )
    };
    let has_title = count_drawn(&opening)? > count_drawn(&first)?;
    opening.expect(has_title, "`view` should draw a title, until the game starts")
}
