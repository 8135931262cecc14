use super::link::{Frame, Handover};
use super::pace::Pace;
use super::session::Session;
use crate::kit::input::Action;
use crate::kit::key::Key;
use crate::launch::options::Options;
use crate::tick::run::Run;
use crate::tick::sketch::Program;
use crate::tick::tests::{FAILS_AT, SPEED, fresh_run, program};
use crate::tick::tweak::Value;
use std::time::{Duration, Instant};

fn session_of(run: Run) -> Session {
    Session::new(run, Options { mute: true, ..Options::default() }).ok().unwrap()
}

fn play(session: &mut Session, sixtieths: u32) {
    session.freeze(false);
    session.play(sixtieths, &|| true);
}

#[test]
fn there_are_sixty_beats_a_second_on_any_screen_and_few_after_a_stall() {
    let start = Instant::now();
    for hertz in [30, 60, 75, 144] {
        let mut pace = Pace { next: start + Duration::from_millis(1) };
        assert_eq!(
            (1..=hertz * 10)
                .map(|frame| pace.beats(start + Duration::from_secs(1) * frame / hertz))
                .sum::<u32>(),
            600
        );
        assert_eq!([0, 1].map(|later| pace.beats(start + Duration::from_millis(60_000 + later))), [4, 0]);
    }
}

#[test]
fn time_runs_from_an_eighth_to_four_times_as_fast() {
    let mut session = session_of(fresh_run(1));
    for (speed, tick) in [(0.125, 2), (4.0, 66)] {
        session.speed = speed;
        (0..16).for_each(|_| play(&mut session, 1));
        assert_eq!(session.run.tick(), tick);
    }
}

#[test]
fn the_past_plays_again_until_a_control_is_touched() {
    let mut session = session_of(fresh_run(1));
    play(&mut session, 20);
    session.hands.add(Action::Down(Key::Left));
    play(&mut session, 20);
    session.hands.add(Action::Up(Key::Left));
    play(&mut session, 20);
    let end = session.run.world.checksum();
    session.seek(5);
    session.hands.add(Action::Move(crate::vec2(3.0, 3.0)));
    play(&mut session, 55);
    assert_eq!(session.run.world.checksum(), end);

    session.seek(30);
    session.hands.add(Action::Down(Key::Up));
    play(&mut session, 1);
    let game = &session.run.world.game;
    assert!(session.run.end == 31 && game.held(Key::Up) && !game.held(Key::Left));
}

#[test]
fn a_new_build_takes_over_the_run_and_says_where_it_differs() {
    let mut old = session_of(fresh_run(7));
    play(&mut old, 40);
    old.set_tweak(SPEED, Value::Number(2.0));
    old.hands.add(Action::Down(Key::Left));
    play(&mut old, 40);
    let handover = Handover::of(&old, Frame { place: None, size: (1, 1) });
    let resumed = |program: &'static Program| {
        let mut new = session_of(Run::new(program, handover.replay(program).unwrap()));
        handover.resume(&mut new);
        new
    };
    let same = resumed(program());
    assert!(same.run.world.checksum() == old.run.world.checksum() && !same.frozen);

    let stalls_at_25 = crate::sketch(|_| 0).update(|game, score| *score = u32::from(game.tick() >= 25));
    let changed = stalls_at_25.watch(|watch, score| watch.add("score", score)).program;
    let other = resumed(Box::leak(Box::new(Program { name: "drift".into(), ..changed })));
    assert!(other.frozen && other.run.tick() == 80);
    assert!(other.notices.all().any(|(message, _)| message.contains("from tick 25, first in `score`")));
}

#[test]
fn a_failure_names_its_tick_and_the_past_is_still_there() {
    let mut run = fresh_run(1);
    run.set(FAILS_AT, Value::Whole(70));
    run.seek(100);
    let failure = run.world.failure().unwrap().to_string();
    assert!(
        failure.starts_with("`update` panicked at tick 70, in src") && failure.ends_with("as asked"),
        "{failure}"
    );
    run.seek(69);
    run.set(FAILS_AT, Value::Whole(0));
    run.seek(100);
    assert_eq!((run.tick(), run.world.failure()), (100, None));
}
