//! Adds the sounds and the music together, on the device's own thread.

use std::sync::Arc;

/// Interleaved stereo samples: left, then right.
pub type Clip = Arc<[f32]>;

const MOST_VOICES: usize = 24;

pub enum Change {
    /// Plays a clip once, at this volume.
    Play(Clip, f32),
    /// Stops the sounds, and leaves the music.
    Hush,
    /// Loops a clip, starting at this audio frame. A frame past the clip's end wraps around.
    StartMusic(Clip, u64),
    MusicVolume(f32),
    StopMusic,
}

#[derive(Default)]
pub struct Mixer {
    /// The sounds that are playing, each with the number of samples played so far, and its volume.
    voices: Vec<(Clip, usize, f32)>,
    music: Option<(Clip, usize)>,
    music_volume: f32,
}

impl Mixer {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Play(clip, volume) => {
                // The same sound twice at one instant would only be louder.
                let is_twin =
                    |(other, played, _): &(Clip, usize, f32)| *played == 0 && Arc::ptr_eq(other, &clip);
                if self.voices.len() < MOST_VOICES && !self.voices.iter().any(is_twin) {
                    self.voices.push((clip, 0, volume));
                }
            }
            Change::Hush => self.voices.clear(),
            Change::StartMusic(clip, frame) => {
                self.music = (frame * 2).checked_rem(clip.len() as u64).map(|played| (clip, played as usize));
            }
            Change::MusicVolume(volume) => self.music_volume = volume,
            Change::StopMusic => self.music = None,
        }
    }

    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        if let Some((clip, played)) = &mut self.music {
            for sum in out.iter_mut() {
                *sum = clip[*played] * self.music_volume;
                *played = (*played + 1) % clip.len();
            }
        }
        self.voices.retain_mut(|(clip, played, volume)| {
            out.iter_mut().zip(&clip[*played..]).for_each(|(sum, sample)| *sum += sample * *volume);
            *played += out.len();
            *played < clip.len()
        });
        out.iter_mut().for_each(|sum| *sum = sum.clamp(-1.0, 1.0));
    }
}
