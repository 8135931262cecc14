//! Turns the pieces of an export into the bytes of its file.

use crate::canvas::svg::{PICTURE_MARK, Svg};
use crate::files::saving::to_png;
use crate::render::export::{Paper, Piece};
use base64::prelude::*;
use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};

const INCHES_A_METRE: f32 = 39.37;

/// The encoder, and the file that it writes.
type Poster = (png::StreamWriter<'static, BufWriter<File>>, File);

/// A whole export.
pub struct Exported {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
    /// Notes for the user about this export. The text is empty, or begins with a line break.
    pub remarks: String,
}

/// Holds a poster's rows so far, compressed and on the disk.
#[derive(Default)]
pub struct Collector {
    poster: Option<Poster>,
}

impl Collector {
    /// Adds a piece, and returns the whole file if that piece was the last.
    pub fn add(&mut self, piece: Piece) -> Result<Option<Exported>, String> {
        self.try_to_add(piece).map_err(|cause| format!("cannot write the picture: {cause}"))
    }

    fn try_to_add(&mut self, piece: Piece) -> Result<Option<Exported>, Box<dyn Error>> {
        let is_last = piece.is_last();
        let (size, top, rows) = match piece {
            Piece::Svg(svg, size) => return Ok(Some(whole_svg(&svg, size))),
            Piece::Band { size, top, rows } => (size, top, rows),
        };
        let earlier = self.poster.take();
        let poster = if top == 0 { Some(begin_poster(size)?) } else { earlier };
        // With no poster, an earlier band has failed, and its error has been reported.
        let Some((mut writer, mut file)) = poster else { return Ok(None) };
        writer.write_all(&rows.pixmap().to_rgb())?;
        if !is_last {
            self.poster = Some((writer, file));
            return Ok(None);
        }
        writer.finish()?;
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(Some(Exported { extension: "png", bytes, remarks: String::new() }))
    }
}

fn begin_poster(size: [usize; 2]) -> Result<Poster, Box<dyn Error>> {
    let file = tempfile::tempfile()?;
    let mut encoder = png::Encoder::new(BufWriter::new(file.try_clone()?), size[0] as u32, size[1] as u32);
    let dots = (Paper::DPI as f32 * INCHES_A_METRE) as u32;
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: dots, yppu: dots, unit: png::Unit::Meter }));
    Ok((encoder.write_header()?.into_stream_writer_with_size(1 << 16)?, file))
}

fn whole_svg(svg: &Svg, size: [u32; 2]) -> Exported {
    let mut pictures = svg.pictures();
    let mut text = String::new();
    for part in svg.text(size).split(PICTURE_MARK) {
        text += part;
        if let Some(picture) = pictures.next() {
            text += "data:image/png;base64,";
            BASE64_STANDARD.encode_string(to_png(&picture), &mut text);
        }
    }
    Exported { extension: "svg", bytes: text.into(), remarks: svg.remarks() }
}
