//! Ways round walls, corners, one-way tiles and lifts.

use crate::dice;
use sketchcade::prelude::*;
use sketchcade::rand::Rng;

fn random_maze(dice: &mut impl Rng, side: usize) -> TileMap {
    let mut row = || (0..side).map(|_| if dice.gen_bool(0.28) { '#' } else { '.' }).collect::<String>();
    TileMap::new(&(0..side).map(|_| row() + "\n").collect::<String>(), 10.0, "#")
}

/// How many steps each free cell is from the goal, by the slowest and plainest method.
fn distances(maze: &TileMap, goal: Cell) -> Vec<(Cell, usize)> {
    let free = maze.find('.');
    let mut known = vec![(goal, 0)];
    let mut next = 0;
    while let Some(&(from, steps)) = known.get(next) {
        for to in Direction::ALL.map(|way| from.step(way)) {
            if free.contains(&to) && known.iter().all(|(other, _)| *other != to) {
                known.push((to, steps + 1));
            }
        }
        next += 1;
    }
    known
}

#[test]
fn next_step_leads_by_a_shortest_way_and_follows_each_change_of_the_map() {
    let mut dice = dice();
    let mut maze = random_maze(&mut dice, 12);
    let goal = cell(6, 6);
    for _ in 0..40 {
        maze.set(cell(dice.gen_range(0..12), dice.gen_range(0..12)), if dice.r#gen() { '#' } else { '.' });
        maze.set(goal, '.');
        let known = distances(&maze, goal);
        let steps_from = |from: Cell| known.iter().find(|(cell, _)| *cell == from).map(|(_, steps)| *steps);
        for from in maze.find('.').into_iter().chain([cell(-1, 0), cell(0, 99)]) {
            let after = maze.next_step(from, goal, "#").map(|way| steps_from(from.step(way)).unwrap());
            assert_eq!(after, steps_from(from).and_then(|steps| steps.checked_sub(1)), "{from:?}");
        }
    }
}

#[test]
fn a_chaser_of_any_size_and_speed_arrives_and_is_never_in_a_wall() {
    let mut dice = dice();
    for _ in 0..300 {
        let mut maze = random_maze(&mut dice, 10);
        maze.set(cell(5, 5), '.');
        let (start, steps) = *distances(&maze, cell(5, 5)).last().unwrap();
        let side = if dice.gen_bool(0.3) { 10.0 } else { dice.gen_range(2.0..10.0) };
        let speed = dice.gen_range(0.3..4.0);
        let mut chaser = Hitbox::new(maze.centre_of(start), vec2(side, side));
        let target = maze.centre_of(cell(5, 5));
        for _ in 0..((steps + 1) as f32 * 10.0 / speed * 1.5) as u32 + 2 * steps as u32 + 5 {
            maze.chase(&mut chaser, target, speed, "#");
            assert!(maze.touching(chaser, '#').is_empty());
        }
        assert!(chaser.position.distance(target) < 0.1, "{chaser:?} at {speed} in {:#?}", Vec::from(maze));
    }
}

#[test]
fn a_walker_slips_into_a_corridor_that_it_nearly_meets_but_not_into_a_far_one() {
    let level = TileMap::new("..###\n.....\n..###", 10.0, "#");
    let after = |y: f32, step: Vec2| {
        let mut hero = Hitbox::new(vec2(15.0, y), vec2(10.0, 10.0));
        (0..12).for_each(|_| _ = level.walk(&mut hero, step, "#"));
        hero.position
    };
    for y in [11.0, 14.0, 15.0, 16.0, 19.5] {
        let end = after(y, vec2(2.0, 0.0));
        assert!(end.x > 30.0 && end.y == 15.0, "from {y} to {end}");
    }
    assert_eq!(after(8.0, vec2(2.0, 0.0)), vec2(15.0, 8.0));
    assert!(after(8.0, vec2(2.0, 2.0)).x > 25.0, "a slanting walk turns in too");
}

#[test]
fn a_one_way_tile_stops_only_a_fall_from_above() {
    let level = TileMap::new("...\n.=.\n...", 10.0, "=").one_way("=");
    let slid = |from: Vec2, mut velocity: Vec2| {
        let mut hero = Hitbox::new(from, vec2(4.0, 4.0));
        (level.slide(&mut hero, &mut velocity, "=").down, hero.position.round())
    };
    assert_eq!(slid(vec2(15.0, 2.0), vec2(0.0, 500.0)), (true, vec2(15.0, 8.0)));
    assert_eq!(slid(vec2(15.0, 25.0), vec2(0.0, -20.0)), (false, vec2(15.0, 5.0)));
    assert_eq!(slid(vec2(5.0, 15.0), vec2(20.0, 0.0)), (false, vec2(25.0, 15.0)));
    assert_eq!(slid(vec2(15.0, 9.0), vec2(0.0, 5.0)), (false, vec2(15.0, 14.0)));
}

#[test]
fn a_rider_stays_on_any_lift_and_can_walk_on_it() {
    let mut dice = dice();
    let level = TileMap::new(".", 16.0, "");
    for round in 0..200 {
        let mut place = || vec2(dice.gen_range(-3000.0..3000.0), dice.gen_range(-3000.0..3000.0));
        let (from, to) = (place(), place());
        let mut lift = Hitbox::new(from, vec2(80.0, 10.0));
        let mut hero = Hitbox::new(from - vec2(30.0, 15.0), vec2(12.0, 20.0));
        for tick in 0..240 {
            lift.carry(to_and_fro(from, to, tick, 200), &mut hero);
            let mut velocity = vec2(0.25, 0.5);
            let bumps = if round % 2 == 0 {
                hero.slide(&mut velocity, &[lift])
            } else {
                level.slide_among(&mut hero, &mut velocity, "#", &[lift])
            };
            assert_eq!(bumps, Bumps { down: true, ..Bumps::default() }, "{round} at {tick}");
        }
        assert!((hero.position - lift.position).distance(vec2(30.0, -15.0)) < 0.2);
    }
}

#[test]
fn boxes_stop_a_box_at_any_speed_and_push_one_that_they_move_into() {
    let wall = |x: f32| Hitbox::new(vec2(x, 0.0), vec2(2.0, 50.0));
    let mut hero = Hitbox::new(Vec2::ZERO, vec2(10.0, 10.0));
    assert!(hero.slide(&mut vec2(9000.0, 3.0), &[wall(900.0), wall(100.0), wall(-20.0)]).right);
    assert_eq!(hero.position, vec2(94.0, 3.0));
    hero.slide(&mut Vec2::default(), &[wall(98.0)]);
    assert_eq!(hero.position, vec2(92.0, 3.0));
}

#[test]
fn a_rider_that_is_squeezed_against_a_ceiling_overlaps_its_lift() {
    let level = TileMap::new("###\n...\n...", 10.0, "#");
    let mut lift = Hitbox::new(vec2(15.0, 22.0), vec2(20.0, 4.0));
    let mut hero = Hitbox::new(vec2(15.0, 16.0), vec2(8.0, 8.0));
    let is_crushed = [21.0, 20.0, 19.0].map(|y| {
        lift.carry(vec2(15.0, y), &mut hero);
        level.slide_among(&mut hero, &mut vec2(0.0, 0.5), "#", &[lift]);
        hero.overlaps(lift)
    });
    assert_eq!(is_crushed, [false, false, true]);
}

#[test]
fn easings_run_from_0_to_1_and_to_and_fro_comes_back() {
    let curve = |easing: fn(f32) -> f32| [-1.0, 0.5, 2.0].map(easing);
    assert_eq!(
        [curve(ease), curve(ease_in), curve(ease_out)],
        [[0.0, 0.5, 1.0], [0.0, 0.25, 1.0], [0.0, 0.75, 1.0]]
    );
    assert_eq!([0, 25, 50, 100].map(|tick| to_and_fro(10.0_f32, 30.0, tick, 100)), [10.0, 20.0, 30.0, 10.0]);
}
