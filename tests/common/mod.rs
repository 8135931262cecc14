//! What every kind of test uses to start the programs.
#![allow(dead_code, reason = "each test program uses a part")]

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const GAMES: [&str; 6] = ["bullets", "shooter", "disks", "hunger_snake", "coin_snake", "falling_blocks"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn program(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_sketchcade"))
        .with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran { status: output.status.code(), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> Ran {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self
    }

    /// It ended with `status`, and said each of `words`.
    #[track_caller]
    pub fn says(self, status: i32, words: &[&str]) -> Ran {
        let said = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, Some(status), "{said}");
        for word in words {
            assert!(said.contains(word), "`{word}` is not in: {said}");
        }
        self
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn without_display(folder: &Path, name: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program(name));
    command.args(arguments).current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs one of our programs in a folder, with no display.
pub fn run_in(folder: &Path, name: &str, arguments: &[&str]) -> Ran {
    without_display(folder, name, arguments).output().unwrap().into()
}

/// Runs one of our programs into a pipe whose reader has gone, as after `2>&1 | head`. Gives its status.
pub fn run_unread(name: &str, arguments: &[&str]) -> Option<i32> {
    let (_, pipe) = std::io::pipe().unwrap();
    let mut command = without_display(root(), name, arguments);
    command.stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap().code()
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// Makes the file's folder too.
pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}
