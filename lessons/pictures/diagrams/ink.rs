//! What every diagram is drawn with. Each function leaves the canvas with no stroke.

use sketchcade::prelude::*;

/// For lines and labels that only help.
pub const FAINT: Color = hex(0x98A2BC);

/// Centred on the place.
pub fn label(canvas: &mut Canvas, text: &str, x: f32, y: f32, color: Color) {
    canvas.fill(color);
    canvas.text_size(17.0);
    canvas.text_align(AlignX::Center, AlignY::Center);
    canvas.text(text, x, y);
}

pub fn dot(canvas: &mut Canvas, at: Vec2, across: f32, color: Color) {
    canvas.fill(color);
    canvas.circle(at.x, at.y, across);
}

pub fn line(canvas: &mut Canvas, from: Vec2, to: Vec2, weight: f32, color: Color) {
    canvas.stroke(color);
    canvas.stroke_weight(weight);
    canvas.line(from.x, from.y, to.x, to.y);
    canvas.no_stroke();
}

pub fn dashes(canvas: &mut Canvas, from: Vec2, to: Vec2) {
    let way = normalize(to - from);
    for number in 0..(from.distance(to) / 10.0).round() as u32 {
        let start = from + way * 10.0 * number as f32;
        line(canvas, start, start + way * 5.0, 1.0, FAINT);
    }
}

pub fn arrow(canvas: &mut Canvas, from: Vec2, to: Vec2, color: Color) {
    let way = normalize(to - from);
    let neck = to - way * 11.0;
    let (left, right) = (neck + way.perp() * 5.5, neck - way.perp() * 5.5);
    line(canvas, from, neck, 2.5, color);
    canvas.fill(color);
    canvas.triangle(to.x, to.y, left.x, left.y, right.x, right.y);
}

/// A rectangle from its top left corner.
pub fn block(canvas: &mut Canvas, corner: Vec2, size: Vec2, color: Color) {
    canvas.fill(color);
    canvas.rect(corner.x, corner.y, size.x, size.y);
}

pub fn frame(canvas: &mut Canvas, corner: Vec2, size: Vec2, color: Color) {
    canvas.no_fill();
    canvas.stroke(color);
    canvas.stroke_weight(2.5);
    canvas.rect(corner.x, corner.y, size.x, size.y);
    canvas.no_stroke();
}
