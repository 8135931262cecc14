//! The outlines of letters: from the built-in Noto Sans, or else from the system's fonts.

use ab_glyph::{Font, FontRef, OutlineCurve, Point};
use fontdb::{Database, FaceInfo, ID, Style, Weight};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;
use tiny_skia_path::{Path, PathBuilder};

/// A letter at size 1, with y down and its baseline at 0.
#[derive(Default)]
pub struct Glyph {
    pub advance: f32,
    pub path: Option<Path>,
}

/// Read only when a letter needs it, with the plainest faces first.
static SYSTEM: LazyLock<(Database, Vec<ID>)> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let mut faces: Vec<&FaceInfo> = fonts.faces().collect();
    faces.sort_by_key(|face| {
        let name = face.post_script_name.as_str();
        let is_one_of = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        let is_simplified_chinese = is_one_of(&["SansCJKsc", "SansSC", "PingFangSC", "YaHei", "Hei"]);
        let is_plain = face.style == Style::Normal && face.weight == Weight::NORMAL && !face.monospaced;
        (name.contains("LastResort"), !is_plain, !is_simplified_chinese, !is_one_of(&["Sans"]), name)
    });
    let order = faces.iter().map(|face| face.id).collect();
    (fonts, order)
});

thread_local! {
    static GLYPHS: RefCell<FxHashMap<char, Rc<Glyph>>> = RefCell::default();
}

pub fn glyph(letter: char) -> Rc<Glyph> {
    GLYPHS.with_borrow_mut(|glyphs| glyphs.entry(letter).or_insert_with(|| Rc::new(load(letter))).clone())
}

/// Does any font here have this letter?
pub fn can_draw(letter: char) -> bool {
    from_font(notosans::REGULAR_TTF, 0, letter).is_some() || from_system(letter, |_, _, _| ()).is_some()
}

/// The file's bytes, and the face's index in it, of the system's font for this letter.
pub fn system_font_with(letter: char) -> Option<(Vec<u8>, u32)> {
    from_system(letter, |_, bytes, index| (bytes.to_vec(), index))
}

fn load(letter: char) -> Glyph {
    match letter {
        '\t' => load(' '),
        _ if letter.is_control() => Glyph::default(),
        _ => from_font(notosans::REGULAR_TTF, 0, letter)
            .or_else(|| from_system(letter, |glyph, _, _| glyph))
            .unwrap_or_else(|| {
                let message =
                    format!("no font here has `{letter}`; install one that does, such as Noto Sans CJK");
                crate::basics::warnings::warn_once(&message, || message.clone());
                from_font(notosans::REGULAR_TTF, 0, char::REPLACEMENT_CHARACTER).unwrap_or_default()
            }),
    }
}

fn from_system<T>(letter: char, take: impl Fn(Glyph, &[u8], u32) -> T) -> Option<T> {
    let (fonts, order) = &*SYSTEM;
    let read = |bytes: &[u8], index| Some(take(from_font(bytes, index, letter)?, bytes, index));
    order.iter().find_map(|&face| fonts.with_face_data(face, read)?)
}

fn from_font(bytes: &[u8], index: u32, letter: char) -> Option<Glyph> {
    let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
    let id = Some(font.glyph_id(letter)).filter(|id| id.0 != 0)?;
    let em = font.units_per_em()?;
    let curves = font.outline(id).map(|outline| outline.curves).unwrap_or_default();
    let xy = |point: Point| (point.x / em, -point.y / em);
    let (mut path, mut pen) = (PathBuilder::new(), None);
    for curve in curves {
        // The builder takes every curve as a cubic, of which a line and a parabola are cases.
        let towards = |from: Point, to: Point| {
            ab_glyph::point(from.x + (to.x - from.x) / 1.5, from.y + (to.y - from.y) / 1.5)
        };
        let [a, b, c, d] = match curve {
            OutlineCurve::Line(from, to) => [from, towards(to, from), towards(from, to), to],
            OutlineCurve::Quad(from, pull, to) => [from, towards(from, pull), towards(to, pull), to],
            OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d],
        }
        .map(xy);
        if pen != Some(a) {
            path.move_to(a.0, a.1);
        }
        path.cubic_to(b.0, b.1, c.0, c.1, d.0, d.1);
        pen = Some(d);
    }
    let glyph = Glyph { advance: font.h_advance_unscaled(id) / em, path: path.finish() };
    // A font of coloured pictures has the letter but no outline for it.
    (glyph.path.is_some() || letter.is_whitespace() || glyph.advance == 0.0).then_some(glyph)
}
