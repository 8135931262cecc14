//! `gallery`. These need the WebAssembly target.

use crate::exports::zipped;
use crate::grading::{Course, RIGHT, SECRET, contents, with};
use crate::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;

pub fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(80, 60, image::Rgb(color))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// The folder of the one card whose page has this student's name.
fn card_of(course: &Course, student: &str) -> PathBuf {
    let folders =
        std::fs::read_dir(course.path("gallery/games")).unwrap().map(|folder| folder.unwrap().path());
    let mut found: Vec<PathBuf> = folders
        .filter(|folder| read(folder.join("index.html")).contains(&format!("by <bdi>{student}</bdi>")))
        .collect();
    assert_eq!(found.len(), 1, "{student}");
    found.remove(0)
}

#[test]
fn each_student_gets_a_card_whatever_the_others_hand_in() {
    let course = Course::new();
    let hand_in = |file: &str, bytes: &[u8]| course.write(&format!("export/Class & Co/{file}"), bytes);
    let drawing = edited(
        RIGHT,
        "canvas.circle(*x, 30.0, 20.0)",
        "canvas.image(&load_image(\"sky.png\"), 0.0, 0.0 * x)",
    );
    hand_in("Red_123_assignsubmission_file/a/sketches/sky.rs", drawing.as_bytes());
    hand_in("Red_123_assignsubmission_file/a/Assets/sky.png", &png([255, 0, 0]));
    hand_in("Red_123_assignsubmission_file/a/Assets/diary.txt", SECRET.as_bytes());
    let other_rules = b"sketchcade replay 3\nsketch sky\nseed 1\n60 check rules 60 00000000\n60 end\n";
    hand_in("Red_123_assignsubmission_file/a/sky-1.replay", other_rules);
    hand_in("学生 甲/天空 (1).rs.txt", format!("\u{FEFF}{}", drawing.replace('\n', "\r\n")).as_bytes());
    hand_in("学生 甲/sky.png", &png([0, 0, 255]));
    hand_in("linked/sky.rs", drawing.as_bytes());
    #[cfg(unix)]
    std::os::unix::fs::symlink("../学生 甲", course.path("export/Class & Co/linked/assets")).unwrap();
    hand_in(
        "A & 'B'/game.rs",
        format!("//! <script>one</script>\n{}", with("let a: u8 = \"<script>\";")).as_bytes(),
    );
    hand_in("endless/game.rs", with("loop {}").as_bytes());
    hand_in("zipped/game.zip", b"");

    let record = course.path("run.replay");
    let options = ["--headless", "--seed", "1", "--ticks", "130", "--record", record.to_str().unwrap()];
    run_in(root(), "hello", &options).ok();
    let (recorded, hello) = (read(&record), read(root().join("sketches/hello.rs")));
    let changed = edited(&hello, "canvas.background(", "canvas.circle(1.0, 2.0, 3.0);\ncanvas.background(");
    for (student, source, replay) in [
        ("same", &hello, recorded.replace('\n', "\r\n")),
        ("changed", &changed, recorded),
        ("typed", &hello, "5 end".into()),
        ("damaged", &hello, "5 ned".into()),
    ] {
        hand_in(&format!("{student}/hello.rs"), source.as_bytes());
        hand_in(&format!("{student}/captures/hello-1.replay"), replay.as_bytes());
    }
    let before = contents(&course.path("export"));

    course.run(&["gallery", "export"]).says(0, &["[10/10]", "6 of 10 can be played"]);
    assert!(contents(&course.path("export")) == before);
    let index = read(course.path("gallery/index.html"));
    assert!(index.contains(">Class &amp; Co</h1>") && index.matches("class=\"card\"").count() == 10);
    for (student, words) in [
        ("Red", "<iframe"),
        ("学生 甲", "<bdi>天空</bdi>"),
        ("linked", "cannot find `sky.png`"),
        ("A &amp; 'B'", "game.rs:13: Rust needs the type `u8`"),
        ("endless", "`update` does not finish tick 1"),
        ("zipped", "game.zip has to be unpacked"),
        ("same", ">ends as recorded"),
        ("changed", ">looks different, and its rules could not be compared"),
        ("Red", "does not end as recorded"),
        ("typed", "has no checks"),
        ("damaged", "line 1"),
    ] {
        let page = read(card_of(&course, student).join("index.html"));
        assert!(page.contains(words) && !page.contains("<script") && !page.contains(SECRET), "{page}");
    }
    assert!(!index.contains("<script"));
    for (student, color) in [("Red", [255, 0, 0]), ("学生 甲", [0, 0, 255])] {
        let picture = image::open(card_of(&course, student).join("picture.png")).unwrap().into_rgb8();
        assert_eq!(picture[(10, 10)].0, color);
    }

    // A second site takes the place of the first, and leaves the teacher's own files.
    course.write("gallery/CNAME", "mine");
    course.write("later/only/game.rs", RIGHT);
    course.run(&["gallery", "later"]).says(0, &["1 of 1"]);
    assert_eq!(std::fs::read_dir(course.path("gallery/games")).unwrap().count(), 1);
    assert_eq!(read(course.path("gallery/CNAME")), "mine");
}

#[test]
fn the_site_never_takes_the_place_of_other_work() {
    let course = Course::new();
    course.write("term/class/one/game.rs", RIGHT);
    course.write("mine/index.html", "mine");
    let before = contents(&course.path(""));
    for (out, words) in [
        ("term/class", "among the hand-ins"),
        ("term/class/one/new/site", "among the hand-ins"),
        ("term", "holds the hand-ins"),
        ("mine", "did not make"),
        ("mine/index.html", "not a folder"),
    ] {
        course.run(&["gallery", "term/class", "--out", out]).says(2, &[words]);
    }
    course.run(&["gallery", "mine"]).says(2, &["a folder for each student"]);
    assert!(contents(&course.path("")) == before);
}

/// Fills the canvas with a picture.
fn showing(picture: &str) -> String {
    let call = format!("canvas.image(&load_image({picture:?}), 0.0, 0.0 * x)");
    edited(RIGHT, "canvas.circle(*x, 30.0, 20.0)", &call)
}

fn titled(title: &str) -> String {
    edited(RIGHT, ".size(80, 60)", &format!(".size(80, 60).title({title:?})"))
}

#[test]
fn what_runs_for_the_student_runs_in_the_gallery() {
    let course = Course::new();
    let red = png([255, 0, 0]);
    let hand_in = |file: &str, bytes: &[u8]| course.write(&format!("class/{file}"), bytes);
    hand_in("top/sketches/sky.rs", showing("player.png").as_bytes());
    hand_in("top/player.png", &red);
    hand_in("top/unused.png", &red);
    hand_in("course/jumper/main.rs", showing("platformer/slime.png").as_bytes());
    hand_in("canvas_1_2_sky-1.rs", format!("{}mod a;", showing("enemies/bat.png")).as_bytes());
    hand_in("canvas_1_3_a-1.rs", b"");
    hand_in("canvas_1_4_bat-1.png", &red);
    let with_library = format!("use my_game::speed::SPEED;\n{}", edited(RIGHT, "2.0 * ", "SPEED * "));
    for student in ["library", "no manifest"] {
        hand_in(&format!("{student}/src/main.rs"), with_library.as_bytes());
        hand_in(&format!("{student}/src/lib.rs"), b"pub mod speed; const TWO: f32 = 2.0;");
        hand_in(&format!("{student}/src/speed.rs"), b"pub const SPEED: f32 = crate::TWO;");
    }
    hand_in("library/Cargo.toml", b"[package]\nname = \"my-game\"");
    hand_in("namesake/pong/main.rs", format!("{RIGHT}mod pong;").as_bytes());
    hand_in("namesake/pong/pong.rs", b"");

    course
        .run(&["gallery", "class"])
        .says(0, &["6 of 6", "top: left out, as no game in the site uses it: unused.png\n"]);
    for student in ["top", "canvas"] {
        let picture = image::open(card_of(&course, student).join("picture.png")).unwrap().into_rgb8();
        assert_eq!(picture[(10, 10)].0, [255, 0, 0], "{student}");
    }
    let page = read(card_of(&course, "library").join("index.html"));
    assert!(page.contains("<bdi>My game</bdi>") && page.contains("<bdi>speed.rs</bdi>"), "{page}");
}

#[test]
fn a_card_shows_the_newest_work_its_own_title_and_its_own_errors() {
    let course = Course::new();
    let hand_in = |file: &str, text: &str| course.write(&format!("class/{file}"), text);
    let record = course.path("run.replay");
    run_in(root(), "hello", &["--headless", "--ticks", "130", "--record", record.to_str().unwrap()]).ok();
    hand_in("moved on/hello.rs", &read(root().join("sketches/hello.rs")));
    hand_in("moved on/hello-1.replay", &read(record));
    hand_in("moved on/flock.rs", &read(root().join("sketches/flock.rs")));
    hand_in("moved on/dodger.rs", RIGHT);
    hand_in("again/main.rs", &titled("Old"));
    hand_in("again/main (1).rs", &titled("New"));
    hand_in("again/move_right.rs", &with("// An exercise."));
    for number in 7..=12 {
        hand_in(&format!("again/run-{number}.replay"), &format!("{number} end"));
    }
    course.write("class/Zoe/work.zip", zipped(&[("pong/src/main.rs", RIGHT.into())]));
    hand_in("Émile_1_assignsubmission_file/main.rs", &with("let title = [\"Wrong\"];"));
    hand_in("constant/a.rs", &format!("{}const T: &str = \"Right\";", titled("T").replace("\"T\"", "T")));
    hand_in("brace/a.rs", &with("if true {"));
    hand_in("second/a.rs", &format!("{RIGHT}mod enemy;"));
    hand_in("second/enemy.rs", "const SPEED: u8 = 0.5;");
    hand_in("word/a.rs", &with("let include = true;"));

    let left_out =
        ["games: main.rs, move_right.rs", "replays: run-7.replay, run-8.replay", "replays: hello-1.replay"];
    course.run(&["gallery", "class"]).says(0, &left_out).says(0, &["5 of 8"]);
    for (student, wanted, unwanted) in [
        ("moved on", "<h1><bdi>Dodger", "Replays"),
        ("again", "<h1><bdi>New", "run-8"),
        ("again", "run-12", "An exercise"),
        ("Zoe", "<h1><bdi>Pong", "unpacked"),
        ("Émile", "<h1><bdi>Game", "assignsubmission"),
        ("constant", "<h1><bdi>Right", "<h1><bdi>A<"),
        ("brace", "unclosed delimiter", "compile_error"),
        ("second", "<summary><bdi>enemy.rs", "<iframe"),
        ("word", "a.rs:12: a hand-in cannot use the word", "compile_error"),
    ] {
        let page = read(card_of(&course, student).join("index.html"));
        assert!(page.contains(wanted) && !page.contains(unwanted), "{student}: {page}");
    }
    let index = read(course.path("gallery/index.html"));
    assert!(
        index.find(">Émile<").unwrap() < index.find(">Zoe<").unwrap() && index.contains("type=\"search\"")
    );
    // Links are sent, so no later release may spell this otherwise.
    assert!(card_of(&course, "Émile").ends_with("emile-main-aa387f72"));
}

/// By the title of each page in the site: its address, and the name of its store.
fn games_in(course: &Course, site: &str) -> BTreeMap<String, [String; 3]> {
    let between =
        |text: &str, start: &str, end: &str| Some(text.split_once(start)?.1.split_once(end)?.0.to_string());
    let mut games = BTreeMap::new();
    for folder in std::fs::read_dir(course.path(site).join("games")).unwrap().map(Result::unwrap) {
        let Some(title) = between(&read(folder.path().join("index.html")), "<h1><bdi>", "<") else {
            continue;
        };
        // Of the page's long runs of Base64, zlib can read the module and then the pack.
        let page = read(folder.path().join("play.html"));
        let runs = page.split(|letter: char| !letter.is_ascii_alphanumeric() && !"+/=".contains(letter));
        let mut packs =
            runs.filter_map(|run| decompress_to_vec_zlib(&BASE64_STANDARD.decode(run).ok()?).ok());
        let pack = String::from_utf8_lossy(&packs.nth(1).unwrap()).into_owned();
        let store = between(&pack, "\"store\":\"", "\"").unwrap();
        let former_store = between(&pack, "\"formerStore\":\"", "\"").unwrap();
        games.insert(title, [folder.file_name().into_string().unwrap(), store, former_store]);
    }
    games
}

#[test]
fn an_address_and_a_store_belong_to_one_game_for_good() {
    let course = Course::new();
    course.write("10A/Ann/pong.rs", titled("Pong"));
    course.run(&["gallery", "10A"]).ok();
    let first = games_in(&course, "gallery");

    course.write("10A/Ann/asteroids.rs", titled("Asteroids"));
    std::fs::rename(course.path("10A"), course.path("10A again")).unwrap();
    course.run(&["gallery", "10A again"]).ok();
    let second = games_in(&course, "gallery");
    assert_eq!(second["Pong"], first["Pong"]);
    assert_ne!(second["Asteroids"][1], second["Pong"][1]);

    course.write("10B/Ann/pong.rs", titled("Pong"));
    course.run(&["gallery", "10B", "--out", "other"]).ok();
    assert_ne!(games_in(&course, "other")["Pong"][1], first["Pong"][1]);

    std::fs::remove_file(course.path("10A again/Ann/pong.rs")).unwrap();
    course.run(&["gallery", "10A again"]).ok();
    assert_eq!(games_in(&course, "gallery")["Asteroids"], second["Asteroids"]);
    assert!(!course.path("gallery/games").join(&first["Pong"][0]).exists());
}

#[test]
fn links_to_a_site_of_version_0_2_open_the_same_games() {
    // Version 0.2 gave these addresses, which also named the games' stores.
    let released = [("Pong", "ann-6cf4d2e9"), ("Snake", "ann-29125e4d")];
    let course = Course::new();
    let leads_to_each = |site: &str| {
        let games = games_in(&course, site);
        for (title, old) in released {
            let ([address, _, former_store], folder) = (&games[title], course.path(site).join("games"));
            for file in ["index.html", "play.html"] {
                assert!(
                    read(folder.join(old).join(file)).contains(&format!("'../{address}/{file}'")),
                    "{title}"
                );
            }
            assert_eq!(former_store, old);
        }
    };
    course.write("class/Ann_1_assignsubmission_file/pong.rs", titled("Pong"));
    course.write("class/Ann_1_assignsubmission_file/snake.rs", titled("Snake"));
    course.run(&["gallery", "class", "--out", "fresh"]).ok();
    leads_to_each("fresh");

    // In the old site itself, even though there is now a game that would come first.
    course.write("old/index.html", r#"<meta name="generator" content="sketchcade gallery">"#);
    for (title, old) in released {
        let file = title.to_lowercase();
        let page = format!("<h1><bdi>{title}</bdi> <small>by <bdi>Ann</bdi><summary><bdi>{file}.rs</bdi>");
        course.write(&format!("old/games/{old}/index.html"), page);
    }
    course.write("old/.tmpAb12Cd/games/ann/index.html", "");
    course.write("class/Ann_1_assignsubmission_file/asteroids.rs", titled("Asteroids"));
    for _ in 0..2 {
        course.run(&["gallery", "class", "--out", "old"]).ok();
        leads_to_each("old");
    }
    assert!(!course.path("old/.tmpAb12Cd").exists());
}

#[test]
fn a_run_that_is_stopped_or_cannot_write_leaves_the_old_site() {
    let course = Course::new();
    course.write("class/Ann/pong.rs", RIGHT);
    course.run(&["gallery", "class"]).ok();
    let (before, page) = (contents(&course.path("gallery")), card_of(&course, "Ann").join("play.html"));

    // When the first card is done, the endless game is still being tried.
    course.write("class/Bo/endless.rs", with("loop {}"));
    let mut gallery = course.command(&["gallery", "class"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(gallery.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("[1/2]")));
    gallery.kill().unwrap();
    gallery.wait().unwrap();
    assert!(contents(&course.path("gallery")) == before);

    course.write("later/Cy/pong.rs", RIGHT);
    course.run(&["gallery", "later", "--out", "elsewhere"]).ok();
    let [address, ..] = &games_in(&course, "elsewhere")["Pong"];
    course.write(&format!("gallery/games/{address}"), "a file where the new game's folder must go");
    course.run(&["gallery", "later"]).says(2, &["cannot write"]);
    assert!(page.exists() && read(course.path("gallery/index.html")).contains(">Ann<"));
}
