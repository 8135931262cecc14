//! What the library draws over a sketch: effects, the controls, and the pause and end screens.

use super::close_up::Outlines;
use crate::basics::noise;
use crate::basics::prelude::*;
use crate::canvas::prelude::*;
use crate::canvas::scene::Scene;
use crate::game::buttons::{BUTTON_SIZE, CardButton};
use crate::game::context::Game;
use crate::game::effects::{Effect, Look};
use crate::raster::pixmap::Pixmap;
use crate::timeline::world::World;
use glam::Affine2;
use std::rc::Rc;

/// Brief controls stay for this many ticks of play, and fade in the last half second.
const BRIEF_TICKS: u32 = 180;

/// The parts of the overlay that only a window shows.
#[derive(Default)]
pub struct Extras {
    pub best: Option<u32>,
    pub hides_pause: bool,
    pub ghosts: Scene,
    pub outlines: Outlines,
    /// Takes the place of the canvas, and has no overlay: a close-up, or a sheet of seeds.
    pub other_picture: Option<Rc<Pixmap>>,
}

/// Draws the overlay. In a sketch that scrolls with `translate`, `scroll` is used in place of the camera.
pub fn draw(canvas: &mut Canvas, world: &World, extras: &Extras, scroll: Option<Affine2>) {
    let game = &world.game;
    let words = &world.program.words;
    canvas.no_stroke();
    canvas.rect_mode(Mode::Center);
    canvas.text_align(AlignX::Center, AlignY::Center);
    let place = scroll.unwrap_or(game.camera.transform());
    for effect in &game.effects {
        draw_effect(canvas, effect, place);
    }
    match game.state() {
        _ if game.has_menu => {}
        State::Ready | State::Playing => {}
        State::Paused if extras.hides_pause => {}
        State::Paused => card(canvas, world, words.pause, CREAM, [&scores(world, extras), ""]),
        State::Won => card(canvas, world, words.won, MINT, [&scores(world, extras), &game.summary]),
        State::Lost => card(canvas, world, words.lost, CORAL, [&scores(world, extras), &game.summary]),
    }
    // The library's card hides any buttons that the sketch showed in the tick that paused or ended the game.
    if game.buttons().is_empty() && !(game.paused && extras.hides_pause) {
        for (index, (label, centre)) in game.own_buttons.shown.iter().enumerate() {
            button(canvas, game, label, *centre, index == game.own_buttons.chosen);
        }
    }
    key_bar(canvas, world);
}

pub(super) fn scores(world: &World, extras: &Extras) -> String {
    let words = &world.program.words;
    let mut parts = Vec::new();
    for (word, number) in [(words.score, world.score()), (words.best, extras.best)] {
        if let Some(number) = number.filter(|_| !word.is_empty()) {
            parts.push(format!("{word} {number}"));
        }
    }
    parts.join("      ")
}

/// `place` transforms from the world to the canvas. Effects keep their size at any zoom.
fn draw_effect(canvas: &mut Canvas, effect: &Effect, place: Affine2) {
    let done = effect.age as f32 / effect.lifetime as f32;
    let eased = 1.0 - (1.0 - done) * (1.0 - done);
    let fade = |color: Color| color.with_alpha((255.0 * (3.0 - 3.0 * done).min(1.0)) as u8);
    match &effect.look {
        Look::Burst(at, color) => {
            canvas.fill(fade(*color));
            for shard in 0..14 {
                let random =
                    |salt: u32| noise::hash(shard, at.x.to_bits() ^ at.y.to_bits().rotate_left(9), salt);
                let way = from_angle((shard as f32 + random(0)) * TAU / 14.0);
                let centre = place.transform_point2(*at)
                    + way * (6.0 + lerp(25.0, 85.0, random(1)) * eased)
                    + vec2(0.0, 26.0 * done * done);
                let tip =
                    from_angle(TAU * (random(2) + done)) * lerp(6.0, 13.0, random(3)) * (1.0 - done * 0.6);
                let [a, b, c] =
                    [tip, tip.perp() * 0.6 - tip * 0.5, -tip.perp() * 0.4].map(|corner| centre + corner);
                canvas.triangle(a.x, a.y, b.x, b.y, c.x, c.y);
            }
        }
        Look::Popup(at, text) => {
            shadowed(canvas, text, place.transform_point2(*at) - vec2(0.0, 16.0 + 36.0 * eased), 26.0, fade)
        }
        // A banner has no background, so that it hides little of the game.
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

/// Draws the keys along the bottom edge, on a dark strip that keeps them readable on any background. Until
/// the game starts, its prompt is shown there too, so that it covers nothing.
fn key_bar(canvas: &mut Canvas, world: &World) {
    let game = &world.game;
    let program = world.program;
    let prompt = program.ready_prompt.filter(|_| game.state() == State::Ready).unwrap_or("");
    let has_shared_keys = program.is_arcade() && prompt.is_empty() && !game.is_typed_into;
    let shared = if has_shared_keys { program.words.keys } else { "" };
    let parts: Vec<&str> = [program.controls, shared].into_iter().filter(|part| !part.is_empty()).collect();
    let keys = parts.join("  ·  ");
    let is_fading = program.are_controls_brief && game.state() == State::Playing;
    let strength = if is_fading { BRIEF_TICKS.saturating_sub(game.play_ticks).min(30) } else { 30 };
    if strength == 0 || prompt.is_empty() && keys.is_empty() {
        return;
    }
    let size = if prompt.is_empty() { 14.0 } else { 16.0 };
    let size = fit_text(canvas, &format!("{prompt}{keys}"), size, canvas.width() - size * 4.0);
    let width_of = |text: &str| if text.is_empty() { 0.0 } else { canvas.text_width(text) + size * 1.6 };
    let (prompt_width, keys_width) = (width_of(prompt), width_of(&keys));
    let (x, y) = (canvas.width() / 2.0, canvas.height() - 16.0);
    canvas.fill(NIGHT.with_alpha((200 * strength / 30) as u8));
    canvas.rounded_rect(x, y, prompt_width + keys_width, size * 1.8, size * 0.9);
    canvas.fill(CREAM.with_alpha((255 * strength / 30) as u8));
    canvas.text(&keys, x + prompt_width / 2.0, y);
    if !prompt.is_empty() {
        canvas.fill(GOLD);
        canvas.rounded_rect(x - keys_width / 2.0, y, prompt_width, size * 1.8, size * 0.9);
        canvas.fill(NIGHT);
        canvas.text(prompt, x - keys_width / 2.0, y);
    }
}

/// Sets the text's size to `size`, or less if `text` would be wider than `room`.
fn fit_text(canvas: &mut Canvas, text: &str, size: f32, room: f32) -> f32 {
    canvas.text_size(size);
    let fitted = size * (room.max(1.0) / canvas.text_width(text)).min(1.0);
    canvas.text_size(fitted);
    fitted
}

fn card(canvas: &mut Canvas, world: &World, title: &str, color: Color, lines: [&str; 2]) {
    let game = &world.game;
    let words = &world.program.words;
    let centre = game.size() / 2.0;
    let width = game.width().min(480.0);
    canvas.background(rgba(0, 0, 0, 110));
    canvas.fill(NIGHT.with_alpha(240));
    canvas.stroke(color.with_alpha(150));
    canvas.stroke_weight(2.0);
    canvas.rounded_rect(centre.x, centre.y, width, 256.0, 22.0);
    canvas.no_stroke();
    let [score_y, summary_y] = if lines.contains(&"") { [-2.0; 2] } else { [-17.0, 19.0] };
    let title_y = if lines == [""; 2] { -42.0 } else { -74.0 };
    for (text, color, size, y) in
        [(title, color, 42.0, title_y), (lines[0], GOLD, 24.0, score_y), (lines[1], CREAM, 17.0, summary_y)]
    {
        canvas.fill(color);
        fit_text(canvas, text, size, width - 40.0);
        canvas.text(text, centre.x, centre.y + y);
    }
    for (index, (kind, centre)) in game.buttons().into_iter().enumerate() {
        let label = if kind == CardButton::Resume { words.resume } else { words.restart };
        button(canvas, game, label, centre, index == 0);
    }
}

fn button(canvas: &mut Canvas, game: &Game, label: &str, centre: Vec2, is_first: bool) {
    let (face, ink) = if is_first { (GOLD, NIGHT) } else { (lerp_color(SLATE, CREAM, 0.12), CREAM) };
    canvas.fill(if game.is_pointing_at(centre) { lerp_color(face, gray(255), 0.3) } else { face });
    canvas.rounded_rect(centre.x, centre.y, BUTTON_SIZE.x, BUTTON_SIZE.y, 14.0);
    canvas.fill(ink);
    fit_text(canvas, label, 19.0, BUTTON_SIZE.x - 16.0);
    canvas.text(label, centre.x, centre.y);
}
