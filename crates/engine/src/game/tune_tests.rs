use super::*;
use crate::game::effects::Cue;
use crate::game::synth::{SAMPLE_RATE, samples_of};

fn notes(text: &str) -> Vec<(u32, f32, f32)> {
    Tune::parse(text)
        .unwrap()
        .notes
        .iter()
        .map(|note| (note.hertz.round() as u32, note.start, note.seconds))
        .collect()
}

#[test]
fn notes_have_their_pitch_and_are_held_and_rested() {
    assert_eq!(notes("A4 C5 - . F#3"), [(440, 0.0, 0.25), (523, 0.25, 0.5), (185, 1.0, 0.25)]);
    assert_eq!(notes("tempo 60 C + E & buzz . - Bb2"), [(262, 0.0, 1.0), (330, 0.0, 1.0), (117, 2.0, 1.0)]);
}

#[test]
fn a_tune_is_the_same_however_it_is_typed() {
    for text in ["\u{FEFF}c4 | bb4--\r\n. e", "C, A#--.\tE4", "\n  C4 B♭4 - -\n\n  . Fb4\n"] {
        assert_eq!(notes(text), notes("C4 Bb4 - - . E4"), "{text}");
    }
}

#[test]
fn a_mistake_names_its_line() {
    for word in ["H4", "C9", "C44", "C4#", "CDE", "C+", "4", "é"] {
        let problem = Tune::parse(&format!("\n  C4 D4\n  E4 {word}")).err().unwrap().message;
        assert!(problem.starts_with(&format!("line 2 of the tune, `E4 {word}`, has `")), "{problem}");
    }
    assert!(Tune::parse("tempo 0 C").err().unwrap().message.contains("steps a minute"));
    assert!(Tune::parse(&"C - ".repeat(1000)).err().unwrap().message.contains("at most 300 seconds"));
}

#[test]
fn a_tune_sounds_at_its_pitch_and_keeps_its_last_rest_so_that_it_loops_in_time() {
    let samples = samples_of(&Cue::Tune("tempo 60 A4 .".into()));
    assert_eq!(samples.len(), 2 * SAMPLE_RATE as usize);
    let waves = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!(waves.abs_diff(440) < 3, "{waves}");
    assert!(samples[44_100..].iter().all(|sample| *sample == 0.0));
}
