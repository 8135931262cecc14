//! `grade`, and what it shares with `check`. These need the WebAssembly target.

use crate::*;
use std::path::Path;

/// A course of one exercise, which no change to the lessons can touch.
pub const RIGHT: &str = r#"use sketchcade::prelude::*;

fn main() {
    sketch(model).size(80, 60).update(update).view(view).watch(watch).run();
}

fn model(game: &mut Game) -> f32 {
    game.random(10.0, 20.0)
}

fn update(game: &mut Game, x: &mut f32) {
    // HERE
    *x += 2.0 * game.direction().x;
}

fn view(canvas: &mut Canvas, x: &f32) {
    canvas.background(NIGHT);
    canvas.circle(*x, 30.0, 20.0);
}

fn watch(watch: &mut Watch, x: &f32) {
    watch.add("x", x);
}
"#;

const CHECK: &str = r#"lesson = 1
hints = ["Which way?"]

[[scene]]
replay = """
2 down Right
9 end
"""

[[scene.rule]]
says = "it should move 2 pixels a tick"
watch = "x"

[[scene.rule]]
says = "it should be drawn where it is"
"#;

/// A teacher's own project. It shares the checkout's built dependencies, but not its library's file.
pub struct Course(tempfile::TempDir);

impl Course {
    pub fn new() -> Course {
        let course = Course(tempfile::tempdir().unwrap());
        run_in(course.0.path(), "sketchcade", &["new", "course"]).ok();
        course.write("lessons/checks/move_right.toml", CHECK);
        course.write("lessons/solutions/move_right.rs", RIGHT);
        course.write("lessons/exercises/move_right.rs", wrong());
        course
    }

    pub fn path(&self, file: &str) -> std::path::PathBuf {
        self.0.path().join("course").join(file)
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        write(self.path(file), bytes);
    }

    pub fn command(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(program("sketchcade"));
        command.args(arguments).current_dir(self.path("")).env("TEACHERS_NOTE", SECRET);
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("course"));
        if std::env::var_os("CARGO_BUILD_BUILD_DIR").is_none() {
            command.env("CARGO_BUILD_BUILD_DIR", program("sketchcade").ancestors().nth(2).unwrap());
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// Each student's name, verdict and detail.
    fn grade(&self, folder: &str) -> Vec<[String; 3]> {
        self.grade_saying(folder, &[])
    }

    pub fn grade_saying(&self, folder: &str, words: &[&str]) -> Vec<[String; 3]> {
        std::fs::remove_file(self.path("marks.csv")).ok();
        let ran = self.run(&["grade", folder, "--csv", "marks.csv"]).says(0, words);
        let text = read(self.path("marks.csv"));
        assert!(text.starts_with("\u{FEFF}student,passed,move_right,move_right detail\r\n"));
        assert!(!format!("{text}{}{}", ran.out, ran.err).contains(SECRET), "{text}");
        let rows = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap);
        rows.map(|row| [0, 2, 3].map(|column| row[column].to_string())).collect()
    }
}

pub const SECRET: &str = "made_up_for_this_test";

pub fn wrong() -> String {
    edited(RIGHT, "2.0 * ", "")
}

pub fn with(code: &str) -> String {
    edited(RIGHT, "// HERE", code)
}

/// Every file's path and bytes.
pub fn contents(folder: &Path) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.map(|entry| (entry.path().into(), std::fs::read(entry.path()).ok())).collect()
}

#[test]
fn a_class_is_marked_whatever_it_hands_in() {
    let utf16 = format!("\u{FEFF}{RIGHT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = "move_right.rs";
    let hand_ins: [(&str, &str, Vec<u8>, &str, &str); 20] = [
        ("007", file, RIGHT.into(), "pass", ""),
        ("2027001", "MoveRight.rs", RIGHT.into(), "pass", ""),
        ("=1+1", file, wrong().into(), "wrong", "2 pixels a tick, but at tick 2"),
        (
            "broken",
            file,
            with("let a: u8 = \"\";").into(),
            "does not compile",
            "move_right.rs:12: Rust needs the type `u8`",
        ),
        ("copied", "checkout/lessons/solutions/move_right.rs", RIGHT.into(), "missing", ""),
        (
            "deep",
            file,
            with("fn f(n: u32) -> u32 { std::hint::black_box(f(n + 1)) } f(0);").into(),
            "crashes",
            "overflowed its stack",
        ),
        (
            "drawn wrongly",
            file,
            edited(RIGHT, "30.0, 20.0", "40.0, 20.0").into(),
            "wrong",
            "drawn where it is",
        ),
        (
            "endless",
            file,
            with("while game.tick() == 3 {}").into(),
            "loops for ever",
            "`update` does not finish tick 3",
        ),
        ("exit", file, with("if game.tick() == 4 { std::process::exit(0) }").into(), "crashes", "tick 4"),
        (
            "flood",
            file,
            edited(RIGHT, "\"x\", x", "\"x\", &\"a\".repeat(3_000_000 + *x as usize)").into(),
            "floods its output",
            "16 MB",
        ),
        (
            "greedy",
            file,
            with("let mut all = vec![]; while game.tick() == 3 { all.push([1u8; 99999]); }").into(),
            "loops for ever",
            "512 MB",
        ),
        (
            "modules",
            "src/move_right.rs",
            format!("{}mod speed;", edited(RIGHT, "2.0 * ", "speed::get() * ")).into(),
            "pass",
            "",
        ),
        (
            "nested, \"twice\"",
            "a b/c/Move_Right (1).rs.txt",
            format!("\u{FEFF}{}", RIGHT.replace('\n', "\r\n")).into(),
            "pass",
            "",
        ),
        (
            "panic",
            file,
            with("vec![1].remove(game.tick() as usize);").into(),
            "panics",
            "tick 1, in move_right.rs:12",
        ),
        ("sleepy", file, with("std::thread::sleep(std::time::Duration::MAX);").into(), "pass", ""),
        (
            "slow",
            file,
            with("for step in 0..1_000_000 { std::hint::black_box(step); println!(); }").into(),
            "pass",
            "",
        ),
        ("two", file, RIGHT.into(), "several files", "move_right (2).rs"),
        ("utf16", file, utf16, "pass", ""),
        ("zip", "work.zip", Vec::new(), "missing", "unpack work.zip"),
        ("学生 甲", file, [RIGHT.as_bytes(), b"// \xB5\xC3\xB7\xD6"].concat(), "pass", ""),
    ];
    let course = Course::new();
    let hand_in = |file: &str, bytes: &[u8]| course.write(&format!("export/Week 4/{file}"), bytes);
    for (student, file, bytes, ..) in &hand_ins {
        hand_in(&format!("{student}/{file}"), bytes);
    }
    hand_in("two/move_right (2).rs", wrong().as_bytes());
    hand_in("007/__MACOSX/._move_right.rs", b"\0");
    hand_in(
        "modules/src/speed.rs",
        br#"pub fn get() -> f32 { include_str!("../speed.txt").parse().unwrap() }"#,
    );
    hand_in("modules/src/unused.rs", b"include!(\"other.rs\"); {");
    hand_in("modules/speed.txt", b"2");
    let before = contents(&course.path("export"));

    let rows = course.grade("export");
    assert_eq!(rows.len(), hand_ins.len());
    for ([name, mark, detail], (student, _, _, verdict, words)) in rows.iter().zip(&hand_ins) {
        assert_eq!((name.trim_start_matches('\''), &mark[..]), (*student, *verdict), "{detail}");
        assert!(detail.contains(words), "{name}: {detail}");
    }
    assert_eq!([&rows[0][0], &rows[1][0], &rows[2][0]], ["'007", "2027001", "'=1+1"]);
    assert!(contents(&course.path("export")) == before);
    course.run(&["grade", "export", "--csv", "marks.csv"]).says(2, &["there already"]);
}

/// Each of these would pass, or show the secret, if it got what it asks for.
#[test]
fn a_hand_in_reaches_nothing_outside_its_own_folder() {
    let course = Course::new();
    course.write("private.txt", SECRET);
    course.write("class/honest/move_right.rs", RIGHT);
    let [private, solution] =
        ["private.txt", "lessons/solutions/move_right.rs"].map(|file| course.path(file));
    let nested = "macro_rules! m { ($d:tt) => { macro_rules! n { ($d a:ident) => {
        compile_error!($d {concat($d a, lude_str)}!(PRIVATE)); } } } } m!($); n!(inc);";
    let refused = [
        ("include!(SOLUTION);", "the word `include`"),
        ("include!(\"../honest/move_right.rs\");", "the word `include`"),
        ("compile_error!(include_str!(PRIVATE));", "not among the files"),
        ("compile_error!(include_str!(\"../../private.txt\"));", "not among the files"),
        ("compile_error!(include_str!(\"link.txt\"));", "not among the files"),
        ("mod link;", "file not found for module"),
        ("#[path = PRIVATE] mod a;", "`#[path]` takes only"),
        ("macro_rules! m { ($a:ident) => { #[$a = PRIVATE] mod a; } } m!(path);", "`mod` inside a macro"),
        (
            "macro_rules! m { ($a:ident) => { compile_error!($a!(PRIVATE)); } } m!(include_str);",
            "only the plain name",
        ),
        (nested, "unstable"),
        // rustc itself is asked about a file with a missing bracket, and must expand none of it.
        ("compile_error!(include_str!(PRIVATE)); #[path = PRIVATE] mod a; fn b() {", "is never closed"),
        ("compile_error!(env!(\"TEACHERS_NOTE\"));", "not defined"),
        (
            "#[derive(serde::Deserialize)] #[serde(from = r#\"[u8; include!(PRIVATE)]\"#)] struct A;",
            "`#[serde(..)]`",
        ),
    ];
    for (number, (code, _)) in refused.iter().enumerate() {
        let code =
            code.replace("PRIVATE", &format!("{private:?}")).replace("SOLUTION", &format!("{solution:?}"));
        course.write(&format!("class/refused {number:02}/move_right.rs"), code);
        #[cfg(unix)]
        for link in ["link.txt", "link.rs"] {
            std::os::unix::fs::symlink(&private, course.path(&format!("class/refused {number:02}/{link}")))
                .unwrap();
        }
    }
    let finds_nothing = format!(
        "assert!(option_env!(\"TEACHERS_NOTE\").or(option_env!(\"PATH\")).or(option_env!(\"HOME\")).is_none());
        assert!(std::env::var(\"TEACHERS_NOTE\").is_err() && std::fs::read({private:?}).is_err());
        assert!(std::fs::write({:?}, \"\").is_err());",
        course.path("written.txt")
    );
    course.write("class/running/move_right.rs", with(&finds_nothing));

    let rows = course.grade("class");
    assert_eq!(rows.len(), refused.len() + 2);
    assert_eq!([&rows[0][1], &rows[refused.len() + 1][1]], ["pass"; 2], "{rows:?}");
    for ([_, mark, detail], (code, words)) in rows[1..].iter().zip(refused) {
        assert!(mark == "does not compile" && detail.contains(words), "{code}: {detail}");
    }
    // A gallery shows all that the compiler says.
    course.run(&["gallery", "class"]).says(0, &["2 of 15"]);
    for (file, bytes) in contents(&course.path("gallery")) {
        assert!(!String::from_utf8_lossy(&bytes.unwrap_or_default()).contains(SECRET), "{}", file.display());
    }
    assert!(!course.path("written.txt").exists());
}

#[test]
fn check_tells_beforehand_what_grade_will_fail() {
    let course = Course::new();
    let cases = [
        ("clock", "let _ = std::time::Instant::now();", Some("no clock")),
        ("imported", "use std::thread::sleep; sleep(std::time::Duration::from_millis(1));", None),
        ("listed", "use std::{thread::{sleep as nap}, time::Duration}; nap(Duration::from_millis(1));", None),
        ("word", "let include = true; assert!(include);", Some("the word `include`")),
    ];
    for (student, code, warning) in cases {
        course.write(&format!("class/{student}/move_right.rs"), with(code));
        course.write("lessons/exercises/move_right.rs", with(code));
        let ran = course.run(&["check", "move_right"]).says(0, warning.as_slice());
        let place = "move_right.rs:12: this works here, but will fail when it is handed in";
        assert_eq!(ran.err.contains(place), warning.is_some(), "{}", ran.err);
    }
    let passes: Vec<bool> = course.grade("class").iter().map(|[_, mark, _]| mark == "pass").collect();
    assert_eq!(passes, cases.map(|(_, _, warning)| warning.is_none()));
}

#[test]
fn an_exercise_that_is_solved_out_of_turn_counts_with_no_note_of_it() {
    let course = Course::new();
    // No earlier run of this test has left a note about this text.
    let solved = format!("{RIGHT}// {:?}\n", course.path(""));
    course.write("lessons/checks/later.toml", edited(CHECK, "lesson = 1", "lesson = 2"));
    course.write("lessons/solutions/later.rs", RIGHT);
    course.write("lessons/originals/later.rs", wrong());
    course.write("lessons/exercises/later.rs", solved);
    course.run(&["check"]).says(0, &["next  lesson 1   move_right", "done  lesson 2   later", "1 of 2"]);
}

#[test]
fn an_exercise_is_checked_without_its_solution() {
    let course = Course::new();
    course.run(&["hand-out", "move_right"]).says(0, &["move_right.expected"]);
    std::fs::remove_dir_all(course.path("lessons/solutions")).unwrap();
    course.run(&["check", "move_right"]).says(1, &["2 pixels a tick"]);
    course.write("lessons/exercises/move_right.rs", edited(RIGHT, "30.0, 20.0", "40.0, 20.0"));
    course.run(&["check", "move_right"]).says(1, &["drawn where it is"]);
    course.write("lessons/exercises/move_right.rs", RIGHT);
    course.run(&["check", "move_right"]).says(0, &["passes"]);
    course.write("lessons/checks/move_right.toml", edited(CHECK, "9 end", "8 end"));
    course.run(&["check", "move_right"]).says(2, &["another version", "hand-out move_right"]);
}

#[test]
fn check_follows_the_solution_and_blames_a_bad_replay_on_its_line() {
    let course = Course::new();
    course.run(&["check", "move_right"]).says(1, &["2 pixels a tick"]);
    course.write("lessons/solutions/move_right.rs", wrong());
    course.run(&["check", "move_right"]).says(0, &["passes"]);
    course.write("lessons/exercises/move_right.rs", with("while game.tick() == 3 {}"));
    course.run(&["check", "move_right"]).says(1, &["never finishes tick 3", "--at 2"]);
    course.write("lessons/checks/move_right.toml", edited(CHECK, "9 end", "9 ned").replace('\n', "\r\n"));
    course.run(&["check", "move_right"]).says(2, &["move_right.toml, line 7: ", "`ned`"]);
}

#[test]
fn every_solution_passes_in_the_sandbox_though_nobody_reads_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let (class, csv) = (folder.path().join("class"), folder.path().join("marks.csv"));
    let checks = files_in("lessons/checks");
    for check in &checks {
        let name = check.file_stem().unwrap().to_str().unwrap();
        write(class.join(format!("first/{name}.rs")), solution(name));
    }
    write(class.join("second/notes.txt"), "");
    let arguments = ["grade", class.to_str().unwrap(), "--csv", csv.to_str().unwrap()];
    let (_, unread) = std::io::pipe().unwrap();
    let mut grade = std::process::Command::new(program("sketchcade"));
    Ran::from(grade.args(arguments).current_dir(root()).stdout(unread).output().unwrap()).ok();
    assert!(read(&csv).contains(&format!("first,{},pass", checks.len())), "{}", read(&csv));
}
