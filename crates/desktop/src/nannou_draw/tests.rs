//! None of these tests needs a graphics adapter. The window tests cover the code that does.

use super::triangles::{Tools, Triangles};
use super::{flat, gpu};
use crate::NannouDraw;
use nannou::Draw;
use sketchcade_engine::prelude::*;
use sketchcade_engine::raster::pixmap::Pixmap;

fn black_canvas() -> Canvas {
    let mut canvas = Canvas::new(100, 100);
    canvas.background(BLACK);
    canvas
}

fn triangles_of(add: fn(&Draw)) -> Triangles {
    let draw = Draw::new();
    draw.ellipse().w_h(10.0, 10.0);
    add(&draw);
    Triangles::of(&draw, &Pixmap::new(1000, 600, 0), 2.0, &mut Tools::default())
}

#[test]
fn shapes_are_painted_in_call_order_with_no_seams() {
    let mut canvas = black_canvas();
    canvas.translate(50.0, 40.0);
    canvas.draw().ellipse().w_h(60.0, 40.0).color(GOLD).stroke(RED).stroke_weight(4.0);
    assert!((25..75).all(|x| canvas.get(x, 41) == GOLD));
    canvas.draw().rect().x_y(0.0, 45.0).w_h(10.0, 10.0).color(WHITE.with_alpha(128));
    canvas.draw().line().start(vec2(-50.0, -35.0)).end(vec2(50.0, -35.0)).weight(2.0).color(SKY);
    canvas.square(-5.0, -5.0, 10.0);
    let places = [(50, 59), (50, 85), (9, 5), (50, 40), (9, 90)];
    assert_eq!(places.map(|(x, y)| canvas.get(x, y)), [RED, gray(128), SKY, WHITE, BLACK]);
}

#[test]
fn so_are_paths_polygons_meshes_and_a_background() {
    let mut canvas = black_canvas();
    let corners = [vec2(10.0, 10.0), vec2(40.0, 10.0), vec2(10.0, 40.0)];
    let draw = canvas.draw();
    draw.polygon().color(GOLD).points(corners);
    draw.x(50.0).polyline().weight(4.0).points(corners).color(SKY);
    draw.y(50.0).mesh().points(corners.map(|corner| corner.extend(0.0))).color(RED);
    draw.background().color(NIGHT);
    let places = [(15, 15), (70, 10), (67, 17), (15, 65), (90, 90)];
    assert_eq!(places.map(|(x, y)| canvas.get(x, y)), [GOLD, SKY, NIGHT, RED, NIGHT]);
}

#[test]
fn text_stands_upright_at_its_place() {
    let [mut ours, mut centred] = [black_canvas(), black_canvas()];
    ours.draw().text("T").font_size(40).x_y(30.0, 60.0).color(GOLD);
    centred.centred_draw().text("T").font_size(40).x_y(-20.0, -10.0).color(GOLD);
    [ours, centred].iter().for_each(assert_upright);
}

fn assert_upright(canvas: &Canvas) {
    let lit: Vec<(f32, f32)> = canvas.pixels().filter(|&(x, y)| canvas.get(x, y) == GOLD).collect();
    assert!(lit.iter().all(|&(x, y)| dist(x, y, 30.0, 60.0) < 35.0));
    let width_at = |row: f32| lit.iter().filter(|(_, y)| *y == row).count();
    assert!(width_at(lit[0].1) > 3 * width_at(lit[lit.len() - 1].1));
}

#[test]
fn the_rest_is_left_to_the_adapter() {
    let is_flat = |add| flat::can_paint(&triangles_of(add));
    assert!(is_flat(|draw| draw.rotate(1.0).tri().finish()));
    assert!(!is_flat(|draw| draw.polyline().points_colored([(Vec2::ZERO, RED), (Vec2::X, BLUE)]).finish()));
    assert!(!is_flat(|draw| draw.rect().z(3.0).finish()));
    assert!(!is_flat(|draw| draw.color_blend(nannou::wgpu::blend::ADD).rect().finish()));
}

#[test]
fn only_the_part_that_is_drawn_on_goes_to_the_adapter() {
    let part = |add| gpu::part_drawn_on(&triangles_of(add), [1000, 600]);
    assert_eq!(part(|_| ()), ([489, 289], [64, 64]));
    assert_eq!(part(|draw| draw.rect().x_y(-250.0, 0.0).w_h(4.0, 4.0).finish()), ([0, 289], [512, 64]));
    assert_eq!(part(|draw| draw.rect().x_y(9e9, -9e9).finish()), ([488, 280], [512, 320]));
    assert_eq!(part(|draw| _ = draw.background().color(RED)), ([0, 0], [1000, 600]));
}

#[test]
fn a_plain_ellipse_covers_what_its_triangles_would() {
    let paint = |add: fn(&Draw)| {
        let mut canvas = black_canvas();
        add(&canvas.centred_draw().x_y(10.0, 5.0).rotate(0.5).scale(2.0));
        canvas
    };
    let oval = paint(|draw| draw.ellipse().x(4.0).w_h(30.0, 16.0).rotate(0.3).color(WHITE).finish());
    let cut = paint(|draw| {
        draw.ellipse().x(4.0).w_h(30.0, 16.0).rotate(0.3).resolution(99.0).color(WHITE).finish()
    });
    let triangle = paint(|draw| draw.ellipse().x(4.0).w_h(30.0, 16.0).resolution(3.0).color(WHITE).finish());
    let differs =
        |other: &Canvas| oval.pixels().any(|(x, y)| oval.get(x, y).red.abs_diff(other.get(x, y).red) > 40);
    assert!(!differs(&cut) && differs(&triangle));
    assert!(triangles_of(|draw| draw.ellipse().color(RED).finish()).calls[1].oval.is_some());
}
