//! The games, with real keys and a real mouse.

use crate::common::*;
use crate::desktop::*;

const PANEL: [u8; 3] = [0x22, 0x2B, 0x42];

#[test]
fn a_run_with_real_keys_replays_to_the_same_end_and_picture() {
    let desktop = Desktop::new();
    let window = desktop.open("shooter", "--record run.replay --screenshot live.png --set lives=0");
    for keys in ["keydown a", "keydown shift keydown Up", "keyup a keyup Up keyup shift"] {
        window.act(keys);
        window.await_ticks(15);
    }
    assert_eq!(window.close().ok().err, "");
    let again = desktop.run("shooter", "--headless --trace --replay run.replay --screenshot again.png").ok();
    assert_eq!(again.err, "", "the recording's checksum must hold");
    let [.., before, end] = &again.lines()[..] else { panic!() };
    assert!(end["player"][0].as_f64() < Some(560.0) && end["player"][1].as_f64() < Some(380.0));
    assert_eq!(before["player"], end["player"], "no key stays held after Shift");
    assert!(
        std::fs::read(desktop.path("live.png")).unwrap() == std::fs::read(desktop.path("again.png")).unwrap()
    );
}

#[test]
fn the_systems_repeats_are_not_presses() {
    let desktop = Desktop::new();
    let window = desktop.open("bullets", "--record run.replay");
    window.hold("space");
    window.signal("-HUP").ok();
    assert_eq!(read(desktop.path("run.replay")).matches("down Space").count(), 1);
}

#[test]
fn the_window_shows_the_screenshot_through_vulkan_and_opengl() {
    let desktop = Desktop::new();
    desktop.run("fractal_tree", "--headless --ticks 9 --set wind=0 --screenshot tree.png").ok();
    let wanted = image::open(desktop.path("tree.png")).unwrap().into_rgb8();
    for backend in ["vulkan", "gl"] {
        let mut command = desktop.command(program("fractal_tree"), "--set wind=0 --timings");
        command.env("WGPU_BACKEND", backend);
        let window = desktop.start("fractal_tree", command);
        let is_same = |seen: &image::RgbImage| {
            wanted.enumerate_pixels().all(|(x, y, pixel)| y > 570 || seen[(x, y)] == *pixel)
        };
        window.await_picture("the tree", is_same);
        window.act("key F1");
        window.await_picture("the tree beside the panel", |seen| {
            seen.width() == 1140 && seen[(1135, 600)].0 == PANEL && is_same(seen)
        });
        window.close().ok();
    }
}

#[test]
fn clicks_are_in_canvas_pixels_at_any_size_and_the_panel_keeps_its_own() {
    for (density, size) in [("1", "640 600"), ("2", "1280 1000")] {
        let desktop = Desktop::new();
        let mut command = desktop.command(program("disks"), "--record run.replay --timings");
        command.env("WINIT_X11_SCALE_FACTOR", density);
        let window = desktop.start("disks", command);
        window.act("windowsize --sync @ 1 1");
        window.await_ticks(3);
        window.act(&format!("windowminimize --sync @ windowactivate --sync @ windowsize --sync @ {size} windowmove --sync @ 9 30"));
        let (x, y) = if density == "1" { (100, 200) } else { (200, 300) };
        window.await_ticks(3);
        window.click(x, y);
        window.act("key grave");
        window.await_picture("the panel", |seen| seen[(seen.width() - 5, seen.height() - 5)].0 == PANEL);
        window.click_panel(x * 5, y);
        window.close().ok();
        let replay = read(desktop.path("run.replay"));
        assert!(replay.contains("move 200 200\n") && replay.matches("down Mouse").count() == 1, "{replay}");
    }
}

#[test]
fn losing_the_focus_pauses() {
    let desktop = Desktop::new();
    let game = desktop.open("shooter", "--record run.replay");
    game.act("keydown Left");
    game.await_ticks(5);
    let other = desktop.open("hello", "");
    other.act("keyup Left");
    other.act("windowmove --sync @ 1300 0");
    eventually("the pause", || (game.picture() == game.picture()).then_some(()));
    game.act("windowactivate --sync @");
    game.close().ok();
    assert_eq!(desktop.run("shooter", "--headless --replay run.replay").ok().lines()[0]["state"], "paused");
}

#[test]
fn a_best_score_is_kept_only_from_fair_play() {
    let desktop = Desktop::new();
    let scores = desktop.store("coin_snake", "json");
    desktop.run("coin_snake", "--demo --uncapped --ticks 900").ok();
    for (options, is_kept) in [("--set step_seconds=0.7", false), ("", true)] {
        let window = desktop.open("coin_snake", &format!("--uncapped {options}"));
        window.act("key Up");
        window.await_ticks(5000);
        window.close().ok();
        assert_eq!(scores.exists(), is_kept);
    }
    assert!(serde_json::from_str::<serde_json::Value>(&read(scores)).unwrap()["best"].as_u64() > Some(0));
}

#[test]
fn with_no_graphics_driver_a_sketch_says_what_to_install() {
    let desktop = Desktop::new();
    let mut command = desktop.command(program("hello"), "--ticks 1");
    command.env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", "/absent.json");
    assert!(
        !Ran::from(command.output().unwrap())
            .says(2, &["mesa-vulkan-drivers", "--headless"])
            .err
            .contains("panicked")
    );
}

#[test]
fn one_broken_back_end_costs_nothing() {
    let desktop = Desktop::new();
    for variable in ["__EGL_VENDOR_LIBRARY_FILENAMES", "VK_ICD_FILENAMES"] {
        let mut command = desktop.command(program("hello"), "--ticks 3 --timings");
        Ran::from(command.env(variable, "/nonexistent").output().unwrap()).says(0, &["timing: frame"]);
    }
}

#[test]
fn other_layouts_reach_every_key_and_keep_their_letters() {
    let desktop = Desktop::new();
    Ran::from(desktop.command("setxkbmap", "us -variant colemak").output().unwrap()).ok();
    let window = desktop.open("bullets", "--record run.replay");
    // X11's codes for the places of S and R on a US keyboard.
    window.act("key 39 27");
    window.await_ticks(5);
    window.close().ok();
    assert!(["down S\n", "down R\n"].iter().all(|line| read(desktop.path("run.replay")).contains(line)));

    Ran::from(desktop.command("setxkbmap", "ru").output().unwrap()).ok();
    let window = desktop.open("painter", "--record run.replay");
    window.await_ticks(5);
    window.act("key 49");
    window.await_ticks(30);
    assert_eq!(window.picture().width(), 700, "the panel stays shut");
    window.close().ok();
    assert!(read(desktop.path("run.replay")).contains("type ё\n"));
}

#[test]
fn sound_reaches_the_device_unless_muted() {
    let desktop = Desktop::new();
    assert_eq!(desktop.listen_to("bullets", "--demo --ticks 40"), (true, String::new()));
    assert_eq!(desktop.listen_to("bullets", "--demo --ticks 40 --mute"), (false, String::new()));
}

#[test]
fn each_capture_key_writes_a_new_file() {
    let desktop = Desktop::new();
    write(desktop.path("captures/painter-seed7-1.png"), "mine");
    let window = desktop.open("painter", "--seed 7");
    for step in
        ["mousemove --window @ 300 300 mousedown 1", "mousemove --window @ 200 250", "mouseup 1 type Hi!"]
    {
        window.act(step);
        window.await_ticks(3);
    }
    window.act("key F6 F7 F8");
    window.await_words("Saved ", 3);

    // The strokes are on the canvas alone, and must survive a resize.
    window.act("windowsize --sync @ 350 350");
    window.await_picture("the stroke", |seen| {
        seen.width() == 350 && (0..3).any(|down| seen[(125, 136 + down)][0] > 60)
    });
    window.close().ok();
    assert_eq!(read(desktop.path("captures/painter-seed7-1.png")), "mine");
    assert_eq!(
        ["2.png", "1.gif"]
            .map(|name| image::image_dimensions(desktop.path(&format!("captures/painter-seed7-{name}")))
                .unwrap()),
        [(700, 700); 2]
    );
    assert!(read(desktop.path("captures/painter-1.replay")).contains("type !"));
}

#[test]
fn chinese_is_drawn_from_a_system_font() {
    let desktop = Desktop::new();
    let [first, second] = ["得分", "分得"].map(|label| {
        assert_eq!(
            desktop
                .run("coin_snake", &format!("--headless --ticks 1 --screenshot a.png --set label={label}"))
                .ok()
                .err,
            ""
        );
        std::fs::read(desktop.path("a.png")).unwrap()
    });
    assert!(first != second);
}

#[test]
fn the_helpers_work_in_a_plain_nannou_app() {
    let desktop = Desktop::new();
    let window = desktop.start("plain_nannou", desktop.command(program("plain_nannou"), ""));
    window.act("keydown Down");
    window.await_picture("the player at the bottom", |seen| seen[(390, 575)].0 == [135, 206, 235]);
    window.act("keyup Down");
    window.close().ok();
}
