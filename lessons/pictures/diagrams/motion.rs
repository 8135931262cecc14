//! Diagrams of things that move.

use crate::ink::*;
use sketchcade::prelude::*;

pub fn velocity(canvas: &mut Canvas) {
    let (start, step) = (vec2(200.0, 50.0), vec2(110.0, 110.0));
    for tick in 0..3 {
        let place = start + step * tick as f32;
        dot(canvas, place, 24.0, GOLD);
        let text = format!("tick {tick}: ({}, {})", 300 + 3 * tick, 200 + 3 * tick);
        label(canvas, &text, place.x - 96.0, place.y + 6.0, GOLD);
        if tick < 2 {
            arrow(canvas, place + step * 0.1, place + step * 0.9, CREAM);
            dashes(canvas, place + vec2(16.0, 0.0), place + vec2(110.0, 0.0));
            dashes(canvas, place + vec2(110.0, 0.0), place + vec2(110.0, 96.0));
            label(canvas, "x + 3", place.x + 66.0, place.y - 14.0, SKY);
            label(canvas, "y + 3", place.x + 138.0, place.y + 46.0, MINT);
        }
    }
    label(canvas, "The velocity is (3, 3).", 510.0, 50.0, CREAM);
}

pub fn bounce(canvas: &mut Canvas) {
    let ball = vec2(320.0, 236.0);
    block(canvas, vec2(40.0, 252.0), vec2(560.0, 44.0), SLATE);
    label(canvas, "the bottom", 320.0, 274.0, FAINT);
    dot(canvas, ball, 32.0, GOLD);
    arrow(canvas, ball + vec2(-170.0, -170.0), ball + vec2(-16.0, -16.0), SKY);
    arrow(canvas, ball + vec2(16.0, -16.0), ball + vec2(170.0, -170.0), MINT);
    label(canvas, "before: (3, 3)\nright and down", 130.0, 160.0, SKY);
    label(canvas, "after: (3, -3)\nright and up", 506.0, 160.0, MINT);
}

pub fn diagonal(canvas: &mut Canvas) {
    const UNIT: f32 = 62.0;
    let (left, right) = (vec2(60.0, 60.0), vec2(410.0, 60.0));
    arrow(canvas, left, left + vec2(3.0, 0.0) * UNIT, SKY);
    arrow(canvas, left + vec2(3.0, 0.0) * UNIT, left + vec2(3.0, 3.0) * UNIT, MINT);
    arrow(canvas, left, left + vec2(3.0, 3.0) * UNIT, GOLD);
    label(canvas, "3", 153.0, 44.0, SKY);
    label(canvas, "3", 262.0, 150.0, MINT);
    label(canvas, "length 4.24", 106.0, 176.0, GOLD);
    label(canvas, "vec2(3.0, 3.0)", 153.0, 286.0, CREAM);
    dot(canvas, right + vec2(0.0, 20.0), 2.0 * UNIT, SLATE);
    let centre = right + vec2(0.0, 20.0);
    dashes(canvas, centre, centre + vec2(2.7, 2.7) * UNIT);
    arrow(canvas, centre, centre + normalize(vec2(3.0, 3.0)) * UNIT, GOLD);
    label(canvas, "length 1", 516.0, 108.0, GOLD);
    label(canvas, "the same direction", 450.0, 216.0, FAINT);
    label(canvas, "normalize(vec2(3.0, 3.0))", 470.0, 286.0, CREAM);
}

pub fn swept(canvas: &mut Canvas) {
    for (y, tests_path) in [(80.0, false), (230.0, true)] {
        dot(canvas, vec2(370.0, y), 60.0, CORAL);
        label(canvas, "enemy", 370.0, y + 44.0, CORAL);
        if tests_path {
            arrow(canvas, vec2(270.0, y), vec2(470.0, y), GOLD);
        }
        for tick in 0..3 {
            let x = 60.0 + 210.0 * tick as f32;
            dot(canvas, vec2(x, y), 16.0, GOLD);
            label(canvas, &format!("tick {}", tick + 1), x, y + 26.0, FAINT);
        }
        let (test, answer) =
            if tests_path { ("Test the path", "hit") } else { ("Test only the places", "miss") };
        label(canvas, test, 150.0, y - 44.0, CREAM);
        label(canvas, answer, 570.0, y, if tests_path { MINT } else { CORAL });
    }
}

pub fn gravity(canvas: &mut Canvas) {
    let mut place = vec2(50.0, 270.0);
    for speed in -3..=3 {
        let next = place + vec2(77.0, 33.0 * speed as f32);
        let way = normalize(next - place);
        dot(canvas, place, 18.0, CORAL);
        arrow(canvas, place + way * 12.0, next - way * 12.0, CREAM);
        let middle = (place + next) / 2.0 - way.perp() * 22.0;
        label(canvas, &speed.to_string(), middle.x, middle.y, GOLD);
        place = next;
    }
    dot(canvas, place, 18.0, CORAL);
    label(canvas, "Each number is the y of the velocity.", 320.0, 230.0, GOLD);
    label(canvas, "Here gravity adds 1 in each tick.", 320.0, 258.0, CREAM);
}
