//! `KIND` and `COUNT` in the environment choose the scene. Each program here draws the same one.

use sketchcade::prelude::*;
use std::sync::{LazyLock, OnceLock};
use std::time::Instant;

static KIND: LazyLock<u32> = LazyLock::new(|| std::env::var("KIND").unwrap().parse().unwrap());
static COUNT: LazyLock<u32> = LazyLock::new(|| std::env::var("COUNT").unwrap().parse().unwrap());
static BEGAN: OnceLock<Instant> = OnceLock::new();

fn main() {
    sketch(|_| ()).size(1200, 800).view(view).run();
}

fn view(canvas: &mut Canvas, _: &()) {
    let (frame, sprite) = (canvas.tick(), load_image("enemy.png"));
    time(frame);
    canvas.background(gray(20 + frame as u8 % 2));
    for i in 0..*COUNT {
        let x = ((i * 37 % 1200) as f32 + (frame * (1 + i % 5)) as f32 * 0.7) % 1200.0;
        let y = ((i * 91 % 797) as f32 + (frame * (1 + i % 3)) as f32 * 0.3) % 800.0;
        let color = rgb(i as u8, 150, 255 - (i % 200) as u8);
        canvas.fill(color);
        canvas.no_stroke();
        match if *KIND == 6 { i % 6 } else { *KIND } {
            0 => canvas.circle(x, y, 8.0),
            1 => {
                canvas.push();
                canvas.translate(x, y);
                canvas.rotate((i + frame) as f32 * 0.05);
                canvas.stroke(gray(255));
                canvas.rect(-8.0, -5.0, 16.0, 10.0);
                canvas.pop();
            }
            2 => {
                canvas.stroke(color);
                canvas.line(x, y, x + 20.0, y + (i % 41) as f32 - 20.0);
            }
            3 => canvas.image_sized(&sprite, x, y, 24.0, 24.0),
            4 => canvas.text((i + frame) % 1000, x, y),
            _ => {
                canvas.begin_shape();
                for (right, down) in [(0.0, -9.0), (9.0, -2.0), (5.0, 8.0), (-5.0, 8.0), (-9.0, -2.0)] {
                    canvas.vertex(x + right, y + down);
                }
                canvas.close_shape();
            }
        }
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
