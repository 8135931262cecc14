//! Paints any of nannou's drawing, by a trip to the graphics adapter and back.

use crate::graphics::{NO_GRAPHICS, any_adapter, flat_texture, modest_device};
use futures::executor::block_on;
use nannou::color::{IntoLinSrgba, LinSrgba, Srgba};
use nannou::draw::primitive::Primitive;
use nannou::draw::properties::spatial::orientation::{self, SetOrientation};
use nannou::draw::properties::spatial::position::SetPosition;
use nannou::draw::{Context, DrawCommand, Renderer, RendererBuilder, Scissor};
use nannou::glam::vec3;
use nannou::{Draw, wgpu};
use sketchcade_engine::basics::failure::refuse;
use sketchcade_engine::raster::blend::{Blend, Four, OPAQUE, to_pixel};
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::{gray, rgba};
use std::cell::RefCell;
use std::sync::LazyLock;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const SAMPLES: u32 = 4;

struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    stage: Option<Stage>,
}

/// All that depends on the canvas's size.
struct Stage {
    density: f32,
    picture: wgpu::Texture,
    smooth: wgpu::TextureView,
    /// One for the canvas so far and one for the sketch, as each drops what a pass did not use.
    renderers: [Renderer; 2],
}

thread_local! {
    // Never dropped: drivers crash when a device outlives the rest of its thread.
    static GPU: RefCell<Option<&'static mut Gpu>> = const { RefCell::new(None) };
}

/// `commands` are those that were drained from `draw`.
pub fn paint(draw: &Draw, commands: Vec<DrawCommand>, target: &mut Pixmap, density: f32) {
    GPU.with_borrow_mut(|gpu| {
        let gpu = gpu.get_or_insert_with(|| {
            let opened = any_adapter()
                .and_then(|adapter| block_on(adapter.request_device(&modest_device(&adapter), None)).ok());
            let (device, queue) =
                opened.unwrap_or_else(|| refuse(format!("`canvas.draw()` cannot work: {NO_GRAPHICS}")));
            Box::leak(Box::new(Gpu { device, queue, stage: None }))
        });
        let mixes = |command: &DrawCommand| matches!(command, DrawCommand::Context(context) if context.blend != Context::default().blend);
        let needs_canvas = commands.iter().any(mixes);
        turn_words_upright(draw, commands);
        gpu.paint(draw, target, density, needs_canvas);
    });
}

impl Gpu {
    /// Sending the canvas there is most of the cost. So unless a blend mode `needs_canvas`, nannou draws
    /// on a clear sheet, which is then laid over it.
    fn paint(&mut self, draw: &Draw, target: &mut Pixmap, density: f32, needs_canvas: bool) {
        let (device, size) = (&self.device, [target.width as u32, target.height as u32]);
        self.stage.take_if(|stage| stage.picture.size() != size || stage.density != density);
        let Stage { picture, smooth, renderers, .. } =
            self.stage.get_or_insert_with(|| Stage::new(device, size, density));
        let (mut encoder, so_far) = (device.create_command_encoder(&Default::default()), Draw::new());
        if needs_canvas {
            let bytes: Vec<u8> =
                target.rows().flatten().flat_map(|pixel| (pixel << 8 | 0xFF).to_be_bytes()).collect();
            picture.upload_data(device, &mut encoder, &bytes);
            so_far.texture(&*picture).w_h(size[0] as f32 / density, size[1] as f32 / density);
        } else {
            so_far.background().rgba(0.0, 0.0, 0.0, 0.0);
        }
        renderers[0].encode_render_pass(device, &mut encoder, &so_far, density, size, smooth, None);
        renderers[1].encode_render_pass(
            device,
            &mut encoder,
            draw,
            density,
            size,
            smooth,
            Some(&picture.view().build()),
        );

        let row_bytes = (size[0] * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (row_bytes * size[1]).into(),
            usage,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::ImageDataLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            picture.as_image_copy(),
            wgpu::ImageCopyBuffer { buffer: &buffer, layout },
            picture.extent(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.slice(..).map_async(wgpu::MapMode::Read, drop);
        device.poll(wgpu::Maintain::Wait);
        let bytes = buffer.slice(..).get_mapped_range();
        for (row, drawn) in
            target.pixels.chunks_exact_mut(target.stride).zip(bytes.chunks_exact(row_bytes as usize))
        {
            for (four, drawn) in row.as_chunks_mut().0.iter_mut().zip(drawn.as_chunks::<16>().0) {
                if needs_canvas || *drawn != [0; 16] {
                    let pixel = |index: usize| from_adapter(drawn.as_chunks().0[index], needs_canvas);
                    Four::new(std::array::from_fn(pixel)).paint_over(four, Blend::Normal);
                }
            }
        }
    }
}

/// The adapter multiplies a colour by its alpha in linear light, and the canvas as the values are.
fn from_adapter([red, green, blue, alpha]: [u8; 4], is_solid: bool) -> u32 {
    /// For each alpha and each stored level, the colour's own level.
    static LEVELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let level = |index: u32| {
            let light = gray(index & 255).into_lin_srgba().red * 255.0 / (index >> 8).max(1) as f32;
            (Srgba::from_linear(LinSrgba::new(light, 0.0, 0.0, 1.0)).red * 255.0 + 0.5) as u8
        };
        (0..1 << 16).map(level).collect()
    });
    if is_solid || alpha == 255 {
        return OPAQUE | u32::from_be_bytes([0, red, green, blue]);
    }
    let own = |level: u8| LEVELS[usize::from(alpha) << 8 | usize::from(level)];
    to_pixel(rgba(own(red), own(green), own(blue), alpha))
}

impl Stage {
    fn new(device: &wgpu::Device, size: [u32; 2], density: f32) -> Stage {
        use wgpu::TextureUsages as Use;
        let texture = || flat_texture(size, FORMAT);
        Stage {
            density,
            picture: texture()
                .usage(Use::RENDER_ATTACHMENT | Use::TEXTURE_BINDING | Use::COPY_SRC | Use::COPY_DST)
                .build(device),
            smooth: texture()
                .usage(Use::RENDER_ATTACHMENT)
                .sample_count(SAMPLES)
                .build(device)
                .view()
                .build(),
            renderers: [(); 2].map(|()| {
                RendererBuilder::new()
                    .glyph_cache_size([2048; 2])
                    .build(device, size, density, SAMPLES, FORMAT)
            }),
        }
    }
}

/// With y pointing down, nannou's text and textures would stand on their heads. This mirrors each
/// about its own place.
fn turn_words_upright(root: &Draw, commands: Vec<DrawCommand>) {
    fn mirror(thing: &mut (impl SetPosition + SetOrientation)) {
        SetPosition::properties(thing).point.y *= -1.0;
        if let orientation::Properties::Axes(angles) = SetOrientation::properties(thing) {
            *angles *= vec3(-1.0, 1.0, -1.0);
        }
    }
    let mut draw = root.clone();
    // nannou records a transform only when it differs from the last, even if that one was drained.
    root.scale(0.0).tri();
    for command in commands {
        match command {
            DrawCommand::Context(context) => {
                draw = root
                    .transform(context.transform)
                    .color_blend(context.blend.color)
                    .alpha_blend(context.blend.alpha)
                    .sampler(context.sampler);
                draw = match context.topology {
                    wgpu::PrimitiveTopology::LineList => draw.line_mode(),
                    wgpu::PrimitiveTopology::PointList => draw.point_mode(),
                    _ => draw,
                };
                if let Scissor::Rect(rect) = context.scissor {
                    draw = draw.scissor(rect);
                }
            }
            DrawCommand::Primitive(Primitive::Text(mut text)) => {
                mirror(&mut text);
                draw.scale_y(-1.0).a(text);
            }
            DrawCommand::Primitive(Primitive::Texture(mut texture)) => {
                mirror(&mut texture);
                draw.scale_y(-1.0).a(texture);
            }
            DrawCommand::Primitive(other) => drop(draw.a(other)),
        }
    }
}
