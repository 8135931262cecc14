//! The earlier versions of one file: a folder of plain copies, each named by when it was made.

use crate::limits::MOST_VERSIONS_OF_A_FILE;
use sketchcade_command::Result;
use sketchcade_engine::system::files::{read_text, write_whole};
use std::fs;
use std::path::PathBuf;

/// In milliseconds. Saves that follow each other within this time count as one version.
const ONE_SITTING: u64 = 60_000;
/// A save that removes more bytes than this always begins a new version.
const LARGE_CUT: usize = 80;

pub struct History(pub PathBuf);

impl History {
    /// When each version was begun, in milliseconds since 1970, with the oldest first.
    pub fn times(&self) -> Vec<u64> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut times: Vec<u64> =
            files.filter_map(|file| file.file_name().to_str()?.strip_suffix(".txt")?.parse().ok()).collect();
        times.sort();
        times
    }

    pub fn read(&self, time: u64) -> Result<String> {
        read_text(&self.file(time))
    }

    fn file(&self, time: u64) -> PathBuf {
        self.0.join(format!("{time}.txt"))
    }

    /// Keeps a text as a version of its own, unless it is the newest already.
    pub fn keep(&self, text: &str) -> Result<()> {
        let times = self.times();
        if times.last().is_some_and(|last| self.read(*last).is_ok_and(|newest| newest == text)) {
            return Ok(());
        }
        fs::create_dir_all(&self.0).map_err(|cause| format!("cannot make {}: {cause}", self.0.display()))?;
        write_whole(
            &self.file(milliseconds().max(times.last().map_or(0, |last| last + 1))),
            text.as_bytes(),
        )?;
        // When the history is full, remove the version in the older half that is closest in time to its
        // successor. That way the history still reaches far back.
        let gap = |pair: &&[u64]| pair[1] - pair[0];
        if let Some(pair) = times[..times.len() / 2]
            .windows(2)
            .min_by_key(gap)
            .filter(|_| times.len() >= MOST_VERSIONS_OF_A_FILE)
        {
            fs::remove_file(self.file(pair[0])).ok();
        }
        Ok(())
    }

    /// Records an edit from `old` to `new`. A small edit within `ONE_SITTING` overwrites the newest version
    /// instead of adding a version.
    pub fn keep_typed(&self, old: &str, new: &str) -> Result<()> {
        let times = self.times();
        let same =
            |pairs: &mut dyn Iterator<Item = (u8, u8)>| pairs.take_while(|(one, other)| one == other).count();
        let kept =
            same(&mut old.bytes().zip(new.bytes())) + same(&mut old.bytes().rev().zip(new.bytes().rev()));
        let is_small_change = old.len().saturating_sub(kept) <= LARGE_CUT;
        match times[..] {
            [.., _, last]
                if milliseconds() < last + ONE_SITTING
                    && is_small_change
                    && self.read(last).is_ok_and(|newest| newest == old) =>
            {
                write_whole(&self.file(last), new.as_bytes())
            }
            _ => self.keep(old).and_then(|()| self.keep(new)),
        }
    }
}

fn milliseconds() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}
