//! Paints nannou's shapes, paths, meshes and text with our own rasteriser.

use super::triangles::{ATLAS_SIDE, Triangles};
use nannou::color::{LinSrgba, Srgba};
use nannou::draw::Context;
use nannou::draw::renderer::VertexMode;
use sketchcade_engine::raster::blend::{Blend, to_pixel};
use sketchcade_engine::raster::brush::paint_rows;
use sketchcade_engine::raster::outline::{add_polygon, bounds};
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::raster::resample::Placing;
use sketchcade_engine::raster::scan;
use sketchcade_engine::raster::turned::Turned;
use sketchcade_engine::{Image, Vec2, WHITE, rgba};

/// Can our rasteriser paint this drawing? Gradients, textures, depth, scissors, blend modes and wire frames
/// need the graphics adapter.
pub fn can_paint(Triangles { calls, mesh, .. }: &Triangles) -> bool {
    let is_plain =
        |context: &Context| *context == Context { transform: context.transform, ..Context::default() };
    let has_one_color = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| mesh.colors()[index as usize]);
        a == b && b == c
    };
    calls.iter().all(|call| is_plain(&call.context) && call.mode != VertexMode::Texture)
        && mesh.points().iter().all(|at| at.z == 0.0 && at.x.abs() < 1e6 && at.y.abs() < 1e6)
        && mesh.indices().as_chunks().0.iter().all(has_one_color)
}

/// Paints the triangles. `letters` is the glyph atlas that the triangles of a text refer to.
pub fn paint(triangles: &Triangles, letters: &[u8], target: &mut Pixmap) {
    if let Some(color) = triangles.background {
        paint_rows(&mut target.pixels, pixel_of(color), Blend::Normal);
    }
    let mesh = &triangles.mesh;
    let places = triangles.places();
    let mut edges = Vec::new();
    let place = |index: u32| places[index as usize];
    let color = |index: u32| mesh.colors()[index as usize];
    for call in &triangles.calls {
        if let Some(oval) = &call.oval {
            oval.formula.paint(&mut target.whole(), pixel_of(oval.color), Blend::Normal);
            continue;
        }
        let indices = &mesh.indices()[call.indices.clone()];
        if call.mode == VertexMode::Text {
            for &[top_left, bottom_left, bottom_right, _, _, top_right] in indices.as_chunks().0 {
                let on_sheet = [top_left, bottom_right].map(|index| mesh.tex_coords()[index as usize]);
                let corners = [top_left, top_right, bottom_left, bottom_right].map(place);
                paint_letter(&cut_out(letters, on_sheet), corners, pixel_of(color(top_left)), target);
            }
            continue;
        }
        // Neighbouring triangles of one colour are filled as one outline, so that no seams show between them.
        for part in indices.as_chunks::<3>().0.chunk_by(|a, b| color(a[0]) == color(b[0])) {
            edges.clear();
            for triangle in part {
                let [a, b, c] = triangle.map(place);
                add_polygon(&mut edges, if (b - a).perp_dot(c - a) > 0.0 { [a, b, c] } else { [a, c, b] });
            }
            scan::fill(&mut target.whole(), &edges, pixel_of(color(part[0][0])), Blend::Normal);
        }
    }
}

fn cut_out(sheet: &[u8], corners: [Vec2; 2]) -> Image {
    let [near, far] = corners.map(|corner| (corner * ATLAS_SIDE as f32).round());
    let size = (far - near).max(Vec2::ONE);
    Image::from_fn(size.x, size.y, |x, y| {
        WHITE.with_alpha(sheet[(near.y + y) as usize * ATLAS_SIDE as usize + (near.x + x) as usize])
    })
}

fn paint_letter(letter: &Image, corners: [Vec2; 4], pixel: u32, target: &mut Pixmap) {
    let [low, high] = bounds(&corners);
    let [origin, right, below, _] = corners;
    let low = low.floor();
    let across = right - origin;
    let down = below - origin;
    if across.perp_dot(down) != 0.0 {
        let size = [(high.x - low.x).ceil() as usize, (high.y - low.y).ceil() as usize];
        let placing = Placing { origin: origin - low, across, down, size, is_smooth: true };
        Turned::new(letter, placing, [low.x as i32, low.y as i32]).paint(
            &mut target.whole(),
            pixel,
            Blend::Normal,
        );
    }
}

fn pixel_of(color: LinSrgba) -> u32 {
    let (red, green, blue, alpha) = Srgba::from_linear(color).into_components();
    let level = |share: f32| share * 255.0 + 0.5;
    to_pixel(rgba(level(red), level(green), level(blue), level(alpha)))
}
