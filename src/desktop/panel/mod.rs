//! The tweak panel, and the messages over the canvas.

mod look;
mod time;
mod tweaks;
mod watched;

use super::session::Session;
use crate::kit::palette::*;
use egui::{Context, RichText, Stroke, Ui};
pub use look::style;
use look::{heading, ink};
use std::time::Duration;

/// In points.
pub const WIDTH: f32 = 340.0;

#[derive(Default)]
pub struct Panel {
    tweaks: tweaks::Tweaks,
    /// The latest first.
    frame_times: Vec<Duration>,
}

impl Panel {
    pub fn note_frame(&mut self, time: Duration) {
        self.frame_times.insert(0, time);
        self.frame_times.truncate(30);
    }

    pub fn show(&mut self, context: &Context, session: &mut Session) {
        if session.shows_panel {
            let frame = egui::Frame::side_top_panel(&context.style()).inner_margin(12.0);
            egui::SidePanel::right("panel").exact_width(WIDTH).resizable(false).frame(frame).show(
                context,
                |ui| {
                    ui.vertical(|ui| self.contents(ui, session));
                },
            );
        }
        let room = context.available_rect().width();
        egui::Area::new("messages").fixed_pos([12.0, 56.0]).interactable(false).show(context, |ui| {
            ui.set_max_width((room - 24.0).clamp(100.0, 760.0));
            for (message, is_error) in messages(session) {
                let edge = Stroke::new(2.0, ink(if is_error { CORAL } else { SKY }));
                egui::Frame::none().fill(ink(NIGHT)).stroke(edge).rounding(8.0).inner_margin(10.0).show(
                    ui,
                    |ui| {
                        ui.add(egui::Label::new(RichText::new(message).size(16.0)).wrap(true));
                    },
                );
            }
        });
    }

    fn contents(&mut self, ui: &mut Ui, session: &mut Session) {
        // egui leaves the margins out of the panel's width, which would push things off the window.
        ui.set_max_width(WIDTH - 24.0);
        ui.scope(|ui| time::show(ui, session));
        egui::ScrollArea::vertical().auto_shrink([false; 2]).show(ui, |ui| {
            self.tweaks.show(ui, session);
            watched::show(ui, session);
            self.captures(ui, session);
        });
    }

    fn captures(&self, ui: &mut Ui, session: &mut Session) {
        let mut times = self.frame_times.clone();
        times.sort();
        let usual = times.get(times.len().saturating_sub(1) / 2).map_or(0.0, Duration::as_secs_f32);
        heading(ui, "Capture", &format!("a frame takes {:.1} ms", usual * 1000.0));
        ui.horizontal(|ui| {
            ui.button("PNG (F6)").clicked().then(|| session.save_png());
            ui.button("GIF (F7)").clicked().then(|| session.save_gif());
            ui.button("Replay (F8)").clicked().then(|| session.save_replay());
        });
    }
}

/// All that there is to say over the canvas, each with whether it is an error.
pub fn messages(session: &Session) -> Vec<(String, bool)> {
    let failure = session
        .failure
        .iter()
        .map(|failure| (format!("{failure}\nF3 steps back. F1 shows the watched values."), true));
    failure.chain(session.notices.all()).collect()
}
