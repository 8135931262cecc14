//! Paints the nannou drawings that our rasteriser cannot, by rendering on the graphics adapter and reading
//! the pixels back.

use super::triangles::{ATLAS_SIDE, Call, Triangles};
use crate::graphics::{NO_GRAPHICS, any_adapter, flat_texture, modest_device};
use futures::executor::block_on;
use nannou::color::{IntoLinSrgba, LinSrgba, Srgba};
use nannou::draw::{Context, Renderer, RendererBuilder, Scissor};
use nannou::glam::vec3;
use nannou::{Draw, wgpu};
use sketchcade_engine::raster::blend::{OPAQUE, over, to_pixel};
use sketchcade_engine::raster::outline::bounds;
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::runtime::failure::refuse;
use sketchcade_engine::{gray, rgba};
use std::cell::RefCell;
use std::sync::LazyLock;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const SAMPLES: u32 = 4;

/// The sides of the rendered part are rounded up to a multiple of this many pixels, so that textures can be
/// reused while a shape moves.
const PART_STEP: usize = 64;

struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// One renderer for the existing canvas and one for the new drawing, as a renderer drops the resources
    /// that its last pass did not use.
    renderers: [Renderer; 2],
    stage: Option<Stage>,
}

/// The textures to render into. `smooth` is multisampled, and is resolved into `picture`.
struct Stage {
    picture: wgpu::Texture,
    smooth: wgpu::TextureView,
}

thread_local! {
    // Never dropped: drivers crash when a device outlives the rest of its thread.
    static GPU: RefCell<Option<&'static mut Gpu>> = const { RefCell::new(None) };
}

/// Paints a drawing on `target`. `triangles` were drained from `draw`, which still holds their points and
/// text.
pub fn paint(draw: &Draw, triangles: Triangles, target: &mut Pixmap, density: f32) {
    // nannou would make the wrong kind of texture for a single row.
    let whole = [target.width, target.height.max(2)];
    let (corner, size) = part_drawn_on(&triangles, whole);
    let needs_canvas = triangles.calls.iter().any(|call| call.context.blend != Context::default().blend);
    let [right, down] =
        [0, 1].map(|axis| (triangles.centre[axis] - size[axis] as f32 / 2.0 - corner[axis] as f32) / density);
    // nannou's depth range equals the target's longer side, so z is scaled to suit the smaller part.
    let depth = size[0].max(size[1]) as f32 / whole[0].max(whole[1]) as f32;
    draw_again(&draw.x_y(right, -down).scale_axes(vec3(1.0, 1.0, depth)), triangles.calls);

    let mut part =
        Pixmap::from_fn(size[0], size[1], |x, y| target.get(corner[0] + x, corner[1] + y).unwrap_or(0));
    GPU.with_borrow_mut(|gpu| {
        gpu.get_or_insert_with(|| Box::leak(Box::new(Gpu::open()))).paint(
            draw,
            &mut part,
            density,
            needs_canvas,
        )
    });
    for (row, painted) in target.rows_mut().skip(corner[1]).zip(part.rows()) {
        row[corner[0]..][..size[0]].copy_from_slice(painted);
    }
}

/// The corner and the size of a part of the canvas that holds every triangle.
pub fn part_drawn_on(triangles: &Triangles, whole: [usize; 2]) -> ([usize; 2], [usize; 2]) {
    // A scissor is measured from the middle of the target, and a background covers it all, so both need the
    // whole canvas.
    let has_scissor = triangles.calls.iter().any(|call| call.context.scissor != Scissor::Full);
    if has_scissor || triangles.background.is_some() {
        return ([0, 0], whole);
    }
    let [low, high] =
        bounds(&Vec::from_iter(triangles.places().into_iter().chain(triangles.corners_of_ovals())));
    let [(left, width), (top, height)] = [0, 1].map(|axis| {
        let [start, end] = [low[axis] - 1.0, high[axis] + 2.0].map(|edge| (edge as usize).min(whole[axis]));
        let length = end.saturating_sub(start).max(1).next_multiple_of(PART_STEP).min(whole[axis]);
        (start.min(whole[axis] - length), length)
    });
    ([left, top], [width, height])
}

fn draw_again(root: &Draw, calls: Vec<Call>) {
    // nannou records a transform only when it differs from the last, even if that one was drained. This
    // invisible triangle makes the next transform differ.
    root.scale(0.0).tri();
    for Call { context, primitive, .. } in calls {
        let mut draw = root
            .transform(context.transform)
            .color_blend(context.blend.color)
            .alpha_blend(context.blend.alpha)
            .sampler(context.sampler);
        draw = match context.topology {
            wgpu::PrimitiveTopology::LineList => draw.line_mode(),
            wgpu::PrimitiveTopology::PointList => draw.point_mode(),
            _ => draw,
        };
        match context.scissor {
            Scissor::Full => drop(draw.a(primitive)),
            Scissor::Rect(rect) => drop(draw.scissor(rect).a(primitive)),
            Scissor::NoOverlap => {}
        }
    }
}

impl Gpu {
    fn open() -> Gpu {
        let opened = any_adapter()
            .and_then(|adapter| block_on(adapter.request_device(&modest_device(&adapter), None)).ok());
        let (device, queue) = opened.unwrap_or_else(|| {
            refuse(format!("a gradient, depth or a blend mode in `canvas.draw()` cannot work: {NO_GRAPHICS}"))
        });
        let renderer = || {
            RendererBuilder::new().glyph_cache_size([ATLAS_SIDE; 2]).build(
                &device,
                [PART_STEP as u32; 2],
                1.0,
                SAMPLES,
                FORMAT,
            )
        };
        Gpu { renderers: [renderer(), renderer()], device, queue, stage: None }
    }

    /// Uploading the canvas is most of the cost. So unless a blend mode `needs_canvas`, nannou draws on a
    /// transparent texture, which is then blended over the canvas.
    fn paint(&mut self, draw: &Draw, target: &mut Pixmap, density: f32, needs_canvas: bool) {
        let device = &self.device;
        let renderers = &mut self.renderers;
        let size = [target.width as u32, target.height as u32];
        self.stage.take_if(|stage| stage.picture.size() != size);
        let Stage { picture, smooth } = self.stage.get_or_insert_with(|| Stage::new(device, size));
        let mut encoder = device.create_command_encoder(&Default::default());
        let so_far = Draw::new();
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
        for (row, drawn) in target.rows_mut().zip(bytes.chunks_exact(row_bytes as usize)) {
            for (pixel, drawn) in row.iter_mut().zip(drawn.as_chunks().0) {
                if needs_canvas || *drawn != [0; 4] {
                    *pixel = over(from_adapter(*drawn, needs_canvas), *pixel);
                }
            }
        }
    }
}

/// Converts a rendered pixel to the canvas's format. The adapter premultiplies alpha in linear light, but the
/// canvas premultiplies the sRGB values.
fn from_adapter([red, green, blue, alpha]: [u8; 4], is_solid: bool) -> u32 {
    /// The channel's value before premultiplying, indexed by `alpha << 8 | stored value`.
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
    fn new(device: &wgpu::Device, size: [u32; 2]) -> Stage {
        use wgpu::TextureUsages as Use;
        let texture = || flat_texture(size, FORMAT);
        Stage {
            picture: texture()
                .usage(Use::RENDER_ATTACHMENT | Use::TEXTURE_BINDING | Use::COPY_SRC | Use::COPY_DST)
                .build(device),
            smooth: texture()
                .usage(Use::RENDER_ATTACHMENT)
                .sample_count(SAMPLES)
                .build(device)
                .view()
                .build(),
        }
    }
}
