//! Turning a picture's file into its pixels.

use super::plain_picture::to_image;
use crate::raster::image::{Image, LARGEST_IMAGE};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};
use std::io::Cursor;

/// Decodes a picture file. See [`to_rgba`].
pub fn decode(bytes: &[u8]) -> Result<Image, String> {
    to_rgba(bytes).map(|pixels| to_image(pixels.width(), pixels.height(), &pixels))
}

/// Decodes a picture file, and turns a photo upright. The format is detected from the content, not the name.
/// An error is worded to follow "cannot load it:".
pub fn to_rgba(bytes: &[u8]) -> Result<RgbaImage, String> {
    let reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|cause| cause.to_string())?;
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        return Err("whatever its name says, it is not a PNG, JPEG, WebP, GIF or BMP. \
            Open it in a picture editor, and export it as PNG"
            .into());
    }
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.min(height) == 0 || width.max(height) > LARGEST_IMAGE {
        return Err(format!(
            "it is {width} by {height}, and a picture is 1 to {LARGEST_IMAGE} pixels a side"
        ));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

fn damaged(cause: ImageError) -> String {
    match cause {
        ImageError::Limits(_) => format!("it is too large. A picture is 1 to {LARGEST_IMAGE} pixels a side"),
        _ => format!("it is damaged or cut short ({cause})"),
    }
}

/// The bytes of a PNG file, from pixels in rows with no gaps.
pub fn to_png(
    pixels: &[u8],
    [width, height]: [usize; 2],
    kind: image::ExtendedColorType,
) -> Result<Vec<u8>, String> {
    use image::ImageEncoder;
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Sub);
    encoder.write_image(pixels, width as u32, height as u32, kind).map_err(|cause| cause.to_string())?;
    Ok(file)
}

/// The bytes of a PNG file, from a picture with no transparency.
pub fn rgb_to_png(picture: &image::RgbImage) -> Result<Vec<u8>, String> {
    to_png(picture, [picture.width() as usize, picture.height() as usize], image::ExtendedColorType::Rgb8)
}
