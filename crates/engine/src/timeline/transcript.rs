//! A recording as lines of text. The shell keeps a transcript up to date from the engine's patches. So it can
//! save or restart the run even after the engine has exited.

use super::checks::{Check, CheckKind, LONGEST_SPAN};
use super::run::Run;
use super::track::{Track, sort_by_tick};
use super::words::quoted;
use crate::basics::input::Action;
use crate::game::saved;
use serde::{Deserialize, Serialize};

/// Lines of a replay, each with its tick and without its line break.
pub type Lines = Vec<(u32, String)>;

/// A change to a transcript. Its lines replace all those of their kind from that tick on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Patch {
    Header(String),
    Input(u32, Lines),
    Sets(u32, Lines),
    Checks(u32, Lines),
}

/// The text of a recording, in parts that patches can replace.
#[derive(Clone, Default)]
pub struct Transcript {
    header: String,
    input: Track<String>,
    sets: Track<String>,
    checks: Track<String>,
}

impl Transcript {
    /// Applies a patch from the engine.
    pub fn apply(&mut self, patch: Patch) {
        let (track, from, lines) = match patch {
            Patch::Header(header) => {
                self.header = header;
                return;
            }
            Patch::Input(from, lines) => (&mut self.input, from, lines),
            Patch::Sets(from, lines) => (&mut self.sets, from, lines),
            Patch::Checks(from, lines) => (&mut self.checks, from, lines),
        };
        track.remove_since(from, |_| true);
        for (tick, line) in lines {
            track.add(tick, line);
        }
    }

    /// True until the header has arrived.
    pub fn is_empty(&self) -> bool {
        self.header.is_empty()
    }

    /// The text of the header and the events up to tick `last`. It includes tweaks that were set while `last`
    /// was shown.
    pub fn events(&self, last: u32) -> String {
        let mut events: Vec<_> =
            self.sets.until(last.saturating_add(1)).iter().chain(self.input.until(last)).collect();
        sort_by_tick(&mut events, |(tick, _)| *tick);
        self.header.clone() + &join(events)
    }

    /// The text of a whole replay. `closing` holds the checks of its last, unfinished second.
    pub fn to_text(&self, end: u32, closing: &[(u32, String)]) -> String {
        let checks = self.checks.until(end - end % LONGEST_SPAN).iter().chain(closing);
        format!("{}{}{end} end\n", self.events(end), join(checks))
    }
}

fn join<'a>(lines: impl IntoIterator<Item = &'a (u32, String)>) -> String {
    lines.into_iter().map(|(tick, line)| format!("{tick} {line}\n")).collect()
}

impl Run {
    /// The run up to the present tick, as the text of a replay.
    pub fn to_text(&mut self) -> String {
        let mut transcript = Transcript::default();
        transcript.apply(self.header());
        self.replay.input.note_change(0);
        self.replay.sets.note_change(0);
        self.history.changed_from = Some(0);
        for patch in self.take_events().into_iter().chain(self.take_checks()) {
            transcript.apply(patch);
        }
        transcript.to_text(self.tick(), &self.closing_checks(self.tick()))
    }

    /// The replay's first lines: the version, the sketch, the seed, the defaults and the saved data.
    pub fn header(&self) -> Patch {
        let program = self.world.program;
        let mut text = format!("sketchcade replay 3\nsketch {}\nseed {}\n", program.name, self.replay.seed);
        for (tweak, default) in program.tweaks().iter().zip(&self.replay.defaults) {
            text += &format!("tweak {} {}\n", tweak.name, quoted(&default.to_string()));
        }
        if !self.replay.saved.is_empty() {
            text += &format!("saved {}\n", quoted(&saved::to_json(&self.replay.saved)));
        }
        Patch::Header(text)
    }

    /// How the input and the tweaks have changed since the last call.
    pub fn take_events(&mut self) -> Vec<Patch> {
        let mut patches = Vec::new();
        if let Some(from) = self.replay.input.take_change() {
            let lines =
                self.replay.input.since(from).iter().map(|(tick, action)| (*tick, action_text(action)));
            patches.push(Patch::Input(from, lines.collect()));
        }
        if let Some(from) = self.replay.sets.take_change() {
            let tweaks = self.world.program.tweaks();
            let lines = self.replay.sets.since(from).iter().map(|(tick, set)| {
                (*tick, format!("set {} {}", tweaks[set.index].name, quoted(&set.value.to_string())))
            });
            patches.push(Patch::Sets(from, lines.collect()));
        }
        patches
    }

    /// How the checks of the finished seconds have changed since the last call.
    pub fn take_checks(&mut self) -> Option<Patch> {
        let first = self.history.changed_from.take()?.max(1).next_multiple_of(LONGEST_SPAN);
        let seconds = (first..=self.replay.end).step_by(LONGEST_SPAN as usize);
        let lines = seconds.flat_map(|last| self.history.checks_up_to(last)).map(check_line);
        Some(Patch::Checks(first + 1 - LONGEST_SPAN, lines.collect()))
    }

    /// The checks from the last whole second to `end`.
    pub fn closing_checks(&self, end: u32) -> Lines {
        if end > 0 && end.is_multiple_of(LONGEST_SPAN) {
            return Vec::new();
        }
        self.history.checks_up_to(end).into_iter().map(check_line).collect()
    }
}

/// An event's words in a replay.
pub fn action_text(action: &Action) -> String {
    match action {
        Action::Down(key) => format!("down {}", key.name()),
        Action::Up(key) => format!("up {}", key.name()),
        Action::Tap(key) => format!("tap {}", key.name()),
        Action::Move(to) => format!("move {} {}", to.x, to.y),
        Action::Click(at) => format!("click {} {}", at.x, at.y),
        Action::Wheel(notches) => format!("wheel {notches}"),
        Action::Type(typed) => format!("type {}", quoted(typed)),
        Action::Unfocus => "unfocus".into(),
        Action::Saved(values) => format!("saved {}", quoted(&saved::to_json(values))),
    }
}

fn check_line(Check { tick, kind, span, sum }: Check) -> (u32, String) {
    let word = CheckKind::WORDS.iter().find(|(named, _)| *named == kind).map_or("", |(_, word)| word);
    (tick, format!("check {word} {span} {sum:08x}"))
}
