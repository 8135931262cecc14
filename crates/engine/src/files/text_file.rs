//! Text files among the assets.

use crate::runtime::failure::or_refuse;
use crate::system::assets;

/// The lines of a text file in the assets: Processing's `loadStrings`. It is read once, however often
/// this is called. A file that is missing or is not text stops the sketch with a message.
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// let lines = load_strings("examples/speeds.csv");
/// canvas.text(&lines[0], 20.0, 100.0);
/// ```
#[track_caller]
pub fn load_strings(name: &str) -> Vec<String> {
    load_text(name).lines().map(String::from).collect()
}

/// A whole text file in the assets, with `\n` between its lines. See [`load_strings`].
///
/// ```no_run
/// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// canvas.text(load_text("examples/speeds.csv"), 20.0, 70.0);
/// ```
#[track_caller]
pub fn load_text(name: &str) -> String {
    super::saving::warn_if_saved(name);
    or_refuse(assets::load_once(name, (), || {
        decode(&assets::read(name)?).ok_or_else(|| {
            format!("cannot load `{name}`: it is not UTF-8 text. Open it in an editor, and save it as UTF-8")
        })
    }))
}

/// Decodes UTF-8, or UTF-16 with its byte-order mark. No decoding library is used, because its tables would
/// double a web page's size.
fn decode(bytes: &[u8]) -> Option<String> {
    let from_pairs = |bytes: &[u8], join: fn([u8; 2]) -> u16| {
        char::decode_utf16(bytes.as_chunks().0.iter().copied().map(join)).collect::<Result<String, _>>().ok()
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => from_pairs(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => from_pairs(rest, u16::from_be_bytes)?,
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).ok()?.into(),
    };
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[test]
fn text_reads_the_same_however_an_editor_saved_it() {
    let marked = "\u{FEFF}é 蛇\r\n2";
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in ["é 蛇\n2".as_bytes(), "é 蛇\r2".as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(decode(bytes).unwrap(), "é 蛇\n2");
    }
    assert_eq!([decode(b"caf\xE9"), decode(b"a\0b\0")], [None, None]);
}
