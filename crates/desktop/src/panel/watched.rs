//! The watched values: a plot for each number, and a tree for each list or struct.

use super::look::{aside, ink};
use crate::shell::Command;
use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, Label, Layout, RichText, Stroke, Ui};
use sketchcade_engine::basics::palette::*;
use sketchcade_engine::game::shown::Shown;
use sketchcade_engine::session::protocol::{Order, PLOTTED_TICKS, Watched};

/// A longer list is split into collapsible parts, so that no level has more rows than this.
const MOST_ROWS: usize = 50;

pub fn show(ui: &mut Ui, all: &[Watched], commands: &mut Vec<Command>) {
    ui.spacing_mut().item_spacing.y = 1.0;
    if all.is_empty() {
        ui.label(aside("Show values here with .watch(watch)"));
    }
    for Watched { value, plot: points } in all {
        tree(ui, value, &mut |ui| {
            let next =
                ui.add(Button::new("»").frame(false)).on_hover_text("Goes to where this next changes.");
            if next.clicked() {
                commands.push(Command::Order(Order::SeekChange(value.name.clone())));
            }
            if !points.is_empty() {
                plot(ui, points);
            }
        });
    }
}

/// Shows a value and its parts. `at_right` adds the widgets at the right end of the value's row.
fn tree(ui: &mut Ui, value: &Shown, at_right: &mut dyn FnMut(&mut Ui)) {
    let row = |ui: &mut Ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // The scroll bar may lie here.
            ui.add_space(6.0);
            at_right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(&value.name);
                ui.add(Label::new(RichText::new(&value.summary).color(ink(SKY))).truncate(true));
            });
        });
    };
    if value.parts.is_empty() {
        ui.horizontal(row);
    } else {
        branch(ui, &value.name, row, &value.parts);
    }
}

fn branch(ui: &mut Ui, name: &str, header: impl FnOnce(&mut Ui), parts: &[Shown]) {
    let state = CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id(name), false);
    state.show_header(ui, header).body(|ui| ui.push_id(name, |ui| list(ui, parts)));
}

fn list(ui: &mut Ui, parts: &[Shown]) {
    if parts.len() <= MOST_ROWS {
        return parts.iter().for_each(|part| tree(ui, part, &mut |_| {}));
    }
    for chunk in parts.chunks(parts.len().div_ceil(MOST_ROWS).next_multiple_of(MOST_ROWS)) {
        let name = format!("from {}", chunk[0].name);
        branch(ui, &name, |ui: &mut Ui| drop(ui.label(&name)), chunk);
    }
}

fn plot(ui: &mut Ui, points: &[(u32, f32)]) {
    let (area, _) = ui.allocate_exact_size(egui::vec2(110.0, 16.0), egui::Sense::hover());
    let (low, high) = points
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), (_, number)| (low.min(*number), high.max(*number)));
    let place = |&(age, number): &(u32, f32)| {
        let x = area.right() - area.width() * age as f32 / PLOTTED_TICKS as f32;
        egui::pos2(x, sketchcade_engine::map(number, low, high, area.bottom() - 2.0, area.top() + 2.0))
    };
    ui.painter().rect_filled(area, 3.0, ink(NIGHT));
    ui.painter().add(egui::Shape::line(points.iter().map(place).collect(), Stroke::new(1.5_f32, ink(GOLD))));
}
