//! The watched values, with a plot for each number.

use super::look::{aside, heading, ink};
use crate::kit::palette::*;
use crate::tick::TICKS_PER_SECOND;
use crate::tick::suggest::excerpt;
use crate::tick::watch::Watch;
use crate::window::session::Session;
use egui::{Align, Layout, RichText, Stroke, Ui};
use serde::de::IgnoredAny;

const PLOTTED_TICKS: usize = 10 * TICKS_PER_SECOND as usize;

pub fn show(ui: &mut Ui, session: &Session) {
    let mut watch = Watch::default();
    let watched = session.run.world.watch(&mut watch);
    heading(ui, "Watched", if watch.values().count() == 0 { "add some with .watch(watch)" } else { "" });
    if let Err(failure) = watched {
        ui.colored_label(ink(AMBER), failure.to_string());
    }
    for (name, json) in watch.values() {
        ui.horizontal(|ui| {
            ui.label(name);
            let is_point = serde_json::from_str::<[f64; 2]>(json).is_ok();
            if let (Ok(items), false) = (serde_json::from_str::<Vec<IgnoredAny>>(json), is_point) {
                ui.label(aside(&format!("({})", items.len())));
            }
            ui.add(egui::Label::new(RichText::new(excerpt(&rounded(json))).color(ink(SKY))).truncate(true));
            if let (Ok(_), Some(history)) = (json.parse::<f32>(), &session.run.history) {
                let so_far = history.column(name).get(..=session.run.tick() as usize).unwrap_or_default();
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    plot(ui, &so_far[so_far.len().saturating_sub(PLOTTED_TICKS)..])
                });
            }
        });
    }
}

/// The beginning of some JSON, with at most two decimals, so that a list of points can be read.
fn rounded(json: &str) -> String {
    let (mut decimals, mut in_text) = (None, false);
    let is_kept = |letter: &char| {
        in_text ^= *letter == '"';
        decimals = if *letter == '.' {
            Some(0)
        } else {
            decimals.filter(|_| letter.is_ascii_digit()).map(|count| count + 1)
        };
        in_text || decimals <= Some(2)
    };
    if json.parse::<f32>().is_ok() { json.into() } else { json.chars().take(300).filter(is_kept).collect() }
}

fn plot(ui: &mut Ui, bits: &[u32]) {
    let (area, _) = ui.allocate_exact_size(egui::vec2(130.0, 18.0), egui::Sense::hover());
    let numbers = || {
        bits.iter()
            .rev()
            .map(|bits| f32::from_bits(*bits))
            .enumerate()
            .step_by(4)
            .filter(|(_, number)| number.is_finite())
    };
    let (low, high) =
        numbers().fold((f32::MAX, f32::MIN), |(low, high), (_, number)| (low.min(number), high.max(number)));
    let point = |(age, number): (usize, f32)| {
        let x = area.right() - area.width() * age as f32 / PLOTTED_TICKS as f32;
        egui::pos2(x, crate::map(number, low, high, area.bottom() - 2.0, area.top() + 2.0))
    };
    ui.painter().rect_filled(area, 3.0, ink(NIGHT));
    ui.painter().add(egui::Shape::line(numbers().map(point).collect(), Stroke::new(1.5, ink(GOLD))));
}
