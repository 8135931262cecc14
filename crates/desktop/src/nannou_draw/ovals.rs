//! Plain ellipses, which our rasteriser paints from their formula. Cutting one into triangles takes nannou
//! twenty times as long.

use nannou::color::LinSrgba;
use nannou::draw::primitive::Ellipse;
use nannou::draw::primitive::polygon::SetPolygon;
use nannou::draw::properties::spatial::dimension::SetDimensions;
use nannou::glam::Mat4;
use sketchcade_engine::raster::formula::{Form, Formula};
use sketchcade_engine::{Vec2, vec2};
use std::fmt::{self, Write};

/// nannou's width and height for an ellipse that was given none.
const USUAL_SIDE: f32 = 100.0;

/// A filled ellipse, in the target's pixels.
pub struct Oval {
    pub formula: Formula,
    pub color: LinSrgba,
}

impl Oval {
    /// `None` if the ellipse has a stroke, a resolution or a slant, or is not flat at z = 0. `centre` is
    /// nannou's origin.
    pub fn of(ellipse: &mut Ellipse, transform: &Mat4, centre: Vec2, density: f32) -> Option<Oval> {
        let size = SetDimensions::properties(ellipse);
        let (width, height) = (size.x.unwrap_or(USUAL_SIDE), size.y.unwrap_or(USUAL_SIDE));
        let options = ellipse.polygon_options_mut();
        let color = options.color.filter(|_| !options.no_fill && options.stroke.is_none())?;
        let place = *transform * options.position.transform() * options.orientation.transform();
        let [across, down, origin] = [place.x_axis, place.y_axis, place.w_axis];
        let is_flat = [across.z, down.z, origin.z] == [0.0; 3] && origin.is_finite();
        let [across, down, origin] = [across, down, origin].map(|axis| vec2(axis.x, -axis.y) * density);
        let is_square = across.dot(down).abs() <= 0.001 * across.length() * down.length();
        let formula = Formula {
            form: Form::Oval,
            centre: centre + origin,
            direction: across / across.length(),
            radii: vec2(across.length() * width, down.length() * height).abs() / 2.0,
            weight: 0.0,
        };
        let is_near = formula.centre.abs().max_element() < 1e6;
        let is_plain = is_flat && is_square && is_near && formula.is_suitable() && !has_resolution(ellipse);
        is_plain.then_some(Oval { formula, color })
    }
}

/// nannou keeps an ellipse's resolution private, so it is read from the start of the `Debug` text.
fn has_resolution(ellipse: &mut Ellipse) -> bool {
    // The size is taken out meanwhile, so that its `Some` is not mistaken for a resolution.
    let size = std::mem::take(SetDimensions::properties(ellipse));
    let mut reader = UpToPolygon { has_value: false };
    let has_stopped = write!(reader, "{ellipse:?}").is_err();
    *SetDimensions::properties(ellipse) = size;
    reader.has_value || !has_stopped
}

struct UpToPolygon {
    has_value: bool,
}

impl Write for UpToPolygon {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.has_value |= piece == "Some";
        if piece == "polygon" { Err(fmt::Error) } else { Ok(()) }
    }
}
