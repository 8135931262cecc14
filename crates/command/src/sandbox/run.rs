//! Plays a sketch once in the runner, answering its questions and collecting its output.

use super::verdict::{Mark, Verdict};
use super::{Compiled, text};
use crate::Result;
use crate::process::MOST_OUTPUT;
use crate::web::assets::Asset;
use image::{DynamicImage, RgbImage, RgbaImage};
use sketchcade_engine::runtime::failure::{Cause, Failure, Function};
use sketchcade_engine::session::opening::Opening;
use sketchcade_engine::session::protocol::Report;
use sketchcade_engine::system::page_host::{FONT, News, Question};
use sketchcade_engine::system::{asset_name, picture_formats, plain_picture};
use sketchcade_engine::timeline::comparison::Comparison;
use sketchcade_engine::web::protocol::{Headless, Message, Request};
use sketchcade_runner::frame::{self, FrameKind, INSTRUCTIONS_FOR_A_CALL, INSTRUCTIONS_FOR_A_PLAY, MEMORY};
use std::collections::BTreeMap;
use std::io::{self, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

/// The most bytes of text pictures that are drawn for one play.
const MOST_DRAWN_TEXT: usize = 200 << 20;

/// All that a sketch can load, by key, in the form that the engine takes.
pub struct Assets(BTreeMap<String, Vec<u8>>);

impl Assets {
    pub fn new(assets: &[Asset]) -> Assets {
        let mut by_key = BTreeMap::from([(FONT.into(), notosans::REGULAR_TTF.into())]);
        for Asset { key, bytes, is_photo, .. } in assets {
            by_key.insert(key.clone(), if *is_photo { decode(bytes) } else { bytes.clone() });
        }
        Assets(by_key)
    }
}

/// Decodes a photo into plain pixels, as the browser does on a page.
fn decode(photo: &[u8]) -> Vec<u8> {
    match picture_formats::to_rgba(photo) {
        Ok(pixels) => [&plain_picture::header(pixels.width(), pixels.height())[..], &pixels].concat(),
        Err(cause) => plain_picture::failure(&cause),
    }
}

/// What a play should return, besides the last tick's line.
#[derive(Default)]
pub struct Wishes {
    pub every_line: bool,
    pub picture: bool,
    /// If true, letters that the built-in font lacks come from this machine's fonts. Otherwise each is drawn
    /// as a placeholder, which is the same on every machine.
    pub fonts: bool,
}

/// What one play in the sandbox produced.
#[derive(Default)]
pub struct PlayOutput {
    /// What the sketch gave to `.title(..)`.
    pub title: Option<String>,
    /// What `--headless` would print.
    pub lines: Vec<String>,
    pub picture: Option<RgbImage>,
    pub comparison: Comparison,
    /// Why the sketch stopped early, if it did.
    pub accident: Option<Verdict>,
    /// The sketch's function that was called last.
    function: Function,
    pub tick: u32,
    /// The accident, if it was a panic.
    pub panic: Option<Failure>,
    bytes_received: usize,
}

impl Compiled {
    pub fn run(&self, opening: Opening, wishes: Wishes, assets: &Assets) -> Result<PlayOutput> {
        let name = self.name.clone();
        let trace = wishes.every_line;
        let scale = wishes.picture.then_some(1.0);
        let request = Request::Headless(Box::new(Headless { name, opening, trace, scale }));
        let mut runner = self.start("sketchcade_serve")?;
        runner.room_for_text = if wishes.fonts { MOST_DRAWN_TEXT } else { 0 };
        let request = serde_json::to_vec(&request).map_err(|cause| cause.to_string())?;
        while runner.converse(&request, assets)?.is_some() {}
        Ok(std::mem::take(&mut runner.output))
    }

    /// Starts a runner that calls this export.
    pub fn start(&self, export: &str) -> Result<Runner> {
        let mut command = Command::new(&self.runner);
        command.arg(self.folder.path().join("sketch.wasm")).arg(export);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(stopped)?;
        let (from, to) = child.stdout.take().zip(child.stdin.take()).ok_or("the runner has no pipes")?;
        Ok(Runner { child, from: BufReader::new(from), to, room_for_text: 0, output: PlayOutput::default() })
    }
}

fn stopped(cause: io::Error) -> String {
    format!("the WebAssembly runner stopped: {cause}")
}

/// One play in the runner. It ends when this is dropped.
pub struct Runner {
    child: Child,
    from: BufReader<ChildStdout>,
    to: ChildStdin,
    room_for_text: usize,
    pub output: PlayOutput,
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Runner {
    /// Answers the sketch's questions until it sends a result. Returns `None` if the sketch ends without a result.
    pub fn converse(&mut self, request: &[u8], assets: &Assets) -> Result<Option<Vec<u8>>> {
        while self.output.accident.is_none() {
            let (kind, number, bytes) = frame::read(&mut self.from).map_err(stopped)?;
            match kind {
                FrameKind::Ask => self.answer(number, &bytes, request, assets).map_err(stopped)?,
                FrameKind::Tell if number == News::Result as u32 && bytes.len() <= MOST_OUTPUT => {
                    return Ok(Some(bytes));
                }
                FrameKind::Tell => self.output.hear(number, &bytes),
                FrameKind::Finished => break,
                ending => self.output.stop(ending),
            }
        }
        Ok(None)
    }

    fn answer(&mut self, question: u32, bytes: &[u8], request: &[u8], assets: &Assets) -> io::Result<()> {
        let words = String::from_utf8_lossy(bytes);
        if question == Question::Request as u32 {
            answer(&mut self.to, Some(request))
        } else if question == Question::Asset as u32 {
            // The engine leaves Unicode normalisation to its host, so try the normalised key too.
            let found = assets.0.get(&*words).or_else(|| assets.0.get(&asset_name::key(&words)));
            answer(&mut self.to, found.map(Vec::as_slice))
        } else if self.room_for_text > 0 {
            let drawn = text::draw(&words);
            self.room_for_text =
                self.room_for_text.saturating_sub(10_000 + drawn.as_ref().map_or(0, Vec::len));
            answer(&mut self.to, drawn.as_deref())
        } else {
            answer(&mut self.to, None)
        }
    }
}

fn answer(to: &mut impl Write, answer: Option<&[u8]>) -> io::Result<()> {
    match answer {
        Some(bytes) => frame::write(to, FrameKind::Answer, 0, bytes),
        None => frame::write(to, FrameKind::NoAnswer, 0, &[]),
    }
}

impl PlayOutput {
    /// Handles one piece of news. A sketch can send any bytes, so malformed news is ignored.
    fn hear(&mut self, news: u32, bytes: &[u8]) {
        if news == News::Call as u32 {
            if let ([function, tick, ..], _) = bytes.as_chunks() {
                self.function = Function::ALL.get(usize::from(function[0])).copied().unwrap_or_default();
                self.tick = u32::from_le_bytes(*tick);
            }
        } else if news == News::Picture as u32 {
            self.picture = picture_in(bytes);
        } else if news == News::OutOfMemory as u32 {
            self.stop(FrameKind::OutOfMemory);
        } else if news == News::Message as u32 {
            self.bytes_received += bytes.len();
            if self.bytes_received > MOST_OUTPUT {
                let detail = format!("its watched values come to more than {} MB", MOST_OUTPUT >> 20);
                self.accident = Some(Verdict::new(Mark::Floods, detail));
            } else if let Ok(message) = serde_json::from_slice(bytes) {
                self.note(message);
            }
        }
    }

    fn note(&mut self, message: Message) {
        match message {
            Message::Report(Report::Hello(description)) => self.title = description.title,
            Message::Line(line) => self.lines.push(line),
            Message::Finished(comparison) => self.comparison = comparison,
            Message::Report(Report::Refused(refusal)) => self.accident = Some(Verdict::of_refusal(refusal)),
            Message::Panicked(Cause::Refusal(typo, _)) => {
                self.accident = Some(Verdict::new(Mark::Crashes, typo.message));
            }
            Message::Panicked(cause) => {
                self.panic = Some(Failure { function: self.function, tick: self.tick, cause: cause.clone() });
                self.accident = Some(Verdict::new(Mark::Panics, self.failure(cause)));
            }
            _ => {}
        }
    }

    fn stop(&mut self, ending: FrameKind) {
        const ADVICE: &str = "look for a loop that cannot end";
        let (function, tick) = (self.function, self.tick);
        let [for_call, for_play] =
            [INSTRUCTIONS_FOR_A_CALL, INSTRUCTIONS_FOR_A_PLAY].map(|all| all / 1_000_000_000);
        let (mark, detail) = match ending {
            FrameKind::CallTooLong => (
                Mark::Loops,
                format!(
                    "{function} does not finish tick {tick} in {for_call} billion instructions; {ADVICE}"
                ),
            ),
            FrameKind::PlayTooLong => {
                (Mark::TooSlow, format!("it needs {for_play} billion instructions to reach tick {tick}"))
            }
            FrameKind::OutOfMemory => (
                Mark::Loops,
                format!("{function} needs more than {} MB at tick {tick}; {ADVICE}", MEMORY >> 20),
            ),
            FrameKind::StackOverflow => (Mark::Crashes, self.failure(Cause::StackOverflow)),
            _ => (
                Mark::Crashes,
                self.failure(Cause::Crash("it stopped itself, as `exit` and `abort` do".into())),
            ),
        };
        self.accident = Some(Verdict::new(mark, detail));
    }

    fn failure(&self, cause: Cause) -> String {
        Failure { function: self.function, tick: self.tick, cause }.to_string()
    }
}

fn picture_in(bytes: &[u8]) -> Option<RgbImage> {
    let (width, height, pixels) = plain_picture::split(bytes).ok()?;
    let picture = RgbaImage::from_raw(width, height, pixels.into()).filter(|_| width > 0 && height > 0)?;
    Some(DynamicImage::from(picture).into_rgb8())
}
