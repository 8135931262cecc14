//! Runs a program that may never end, or never stop talking. This guards against accidents: it
//! is no sandbox.

use crate::Result;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const MOST_OUTPUT: u64 = 16 << 20;

#[derive(PartialEq)]
pub enum Ending {
    Succeeded,
    Failed,
    TimedOut,
    Flooded,
}

pub struct Outcome {
    pub ending: Ending,
    pub out: String,
    pub err: String,
}

/// What it prints goes to files in `folder`, so a full pipe can stall nothing.
pub fn run(mut command: Command, folder: &Path, time: Duration, memory: u64) -> Result<Outcome> {
    let files = ["out.txt", "err.txt"].map(|name| folder.join(name));
    let is_flooded = || files.iter().flat_map(fs::metadata).any(|file| file.len() > MOST_OUTPUT);
    let mut run = || {
        command.stdin(Stdio::null()).stdout(File::create(&files[0])?).stderr(File::create(&files[1])?);
        confine(&mut command, time, memory);
        let (mut child, began) = (command.spawn()?, Instant::now());
        let ending = loop {
            match child.try_wait()? {
                _ if is_flooded() => break Ending::Flooded,
                Some(status) if status.success() => break Ending::Succeeded,
                Some(_) => break Ending::Failed,
                None if began.elapsed() > time => break Ending::TimedOut,
                None => std::thread::sleep(Duration::from_millis(2)),
            }
        };
        kill_with_children(&mut child);
        child.wait().map(|_| ending)
    };
    let ending = run().map_err(|cause| format!("cannot run {}: {cause}", command.get_program().display()))?;
    let [out, err] = files.map(|path| {
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MOST_OUTPUT).read_to_end(&mut bytes)).ok();
        String::from_utf8_lossy(&bytes).into_owned()
    });
    Ok(Outcome { ending, out, err })
}

/// A group of its own lets us end all that it starts. Ctrl-C does not reach that group, so the
/// system is told to end it too.
#[cfg(unix)]
fn confine(command: &mut Command, time: Duration, memory: u64) {
    use std::os::unix::process::CommandExt;
    let limits =
        [(libc::RLIMIT_DATA, memory), (libc::RLIMIT_CPU, 4 * time.as_secs()), (libc::RLIMIT_CORE, 0)];
    // SAFETY: `setrlimit` may be called between fork and exec, and nothing here allocates.
    unsafe {
        command.process_group(0).pre_exec(move || {
            for (resource, most) in limits {
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: most as _, rlim_max: most as _ });
            }
            Ok(())
        });
    }
}

#[cfg(not(unix))]
fn confine(_: &mut Command, _: Duration, _: u64) {}

fn kill_with_children(child: &mut Child) {
    // SAFETY: it only sends a signal, to the group that `confine` made.
    #[cfg(unix)]
    unsafe {
        libc::killpg(child.id() as libc::pid_t, libc::SIGKILL);
    }
    child.kill().ok();
}
