//! Makes a play that ends in an accident as short as it will go.

use crate::Result;
use crate::course::judge::{Built, Link, Verdict};
use sketchcade_engine::session::probe::trial::{Finding, Script};
use sketchcade_engine::session::probe::{Answer, Ask};

/// The budget for shrinking. It counts tries and not time, so that the result is the same on every machine.
const MOST_TRIES: u32 = 600;
/// How much of the budget a try uses if the engine must be restarted after it, and if the engine hangs or dies.
const COST_OF_RESTART: u32 = 8;
const COST_OF_HANG: u32 = 200;
/// A long script is slow to try, so every this many events cost one extra try.
const EVENTS_FOR_A_TRY: u32 = 15;

struct Shrinker<'a> {
    built: &'a Built,
    link: Option<Box<dyn Link + 'a>>,
    finding: Finding,
    script: Script,
    spent: u32,
}

/// The accident in the answer to a script.
pub fn finding_in(answer: Result<Answer, Verdict>, script: &Script) -> Option<Finding> {
    match answer {
        Ok(Answer::Found(finding, _)) => Some(finding),
        Ok(Answer::Failed(failure)) => Some(failure.into()),
        Err(verdict) => Some(Finding { tick: script.end, text: verdict.detail, place: None }),
        Ok(_) => None,
    }
}

pub fn shrink(built: &Built, (finding, script): (Finding, Script)) -> Result<(Finding, Script)> {
    let mut shrinker = Shrinker { built, link: None, finding, script, spent: 0 };
    shrinker.drop_events()?;
    shrinker.shorten_pauses()?;
    shrinker.drop_events()?;
    // The search does not check the watched values at every tick, so a NaN may begin a little earlier. One
    // more try finds its first tick.
    if shrinker.link.is_some() {
        shrinker.spent = 0;
        shrinker.accept(shrinker.script.clone())?;
    }
    Ok((shrinker.finding, shrinker.script))
}

impl Shrinker<'_> {
    /// Tries removing runs of events, and halves the length of the runs after each pass.
    fn drop_events(&mut self) -> Result<()> {
        let mut length = self.script.events.len();
        while length > 0 {
            let mut start = 0;
            while start < self.script.events.len() {
                let mut shorter = self.script.clone();
                shorter.events.drain(start..(start + length).min(shorter.events.len()));
                if !self.accept(shorter)? {
                    start += length;
                }
            }
            length /= 2;
        }
        Ok(())
    }

    fn shorten_pauses(&mut self) -> Result<()> {
        for index in 0..self.script.events.len() {
            while let Some((tick, _)) = self.script.events.get(index) {
                let previous = index.checked_sub(1).map_or(0, |previous| self.script.events[previous].0);
                let cut = tick.saturating_sub(previous) / 2;
                let mut sooner = self.script.clone();
                sooner.events[index..].iter_mut().for_each(|(tick, _)| *tick = tick.saturating_sub(cut));
                if cut == 0 || !self.accept(sooner)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Takes this script if it leads to an accident in the same place.
    fn accept(&mut self, mut script: Script) -> Result<bool> {
        if self.spent >= MOST_TRIES {
            return Ok(false);
        }
        let mut link = self.link.take().map_or_else(|| self.built.program.connect(), Ok)?;
        let answer = link.ask(Some(&Ask::Try(script.clone())));
        self.spent += match answer {
            Ok(Answer::Failed(_)) => COST_OF_RESTART,
            Err(_) => COST_OF_HANG,
            Ok(_) => {
                self.link = Some(link);
                1 + script.events.len() as u32 / EVENTS_FOR_A_TRY
            }
        };
        let Some(finding) = finding_in(answer, &script).filter(|found| found.place == self.finding.place)
        else {
            return Ok(false);
        };
        script.end = finding.tick;
        script.events.retain(|(tick, _)| *tick <= finding.tick);
        self.finding = finding;
        self.script = script;
        Ok(true)
    }
}
