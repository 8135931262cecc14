//! Fonts, and the rows of glyphs that a text becomes.
//!
//! Text whose letters simply follow one another, such as Latin, is laid out by the `row` module in the same
//! way on every platform. Other text is shaped by a library on the desktop, and drawn by the browser on a web
//! page.

#[cfg(target_family = "wasm")]
pub mod browser;
mod built_in;
#[cfg(not(target_family = "wasm"))]
mod color_glyph;
pub(super) mod glyph;
mod kerning;
pub mod latin;
pub(super) mod row;
#[cfg(not(target_family = "wasm"))]
mod shaping;
#[cfg(not(target_family = "wasm"))]
mod system;

#[cfg(not(target_family = "wasm"))]
pub use system::{can_draw, system_font_with};

use kerning::Kerning;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId, OutlineBuilder, Rect, Tag};

/// A typeface, from [`load_font`](crate::load_font). `Font::default()` is the built-in Noto Sans.
#[derive(Clone, Copy)]
pub struct Font(&'static FontFile);

struct FontFile {
    face: Face<'static>,
    /// The index of this face in its file.
    #[cfg(not(target_family = "wasm"))]
    index: u32,
    kerning: Kerning,
    ascent: f32,
    descent: f32,
    is_pixel_font: bool,
    reader: Reader,
}

/// The functions that read glyphs from a face. They are pointers, so that a web page that loads no font needs
/// only the code for the built-in font's format.
#[derive(Clone, Copy)]
struct Reader {
    outline: fn(&Face, GlyphId, &mut dyn OutlineBuilder) -> Option<Rect>,
    advance: fn(&Face, GlyphId) -> Option<u16>,
}

const ANY_FONT: Reader = Reader {
    outline: |face, id, builder| face.outline_glyph(id, builder),
    advance: |face, id| face.glyph_hor_advance(id),
};

const PLAIN_TRUETYPE: Reader = Reader {
    outline: |face, id, builder| face.tables().glyf?.outline(id, builder),
    advance: |face, id| face.tables().hmtx?.advance(id),
};

const REGULAR_WEIGHT: f32 = 400.0;

impl Font {
    /// Parses a font file. The font is never freed.
    pub(crate) fn parse(bytes: &'static [u8], index: u32) -> Option<Font> {
        let mut face = Face::parse(bytes, index).ok()?;
        // A variable font's own default is often its thinnest weight.
        face.set_variation(Tag::from_bytes(b"wght"), REGULAR_WEIGHT);
        Font::of(face, index, ANY_FONT)
    }

    #[cfg_attr(target_family = "wasm", expect(unused_variables, reason = "a page has no system fonts"))]
    fn of(face: Face<'static>, index: u32, reader: Reader) -> Option<Font> {
        let tables = face.tables();
        let has_outlines = tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some();
        let has_pictures = tables.cbdt.is_some() || tables.sbix.is_some();
        if tables.cmap.is_none() || tables.hmtx.is_none() || !(has_outlines || has_pictures) {
            return None;
        }
        // As in Processing, the ascent and descent are measured from the letters d and p, which suit a layout
        // better than the font's own metrics.
        let em = f32::from(face.units_per_em());
        let path_of = |letter| glyph::trace(&face, reader, face.glyph_index(letter)?, 1.0);
        let ascent = path_of('d').map_or(0.76, |path| -path.bounds().top() / em);
        let descent = path_of('p').map_or(0.24, |path| path.bounds().bottom() / em);
        let round_letter = ['S', 's', '3'].into_iter().find_map(path_of);
        let is_pixel_font = round_letter.is_some_and(|path| glyph::is_made_of_squares(&path));
        let kerning = Kerning::of(&face);
        let file = FontFile {
            face,
            #[cfg(not(target_family = "wasm"))]
            index,
            kerning,
            ascent,
            descent,
            is_pixel_font,
            reader,
        };
        Some(Font(Box::leak(Box::new(file))))
    }

    /// Converts the font's units to a fraction of the text size.
    fn to_share(self, units: i32) -> f32 {
        units as f32 / f32::from(self.0.face.units_per_em())
    }

    /// True if even the font's round letters are made of squares.
    pub(super) fn is_pixel_font(self) -> bool {
        self.0.is_pixel_font
    }

    /// How far tall letters rise above the baseline, as a share of the text's size.
    pub(super) fn ascent(self) -> f32 {
        self.0.ascent
    }

    /// How far letters hang below the baseline, as a share of the text's size.
    pub(super) fn descent(self) -> f32 {
        self.0.descent
    }
}

impl Default for Font {
    fn default() -> Font {
        static BUILT_IN: LazyLock<Font> = LazyLock::new(|| {
            let face = Face::parse(built_in::bytes(), 0).ok();
            face.and_then(|face| Font::of(face, 0, PLAIN_TRUETYPE)).expect("the built-in font is whole")
        });
        *BUILT_IN
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Font) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Font {}

impl Hash for Font {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Font")
    }
}
