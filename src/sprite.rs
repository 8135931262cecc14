//! Pictures that are typed as text, with a letter for each pixel.

use sketchcade::helping::{SPRITE_COLORS, Typo, excerpt, load_once, or_refuse_typo};
use sketchcade::prelude::*;

/// The most pixels across or down one frame.
const LONGEST_SIDE: usize = 256;

/// A picture with a row of pixels for each line of `text`. It stays sharp at any size, and it is made once,
/// however often this is called.
///
/// `.` is clear. `r`, `o`, `y`, `g`, `b` and `p` are red, orange, yellow, green, blue and purple, `s` is sand,
/// `w` is white and `k` is slate. A capital is darker. A line such as `x = #FF80C0` gives a letter a colour of
/// your own. A mistake stops the sketch with a message.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// const FACE: &str = "
///     .yyyy.
///     yKyyKy
///     yyyyyy
///     yrrrry
///     .yyyy.";
/// canvas.image_sized(&sprite(FACE), 90.0, 50.0, 120.0, 100.0);
/// ```
#[track_caller]
pub fn sprite(text: &str) -> Image {
    sprite_frames(text).frame(0)
}

/// As [`sprite()`], for frames that stand side by side, with spaces between them.
///
/// ```no_run
/// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
/// const BIRD: &str = "
///     b...b  .....
///     .bwb.  .bwb.
///     .....  b...b";
/// let bird = sprite_frames(BIRD).animation(&[0, 1], 15, canvas.tick());
/// canvas.image_sized(&bird, 75.0, 55.0, 150.0, 90.0);
/// ```
#[track_caller]
pub fn sprite_frames(text: &str) -> Sheet {
    // `view` asks for its sprites in every tick, so each text is read only the first time.
    or_refuse_typo(load_once(text, (), || parse(text)))
}

/// A line of pixels, and its number in the text.
struct Row<'a> {
    number: usize,
    line: &'a str,
    /// The letters of each frame.
    frames: Vec<Vec<char>>,
}

fn parse(text: &str) -> Result<Sheet, Typo> {
    let text = text.trim_start_matches('\u{FEFF}').trim();
    // Where a letter is here twice, the later colour counts.
    let mut colors = SPRITE_COLORS.to_vec();
    let mut rows = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let number = index + 1;
        if let Some((letter, code)) = line.split_once('=') {
            let Some(own) = own_color(letter.trim(), code.trim()) else {
                return Err(mistake(
                    text,
                    number,
                    line,
                    "should be one letter and its colour, as in `x = #FF80C0`",
                ));
            };
            colors.push(own);
        } else if !line.trim().is_empty() {
            let frames = line.split_whitespace().map(|frame| frame.chars().collect()).collect();
            rows.push(Row { number, line, frames });
        }
    }

    let Some(first) = rows.first() else {
        let message = "the sprite has no pixels. Type a letter for each, as in \"rgb\"";
        return Err(Typo::from(message.to_string()));
    };
    let width = first.frames[0].len();
    if width > LONGEST_SIDE || rows.len() > LONGEST_SIDE {
        let message =
            format!("a sprite is at most {LONGEST_SIDE} pixels a side, not {width} by {}", rows.len());
        return Err(Typo::from(message));
    }
    let mut frames = vec![Image::new(width, rows.len()).sharp(); first.frames.len()];
    for (y, row) in rows.iter().enumerate() {
        paint_row(&mut frames, y, row, &colors)
            .map_err(|problem| mistake(text, row.number, row.line, &problem))?;
    }
    Ok(Sheet::of(&frames))
}

fn paint_row(frames: &mut [Image], y: usize, row: &Row, colors: &[(char, Color)]) -> Result<(), String> {
    if row.frames.len() != frames.len() {
        return Err(format!(
            "is in {} part(s), and the first row is in {}. A space begins a new frame, and `.` is a clear pixel",
            row.frames.len(),
            frames.len()
        ));
    }
    for (frame, letters) in frames.iter_mut().zip(&row.frames) {
        if letters.len() != frame.columns() as usize {
            return Err(format!(
                "has `{}`, but each row of each frame must be {} wide, like the first. `.` is a clear pixel",
                excerpt(&String::from_iter(letters)),
                frame.columns()
            ));
        }
        for (x, &letter) in letters.iter().enumerate() {
            if let Some(&(_, color)) = colors.iter().rfind(|(known, _)| *known == letter) {
                frame.set(x, y, color);
            } else if letter != '.' {
                let known: String = colors.iter().map(|(known, _)| known).collect();
                return Err(format!(
                    "has {letter:?}, and the colours are {known:?} and '.'. A line `{letter} = #FF80C0` adds one"
                ));
            }
        }
    }
    Ok(())
}

/// Reads the two sides of `x = #FF80C0`.
fn own_color(letter: &str, code: &str) -> Option<(char, Color)> {
    let digits = code.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    Some((letter.parse().ok()?, hex(u32::from_str_radix(digits, 16).ok()?)))
}

fn mistake(text: &str, number: usize, line: &str, problem: &str) -> Typo {
    let message = format!("line {number} of the sprite, `{}`, {problem}", excerpt(line.trim()));
    Typo::new(text, number, message)
}
