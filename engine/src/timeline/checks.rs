//! The checks in a replay, which tell when playing it back gives another run.

use std::collections::VecDeque;

/// A recording has a check of each kind for every second.
pub const LONGEST_SPAN: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Values,
    Drawing,
    /// The plain sum of one tick's values.
    Version1,
}

impl Kind {
    pub fn name(self) -> &'static str {
        if self == Kind::Drawing { "drawing" } else { "values" }
    }
}

/// The sum of the `span` ticks up to `tick`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Check {
    pub tick: u32,
    pub kind: Kind,
    pub span: u32,
    pub sum: u32,
}

pub fn join_sums(sums: impl IntoIterator<Item = u32>) -> u32 {
    super::crc::crc32(&sums.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}

/// The checks that a replay has yet to reach.
#[derive(Default)]
pub struct Expected {
    checks: VecDeque<Check>,
    /// The last tick at which the values, and the drawing, were as recorded.
    values_held: u32,
    drawing_held: u32,
}

impl Expected {
    pub fn new(checks: Vec<Check>) -> Expected {
        Expected { checks: checks.into(), ..Expected::default() }
    }

    pub fn wants(&self, tick: u32, kind: Kind) -> bool {
        let mut near = self.checks.iter().take_while(|check| check.tick < tick + LONGEST_SPAN);
        near.any(|check| check.kind.name() == kind.name() && check.tick < tick + check.span)
    }

    pub fn forget_from(&mut self, tick: u32) {
        self.checks.truncate(self.checks.partition_point(|check| check.tick < tick));
    }

    /// Tries the checks up to `tick` against each tick's `sum_at`, and warns of one that fails.
    pub fn verify(&mut self, tick: u32, sum_at: impl Fn(u32, Kind) -> Option<u32>) -> Option<String> {
        let mut warning = None;
        while let Some(&check) = self.checks.front().filter(|check| check.tick <= tick) {
            self.checks.pop_front();
            let sums: Option<Vec<u32>> =
                (check.tick + 1 - check.span..=check.tick).map(|tick| sum_at(tick, check.kind)).collect();
            let found = sums.map(|sums| if check.kind == Kind::Version1 { sums[0] } else { join_sums(sums) });
            let held =
                if check.kind == Kind::Drawing { &mut self.drawing_held } else { &mut self.values_held };
            if found == Some(check.sum) {
                *held = check.tick;
                continue;
            }
            let when = format!("It began between tick {} and tick {}", *held, check.tick);
            warning = Some(match check.kind {
                Kind::Version1 => format!(
                    "this replay ends differently at tick {} than when it was recorded: \
                    the sketch, its tweaks, the seed or the file has changed",
                    check.tick
                ),
                Kind::Values => format!(
                    "this replay plays differently than when it was recorded. {when}: \
                    the rules, a tweak, the seed or the file has changed"
                ),
                Kind::Drawing => format!(
                    "this replay looks different than when it was recorded. {when}: the rules or `view` has changed"
                ),
            });
            // After a new look, a change in the values is still news.
            self.checks.retain(|later| check.kind == Kind::Drawing && later.kind != Kind::Drawing);
        }
        warning
    }
}
