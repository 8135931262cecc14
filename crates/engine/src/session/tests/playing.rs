use super::*;
use crate::session::pace::Pace;
use crate::timeline::tests::{FAILS_AT, SPEED};
use std::time::Duration;

#[test]
fn there_are_sixty_beats_a_second_on_any_screen_and_few_after_a_stall() {
    for hertz in [30, 60, 75, 144] {
        let mut pace = Pace { next: Duration::from_millis(1) };
        let beats: u32 =
            (1..=hertz * 10).map(|frame| pace.beats(Duration::from_secs(1) * frame / hertz)).sum();
        assert_eq!(beats, 600);
        assert_eq!([0, 1].map(|later| pace.beats(Duration::from_millis(60_000 + later))), [4, 0]);
    }
}

#[test]
fn after_a_stall_the_beats_fall_evenly_on_a_screens_frames() {
    for (hertz, frames_apart, beats_each) in [(30, 1, 2), (60, 1, 1), (120, 2, 1)] {
        let mut pace = Pace::default();
        for stall in 1..50 {
            // A page gives its times in whole microseconds.
            let time_of = |frame: u64| Duration::from_micros(stall * 10_000_007 + frame * 1_000_000 / hertz);
            assert_eq!(pace.beats(time_of(0)), 4);
            for frame in 1..120 {
                let expected = if frame % frames_apart == 0 { beats_each } else { 0 };
                assert_eq!(pace.beats(time_of(frame)), expected, "frame {frame} at {hertz} hertz");
            }
        }
    }
}

#[test]
fn time_runs_from_an_eighth_to_four_times_as_fast() {
    let mut shell = Shell::new(program());
    shell.order(Order::Speed(0.125));
    shell.play(16);
    assert_eq!(shell.status().tick, 2);
    shell.order(Order::Speed(4.0));
    shell.listener.looks.set(0);
    shell.frame(1);
    assert_eq!(shell.status().tick, 6);
}

#[test]
fn only_the_sketchs_own_input_drops_the_future_and_that_can_be_undone() {
    let mut shell = Shell::new(program());
    shell.play(20);
    shell.input(Action::Down(Key::Left));
    shell.play(20);
    shell.input(Action::Up(Key::Left));
    shell.play(20);
    let end = shell.values();
    shell.order(Order::Seek(5));
    shell.play(5);
    for action in
        [Action::Move(vec2(3.0, 3.0)), Action::Down(Key::Alt), Action::Down(Key::Mouse), Action::Wheel(1.0)]
    {
        shell.input(action);
    }
    shell.play(50);
    assert_eq!(shell.values(), end);

    shell.order(Order::Seek(30));
    shell.play(0);
    shell.input(Action::Down(Key::Up));
    shell.play(1);
    let game = &shell.session.run.world.game;
    assert!(shell.status().end == 31 && game.held(Key::Up) && !game.held(Key::Left));

    shell.order(Order::Undo);
    assert_eq!((shell.status().tick, shell.status().end), (30, 60));
    shell.order(Order::Seek(60));
    assert_eq!(shell.values(), end);
    assert!(shell.mirror.replay(60).unwrap().contains("41 up Left"));
}

#[test]
fn ghosts_follow_a_tweak_and_leave_no_trace() {
    let mut shell = Shell::new(program());
    shell.play(30);
    let (before, values) = (shell.picture(), shell.values());
    shell.order(Order::Freeze(true));
    let haunted = ["1", "2"].map(|speed| {
        shell.order(Order::Set(SPEED, speed.into()));
        shell.picture()
    });
    assert!(haunted[0] != before && haunted[0] != haunted[1]);
    shell.order(Order::Ghosts(false));
    assert!(shell.picture() == before && shell.values() == values && shell.status().end == 30);
    assert_eq!(shell.status().playback.unrepeatable_at, None);
}

#[test]
fn a_failure_names_its_tick_and_the_past_is_still_there() {
    let mut shell = Shell::new(program());
    shell.order(Order::Set(FAILS_AT, "70".into()));
    shell.play(20);
    shell.order(Order::Freeze(true));
    assert_eq!((shell.status().foreseen.as_ref().unwrap().tick, shell.status().tick), (70, 20));
    shell.play(80);
    let failure = shell.status().failure.as_ref().unwrap().to_string();
    assert!(
        failure.starts_with("`update` panicked at tick 70, in ") && failure.ends_with("as asked"),
        "{failure}"
    );
    assert_eq!((shell.status().tick, shell.status().playback.frozen), (69, true));
    shell.order(Order::Set(FAILS_AT, "0".into()));
    shell.play(31);
    assert_eq!((shell.status().tick, &shell.status().failure), (100, &None));
}

#[test]
fn each_game_is_judged_by_itself() {
    let mut shell = Shell::new(built(sketch_of_ticks().arcade(|score| *score)));
    shell.play(5);
    shell.order(Order::Freeze(true));
    shell.play(20);
    assert_eq!(shell.status().playback.best, Some(5), "a look at the ghosts is help");
    shell.input(Action::Down(Key::R));
    shell.play(11);
    assert_eq!(shell.status().playback.best, Some(10));
}

fn sketch_of_ticks() -> Sketch<u32> {
    sketch(|_| 0).size(8, 8).update(|_, ticks| *ticks += 1)
}

#[test]
fn starting_afresh_keeps_the_sliders() {
    let mut shell = Shell::new(program());
    shell.play(40);
    shell.order(Order::Set(SPEED, "3".into()));
    shell.order(Order::StartAfresh);
    assert_eq!((shell.status().end, &*shell.status().tweaks[SPEED]), (0, "3"));
    shell.order(Order::Set(SPEED, "30".into()));
    assert!(shell.status().rejected.as_ref().unwrap().1.contains("0 to 9"));
}

#[test]
fn a_second_of_play_is_a_second_of_music_at_any_frame_rate() {
    for rate in [5, 30, 60] {
        let mut shell = Shell::new(built(sketch(|game| game.music("a.ogg")).size(8, 8).frame_rate(rate)));
        while shell.status().tick < rate {
            shell.play(1);
        }
        assert_eq!(shell.status().music.as_ref().map(|music| music.ticks), Some(60));
    }
}

#[test]
fn music_follows_pause_mute_and_rewind() {
    let mut shell = Shell::new(built(sketch(|game| game.music("a.ogg")).size(8, 8).arcade(|_| 0)));
    let heard = |shell: &Shell| shell.status().music.as_ref().map(|music| music.ticks);
    shell.play(30);
    assert_eq!(heard(&shell), Some(30));
    shell.order(Order::Seek(10));
    assert_eq!(heard(&shell), None);
    shell.play(1);
    assert_eq!(heard(&shell), Some(11));
    for key in [Key::M, Key::Escape] {
        for is_heard in [false, true] {
            shell.input(Action::Down(key));
            shell.input(Action::Up(key));
            shell.play(1);
            assert_eq!(heard(&shell).is_some(), is_heard);
        }
    }
}

#[test]
fn a_step_that_is_ordered_during_a_seek_follows_it() {
    let mut shell = Shell::new(program());
    shell.play(50);
    shell.order(Order::Ghosts(false));
    shell.send(Order::Seek(20));
    shell.order(Order::Step);
    assert_eq!(shell.status().tick, 21);
}
