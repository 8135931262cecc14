//! Puts the finished picture into the window.

use super::controls::Placement;
use crate::kit::maths::Vec2;
use crate::raster::pixmap::Pixmap;
use nannou::wgpu;
use nannou::window::Window;

/// Our pixels as they lie in memory. Not sRGB, so that nothing converts them on the way.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

const SURROUND: wgpu::Color = wgpu::Color { r: 0.03, g: 0.035, b: 0.05, a: 1.0 };

pub struct Screen {
    pipeline: wgpu::RenderPipeline,
    picture: Option<(wgpu::Texture, wgpu::BindGroup)>,
}

impl Screen {
    pub fn new(device: &wgpu::Device) -> Screen {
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
        Screen { pipeline, picture: None }
    }

    pub fn upload(&mut self, window: &Window, picture: &Pixmap) {
        let (device, size) = (window.device(), [picture.width as u32, picture.height as u32]);
        if size.iter().any(|side| !(1..=device.limits().max_texture_dimension_2d).contains(side)) {
            return;
        }
        self.picture.take_if(|(texture, _)| texture.size() != size);
        let (texture, _) = self.picture.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let texture = wgpu::TextureBuilder::new().size(size).format(FORMAT).usage(usage).build(device);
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

    /// Begins a pass over the window and draws the picture, `size` large before it is placed.
    pub fn draw<'a>(
        &'a self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &'a wgpu::TextureViewHandle,
        at: Placement,
        size: Vec2,
        room: Vec2,
    ) -> wgpu::RenderPass<'a> {
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(SURROUND), store: true };
        let attachment = wgpu::RenderPassColorAttachment { view: target, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        let shown = (size * at.zoom).round().min(room - at.corner);
        if let (Some((_, bound)), true) = (&self.picture, shown.min_element() >= 1.0) {
            pass.set_viewport(at.corner.x, at.corner.y, shown.x, shown.y, 0.0, 1.0);
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, bound, &[]);
            pass.draw(0..3, 0..1);
        }
        pass
    }
}
