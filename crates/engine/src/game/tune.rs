//! Tunes that are typed as note names.

use super::synth::Wave;
use crate::basics::maths::pow;
use crate::basics::suggest::excerpt;
use crate::runtime::typo::Typo;

const USUAL_TEMPO: f32 = 240.0;
/// In seconds, of all notes together, since each takes time to make.
const MOST_SOUND: f32 = 1200.0;
const LONGEST_SECONDS: f32 = 300.0;

/// A tune's notes. Several may sound at once.
#[derive(Default)]
pub struct Tune {
    pub notes: Vec<Note>,
    /// With any rests at its end.
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub wave: Wave,
    pub hertz: f32,
    /// In seconds from the start of the tune.
    pub start: f32,
    pub seconds: f32,
}

struct Reader {
    tune: Tune,
    wave: Wave,
    /// Steps a minute.
    tempo: f32,
    /// How many seconds the present voice has filled.
    now: f32,
    /// Where in the notes the last step's begin, which a `-` holds.
    last_step: usize,
}

impl Tune {
    /// Reads the text that [`Game::play_tune`](crate::Game::play_tune) describes.
    pub fn parse(text: &str) -> Result<Tune, Typo> {
        if [".wav", ".mp3", ".ogg", ".flac"].iter().any(|ending| text.ends_with(ending)) {
            return Err(format!("`{}` is no tune. `play_file` and `music` play a file", excerpt(text)).into());
        }
        let mut reader =
            Reader { tune: Tune::default(), wave: Wave::Bell, tempo: USUAL_TEMPO, now: 0.0, last_step: 0 };
        let text = text.trim_start_matches('\u{FEFF}').trim();
        for (number, line) in (1..).zip(text.lines()) {
            reader.line(line).map_err(|problem| {
                Typo::new(
                    text,
                    number,
                    format!("line {number} of the tune, `{}`, {problem}", excerpt(line.trim())),
                )
            })?;
        }
        let sound: f32 = reader.tune.notes.iter().map(|note| note.seconds).sum();
        if reader.tune.seconds > LONGEST_SECONDS || sound > MOST_SOUND {
            return Err(format!(
                "a tune lasts at most {LONGEST_SECONDS} seconds, with {MOST_SOUND} of notes in all"
            )
            .into());
        }
        Ok(reader.tune)
    }
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), String> {
        // The signs need no spaces around them, and bar lines and commas are only for the eye.
        let spaced =
            line.replace(['|', ','], " ").replace('-', " - ").replace('&', " & ").replace('.', " . ");
        let joined = spaced.split('+').map(str::trim).collect::<Vec<_>>().join("+");
        let mut words = joined.split_whitespace();
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "bell" => self.wave = Wave::Bell,
                "buzz" => self.wave = Wave::Buzz,
                "drum" => self.wave = Wave::Hiss,
                "tempo" => {
                    let tempo = words.next().and_then(|number| number.parse::<u16>().ok());
                    let tempo = tempo.filter(|tempo| (20..=6000).contains(tempo));
                    self.tempo = tempo.ok_or("needs 20 to 6000 steps a minute after `tempo`")?.into();
                }
                "&" => {
                    self.now = 0.0;
                    self.last_step = self.tune.notes.len();
                }
                "-" => self.hold(),
                "." => self.step(&[]),
                _ => self.step(&word.split('+').map(hertz_of).collect::<Result<Vec<f32>, String>>()?),
            }
        }
        Ok(())
    }

    fn step(&mut self, pitches: &[f32]) {
        self.last_step = self.tune.notes.len();
        for &hertz in pitches {
            self.tune.notes.push(Note { wave: self.wave, hertz, start: self.now, seconds: 0.0 });
        }
        self.hold();
    }

    fn hold(&mut self) {
        let seconds = 60.0 / self.tempo;
        for note in &mut self.tune.notes[self.last_step..] {
            note.seconds += seconds;
        }
        self.now += seconds;
        self.tune.seconds = self.tune.seconds.max(self.now);
    }
}

fn hertz_of(name: &str) -> Result<f32, String> {
    let semitones = semitones_above_a4(name).ok_or_else(|| {
        format!(
            "has `{}`, which is no note. A note is a letter from A to G, then perhaps # or b, then an octave \
            from 0 to 8, as in `C4 F#5 Bb3`. The other words are `tempo`, `bell`, `buzz` and `drum`",
            excerpt(name)
        )
    })?;
    Ok(440.0 * pow(2.0, semitones as f32 / 12.0))
}

fn semitones_above_a4(name: &str) -> Option<i32> {
    let mut signs = name.chars().peekable();
    let letter = signs.next().filter(char::is_ascii_alphabetic)?;
    // Each letter stands at its number of semitones above C.
    let above_c = "C.D.EF.G.A.B".find(letter.to_ascii_uppercase())? as i32;
    let shift = match signs.next_if(|sign| !sign.is_ascii_digit()) {
        None => 0,
        Some('#' | '♯') => 1,
        Some('b' | '♭') => -1,
        Some(_) => return None,
    };
    let octave = signs.next().map_or(Some(4), |digit| digit.to_digit(9))? as i32;
    signs.next().is_none().then_some((octave - 4) * 12 + above_c + shift - 9)
}

#[cfg(test)]
#[path = "tune_tests.rs"]
mod tests;
