//! The camera, menus and buttons, from a replay to its picture.

use super::ghosts::{Ghosts, TICKS_AHEAD, TICKS_APART};
use super::overlay::{self, Extras};
use super::painter::Painter;
use crate::basics::input::Action;
use crate::game::sketch::Program;
use crate::prelude::*;
use crate::timeline::reader::{Reading, read};
use crate::timeline::run::Run;

/// The run after a replay whose lines are joined by `; `.
fn played<M>(sketch: Sketch<M>, lines: &str) -> Run {
    let program: &Program = Box::leak(Box::new(sketch.program));
    let (replay, _) = read(&lines.replace("; ", "\n"), program, Reading::default()).unwrap();
    let (end, mut run) = (replay.end, Run::new(program, replay));
    (0..end).for_each(|_| run.step());
    assert_eq!(run.world.failure(), None);
    run
}

fn watched(run: &Run) -> String {
    let mut watch = Watch::default();
    run.world.watch(&mut watch).unwrap();
    watch.values().map(|(_, json)| json).collect::<Vec<_>>().join(" ")
}

fn pixels(run: &mut Run, extras: &Extras) -> Vec<u8> {
    pixels_at(1.0, run, extras)
}

fn pixels_at(density: f32, run: &mut Run, extras: &Extras) -> Vec<u8> {
    let mut painter = Painter::new(run.world.program, density).unwrap();
    painter.paint(run, &|| true).unwrap();
    painter.finish(&run.world, extras);
    painter.picture().to_rgb()
}

fn with_ghosts(run: &mut Run) -> Vec<u8> {
    let (mut ghosts, mut future) = (Ghosts::begin(run, 1.0, None).unwrap(), run.world.clone());
    for ahead in 1..=TICKS_AHEAD {
        future.step(&run.replay);
        if ahead % TICKS_APART == 0 {
            assert_eq!(ghosts.add(&future).ok(), run.checksummer.drawing(&future));
        }
    }
    pixels(run, &Extras { ghosts: ghosts.finish(), ..Extras::default() })
}

fn draw_world(canvas: &mut Canvas, hero: Vec2) {
    (0..90).for_each(|column| canvas.tile(vec2(column as f32 * 60.0 + 15.0, 285.0), 30.0));
    canvas.circle(hero.x, hero.y, 20.0);
}

/// A hero who runs to the right, and a camera that stops following at tick 50 or never.
fn runner(follows_on: bool) -> Sketch<Vec2> {
    fn run(game: &mut Game, hero: &mut Vec2) {
        *hero += vec2(2.0, -1.0);
        if game.tick() == 45 {
            game.burst(*hero, GOLD);
            game.popup(*hero, "+1");
        }
        if game.tick() <= 50 {
            game.camera.position.x = hero.x;
        }
    }
    let base = sketch(|_| vec2(900.0, 250.0)).view(|canvas, hero| {
        canvas.background(SKY);
        draw_world(canvas, *hero);
        canvas.no_camera();
        canvas.square(5.0, 5.0, 20.0);
    });
    if follows_on {
        base.update(|game, hero| {
            run(game, hero);
            game.camera.position.x = hero.x;
        })
    } else {
        base.update(run)
    }
}

#[test]
fn ghosts_are_seen_through_the_presents_camera() {
    let still = &mut played(runner(false), "50 end");
    let expected = with_ghosts(still);
    assert!(expected != pixels(still, &Extras::default()));
    assert!(with_ghosts(&mut played(runner(true), "50 end")) == expected);
}

#[test]
fn with_no_future_to_show_nothing_is_drawn_twice() {
    let run = &mut played(sketch(|_| ()).view(|canvas, _| canvas.text("Score", 20.0, 40.0)), "1 end");
    let ghosts = Ghosts::begin(run, 1.0, None).unwrap().finish();
    assert!(pixels(run, &Extras { ghosts, ..Extras::default() }) == pixels(run, &Extras::default()));
}

/// The same hero, in a sketch that does its own scrolling.
fn scrolled_by_hand(view: fn(&mut Canvas, &Vec2)) -> Run {
    let sketch = sketch(|_| vec2(900.0, 250.0)).view(view).update(|game, hero| {
        *hero += vec2(2.0, -1.0);
        if game.tick() == 45 {
            game.burst(*hero, GOLD);
            game.popup(*hero, "+1");
        }
    });
    played(sketch, "50 end")
}

#[test]
fn scrolling_by_translate_gives_the_cameras_ghosts_and_bursts() {
    let run = &mut scrolled_by_hand(|canvas, hero| {
        canvas.background(SKY);
        canvas.push();
        canvas.translate(300.0, 200.0);
        canvas.translate(-hero.x, -200.0);
        draw_world(canvas, *hero);
        canvas.pop();
        canvas.square(5.0, 5.0, 20.0);
    });
    assert!(with_ghosts(run) == with_ghosts(&mut played(runner(false), "50 end")));
}

#[test]
fn a_translate_that_places_a_thing_or_scenery_or_a_board_is_no_camera() {
    let views: [fn(&mut Canvas, &Vec2); 4] = [
        |canvas, hero| {
            canvas.translate(hero.x - 700.0, hero.y);
            canvas.circle(0.0, 0.0, 90.0);
        },
        |canvas, hero| {
            canvas.translate(-hero.x, 0.0);
            draw_world(canvas, Vec2::ZERO);
            canvas.reset_matrix();
            canvas.circle(100.0, hero.y, 20.0);
        },
        |canvas, hero| {
            canvas.circle(100.0, hero.y, 20.0);
            canvas.translate(-hero.x, 100.0);
            draw_world(canvas, Vec2::ZERO);
        },
        |canvas, _| {
            canvas.translate(20.0, 60.0);
            canvas.rect(0.0, 0.0, 560.0, 320.0);
        },
    ];
    for (index, view) in views.into_iter().enumerate() {
        let mut canvas = Canvas::new(600, 400);
        scrolled_by_hand(view).world.view(&mut canvas).unwrap();
        assert_eq!((canvas.scrolls().len(), canvas.scrolled_world()), (index.min(1), None), "view {index}");
    }
}

#[test]
fn a_burst_scrolls_with_small_rectangles_at_any_scale() {
    for density in [1.0, 1.5, 2.0] {
        let run = &mut scrolled_by_hand(|canvas, hero| {
            canvas.background(BLACK);
            canvas.translate(300.0 - hero.x, 0.0);
            (0..50).for_each(|column| canvas.square(column as f32 * 40.0, 280.0, 40.0));
        });
        let picture = pixels_at(density, run, &Extras::default());
        let shards = picture.chunks(3).filter(|pixel| **pixel == [GOLD.red, GOLD.green, GOLD.blue]);
        assert!(shards.count() > 50, "at density {density}");
    }
}

#[test]
fn what_scrolls_depends_on_neither_the_scale_nor_the_way_of_painting() {
    use rand::prelude::*;
    let mut scrolled = 0;
    for seed in 0..300 {
        let judged =
            [(1.0, true), (1.0, false), (0.6, true), (1.5, true), (3.0, true)].map(|(density, is_smooth)| {
                let dice = &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed);
                let mut canvas = Canvas::without_pixels([600, 400]).unwrap();
                (canvas.density, canvas.scrolling.is_watched) = (density, true);
                canvas.reset_matrix();
                if !is_smooth {
                    canvas.no_smooth();
                }
                canvas.translate(dice.gen_range(-300.0..100.0), 0.0);
                for index in 0..4 {
                    if index == 3 {
                        canvas.reset_matrix();
                    }
                    let [x, y, size] = [900.0, 400.0, 150.0].map(|most| dice.gen_range(0.0..most));
                    canvas.text_size(size);
                    match dice.gen_range(0..6) {
                        0 => canvas.square(x, y, size),
                        1 => canvas.circle(x, y, size),
                        2 => canvas.line(x, y, x + size, y),
                        3 => canvas.rounded_rect(x, y, size, size, 5.0),
                        4 => canvas.image_sized(&Image::new(4, 4), x, y, size, size),
                        _ => canvas.text("12", x, y),
                    }
                }
                (canvas.scrolls().len(), canvas.scrolled_world())
            });
        assert!(judged.iter().all(|other| *other == judged[0]), "seed {seed}: {judged:?}");
        scrolled += usize::from(judged[0].1.is_some());
    }
    assert!((30..270).contains(&scrolled), "{scrolled}");
}

#[test]
fn what_the_camera_follows_holds_still_and_crisp_at_any_scale() {
    let runner = || {
        let base = sketch(|_| vec2(100.0, 0.0)).size(160, 60).update(|game, hero| {
            *hero += vec2(1.8, 0.35);
            game.camera.zoom = 3.0;
            game.camera.follow(*hero, 0.3);
        });
        base.view(|canvas, hero| {
            canvas.background(WHITE);
            canvas.image(&Image::from_fn(8, 8, |_, _| BLACK), hero.x - 20.0, hero.y - 4.0);
            canvas.square(hero.x, hero.y - 4.0, 8.0);
        })
    };
    for density in [1.0, 1.37, 2.0] {
        let pictures = [100, 101, 102, 103, 104].map(|tick| {
            pixels_at(density, &mut played(runner(), &format!("{tick} end")), &Extras::default())
        });
        let is_alike = |picture: &Vec<u8>| picture.iter().zip(&pictures[0]).all(|(a, b)| a.abs_diff(*b) < 3);
        assert!(pictures.iter().all(is_alike), "at density {density}");
        assert!(density == 1.37 || pictures[0].iter().all(|level| !(3..253).contains(level)));
    }
}

#[test]
fn the_mouse_and_bursts_are_in_the_cameras_world() {
    let aiming = sketch(|game| {
        (game.camera.position, game.camera.zoom) = (vec2(1000.0, 0.0), 2.0);
        [Vec2::ZERO; 2]
    })
    .update(|game, seen| {
        *seen = [game.mouse(), game.screen_mouse()];
        if game.pressed(Key::Mouse) {
            game.burst(game.mouse(), RED);
            game.camera.shake(5.0);
        }
    })
    .watch(|watch, seen| watch.add("seen", seen));
    let run = &mut played(aiming, "1 click 100 300; 5 end");
    assert_eq!(watched(run), "[[900.0,50.0],[100.0,300.0]]");
    let picture = pixels(run, &Extras::default());
    let shards: Vec<usize> = (0..600 * 400).filter(|index| picture[index * 3 + 1] < 50).collect();
    assert!(shards.len() > 50);
    assert!(shards.iter().all(|index| dist((index % 600) as f32, (index / 600) as f32, 100.0, 300.0) < 60.0));
}

#[test]
fn a_shake_dies_away_to_nothing() {
    let mut camera = Camera::new(vec2(600.0, 400.0));
    camera.shake(20.0);
    assert!(camera.transform().translation.length() > 19.0);
    (0..40).for_each(|_| camera.calm_down());
    assert_eq!(camera, Camera::new(vec2(600.0, 400.0)));
}

#[test]
fn update_sees_neither_escape_of_a_pause() {
    let counting =
        sketch(|_| 0).arcade(|_| 0).watch(|watch, seen| watch.add("seen", seen)).update(|game, seen| {
            *seen +=
                u32::from(game.held(Key::Escape) || game.released(Key::Escape) || !game.presses().is_empty())
        });
    let run = played(
        counting,
        "5 tap Escape; 10 tap Escape; 12 down Escape; 13 up Escape; 15 down Escape; 18 up Escape; 20 end",
    );
    assert_eq!(watched(&run), "\"playing\" 0");
}

#[test]
fn a_menu_replaces_the_cards_and_can_resume_restart_and_take_a_name() {
    let game = || {
        sketch(|game| (0, game.load("name", String::new())))
            .arcade(|_| 0)
            .update(|game, (ticks, _)| {
                *ticks += 1;
                if game.pressed(Key::P) || game.pressed(Key::Mouse) {
                    game.pause();
                }
            })
            .menu(|game, (_, name)| {
                game.type_into(name, 3);
                if game.button("Go on", vec2(100.0, 100.0)) {
                    game.resume();
                }
                if game.button("Again", vec2(100.0, 200.0)) {
                    game.save("name", name);
                    game.restart();
                }
            })
            .watch(|watch, model| watch.add("model", model))
    };
    let paused = played(game(), "3 tap P; 5 type \"Mörk\"; 7 click 395 276; 9 end");
    assert_eq!(watched(&paused), "\"paused\" [3,\"Mör\"]");
    assert!([Key::M, Key::R].iter().all(|key| paused.world.takes_as_letter(&Action::Down(*key))));
    let resumed = played(game(), "3 tap P; 5 click 100 100; 9 end");
    assert_eq!(watched(&resumed), "\"playing\" [7,\"\"]");
    assert!(!resumed.world.takes_as_letter(&Action::Down(Key::R)));
    let again = played(game(), "3 tap P; 5 type \"Ab\"; 6 tap Backspace; 7 click 100 200");
    assert_eq!(watched(&again), "\"playing\" [0,\"A\"]");
    assert_eq!((again.world.began, again.world.game.saved.contains_key("name")), (7, true));
}

#[test]
fn the_arrows_and_enter_work_buttons_unless_the_sketch_reads_them() {
    let pressed = |reads_keys: bool, lines| {
        let menu = sketch(|_| String::new()).watch(|watch, log| watch.add("log", log));
        fn buttons(game: &mut Game, log: &mut String) {
            for (label, y) in [("a", 50.0), ("b", 150.0), ("c", 250.0)] {
                if game.button(label, vec2(100.0, y)) {
                    *log += label;
                }
            }
        }
        let steering = |game: &mut Game, log: &mut String| {
            game.arrows();
            buttons(game, log);
        };
        watched(&played(menu.update(if reads_keys { steering } else { buttons }), lines))
    };
    let lines =
        "1 tap Enter; 2 tap Enter; 3 tap Down; 4 tap Enter; 5 tap Up; 7 tap Up; 8 tap Enter; 9 tap Space";
    assert_eq!([pressed(false, lines), pressed(true, lines)], ["\"abc\"", "\"aaa\""]);
}

#[test]
fn a_tune_is_music_and_a_volume_holds_for_the_sounds_after_it() {
    let run = played(
        sketch(|_| ()).update(|game, _| {
            game.music_tune("C D");
            game.play(Sound::Blip);
            game.sound_volume(0.5);
        }),
        "30 end",
    );
    let Game { music, cues, .. } = &run.world.game;
    assert_eq!((music.as_ref().unwrap().ticks, cues[0].1), (29, 0.5));
}

#[test]
fn music_counts_the_time_played_at_any_frame_rate() {
    for (rate, lines) in [(60, "61 tap Escape; 200 end"), (25, "25 end"), (7, "50 tap R; 57 end")] {
        let run = played(sketch(|game| game.music("tune.ogg")).arcade(|_| 0).frame_rate(rate), lines);
        assert_eq!(run.world.game.music.unwrap().ticks, 60, "{lines}");
    }
}

#[test]
fn two_players_steer_apart() {
    let pong = sketch(|_| [Vec2::ZERO; 2]).update(|game, ways| *ways = [game.arrows(), game.wasd()]);
    let run = played(pong.watch(|watch, ways| watch.add("ways", ways)), "1 down Up; 1 down S");
    assert_eq!(watched(&run), "[[0.0,-1.0],[0.0,1.0]]");
}

#[test]
fn a_card_has_a_score_only_in_an_arcade_game_and_in_its_words() {
    let lost = || sketch(|game| game.lose());
    let line = |run: Run| overlay::scores(&run.world, &Extras::default());
    assert_eq!(line(played(lost(), "1 end")), "");
    let words = Words { score: "得分", ..Words::ENGLISH };
    assert_eq!(line(played(lost().arcade(|_| 4).words(words), "1 end")), "得分 4");
}

#[test]
fn brief_controls_leave_the_field_and_come_back_in_a_pause() {
    let is_covered = |lines| {
        let game = sketch(|_| ()).arcade(|_| 0).menu(|_, _| {}).brief_controls("Space jumps");
        pixels(&mut played(game, lines), &Extras::default()).iter().any(|level| *level != 204)
    };
    assert_eq!(["60 end", "200 end", "200 tap Escape"].map(is_covered), [true, false, true]);
}
