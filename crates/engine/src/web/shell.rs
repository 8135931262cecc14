//! The part of a page's shell that it shares with the desktop: the supervisor, the pace and the sounds. It
//! runs in a WebAssembly instance of its own, so a crash of the sketch cannot reach it.

use crate::game::effects::Cue;
use crate::game::saved::Saved;
use crate::game::synth;
use crate::game::tune::Tune;
use crate::runtime::calls::{Call, Purpose};
use crate::runtime::failure::{Cause, Failure, Function};
use crate::session::keeper::Update;
use crate::session::notice::Alert;
use crate::session::opening::{Opening, Reason, Refusal};
use crate::session::pace::Pace;
use crate::session::supervisor::{Effect, EngineId, Event, Supervisor};
use crate::system::asset_name::key;
use crate::system::page_host::{News, read_request, tell};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::time::Duration;

/// A request from the page's JavaScript. Each job returns JSON, unless its comment says otherwise.
#[derive(Deserialize)]
enum Job {
    Begin(Box<Opening>),
    /// Gives an [`Outcome`].
    Handle(Vec<Event>),
    /// Takes the numbers of `News::Call`, and gives the call.
    ReadCall([u32; 3]),
    Opening(Reason),
    /// Gives the description, and the tweaks' defaults in the source.
    Describe,
    /// Takes a tweak's index, and what Save to source has written for it.
    NoteSource(usize, (String, String)),
    /// Takes what the store holds, and gives the [`Update`] for it.
    PlanStore(Saved),
    /// Takes an [`Update`] and the place where its old values are kept, and gives the notice for the player.
    ExplainSetAside(Update, String),
    /// Takes what the store held before the update. The page sends this once it has written the update.
    NoteStored(Saved),
    /// Takes a tick, and gives the text of the replay that ends there.
    Replay(u32),
    LastTick,
    /// Makes the next frame due.
    Refresh,
    /// Takes the time in microseconds, and gives the beats that have passed since the last such job.
    Beats(u64),
    /// Gives the cue's samples, as little-endian `f32`s.
    Samples(Cue),
    /// Takes a tune's text, and gives the message for its mistake, if it has one.
    CheckTune(String),
    AssetKey(String),
    ExplainAccident(Call, Cause),
    ExplainRefusal(Refusal),
}

#[derive(Serialize)]
struct Outcome {
    effects: Vec<PageEffect>,
    alert: Option<Alert>,
    readout: String,
    engine: Option<EngineId>,
    is_ready: bool,
    is_playing: bool,
    has_work: bool,
}

#[derive(Serialize)]
enum PageEffect {
    /// The order stays JSON, since its seed can be too large for a JavaScript number.
    Send(EngineId, String),
    #[serde(untagged)]
    Other(Effect),
}

#[derive(Default)]
struct Shell {
    supervisor: Supervisor,
    pace: Pace,
}

thread_local! {
    static SHELL: RefCell<Shell> = RefCell::default();
}

/// Reads a [`Job`] and sends its result. A job that cannot be read gets no result.
#[unsafe(no_mangle)]
extern "C" fn sketchcade_shell() {
    if let Ok(job) = read_request() {
        tell(News::Result, &SHELL.with_borrow_mut(|shell| shell.work(job)));
    }
}

impl Shell {
    fn work(&mut self, job: Job) -> Vec<u8> {
        let mirror = &mut self.supervisor.mirror;
        match job {
            Job::Begin(opening) => self.supervisor = Supervisor::new(*opening, true),
            Job::Handle(events) => return json(&self.handle(events)),
            Job::Refresh => self.supervisor.refresh(),
            Job::NoteSource(index, source) => mirror.in_source[index] = source,
            Job::ReadCall([function, tick, purpose]) => {
                let function = Function::ALL[function as usize];
                return json(&Call { function, tick, purpose: Purpose::ALL[purpose as usize] });
            }
            Job::Opening(reason) => return json(&mirror.opening(reason)),
            Job::Describe => return json(&(&mirror.description, &mirror.in_source)),
            Job::PlanStore(stored) => return json(&mirror.keeper.plan(&stored)),
            Job::ExplainSetAside(update, place) => return json(&update.notice(&place)),
            Job::NoteStored(stored) => {
                let update = mirror.keeper.plan(&stored);
                mirror.keeper.note_done(stored, &update);
            }
            Job::Replay(end) => return json(&mirror.replay(end)),
            Job::LastTick => return json(&mirror.last_tick()),
            Job::Beats(now) => return json(&self.pace.beats(Duration::from_micros(now))),
            Job::Samples(cue) => return bytemuck::cast_slice(&synth::samples_of(&cue)).to_vec(),
            Job::CheckTune(text) => return json(&Tune::parse(&text).err().map(|typo| typo.message)),
            Job::AssetKey(name) => return json(&key(&name)),
            Job::ExplainAccident(Call { function, tick, .. }, cause) => {
                return json(&Failure { function, tick, cause }.to_string());
            }
            Job::ExplainRefusal(refusal) => return json(&refusal.to_string()),
        }
        json(&())
    }

    fn handle(&mut self, events: Vec<Event>) -> Outcome {
        let supervisor = &mut self.supervisor;
        let for_page = |effect| match effect {
            Effect::Send(engine, order) => {
                PageEffect::Send(engine, String::from_utf8_lossy(&json(&order)).into())
            }
            other => PageEffect::Other(other),
        };
        Outcome {
            effects: events.into_iter().flat_map(|event| supervisor.handle(event)).map(for_page).collect(),
            alert: supervisor.alert(),
            readout: supervisor.mirror.readout(),
            engine: supervisor.engine(),
            is_ready: supervisor.is_ready(),
            is_playing: supervisor.is_playing(),
            has_work: supervisor.has_work(),
        }
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap_or_default()
}
