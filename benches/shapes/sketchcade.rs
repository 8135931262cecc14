//! `KIND`, `COUNT` and `DENSITY` in the environment choose the scene. Each program here draws the same one.
//!
//! The kinds: 0 circles, 1 turned rectangles, 2 lines, 3 sprites, 4 changing text, 5 polygons, 6 those
//! six mixed, 7 circles of changing size, 8 turning rectangles of changing size, 9 turning sprites of
//! changing size, 10 specks that leave trails, 11 ellipses (here through `canvas.draw()`), 12 one polygon
//! of `COUNT` crossing edges, 13 `set` on every pixel, 14 `get` and then `set` on every pixel, 15 the same on 800×600
//! as a sketch would write it, with `pixels()` and with floats.
//!
//! `DENSITY` 2 stands for a dense screen, with twice the pixels each way. With `WINDOW` 0 it only paints,
//! as vello_cpu does.

use sketchcade::prelude::*;
use std::sync::{LazyLock, OnceLock};
use std::time::Instant;

static SCENE: LazyLock<[u32; 4]> = LazyLock::new(|| {
    ["KIND", "COUNT", "DENSITY", "WINDOW"]
        .map(|name| std::env::var(name).map_or(1, |text| text.parse().unwrap()))
});
static BEGAN: OnceLock<Instant> = OnceLock::new();

fn main() {
    let [kind, _, density, window] = *SCENE;
    let [width, height] = if kind == 15 { [800, 600] } else { [1200 * density, 800 * density] };
    if window == 0 {
        let mut canvas = Canvas::new(width, height);
        for frame in 1..u32::MAX {
            canvas.push();
            draw(&mut canvas, frame);
            canvas.pop();
            canvas.get(0, 0);
        }
    }
    sketch(|_| ()).size(width, height).view(|canvas, _| draw(canvas, canvas.tick())).run();
}

fn draw(canvas: &mut Canvas, frame: u32) {
    let [kind, count, density, _] = *SCENE;
    time(frame);
    canvas.scale(density as f32);
    match kind {
        10 => canvas.background(rgba(0, 0, 0, 8)),
        13 | 14 => return every_pixel(canvas, kind, frame),
        15 => return shift_colors(canvas),
        _ => canvas.background(gray(20 + frame % 2)),
    }
    if kind == 12 {
        canvas.no_stroke();
        canvas.begin_shape();
        for i in 0..count {
            canvas.vertex(((i * i * 7 + frame) % 1193) as f32, ((i * i * 13 + i) % 797) as f32);
        }
        return canvas.close_shape();
    }
    let sprite = load_image("enemy.png");
    for i in 0..count {
        shape(canvas, if kind == 6 { i % 6 } else { kind }, i, frame, &sprite);
    }
}

fn shape(canvas: &mut Canvas, kind: u32, i: u32, frame: u32, sprite: &Image) {
    let x = ((i * 37 % 1200) as f32 + (frame * (1 + i % 5)) as f32 * 0.7) % 1200.0;
    let y = ((i * 91 % 797) as f32 + (frame * (1 + i % 3)) as f32 * 0.3) % 800.0;
    let (angle, size) = ((i + frame) as f32 * 0.05, 4.0 + ((i * 53 + frame * 17) % 2003) as f32 * 0.01);
    let color = rgb(i % 256, 150, 255 - i % 200);
    canvas.fill(color);
    canvas.no_stroke();
    match kind {
        0 => canvas.circle(x, y, 8.0),
        1 | 8 | 9 => {
            canvas.push_matrix();
            canvas.translate(x, y);
            canvas.rotate(angle);
            match kind {
                1 => {
                    canvas.stroke(WHITE);
                    canvas.rect(-8.0, -5.0, 16.0, 10.0);
                }
                8 => canvas.rect(-size / 2.0, -5.0, size, 10.0),
                _ => canvas.image_sized(sprite, -size, -size, size * 2.0, size * 2.0),
            }
            canvas.pop_matrix();
        }
        2 => {
            canvas.stroke(color);
            canvas.line(x, y, x + 20.0, y + (i % 41) as f32 - 20.0);
        }
        3 => canvas.image_sized(sprite, x, y, 24.0, 24.0),
        4 => canvas.text((i + frame) % 1000, x, y),
        5 => {
            canvas.begin_shape();
            for (right, down) in [(0.0, -9.0), (9.0, -2.0), (5.0, 8.0), (-5.0, 8.0), (-9.0, -2.0)] {
                canvas.vertex(x + right, y + down);
            }
            canvas.close_shape();
        }
        7 => canvas.circle(x, y, size),
        10 => canvas.circle(x, y, 2.0),
        _ => canvas.draw().ellipse().x_y(x, y).w_h(size, 12.0).color(color).finish(),
    }
}

fn every_pixel(canvas: &mut Canvas, kind: u32, frame: u32) {
    for y in 0..800 {
        for x in 0..1200 {
            let green = if kind == 14 { canvas.get(x, y).red } else { y as u8 };
            canvas.set(x, y, rgb((x + frame) % 256, green, 150));
        }
    }
}

fn shift_colors(canvas: &mut Canvas) {
    for (x, y) in canvas.pixels() {
        let old = canvas.get(x, y);
        canvas.set(x, y, rgb(green(old) * 0.5 + x * 0.1, blue(old) * 0.5 + y * 0.2, 255.0 - red(old)));
    }
}

/// Says when the first frame is done, warms up, then prints the milliseconds a frame.
fn time(frame: u32) {
    if frame == 2 {
        println!("shown");
    }
    if frame >= 20 {
        let seconds = BEGAN.get_or_init(Instant::now).elapsed().as_secs_f32();
        if seconds > 2.0 {
            println!("{}", 1000.0 * seconds / (frame - 20) as f32);
            std::process::exit(0);
        }
    }
}
