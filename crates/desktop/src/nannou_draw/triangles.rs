//! Has nannou cut its drawing into triangles, as it would for a graphics adapter.

use super::buffers::Buffers;
use super::ovals::Oval;
use nannou::Draw;
use nannou::color::LinSrgba;
use nannou::draw::primitive::Primitive;
use nannou::draw::properties::spatial::orientation::{self, SetOrientation};
use nannou::draw::properties::spatial::position::SetPosition;
use nannou::draw::renderer::{GlyphCache, RenderContext, RenderPrimitive, VertexMode};
use nannou::draw::{Context, DrawCommand, Mesh, Theme};
use nannou::glam::{Mat4, vec3};
use nannou::lyon::tessellation::{FillTessellator, StrokeTessellator};
use sketchcade_engine::canvas::checksum::Checksum;
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::{Vec2, vec2};
use std::ops::Range;

/// The side, in pixels, of the atlas in which nannou caches its glyphs.
pub const ATLAS_SIDE: u32 = 2048;

/// The glyph cache and tessellators, which are reused from frame to frame.
pub struct Tools {
    pub letters: GlyphCache,
    fill: FillTessellator,
    stroke: StrokeTessellator,
    theme: Theme,
}

impl Default for Tools {
    fn default() -> Tools {
        let cache =
            nannou::text::GlyphCache::builder().dimensions(ATLAS_SIDE, ATLAS_SIDE).multithread(false).build();
        let pixel_buffer = vec![0; (ATLAS_SIDE * ATLAS_SIDE) as usize];
        Tools {
            letters: GlyphCache { cache, pixel_buffer, requires_upload: false },
            fill: FillTessellator::new(),
            stroke: StrokeTessellator::new(),
            theme: Theme::default(),
        }
    }
}

/// One call on a `Draw`.
pub struct Call {
    pub context: Context,
    pub primitive: Primitive,
    pub mode: VertexMode,
    /// This call's range in the mesh's indices.
    pub indices: Range<usize>,
    /// Set for a plain ellipse, which is painted from its formula and has no triangles.
    pub oval: Option<Oval>,
}

pub struct Triangles {
    pub background: Option<LinSrgba>,
    pub calls: Vec<Call>,
    /// In nannou's coordinates.
    pub mesh: Mesh,
    /// nannou's origin, in the target's pixels.
    pub centre: Vec2,
    density: f32,
}

impl Triangles {
    /// Takes the commands out of `draw`.
    pub fn of(draw: &Draw, target: &Pixmap, density: f32, tools: &mut Tools) -> Triangles {
        let commands: Vec<DrawCommand> = draw.drain_commands().collect();
        let buffers = Buffers::of(draw);
        let size = vec2(target.width as f32, target.height as f32);
        let mut mesh = Mesh::default();
        let mut calls = Vec::with_capacity(commands.len());
        let mut latest = Context::default();
        for command in commands {
            let (context, mut primitive) = match command {
                DrawCommand::Primitive(primitive) => upright(latest.clone(), primitive),
                DrawCommand::Context(context) => {
                    latest = context;
                    continue;
                }
            };
            let start = mesh.indices().len();
            if let Primitive::Ellipse(ellipse) = &mut primitive
                && let oval @ Some(_) = Oval::of(ellipse, &context.transform, size / 2.0, density)
            {
                calls.push(Call { context, primitive, mode: VertexMode::Color, indices: start..start, oval });
                continue;
            }
            let lent = RenderContext {
                transform: &context.transform,
                intermediary_mesh: &buffers.mesh,
                path_event_buffer: &buffers.path_events,
                path_points_colored_buffer: &buffers.colored_points,
                path_points_textured_buffer: &buffers.textured_points,
                text_buffer: &buffers.text,
                theme: &tools.theme,
                glyph_cache: &mut tools.letters,
                fill_tessellator: &mut tools.fill,
                stroke_tessellator: &mut tools.stroke,
                output_attachment_size: size / density,
                output_attachment_scale_factor: density,
            };
            let mode = primitive.clone().render_primitive(lent, &mut mesh).vertex_mode;
            calls.push(Call { context, primitive, mode, indices: start..mesh.indices().len(), oval: None });
        }
        Triangles { background: buffers.background, calls, mesh, centre: size / 2.0, density }
    }

    /// A checksum of the vertices and their colours. Text is left out, as its vertices depend on the pixel
    /// density. The density also decides whether an ellipse becomes triangles, so only an ellipse's position
    /// counts.
    pub fn checksum(&self) -> u32 {
        let mut checksum = Checksum::default();
        for call in self.calls.iter().filter(|call| call.mode != VertexMode::Text) {
            if let Primitive::Ellipse(ellipse) = &call.primitive {
                let place = SetPosition::properties(&mut ellipse.clone()).point;
                checksum.add([place.x, place.y]);
                continue;
            }
            // A corner of each triangle is enough to notice a change.
            for &index in self.mesh.indices()[call.indices.clone()].iter().step_by(3) {
                let point = self.mesh.points()[index as usize];
                let color = self.mesh.colors()[index as usize];
                checksum.add([
                    point.x,
                    point.y,
                    color.red + 2.0 * color.green + 4.0 * color.blue,
                    color.alpha,
                ]);
            }
        }
        checksum.whole()
    }

    /// The corners of a box around each oval, in the target's pixels.
    pub fn corners_of_ovals(&self) -> impl Iterator<Item = Vec2> {
        let formulas = self.calls.iter().filter_map(|call| Some(call.oval.as_ref()?.formula));
        formulas.flat_map(|oval| [oval.centre - oval.reach(), oval.centre + oval.reach()])
    }

    /// Where each point of the mesh lies, in the target's pixels.
    pub fn places(&self) -> Vec<Vec2> {
        let scale = vec2(self.density, -self.density);
        self.mesh.points().iter().map(|point| self.centre + point.truncate() * scale).collect()
    }
}

/// With y pointing down, nannou's text and textures would be upside down. This flips each about its own
/// position, unless the sketch has turned y up again.
fn upright(mut context: Context, mut primitive: Primitive) -> (Context, Primitive) {
    fn mirror(thing: &mut (impl SetPosition + SetOrientation)) {
        SetPosition::properties(thing).point.y *= -1.0;
        if let orientation::Properties::Axes(angles) = SetOrientation::properties(thing) {
            *angles *= vec3(-1.0, 1.0, -1.0);
        }
    }
    if context.transform.determinant() > 0.0 {
        return (context, primitive);
    }
    match &mut primitive {
        Primitive::Text(text) => mirror(text),
        Primitive::Texture(texture) => mirror(texture),
        _ => return (context, primitive),
    }
    context.transform *= Mat4::from_scale(vec3(1.0, -1.0, 1.0));
    (context, primitive)
}
