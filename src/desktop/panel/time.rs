//! Freezing, stepping, the timeline and the speed.

use super::WIDTH;
use super::look::aside;
use crate::tick::TICKS_PER_SECOND;
use crate::window::session::Session;
use egui::{Button, Slider, Ui};

const SPEEDS: [(f32, &str); 6] =
    [(0.125, "1/8"), (0.25, "1/4"), (0.5, "1/2"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];

pub fn show(ui: &mut Ui, session: &mut Session) {
    let mut tick = session.run.tick();
    ui.horizontal(|ui| {
        let label = if session.frozen { "Play (F2)" } else { "Freeze (F2)" };
        if ui.add(Button::new(label).min_size(egui::vec2(100.0, 0.0)).selected(session.frozen)).clicked() {
            session.freeze(!session.frozen);
        }
        if ui.button("Back (F3)").clicked() {
            session.seek(tick.saturating_sub(1));
        }
        if ui.button("Step (F4)").clicked() {
            session.step_forward();
        }
    });
    ui.spacing_mut().slider_width = WIDTH - 24.0;
    ui.spacing_mut().item_spacing.x = 0.0;
    let timeline =
        ui.add(Slider::new(&mut tick, 0..=session.run.end.max(1)).show_value(false).smart_aim(false));
    if timeline.changed() || timeline.drag_started() {
        session.seek(tick.min(session.run.end));
    }
    let seconds = session.run.tick() as f32 / TICKS_PER_SECOND as f32;
    ui.label(aside(&format!(
        "tick {} of {}  ·  {seconds:.1} s  ·  seed {}",
        session.run.tick(),
        session.run.end,
        session.run.world.seed
    )));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        SPEEDS
            .into_iter()
            .for_each(|(speed, label)| drop(ui.selectable_value(&mut session.speed, speed, label)));
        ui.add_space(12.0);
        ui.checkbox(&mut session.shows_ghosts, "Ghosts")
            .on_hover_text("While frozen, shows the next two seconds.");
    });
}
