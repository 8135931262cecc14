//! Puts the finished picture into the window.

use super::layout::Placement;
use super::shortcut::Shortcut;
use crate::machine::graphics::flat_texture;
use crate::raster::pixmap::Pixmap;
use nannou::wgpu;
use nannou::window::Window;

/// Our pixels as they lie in memory. Not sRGB, so that nothing converts them on the way.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

const SURROUND: wgpu::Color = wgpu::Color { r: 0.03, g: 0.035, b: 0.05, a: 1.0 };

pub struct Screen {
    pipeline: wgpu::RenderPipeline,
    picture: Option<(wgpu::Texture, wgpu::BindGroup)>,
    /// The picture has changed since it was uploaded.
    pub is_stale: bool,
    shortcut: Option<Shortcut>,
}

impl Screen {
    pub fn new(window: &Window, is_software: bool) -> Screen {
        let device = window.device();
        let module = &device.create_shader_module(wgpu::include_wgsl!("screen.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState { module, entry_point: "corner", buffers: &[] },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: "color",
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview: None,
        });
        let shortcut = is_software.then(|| Shortcut::open(window)).flatten();
        Screen { pipeline, picture: None, is_stale: true, shortcut }
    }

    /// Shows the picture without the adapter, if there is a way and it needs no scaling.
    pub fn take_shortcut(&mut self, picture: &Pixmap, at: Placement) -> Option<()> {
        let is_unscaled = at.size.to_array() == [picture.width as f32, picture.height as f32];
        self.shortcut.as_mut().filter(|_| is_unscaled)?.show(picture, at)
    }

    pub fn upload(&mut self, window: &Window, picture: &Pixmap) {
        let (device, size) = (window.device(), [picture.width as u32, picture.height as u32]);
        self.shortcut.iter_mut().for_each(|shortcut| shortcut.is_in_step = false);
        let fits = size.iter().all(|side| (1..=device.limits().max_texture_dimension_2d).contains(side));
        if !fits || !std::mem::take(&mut self.is_stale) {
            return;
        }
        self.picture.take_if(|(texture, _)| texture.size() != size);
        let (texture, _) = self.picture.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let texture = flat_texture(size, FORMAT).usage(usage).build(device);
            let (view, sampler) = (texture.view().build(), wgpu::SamplerBuilder::new().build(device));
            let bound = wgpu::BindGroupBuilder::new().texture_view(&view).sampler(&sampler);
            let bound = bound.build(device, &self.pipeline.get_bind_group_layout(0));
            (texture, bound)
        });
        let layout = wgpu::ImageDataLayout {
            offset: 0,
            bytes_per_row: Some(picture.stride as u32 * 4),
            rows_per_image: None,
        };
        window.queue().write_texture(
            texture.as_image_copy(),
            bytemuck::cast_slice(&picture.pixels),
            layout,
            texture.extent(),
        );
    }

    /// Begins a pass over the window and draws the picture.
    pub fn draw<'a>(
        &'a self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &'a wgpu::TextureViewHandle,
        at: Placement,
    ) -> wgpu::RenderPass<'a> {
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(SURROUND), store: true };
        let attachment = wgpu::RenderPassColorAttachment { view: target, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        if let Some((_, bound)) = &self.picture {
            pass.set_viewport(at.corner.x, at.corner.y, at.size.x, at.size.y, 0.0, 1.0);
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, bound, &[]);
            pass.draw(0..3, 0..1);
        }
        pass
    }
}
