//! The engine as the child of a desktop shell.

use super::capture::{self, Captures};
use super::exporting::{Collector, Exported};
use super::film::Film;
use super::pages::Pages;
use super::pipe::{Answer, OUT_OF_MEMORY, Request, write_marked};
use super::shared::{Activity, Shared};
use super::{Stop, sketch_files};
use crate::files::saving::SavedFile;
use crate::game::sketch::Program;
use crate::raster::pixmap::Pixmap;
use crate::render::export::Piece;
use crate::runtime::calls::{self, Call, Purpose, with_purpose};
use crate::runtime::memory;
use crate::session::description::Description;
use crate::session::errands::capture_name;
use crate::session::notice::{Notice, Topic};
use crate::session::protocol::{Order, Report};
use crate::session::{Host, Session, TIME_FOR_A_FRAME};
use crate::system::assets;
use crate::system::written::{LEDGER, Written};
use crate::timeline::checks::CheckKind;
use std::cell::{Cell, RefCell};
use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

const TIME_FOR_A_FILM: Duration = Duration::from_millis(6);

static SHARED: OnceLock<Shared> = OnceLock::new();

thread_local! {
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
}

struct Child {
    shared: &'static Shared,
    frame_began: Cell<Instant>,
    pages: RefCell<Pages>,
    collector: RefCell<Collector>,
}

/// Runs the engine, and handles the shell's requests until the shell exits. `memory` names the shared memory.
pub fn serve(program: &'static Program, memory: &OsStr) -> Result<(), Stop> {
    let shared = Shared::open(memory).map_err(|cause| format!("cannot share memory: {cause}"))?;
    let shared = SHARED.get_or_init(|| shared);
    let child = Child {
        shared,
        frame_began: Cell::new(Instant::now()),
        pages: RefCell::default(),
        collector: RefCell::default(),
    };
    let child: &'static Child = Box::leak(Box::new(child));
    let requests = read_requests();
    calls::listen(note_call);
    memory::enforce_limit(|| std::process::exit(OUT_OF_MEMORY));
    child.report(Report::Hello(Description::of(program)));

    let Ok(Request::Ledger(ledger)) = requests.recv() else { return Ok(()) };
    LEDGER.set(ledger);
    let Ok(Request::Order(Order::Open(opening))) = requests.recv() else { return Ok(()) };
    let refuse = |refusal| child.report(Report::Refused(refusal));
    let Ok(mut session) = Session::open(program, *opening, child).map_err(refuse) else { return Ok(()) };
    let mut film = None;
    for request in requests {
        match request {
            Request::Order(frame @ Order::Frame(_)) => {
                let began = Instant::now();
                work_on_film(&mut film, &mut session, &|| began.elapsed() < TIME_FOR_A_FILM);
                child.frame_began.set(Instant::now());
                session.obey(frame);
            }
            Request::Ledger(ledger) => {
                LEDGER.set(ledger);
                assets::forget();
            }
            Request::Order(Order::Open(opening)) => {
                // Finish any GIF first, because it shows the run with the old numbers.
                work_on_film(&mut film, &mut session, &|| true);
                let Ok(reopened) = session.reopen(*opening).map_err(refuse) else { return Ok(()) };
                session = reopened;
            }
            Request::Order(order) => session.obey(order),
            Request::Film => {
                work_on_film(&mut film, &mut session, &|| true);
                let made = with_purpose(Purpose::Repeat, || {
                    Film::new(&session.run, &session.painter, 10 * program.frame_rate, 1.0)
                });
                film = made.ok();
                answer(&Answer::Filming(film.is_some()));
            }
            Request::Finish(captures) => {
                work_on_film(&mut film, &mut session, &|| true);
                answer(&Answer::Finished(finish(&mut session, &captures).map_err(|stop| stop.to_string())));
            }
        }
    }
    Ok(())
}

/// Reads requests on another thread, which exits the process when standard input closes. So the child never
/// outlives its shell, even if the sketch is in an endless loop.
fn read_requests() -> Receiver<Request> {
    let (sender, requests) = channel();
    std::thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            if let Ok(request) = serde_json::from_str(&line) {
                sender.send(request).ok();
            }
        }
        std::process::exit(0)
    });
    requests
}

fn work_on_film(slot: &mut Option<Film>, session: &mut Session, has_time: &dyn Fn() -> bool) {
    let Some(film) = slot else { return };
    let outcome = with_purpose(Purpose::Repeat, || film.work(has_time));
    let Some(mut film) = slot.take_if(|_| !matches!(outcome, Ok(false))) else { return };
    // Making the GIF ran the ticks again, so its checksum shows whether the sketch is repeatable.
    let is_same_run =
        film.drawing.is_some() && film.drawing == session.run.history.sum(film.last, CheckKind::Drawing);
    if is_same_run && let Some(sum) = film.run.checksummer.drawing(&film.run.world) {
        session.run.history.note(film.last, CheckKind::Drawing, sum);
    }
    let name = capture_name(&film.run.world.program.name, film.run.replay.seed);
    let notice = capture::keep(&name, "gif", outcome.and_then(|_| film.finish()));
    answer(&Answer::Report(Report::Notice(Notice::new(Topic::File, notice))));
    answer(&Answer::Filming(false));
}

fn finish(session: &mut Session, captures: &Captures) -> Result<(), Stop> {
    if captures.is_empty() {
        return Ok(());
    }
    let last = session.reached();
    with_purpose(Purpose::Repeat, || session.run.seek(last));
    captures.write(&mut session.run, Some(&mut session.painter))
}

fn note_call(call: Option<Call>) {
    let Some(shared) = SHARED.get() else { return };
    let last = shared.activity();
    let Some(call) = call else { return shared.set_activity(Activity { has_ended: true, ..last }) };
    shared.set_activity(Activity { call, has_ended: false, number: last.number.wrapping_add(1) });
    let is_quiet = call.purpose != Purpose::Present;
    if IS_QUIET.replace(is_quiet) != is_quiet {
        answer(&Answer::Quiet(is_quiet));
        write_marked(io::stderr(), &Answer::Quiet(is_quiet));
    }
}

fn answer(answer: &Answer) {
    write_marked(io::stdout(), answer);
}

impl Host for Child {
    fn report(&self, report: Report) {
        answer(&Answer::Report(report));
    }

    fn show(&self, picture: &Pixmap) {
        answer(&self.pages.borrow_mut().show(picture, self.shared));
    }

    fn save_files(&self, files: Vec<SavedFile>) {
        for file in files {
            let announce =
                |path: &Path, written: &Written| answer(&Answer::Writing(path.into(), written.clone()));
            self.report(Report::Notice(Notice::new(Topic::File, sketch_files::write(file, &announce))));
        }
    }

    fn keep(&self, name: &str, piece: Piece) {
        let notice = match self.collector.borrow_mut().add(piece) {
            Ok(None) => return,
            Ok(Some(Exported { extension, bytes, remarks })) => {
                capture::keep(name, extension, Ok(bytes)) + &remarks
            }
            Err(cause) => format!("Not saved: {cause}"),
        };
        self.report(Report::Notice(Notice::new(Topic::File, notice)));
    }

    fn has_time(&self) -> bool {
        self.frame_began.get().elapsed() < TIME_FOR_A_FRAME
    }
}
