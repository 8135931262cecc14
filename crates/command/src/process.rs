//! Runs a program that may never end, or never stop talking. This guards against accidents: it
//! is no sandbox.

use crate::Result;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

/// The bytes that one play may print or watch.
pub const MOST_OUTPUT: usize = 16 << 20;

#[derive(Clone)]
pub struct Limits {
    /// Processor time on Linux, so that a busy machine does not cause a timeout. Elsewhere it is wall time.
    pub time: Duration,
    /// The time starts again whenever the program prints this.
    pub progress: Option<&'static str>,
    /// In bytes. Only Linux enforces this limit.
    pub memory: Option<u64>,
    /// In bytes.
    pub output: usize,
}

impl Limits {
    pub const NONE: Limits = Limits { time: Duration::MAX, progress: None, memory: None, output: usize::MAX };
    /// For the compiler, with a student's source.
    pub const TO_BUILD: Limits =
        Limits { time: Duration::from_secs(60), progress: None, memory: Some(4 << 30), output: 16 << 20 };
}

/// A program that sleeps or waits uses no processor time, so it is stopped after this multiple of its time
/// limit in wall time.
const PATIENCE: u32 = 12;

#[derive(PartialEq)]
pub enum Ending {
    /// The exit status, or `None` if a signal ended the program.
    Exited(Option<i32>),
    /// The caller's `must_stop` returned true.
    Stopped,
    TimedOut,
    Flooded,
}

pub struct Outcome {
    pub ending: Ending,
    pub out: String,
    pub err: String,
}

impl Outcome {
    pub fn has_succeeded(&self) -> bool {
        self.ending == Ending::Exited(Some(0))
    }
}

enum Printed {
    Out(Vec<u8>),
    Err(Vec<u8>),
}

/// Runs a program to its end or to a limit. Standard error is collected only if `command` pipes it.
pub fn run(command: Command, limits: &Limits) -> Result<Outcome> {
    run_until(command, limits, &mut |_| false)
}

/// `must_stop` is asked often, and is given the standard output so far.
pub fn run_until(
    mut command: Command,
    limits: &Limits,
    must_stop: &mut dyn FnMut(&[u8]) -> bool,
) -> Result<Outcome> {
    let name = command.get_program().display().to_string();
    let trouble = |cause| format!("cannot run {name}: {cause}");
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    if let Some(memory) = limits.memory {
        limit_memory(&mut command, memory);
    }
    let mut child = command.spawn().map_err(trouble)?;
    let outcome = follow(&mut child, limits, must_stop);
    child.kill().ok();
    child.wait().and(outcome).map_err(trouble)
}

fn follow(
    child: &mut Child,
    limits: &Limits,
    must_stop: &mut dyn FnMut(&[u8]) -> bool,
) -> io::Result<Outcome> {
    let (sender, printed) = sync_channel(16);
    forward(child.stdout.take(), Printed::Out, sender.clone());
    forward(child.stderr.take(), Printed::Err, sender);
    let (mut out, mut err, mut stopwatch) = (Vec::new(), Vec::new(), Stopwatch::start(child));
    let ending = loop {
        match printed.recv_timeout(Duration::from_millis(10)) {
            Ok(Printed::Out(bytes)) => {
                if limits.progress.is_some_and(|sign| String::from_utf8_lossy(&bytes).contains(sign)) {
                    stopwatch = Stopwatch::start(child);
                }
                out.extend(bytes);
            }
            Ok(Printed::Err(bytes)) => err.extend(bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => match child.try_wait()? {
                Some(status) => break Ending::Exited(status.code()),
                None => std::thread::sleep(Duration::from_micros(200)),
            },
        }
        if must_stop(&out) {
            break Ending::Stopped;
        }
        if out.len() + err.len() > limits.output {
            break Ending::Flooded;
        }
        if stopwatch.has_passed(child, limits.time) {
            break Ending::TimedOut;
        }
    };
    let [out, err] = [out, err].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Outcome { ending, out, err })
}

/// A program that answers each line of its input. It ends when this is dropped.
pub struct Conversation {
    child: Child,
    printed: Receiver<Printed>,
    unread: Vec<u8>,
}

impl Conversation {
    pub fn start(mut command: Command) -> Result<Conversation> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|cause| format!("cannot run the sketch: {cause}"))?;
        let (sender, printed) = sync_channel(16);
        forward(child.stdout.take(), Printed::Out, sender);
        Ok(Conversation { child, printed, unread: Vec::new() })
    }

    pub fn say(&mut self, line: &str) {
        // A failed write is ignored, as the next `listen` reports that the program has ended.
        self.child.stdin.as_mut().map(|input| input.write_all(format!("{line}\n").as_bytes()));
    }

    /// Waits for the next line that contains `mark`, and returns what follows the mark. `time` is as in [`Limits`].
    pub fn listen(&mut self, mark: &str, time: Duration) -> Result<String, Ending> {
        let stopwatch = Stopwatch::start(&self.child);
        loop {
            if let Some(end) = self.unread.iter().rposition(|byte| *byte == b'\n') {
                let lines = String::from_utf8_lossy(&self.unread[..=end]).into_owned();
                let found = lines.split_once(mark).and_then(|(_, rest)| rest.split_once('\n'));
                self.unread.splice(..=end, found.map_or("", |(_, rest)| rest).bytes());
                if let Some((line, _)) = found {
                    return Ok(line.into());
                }
            }
            match self.printed.recv_timeout(Duration::from_millis(50)) {
                Ok(Printed::Out(bytes) | Printed::Err(bytes)) => self.unread.extend(bytes),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Ending::Exited(self.child.wait().ok().and_then(|status| status.code())));
                }
            }
            if self.unread.len() > MOST_OUTPUT {
                return Err(Ending::Flooded);
            }
            if stopwatch.has_passed(&self.child, time) {
                return Err(Ending::TimedOut);
            }
        }
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Reads a pipe on a thread of its own, so that the child never blocks on one pipe while we wait on the other.
fn forward(pipe: Option<impl Read + Send + 'static>, wrap: fn(Vec<u8>) -> Printed, to: SyncSender<Printed>) {
    let Some(mut pipe) = pipe else { return };
    std::thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if to.send(wrap(buffer[..length].into())).is_err() {
                return;
            }
        }
    });
}

struct Stopwatch {
    clock: Instant,
    processor: Option<Duration>,
}

impl Stopwatch {
    fn start(child: &Child) -> Stopwatch {
        Stopwatch { clock: Instant::now(), processor: processor_time(child) }
    }

    fn has_passed(&self, child: &Child, limit: Duration) -> bool {
        let waited = self.clock.elapsed();
        match (self.processor, processor_time(child)) {
            (Some(then), Some(now)) => {
                now.saturating_sub(then) > limit || waited > limit.saturating_mul(PATIENCE)
            }
            _ => waited > limit,
        }
    }
}

#[cfg(target_os = "linux")]
fn processor_time(child: &Child) -> Option<Duration> {
    // SAFETY: a `timespec` is only numbers, and each call only writes to the variable that it is given.
    unsafe {
        let (mut clock, mut time) = (0, std::mem::zeroed::<libc::timespec>());
        let is_known = libc::clock_getcpuclockid(child.id() as libc::pid_t, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        is_known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

#[cfg(not(target_os = "linux"))]
fn processor_time(_: &Child) -> Option<Duration> {
    None
}

#[cfg(unix)]
fn limit_memory(command: &mut Command, memory: u64) {
    use std::os::unix::process::CommandExt;
    // SAFETY: `setrlimit` may be called between fork and exec, and nothing here allocates.
    unsafe {
        command.pre_exec(move || {
            for (resource, most) in [(libc::RLIMIT_DATA, memory), (libc::RLIMIT_CORE, 0)] {
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: most as _, rlim_max: most as _ });
            }
            Ok(())
        });
    }
}

#[cfg(not(unix))]
fn limit_memory(_: &mut Command, _: u64) {}
