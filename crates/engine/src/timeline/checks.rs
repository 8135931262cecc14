//! The checksums that a replay stores, which detect when playing it back gives a different run.

use super::comparison::{Findings, Ticks};
use std::collections::VecDeque;

/// The most ticks that one check covers. A recording has a check of the rules and one of the look for every
/// second.
pub const LONGEST_SPAN: u32 = 60;

/// What a checksum covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum CheckKind {
    /// The watched values, the score, the state, the canvas's size and the random numbers used.
    Rules,
    /// All of `view`'s calls.
    Look,
    /// The calls of `view` that must be the same on any canvas. Replays never store this kind.
    Drawing,
    /// What was drawn through nannou. Replays never store this kind.
    Foreign,
    /// In a replay of version 1: the checksum of a single tick's values.
    Version1,
    /// In a replay of version 2: the watched values.
    Version2Values,
    /// In a replay of version 2: the drawing.
    Version2Drawing,
}

impl CheckKind {
    /// The word that follows `check` in a replay, for each kind that has one.
    pub const WORDS: [(CheckKind, &str); 4] = [
        (CheckKind::Rules, "rules"),
        (CheckKind::Look, "look"),
        (CheckKind::Version2Values, "values"),
        (CheckKind::Version2Drawing, "drawing"),
    ];

    /// True if this kind of checksum comes from running `view`.
    pub fn is_of_view(self) -> bool {
        matches!(self, CheckKind::Look | CheckKind::Drawing | CheckKind::Foreign | CheckKind::Version2Drawing)
    }
}

/// The combined checksum of the `span` ticks that end at `tick`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Check {
    pub tick: u32,
    pub kind: CheckKind,
    pub span: u32,
    pub sum: u32,
}

/// Combines several checksums into one.
pub fn join_sums(sums: impl IntoIterator<Item = u32>) -> u32 {
    super::crc::crc32(&sums.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}

/// The checks that a replay has not reached yet, and the results of those that it has.
#[derive(Default)]
pub struct Expected {
    checks: VecDeque<Check>,
    pub findings: Findings,
    /// The last ticks at which the rules and the look matched the recording.
    rules_held: u32,
    look_held: u32,
}

impl Expected {
    /// `checks` must be in order of tick.
    pub fn new(checks: Vec<Check>) -> Expected {
        Expected { checks: checks.into(), ..Expected::default() }
    }

    /// The kinds of checksum that the coming checks need from this tick.
    pub fn wanted(&self, tick: u32) -> Vec<CheckKind> {
        let near = self.checks.iter().take_while(|check| check.tick < tick + LONGEST_SPAN);
        near.filter(|check| check.tick < tick + check.span).map(|check| check.kind).collect()
    }

    /// Drops the checks from `tick` on.
    pub fn forget_from(&mut self, tick: u32) {
        self.checks.truncate(self.checks.partition_point(|check| check.tick < tick));
    }

    /// Verifies the checks up to `tick`. `sum_at` gives the actual checksum of a tick.
    pub fn verify(&mut self, tick: u32, sum_at: impl Fn(u32, CheckKind) -> Option<u32>) {
        while let Some(&check) = self.checks.front().filter(|check| check.tick <= tick) {
            self.checks.pop_front();
            let ticks = check.tick + 1 - check.span..=check.tick;
            let sums: Option<Vec<u32>> = ticks.map(|tick| sum_at(tick, check.kind)).collect();
            let found =
                sums.map(|sums| if check.kind == CheckKind::Version1 { sums[0] } else { join_sums(sums) });
            self.note(check, found == Some(check.sum));
        }
    }

    fn note(&mut self, check: Check, holds: bool) {
        match (check.kind.is_of_view(), holds) {
            (false, true) => {
                self.rules_held = check.tick;
                self.findings.has_compared_rules = true;
            }
            (true, true) => {
                self.look_held = check.tick;
                self.findings.has_compared_look = true;
            }
            (false, false) => {
                self.findings.other_rules = Some(Ticks { after: self.rules_held, until: check.tick });
                self.checks.clear();
            }
            (true, false) => {
                self.findings.other_look = Some(Ticks { after: self.look_held, until: check.tick });
                self.checks.retain(|later| !later.kind.is_of_view());
            }
        }
    }
}
