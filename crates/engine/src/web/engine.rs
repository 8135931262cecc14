//! The exports that run a sketch.

use super::headless;
use super::output::{self, report, send};
use super::protocol::{Asks, Message, Request};
use crate::canvas::Canvas;
use crate::files::saving::SavedFile;
use crate::game::context::Game;
use crate::game::sketch::{Program, Rewindable, Sketch, begin};
use crate::game::watch::Watch;
use crate::raster::pixmap::Pixmap;
use crate::render::export::Piece;
use crate::runtime::asked::Asked;
use crate::runtime::failure::{Cause, Failure};
use crate::runtime::{calls, memory};
use crate::session::description::Description;
use crate::session::opening::Refusal;
use crate::session::protocol::{Needs, Order, Report};
use crate::session::{Host, Session, TIME_FOR_A_FRAME, probe};
use crate::system::page_host::{News, now, read_request, tell};
use std::cell::{Cell, RefCell};

#[derive(Default)]
struct Engine {
    program: Option<&'static Program>,
    session: Option<Session>,
    /// The input that the sketch has asked about, as the host was last told.
    asked: Asked,
}

thread_local! {
    /// The program from the sketch's `run`. It waits here until the host gives it a name.
    static UNNAMED: Cell<Option<Program>> = const { Cell::new(None) };
    static ENGINE: RefCell<Engine> = RefCell::default();
    static FRAME_BEGAN: Cell<f64> = const { Cell::new(0.0) };
    static IS_CLOSING: Cell<bool> = const { Cell::new(false) };
}

/// Begins a sketch that runs in a web page.
#[track_caller]
pub fn sketch<M: Rewindable>(model: fn(&mut Game) -> M) -> Sketch<M> {
    begin(model, |program| UNNAMED.set(Some(program)))
}

#[unsafe(no_mangle)]
extern "C" fn sketchcade_prepare() {
    // The constructors register the tweaks. If nothing called this function, the linker would make every
    // export call it.
    unsafe extern "C" {
        safe fn __wasm_call_ctors();
    }
    __wasm_call_ctors();
    std::panic::set_hook(Box::new(|panic| send(&Message::Panicked(Cause::of_panic(panic)))));
    calls::listen(output::note_call);
    memory::enforce_limit(|| {
        tell(News::OutOfMemory, &[]);
        std::process::abort()
    });
}

#[unsafe(no_mangle)]
extern "C" fn sketchcade_serve() {
    let outcome = match read_request() {
        Ok(request) => ENGINE.with_borrow_mut(|engine| engine.serve(request)),
        Err(cause) => Err(cause.to_string().into()),
    };
    if let Err(message) = outcome {
        report(Report::Refused(message));
    }
}

/// Answers a robot. Only the copies that the sandbox builds export it, so that it adds nothing to a page's size.
pub fn probe() {
    let program =
        introduce(String::new()).and_then(|program| Canvas::without_pixels(program.size).map(|_| program));
    let asks = std::iter::from_fn(|| read_request().ok());
    match program {
        Ok(program) => probe::serve(program, asks, &|answer| {
            tell(News::Result, &serde_json::to_vec(answer).unwrap_or_default());
        }),
        Err(message) => report(Report::Refused(message.into())),
    }
}

impl Engine {
    fn serve(&mut self, request: Request) -> Result<(), Refusal> {
        match request {
            Request::Name(name) => self.program = Some(introduce(name)?),
            Request::Headless(run) => headless::run(introduce(run.name.clone())?, &run)?,
            Request::Order(Order::Open(opening)) => {
                let program = self.program.ok_or("the sketch has no name yet".to_string())?;
                self.session = Some(match self.session.take() {
                    Some(session) => session.reopen(*opening)?,
                    None => Session::open(program, *opening, &Worker)?,
                });
            }
            Request::Order(order) => self.obey(order),
        }
        Ok(())
    }

    fn obey(&mut self, order: Order) {
        let Some(session) = &mut self.session else { return };
        let was_closing = IS_CLOSING.get();
        FRAME_BEGAN.set(now());
        session.obey(order);
        if IS_CLOSING.get()
            && !was_closing
            && let Err(failure) = tell_result(session)
        {
            report(Report::Failed(failure));
        }
        if self.asked != Asked::so_far() {
            self.asked = Asked::so_far();
            let Asked { any_key, wheel, .. } = self.asked;
            let either_set = self.asked.either_set && !self.asked.wasd_alone;
            let keys = self.asked.named_keys();
            send(&Message::Asks(Asks { keys, any_key, either_set, wheel }));
        }
    }
}

/// Sends the line and the picture that `--headless` would give. So the picture has no best score.
fn tell_result(session: &mut Session) -> Result<(), Failure> {
    let mut watch = Watch::default();
    session.run.world.watch(&mut watch)?;
    output::show(session.painter.still(&mut session.run)?);
    send(&Message::Line(watch.line(session.run.tick())));
    Ok(())
}

fn introduce(name: String) -> Result<&'static Program, String> {
    let program = UNNAMED.take().ok_or("`main` has ended without `sketch(model)` and `.run()`")?;
    let program = Box::leak(Box::new(Program { name, ..program }));
    report(Report::Hello(Description::of(program)));
    Ok(program)
}

struct Worker;

impl Host for Worker {
    fn report(&self, news: Report) {
        if let Report::Status(status) = &news {
            IS_CLOSING.set(status.needs == Needs::Closing);
        }
        report(news);
    }

    fn show(&self, picture: &Pixmap) {
        output::show(picture);
    }

    fn save_files(&self, files: Vec<SavedFile>) {
        output::offer(files);
    }

    fn keep(&self, name: &str, piece: Piece) {
        output::export(name, piece);
    }

    fn has_time(&self) -> bool {
        now() - FRAME_BEGAN.get() < TIME_FOR_A_FRAME.as_millis() as f64
    }
}
