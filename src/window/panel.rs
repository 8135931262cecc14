//! The tweak panel, and the messages over the canvas.

use super::session::Session;
use crate::kit::color::{Color, lerp_color, rgba};
use crate::kit::palette::*;
use crate::tick::TICKS_PER_SECOND;
use crate::tick::suggest::excerpt;
use crate::tick::tweak::{Tweak, Value};
use crate::tick::watch::Watch;
use egui::{Align, Button, Color32, Context, DragValue, Layout, RichText, Slider, Stroke, Ui};
use std::collections::HashMap;

/// In points.
pub const WIDTH: f32 = 340.0;

const SPEEDS: [(f32, &str); 6] =
    [(0.125, "1/8"), (0.25, "1/4"), (0.5, "1/2"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];
const PLOTTED_TICKS: usize = 10 * TICKS_PER_SECOND as usize;

#[derive(Default)]
pub struct Panel {
    /// Texts that a tweak does not take (yet), with the reason.
    drafts: HashMap<usize, (String, String)>,
    watch: Watch,
    pub frame_milliseconds: f32,
}

fn ink(color: Color) -> Color32 {
    Color32::from_rgb(color.red, color.green, color.blue)
}

pub fn style() -> egui::Style {
    let mut style = egui::Style::default();
    style.text_styles.values_mut().for_each(|font| font.size = 14.0);
    style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(12.0));
    style.spacing.button_padding = egui::vec2(8.0, 3.0);
    let (visuals, shade) = (&mut style.visuals, |amount| ink(lerp_color(SLATE, CREAM, amount)));
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (ink(SLATE), ink(SLATE), ink(NIGHT));
    (visuals.selection.bg_fill, visuals.selection.stroke.color, visuals.slider_trailing_fill) =
        (ink(OCEAN), ink(CREAM), true);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = shade(0.15);
    for (look, amount) in
        [(&mut widgets.noninteractive, 0.0), (&mut widgets.inactive, 0.14), (&mut widgets.hovered, 0.25)]
    {
        (look.bg_fill, look.weak_bg_fill, look.fg_stroke.color) = (shade(amount), shade(amount), ink(CREAM));
    }
    style
}

impl Panel {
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
        ui.scope(|ui| time(ui, session));
        egui::ScrollArea::vertical().auto_shrink([false; 2]).show(ui, |ui| {
            self.tweaks(ui, session);
            self.watched(ui, session);
            self.captures(ui, session);
        });
    }

    fn tweaks(&mut self, ui: &mut Ui, session: &mut Session) {
        let tweaks = session.run.world.program.tweaks();
        heading(ui, "Tweaks", if tweaks.is_empty() { "declare some with tweaks! { … }" } else { "" });
        for (index, (tweak, old)) in tweaks.iter().zip(session.run.coming_tweaks()).enumerate() {
            let (mut value, default) = (old, session.saver.in_source[index].0);
            ui.horizontal(|ui| {
                let name =
                    RichText::new(format!("{}{}", tweak.name, if old == default { "" } else { "  •" }));
                ui.label(if old == default { name } else { name.color(ink(GOLD)) });
                if old != default
                    && ui
                        .with_layout(Layout::right_to_left(Align::Center), |ui| ui.small_button("Reset"))
                        .inner
                        .clicked()
                {
                    value = default;
                    self.drafts.remove(&index);
                }
            });
            ui.push_id(index, |ui| self.control(ui, index, tweak, &mut value));
            ui.label(aside(tweak.help));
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
        ui.spacing_mut().slider_width = WIDTH - 110.0;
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
        if ui.add(egui::TextEdit::singleline(&mut text).desired_width(WIDTH - 40.0)).changed() {
            self.drafts.remove(&index);
            match tweak.parse(&text) {
                Ok(taken) => *value = taken,
                Err(cause) => drop(self.drafts.insert(index, (text, cause))),
            }
        }
        if let Some((_, cause)) = self.drafts.get(&index) {
            ui.colored_label(ink(AMBER), cause);
        }
    }

    fn watched(&mut self, ui: &mut Ui, session: &Session) {
        heading(ui, "Watched", "");
        if let Err(failure) = session.run.world.watch(&mut self.watch) {
            ui.colored_label(ink(AMBER), failure.to_string());
        }
        for (name, json) in self.watch.values() {
            ui.horizontal(|ui| {
                ui.label(name);
                ui.add(
                    egui::Label::new(RichText::new(excerpt(&rounded(json))).color(ink(SKY))).truncate(true),
                );
                if let (Ok(_), Some(history)) = (json.parse::<f32>(), &session.run.history) {
                    let so_far = history.column(name).get(..=session.run.tick() as usize).unwrap_or_default();
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        plot(ui, &so_far[so_far.len().saturating_sub(PLOTTED_TICKS)..])
                    });
                }
            });
        }
    }

    fn captures(&self, ui: &mut Ui, session: &mut Session) {
        heading(ui, "Capture", &format!("a frame takes {:.1} ms", self.frame_milliseconds));
        ui.horizontal(|ui| {
            let buttons: [(&str, fn(&mut Session)); 3] = [
                ("PNG (F6)", Session::save_png),
                ("GIF (F7)", Session::save_gif),
                ("Replay (F8)", Session::save_replay),
            ];
            buttons
                .into_iter()
                .filter(|(label, _)| ui.button(*label).clicked())
                .for_each(|(_, save)| save(session));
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

fn time(ui: &mut Ui, session: &mut Session) {
    let mut tick = session.run.tick();
    ui.horizontal(|ui| {
        let label = if session.frozen { "Play (F2)" } else { "Freeze (F2)" };
        if ui.add(Button::new(label).min_size(egui::vec2(100.0, 0.0)).selected(session.frozen)).clicked() {
            session.freeze(!session.frozen);
        }
        if ui.button("Back (F3)").clicked() {
            session.seek(tick.saturating_sub(1));
        }
        if ui.button("Step (F4)").clicked() {
            session.step_forward();
        }
    });
    ui.spacing_mut().slider_width = WIDTH - 24.0;
    ui.spacing_mut().item_spacing.x = 0.0;
    let timeline =
        ui.add(Slider::new(&mut tick, 0..=session.run.end.max(1)).show_value(false).smart_aim(false));
    if timeline.changed() || timeline.drag_started() {
        session.seek(tick.min(session.run.end));
    }
    let seconds = session.run.tick() as f32 / TICKS_PER_SECOND as f32;
    ui.label(aside(&format!(
        "tick {} of {}  ·  {seconds:.1} s  ·  seed {}",
        session.run.tick(),
        session.run.end,
        session.run.world.seed
    )));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        SPEEDS
            .into_iter()
            .for_each(|(speed, label)| drop(ui.selectable_value(&mut session.speed, speed, label)));
        ui.add_space(12.0);
        ui.checkbox(&mut session.shows_ghosts, "Ghosts")
            .on_hover_text("While frozen, shows the next two seconds.");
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
    match has_range {
        true => ui.add(Slider::new(number, low..=high).logarithmic(is_wide).smallest_positive(1.0)),
        false => ui.add(DragValue::new(number).clamp_range(low..=high).speed(0.1)),
    }
}

fn heading(ui: &mut Ui, title: &str, remark: &str) {
    ui.separator();
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(17.0).color(ink(MINT)));
        ui.label(aside(remark));
    });
}

fn aside(text: &str) -> RichText {
    RichText::new(text).small().color(ink(lerp_color(SLATE, CREAM, 0.68)))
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
