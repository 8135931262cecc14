//! The tweak panel, and the messages over the canvas. It shows the shell's status, and gives commands.

mod line;
mod look;
mod messages;
mod time;
mod tweaks;
mod watched;

use super::shell::{Command, Shell};
use crate::source;
use egui::{Button, Context, ScrollArea, Ui};
use look::aside;
pub use look::style;
pub use messages::{Message, messages};
use sketchcade_engine::render::export::{Format, Paper};
use sketchcade_engine::session::protocol::Order;
use std::time::Duration;

/// In points.
pub const WIDTH: f32 = 340.0;
const MARGIN: f32 = 10.0;
/// The height, in points, of the two rows of buttons and the rules between the parts.
const FIXED_HEIGHT: f32 = 70.0;

#[derive(Default)]
pub struct Panel {
    pub is_open: bool,
    time: time::Time,
    tweaks: tweaks::Tweaks,
    /// The full heights of the tweaks and of the watched values in the last frame, before scrolling.
    heights: [f32; 2],
    /// How long recent frames took, with the latest first.
    frame_times: Vec<Duration>,
}

impl Panel {
    pub fn new(is_open: bool) -> Panel {
        Panel { is_open, ..Panel::default() }
    }

    pub fn note_frame(&mut self, time: Duration) {
        self.frame_times.insert(0, time);
        self.frame_times.truncate(30);
    }

    pub fn show(&mut self, context: &Context, shell: &Shell, messages: &[Message]) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.is_open {
            let frame = egui::Frame::side_top_panel(&context.style()).inner_margin(MARGIN);
            let panel = egui::SidePanel::right("panel").exact_width(WIDTH).resizable(false).frame(frame);
            panel.show(context, |ui| ui.vertical(|ui| self.contents(ui, shell, &mut commands)));
        }
        messages::show(context, messages, &mut commands);
        commands
    }

    fn contents(&mut self, ui: &mut Ui, shell: &Shell, commands: &mut Vec<Command>) {
        // egui leaves the margins out of the panel's width, which would push things off the window.
        ui.set_max_width(WIDTH - 2.0 * MARGIN);
        ui.scope(|ui| self.time.show(ui, shell, commands));
        line::show(ui, shell, commands);
        ui.separator();

        // If the tweaks and the watched values do not both fit, the watched values keep a few rows, because
        // they are read while playing.
        let room = (ui.ctx().screen_rect().bottom() - MARGIN - ui.cursor().top() - FIXED_HEIGHT).max(80.0);
        let for_watched = self.heights[1].min((room - self.heights[0]).max(room * 0.2));
        let scrolled = |name: &str, height: f32| {
            ScrollArea::vertical()
                .id_source(name)
                .max_height(height)
                .min_scrolled_height(0.0)
                .auto_shrink([false, true])
        };
        let tweaks = scrolled("tweaks", room - for_watched)
            .show(ui, |ui| self.tweaks.show(ui, shell.mirror(), commands));
        saving_buttons(ui, shell, commands);
        ui.separator();
        let watched = scrolled("watched", room - tweaks.inner_rect.height())
            .show(ui, |ui| watched::show(ui, &shell.watched, commands));
        let heights = [tweaks.content_size.y, watched.content_size.y];
        if std::mem::replace(&mut self.heights, heights) != heights {
            ui.ctx().request_repaint();
        }
        ui.separator();
        ui.horizontal(|ui| self.captures(ui, commands));
    }

    fn captures(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let export = |format| Command::Order(Order::Export(format));
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 6.0;
        let buttons = [
            ("PNG", "Saves the picture as it is shown (F6).", Command::SavePng),
            ("GIF", "Saves the last ten seconds (F7).", Command::SaveGif),
            ("Replay", "Saves the run so far (F8).", Command::SaveReplay),
            ("SVG", "Saves this tick as vectors, for a plotter or a printer.", export(Format::Svg)),
        ];
        for (label, help, command) in buttons {
            if ui.button(label).on_hover_text(help).clicked() {
                commands.push(command);
            }
        }
        ui.menu_button("Poster", |ui| {
            for paper in [Paper::A4, Paper::A3, Paper::A2, Paper::A1] {
                if ui.button(format!("{paper:?} at {} dpi", Paper::DPI)).clicked() {
                    commands.push(export(Format::Poster(paper)));
                    ui.close_menu();
                }
            }
        });
        let mut times = self.frame_times.clone();
        times.sort();
        let usual = times.get(times.len().saturating_sub(1) / 2).map_or(0.0, Duration::as_secs_f32);
        ui.label(aside(&format!(" {:.1} ms", usual * 1000.0))).on_hover_text("How long a frame takes.");
    }
}

fn saving_buttons(ui: &mut Ui, shell: &Shell, commands: &mut Vec<Command>) {
    let mirror = shell.mirror();
    let has_changes =
        !source::unsaved(mirror).is_empty() || !source::dragged(mirror, &shell.builds.saved_texts).is_empty();
    ui.horizontal(|ui| {
        if ui.add_enabled(has_changes, Button::new("Save to source")).clicked() {
            commands.push(Command::SaveToSource);
        }
        let help = "Plays the same input again, with these values from before `model`.";
        let apply =
            ui.add_enabled(!mirror.description.tweaks.is_empty(), Button::new("Apply from the start"));
        if apply.on_hover_text(help).clicked() {
            commands.push(Command::Order(Order::ApplyFromStart));
        }
    });
}
