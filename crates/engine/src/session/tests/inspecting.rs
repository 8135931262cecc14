use super::*;
use crate::runtime::advice::Place;
use crate::runtime::tested::note_tested;
use crate::session::protocol::{Inspect, Landmark, SeedChoice};

#[derive(Clone, Copy, PartialEq, Debug)]
enum Look {
    Dots,
    Lines,
}

tweaks! {
    sun: Vec2 = vec2(150.0, 30.0);
    look: Look = Look::Dots, [Look::Dots, Look::Lines];
}

mod moon {
    use crate::prelude::*;

    tweaks! {
        look: u32 = 1;
        across: f32 = 8.0;
    }
}

const FIRST_LINE: usize = line!() as usize + 5;

fn scene() -> &'static Program {
    let view = |canvas: &mut Canvas, &(x, _): &(f32, u32)| {
        // The lines of these calls count from FIRST_LINE.
        canvas.background(BLACK);
        canvas.circle(50.0, 50.0, 60.0);
        canvas.line(20.0, 20.0, 180.0, 90.0);
        canvas.rect(x, 90.0, moon::across(), 8.0);
        canvas.circle(sun().x, sun().y, if look() == Look::Dots { 4.0 } else { 0.0 });
        canvas.rect(260.0, 10.0, 20.0, 20.0);
    };
    let update = |game: &mut Game, (_, score): &mut (f32, u32)| {
        note_tested(vec2(120.0, 20.0), vec2(20.0, 20.0));
        *score += u32::from(game.tick() == 47) * moon::look();
    };
    let sketch = sketch(|game| (game.random(0.0, 150.0), 0)).size(200, 100).update(update).view(view);
    built(sketch.watch(|watch, (_, score)| watch.add("score", score)).arcade(|_| 0))
}

fn frozen() -> Shell {
    let opening = Opening { seed: Some(7), hints: true, at: Some(10), ..Opening::default() };
    Shell::with(scene(), Mirror::new(opening), Reason::Rebuilt)
}

impl Shell {
    fn drag(&mut self, from: Vec2, to: Vec2) {
        for action in [Action::Move(from), Action::Down(Key::Mouse), Action::Move(to), Action::Up(Key::Mouse)]
        {
            self.input(action);
        }
    }

    fn line_at(&mut self, x: f32, y: f32) -> usize {
        self.drag(vec2(x, y), vec2(x, y));
        self.status().playback.inspection.lit.as_ref().unwrap().line - FIRST_LINE
    }

    fn pixel(&self, x: usize, y: usize) -> Color {
        let picture = self.picture();
        rgb(picture[(y * 200 + x) * 3], picture[(y * 200 + x) * 3 + 1], picture[(y * 200 + x) * 3 + 2])
    }
}

#[test]
fn a_click_finds_the_line_that_painted_there_and_not_one_whose_box_is_there() {
    let mut shell = frozen();
    assert_eq!(
        [shell.line_at(50.0, 60.0), shell.line_at(100.0, 55.0), shell.line_at(100.0, 80.0)],
        [1, 2, 0]
    );
    assert!(shell.heard.iter().any(|report| matches!(report, Report::Picked(_))));
}

#[test]
fn a_lit_line_and_the_hitboxes_are_outlined_only_while_frozen() {
    let mut shell = frozen();
    let plain = shell.picture();
    let line = Place { file: "inspecting.rs".into(), line: FIRST_LINE + 1, column: 1 };
    shell.order(Order::Inspect(Inspect::Light(Some(line))));
    shell.order(Order::Inspect(Inspect::Hitboxes(true)));
    assert!(shell.pixel(17, 70).red > 150 && shell.pixel(110, 20).green > 150);
    shell.play(1);
    assert!(shell.picture() == plain);
}

#[test]
fn a_pan_shows_what_lies_outside_and_the_mouse_follows_it() {
    let mut shell = frozen();
    shell.drag(vec2(120.0, 70.0), vec2(20.0, 70.0));
    assert_eq!((shell.pixel(170, 20), shell.status().mouse), (WHITE, Some(vec2(120.0, 70.0))));
    assert_eq!(shell.line_at(170.0, 20.0), 5);
    shell.input(Action::Wheel(-4.0));
    assert_eq!((shell.pixel(152, 20), shell.status().mouse), (WHITE, Some(vec2(270.0, 20.0))));
    assert_eq!(shell.next(scene(), Reason::Rebuilt).pixel(152, 20), WHITE);
    shell.play(1);
    assert_eq!(shell.pixel(170, 13), BLACK);
}

#[test]
fn tweaks_of_every_module_have_names_handles_and_lists() {
    let mut shell = frozen();
    let names: Vec<&str> = shell.mirror.description.tweaks.iter().map(|tweak| &tweak.name[..]).collect();
    assert_eq!(names, ["sun", "look", "moon.look", "moon.across"]);
    shell.drag(vec2(152.0, 31.0), vec2(110.0, 70.0));
    shell.order(Order::Set(1, "lines".into()));
    shell.order(Order::Set(1, "waves".into()));
    assert_eq!(shell.status().tweaks, ["110,70", "Lines", "1", "8"]);
    assert!(shell.status().rejected.as_ref().unwrap().1.contains("one of Dots, Lines"));
    shell.play(2);
    assert!(!shell.mirror.replay(12).unwrap().contains("Mouse"));
    assert_eq!(shell.next(scene(), Reason::Rebuilt).status().tweaks, shell.status().tweaks);
}

#[test]
fn another_seed_gives_what_a_new_start_with_it_gives() {
    let mut shell = frozen();
    let first = shell.picture();
    shell.order(Order::Inspect(Inspect::Seeds(true)));
    shell.drag(vec2(70.0, 50.0), vec2(70.0, 50.0));
    assert_eq!((&shell.status().seed[..], shell.status().tick), ("12", 10));
    let opening = Opening { seed: Some(12), at: Some(10), ..Opening::default() };
    let fresh = Shell::with(scene(), Mirror::new(opening), Reason::Rebuilt);
    assert!(shell.picture() == fresh.picture() && shell.picture() != first);
    shell.order(Order::Seed(SeedChoice::Typed("six".into())));
    shell.order(Order::Seed(SeedChoice::Typed(" 6 ".into())));
    shell.order(Order::Seed(SeedChoice::Next));
    assert!(shell.picture() == first && shell.mirror.replay(10).unwrap().contains("seed 7\n"));
}

#[test]
fn the_timeline_has_landmarks_and_finds_the_next_change() {
    let mut shell = frozen();
    shell.order(Order::SeekChange("score".into()));
    assert_eq!(shell.status().tick, 47);
    shell.order(Order::SeekChange("score".into()));
    assert!(shell.status().tick == 47 && shell.notices().contains("stays the same"));
    shell.order(Order::Set(3, "9".into()));
    shell.play(3);
    shell.input(Action::Down(Key::Escape));
    shell.play(1);
    shell.session.obey(Order::Frame(Frame { density: 1.0, wants_watched: true, ..Frame::default() }));
    shell.listen();
    let Some(Report::Landmarks(marks)) =
        shell.heard.iter().rfind(|report| matches!(report, Report::Landmarks(_)))
    else {
        panic!()
    };
    assert_eq!(*marks, [(48, Landmark::Tweak), (51, Landmark::State(State::Paused))]);
}
