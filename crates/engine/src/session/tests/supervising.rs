//! The supervisor, with real sessions for its engines and no window.

use super::any_orders::any_order;
use super::*;
use crate::runtime::calls::{Call, Purpose};
use crate::runtime::failure::{Cause, Function};
use crate::session::notice::AlertKind;
use crate::session::numbers::LiveFile;
use crate::session::opening::Edit;
use crate::session::supervisor::{Effect, EngineId, Event, Supervisor};
use crate::timeline::tests::SPEED;
use rand::prelude::*;
use std::collections::BTreeMap;

struct Rig {
    supervisor: Supervisor,
    engines: BTreeMap<EngineId, (&'static Listener, Option<Session>)>,
    started: u32,
}

/// A file with one live number. No test's sketch reads it, as all threads share the live numbers.
fn source(number: u32) -> Vec<LiveFile> {
    vec![LiveFile { name: "a.rs".into(), text: format!("f({number})"), first: 0, numbers: vec![2..3; 1] }]
}

fn edited(number: u32) -> Event {
    Event::Edited(vec![("a.rs".into(), format!("f({number})"))], Edit::Numbers)
}

impl Rig {
    fn new() -> Rig {
        let supervisor = Supervisor::new(Opening { seed: Some(7), ..Opening::default() }, true);
        let mut rig = Rig { supervisor, engines: BTreeMap::new(), started: 0 };
        rig.handle(Event::Built(0, source(1)));
        rig.settle();
        rig
    }

    fn handle(&mut self, event: Event) {
        for effect in self.supervisor.handle(event) {
            match effect {
                Effect::Start(id, _) => {
                    self.started += 1;
                    assert!(self.engines.insert(id, (Box::leak(Box::default()), None)).is_none());
                }
                Effect::Send(id, Order::Open(opening)) => {
                    let (listener, session) = self.engines.get_mut(&id).unwrap();
                    *session = Some(match session.take() {
                        Some(session) => session.reopen(*opening).unwrap(),
                        None => {
                            listener.report(Report::Hello(Description::of(program())));
                            Session::open(program(), *opening, *listener).unwrap()
                        }
                    });
                }
                Effect::Send(id, order) => self.engines.get_mut(&id).unwrap().1.as_mut().unwrap().obey(order),
                Effect::End(id) => assert!(self.engines.remove(&id).is_some()),
                Effect::Refuse(message) => panic!("{message}"),
                _ => {}
            }
        }
        assert!(self.engines.len() <= 2, "one engine, and one fallback during a trial");
    }

    fn listen(&mut self) {
        let waiting = |(id, (listener, _)): (&EngineId, &(&Listener, _))| {
            listener.reports.take().into_iter().map(|report| Event::Report(*id, report)).collect::<Vec<_>>()
        };
        let events: Vec<Event> = self.engines.iter().flat_map(waiting).collect();
        events.into_iter().for_each(|event| self.handle(event));
    }

    fn frame(&mut self, beats: u32) {
        self.listen();
        if self.supervisor.is_ready() {
            self.handle(Event::Order(Order::Frame(Frame { beats, density: 1.0, ..Frame::default() })));
        }
        self.listen();
    }

    fn settle(&mut self) {
        self.frame(0);
        while self.supervisor.engine().is_some() && self.supervisor.has_work() {
            self.frame(0);
        }
    }

    fn order(&mut self, order: Order) {
        self.handle(Event::Order(order));
        self.settle();
    }

    fn play(&mut self, beats: u32) {
        self.order(Order::Freeze(false));
        (0..beats).for_each(|_| self.frame(1));
    }

    fn status(&self) -> &Status {
        &self.supervisor.mirror.status
    }

    fn call(&self, function: Function, ticks_ahead: u32, purpose: Purpose) -> Call {
        Call { function, tick: self.status().tick + ticks_ahead, purpose }
    }

    fn crash(&mut self) {
        self.listen();
        if let Some(id) = self.supervisor.engine() {
            self.handle(Event::Ended(
                id,
                self.call(Function::Update, 1, Purpose::Present),
                Cause::StackOverflow,
            ));
        }
    }

    fn alerts(&self) -> Vec<AlertKind> {
        self.supervisor.alert().iter().map(|alert| alert.kind).collect()
    }
}

#[test]
fn after_any_events_one_engine_is_left_and_the_mirror_replays_its_game() {
    for seed in 0..30 {
        let (mut rig, rng) = (Rig::new(), &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed));
        for _ in 0..50 {
            match rng.gen_range(0..13) {
                0 => rig.crash(),
                1 => rig.handle(Event::Built(0, source(rng.gen_range(0..3)))),
                4 => rig.handle(edited(rng.gen_range(0..3))),
                2 => rig.handle(Event::BuiltAgain(1)),
                3 => rig.handle(Event::EndTrial),
                5 => rig.handle(Event::BuiltLiveCopy(2, source(rng.gen_range(0..3)))),
                _ => rig.handle(Event::Order(any_order(rng, rig.status().end))),
            }
            (0..*[1, 1, 2, 20].choose(rng).unwrap()).for_each(|_| rig.frame(1));
        }
        rig.order(Order::Freeze(true));
        assert_eq!((rig.engines.len(), rig.status().playback.unrepeatable_at), (1, None), "seed {seed}");
        let tick = rig.status().tick;
        let run = &mut rig.engines.values_mut().next().unwrap().1.as_mut().unwrap().run;
        let values = run.checksummer.values(&run.world).unwrap();
        let replay = Some(("r".into(), rig.supervisor.mirror.replay(tick).unwrap()));
        let opening = Opening { replay, at: Some(tick), ..Opening::default() };
        let mut again = Shell::with(program(), Mirror::new(opening), Reason::Rebuilt);
        assert_eq!((again.values(), again.notices()), (values, String::new()), "seed {seed}");
    }
}

#[test]
fn a_fresh_start_after_an_accident_keeps_the_sliders_and_can_be_undone_after_another() {
    let mut rig = Rig::new();
    rig.play(50);
    rig.order(Order::Set(SPEED, "5".into()));
    rig.crash();
    rig.order(Order::StartAfresh);
    rig.crash();
    rig.settle();
    assert_eq!((rig.status().tick, rig.status().undoable, &*rig.status().tweaks[SPEED]), (0, 1, "5"));
    rig.order(Order::Undo);
    assert_eq!((rig.status().tick, rig.status().undoable), (50, 0));
}

#[test]
fn an_endless_view_needs_one_stop_and_a_ghost_needs_none() {
    let mut rig = Rig::new();
    rig.play(9);
    let view = rig.call(Function::View, 0, Purpose::Present);
    rig.handle(Event::Running(Some((view, 1900))));
    assert_eq!(rig.alerts(), []);
    rig.handle(Event::Running(Some((view, 2000))));
    assert_eq!((rig.alerts(), rig.started), (vec![AlertKind::SlowCall], 1));
    rig.handle(Event::Stop);
    rig.handle(Event::Running(Some((Call { tick: 8, ..view }, 2000))));
    assert_eq!((rig.alerts(), rig.started), (vec![AlertKind::Failure], 3));

    let mut rig = Rig::new();
    rig.play(9);
    rig.handle(Event::Running(Some((rig.call(Function::Update, 30, Purpose::Ghost), 2000))));
    rig.settle();
    assert_eq!((rig.alerts(), rig.status().tick), (vec![AlertKind::FailureAhead], 9));
}

#[test]
fn it_gives_up_on_a_sketch_that_keeps_crashing_until_the_next_order() {
    let mut rig = Rig::new();
    (0..20).for_each(|_| rig.crash());
    assert_eq!((rig.started, rig.engines.len(), rig.alerts()), (6, 0, vec![AlertKind::Failure]));
    rig.order(Order::StartAfresh);
    assert_eq!((rig.engines.len(), rig.alerts()), (1, vec![]));
}

#[test]
fn new_numbers_need_no_new_engine_unless_an_optimised_build_has_taken_over() {
    let mut rig = Rig::new();
    rig.play(50);
    (2..9).for_each(|number| rig.handle(edited(number)));
    rig.settle();
    assert_eq!((rig.started, rig.status().tick), (1, 50));
    assert_eq!(rig.supervisor.mirror.numbers.changed(), [(0, "8".into())]);

    // A build that was begun before the last edit gets that edit's numbers too.
    rig.handle(Event::Built(1, source(5)));
    rig.handle(Event::BuiltAgain(2));
    rig.settle();
    assert_eq!((rig.started, rig.supervisor.mirror.numbers.changed()), (2, vec![(0, "8".into())]));

    rig.handle(Event::Built(3, source(8)));
    rig.settle();
    rig.handle(Event::BuiltAgain(4));
    rig.settle();
    rig.handle(edited(9));
    rig.settle();
    assert_eq!((rig.started, rig.status().tick), (5, 50));
}

#[test]
fn a_live_copy_waits_for_a_new_number_unless_one_came_while_it_was_built() {
    for (typed, engines) in [(1, 2), (4, 3)] {
        let mut rig = Rig::new();
        rig.play(50);
        rig.handle(Event::Built(1, Vec::new()));
        rig.handle(edited(typed));
        rig.handle(Event::BuiltLiveCopy(2, source(1)));
        rig.settle();
        assert_eq!(rig.started, engines);
        rig.handle(edited(7));
        rig.settle();
        let changed = rig.supervisor.mirror.numbers.changed();
        assert_eq!((rig.started, rig.status().tick, changed), (3, 50, vec![(0, "7".into())]));
    }
}
