//! `gallery`. These need the WebAssembly target.

use crate::grading::{Course, RIGHT, SECRET, contents, with};
use crate::*;
use std::path::PathBuf;

fn png(color: [u8; 3]) -> Vec<u8> {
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
        ("A &amp; 'B'", "game.rs:13: mismatched types"),
        ("endless", "`update` does not finish tick 1"),
        ("zipped", "game.zip has to be unpacked"),
        ("same", ">ends as recorded"),
        ("changed", "does not end as recorded"),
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
