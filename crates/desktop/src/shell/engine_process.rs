//! One engine, running as a child process. Dropping an `EngineProcess` kills the child.

use super::inbox::{Address, Letter};
use sketchcade_engine::native::pipe::{Answer, ENGINE_VARIABLE, MARK, OUT_OF_MEMORY, Request};
use sketchcade_engine::native::shared::{Activity, Shared};
use sketchcade_engine::runtime::calls::Call;
use sketchcade_engine::runtime::failure::Cause;
use sketchcade_engine::session::protocol::Report;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A longer line, as from `print!` in a loop, is passed on in pieces.
const LONGEST_PRINT: u64 = 1 << 16;

pub struct EngineProcess {
    pub memory: Rc<Shared>,
    child: Child,
    requests: Sender<String>,
    /// The thread that reads standard error. It returns the cause of a crash, if Rust's runtime printed one.
    errors: Option<JoinHandle<Option<Cause>>>,
    /// The engine's last known call, and when the shell first saw that call.
    seen: (Activity, Instant),
}

impl EngineProcess {
    pub fn start(mut command: Command, number: u32, address: &Address) -> io::Result<EngineProcess> {
        let memory = Rc::new(Shared::new()?);
        command.env(ENGINE_VARIABLE, memory.name());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        keep_from_ctrl_c(&mut command);
        let mut child = command.spawn()?;
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };

        // On a thread, so that a child that does not read cannot stall the window.
        let (requests, unsent) = channel::<String>();
        thread::spawn(move || unsent.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let address = address.clone();
        thread::spawn(move || {
            pass_on(output, io::stdout(), |_| {}, |answer| deliver(&address, number, answer));
            address.send(Letter::Ended(number));
        });
        let errors = thread::spawn(move || {
            let mut cause = None;
            pass_on(errors, io::stderr(), |line| cause = cause_named_in(line).or(cause.take()), |_| {});
            cause
        });
        let seen = (Activity::default(), Instant::now());
        Ok(EngineProcess { memory, child, requests, errors: Some(errors), seen })
    }

    /// A request to an engine that has exited is dropped. [`Letter::Ended`] reports the exit.
    pub fn send(&self, request: &Request) -> serde_json::Result<()> {
        self.requests.send(serde_json::to_string(request)? + "\n").ok();
        Ok(())
    }

    /// The call that is running, and the time since the shell first saw it.
    pub fn running(&mut self) -> Option<(Call, Duration)> {
        let activity = self.memory.activity();
        if activity != self.seen.0 {
            self.seen = (activity, Instant::now());
        }
        (!activity.has_ended).then(|| (activity.call, self.seen.1.elapsed()))
    }

    /// Waits for the engine to exit, and returns its last call and why it exited.
    pub fn end(mut self) -> (Call, Cause) {
        let (status, activity) = (self.child.wait(), self.memory.activity());
        let named = self.errors.take().and_then(|errors| errors.join().ok()?);
        let cause = match status.as_ref().map(|status| status.code()) {
            Ok(Some(OUT_OF_MEMORY)) => Cause::OutOfMemory,
            // Windows gives a crash as a negative status.
            Ok(Some(code @ 0..)) if !activity.has_ended => Cause::Exit(code),
            _ => named.unwrap_or(Cause::Crash(
                status.map_or_else(|cause| cause.to_string(), |status| status.to_string()),
            )),
        };
        (activity.call, cause)
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn deliver(address: &Address, number: u32, answer: Answer) {
    let is_urgent =
        matches!(answer, Answer::Report(Report::FrameDone | Report::WantsNewEngine) | Answer::Finished(_));
    if is_urgent {
        address.send(Letter::Answer(number, answer));
    } else {
        address.send_quietly(Letter::Answer(number, answer));
    }
}

fn cause_named_in(line: &str) -> Option<Cause> {
    if line.contains("has overflowed its stack") {
        return Some(Cause::StackOverflow);
    }
    line.starts_with("memory allocation of").then_some(Cause::OutOfMemory)
}

/// Reads one of the child's output streams. What the present tick prints is copied to `out`, what other ticks
/// print is dropped, and the engine's answers go to `on_answer`.
fn pass_on(
    from: impl Read,
    mut out: impl Write,
    mut on_print: impl FnMut(&str),
    mut on_answer: impl FnMut(Answer),
) {
    let (mut from, mut line, mut is_quiet) = (BufReader::with_capacity(1 << 16, from), Vec::new(), false);
    while from.by_ref().take(LONGEST_PRINT).read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
        // An answer from the engine may exceed `LONGEST_PRINT`, and can be parsed only as a whole line.
        if !line.ends_with(b"\n") && line.contains(&MARK.as_bytes()[0]) {
            from.read_until(b'\n', &mut line).ok();
        }
        let text = String::from_utf8_lossy(&line);
        let (printed, json) = text.split_once(MARK).unwrap_or((&text, ""));
        on_print(printed);
        if !is_quiet && !printed.is_empty() {
            // The terminal may have gone.
            out.write_all(printed.as_bytes()).and_then(|()| out.flush()).ok();
        }
        match serde_json::from_str(json) {
            Ok(Answer::Quiet(quiet)) => is_quiet = quiet,
            Ok(answer) => on_answer(answer),
            Err(_) => {}
        }
        line.clear();
    }
}

/// Keeps Ctrl-C from reaching the child, because the shell still needs its engine to write captures.
fn keep_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}
