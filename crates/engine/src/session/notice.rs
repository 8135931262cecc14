//! What a shell tells the player, as plain values. The shells differ only in how they draw them.

use super::hints::Hint;
use super::protocol::Status;
use crate::runtime::advice::Place;
use crate::runtime::calls::Call;
use serde::{Deserialize, Serialize};

/// Something that has happened. It shows for about as long as it takes to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub topic: Topic,
    pub text: String,
    pub remedy: Option<Remedy>,
}

/// The order that most likely helps. The desktop names its key, and a page has a button.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    StartAfresh,
    Undo,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    Rebuild,
    Replay,
    DroppedFuture,
    Mute,
    Speaker,
    File,
    Tweak,
}

impl Notice {
    pub fn new(topic: Topic, text: impl Into<String>) -> Notice {
        Notice { topic, text: text.into(), remedy: None }
    }

    /// False for a notice that only confirms a key press, which is of no use later.
    pub fn belongs_in_log(&self) -> bool {
        !matches!(self.topic, Topic::DroppedFuture | Topic::Mute)
    }
}

/// A message about the current state of the run. It shows for as long as that state lasts.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Alert {
    pub kind: AlertKind,
    pub text: String,
    /// The line for the shell to quote.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum AlertKind {
    /// A call has been running for seconds. The shell offers to stop it.
    SlowCall,
    Failure,
    FailureAhead,
    Unrepeatable,
    /// A seek is taking many frames to reach its tick. The shell offers to start afresh.
    CatchingUp,
    /// Why the picture shows nothing.
    Hint,
}

impl Alert {
    /// The most important alert, if any. `slow_call` is a call that has been running for seconds.
    pub fn of(status: &Status, slow_call: Option<Call>, is_on_long_way: bool) -> Option<Alert> {
        let alert = |kind, text, place: Option<&Place>| Some(Alert { kind, text, place: place.cloned() });
        if let Some(Call { function, tick, .. }) = slow_call {
            let text =
                format!("{function} is taking a long time at tick {tick}. It may be in an endless loop.");
            return alert(AlertKind::SlowCall, text, None);
        }
        if let Some(failure) = &status.failure {
            return alert(AlertKind::Failure, failure.to_string(), failure.place());
        }
        if let Some(tick) = status.progress.filter(|_| is_on_long_way) {
            return alert(
                AlertKind::CatchingUp,
                format!("Catching up: tick {tick} of {}", status.tick),
                None,
            );
        }
        if let Some(failure) = &status.foreseen {
            let text = format!("A moment from now, the game will run into trouble: {failure}");
            return alert(AlertKind::FailureAhead, text, failure.place());
        }
        // This alert is shown only while frozen. During play it would hide the game, and nothing is rewound then.
        if let Some(tick) = status.playback.unrepeatable_at.filter(|_| status.playback.frozen) {
            return alert(AlertKind::Unrepeatable, unrepeatable_message(tick), None);
        }
        let Hint { place, text } = status.hint.as_ref()?;
        alert(AlertKind::Hint, text.clone(), Some(place))
    }
}

pub(super) fn unrepeatable_message(tick: u32) -> String {
    format!(
        "Tick {tick} came out differently when it was run twice, so ghosts are off, and a rewind or a replay may go wrong. \
        Something outside the model changes: look for `rand::random` (use `game.random`), a clock (use `game.tick`), \
        a `static`, an `Rc`, or a loop over a `HashMap`, whose order differs (use `BTreeMap`)."
    )
}
