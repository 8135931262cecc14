//! Turns the music's state at each tick into changes for the mixer.

use super::mixer::{Change, Clip};
use super::synth::SAMPLE_RATE;
use sketchcade_engine::basics::TICKS_PER_SECOND;
use sketchcade_engine::game::effects::Cue;
use sketchcade_engine::game::music::Music;
use std::collections::HashMap;

/// If the game jumps ahead by at most this many ticks, it was only slow to report, and the music plays on
/// without seeking.
const LONGEST_GAP: u32 = 30;

#[derive(Default)]
pub struct Jukebox {
    /// `None` while a clip is being made.
    clips: HashMap<Cue, Option<Clip>>,
    /// What the mixer plays, as of the last report.
    playing: Option<Music>,
}

impl Jukebox {
    /// True the first time that a cue is wanted. Its clip should then be given to `store`.
    pub fn needs(&mut self, cue: &Cue) -> bool {
        !self.clips.contains_key(cue) && self.clips.insert(cue.clone(), None).is_none()
    }

    pub fn store(&mut self, cue: Cue, clip: Clip) {
        // A sketch may make up tunes without end, and an old one is quick to make again.
        self.clips.retain(|cue, clip| clip.is_none() || matches!(cue, Cue::File(_)));
        self.clips.insert(cue, Some(clip));
    }

    pub fn follow(&mut self, wanted: Option<Music>) -> Vec<Change> {
        let before = self.playing.take();
        let clip = wanted.as_ref().and_then(|music| self.clips.get(&music.cue).cloned().flatten());
        let (Some(music), Some(clip)) = (wanted, clip) else {
            return before.map(|_| Change::StopMusic).into_iter().collect();
        };
        let mut changes = vec![Change::MusicVolume(music.volume)];
        let is_in_step = before.is_some_and(|before| {
            before.cue == music.cue && (before.ticks..=before.ticks + LONGEST_GAP).contains(&music.ticks)
        });
        if !is_in_step {
            let frame = u64::from(music.ticks) * SAMPLE_RATE as u64 / u64::from(TICKS_PER_SECOND);
            changes.push(Change::StartMusic(clip, frame));
        }
        self.playing = Some(music);
        changes
    }
}
