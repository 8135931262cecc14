//! Diagrams of where things are.

use crate::ink::*;
use sketchcade::prelude::*;

pub fn axes(canvas: &mut Canvas) {
    let origin = vec2(140.0, 50.0);
    let at = |x: f32, y: f32| origin + vec2(x, y) * 0.58;
    block(canvas, origin, at(600.0, 400.0) - origin, SLATE);
    arrow(canvas, origin, at(660.0, 0.0), SKY);
    arrow(canvas, origin, at(0.0, 445.0), MINT);
    label(canvas, "x grows to the right", 430.0, 28.0, SKY);
    label(canvas, "y grows\ndownwards", 76.0, 270.0, MINT);
    dashes(canvas, at(300.0, 0.0), at(300.0, 200.0));
    dashes(canvas, at(0.0, 200.0), at(300.0, 200.0));
    label(canvas, "300", at(300.0, 0.0).x, 36.0, SKY);
    label(canvas, "200", 116.0, at(0.0, 200.0).y, MINT);
    dot(canvas, at(300.0, 200.0), 16.0, GOLD);
    label(canvas, "(300, 200)", 364.0, 182.0, GOLD);
    dot(canvas, origin, 8.0, CREAM);
    label(canvas, "(0, 0)", 112.0, 36.0, CREAM);
    dot(canvas, at(600.0, 400.0), 8.0, CREAM);
    label(canvas, "(600, 400)", 538.0, 294.0, CREAM);
}

pub fn boxes(canvas: &mut Canvas) {
    block(canvas, vec2(130.0, 150.0), vec2(350.0, 70.0), OCEAN);
    dot(canvas, vec2(305.0, 185.0), 9.0, CREAM);
    label(canvas, "centre", 340.0, 184.0, CREAM);
    for end in [130.0, 480.0] {
        arrow(canvas, vec2(305.0, 242.0), vec2(end, 242.0), SKY);
    }
    label(canvas, "width 100", 305.0, 264.0, SKY);
    for end in [150.0, 220.0] {
        arrow(canvas, vec2(502.0, 185.0), vec2(502.0, end), SKY);
    }
    label(canvas, "height 20", 556.0, 185.0, SKY);
    dot(canvas, vec2(190.0, 96.0), 70.0, FAINT);
    label(canvas, "does not overlap", 190.0, 40.0, FAINT);
    dot(canvas, vec2(420.0, 132.0), 70.0, GOLD.with_alpha(190));
    label(canvas, "overlaps", 420.0, 76.0, GOLD);
}

pub fn ring(canvas: &mut Canvas) {
    let player = vec2(270.0, 160.0);
    dot(canvas, player, 280.0, SLATE);
    arrow(canvas, player, player - vec2(140.0, 0.0), SKY);
    label(canvas, "150", 196.0, 144.0, SKY);
    dot(canvas, player, 26.0, SKY);
    label(canvas, "player", 270.0, 188.0, SKY);
    for (text, place, color) in [
        ("try 1: too near", vec2(296.0, 66.0), CORAL),
        ("try 2: too near", vec2(250.0, 238.0), CORAL),
        ("try 3: far enough", vec2(510.0, 140.0), MINT),
    ] {
        dot(canvas, place, 22.0, color);
        label(canvas, text, place.x, place.y + 26.0, color);
    }
}

pub fn translate(canvas: &mut Canvas) {
    let (corner, hero) = (vec2(40.0, 44.0), vec2(400.0, 180.0));
    block(canvas, corner, vec2(570.0, 256.0), SLATE);
    dot(canvas, corner, 8.0, CREAM);
    label(canvas, "(0, 0) before", 84.0, 24.0, CREAM);
    canvas.fill(CORAL.with_alpha(150));
    canvas.rounded_rect(hero.x - 60.0, hero.y - 80.0, 120.0, 160.0, 30.0);
    for x in [-25.0, 25.0] {
        dot(canvas, hero + vec2(x, -40.0), 42.0, WHITE);
        dot(canvas, hero + vec2(x, -40.0), 14.0, BLACK);
    }
    arrow(canvas, corner, hero, GOLD);
    label(canvas, "translate", 170.0, 122.0, GOLD);
    arrow(canvas, hero, hero + vec2(130.0, 0.0), SKY);
    label(canvas, "x", 544.0, 178.0, SKY);
    arrow(canvas, hero, hero + vec2(0.0, 110.0), MINT);
    label(canvas, "y", 418.0, 280.0, MINT);
    label(canvas, "(0, 0) after", 452.0, 198.0, CREAM);
    dot(canvas, hero - vec2(60.0, 80.0), 8.0, CREAM);
    label(canvas, "(-12, -16)", 340.0, 80.0, CREAM);
    dashes(canvas, hero + vec2(25.0, -40.0), vec2(490.0, 116.0));
    label(canvas, "(5, -8)", 520.0, 110.0, CREAM);
}

pub fn camera(canvas: &mut Canvas) {
    let origin = vec2(32.0, 90.0);
    let at = |x: f32, y: f32| origin + vec2(x, y) * 0.36;
    block(canvas, origin, vec2(576.0, 144.0), SLATE);
    block(canvas, at(500.0, 0.0), vec2(216.0, 144.0), OCEAN.with_alpha(120));
    for (x, y, width) in
        [(0.0, 360.0, 960.0), (1080.0, 360.0, 520.0), (360.0, 240.0, 160.0), (1160.0, 240.0, 160.0)]
    {
        block(canvas, at(x, y), vec2(width, 40.0) * 0.36, MINT);
    }
    block(canvas, at(785.0, 320.0), vec2(11.0, 14.4), CORAL);
    frame(canvas, at(500.0, 0.0), vec2(216.0, 144.0), GOLD);
    dot(canvas, at(800.0, 200.0), 9.0, GOLD);
    label(canvas, "camera", 320.0, 142.0, GOLD);
    label(canvas, "the canvas shows this part", 320.0, 68.0, GOLD);
    label(canvas, "the world", 540.0, 112.0, FAINT);
    for x in [0.0, 500.0, 800.0, 1100.0, 1600.0] {
        label(canvas, &x.to_string(), at(x, 0.0).x, 252.0, FAINT);
    }
    label(canvas, "The hero is at x = 800 in the world, and at x = 300 on the canvas.", 320.0, 292.0, CREAM);
}
