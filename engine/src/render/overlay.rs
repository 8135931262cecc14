//! What the library draws over a sketch: effects, the controls, and the pause and end screens.

use crate::basics::noise;
use crate::basics::prelude::*;
use crate::canvas::prelude::*;
use crate::canvas::scene::Scene;
use crate::game::arcade::{BUTTON_SIZE, Button};
use crate::game::context::Game;
use crate::game::effects::{Effect, Look};
use crate::timeline::world::World;

/// What only a window shows.
#[derive(Default)]
pub struct Extras {
    pub best: Option<u32>,
    pub hides_pause: bool,
    pub ghosts: Scene,
}

pub fn draw(canvas: &mut Canvas, world: &World, extras: &Extras) {
    let (game, program) = (&world.game, world.program);
    canvas.no_stroke();
    canvas.rect_mode(Mode::Center);
    canvas.text_align(AlignX::Center, AlignY::Center);
    game.effects.iter().for_each(|effect| draw_effect(canvas, effect));
    let score = || {
        let best = extras.best.map_or(String::new(), |best| format!("      Best {best}"));
        format!("Score {}{best}", world.score().unwrap_or(0))
    };
    match game.state() {
        State::Playing => {}
        State::Ready => pill(canvas, program.ready_prompt.unwrap_or(""), canvas.height() * 0.72, 24.0),
        State::Paused if extras.hides_pause => {}
        State::Paused => dialog(canvas, game, "Pause", CREAM, [&score(), ""]),
        State::Won => dialog(canvas, game, "MISSION COMPLETE!", MINT, [&score(), &game.summary]),
        State::Lost => dialog(canvas, game, "GAME OVER", CORAL, [&score(), &game.summary]),
    }
    let shared = if program.is_arcade() { "Esc pause  ·  R restart  ·  M mute" } else { "" };
    let controls: Vec<&str> =
        [program.controls, shared].into_iter().filter(|part| !part.is_empty()).collect();
    pill(canvas, &controls.join("  ·  "), canvas.height() - 16.0, 14.0);
}

fn draw_effect(canvas: &mut Canvas, effect: &Effect) {
    let done = effect.age as f32 / effect.lifetime as f32;
    let eased = 1.0 - (1.0 - done) * (1.0 - done);
    let fade = |color: Color| color.with_alpha((255.0 * (3.0 - 3.0 * done).min(1.0)) as u8);
    match &effect.look {
        Look::Burst(at, color) => {
            canvas.fill(fade(*color));
            for shard in 0..14 {
                let luck =
                    |salt: u32| noise::height(shard, at.x.to_bits() ^ at.y.to_bits().rotate_left(9), salt);
                let way = from_angle((shard as f32 + luck(0)) * TAU / 14.0);
                let centre =
                    *at + way * (6.0 + lerp(25.0, 85.0, luck(1)) * eased) + vec2(0.0, 26.0 * done * done);
                let tip = from_angle(TAU * (luck(2) + done)) * lerp(6.0, 13.0, luck(3)) * (1.0 - done * 0.6);
                let [a, b, c] =
                    [tip, tip.perp() * 0.6 - tip * 0.5, -tip.perp() * 0.4].map(|corner| centre + corner);
                canvas.triangle(a.x, a.y, b.x, b.y, c.x, c.y);
            }
        }
        Look::Popup(at, text) => shadowed(canvas, text, *at - vec2(0.0, 16.0 + 36.0 * eased), 26.0, fade),
        // With no plate behind it, so that it hides little of the game.
        Look::Banner(text) => {
            shadowed(canvas, text, vec2(canvas.width() / 2.0, canvas.height() * 0.2), 46.0, fade)
        }
    }
}

fn shadowed(canvas: &mut Canvas, text: &str, at: Vec2, size: f32, fade: impl Fn(Color) -> Color) {
    fit_text(canvas, text, size, canvas.width());
    for (color, drop) in [(NIGHT, 2.0), (CREAM, 0.0)] {
        canvas.fill(fade(color));
        canvas.text(text, at.x + drop, at.y + drop);
    }
}

/// A centred line on a dark plate, so that it reads on any background.
fn pill(canvas: &mut Canvas, text: &str, y: f32, size: f32) {
    if text.is_empty() {
        return;
    }
    let (x, size) = (canvas.width() / 2.0, fit_text(canvas, text, size, canvas.width() - size * 2.0));
    canvas.fill(NIGHT.with_alpha(200));
    canvas.rounded_rect(x, y, canvas.text_width(text) + size * 1.6, size * 1.8, size * 0.9);
    canvas.fill(CREAM);
    canvas.text(text, x, y);
}

/// Sets the text's size to `size`, or less if `text` would be wider than `room`.
fn fit_text(canvas: &mut Canvas, text: &str, size: f32, room: f32) -> f32 {
    canvas.text_size(size);
    let fitted = size * (room.max(1.0) / canvas.text_width(text)).min(1.0);
    canvas.text_size(fitted);
    fitted
}

fn dialog(canvas: &mut Canvas, game: &Game, title: &str, color: Color, lines: [&str; 2]) {
    let (centre, width) = (game.size() / 2.0, game.width().min(480.0));
    canvas.background(rgba(0, 0, 0, 110));
    canvas.fill(NIGHT.with_alpha(240));
    canvas.stroke(color.with_alpha(150));
    canvas.stroke_weight(2.0);
    canvas.rounded_rect(centre.x, centre.y, width, 256.0, 22.0);
    canvas.no_stroke();
    let score_y = if lines[1].is_empty() { -2.0 } else { -17.0 };
    for (text, color, size, y) in
        [(title, color, 42.0, -74.0), (lines[0], GOLD, 24.0, score_y), (lines[1], CREAM, 17.0, 19.0)]
    {
        canvas.fill(color);
        fit_text(canvas, text, size, width - 40.0);
        canvas.text(text, centre.x, centre.y + y);
    }
    canvas.text_size(19.0);
    for (index, (button, at)) in game.buttons().into_iter().enumerate() {
        let (face, ink) = if index == 0 { (GOLD, NIGHT) } else { (lerp_color(SLATE, CREAM, 0.12), CREAM) };
        canvas.fill(if game.is_pointing_at(at) { lerp_color(face, gray(255), 0.3) } else { face });
        canvas.rounded_rect(at.x, at.y, BUTTON_SIZE[0], BUTTON_SIZE[1], 14.0);
        canvas.fill(ink);
        canvas.text(if button == Button::Resume { "Resume (Esc)" } else { "Restart (R)" }, at.x, at.y);
    }
}
