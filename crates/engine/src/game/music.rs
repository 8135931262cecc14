//! Music is part of a tick's state, and not an event. So it follows a pause and a rewind with no extra code.

use super::context::Game;
use super::effects::Cue;
use super::tune::Tune;
use crate::basics::maths::constrain;
use crate::runtime::failure::or_refuse_typo;
use serde::{Deserialize, Serialize};

/// The music that should be playing now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Music {
    /// A file or a tune.
    pub cue: Cue,
    /// From 0 to 1.
    pub volume: f32,
    /// How long it has played, including repeats, in sixtieths of a second.
    pub ticks: u32,
}

impl Game {
    /// Plays a sound file round and round, in place of any other. Asking for it again changes nothing.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// game.music("platformer/tune.flac");
    /// # }
    /// ```
    pub fn music(&mut self, name: &str) {
        self.loop_music(Cue::File(name.into()));
    }

    /// As [`music`](Game::music), for a tune that is typed as for [`play_tune`](Game::play_tune).
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// game.music_tune("E4 G4 A4 - | G4 E4 D4 . & buzz A2 - - - | C3 - - -");
    /// # }
    /// ```
    #[track_caller]
    pub fn music_tune(&mut self, text: &str) {
        let cue = Cue::Tune(text.into());
        // A sketch may ask in every tick, and the tune that is playing has been checked already.
        if !self.is_looping(&cue) {
            or_refuse_typo(Tune::parse(text));
            self.loop_music(cue);
        }
    }

    fn is_looping(&self, cue: &Cue) -> bool {
        self.music.as_ref().is_some_and(|music| music.cue == *cue)
    }

    fn loop_music(&mut self, cue: Cue) {
        if !self.is_looping(&cue) {
            self.music = Some(Music { cue, volume: self.music_volume, ticks: 0 });
        }
    }

    /// Stops the music.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.play_ticks() == 1 {
    ///     game.music_tune("C4 E4 G4 E4");
    /// }
    /// if game.pressed(Key::Space) {
    ///     game.stop_music();
    /// }
    /// # }
    /// ```
    pub fn stop_music(&mut self) {
        self.music = None;
    }

    /// From silent (0) to as loud as its file (1).
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// game.music_tune("C4 E4 G4 E4");
    /// game.music_volume(game.mouse().x / game.width());
    /// # }
    /// ```
    pub fn music_volume(&mut self, volume: f32) {
        self.music_volume = constrain(volume, 0.0, 1.0);
        if let Some(music) = &mut self.music {
            music.volume = self.music_volume;
        }
    }
}
