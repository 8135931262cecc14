//! What the server knows of one person between requests: their builds, and how far they have come.

use crate::desk::Desk;
use crate::http::Reply;
use crate::limits::Allowance;
use crate::{locked, now};
use serde::{Deserialize, Serialize};
use sketchcade_command::advice::Advice;
use sketchcade_command::course::judge::Built;
use sketchcade_command::web::pack::Pack;
use sketchcade_engine::session::numbers::LiveFile;
use sketchcade_engine::session::opening::Opening;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex};

/// Only the builds of the sketches that a person has opened last are kept.
const MOST_BENCHES: usize = 3;

pub struct Person {
    pub id: String,
    pub desk: Mutex<Desk>,
    pub live: Mutex<Live>,
    pub has_changed: Condvar,
    pub requests: Mutex<Allowance>,
    /// Each request holds a clone while it is being answered, so the strong count tells how many are in progress.
    pub answering: Arc<()>,
}

pub struct Live {
    /// A version number, which goes up at each change that a page must hear of. It begins at random, so a
    /// page notices a restarted server.
    pub number: u32,
    /// The most recently used bench comes last.
    benches: Vec<Bench>,
    pub progress: Progress,
    pub quick_builds: Allowance,
    /// Counts the requests that have waited for news.
    pub waiters: u64,
    /// When a page of theirs last asked for news.
    pub seen: u64,
    /// Counts how often the teacher has asked what the game shows.
    pub moments_wanted: u32,
    pub moment: Option<Opening>,
}

/// The last build of one sketch.
#[derive(Default)]
pub struct Bench {
    pub sketch: String,
    /// A checksum of the sizes and times of the files that the newest build began from.
    pub stamp: u64,
    pub is_building: bool,
    /// A page cannot keep up with this sketch, so each build also makes an optimised module.
    pub is_heavy: bool,
    pub error: Option<Advice>,
    /// The last build that compiled.
    pub build: Option<Arc<Build>>,
    /// `None` until `build` has been checked.
    pub standing: Option<Standing>,
}

pub struct Build {
    pub pack: Pack,
    /// The module and the pack as they are sent, each with its checksum.
    pub parts: [(u32, Reply); 2],
    /// The files that it was built from, some of which may lie outside its folder.
    pub inputs: Vec<PathBuf>,
    /// For `check` and `playtest`. A build by cargo has none.
    pub playable: Option<Built>,
}

/// What `check` says of a build.
#[derive(Clone, Serialize)]
pub struct Standing {
    /// One for each step. An exercise has one.
    pub steps: Vec<StepStanding>,
}

#[derive(Clone, Serialize)]
pub struct StepStanding {
    pub is_done: bool,
    /// The game has stopped, as by a panic, so nothing is known of this step.
    pub is_accident: bool,
    pub detail: String,
    /// Opens the game where it goes wrong.
    pub opening: Option<String>,
}

/// A person's progress, which is stored as JSON. It can be worked out again, so a file that cannot be read is no loss.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The sketch that was opened last.
    pub sketch: String,
    /// Which steps are done, for each sketch that has been checked.
    pub done: BTreeMap<String, Vec<bool>>,
    /// When the person reached their present step, or opened `sketch` if that was later. In seconds since 1970.
    pub on_step_since: u64,
    /// The present error of `sketch`, and the time since which the sketch has had errors.
    pub error: Option<(String, u64)>,
}

impl Bench {
    /// The first time, this also marks the build as out of date.
    pub fn note_heavy(&mut self) {
        if !self.is_heavy {
            self.is_heavy = true;
            self.stamp = 0;
        }
    }
}

impl Build {
    /// `optimised` is a second module with no live numbers, or empty.
    pub fn new(
        pack: Pack,
        live_files: &[LiveFile],
        optimised: &[u8],
        inputs: Vec<PathBuf>,
        playable: Option<Built>,
    ) -> Build {
        let part =
            |bytes: Vec<u8>| (crc32fast::hash(&bytes), Reply::of("application/octet-stream", bytes).zipped());
        // The live numbers are sent in the same reply as the module, since their indices are valid only for this build.
        let numbers = serde_json::to_vec(live_files).unwrap_or_default();
        let with_length = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
        let code = [&numbers, &pack.wasm, optimised].map(with_length).concat();
        Build { parts: [code, pack.to_bytes()].map(part), pack, inputs, playable }
    }
}

impl Person {
    pub fn new(id: String, desk: Desk, progress: Progress) -> Arc<Person> {
        let live = Live {
            number: rand::random(),
            benches: Vec::new(),
            progress: Progress { on_step_since: now(), error: None, ..progress },
            quick_builds: Allowance::of_quick_builds(),
            waiters: 0,
            seen: 0,
            moments_wanted: 0,
            moment: None,
        };
        let requests = Allowance::of_requests().into();
        Arc::new(Person {
            id,
            desk: desk.into(),
            live: live.into(),
            has_changed: Condvar::new(),
            requests,
            answering: Arc::default(),
        })
    }

    /// Makes a change, and wakes the pages that wait for one.
    pub fn change<T>(&self, change: impl FnOnce(&mut Live) -> T) -> T {
        let mut live = locked(&self.live);
        live.number = live.number.wrapping_add(1);
        self.has_changed.notify_all();
        change(&mut live)
    }

    pub fn build_of(&self, sketch: &str) -> Option<Arc<Build>> {
        locked(&self.live).bench(sketch).build.clone()
    }

    /// Waits for a build that is on its way. `None` if the last save has an error.
    pub fn newest_build(&self, sketch: &str) -> Option<Arc<Build>> {
        let waited = self.has_changed.wait_while(locked(&self.live), |live| live.bench(sketch).is_building);
        let mut live = waited.unwrap_or_else(std::sync::PoisonError::into_inner);
        let bench = live.bench(sketch);
        bench.build.clone().filter(|_| bench.error.is_none())
    }
}

impl Live {
    pub fn bench(&mut self, sketch: &str) -> &mut Bench {
        let known = self.benches.iter().position(|bench| bench.sketch == sketch);
        let bench = known
            .map_or(Bench { sketch: sketch.into(), ..Bench::default() }, |index| self.benches.remove(index));
        self.benches.drain(..self.benches.len().saturating_sub(MOST_BENCHES - 1));
        self.benches.push(bench);
        self.benches.last_mut().expect("one was just added")
    }

    /// The person is working on this sketch now.
    pub fn turn_to(&mut self, sketch: &str) {
        if self.progress.sketch != sketch {
            self.progress.sketch = sketch.into();
            self.progress.on_step_since = now();
            self.progress.error = None;
            self.note_error(sketch);
        }
    }

    pub fn note_error(&mut self, sketch: &str) {
        let bench = self.bench(sketch);
        let accident =
            bench.standing.iter().flat_map(|standing| &standing.steps).find(|step| step.is_accident);
        let error = bench.error.as_ref().map(Advice::in_a_line).or(accident.map(|step| step.detail.clone()));
        if self.progress.sketch == sketch {
            let since = self.progress.error.as_ref().map_or_else(now, |(_, since)| *since);
            self.progress.error = error.map(|error| (error, since));
        }
    }

    pub fn note_standing(&mut self, sketch: &str, standing: Standing) {
        // A step that ends in an accident keeps its earlier result. Otherwise one panic would undo the check
        // marks of many lessons.
        let was_done = |index| self.progress.done.get(sketch).and_then(|done| done.get(index)) == Some(&true);
        let done: Vec<bool> = standing
            .steps
            .iter()
            .enumerate()
            .map(|(index, step)| step.is_done || step.is_accident && was_done(index))
            .collect();
        let next = |done: &[bool]| done.iter().position(|is_done| !is_done);
        if self.progress.sketch == sketch
            && self.progress.done.get(sketch).map(|old| next(old)) != Some(next(&done))
        {
            self.progress.on_step_since = now();
        }
        self.progress.done.insert(sketch.into(), done);
        self.bench(sketch).standing = Some(standing);
        self.note_error(sketch);
    }
}
