//! Writes down what is drawn as SVG, while the canvas paints it as usual.

use super::Canvas;
use super::modes::{Cap, Join};
use crate::basics::color::Color;
use crate::basics::maths::{Vec2, vec2};
use crate::raster::blend::{Blend, OPAQUE, to_color};
use crate::raster::image::Image;
use crate::raster::pixmap::Pixmap;
use glam::Affine2;
use tiny_skia_path::{Path, PathBuilder, PathVerb};

/// Stands in [`Svg::text`] for the address of each picture's PNG, in order. The host has the encoder.
pub const PICTURE_MARK: &str = "@picture@";

/// The elements since the last solid `background`.
#[derive(Default)]
pub struct Svg {
    elements: String,
    /// Each picture once, with its tint.
    pictures: Vec<(Image, u32)>,
    /// The pixels have been changed in a way that no element describes.
    is_behind: bool,
    /// Such pixels have taken the place of the elements before them.
    has_pixels: bool,
    has_subtracted: bool,
}

impl Svg {
    /// The whole file, for a canvas of this size.
    pub fn text(&self, [width, height]: [u32; 2]) -> String {
        let mut text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
            width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" stroke-miterlimit=\"10\">\n"
        );
        for (index, (picture, _)) in self.pictures.iter().enumerate() {
            let (width, height) = (picture.width(), picture.height());
            text += &format!(
                "<defs><image id=\"p{index}\" width=\"{width}\" height=\"{height}\" xlink:href=\"{PICTURE_MARK}\"/></defs>\n"
            );
        }
        text + &self.elements + "</svg>\n"
    }

    /// The pictures that the text has marks for.
    pub fn pictures(&self) -> impl Iterator<Item = Image> {
        self.pictures.iter().map(|(picture, tint)| tinted(picture, *tint))
    }

    /// A line for each part that could not become vectors. Each begins with its line break.
    pub fn remarks(&self) -> String {
        let mut remarks = String::new();
        if self.has_pixels {
            remarks += "\n`set`, `filter` and `draw()` work on pixels, so all that was drawn up to the last of \
                them is one picture in it.";
        }
        if self.pictures.len() > usize::from(self.has_pixels) {
            remarks += "\nPictures and layers stay pixels, which a plotter leaves out.";
        }
        if self.has_subtracted {
            remarks += "\nSVG has no `Blend::Subtract`, so it is written as `Difference`.";
        }
        remarks
    }

    /// Roughly how large the file will be.
    pub fn bytes(&self) -> usize {
        let pixels: usize = self.pictures.iter().map(|(picture, _)| picture.pixmap().pixels.len()).sum();
        self.elements.len() + 4 * pixels
    }

    fn add(&mut self, element: String, blend: Blend, more_style: &str) {
        self.has_subtracted |= blend == Blend::Subtract;
        let mode = match blend {
            Blend::Normal => "",
            Blend::Add => "mix-blend-mode:plus-lighter;",
            Blend::Multiply => "mix-blend-mode:multiply;",
            Blend::Screen => "mix-blend-mode:screen;",
            Blend::Lightest => "mix-blend-mode:lighten;",
            Blend::Darkest => "mix-blend-mode:darken;",
            Blend::Subtract | Blend::Difference => "mix-blend-mode:difference;",
        };
        self.elements += &element;
        if !mode.is_empty() || !more_style.is_empty() {
            self.elements += &format!(" style=\"{mode}{more_style}\"");
        }
        self.elements += "/>\n";
    }

    fn add_picture(&mut self, picture: &Image, tint: u32, place: Affine2, blend: Blend, is_smooth: bool) {
        let entry = (picture.clone(), tint);
        let index = self.pictures.iter().rposition(|other| *other == entry).unwrap_or(self.pictures.len());
        if index == self.pictures.len() {
            self.pictures.push(entry);
        }
        let element = format!("<use xlink:href=\"#p{index}\"{}", transform_attribute(place));
        self.add(element, blend, if is_smooth { "" } else { "image-rendering:pixelated" });
    }
}

impl Canvas {
    /// Records a path that `place` moves onto the canvas's pixels.
    #[cold]
    pub(super) fn record_path(
        &mut self,
        path: &Path,
        place: Affine2,
        fill: Option<u32>,
        stroke: Option<u32>,
    ) {
        if fill.is_none() && stroke.is_none() {
            return;
        }
        let (style, place) = (self.style, self.without_density(place));
        // A plotter does best with plain coordinates. Only a squashed stroke needs the transform kept.
        let is_plain = stroke.is_none() || self.transform.keeps_shape;
        let mut element =
            format!("<path d=\"{}\"", steps_of(path, if is_plain { place } else { Affine2::IDENTITY }));
        element += &paint_attributes("fill", fill);
        if stroke.is_some() {
            let weight = style.weight * if is_plain { place.matrix2.x_axis.length() } else { 1.0 };
            let cap = match style.cap {
                Cap::Round => "round",
                Cap::Square => "butt",
                Cap::Project => "square",
            };
            let join = match style.join {
                Join::Miter => "miter",
                Join::Bevel => "bevel",
                Join::Round => "round",
            };
            element += &paint_attributes("stroke", stroke);
            element += &format!(
                " stroke-width=\"{}\" stroke-linecap=\"{cap}\" stroke-linejoin=\"{join}\"",
                short(weight)
            );
        }
        if !is_plain {
            element += &transform_attribute(place);
        }
        if let Some(svg) = self.svg_up_to_date() {
            svg.add(element, style.blend, "");
        }
    }

    /// Records a filled polygon, whose corners are in the canvas's pixels.
    #[cold]
    pub(super) fn record_corners(&mut self, corners: [Vec2; 4], pixel: u32) {
        let mut path = PathBuilder::new();
        super::fill_stroke::trace_polygon(&mut path, &corners, true);
        if let Some(path) = path.finish() {
            self.record_path(&path, Affine2::IDENTITY, Some(pixel), None);
        }
    }

    #[cold]
    pub(super) fn record_picture(
        &mut self,
        picture: &Image,
        [near, far]: [Vec2; 2],
        place: Affine2,
        tint: u32,
        is_smooth: bool,
    ) {
        let fitted = Affine2::from_scale_angle_translation((far - near) / picture.size(), 0.0, near);
        let (place, blend) = (self.without_density(place) * fitted, self.style.blend);
        if let Some(svg) = self.svg_up_to_date() {
            svg.add_picture(picture, tint, place, blend, is_smooth);
        }
    }

    #[cold]
    pub(crate) fn record_background(&mut self, color: Color) {
        if color.alpha == 255 {
            self.svg = Some(Box::default());
        }
        let fill = paint_attributes("fill", Some(crate::raster::blend::to_pixel(color)));
        let element = format!("<rect width=\"{}\" height=\"{}\"{fill}", self.size.x, self.size.y);
        if let Some(svg) = self.svg_up_to_date() {
            svg.add(element, Blend::Normal, "");
        }
    }

    /// Call it when the pixels change in a way that no element describes.
    pub(super) fn record_pixels(&mut self) {
        if let Some(svg) = &mut self.svg {
            svg.is_behind = true;
        }
    }

    /// If the pixels have changed by themselves, the whole canvas so far becomes one picture.
    pub(crate) fn svg_up_to_date(&mut self) -> Option<&mut Svg> {
        if self.svg.as_ref()?.is_behind {
            let picture = self.painted_surface().picture.clone();
            let mut svg = Svg { has_pixels: true, ..Svg::default() };
            svg.add_picture(&picture, u32::MAX, self.without_density(Affine2::IDENTITY), Blend::Normal, true);
            self.svg = Some(Box::new(svg));
        }
        self.svg.as_deref_mut()
    }

    fn without_density(&self, place: Affine2) -> Affine2 {
        Affine2::from_scale(Vec2::splat(1.0 / self.density)) * place
    }
}

fn steps_of(path: &Path, place: Affine2) -> String {
    let mut points = path.points().iter().map(|point| place.transform_point2(vec2(point.x, point.y)));
    let mut steps = String::new();
    for verb in path.verbs() {
        let (letter, count) = match verb {
            PathVerb::Move => ('M', 1),
            PathVerb::Line => ('L', 1),
            PathVerb::Quad => ('Q', 2),
            PathVerb::Cubic => ('C', 3),
            PathVerb::Close => ('Z', 0),
        };
        steps.push(letter);
        for (index, point) in points.by_ref().take(count).enumerate() {
            steps += &format!("{}{} {}", if index == 0 { "" } else { " " }, short(point.x), short(point.y));
        }
    }
    steps
}

fn paint_attributes(name: &str, pixel: Option<u32>) -> String {
    let Some(pixel) = pixel else { return format!(" {name}=\"none\"") };
    let Color { red, green, blue, alpha } = to_color(pixel);
    let mut attributes = format!(" {name}=\"#{red:02x}{green:02x}{blue:02x}\"");
    if pixel < OPAQUE {
        attributes += &format!(" {name}-opacity=\"{}\"", short(f32::from(alpha) / 255.0));
    }
    attributes
}

fn transform_attribute(place: Affine2) -> String {
    let [a, b, c, d, x, y] = place.to_cols_array();
    format!(" transform=\"matrix({a} {b} {c} {d} {} {})\"", short(x), short(y))
}

fn short(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0
}

fn tinted(picture: &Image, tint: u32) -> Image {
    let (pixmap, shares) = (picture.pixmap(), tint.to_le_bytes());
    Image::from_pixmap(Pixmap::from_fn(pixmap.width, pixmap.height, |x, y| {
        let channels = pixmap.pixels[y * pixmap.stride + x].to_le_bytes();
        u32::from_le_bytes(
            [0, 1, 2, 3].map(|at| (u16::from(channels[at]) * u16::from(shares[at]) / 255) as u8),
        )
    }))
}
