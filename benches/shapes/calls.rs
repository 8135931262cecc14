//! Times every drawing call, made 100 and 10,000 times on a canvas of 800 by 600, painting included. Each
//! tick adds a row of Markdown to the watched `table`, so it runs headless on the desktop and on a page.

use sketchcade::prelude::*;
use std::hint::black_box;

tweaks! {
    /// Picks the calls whose names have this in them.
    only: &str = "";
}

/// Where a call draws. Every number differs from call to call and from frame to frame.
#[derive(Clone, Copy)]
struct Spot {
    x: f32,
    y: f32,
    /// 4 to 24.
    size: f32,
    number: u32,
}

type Call = (&'static str, fn(&mut Canvas, Spot));

#[rustfmt::skip]
const CALLS: &[Call] = &[
    ("point", |c, s| c.point(s.x, s.y)),
    ("point, thick", |c, s| { c.stroke_weight(s.size); c.point(s.x, s.y) }),
    ("line", |c, s| c.line(s.x, s.y, s.x + 20.0, s.y + s.size)),
    ("line, thick", |c, s| { c.stroke_weight(5.0); c.line(s.x, s.y, s.x + 20.0, s.y + s.size) }),
    ("line, across the canvas", |c, s| c.line(s.x, 0.0, s.y, 600.0)),
    ("rect", |c, s| c.rect(s.x, s.y, s.size, 10.0)),
    ("rect, no stroke", |c, s| { c.no_stroke(); c.rect(s.x, s.y, s.size, 10.0) }),
    ("rect, turning", |c, s| turned(c, s, |c| c.rect(-8.0, -5.0, s.size, 10.0))),
    ("rect, turning, no stroke", |c, s| { c.no_stroke(); turned(c, s, |c| c.rect(-8.0, -5.0, s.size, 10.0)) }),
    ("rounded_rect", |c, s| c.rounded_rect(s.x, s.y, s.size, 16.0, 4.0)),
    ("circle", |c, s| c.circle(s.x, s.y, s.size)),
    ("circle, no stroke", |c, s| { c.no_stroke(); c.circle(s.x, s.y, s.size) }),
    ("circle, large", |c, s| c.circle(s.x, s.y, 64.0 + s.size)),
    ("ellipse", |c, s| c.ellipse(s.x, s.y, s.size, 12.0)),
    ("ellipse, no stroke", |c, s| { c.no_stroke(); c.ellipse(s.x, s.y, s.size, 12.0) }),
    ("arc", |c, s| c.arc(s.x, s.y, 20.0, 20.0, 0.0, s.size / 4.0)),
    ("triangle", |c, s| c.triangle(s.x, s.y, s.x + s.size, s.y + 3.0, s.x, s.y + 14.0)),
    ("quad", |c, s| c.quad(s.x, s.y, s.x + s.size, s.y + 3.0, s.x + 14.0, s.y + 14.0, s.x, s.y + 9.0)),
    ("bezier", |c, s| c.bezier(s.x, s.y, s.x + s.size, s.y, s.x, s.y + 20.0, s.x + 20.0, s.y + 20.0)),
    ("vertex, five", |c, s| star(c, s, Canvas::vertex)),
    ("curve_vertex, five", |c, s| star(c, s, Canvas::curve_vertex)),
    ("triangle strip, of two", strip),
    ("circle, adding light", |c, s| { c.blend_mode(Blend::Add); c.no_stroke(); c.circle(s.x, s.y, s.size) }),
    ("text", |c, s| c.text(s.number % 1000, s.x, s.y)),
    ("text, never the same", |c, s| c.text(s.number, s.x, s.y)),
    ("text, changing size", |c, s| { c.text_size(s.size); c.text("Hit", s.x, s.y) }),
    ("text, turning", |c, s| turned(c, s, |c| c.text("Hit", 0.0, 0.0))),
    ("text_box", |c, s| c.text_box("One two three four", s.x, s.y, 40.0 + s.size, 60.0)),
    ("text_width", |c, s| _ = black_box(c.text_width(s.number % 1000))),
    ("image", |c, s| c.image(&load_sheet("enemy.png", 20, 20).frame(s.number % 16), s.x, s.y)),
    ("image, flipped and tinted", |c, s| { c.tint(GOLD); c.image(&load_sheet("enemy.png", 20, 20).frame(9).flip_x(true), s.x, s.y) }),
    ("image_sized", |c, s| c.image_sized(&load_image("enemy.png"), s.x, s.y, s.size, s.size)),
    ("image_sized, turning", |c, s| turned(c, s, |c| c.image_sized(&load_image("enemy.png"), 0.0, 0.0, 24.0, 24.0))),
    ("image_sized, turning and changing size", |c, s| turned(c, s, |c| c.image_sized(&load_image("enemy.png"), 0.0, 0.0, s.size * 2.0, s.size * 2.0))),
    ("copy", |c, s| c.copy(&load_image("enemy.png"), s.size, 9.0, 16.0, 16.0, s.x, s.y, 16.0, 16.0)),
    ("set", |c, s| c.set(s.x, s.y, RED)),
    ("get", |c, s| _ = black_box(c.get(s.x, s.y))),
    ("get, after each circle", |c, s| { c.fill(c.get(s.y, s.x / 2.0)); c.circle(s.x, s.y, 8.0) }),
    ("Hitbox, side_hit_by", |_, s| _ = black_box(body(s).side_hit_by(Hitbox::new(vec2(400.0, 300.0), vec2(400.0, 300.0))))),
    ("hitbox", |c, s| c.hitbox(body(s))),
    ("TileMap, slide", |_, s| _ = black_box(MAP.with(|map| map.slide(&mut body(s), &mut vec2(s.size, 9.0), "#")))),
    ("TileMap, touching", |_, s| _ = black_box(MAP.with(|map| map.touching(body(s), '#')))),
    ("Camera, follow and area", |_, s| { let mut camera = Camera::new(vec2(800.0, 600.0)); camera.follow(vec2(s.x, s.y), 0.1); black_box(camera.area()); }),
    #[cfg(not(target_family = "wasm"))]
    ("draw(), ellipse", |c, s| c.draw().ellipse().x_y(s.x, s.y).w_h(s.size, 12.0).finish()),
    #[cfg(not(target_family = "wasm"))]
    ("draw(), polyline", |c, s| c.draw().polyline().points([vec2(s.x, s.y), vec2(s.x + s.size, s.y), vec2(s.x, s.y + 20.0)]).finish()),
    #[cfg(not(target_family = "wasm"))]
    ("draw(), text", |c, s| c.draw().text("Hit").x_y(s.x, s.y).finish()),
    ("hsb", |c, s| c.fill(hsb(s.x, s.y, 90))),
    ("noise_3d", |_, s| _ = black_box(noise_3d(s.x, s.y, s.size))),
];

/// Calls that work on the whole canvas, and are made once in a frame.
#[rustfmt::skip]
const WHOLE: &[Call] = &[
    ("background", |c, _| c.background(RED)),
    ("background, see-through", |c, _| c.background(rgba(0, 0, 0, 9))),
    ("set, every pixel", |c, s| (0..600).for_each(|y| (0..800).for_each(|x| c.set(x, y, rgb(x % 256, y % 256, s.number % 256))))),
    ("get and set, every pixel", |c, _| (0..600).for_each(|y| (0..800).for_each(|x| c.set(x, y, rgb(x % 256, c.get(x, y).red, 9))))),
    ("Image::from_fn, then image", |c, s| c.image(&Image::from_fn(800, 600, |x, y| rgb(x, y, s.size)), 0.0, 0.0)),
    ("to_image, then image_sized", |c, s| c.image_sized(&c.to_image(), 0.0, 0.0, 800.0 + s.size, 610.0)),
    ("to_image, then mask", |c, _| { let mut all = c.to_image(); all.mask(&load_image("enemy.png")); black_box(all); }),
    ("a layer, drawn on and shown", |c, s| { let mut layer = Canvas::layer(800, 600); layer.circle(s.x, s.y, 99.0); c.image(&layer, 0.0, 0.0) }),
    ("board, of 40 by 30", |c, _| c.board(&Grid::new(40, 30, vec2(400.0, 300.0), 20.0), SLATE)),
    ("scoreboard", |c, s| c.scoreboard(&[format!("Score {}", s.number)])),
    ("filter, Blur", |c, _| c.filter(Filter::Blur(4.0))),
    ("filter, Gray", |c, _| c.filter(Filter::Gray)),
    ("filter, Erode", |c, _| c.filter(Filter::Erode)),
    ("tile_images, of a map of 1000 by 1000", |c, _| MAP.with(|map| c.tile_images(map, '#', &load_sheet("enemy.png", 20, 20).frame(9)))),
    ("a polygon of 5,000 crossing edges", crossing_edges),
    ("the same, no stroke", |c, s| { c.no_stroke(); crossing_edges(c, s) }),
];

thread_local! {
    static MAP: TileMap = TileMap::new(&format!("{}\n", "#...".repeat(250)).repeat(1000), 16.0, "#");
}

fn body(spot: Spot) -> Hitbox {
    Hitbox::new(vec2(spot.x, spot.y), vec2(spot.size, 12.0))
}

fn main() {
    sketch(|_| String::new()).update(update).watch(|watch, table| watch.add("table", table)).run();
}

fn update(game: &mut Game, table: &mut String) {
    let index = game.tick() as usize - 1;
    let Some(&(name, call)) = CALLS.iter().chain(WHOLE).nth(index) else { return game.quit() };
    if index == 0 {
        *table += "| ms a frame | 100 calls | 10,000 calls |\n|---|---|---|\n";
    } else if index == CALLS.len() {
        *table += "\n| ms a frame | 1 call |\n|---|---|\n";
    }
    if name.contains(only()) && index < CALLS.len() {
        *table +=
            &format!("| {name} | {:.3} | {:.2} |\n", milliseconds(call, 100), milliseconds(call, 10_000));
    } else if name.contains(only()) {
        *table += &format!("| {name} | {:.2} |\n", milliseconds(call, 1));
    }
}

/// The median of five rounds. Each lasts a while, since a browser's clock is coarse.
fn milliseconds(call: fn(&mut Canvas, Spot), count: u32) -> f64 {
    let (mut canvas, mut numbers) = (Canvas::new(800, 600), 0..u32::MAX);
    let mut times = [(); 5].map(|()| {
        let (began, mut frames) = (now(), 0.0);
        while now() - began < 15.0 {
            for number in numbers.by_ref().take(count as usize) {
                let [x, y, size] = [(3701, 79_999), (9103, 59_999), (53, 2003)]
                    .map(|(step, end)| (number % end * step % end) as f32 / 100.0);
                call(&mut canvas, Spot { x, y, size: 4.0 + size, number });
            }
            black_box(canvas.get(0, 0));
            frames += 1.0;
        }
        (now() - began) / frames
    });
    times.sort_by(f64::total_cmp);
    times[2]
}

// In milliseconds.
#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "sketchcade")]
unsafe extern "C" {
    safe fn now() -> f64;
}

#[cfg(not(target_family = "wasm"))]
fn now() -> f64 {
    static BEGAN: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    BEGAN.elapsed().as_secs_f64() * 1000.0
}

fn strip(canvas: &mut Canvas, spot: Spot) {
    canvas.begin_shape_of(Pieces::TriangleStrip);
    for (right, down) in [(0.0, 0.0), (0.0, 12.0), (spot.size, 2.0), (spot.size, 9.0)] {
        canvas.vertex(spot.x + right, spot.y + down);
    }
    canvas.end_shape();
}

fn turned(canvas: &mut Canvas, spot: Spot, draw: impl Fn(&mut Canvas)) {
    canvas.push_matrix();
    canvas.translate(spot.x, spot.y);
    canvas.rotate((spot.number % 10_007) as f32 * 0.05);
    draw(canvas);
    canvas.pop_matrix();
}

fn star(canvas: &mut Canvas, spot: Spot, vertex: fn(&mut Canvas, f32, f32)) {
    canvas.begin_shape();
    for (right, down) in [(0.0, -spot.size), (9.0, -2.0), (5.0, 8.0), (-5.0, 8.0), (-9.0, -2.0)] {
        vertex(canvas, spot.x + right, spot.y + down);
    }
    canvas.close_shape();
}

fn crossing_edges(canvas: &mut Canvas, spot: Spot) {
    canvas.begin_shape();
    for i in 0..5000 {
        canvas.vertex(((i * i * 7 + spot.number) % 797) as f32, ((i * i * 13 + i) % 599) as f32);
    }
    canvas.close_shape();
}
