use super::*;

/// 440 hertz, in one channel at 8000 samples a second.
const OGG: &[u8] = include_bytes!("half_second_of_a.ogg");

#[test]
fn ogg_vorbis_is_decoded_to_stereo_at_its_own_pitch_and_length() {
    let clip = decode(OGG).unwrap();
    let left: Vec<f32> = clip.iter().copied().step_by(2).collect();
    let waves = left.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!(left.len().abs_diff(22_050) < 50 && waves.abs_diff(220) < 4, "{} {waves}", left.len());
}

#[test]
fn a_file_that_is_no_sound_is_refused() {
    for bytes in [&b""[..], b"no sound", &OGG[..100]] {
        assert!(decode(bytes).is_err());
    }
}
