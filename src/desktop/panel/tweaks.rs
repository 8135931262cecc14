//! A control for each tweak.

use super::WIDTH;
use super::look::{aside, ink};
use crate::desktop::shell::Command;
use crate::desktop::source;
use egui::{Button, DragValue, Slider, Ui};
use sketchcade_engine::basics::palette::*;
use sketchcade_engine::game::tweak::{Value, parse_color};
use sketchcade_engine::session::description::TweakKind;
use sketchcade_engine::session::mirror::Mirror;
use sketchcade_engine::session::protocol::Order;
use sketchcade_engine::{Color, rgba};

#[derive(Default)]
pub struct Tweaks {
    /// The text that is being typed, and its tweak's index. The tweak may not take it (yet).
    draft: Option<(usize, String)>,
}

impl Tweaks {
    pub fn show(&mut self, ui: &mut Ui, mirror: &Mirror, commands: &mut Vec<Command>) {
        let rows = mirror.description.tweaks.iter().zip(&mirror.status.tweaks).zip(&mirror.in_source);
        for (index, ((tweak, value), (default, _))) in rows.enumerate() {
            let mut set = |value: String| commands.push(Command::Order(Order::Set(index, value)));
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(ink(if value == default { CREAM } else { GOLD }), &tweak.name);
                ui.label(aside(&tweak.help));
            });
            ui.horizontal(|ui| {
                if let Some(edited) = ui.push_id(index, |ui| self.control(ui, index, tweak.kind, value)).inner
                {
                    set(edited);
                }
                if value != default && ui.small_button("Reset").clicked() {
                    set(default.clone());
                }
            });
            if let Some((_, cause)) =
                mirror.status.rejected.as_ref().filter(|(rejected, _)| *rejected == index)
            {
                ui.colored_label(ink(AMBER), cause);
            }
            ui.add_space(4.0);
        }
    }

    /// egui rounds what it is shown, so only an edit gives a value.
    fn control(&mut self, ui: &mut Ui, index: usize, kind: TweakKind, value: &str) -> Option<String> {
        ui.spacing_mut().slider_width = WIDTH - 175.0;
        let (response, edited) = match kind {
            TweakKind::Number { low, high, has_range } => {
                let mut number = value.parse().unwrap_or(low);
                (number_control(ui, &mut number, low, high, has_range), number.to_string())
            }
            TweakKind::Whole { low, high, has_range } => {
                let mut number = value.parse().unwrap_or(low);
                (number_control(ui, &mut number, low, high, has_range), number.to_string())
            }
            TweakKind::Switch => {
                let mut is_on = value == "on";
                (ui.checkbox(&mut is_on, value), Value::Switch(is_on).to_string())
            }
            TweakKind::Color => {
                let Color { red, green, blue, alpha } = parse_color(value)?;
                let mut bytes = [red, green, blue, alpha];
                let response = ui.color_edit_button_srgba_unmultiplied(&mut bytes);
                (response, Value::Color(rgba(bytes[0], bytes[1], bytes[2], bytes[3])).to_string())
            }
            TweakKind::Text => {
                let draft = self.draft.take_if(|(typed, _)| *typed == index);
                let mut text = draft.map_or(value.into(), |(_, draft)| draft);
                let response = ui.add(egui::TextEdit::singleline(&mut text).desired_width(WIDTH - 120.0));
                if ui.memory(|memory| memory.has_focus(response.id)) {
                    self.draft = Some((index, text.clone()));
                }
                (response, text)
            }
        };
        response.changed().then_some(edited)
    }
}

pub fn buttons(ui: &mut Ui, mirror: &Mirror, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        if ui.add_enabled(!source::unsaved(mirror).is_empty(), Button::new("Save to source")).clicked() {
            commands.push(Command::SaveTweaks);
        }
        let help = "Plays the same input again, with these values from before `model`.";
        if ui.button("Apply from the start").on_hover_text(help).clicked() {
            commands.push(Command::Order(Order::ApplyFromStart));
        }
    });
}

fn number_control<N: egui::emath::Numeric>(
    ui: &mut Ui,
    number: &mut N,
    low: N,
    high: N,
    has_range: bool,
) -> egui::Response {
    // On an even scale, a range such as 0 to 10,000 would leave no way to pick 6.
    let is_wide = high.to_f64() - low.to_f64() >= 500.0 && low.to_f64() >= 0.0;
    if has_range {
        return ui.add(Slider::new(number, low..=high).logarithmic(is_wide).smallest_positive(1.0));
    }
    ui.add(DragValue::new(number).clamp_range(low..=high).speed(0.1))
}
