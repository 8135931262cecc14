//! The speaker of a build without the `sound` feature, or for a system that miniaudio has no bindings for.

use sketchcade_engine::game::effects::Cue;
use sketchcade_engine::game::music::Music;
use std::sync::mpsc::Sender;

pub struct Speaker;

impl Speaker {
    pub fn new(_notices: Sender<String>) -> Speaker {
        Speaker
    }

    pub fn play(&self, _cue: &Cue, _volume: f32) {}

    pub fn set_music(&self, _music: Option<&Music>) {}

    pub fn hush(&self) {}
}

/// Says why there will be silence.
pub fn try_sound() -> Result<String, String> {
    if cfg!(feature = "sound") {
        Err("sketchcade has no sound on this kind of system".into())
    } else {
        Err("this build leaves out the `sound` feature".into())
    }
}
