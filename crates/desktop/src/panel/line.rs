//! The line that drew the shape that was clicked. Under `watch`, its numbers can be dragged.

use super::look::{aside, ink};
use crate::shell::{Command, Shell};
use egui::{DragValue, Ui};
use sketchcade_engine::basics::palette::*;
use sketchcade_engine::runtime::advice::Quote;
use sketchcade_engine::runtime::live::whole_of;
use sketchcade_engine::session::numbers::LiveFile;
use sketchcade_engine::session::protocol::{Inspect, Order};
use std::ops::Range;

/// The most lines of one call that the panel shows.
const MOST_LINES: usize = 8;

pub fn show(ui: &mut Ui, shell: &Shell, commands: &mut Vec<Command>) {
    let mirror = shell.mirror();
    let Some(place) = &mirror.status.playback.inspection.lit else {
        ui.label(aside("While frozen: click a shape, drag to pan, or scroll."));
        return;
    };
    ui.separator();
    ui.horizontal(|ui| {
        if ui.small_button("×").clicked() {
            commands.push(Command::Order(Order::Inspect(Inspect::Light(None))));
        }
        ui.add(
            egui::Label::new(
                egui::RichText::new(format!("{}, line {}", place.file, place.line)).color(ink(SKY)),
            )
            .truncate(true),
        );
    });
    match (mirror.numbers.now.iter().find(|file| file.name == place.file.replace('\\', "/")), &shell.lit_line)
    {
        (Some(file), _) => {
            ui.horizontal_wrapped(|ui| show_code(ui, file, lines_of_call(&file.text, place.line), commands));
        }
        (None, Some(Quote { before, marked, .. })) => {
            ui.label(format!("{before}{marked}"));
            if shell.watcher.is_none() {
                ui.label(aside("Under `watch`, you can drag its numbers."));
            }
        }
        (None, None) => {}
    }
}

/// The byte range from the start of `line` to the end of the line that closes its brackets.
fn lines_of_call(text: &str, line: usize) -> Range<usize> {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let mut end = start;
    for line in text[start..].split_inclusive('\n').take(MOST_LINES) {
        end += line.len();
        if text[start..end].matches('(').count() <= text[start..end].matches(')').count() {
            break;
        }
    }
    start..end
}

fn show_code(ui: &mut Ui, file: &LiveFile, bytes: Range<usize>, commands: &mut Vec<Command>) {
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.spacing_mut().button_padding.x = 3.0;
    ui.spacing_mut().interact_size.x = 20.0;
    ui.visuals_mut().widgets.inactive.fg_stroke.color = ink(GOLD);
    let words =
        |ui: &mut Ui, code: &str| code.split_whitespace().for_each(|word| drop(ui.label(format!("{word} "))));
    let mut shown = bytes.start;
    for number in file.numbers.iter().filter(|number| bytes.contains(&number.start)) {
        words(ui, &file.text[shown..number.start]);
        shown = number.end;
        if let Some(spelling) = number_field(ui, &file.text[number.clone()]) {
            let mut text = file.text.clone();
            text.replace_range(number.clone(), &spelling);
            commands.push(Command::Drag(file.name.clone(), text));
        }
    }
    words(ui, &file.text[shown..bytes.end]);
}

/// Returns the new source text if the user has changed the number. A drag keeps the count of decimals.
fn number_field(ui: &mut Ui, spelling: &str) -> Option<String> {
    if let Some(mut whole) = whole_of(spelling) {
        let (before, digits) = (whole, spelling.len().saturating_sub(2));
        // The number's type may be unsigned, so only a number that is negative already can go below 0.
        let field = DragValue::new(&mut whole)
            .speed(0.25)
            .clamp_range(if before < 0 { i64::MIN } else { 0 }..=i64::MAX);
        let is_hex = spelling.starts_with("0x");
        ui.add(
            if is_hex { field.hexadecimal(digits, false, true).prefix("0x") } else { field }
                .update_while_editing(false),
        );
        return (whole != before)
            .then(|| if is_hex { format!("0x{whole:0digits$X}") } else { whole.to_string() });
    }
    let before: f64 = spelling.replace('_', "").parse().ok()?;
    let decimals = spelling.split_once('.').map_or(1, |(_, decimals)| decimals.len().max(1));
    let step = if before.abs() >= 10.0 { 1.0 } else { 0.25 / 10f64.powi(decimals as i32) };
    let mut number = before;
    let field =
        ui.add(DragValue::new(&mut number).speed(step).min_decimals(decimals).update_while_editing(false));
    let new = if field.dragged() { format!("{number:.decimals$}") } else { format!("{number:?}") };
    (field.changed() && new != spelling && !new.contains(['e', 'N', 'i'])).then_some(new)
}
