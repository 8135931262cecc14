//! A control for each tweak.

use super::WIDTH;
use super::look::{aside, heading, ink};
use crate::kit::color::rgba;
use crate::kit::palette::*;
use crate::tick::tweak::{Tweak, Value};
use crate::window::session::Session;
use egui::{Button, DragValue, Slider, Ui};
use std::collections::HashMap;

#[derive(Default)]
pub struct Tweaks {
    /// Texts that a tweak does not take (yet), with the reason.
    drafts: HashMap<usize, (String, String)>,
}

impl Tweaks {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let tweaks = session.run.world.program.tweaks();
        heading(ui, "Tweaks", if tweaks.is_empty() { "declare some with tweaks! { … }" } else { "" });
        for (index, (tweak, old)) in tweaks.iter().zip(session.run.coming_tweaks()).enumerate() {
            let (mut value, default) = (old, session.saver.in_source[index].0);
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(ink(if old == default { CREAM } else { GOLD }), tweak.name);
                ui.label(aside(tweak.help));
            });
            ui.horizontal(|ui| {
                ui.push_id(index, |ui| self.control(ui, index, tweak, &mut value));
                if old != default && ui.small_button("Reset").clicked() {
                    value = default;
                    self.drafts.remove(&index);
                }
            });
            self.drafts.get(&index).inspect(|(_, cause)| drop(ui.colored_label(ink(AMBER), cause)));
            ui.add_space(4.0);
            if value != old {
                session.set_tweak(index, value);
            }
        }
        if !tweaks.is_empty() {
            ui.horizontal(|ui| {
                if ui
                    .add_enabled(!session.unsaved_tweaks().is_empty(), Button::new("Save to source"))
                    .clicked()
                {
                    session.save_tweaks();
                }
                if ui
                    .button("Apply from the start")
                    .on_hover_text("Plays the same input again, with these values from before `model`.")
                    .clicked()
                {
                    session.apply_tweaks_from_start();
                }
            });
        }
    }

    fn control(&mut self, ui: &mut Ui, index: usize, tweak: &Tweak, value: &mut Value) {
        ui.spacing_mut().slider_width = WIDTH - 165.0;
        // egui rounds what it is shown, so only an edit may change the value.
        let mut edited = *value;
        let response = match (&mut edited, tweak.range) {
            (Value::Number(number), [Value::Number(low), Value::Number(high)]) => {
                number_control(ui, number, low, high, tweak.has_range)
            }
            (Value::Whole(number), [Value::Whole(low), Value::Whole(high)]) => {
                number_control(ui, number, low, high, tweak.has_range)
            }
            (Value::Switch(on), _) => ui.checkbox(on, value.to_string()),
            (Value::Color(color), _) => {
                let mut bytes = [color.red, color.green, color.blue, color.alpha];
                let response = ui.color_edit_button_srgba_unmultiplied(&mut bytes);
                *color = rgba(bytes[0], bytes[1], bytes[2], bytes[3]);
                response
            }
            _ => return self.text_control(ui, index, tweak, value),
        };
        if response.changed() {
            *value = tweak.parse(&edited.to_string()).unwrap_or(*value);
        }
    }

    fn text_control(&mut self, ui: &mut Ui, index: usize, tweak: &Tweak, value: &mut Value) {
        let mut text = self.drafts.get(&index).map_or_else(|| value.to_string(), |(draft, _)| draft.clone());
        if ui.add(egui::TextEdit::singleline(&mut text).desired_width(WIDTH - 110.0)).changed() {
            self.drafts.remove(&index);
            match tweak.parse(&text) {
                Ok(taken) => *value = taken,
                Err(cause) => drop(self.drafts.insert(index, (text, cause))),
            }
        }
    }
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
    match has_range {
        true => ui.add(Slider::new(number, low..=high).logarithmic(is_wide).smallest_positive(1.0)),
        false => ui.add(DragValue::new(number).clamp_range(low..=high).speed(0.1)),
    }
}
