//! A small sketch for the library's own tests, and the tests of moving about in time.

use super::replay::{Event, Replay};
use super::run::Run;
use crate::basics::input::Action;
use crate::game::sketch::Program;
use crate::game::tweak::Value;
use crate::prelude::*;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

tweaks! {
    speed: f32 = 1.0, 0.0..=9.0;
    wipes: bool = true;
    fails_at: u32 = 0;
}

pub const SPEED: usize = 0;
pub const WIPES: usize = 1;
pub const FAILS_AT: usize = 2;

/// A ball that drifts at random, is steered, and scores for each Space.
pub fn program() -> &'static Program {
    let built = sketch(|game| (game.random_point(), 0))
        .size(64, 48)
        .update(|game, (ball, score)| {
            assert!(game.tick() != fails_at(), "as asked");
            *ball += (game.direction() + vec2(game.random(-1.0, 1.0), 0.5)) * speed();
            *ball = vec2(ball.x.rem_euclid(64.0), ball.y.rem_euclid(48.0));
            *score += u32::from(game.pressed(Key::Space));
        })
        .view(|canvas, (ball, _)| {
            canvas.background(NIGHT.with_alpha(if wipes() { 255 } else { 5 }));
            let across = canvas.random(4.0, 8.0);
            canvas.circle(ball.x, ball.y, across);
        })
        .watch(|watch, (ball, score)| {
            watch.add("ball", ball);
            watch.add("score", score);
        });
    Box::leak(Box::new(Program { name: "drift".into(), ..built.program }))
}

pub fn fresh_run(seed: u64) -> Run {
    Run::new(program(), Replay { seed, ..Replay::default() }).rewindable()
}

/// Does one of the things that a person with the panel can do.
pub fn meddle(run: &mut Run, rng: &mut impl Rng) {
    let key = *[Key::Left, Key::Up, Key::Space].choose(rng).unwrap();
    match rng.gen_range(0..12) {
        0 | 1 => run.seek(rng.gen_range(0..=run.end)),
        2 => run.set(SPEED, Value::Number(rng.gen_range(0.0..9.0))),
        3 => run.set(WIPES, Value::Switch(rng.gen_bool(0.3))),
        4 if rng.gen_bool(0.3) => run.apply_tweaks_from_start(),
        5 => run.add_input(vec![[Action::Down, Action::Up, Action::Tap].choose(rng).unwrap()(key)]),
        6 | 7 => run.step(),
        _ => (0..rng.gen_range(1..90)).for_each(|_| run.step()),
    }
}

/// The same input and tweaks, read back from text and not yet played.
pub fn from_recording(run: &Run) -> Run {
    let program = run.world.program;
    Run::new(program, Replay::parse(&run.recording(run.tick()).to_text(program), program, 0).unwrap())
}

#[test]
fn rewinding_and_replaying_equals_never_having_rewound() {
    for seed in 0..25 {
        let (mut run, rng) = (fresh_run(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        for _ in 0..120 {
            meddle(&mut run, rng);
            let mut straight = from_recording(&run).rewindable();
            (0..run.tick()).for_each(|_| straight.step());
            assert_eq!(straight.world.checksum().unwrap(), run.world.checksum().unwrap(), "seed {seed}");
            assert_eq!(
                run.history.as_ref().unwrap().first_difference(&straight.history.unwrap().columns),
                None
            );
        }
    }
}

#[test]
fn a_tweak_in_the_past_keeps_the_recorded_input_and_a_key_drops_it() {
    let mut run = fresh_run(1);
    run.seek(50);
    run.add_input(vec![Action::Tap(Key::Space)]);
    run.seek(100);
    run.seek(10);
    run.set(SPEED, Value::Number(3.0));
    assert_eq!((run.end, run.events().len()), (100, 2));
    run.add_input(vec![Action::Tap(Key::Up)]);
    assert_eq!(
        (run.end, run.events()),
        (10, &[(11, Event::Set(SPEED, Value::Number(3.0))), (11, Event::Input(Action::Tap(Key::Up)))][..])
    );
}

#[test]
fn copies_are_few_and_near_every_tick_of_an_hour() {
    let mut copies = super::snapshots::Snapshots::new(112, 12);
    let token = std::rc::Rc::new(());
    (0..=216_000).for_each(|tick| copies.offer(tick, || token.clone()));
    assert!(std::rc::Rc::strong_count(&token) <= 125);
    assert!((0..=216_000).step_by(97).all(|tick| tick - copies.at_or_before(tick).unwrap().0 < 2048));
}

#[test]
fn an_empty_or_reversed_range_gives_its_low_end() {
    let mut game = Game::new(Vec2::ONE, 1);
    assert_eq!([game.random(3.0, 3.0), game.random(5.0, 1.0), game.random(2.0, f32::NAN)], [3.0, 5.0, 2.0]);
    assert_eq!((game.random_whole(4, -4), game.pick::<u8>(&[])), (4, None));
}
