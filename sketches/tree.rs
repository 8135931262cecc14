//! A tree is a branch with two smaller trees on its end. The wind is noise.

use sketchcade::prelude::*;

tweaks! {
    /// How many times a branch forks.
    forks: u32 = 10, 0..=13;
    /// Degrees between a branch and its parent.
    spread: f32 = 24.0, 0.0..=90.0;
    /// A branch's length, as a share of its parent's.
    shrink: f32 = 0.77, 0.4..=0.85;
    /// Degrees of sway.
    wind: f32 = 9.0, 0.0..=40.0;
    /// The colour at the tips.
    blossom: Color = hex(0xFF9EC4);
}

fn main() {
    sketch(model).size(800, 640).view(view).run();
}

/// Nothing changes but the time, so there is nothing to remember.
fn model(_game: &mut Game) {}

fn view(canvas: &mut Canvas, _model: &()) {
    canvas.background(NIGHT);
    canvas.no_stroke();
    canvas.fill(SLATE);
    canvas.translate(canvas.width() / 2.0, canvas.height());
    canvas.scale(canvas.height() / 640.0);
    canvas.circle(0.0, -350.0, 500.0);
    branch(canvas, 150.0, forks(), 1.0);
}

/// `name` is a number that no other branch has, so that each gets its own noise.
fn branch(canvas: &mut Canvas, length: f32, forks_left: u32, name: f32) {
    canvas.stroke(lerp_color(blossom(), hex(0x8A6F7A), length / 40.0));
    canvas.stroke_weight(length * length / 1500.0 + 0.8);
    canvas.line(0.0, 0.0, 0.0, -length);
    canvas.translate(0.0, -length);
    if forks_left == 0 {
        canvas.no_stroke();
        canvas.fill(blossom().with_alpha(130));
        return canvas.circle(0.0, 0.0, 3.0 + 12.0 * noise(name));
    }
    let sway = wind() * (noise(canvas.tick() as f32 / 150.0 + length / 90.0) - 0.47);
    for (side, name) in [(-1.0, name * 2.0), (1.0, name * 2.0 + 1.0)] {
        canvas.push();
        canvas.rotate(radians(side * spread() * 2.0 * noise(name + 0.5) + sway));
        branch(canvas, length * shrink() * (0.8 + 0.4 * noise(name)), forks_left - 1, name);
        canvas.pop();
    }
}
