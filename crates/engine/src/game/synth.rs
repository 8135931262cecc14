//! Makes the samples of the library's sounds, and of tones and tunes.

use super::effects::{Cue, Sound};
use super::tune::Tune;
use crate::basics::maths::{TAU, lerp, sin};
use crate::basics::noise;

/// In samples a second.
pub const SAMPLE_RATE: f32 = 44_100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    Bell,
    Buzz,
    Hiss,
}

/// A wave that slides from one pitch to another, in hertz, for some seconds.
struct Note(Wave, f32, f32, f32);

/// The samples of a cue, in one channel. A file has none here, as each shell decodes it.
pub fn samples_of(cue: &Cue) -> Vec<f32> {
    match cue {
        Cue::Sound(name) => sound(*name),
        Cue::Tone { centihertz, milliseconds } => {
            tone(*centihertz as f32 / 100.0, *milliseconds as f32 / 1000.0)
        }
        Cue::Tune(text) => tune(&Tune::parse(text).unwrap_or_default()),
        Cue::File(_) => Vec::new(),
    }
}

fn tune(tune: &Tune) -> Vec<f32> {
    let mut sum = vec![0.0; (tune.seconds * SAMPLE_RATE) as usize];
    for note in &tune.notes {
        let (hertz, seconds) = (note.hertz, note.seconds);
        let (sound, volume, hold) = match note.wave {
            Wave::Bell => (Note(Wave::Bell, hertz, hertz, seconds), 0.16, 2.0),
            Wave::Buzz => (Note(Wave::Buzz, hertz, hertz, seconds), 0.08, 4.0),
            // Noise needs to change faster than a note does, to be heard as high or low.
            Wave::Hiss => (Note(Wave::Hiss, hertz * 16.0, hertz * 4.0, seconds.min(0.12)), 0.14, 1.0),
        };
        let start = ((note.start * SAMPLE_RATE) as usize).min(sum.len());
        for (total, sample) in sum[start..].iter_mut().zip(samples(&sound, volume, hold)) {
            *total += sample;
        }
    }
    sum
}

fn sound(sound: Sound) -> Vec<f32> {
    use Wave::*;
    let tune = |wave, step: f32, last: f32, pitches: &[f32]| {
        let length = |index: usize| if index + 1 == pitches.len() { last } else { step };
        pitches.iter().enumerate().map(|(index, &pitch)| Note(wave, pitch, pitch, length(index))).collect()
    };
    let (volume, notes): (f32, Vec<Note>) = match sound {
        Sound::Shoot => (0.07, vec![Note(Buzz, 950.0, 240.0, 0.11)]),
        Sound::Hit => (0.25, vec![Note(Hiss, 6000.0, 500.0, 0.22)]),
        Sound::Coin => (0.22, tune(Bell, 0.06, 0.22, &[880.0, 1319.0])),
        Sound::Hurt => (0.22, vec![Note(Buzz, 210.0, 60.0, 0.35)]),
        Sound::Blip => (0.10, vec![Note(Bell, 620.0, 700.0, 0.04)]),
        Sound::Thud => (0.35, vec![Note(Bell, 170.0, 55.0, 0.13)]),
        Sound::Chime => (0.22, tune(Bell, 0.055, 0.25, &[587.0, 740.0, 880.0, 1175.0])),
        Sound::Win => (0.25, tune(Bell, 0.12, 0.7, &[523.0, 659.0, 784.0, 659.0, 784.0, 1047.0])),
        Sound::Lose => (0.16, tune(Buzz, 0.2, 0.7, &[330.0, 294.0, 247.0, 165.0])),
    };
    notes.iter().flat_map(|note| samples(note, volume, 1.0)).collect()
}

/// The samples of a steady note. It fades only at the end, so that its pitch is easy to hear.
fn tone(hertz: f32, seconds: f32) -> Vec<f32> {
    samples(&Note(Wave::Bell, hertz, hertz, seconds), 0.22, 6.0).collect()
}

/// The samples of a note. It fades in over 100 samples, to avoid a click, and fades out over the last `1 /
/// hold` of its length.
fn samples(
    &Note(wave, from, to, seconds): &Note,
    volume: f32,
    hold: f32,
) -> impl Iterator<Item = f32> + use<> {
    let count = (seconds * SAMPLE_RATE) as u32;
    let mut cycles = 0.0f64;
    (0..count).map(move |index| {
        let done = index as f32 / count as f32;
        cycles += f64::from(lerp(from, to, done) / SAMPLE_RATE);
        let angle = cycles.fract() as f32 * TAU;
        let level = match wave {
            Wave::Bell => 0.8 * sin(angle) + 0.2 * sin(2.0 * angle),
            Wave::Buzz => (3.0 * sin(angle)).clamp(-1.0, 1.0),
            Wave::Hiss => noise::hash(cycles as u32, 0, 0) * 2.0 - 1.0,
        };
        level * volume * (index as f32 / 100.0).min((1.0 - done) * hold).min(1.0)
    })
}
