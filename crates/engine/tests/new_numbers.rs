//! A session that is given new live numbers shows what a new engine with those numbers shows.
//!
//! The numbers belong to the whole process, so this program holds a single test.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use sketchcade_engine::basics::input::Action;
use sketchcade_engine::files::saving::SavedFile;
use sketchcade_engine::game::sketch::{Program, begin};
use sketchcade_engine::prelude::*;
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::render::export::Piece;
use sketchcade_engine::runtime::live::live;
use sketchcade_engine::session::description::Description;
use sketchcade_engine::session::mirror::Mirror;
use sketchcade_engine::session::opening::Opening;
use sketchcade_engine::session::protocol::{Frame, Needs, Order, Report};
use sketchcade_engine::session::{Host, Session};
use std::cell::{Cell, RefCell};

/// The indices of the sketch's numbers.
const START: usize = 0;
const SPEED: usize = 1;
const SCALE_IN_BOTH: usize = 2;
const WATCHED: usize = 3;
const SIZE: usize = 4;
const WIPES: usize = 5;

thread_local! {
    static PROGRAM: Cell<Option<Program>> = const { Cell::new(None) };
    static UPDATES: Cell<u32> = const { Cell::new(0) };
}

fn scaled(length: f32) -> f32 {
    length * live(SCALE_IN_BOTH, 1.0f32)
}

fn program() -> &'static Program {
    begin(|_| vec2(live(START, 5.0), 9.0), |program| PROGRAM.set(Some(program)))
        .size(64, 48)
        .update(|game, ball| {
            UPDATES.set(UPDATES.get() + 1);
            *ball += game.direction() + vec2(live(SPEED, 1.0), scaled(game.random(0.0, 1.0)));
            *ball = vec2(ball.x.rem_euclid(64.0), ball.y.rem_euclid(48.0));
        })
        .view(|canvas, ball| {
            let wipes = live(WIPES, 1.0f32) < 3.0;
            canvas.background(NIGHT.with_alpha(if wipes { 255 } else { 5 }));
            canvas.circle(ball.x, ball.y, scaled(live(SIZE, 6.0)));
        })
        .watch(|watch, ball| watch.add("ball", &(*ball * live(WATCHED, 1.0f32))))
        .run();
    Box::leak(Box::new(Program { name: "test".into(), ..PROGRAM.take().unwrap() }))
}

#[derive(Default)]
struct Shell {
    mirror: RefCell<Mirror>,
    picture: RefCell<Vec<u8>>,
    notices: RefCell<Vec<String>>,
}

impl Host for Shell {
    fn report(&self, report: Report) {
        if let Some(Report::Notice(notice)) = self.mirror.borrow_mut().absorb(report) {
            self.notices.borrow_mut().push(notice.text);
        }
    }

    fn show(&self, picture: &Pixmap) {
        self.picture.replace(picture.to_rgb());
    }

    fn save_files(&self, _: Vec<SavedFile>) {}

    fn keep(&self, _: &str, _: Piece) {}

    fn has_time(&self) -> bool {
        true
    }
}

impl Shell {
    fn open(program: &'static Program, opening: Opening) -> (&'static Shell, Session) {
        let shell: &Shell = Box::leak(Box::default());
        shell.mirror.replace(Mirror::new(opening.clone()));
        shell.report(Report::Hello(Description::of(program)));
        let mut session = Session::open(program, opening, shell).unwrap();
        session.obey(Order::Ghosts(false));
        shell.frame(&mut session, 0);
        (shell, session)
    }

    fn frame(&self, session: &mut Session, beats: u32) {
        session.obey(Order::Frame(Frame { beats, density: 1.0, ..Frame::default() }));
        while self.mirror.borrow().status.needs == Needs::Time {
            session.obey(Order::Frame(Frame { density: 1.0, ..Frame::default() }));
        }
    }

    fn play(&self, session: &mut Session, rng: &mut impl Rng) {
        let key = *[Key::Left, Key::Up].choose(rng).unwrap();
        session.obey(Order::Freeze(false));
        session.obey(Order::Input([Action::Down, Action::Up].choose(rng).unwrap()(key)));
        for _ in 0..rng.gen_range(1..150) {
            self.frame(session, 1);
        }
        session.obey(Order::Freeze(true));
        if rng.gen_bool(0.3) {
            session.obey(Order::Seek(rng.gen_range(0..=session.run.tick())));
        }
        self.frame(session, 0);
    }
}

#[test]
fn new_numbers_show_as_in_a_new_engine_and_those_of_view_run_no_tick_again() {
    let program = program();
    let mut changes_of_size = 0;
    for seed in 0..30 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (shell, mut session) = Shell::open(program, Opening { seed: Some(seed), ..Opening::default() });
        let mut numbers: Vec<(usize, String)> = Vec::new();
        for _ in 0..12 {
            if rng.gen_bool(0.6) {
                shell.play(&mut session, rng);
            }
            let index = *[START, SPEED, SCALE_IN_BOTH, WATCHED, SIZE, SIZE, WIPES].choose(rng).unwrap();
            let was_changed = numbers.iter().any(|(other, _)| *other == index);
            numbers.retain(|(other, _)| *other != index);
            // Otherwise the number is back as it was compiled.
            if rng.gen_bool(0.8) {
                numbers.push((index, format!("{:.1}", rng.gen_range(1.0..4.0))));
            }
            session.obey(Order::Freeze(true));
            shell.frame(&mut session, 0);
            let opening = Opening { numbers: numbers.clone(), ..shell.mirror.borrow_mut().reopening() };
            UPDATES.set(0);
            session = session.reopen(opening).unwrap();
            shell.frame(&mut session, 0);
            if index == SIZE && was_changed && numbers.iter().all(|(other, _)| *other != WIPES) {
                assert_eq!(UPDATES.get(), 0, "seed {seed}");
                changes_of_size += 1;
            }

            // The new engine also compares each checksum in the replay, and gives a notice if one is wrong.
            let tick = session.run.tick();
            let replay = Some(("r".into(), shell.mirror.borrow().replay(tick).unwrap()));
            let opening = Opening { replay, at: Some(tick), numbers: numbers.clone(), ..Opening::default() };
            let (other, _) = Shell::open(program, opening);
            assert_eq!(other.notices.take(), [""; 0], "seed {seed}");
            assert!(other.picture == shell.picture, "seed {seed}");
        }
    }
    assert!(changes_of_size > 20);
}
