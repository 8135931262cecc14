//! Runs egui on nannou's window.

use super::screen::FORMAT;
use crate::canvas::font::system_font_with;
use egui::{ClippedPrimitive, Context, FontData, FontDefinitions, FontFamily};
use egui_wgpu::renderer::{Renderer, ScreenDescriptor};
use nannou::wgpu;
use nannou::window::Window;
use nannou::winit::event::WindowEvent;

pub struct Gui {
    context: Context,
    input: egui_winit::State,
    renderer: Renderer,
    fonts: FontDefinitions,
    /// Letters that a system font was sought for.
    sought: Vec<char>,
    shapes: Vec<egui::epaint::ClippedShape>,
    meshes: Vec<ClippedPrimitive>,
    /// Frames still to run after the last event, as egui takes a few to settle.
    unsettled: u32,
}

impl Gui {
    pub fn new(window: &Window) -> Gui {
        let (context, mut input) = (Context::default(), egui_winit::State::new(window.winit_window()));
        input.set_pixels_per_point(window.scale_factor());
        input.set_max_texture_side(2048);
        context.set_style(super::panel::style());
        let renderer = Renderer::new(window.device(), FORMAT, None, 1);
        let mut gui = Gui {
            context,
            input,
            renderer,
            fonts: FontDefinitions::empty(),
            sought: Vec::new(),
            shapes: Vec::new(),
            meshes: Vec::new(),
            unsettled: 3,
        };
        gui.add_font(FontData::from_static(notosans::REGULAR_TTF));
        gui
    }

    fn add_font(&mut self, font: FontData) {
        let name = self.fonts.font_data.len().to_string();
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            self.fonts.families.entry(family).or_default().push(name.clone());
        }
        self.fonts.font_data.insert(name, font);
        self.context.set_fonts(self.fonts.clone());
        self.unsettle();
    }

    pub fn event(&mut self, event: &WindowEvent) {
        if self.input.on_event(&self.context, event).repaint {
            self.unsettle();
        }
    }

    pub fn unsettle(&mut self) {
        self.unsettled = 3;
    }

    pub fn refresh(&mut self) {
        self.unsettled = self.unsettled.max(1);
    }

    /// Does it draw anything over the pixels left of `x`? The panel's own border may.
    pub fn reaches_left_of(&self, x: f32) -> bool {
        let edge = x / self.context.pixels_per_point() - 2.0;
        self.shapes.iter().any(|clipped| clipped.shape.visual_bounding_rect().left() < edge)
    }

    pub fn is_settled(&self) -> bool {
        self.unsettled == 0
    }

    pub fn is_typing(&self) -> bool {
        self.context.wants_keyboard_input()
    }

    /// Is this pixel under a pop-up, or is a slider being dragged?
    pub fn has_pointer(&self, x: f32, y: f32) -> bool {
        let layer = self
            .context
            .layer_id_at(egui::pos2(x / self.input.pixels_per_point(), y / self.input.pixels_per_point()));
        self.context.is_using_pointer() || layer.is_some_and(|layer| layer.order == egui::Order::Foreground)
    }

    /// Runs `build`, and says whether it looks any different.
    pub fn run(&mut self, window: &Window, build: impl FnOnce(&Context)) -> bool {
        let output = self.context.run(self.input.take_egui_input(window.winit_window()), build);
        self.input.handle_platform_output(window.winit_window(), &self.context, output.platform_output);
        self.unsettled = if output.repaint_after.is_zero() { 3 } else { self.unsettled.saturating_sub(1) };
        let (device, queue) = (window.device(), window.queue());
        output
            .textures_delta
            .set
            .iter()
            .for_each(|(id, change)| self.renderer.update_texture(device, queue, *id, change));
        output.textures_delta.free.iter().for_each(|id| self.renderer.free_texture(id));
        if output.shapes == self.shapes && output.textures_delta.is_empty() {
            return false;
        }
        self.shapes = output.shapes;
        self.meshes = self.context.tessellate(self.shapes.clone());
        self.find_missing_font();
        true
    }

    fn find_missing_font(&mut self) {
        let texts = self.shapes.iter().filter_map(|clipped| {
            if let egui::Shape::Text(text) = &clipped.shape { Some(text.galley.text()) } else { None }
        });
        let is_missing = |letter: &char| {
            !letter.is_ascii()
                && !self.sought.contains(letter)
                && !self.context.fonts(|fonts| fonts.has_glyph(&Default::default(), *letter))
        };
        if let Some(letter) = texts.flat_map(str::chars).find(is_missing) {
            self.sought.push(letter);
            if let Some((bytes, index)) = system_font_with(letter) {
                self.add_font(FontData { index, ..FontData::from_owned(bytes) });
            }
        }
    }

    /// Sends the meshes to the adapter, ahead of [`draw`](Gui::draw).
    pub fn upload(&mut self, window: &Window, encoder: &mut wgpu::CommandEncoder) {
        self.renderer.update_buffers(
            window.device(),
            window.queue(),
            encoder,
            &self.meshes,
            &self.screen(window),
        );
    }

    pub fn draw<'a>(&'a self, window: &Window, pass: &mut wgpu::RenderPass<'a>) {
        self.renderer.render(pass, &self.meshes, &self.screen(window));
    }

    fn screen(&self, window: &Window) -> ScreenDescriptor {
        let surface = window.surface_configuration();
        ScreenDescriptor {
            size_in_pixels: [surface.width, surface.height],
            pixels_per_point: self.context.pixels_per_point(),
        }
    }
}
