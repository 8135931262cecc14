//! The errors, warnings and hints that are shown over the canvas.

use super::look::ink;
use crate::shell::{Command, Shell};
use egui::text::LayoutJob;
use egui::{Align2, Area, Color32, Context, FontId, Frame, Label, Order, RichText, Stroke, TextFormat, Ui};
use sketchcade_engine::basics::palette::*;
use sketchcade_engine::runtime::advice::{Advice, Quote};
use sketchcade_engine::session::notice::{Alert, AlertKind, Topic};
use sketchcade_engine::{Color, State};

#[derive(Clone, PartialEq)]
pub enum Message {
    /// The colour of its border says how serious it is.
    Plate(Color, Advice),
    /// A call is taking a long time. This message has a button that stops it.
    Slow(Advice),
    /// A few words in a corner.
    Corner(String),
}

/// The messages to show now. There is one plate at a time, with two exceptions: a hint, which may explain a
/// failure or a slow call, and a notice about a file.
pub fn messages(shell: &Shell, has_panel: bool, has_focus: bool) -> Vec<Message> {
    let mut corner = corner(shell, has_panel, has_focus).map(String::from);
    let hint = shell.builds.hint.clone().map(|hint| Message::Plate(SLATE, hint));
    let notice = shell.notices.current();
    let mut all = Vec::new();
    match (&shell.builds.error, shell.supervisor.alert()) {
        (Some(error), _) => all.push(Message::Plate(CORAL, error.clone())),
        (None, Some(Alert { kind, text, .. })) => {
            let advice =
                |text| Advice { text, quote: shell.quote.clone().map(Box::new), ..Advice::default() };
            match kind {
                AlertKind::SlowCall => all.extend([Message::Slow(advice(text))].into_iter().chain(hint)),
                AlertKind::Failure => {
                    let text = text + "\nF3 steps back. F1 shows the watched values.";
                    all.extend([Message::Plate(CORAL, advice(text))].into_iter().chain(hint));
                }
                AlertKind::FailureAhead | AlertKind::Unrepeatable => {
                    all.push(Message::Plate(AMBER, advice(text)))
                }
                AlertKind::Hint => all.push(hint.unwrap_or(Message::Plate(SLATE, advice(text)))),
                AlertKind::CatchingUp => corner = Some(text + "  ·  F5 starts afresh"),
            }
        }
        (None, None) => all.extend(hint),
    }
    if let Some(notice) = notice.filter(|notice| all.is_empty() || notice.topic == Topic::File) {
        all.push(Message::Plate(SKY, notice.text.clone().into()));
        // The notice names the key that helps, so the corner must not name another.
        corner.take_if(|_| notice.remedy.is_some() && !shell.builds.is_building);
    }
    all.extend(corner.map(Message::Corner));
    all
}

fn corner(shell: &Shell, has_panel: bool, has_focus: bool) -> Option<&'static str> {
    let status = &shell.mirror().status;
    let words = match status.playback.frozen {
        _ if shell.builds.is_building => "Building…",
        true if !has_panel => "Frozen  ·  F2 plays on  ·  F5 starts again  ·  F1 opens the panel",
        false if status.state == Some(State::Paused) && shell.watcher.is_some() && !has_focus => "Paused",
        _ => return None,
    };
    Some(words)
}

pub fn show(context: &Context, messages: &[Message], commands: &mut Vec<Command>) {
    let room = context.available_rect();
    let has_button = messages.iter().any(|message| matches!(message, Message::Slow(_)));
    let order = if has_button { Order::Foreground } else { Order::Middle };
    Area::new("messages").fixed_pos([12.0, 56.0]).order(order).interactable(has_button).show(context, |ui| {
        ui.set_max_width((room.width() - 24.0).clamp(100.0, 760.0));
        for message in messages {
            let (advice, color) = match message {
                Message::Plate(color, advice) => (advice, *color),
                Message::Slow(advice) => (advice, CORAL),
                Message::Corner(_) => continue,
            };
            plate().stroke(Stroke::new(2.0_f32, ink(color))).inner_margin(10.0).show(ui, |ui: &mut Ui| {
                show_advice(ui, advice);
                if matches!(message, Message::Slow(_)) && ui.button("Stop it (F2)").clicked() {
                    commands.push(Command::Stop);
                }
            });
        }
    });
    if let Some(Message::Corner(words)) = messages.last() {
        let corner =
            Area::new("corner").pivot(Align2::RIGHT_TOP).fixed_pos(room.right_top() + egui::vec2(-8.0, 8.0));
        corner.interactable(false).show(context, |ui| {
            plate().inner_margin(6.0).show(ui, |ui| ui.add(Label::new(words).wrap(false)))
        });
    }
}

fn show_advice(ui: &mut Ui, advice: &Advice) {
    let look = |color: Color, background: Color32| TextFormat {
        font_id: FontId::proportional(16.0),
        color: ink(color),
        background,
        ..TextFormat::default()
    };
    if let Some(Quote { place, before, marked, after }) = advice.quote.as_deref() {
        ui.label(RichText::new(format!("{}, line {}", place.file, place.line)).color(ink(SKY)));
        let mut line = LayoutJob::default();
        line.append(before, 0.0, look(CREAM, ink(SLATE)));
        line.append(if marked.is_empty() { "  " } else { marked }, 0.0, look(NIGHT, ink(AMBER)));
        line.append(after, 0.0, look(CREAM, ink(SLATE)));
        ui.add(Label::new(line).wrap(true));
    }
    let mut words = LayoutJob::default();
    for (index, part) in advice.words().split('`').enumerate() {
        words.append(part, 0.0, look(if index % 2 == 1 { GOLD } else { CREAM }, Color32::TRANSPARENT));
    }
    ui.add(Label::new(words).wrap(true));
}

fn plate() -> Frame {
    Frame::none().fill(ink(NIGHT)).rounding(8.0)
}
