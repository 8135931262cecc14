//! A control for each tweak.

use super::look::{aside, ink};
use crate::shell::Command;
use egui::{Align, Button, ComboBox, DragValue, Label, Layout, RichText, Slider, Ui};
use sketchcade_engine::basics::palette::*;
use sketchcade_engine::game::tweak::{Value, last_word, parse_color, parse_point};
use sketchcade_engine::session::description::{TweakInfo, TweakKind};
use sketchcade_engine::session::mirror::Mirror;
use sketchcade_engine::session::protocol::Order;
use sketchcade_engine::{Color, rgba};
use std::ops::RangeInclusive;

/// The widths, in points, of a tweak's name and slider. With the number and the reset button, they fill a row.
const NAME_WIDTH: f32 = 108.0;
const SLIDER_WIDTH: f32 = 122.0;

#[derive(Default)]
pub struct Tweaks {
    /// The index of the tweak that is being typed in, and the text so far, which the tweak may not accept
    /// yet.
    draft: Option<(usize, String)>,
}

impl Tweaks {
    pub fn show(&mut self, ui: &mut Ui, mirror: &Mirror, commands: &mut Vec<Command>) {
        if mirror.description.tweaks.is_empty() {
            ui.label(aside("Declare sliders with tweaks! { … }"));
        }
        let mut last_group = "";
        let rows = mirror.description.tweaks.iter().zip(&mirror.status.tweaks).zip(&mirror.in_source);
        for (index, ((tweak, value), (default, _))) in rows.enumerate() {
            let (group, name) = tweak.name.rsplit_once('.').unwrap_or(("", &tweak.name));
            if std::mem::replace(&mut last_group, group) != group {
                ui.colored_label(ink(MINT), group);
            }
            let mut set = |value: String| commands.push(Command::Order(Order::Set(index, value)));
            ui.horizontal(|ui| {
                name_label(ui, name, &tweak.help, value != default);
                if let Some(edited) = ui.push_id(index, |ui| self.control(ui, index, tweak, value)).inner {
                    set(edited);
                }
                if value != default && ui.add(Button::new("×").frame(false)).on_hover_text("Reset").clicked()
                {
                    set(default.clone());
                }
            });
            if let Some((_, cause)) =
                mirror.status.rejected.as_ref().filter(|(rejected, _)| *rejected == index)
            {
                ui.colored_label(ink(AMBER), cause);
            }
        }
    }

    /// Shows a tweak's control, and returns a value only if the user edited it. egui rounds the numbers that
    /// it shows, and that must not count as a change.
    fn control(&mut self, ui: &mut Ui, index: usize, tweak: &TweakInfo, value: &str) -> Option<String> {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        let (response, edited) = match tweak.kind {
            TweakKind::Number { low, high, .. } => {
                let mut number = value.parse().unwrap_or(low);
                (number_control(ui, &mut number, low..=high, tweak), number.to_string())
            }
            TweakKind::Whole { low, high, .. } => {
                let mut number = value.parse().unwrap_or(low);
                (number_control(ui, &mut number, low..=high, tweak), number.to_string())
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
            TweakKind::Point => {
                let mut point = parse_point(value)?;
                let x = ui.add(DragValue::new(&mut point.x).update_while_editing(false));
                let y = ui.add(DragValue::new(&mut point.y).update_while_editing(false));
                (x | y, Value::Point(point).to_string())
            }
            TweakKind::Choice => {
                let list = ComboBox::from_id_source("choices").selected_text(value).width(SLIDER_WIDTH);
                let names = tweak.choices.iter().map(|path| last_word(path));
                let chosen = list.show_ui(ui, |ui| {
                    names.filter(|name| ui.selectable_label(*name == value, *name).clicked()).last()
                });
                return chosen.inner.flatten().map(String::from);
            }
            TweakKind::Text => {
                let draft = self.draft.take_if(|(typed, _)| *typed == index);
                let mut text = draft.map_or(value.into(), |(_, draft)| draft);
                let response = ui.add(
                    egui::TextEdit::singleline(&mut text)
                        .desired_width(SLIDER_WIDTH + 44.0)
                        .margin(egui::vec2(4.0, 0.0)),
                );
                if ui.memory(|memory| memory.has_focus(response.id)) {
                    self.draft = Some((index, text.clone()));
                }
                (response, text)
            }
        };
        response.changed().then_some(edited)
    }
}

fn name_label(ui: &mut Ui, name: &str, help: &str, is_changed: bool) {
    let size = egui::vec2(NAME_WIDTH, ui.spacing().interact_size.y);
    let room = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(
            Label::new(RichText::new(name).color(ink(if is_changed { GOLD } else { CREAM }))).truncate(true),
        );
    });
    if ui.rect_contains_pointer(room.response.rect) && !help.is_empty() {
        egui::show_tooltip_text(ui.ctx(), "help".into(), help);
    }
}

/// A slider if there is a range, and the number itself, which can be dragged or typed.
fn number_control<N: egui::emath::Numeric>(
    ui: &mut Ui,
    number: &mut N,
    range: RangeInclusive<N>,
    tweak: &TweakInfo,
) -> egui::Response {
    let [low, high] = [range.start().to_f64(), range.end().to_f64()];
    let has_range = matches!(
        tweak.kind,
        TweakKind::Number { has_range: true, .. } | TweakKind::Whole { has_range: true, .. }
    );
    let slider = has_range.then(|| {
        let slider = Slider::new(number, range).show_value(false).logarithmic(tweak.is_logarithmic);
        ui.add(slider.smallest_positive(if low > 0.0 { low } else { 1.0 }))
    });
    let speed = if tweak.is_logarithmic {
        number.to_f64().max(low) / 100.0
    } else if has_range {
        (high - low) / 200.0
    } else {
        0.1
    };
    // A typed number takes effect only when typing ends. The tweak itself refuses one that is out of range.
    ui.spacing_mut().button_padding.x = 3.0;
    let field = ui.add(DragValue::new(number).speed(speed).update_while_editing(false));
    if field.dragged() {
        *number = N::from_f64(number.to_f64().clamp(low, high));
    }
    match slider {
        Some(slider) => slider | field,
        None => field,
    }
}
