//! What a shell and its engine say to each other. The panel, the F keys and a page all give the
//! same orders, and show the same status.

use super::description::Description;
use super::hints::Hint;
use super::notice::Notice;
use super::opening::{Opening, Refusal};
use crate::basics::input::Action;
use crate::basics::maths::Vec2;
use crate::basics::state::State;
use crate::game::effects::Cue;
use crate::game::music::Music;
use crate::game::saved::{Load, Saved};
use crate::game::shown::Shown;
use crate::render::close_up::Framing;
use crate::render::export::Format;
use crate::runtime::advice::Place;
use crate::runtime::failure::Failure;
use crate::timeline::sums::Sample;
use crate::timeline::transcript::{Lines, Patch};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// From the shell. Only `Frame` runs ticks or paints; the others prepare for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    /// Always the first order. It is sent again when live numbers have changed.
    Open(Box<Opening>),
    /// Answered by [`Report::FrameDone`].
    Frame(Frame),
    Input(Action),
    Freeze(bool),
    ToggleFreeze,
    /// Freezes at a tick.
    Seek(u32),
    Back,
    /// Freezes, and runs one tick. Past the recording's end, that tick sees the keys that are held.
    Step,
    Speed(f32),
    Ghosts(bool),
    Inspect(Inspect),
    /// Freezes at the next tick at which the watched value of this name changes.
    SeekChange(String),
    /// Plays the same input again up to the present, with another seed.
    Seed(SeedChoice),
    Export(Format),
    /// A tweak's index, and its value as people type it.
    Set(usize, String),
    /// Plays the same input again up to the present, with the current tweaks set before `model` runs.
    ApplyFromStart,
    /// Goes back to tick 0 with the current tweaks and no input.
    StartAfresh,
    /// Brings back the future that new input, or `StartAfresh`, dropped.
    Undo,
    /// What the shell's mirror turns `Undo` into.
    Restore(DroppedRun),
    /// The best score in the shell's store.
    Best(u32),
    /// Another window or tab of the game has saved these values.
    SavedElsewhere(Saved),
    /// The answer to [`Report::WantsNewEngine`] if the new engine played the run differently. The old engine
    /// goes on.
    CarryOn,
}

/// Changes the [`Inspection`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Inspect {
    Hitboxes(bool),
    Light(Option<Place>),
    Zoom(f32),
    /// Undoes the pan and the zoom.
    Whole,
    Seeds(bool),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SeedChoice {
    Next,
    Previous,
    Typed(String),
}

/// What a frozen frame shows besides the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub framing: Framing,
    pub shows_hitboxes: bool,
    /// The line whose shapes are outlined.
    pub lit: Option<Place>,
    pub shows_seeds: bool,
}

/// What the timeline marks at a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Landmark {
    Tweak,
    State(State),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    /// Sixtieths of a second since the last frame.
    pub beats: u32,
    /// The screen's pixels for each canvas pixel.
    pub density: f32,
    pub wants_watched: bool,
    /// Each `Vec2` tweak has a handle on the canvas.
    pub shows_handles: bool,
    /// Leaves out the Pause card, which would hide a game that is being edited.
    pub hides_pause: bool,
}

/// A recording that `Undo` can bring back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DroppedRun {
    /// The replay's header and events.
    pub events: String,
    pub tick: u32,
    pub end: u32,
}

/// From the engine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Report {
    /// Always the first report. It is sent before `model` runs.
    Hello(Description),
    /// The run cannot begin, and the engine has ended.
    Refused(Refusal),
    /// Input is reported before the tick that sees it, as that tick may never end.
    Patch(Patch),
    Sample(Sample),
    /// The samples from this tick on no longer hold.
    Forgotten(u32),
    /// The recorded future is about to be dropped. `tick` is the present, and `end` is the recording's end so far.
    FutureDropped {
        tick: u32,
        end: u32,
    },
    Status(Box<Status>),
    Watched(Vec<Watched>),
    /// Comes with the watched values.
    Landmarks(Vec<(u32, Landmark)>),
    /// A click in a frozen frame has hit what this line drew.
    Picked(Place),
    /// Plays a sound at this volume.
    Play(Cue, f32),
    Hush,
    /// All of the game's data, each time that live play has changed it.
    Saved(Saved),
    /// The game has loaded a value. This comes before any `Saved` that may replace that value.
    Loaded(Load),
    /// The sketch has called `quit`, and is frozen.
    Quit,
    /// For the player, and for the terminal.
    Notice(Notice),
    /// For the terminal alone.
    Warning(String),
    /// The present has failed, and goes back a tick.
    Failed(Failure),
    /// A resumed run is back at its tick, with its picture.
    Arrived {
        is_same: bool,
    },
    /// The sketch keeps state outside its model, which only a new engine can reset.
    WantsNewEngine,
    FrameDone,
}

/// What the player has chosen, and what a new engine takes over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playback {
    pub frozen: bool,
    pub speed: f32,
    pub shows_ghosts: bool,
    pub inspection: Inspection,
    pub muted: bool,
    /// Nothing has helped the player in this game, so its score counts.
    pub is_fair: bool,
    /// The names of the tweaks that the user has set.
    pub moved_sliders: FxHashSet<String>,
    /// The best score. `None` unless the sketch is an arcade game.
    pub best: Option<u32>,
    /// The first tick that gave a different checksum when it was run again.
    pub unrepeatable_at: Option<u32>,
}

impl Default for Playback {
    fn default() -> Playback {
        Playback {
            frozen: false,
            speed: 1.0,
            shows_ghosts: true,
            inspection: Inspection {
                framing: Framing::WHOLE,
                shows_hitboxes: false,
                lit: None,
                shows_seeds: false,
            },
            muted: false,
            is_fair: false,
            moved_sliders: FxHashSet::default(),
            best: None,
            unrepeatable_at: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// The present, or the tick that it is on its way to.
    pub tick: u32,
    /// The tick that a seek or a redraw has reached. `None` if there is neither.
    pub progress: Option<u32>,
    pub end: u32,
    /// The latest tick that was on screen, on this line of play.
    pub reached: u32,
    /// The seed as text, since it can be too large for a JavaScript number.
    pub seed: String,
    /// The mouse's position in the world. `None` unless time is frozen.
    pub mouse: Option<Vec2>,
    pub is_exporting: bool,
    pub state: Option<State>,
    pub playback: Playback,
    /// Where each slider stands.
    pub tweaks: Vec<String>,
    /// The last `Set`, if the tweak did not take it, with the reason.
    pub rejected: Option<(usize, String)>,
    /// The latest failure. It is kept until the run gets past its tick.
    pub failure: Option<Failure>,
    /// A failure that the ghosts have met in a future tick.
    pub foreseen: Option<Failure>,
    pub hint: Option<Hint>,
    /// How many times `Undo` can be ordered. The mirror fills this in.
    pub undoable: usize,
    /// The checks that end a replay at `tick`, and at `reached`.
    pub checks_to_tick: Lines,
    pub checks_to_reached: Lines,
    /// The checksum of the present tick's drawing.
    pub drawing: Option<u32>,
    /// `None` while there should be silence.
    pub music: Option<Music>,
    pub is_full_screen: bool,
    pub wants_text: bool,
    /// Enter would press a button.
    pub has_buttons: bool,
    pub needs: Needs,
}

/// When the engine wants its next frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Needs {
    /// At once, to go on with work that it has cut short.
    #[default]
    Time,
    Beats,
    /// Only after an order.
    Orders,
    /// Never: it has run the ticks that were asked for.
    Closing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watched {
    pub value: Shown,
    /// For a number, its values in the last [`PLOTTED_TICKS`] ticks, each with its age in ticks.
    pub plot: Vec<(u32, f32)>,
}

/// The number of ticks that a plot covers, which is ten seconds.
pub const PLOTTED_TICKS: u32 = 600;
