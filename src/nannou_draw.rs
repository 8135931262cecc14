//! nannou's own `Draw`, laid over the canvas by a trip to the graphics adapter and back.

use crate::graphics::{NO_GRAPHICS, any_adapter, flat_texture, modest_device};
use futures::executor::block_on;
use nannou::draw::primitive::Primitive;
use nannou::draw::properties::spatial::orientation::{self, SetOrientation};
use nannou::draw::properties::spatial::position::SetPosition;
use nannou::draw::{DrawCommand, Renderer, RendererBuilder, Scissor};
use nannou::glam::{Mat4, vec3};
use nannou::{Draw, wgpu};
use sketchcade_engine::basics::failure::refuse;
use sketchcade_engine::canvas::foreign::{self, ForeignDrawing};
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::{Canvas, Vec2, vec2};
use std::cell::RefCell;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const SAMPLES: u32 = 4;

/// An unbroken run of calls on nannou's `Draw`.
#[derive(Default)]
struct Layer {
    root: Draw,
    placed: Draw,
}

impl ForeignDrawing for Layer {
    fn paint(&self, target: &mut Pixmap, density: f32) {
        paint(&self.root, target, density);
    }
}

/// Gives a [`Canvas`] its `draw` method.
pub trait NannouDraw {
    /// nannou's `Draw`, in the canvas's coordinates and under its transform, drawn in call order.
    ///
    /// It needs a graphics adapter, and each change from it back to the canvas's own calls copies
    /// the whole canvas twice, so keep its calls together.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*;
    /// # let mut canvas = Canvas::new(100, 100);
    /// canvas.draw().arrow().start(vec2(10.0, 10.0)).end(vec2(90.0, 50.0)).weight(4.0);
    /// ```
    fn draw(&mut self) -> &Draw;
}

impl NannouDraw for Canvas {
    fn draw(&mut self) -> &Draw {
        let [across, down, origin] = foreign::transform(self);
        let to_nannou = |vector: Vec2, w: f32| (vector * vec2(1.0, -1.0)).extend(0.0).extend(w);
        let place = Mat4::from_cols(
            to_nannou(across, 0.0),
            to_nannou(down, 0.0),
            Mat4::IDENTITY.z_axis,
            to_nannou(origin - vec2(self.width(), self.height()) / 2.0, 1.0),
        );
        let layer = foreign::latest::<Layer>(self);
        layer.placed = layer.root.transform(place);
        &layer.placed
    }
}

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

fn paint(draw: &Draw, target: &mut Pixmap, density: f32) {
    GPU.with_borrow_mut(|gpu| {
        let gpu = gpu.get_or_insert_with(|| {
            let opened = any_adapter()
                .and_then(|adapter| block_on(adapter.request_device(&modest_device(&adapter), None)).ok());
            let (device, queue) =
                opened.unwrap_or_else(|| refuse(format!("`canvas.draw()` cannot work: {NO_GRAPHICS}")));
            Box::leak(Box::new(Gpu { device, queue, stage: None }))
        });
        turn_words_upright(draw);
        gpu.paint(draw, target, density);
    });
}

impl Gpu {
    fn paint(&mut self, draw: &Draw, target: &mut Pixmap, density: f32) {
        let (device, size) = (&self.device, [target.width as u32, target.height as u32]);
        self.stage.take_if(|stage| stage.picture.size() != size || stage.density != density);
        let Stage { picture, smooth, renderers, .. } =
            self.stage.get_or_insert_with(|| Stage::new(device, size, density));
        let to_bytes = |pixel: &u32| (pixel << 8 | 0xFF).to_be_bytes();
        let mut encoder = device.create_command_encoder(&Default::default());
        picture.upload_data(
            device,
            &mut encoder,
            &target.rows().flatten().flat_map(to_bytes).collect::<Vec<u8>>(),
        );

        let so_far = Draw::new();
        so_far.texture(&*picture).w_h(size[0] as f32 / density, size[1] as f32 / density);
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
        let pixels: &[[u8; 4]] = bytes.as_chunks().0;
        *target = Pixmap::from_fn(target.width, target.height, |x, y| {
            u32::from_be_bytes(pixels[y * row_bytes as usize / 4 + x]).rotate_right(8)
        });
    }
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
fn turn_words_upright(root: &Draw) {
    fn mirror(thing: &mut (impl SetPosition + SetOrientation)) {
        SetPosition::properties(thing).point.y *= -1.0;
        if let orientation::Properties::Axes(angles) = SetOrientation::properties(thing) {
            *angles *= vec3(-1.0, 1.0, -1.0);
        }
    }
    let (mut draw, commands) = (root.clone(), root.drain_commands());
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
