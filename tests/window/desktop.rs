//! A screen of its own for each test, and hands to work it.

use crate::common::*;
use image::RgbImage;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Polls until `look` finds something. The limit is only there to end a test that has failed.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        match look() {
            Some(found) => return found,
            None if began.elapsed() > patience() => panic!("gave up waiting for {what}"),
            None => std::thread::sleep(Duration::from_millis(30)),
        }
    }
}

/// In seconds, from PATIENCE. It must cover a first build on a busy machine.
fn patience() -> Duration {
    Duration::from_secs(std::env::var("PATIENCE").map_or(400, |seconds| seconds.parse().unwrap()))
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if self.0.try_wait().unwrap().is_none() {
            Command::new("kill").arg(self.0.id().to_string()).status().unwrap();
            self.0.wait().unwrap();
        }
    }
}

pub struct Desktop {
    display: String,
    _servers: [Running; 2],
    home: tempfile::TempDir,
}

impl Desktop {
    pub fn new() -> Desktop {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1920x1080x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut xvfb = Running(xvfb.spawn().expect("these tests need Xvfb"));
        let display =
            format!(":{}", BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let mut openbox = Command::new("openbox");
        openbox.env("DISPLAY", &display).stderr(Stdio::null()).stdout(Stdio::null());
        let openbox = Running(openbox.spawn().expect("these tests need openbox"));
        let desktop = Desktop { display, _servers: [openbox, xvfb], home: tempfile::tempdir().unwrap() };
        eventually("the window manager", || desktop.xdotool("get_num_desktops"));
        // The first key makes openbox bind its own keys anew, and meanwhile it can miss Alt-F4.
        desktop.xdotool("key shift");
        desktop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Where a game that the tests start keeps its best score or its saved data.
    pub fn store(&self, game: &str, ending: &str) -> PathBuf {
        let name = sketchcade_engine::system::identity::store_name(root(), game).unwrap();
        self.path(&format!("data/sketchcade/{name}.{ending}"))
    }

    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .current_dir(self.home.path())
            .env("DISPLAY", &self.display);
        command
            .env("XDG_DATA_HOME", self.path("data"))
            .env("CARGO_TARGET_DIR", program_folder().parent().unwrap());
        command
    }

    pub fn run(&self, name: &str, arguments: &str) -> Ran {
        self.command(program(name), arguments).output().unwrap().into()
    }

    /// Runs a sketch with a file for a sound card. Says whether anything was heard, and what it printed.
    pub fn listen_to(&self, name: &str, arguments: &str) -> (bool, String) {
        let heard = self.path("heard.raw");
        write(&heard, "");
        write(
            self.path(".asoundrc"),
            format!("pcm.!default {{ type file; slave.pcm null; file {heard:?}; format raw }}"),
        );
        let mut command = self.command(program(name), arguments);
        command.env("HOME", self.path("")).env("PULSE_SERVER", "unix:/absent");
        let said = Ran::from(command.output().unwrap()).ok().err;
        (std::fs::read(heard).unwrap().iter().any(|byte| *byte != 0), said)
    }

    pub fn xdotool(&self, arguments: &str) -> Option<String> {
        let ran = Ran::from(self.command("timeout", &format!("20 xdotool {arguments}")).output().unwrap());
        (ran.status == Some(0)).then(|| ran.out.trim().into())
    }

    pub fn open(&self, name: &str, arguments: &str) -> Window<'_> {
        self.start(name, self.command(program(name), &format!("{arguments} --timings")))
    }

    pub fn start(&self, title: &str, mut command: Command) -> Window<'_> {
        let log = self.path(&format!("{title}.log"));
        let process = Running(command.stderr(File::create(&log).unwrap()).spawn().unwrap());
        let mut window = Window { desktop: self, title: title.into(), id: String::new(), log, process };
        window.find();
        window
    }
}

pub fn program_folder() -> PathBuf {
    program("sketchcade").parent().unwrap().into()
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    title: String,
    id: String,
    log: PathBuf,
    process: Running,
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{} said:\n{}", self.title, self.said());
        }
    }
}

impl Window<'_> {
    /// Waits for the window, and gives it the focus.
    fn find(&mut self) {
        self.id = eventually("the window", || {
            assert!(self.process.0.try_wait().unwrap().is_none(), "{}", self.said());
            self.desktop
                .xdotool(&format!("search --onlyvisible --name ^{}", self.title))
                .filter(|ids| ids.lines().count() == 1)
        });
        self.act("windowactivate --sync @");
    }

    /// Runs xdotool, with `@` for this window.
    pub fn act(&self, arguments: &str) -> String {
        self.desktop
            .xdotool(&arguments.replace('@', &self.id))
            .unwrap_or_else(|| panic!("{arguments}: {}", self.said()))
    }

    pub fn click(&self, x: u32, y: u32) {
        self.act(&format!("mousemove --window @ {x} {y} click 1"));
    }

    /// The panel must see the pointer arrive, press and let go in three frames.
    pub fn click_panel(&self, x: u32, y: u32) {
        self.point(&[&format!("mousemove --window @ {x} {y}"), "mousedown 1", "mouseup 1"]);
    }

    /// Does each with the mouse, and waits until the open panel has answered it.
    pub fn point(&self, moves: &[&str]) {
        let answers = || read(&self.log).matches("timing: panel").count();
        for step in moves {
            let before = answers();
            self.act(step);
            eventually(step, || (answers() > before).then_some(()));
        }
    }

    /// Holds a key for so many ticks that the system repeats it.
    pub fn hold(&self, key: &str) {
        self.act(&format!("keydown {key}"));
        self.await_ticks(90);
        self.act(&format!("keyup {key}"));
    }

    /// Its standard error, without the timings.
    pub fn said(&self) -> String {
        read(&self.log)
            .lines()
            .filter(|line| !line.starts_with("timing: "))
            .map(|line| format!("{line}\n"))
            .collect()
    }

    #[track_caller]
    pub fn await_words(&self, words: &str, times: usize) {
        eventually(words, || (self.said().matches(words).count() >= times).then_some(()));
    }

    /// The tick of the last frame.
    pub fn tick(&self) -> u32 {
        eventually("a frame", || {
            read(&self.log)
                .lines()
                .rev()
                .find_map(|line| line.strip_prefix("timing: frame")?.rsplit_once("tick ")?.1.parse().ok())
        })
    }

    #[track_caller]
    pub fn await_tick(&self, tick: u32) {
        eventually(&format!("tick {tick}"), || (self.tick() == tick).then_some(()));
    }

    pub fn has_focus(&self) -> bool {
        self.act("getactivewindow") == self.id
    }

    pub fn await_ticks(&self, more: u32) {
        let goal = self.tick() + more;
        eventually("more ticks", || (self.tick() >= goal).then_some(()));
    }

    pub fn picture(&self) -> RgbImage {
        let output = self
            .desktop
            .command("timeout", &format!("20 import -silent -window {} png24:-", self.id))
            .output();
        image::load_from_memory(&output.unwrap().stdout).unwrap().into_rgb8()
    }

    #[track_caller]
    pub fn await_picture(&self, what: &str, is_right: impl Fn(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || Some(self.picture()).filter(&is_right))
    }

    pub fn close(self) -> Ran {
        // Again if openbox missed it, as it can after any change of the keyboard's layout.
        let mut pressed: Option<Instant> = None;
        eventually("the window to close", || {
            if self.desktop.xdotool(&format!("getwindowname {}", self.id)).is_none() {
                return Some(());
            }
            if pressed.is_none_or(|pressed| pressed.elapsed() > Duration::from_secs(10)) {
                self.act("key alt+F4");
                pressed = Some(Instant::now());
            }
            None
        });
        self.wait()
    }

    pub fn signal(self, name: &str) -> Ran {
        Command::new("kill").args([name, &self.process.0.id().to_string()]).status().unwrap();
        self.wait()
    }

    fn wait(mut self) -> Ran {
        let status = eventually("its end", || self.process.0.try_wait().unwrap());
        Ran { status: status.code(), out: String::new(), err: self.said() }
    }
}
