//! The scenes of p5_shapes.js.

use sketchcade::prelude::*;

tweaks! {
    /// Circles, turned rectangles, lines, sprites, changing text, polygons, or all of them.
    kind: u32 = 0, 0..=6;
    /// How many.
    count: u32 = 0;
}

fn main() {
    sketch(|_| ()).size(1200, 800).view(view).run();
}

fn view(canvas: &mut Canvas, _: &()) {
    let (frame, sprite, kind) = (canvas.tick(), load_image("enemy.png"), kind());
    canvas.background(gray(20 + (frame % 30) as u8));
    for i in 0..count() {
        let x = ((i * 37 % 1200) as f32 + (frame * (1 + i % 5)) as f32 * 0.7) % 1200.0;
        let y = ((i * 91 % 797) as f32 + (frame * (1 + i % 3)) as f32 * 0.3) % 800.0;
        let color = rgb(i as u8, 150, 255 - (i % 200) as u8);
        canvas.fill(color);
        canvas.no_stroke();
        match if kind == 6 { i % 6 } else { kind } {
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
