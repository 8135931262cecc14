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

#[test]
fn a_format_that_only_a_browser_plays_is_named() {
    for (bytes, format) in [
        (&include_bytes!("blip.opus")[..], "an Opus"),
        (b"\0\0\0\x1CftypM4A \0\0\x02\0M4A isomiso2", "an M4A (MP4)"),
        (b"\x1A\x45\xDF\xA3\x9F\x42\x86\x81", "a WebM"),
    ] {
        let cause = decode_or_explain(bytes).unwrap_err();
        assert!(cause.starts_with(&format!("it is {format} file. Convert it")), "{cause}");
    }
    assert!(decode_or_explain(OGG).is_ok());
}

/// A fake device that plays for as long as the test holds the `Rc`.
struct Headphones(std::rc::Weak<()>);

impl Playing for Headphones {
    fn is_playing(&self) -> bool {
        self.0.upgrade().is_some()
    }
}

#[test]
fn headphones_that_go_in_later_or_again_are_found_and_get_no_old_sounds() {
    let mut output = Output::new();
    let start = Instant::now();
    let at = |seconds| start + std::time::Duration::from_secs(seconds);
    assert!(!output.reopen(at(0), |_| None));
    assert!(!output.reopen(at(1), |_| panic!("too soon")));
    for seconds in [2, 20] {
        output.send(Change::StopMusic);
        let plug = std::rc::Rc::new(());
        let mut heard = None;
        assert!(output.reopen(at(seconds), |changes| {
            heard = Some(changes);
            Some(Headphones(std::rc::Rc::downgrade(&plug)))
        }));
        assert!(!output.reopen(at(seconds + 9), |_| panic!("one is open")));
        output.send(Change::Hush);
        assert!(matches!(heard.unwrap().try_iter().collect::<Vec<_>>()[..], [Change::Hush]));
    }
}

/// A one-second clip that rises evenly from 0 to 1, so that a sample shows its own position.
fn ramp() -> Clip {
    (0..44_100).flat_map(|frame| [frame as f32 / 44_100.0; 2]).collect()
}

#[test]
fn music_loops_plays_on_through_slow_ticks_and_follows_a_jump() {
    let mut jukebox = Jukebox::default();
    let mut mixer = Mixer::default();
    let tune = Cue::File("tune".into());
    assert!(jukebox.needs(&tune) && !jukebox.needs(&tune));
    jukebox.store(tune, ramp());
    // The first sample of the next quarter of a second.
    let mut hear = |music: Option<(&str, u32, f32)>| {
        let music = music.map(|(name, ticks, volume)| Music { cue: Cue::File(name.into()), ticks, volume });
        jukebox.follow(music).into_iter().for_each(|change| mixer.apply(change));
        mixer.apply(Change::Hush);
        let mut out = [0.0; 22_050];
        mixer.fill(&mut out);
        out[0]
    };
    assert_eq!([30, 31, 31, 40].map(|ticks| hear(Some(("tune", ticks, 1.0)))), [0.5, 0.75, 0.0, 0.25]);
    assert_eq!(hear(Some(("tune", 41, 0.5))), 0.25);
    assert_eq!([15, 645].map(|ticks| hear(Some(("tune", ticks, 1.0)))), [0.25, 0.75]);
    assert_eq!([hear(None), hear(Some(("tune", 645, 1.0)))], [0.0, 0.75]);
    assert_eq!(hear(Some(("not yet decoded", 645, 1.0))), 0.0);
}

#[test]
fn sounds_lie_over_the_music_and_a_file_that_failed_is_silent() {
    let mut mixer = Mixer::default();
    let mut out = [9.0; 4];
    let blip = Clip::from([0.5, 1.0]);
    mixer.apply(Change::MusicVolume(1.0));
    mixer.apply(Change::StartMusic([0.25; 2].into(), 7));
    [blip.clone(), blip].into_iter().for_each(|clip| mixer.apply(Change::Play(clip, 1.0)));
    mixer.fill(&mut out);
    assert_eq!(out, [0.75, 1.0, 0.25, 0.25]);
    mixer.apply(Change::StartMusic(Clip::default(), 7));
    mixer.fill(&mut out);
    assert_eq!(out, [0.0; 4]);
    mixer.apply(Change::Play([0.5, 1.0].into(), 0.5));
    mixer.fill(&mut out);
    assert_eq!(out, [0.25, 0.5, 0.0, 0.0]);
}

#[test]
fn the_platformers_tune_is_just_sixteen_bars_so_that_it_loops_in_time() {
    let clip = decode(include_bytes!("../../../../assets/platformer/tune.flac")).unwrap();
    assert!((clip.len() / 2).abs_diff(16 * 8 * 9800) < 50, "{}", clip.len());
    assert!(clip.iter().any(|sample| *sample > 0.1));
}
