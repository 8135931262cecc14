//! Turning a picture's file into its pixels.

use crate::basics::color::rgba;
use crate::raster::image::{Image, LARGEST_IMAGE};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use std::io::Cursor;

/// The content decides the format, and a photo is turned upright. An error continues "cannot load it:".
pub fn decode(bytes: &[u8]) -> Result<Image, String> {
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
    let pixels = picture.into_rgba8();
    Ok(Image::from_fn(pixels.width(), pixels.height(), |x, y| {
        let [red, green, blue, alpha] = pixels.get_pixel(x as u32, y as u32).0;
        rgba(red, green, blue, alpha)
    }))
}

fn damaged(cause: ImageError) -> String {
    match cause {
        ImageError::Limits(_) => format!("it is too large. A picture is 1 to {LARGEST_IMAGE} pixels a side"),
        _ => format!("it is damaged or cut short ({cause})"),
    }
}
