//! Sounds and visual effects that `update` asks for. They never use the game's random number generator.

use super::context::Game;
use super::tune::Tune;
use crate::basics::color::Color;
use crate::basics::maths::{Vec2, constrain};
use crate::canvas::checksum::Checksum;
use crate::runtime::failure::or_refuse_typo;
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::rc::Rc;

/// The sounds that come with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Sound {
    /// A falling zap.
    Shoot,
    /// A crack.
    Hit,
    /// Two bright notes.
    Coin,
    /// A low buzz.
    Hurt,
    /// A tiny click.
    Blip,
    /// Something lands.
    Thud,
    /// A quick run upwards.
    Chime,
    /// A fanfare, which [`Game::win`] plays.
    Win,
    /// A sad run downwards, which [`Game::lose`] plays.
    Lose,
}

/// A sound that a tick has asked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cue {
    Sound(Sound),
    Tone {
        centihertz: u32,
        milliseconds: u32,
    },
    File(String),
    /// The text of a tune that is known to have no mistake.
    Tune(String),
}

/// The kind of an effect, with what is needed to draw it.
#[derive(Clone)]
pub enum Look {
    Burst(Vec2, Color),
    Popup(Vec2, Rc<str>),
    Banner(Rc<str>),
}

/// A visual effect. Each frame of it is worked out from its age, in ticks.
#[derive(Clone)]
pub struct Effect {
    pub look: Look,
    pub age: u32,
    pub lifetime: u32,
}

/// A player could not tell more effects than this apart, so the oldest is dropped.
const MOST_EFFECTS: usize = 100;

impl Game {
    /// Plays one of the library's sounds.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::Space) {
    ///     game.play(Sound::Coin);
    /// }
    /// # }
    /// ```
    pub fn play(&mut self, sound: Sound) {
        self.cue(Cue::Sound(sound));
    }

    /// Plays a note, for 10 seconds at most. 440 hertz is the A above middle C.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::Space) {
    ///     game.tone(440.0, 0.5);
    /// }
    /// # }
    /// ```
    pub fn tone(&mut self, hertz: f32, seconds: f32) {
        let milliseconds = ((seconds * 1000.0) as u32).min(10_000);
        self.cue(Cue::Tone { centihertz: (hertz * 100.0) as u32, milliseconds });
    }

    /// Plays a WAV, Ogg Vorbis, MP3 or FLAC file, which is looked for like a [picture](crate::load_image).
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::Space) {
    ///     game.play_file("platformer/tune.flac");
    /// }
    /// # }
    /// ```
    pub fn play_file(&mut self, name: &str) {
        self.cue(Cue::File(name.into()));
    }

    /// Plays a tune once. Its text is notes such as `C4`, `F#5` and `Bb3`, one for each step, where `C4` or `C` is
    /// middle C. `-` holds a note for another step, `.` is a rest, and `C+E+G` is a chord. `tempo 120` sets the
    /// steps a minute, which are 240 at first. `bell`, `buzz` and `drum` choose the instrument, and `&` begins
    /// another voice, from the start. A mistake stops the sketch with a message.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.pressed(Key::Space) {
    ///     game.play_tune("tempo 480 C4 E4 G4 C5 - . G4 C5+E5 - -");
    /// }
    /// # }
    /// ```
    #[track_caller]
    pub fn play_tune(&mut self, text: &str) {
        or_refuse_typo(Tune::parse(text));
        self.cue(Cue::Tune(text.into()));
    }

    /// How loud the sounds, tones and tunes that follow are, from silent (0) to full (1). The music has a volume of
    /// its own.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// game.sound_volume(0.3);
    /// if game.pressed(Key::Space) {
    ///     game.play(Sound::Hit);
    /// }
    /// # }
    /// ```
    pub fn sound_volume(&mut self, volume: f32) {
        self.sound_volume = constrain(volume, 0.0, 1.0);
    }

    fn cue(&mut self, cue: Cue) {
        self.cues.push((cue, self.sound_volume));
    }

    /// Throws shards out from a point of the world.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.every(25) {
    ///     game.burst(model.ball, CORAL);
    /// }
    /// # }
    /// ```
    pub fn burst(&mut self, at: Vec2, color: Color) {
        self.show(Look::Burst(at, color), 36);
    }

    /// Floats a word or a number up from a point of the world.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.every(20) {
    ///     game.popup(model.ball, "+10");
    /// }
    /// # }
    /// ```
    pub fn popup(&mut self, at: Vec2, text: impl Display) {
        self.show(Look::Popup(at, text.to_string().into()), 45);
    }

    /// Shows a message near the top for two seconds, in place of the one before.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; struct Model { ball: Vec2, score: u32 }
    /// # fn update(game: &mut Game, model: &mut Model) {
    /// if game.play_ticks() == 1 {
    ///     game.banner("Level 1");
    /// }
    /// # }
    /// ```
    pub fn banner(&mut self, text: impl Display) {
        self.effects.retain(|effect| !matches!(effect.look, Look::Banner(_)));
        self.show(Look::Banner(text.to_string().into()), 120);
    }

    fn show(&mut self, look: Look, lifetime: u32) {
        if self.effects.len() == MOST_EFFECTS {
            self.effects.remove(0);
        }
        self.effects.push(Effect { look, age: 0, lifetime });
    }

    /// Adds the summary and this tick's new effects to the checksum. They are part of a tick's look, though
    /// `view` does not draw them.
    pub(crate) fn add_words_to(&self, checksum: &mut Checksum) {
        checksum.add_name(&self.summary);
        for effect in self.effects.iter().filter(|effect| effect.age == 0) {
            match &effect.look {
                Look::Burst(..) => checksum.add_name("burst"),
                Look::Popup(_, text) | Look::Banner(text) => checksum.add_name(text),
            }
        }
    }

    pub(crate) fn age_effects(&mut self) {
        self.camera.calm_down();
        self.effects.retain_mut(|effect| {
            effect.age += 1;
            effect.age < effect.lifetime
        });
    }
}
