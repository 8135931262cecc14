//! The panel, `watch` and panics, in a project made by `sketchcade new`.

use crate::common::*;
use crate::desktop::*;
use crate::projects::*;
use image::RgbImage;
use std::path::PathBuf;

/// As many editors do.
fn save_by_rename(file: &PathBuf, text: &str) {
    write(file.with_extension("tmp"), text);
    std::fs::rename(file.with_extension("tmp"), file).unwrap();
}

/// Where the ghosts of a disk come down: the mean column of what differs from `sky`, near the hills.
fn landing(seen: &RgbImage, sky: &RgbImage) -> Option<u32> {
    let columns: Vec<u32> =
        (440..600).flat_map(|y| (0..1280).filter(move |&x| seen[(x, y)] != sky[(x, y)])).collect();
    columns.iter().sum::<u32>().checked_div(columns.len() as u32)
}

#[test]
fn freeze_rewind_tweak_save_and_edit() {
    let desktop = Desktop::new();
    let file = new_project(&desktop, "my_disks", "--from disks");
    let original = read(&file).replace('\n', "\r\n");
    write(&file, &original);
    let window = watch(&desktop, "my_disks", "--seed 3");
    window.act("mousemove --window @ 30 100 key space");
    window.await_ticks(2);
    let sky = window.picture();
    window.await_ticks(130);
    window.act("key F2 F1");
    window.await_picture("the panel", |seen| seen.width() == 1620);

    let end = window.tick();
    window.click_panel(1400, 45);
    let tick = eventually("the rewind", || Some(window.tick()).filter(|tick| *tick < end));
    let before = eventually("ghosts", || landing(&window.picture(), &sky));
    window.click_panel(1510, 155);
    window
        .await_picture("a shorter arc", |seen| landing(seen, &sky).is_some_and(|after| after > before + 30));

    window.click_panel(1340, 265);
    window.await_words(&format!("Rebuilt, and back at tick {tick}.\n"), 1);
    let saved = read(&file);
    let gravity = saved.split_once("gravity: f32 = ").unwrap().1.split_once(',').unwrap().0;
    assert!(gravity.parse::<f32>().unwrap() > 15.0);
    assert_eq!(saved, original.replace("gravity: f32 = 5.0", &format!("gravity: f32 = {gravity}")));

    save_by_rename(&file, &saved.replace("model.hits += 1;", "model.hits += 1.0;"));
    window.await_words(
        &format!(
            "my_disks.rs:{}:",
            saved.lines().position(|line| line.contains("model.hits += 1;")).unwrap() + 1
        ),
        1,
    );
    window.await_picture("the error", has_error);

    let reshaped = saved.replace("    hits: u32,", "    hits: u32,\r\n    _more: [u8; 9],");
    for step in ["0.03", "0.04", "0.01"] {
        save_by_rename(&file, &reshaped.replace("gravity(), TIME_STEP", &format!("gravity(), {step}")));
    }
    window.await_words(&format!(", and back at tick {tick}. The new rules differ from tick"), 1);
    assert_eq!((window.tick(), window.picture().width()), (tick, 1620));
    window.close().ok();
    assert!(!is_running(&desktop, "my_disks"));
}

#[test]
fn a_clicked_lines_number_is_dragged_and_saved_and_a_typed_one_needs_no_build() {
    let desktop = Desktop::new();
    let file = new_project(&desktop, "my_hello", "--from hello");
    let original = read(&file);
    let window = watch(&desktop, "my_hello", "--at 50");
    let shade = |seen: &RgbImage| seen[(20, 120)].0[0];
    window.await_picture("the panel", |seen| seen.width() == 940 && shade(seen) == 255);
    window.click(20, 120);
    window.await_picture("the line's number", |seen| seen[(769, 157)] != seen[(900, 157)]);
    window.point(&["mousemove --window @ 782 157", "mousedown 1"]);
    window.point(&["mousemove --window @ 760 157", "mousemove --window @ 720 157"]);
    window.await_picture("a darker canvas", |seen| shade(seen) < 250);
    window.point(&["mouseup 1"]);
    assert_eq!(read(&file), original);

    window.click_panel(660, 205);
    let saved = eventually("the save", || Some(read(&file)).filter(|text| *text != original));
    assert_eq!(saved, original.replace("gray(255)", &format!("gray({})", shade(&window.picture()))));

    write(&file, original.replace("gray(255)", "gray(7)"));
    window.await_picture("the typed number", |seen| shade(seen) == 7);
    window.await_words("New numbers, and back at tick 50.", 1);
    window.close().ok();
}

#[test]
fn typing_in_the_panel_reaches_the_tweak_and_not_the_game() {
    let desktop = Desktop::new();
    let window = desktop.open("coin_snake", "--record run.replay --set label=");
    window.act("key F1");
    window.await_picture("the panel", |seen| seen.width() > 900);
    window.click_panel(850, 197);
    window.act("type --delay 60 wasd`r");
    window.await_ticks(20);
    window.close().ok();
    let replay = read(desktop.path("run.replay"));
    assert!(
        replay.contains("set label wasd`r\n") && !replay.contains(" down ") && !replay.contains(" up "),
        "{replay}"
    );
}

#[test]
fn watch_follows_an_asset_and_leaves_nothing_when_interrupted() {
    let desktop = Desktop::new();
    new_project(&desktop, "my_shooter", "--from shooter");
    let window = watch(&desktop, "my_shooter", "--set lives=0 --set enemy_speed=0");
    std::fs::create_dir(desktop.path("my_shooter/assets")).unwrap();
    RgbImage::from_pixel(8, 8, image::Rgb([0, 255, 0]))
        .save(desktop.path("my_shooter/assets/player.png"))
        .unwrap();
    window.await_words("Rebuilt", 1);
    window.await_picture("the new picture", |seen| seen[(580, 420)].0 == [0, 255, 0]);
    window.signal("-INT").ok();
    assert!(!is_running(&desktop, "my_shooter"));
}

#[test]
fn an_edit_shows_while_the_editor_keeps_the_keyboard() {
    let desktop = Desktop::new();
    let file = new_project(&desktop, "my_game", "--from shooter");
    let window = watch(&desktop, "my_game", "--set lives=0");
    window.act("windowmove --sync @ 0 0");
    window.await_ticks(5);
    let editor = desktop.open("hello", "");
    editor.act("windowmove --sync @ 1300 0");
    let source = read(&file);
    for shade in [40, 80] {
        write(
            &file,
            source.replace("canvas.background(gray(0))", &format!("canvas.background(rgb({shade}, 0, 0))")),
        );
        // The second save is to come while the first is being built.
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    // A Pause card would dim this, and a new window would have another id.
    window.await_picture("the edit", |seen| seen[(420, 300)].0 == [80, 0, 0]);
    assert!(editor.has_focus() && !window.said().contains("loop"));
}

#[test]
fn a_long_way_back_shows_progress_and_can_be_given_up() {
    let desktop = Desktop::new();
    let window = desktop.open("flow_field", "--at 9000000");
    window.await_picture("the progress", |seen| seen[(880, 10)].0 == [0x12, 0x17, 0x26]);
    window.act("key F5");
    eventually("a fresh start", || (1..9000).contains(&window.tick()).then_some(()));
    window.close().ok();
}

#[test]
fn a_sketch_in_trouble_says_where_and_goes_on() {
    let desktop = Desktop::new();
    build(&desktop, "trouble", include_str!("fixtures/trouble.rs"));

    for (number, function, tick, message) in [
        (1, "update", 30, "index out of bounds"),
        (2, "view", 30, "too late"),
        (3, "model", 0, "no model today"),
    ] {
        let facts = [&format!("`{function}` panicked at tick {tick}, in sketches/trouble.rs:"), message];
        let window = desktop.open("trouble", &format!("--set trouble={function}"));
        window.await_words("Saved ", 1);
        window.await_picture("the message", has_error);
        window.act("key F3 F3");
        eventually("a step back", || (window.tick() == tick.max(3) - 3).then_some(()));
        assert!(facts.iter().all(|fact| window.said().contains(fact)), "{}", window.said());
        window.close();
        desktop
            .run("trouble", &format!("--headless --replay captures/trouble-panic-{number}.replay"))
            .says(101, &facts);
    }
    desktop
        .run("trouble", "--headless --ticks 99 --set trouble=update --record kept.replay")
        .says(101, &["tick 30"]);
    desktop.run("trouble", "--headless --ticks 99 --set trouble=view").says(101, &["tick 30"]);
    assert!(read(desktop.path("kept.replay")).ends_with("30 end\n"));
    assert_eq!(
        desktop
            .run("trouble", "--ticks 20 --set trouble=push")
            .ok()
            .err
            .matches("`push` at sketches/trouble.rs")
            .count(),
        1
    );

    desktop.run("trouble", "--headless --ticks 1 --set trouble=draw --screenshot draw.png").ok();
    let drawn = image::open(desktop.path("draw.png")).unwrap().into_rgb8();
    assert_eq!(
        [(80, 30), (110, 60), (145, 95), (144, 94), (295, 145), (294, 144)].map(|place| drawn[place].0),
        [[200, 100, 0], [0, 0, 255], [255, 0, 255], [0, 0, 255], [0; 3], [255; 3]]
    );

    pictures_and_sounds_come_from_files(&desktop);
}

fn pictures_and_sounds_come_from_files(desktop: &Desktop) {
    let show = |name: &str| {
        desktop.run("trouble", &format!("--headless --ticks 1 --screenshot a.png --set trouble={name}"))
    };
    write(desktop.path("assets/broken.jpg"), "no picture");
    RgbImage::from_pixel(16, 16, image::Rgb([0; 3])).save(desktop.path("assets/black.jpg")).unwrap();
    show("absent.jpg").says(2, &["absent.jpg", desktop.path("assets").to_str().unwrap()]);
    show("broken.jpg").says(2, &["broken.jpg"]);
    show("black.jpg").ok();
    assert_eq!(image::open(desktop.path("a.png")).unwrap().into_rgb8()[(8, 8)].0, [0; 3]);

    // The header of 8,000 one-byte samples at 8 kHz.
    let header =
        b"RIFF\x64\x1F\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0data\x40\x1F\0\0";
    write(desktop.path("assets/buzz.wav"), [&header[..], &[30, 30, 220, 220].repeat(2000)].concat());
    assert_eq!(desktop.listen_to("trouble", "--ticks 40 --set trouble=buzz.wav"), (true, String::new()));
    let (is_heard, said) = desktop.listen_to("trouble", "--ticks 40 --set trouble=absent.wav");
    assert!(!is_heard && said.contains("cannot find `absent.wav`"), "{said}");
}
