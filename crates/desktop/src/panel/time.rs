//! Freezing, stepping, the timeline, the speed and the seed.

use super::look::{aside, ink};
use super::{MARGIN, WIDTH};
use crate::shell::{Command, Shell};
use egui::{Button, Rect, Slider, Stroke, TextEdit, Ui};
use sketchcade_engine::State;
use sketchcade_engine::basics::palette::*;
use sketchcade_engine::render::close_up::Framing;
use sketchcade_engine::session::protocol::{Inspect, Landmark, Order, SeedChoice, Status};

const SPEEDS: [(f32, &str); 6] =
    [(0.125, "1/8"), (0.25, "1/4"), (0.5, "1/2"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];

#[derive(Default)]
pub struct Time {
    /// The seed that is being typed.
    draft: Option<String>,
}

impl Time {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, commands: &mut Vec<Command>) {
        let status = &shell.mirror().status;
        let give = &mut |order| commands.push(Command::Order(order));
        ui.horizontal(|ui| {
            let frozen = status.playback.frozen;
            let label = if frozen { "Play (F2)" } else { "Freeze (F2)" };
            if ui.add(Button::new(label).min_size(egui::vec2(100.0, 0.0)).selected(frozen)).clicked() {
                give(Order::ToggleFreeze);
            }
            if ui.button("Back (F3)").clicked() {
                give(Order::Back);
            }
            if ui.button("Step (F4)").clicked() {
                give(Order::Step);
            }
        });
        ui.add_space(4.0);
        timeline(ui, status, &shell.landmarks, give);
        ui.horizontal(|ui| readout(ui, status, &shell.mirror().readout(), give));
        ui.horizontal(|ui| switches(ui, status, give));
        ui.horizontal(|ui| self.seed(ui, status, give));
        if status.undoable > 0 && ui.button("Bring back the dropped future (F9)").clicked() {
            give(Order::Undo);
        }
    }

    fn seed(&mut self, ui: &mut Ui, status: &Status, give: &mut dyn FnMut(Order)) {
        ui.label("Seed");
        if ui.button("‹").on_hover_text("The same play, with the seed before.").clicked() {
            give(Order::Seed(SeedChoice::Previous));
        }
        let mut text = self.draft.take().unwrap_or(status.seed.clone());
        let field = ui.add(TextEdit::singleline(&mut text).desired_width(90.0).margin(egui::vec2(4.0, 0.0)));
        if ui.memory(|memory| memory.has_focus(field.id)) {
            self.draft = Some(text);
        } else if text != status.seed {
            give(Order::Seed(SeedChoice::Typed(text)));
        }
        if ui.button("›").on_hover_text("The same play, with the next seed.").clicked() {
            give(Order::Seed(SeedChoice::Next));
        }
        let shows_seeds = status.playback.inspection.shows_seeds;
        let help = "Shows this tick with twelve seeds. Click one to take it.";
        if ui.add(Button::new("Twelve seeds").selected(shows_seeds)).on_hover_text(help).clicked() {
            give(Order::Inspect(Inspect::Seeds(!shows_seeds)));
        }
    }
}

fn timeline(ui: &mut Ui, status: &Status, landmarks: &[(u32, Landmark)], give: &mut dyn FnMut(Order)) {
    ui.spacing_mut().slider_width = WIDTH - 2.0 * MARGIN;
    let mut tick = status.tick;
    let end = status.end.max(status.tick);
    let slider = ui.add(Slider::new(&mut tick, 0..=end.max(1)).show_value(false).smart_aim(false));
    if slider.changed() || slider.drag_started() {
        give(Order::Seek(tick.min(end)));
    }
    // egui keeps its knob this far from each end.
    let rail = slider.rect.shrink2(egui::vec2(slider.rect.height() / 2.5, 0.0));
    for &(tick, landmark) in landmarks {
        let x = rail.left() + rail.width() * (tick as f32 / end.max(1) as f32).min(1.0);
        let (color, words) = match landmark {
            Landmark::Tweak => (GOLD, "a tweak changed".into()),
            Landmark::State(state @ State::Lost) => (CORAL, format!("{state:?}")),
            Landmark::State(state) => (MINT, format!("{state:?}")),
        };
        let mark = Rect::from_x_y_ranges(x - 3.0..=x + 3.0, rail.top() - 4.0..=rail.top() + 4.0);
        ui.painter().vline(x, mark.y_range(), Stroke::new(2.0_f32, ink(color)));
        if ui.rect_contains_pointer(mark) {
            egui::show_tooltip_text(ui.ctx(), "landmark".into(), format!("Tick {tick}: {words}"));
        }
    }
}

fn readout(ui: &mut Ui, status: &Status, words: &str, give: &mut dyn FnMut(Order)) {
    ui.add(egui::Label::new(aside(words)).wrap(false));
    let is_moved = status.playback.inspection.framing != Framing::WHOLE;
    if is_moved && ui.small_button("Fit").on_hover_text("Undoes the pan and the zoom.").clicked() {
        give(Order::Inspect(Inspect::Whole));
    }
}

fn switches(ui: &mut Ui, status: &Status, give: &mut dyn FnMut(Order)) {
    let playback = &status.playback;
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 3.0;
    for (speed, label) in SPEEDS {
        if ui.selectable_label(playback.speed == speed, label).clicked() {
            give(Order::Speed(speed));
        }
    }
    ui.add_space(2.0);
    ui.spacing_mut().item_spacing.x = 8.0;
    let mut is_toggled = |mut is_on: bool, label: &str, help: &str| {
        ui.checkbox(&mut is_on, label).on_hover_text(help).changed()
    };
    if is_toggled(playback.shows_ghosts, "Ghosts", "While frozen, shows the next two seconds.") {
        give(Order::Ghosts(!playback.shows_ghosts));
    }
    let shows_hitboxes = playback.inspection.shows_hitboxes;
    if is_toggled(shows_hitboxes, "Hitboxes", "While frozen, outlines each Hitbox that this tick has tested.")
    {
        give(Order::Inspect(Inspect::Hitboxes(!shows_hitboxes)));
    }
}
