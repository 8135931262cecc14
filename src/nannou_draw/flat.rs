//! Paints nannou's plain shapes with our own rasteriser, from the triangles that nannou cuts them into.
//!
//! The points of a path, a polygon or a mesh and the words of a text are private to nannou's renderer,
//! so those cannot be painted here.

use nannou::Draw;
use nannou::color::{LinSrgba, Srgba};
use nannou::draw::primitive::Primitive;
use nannou::draw::renderer::{GlyphCache, RenderContext, RenderPrimitive};
use nannou::draw::{Context, DrawCommand, Mesh, Theme};
use nannou::lyon::tessellation::{FillTessellator, StrokeTessellator};
use sketchcade_engine::raster::blend::{Blend, to_pixel};
use sketchcade_engine::raster::outline::add_polygon;
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::raster::scan;
use sketchcade_engine::{Vec2, rgba, vec2};
use std::fmt::{self, Write};

/// In nannou's coordinates.
pub struct Triangles {
    mesh: Mesh,
    /// Where in the mesh's indexes each shape ends.
    ends: Vec<usize>,
}

impl Triangles {
    /// `None` if only the graphics adapter can paint `commands`, which were drained from `draw`.
    pub fn of(draw: &Draw, commands: &[DrawCommand]) -> Option<Triangles> {
        if !commands.iter().all(is_plain) || has_background(draw) {
            return None;
        }
        let cache = nannou::text::GlyphCache::builder().dimensions(1, 1).multithread(false).build();
        let mut glyph_cache = GlyphCache { cache, pixel_buffer: Vec::new(), requires_upload: false };
        let (mut fill, mut stroke, theme) =
            (FillTessellator::new(), StrokeTessellator::new(), Theme::default());
        let (mut triangles, mut transform) =
            (Triangles { mesh: Mesh::default(), ends: Vec::new() }, Default::default());
        for command in commands {
            match command {
                DrawCommand::Context(context) => transform = context.transform,
                DrawCommand::Primitive(primitive) => {
                    let context = RenderContext {
                        transform: &transform,
                        intermediary_mesh: &Mesh::default(),
                        path_event_buffer: &[],
                        path_points_colored_buffer: &[],
                        path_points_textured_buffer: &[],
                        text_buffer: "",
                        theme: &theme,
                        glyph_cache: &mut glyph_cache,
                        fill_tessellator: &mut fill,
                        stroke_tessellator: &mut stroke,
                        output_attachment_size: Vec2::ONE,
                        output_attachment_scale_factor: 1.0,
                    };
                    primitive.clone().render_primitive(context, &mut triangles.mesh);
                    triangles.ends.push(triangles.mesh.indices().len());
                }
            }
        }
        // Depth needs the adapter's test for what is in front.
        let is_flat =
            triangles.mesh.points().iter().all(|at| at.z == 0.0 && at.x.abs() < 1e6 && at.y.abs() < 1e6);
        is_flat.then_some(triangles)
    }

    pub fn paint(&self, target: &mut Pixmap, density: f32) {
        let (points, colors) = (self.mesh.points(), self.mesh.colors());
        let centre = vec2(target.width as f32, target.height as f32) / 2.0;
        let to_pixels = |index: u32| centre + points[index as usize].truncate() * vec2(density, -density);
        let (mut start, mut edges) = (0, Vec::new());
        for &end in &self.ends {
            let shape: &[[u32; 3]] = self.mesh.indices()[start..end].as_chunks().0;
            // The fill is one outline and the stroke another, so no seam shows between their triangles.
            for part in shape.chunk_by(|a, b| colors[a[0] as usize] == colors[b[0] as usize]) {
                edges.clear();
                for triangle in part {
                    let [a, b, c] = triangle.map(to_pixels);
                    add_polygon(
                        &mut edges,
                        if (b - a).perp_dot(c - a) > 0.0 { [a, b, c] } else { [a, c, b] },
                    );
                }
                scan::fill(&mut target.whole(), &edges, pixel_of(colors[part[0][0] as usize]), Blend::Normal);
            }
            start = end;
        }
    }
}

fn is_plain(command: &DrawCommand) -> bool {
    use Primitive::{Arrow, Ellipse, Line, Quad, Rect, Tri};
    match command {
        DrawCommand::Context(context) => {
            *context == Context { transform: context.transform, ..Context::default() }
        }
        DrawCommand::Primitive(primitive) => {
            matches!(primitive, Arrow(_) | Ellipse(_) | Line(_) | Quad(_) | Rect(_) | Tri(_))
        }
    }
}

/// nannou tells of `draw.background()` only in its `Debug` text, near the start.
fn has_background(draw: &Draw) -> bool {
    struct Start(String);
    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let is_enough = self.0.ends_with("background_color: ");
            self.0 += text;
            if is_enough { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut start = Start(String::new());
    write!(start, "{draw:?}").is_ok() || !start.0.ends_with("None")
}

fn pixel_of(color: LinSrgba) -> u32 {
    let (red, green, blue, alpha) = Srgba::from_linear(color).into_components();
    let level = |share: f32| share * 255.0 + 0.5;
    to_pixel(rgba(level(red), level(green), level(blue), level(alpha)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn plain_shapes_are_painted_in_call_order_with_no_adapter_and_no_seams() {
        let mut canvas = Canvas::new(100, 100);
        canvas.background(BLACK);
        canvas.translate(50.0, 40.0);
        canvas.draw().ellipse().w_h(60.0, 40.0).color(GOLD).stroke(RED).stroke_weight(4.0);
        assert!((25..75).all(|x| canvas.get(x, 41) == GOLD));
        canvas.draw().rect().x_y(0.0, 45.0).w_h(10.0, 10.0).color(WHITE.with_alpha(128));
        canvas.draw().line().start(vec2(-50.0, -35.0)).end(vec2(50.0, -35.0)).weight(2.0).color(SKY);
        canvas.square(-5.0, -5.0, 10.0);
        let places = [(50, 59), (50, 85), (9, 5), (50, 40), (9, 90)];
        assert_eq!(places.map(|(x, y)| canvas.get(x, y)), [RED, gray(128), SKY, WHITE, BLACK]);
    }

    #[test]
    fn the_rest_is_left_to_the_adapter() {
        let is_flat = |add: fn(&Draw)| {
            let draw = Draw::new();
            draw.ellipse();
            add(&draw);
            Triangles::of(&draw, &draw.drain_commands().collect::<Vec<_>>()).is_some()
        };
        assert!(is_flat(|draw| draw.rotate(1.0).tri().finish()));
        assert!(!is_flat(|draw| _ = draw.background().color(RED)));
        assert!(!is_flat(|draw| draw.text("a").finish()));
        assert!(!is_flat(|draw| draw.rect().z(3.0).finish()));
        assert!(!is_flat(|draw| draw.color_blend(nannou::wgpu::blend::ADD).rect().finish()));
    }
}
