//! What judging says of a sketch.

use crate::advice::Advice;
use sketchcade_engine::session::opening::Refusal;
use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Pass,
    Wrong,
    DoesNotCompile,
    Panics,
    Crashes,
    Loops,
    TooSlow,
    Floods,
    Missing,
    SeveralFiles,
    Unreadable,
    /// This machine had trouble. It is no fault of the student's.
    NotMarked,
}

impl fmt::Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Mark::Pass => "pass",
            Mark::Wrong => "wrong",
            Mark::DoesNotCompile => "does not compile",
            Mark::Panics => "panics",
            Mark::Crashes => "crashes",
            Mark::Loops => "loops for ever",
            Mark::TooSlow => "too slow",
            Mark::Floods => "floods its output",
            Mark::Missing => "missing",
            Mark::SeveralFiles => "several files",
            Mark::Unreadable => "unreadable",
            Mark::NotMarked => "not marked",
        })
    }
}

#[derive(Clone)]
pub struct Verdict {
    pub mark: Mark,
    pub detail: String,
    /// The first error, if the sketch does not compile.
    pub error: Option<Box<Advice>>,
    /// The compiler was stopped at its time limit.
    pub ran_out_of_time: bool,
    /// For a guided game: how many steps are done, and how many it has.
    pub steps: Option<[usize; 2]>,
    /// The files of a hand-in that the compiler found errors in.
    pub faulty_files: Vec<PathBuf>,
    pub moment: Option<Box<Moment>>,
    /// Why the engine would not begin the run, if that is what stopped it.
    pub refusal: Option<Box<Refusal>>,
}

/// The point in a replay that shows the fault. After a crash, `tick` is the last tick that finished.
#[derive(Clone)]
pub struct Moment {
    pub replay: String,
    pub seed: u64,
    pub tick: usize,
}

impl Verdict {
    /// `detail` is cut to 600 characters, as it may hold a student's own output.
    pub fn new(mark: Mark, detail: impl AsRef<str>) -> Verdict {
        let detail = detail.as_ref().chars().take(600).collect();
        Verdict {
            mark,
            detail,
            error: None,
            ran_out_of_time: false,
            steps: None,
            faulty_files: Vec::new(),
            moment: None,
            refusal: None,
        }
    }

    pub fn of_refusal(refusal: Refusal) -> Verdict {
        Verdict {
            refusal: Some(Box::new(refusal.clone())),
            ..Verdict::new(Mark::Crashes, refusal.to_string())
        }
    }

    pub fn of_error(error: Advice) -> Verdict {
        let verdict = Verdict::new(Mark::DoesNotCompile, error.in_a_line());
        Verdict { error: Some(Box::new(error)), ..verdict }
    }

    /// The mark, or for a guided game that runs, its steps.
    pub fn grade(&self) -> String {
        match self.steps {
            Some([done, all]) => format!("{done} of {all}"),
            None => self.mark.to_string(),
        }
    }

    pub fn is_pass(&self) -> bool {
        self.mark == Mark::Pass
    }

    /// The sketch stopped, as by a panic, before it could be judged.
    pub fn is_accident(&self) -> bool {
        !matches!(self.mark, Mark::Pass | Mark::Wrong)
    }

    pub fn at(self, replay: &str, seed: u64, tick: usize) -> Verdict {
        Verdict { moment: Some(Box::new(Moment { replay: replay.into(), seed, tick })), ..self }
    }
}
