//! The panel's colours and text styles.

use egui::{Color32, RichText};
use sketchcade_engine::basics::palette::*;
use sketchcade_engine::{Color, lerp_color};

pub fn ink(color: Color) -> Color32 {
    Color32::from_rgb(color.red, color.green, color.blue)
}

pub fn style() -> egui::Style {
    let mut style = egui::Style::default();
    style.text_styles.values_mut().for_each(|font| font.size = 13.0);
    style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(12.0));
    style.animation_time = 0.0;
    style.spacing.button_padding = egui::vec2(8.0, 1.0);
    style.spacing.item_spacing = egui::vec2(6.0, 2.0);
    let visuals = &mut style.visuals;
    let shade = |amount| ink(lerp_color(SLATE, CREAM, amount));
    visuals.panel_fill = ink(SLATE);
    visuals.window_fill = ink(SLATE);
    visuals.extreme_bg_color = ink(NIGHT);
    visuals.selection.bg_fill = ink(OCEAN);
    visuals.selection.stroke.color = ink(CREAM);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = shade(0.15);
    for (look, amount) in
        [(&mut widgets.noninteractive, 0.0), (&mut widgets.inactive, 0.14), (&mut widgets.hovered, 0.25)]
    {
        look.bg_fill = shade(amount);
        look.weak_bg_fill = shade(amount);
        look.fg_stroke.color = ink(CREAM);
    }
    style
}

/// Small, dim text.
pub fn aside(text: &str) -> RichText {
    RichText::new(text).small().color(ink(lerp_color(SLATE, CREAM, 0.68)))
}
