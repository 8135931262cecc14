//! Plays cues and music through miniaudio, on a thread of its own so that a slow device stalls nothing.

#[path = "jukebox.rs"]
mod jukebox;
#[path = "mixer.rs"]
mod mixer;
#[path = "output.rs"]
mod output;

use jukebox::Jukebox;
use maudio::audio::sample_rate::SampleRate;
use maudio::data_source::sources::decoder::{DecoderBuilder, DecoderOps};
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::device_type::DeviceType;
use maudio::device::{Device, DeviceOps};
use mixer::{Change, Clip, Mixer};
use output::{Output, Playing};
use sketchcade_engine::game::effects::Cue;
use sketchcade_engine::game::music::Music;
use sketchcade_engine::game::synth;
use sketchcade_engine::system::assets;
use sketchcade_engine::system::sound_format::unplayable;
use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

/// Ten minutes, in audio frames.
const LONGEST_FILE: u64 = 600 * synth::SAMPLE_RATE as u64;

/// A sketch may play a new tone or tune in every tick, so only this many are kept.
const MOST_CLIPS: usize = 64;

pub struct Speaker {
    orders: Sender<Order>,
}

enum Order {
    Play(Cue, f32),
    Music(Option<Music>),
    Hush,
}

impl Speaker {
    /// The device is opened at the first sound. While there is no device, sounds are dropped.
    pub fn new(notices: Sender<String>) -> Speaker {
        let (orders, inbox) = channel();
        std::thread::spawn(move || serve(inbox, notices));
        Speaker { orders }
    }

    pub fn play(&self, cue: &Cue, volume: f32) {
        self.orders.send(Order::Play(cue.clone(), volume)).ok();
    }

    /// Sets the music that should be playing now. Call it in every frame.
    pub fn set_music(&self, music: Option<&Music>) {
        self.orders.send(Order::Music(music.cloned())).ok();
    }

    /// Stops the cues, and leaves the music.
    pub fn hush(&self) {
        self.orders.send(Order::Hush).ok();
    }
}

/// The name of the sound device, or why there will be silence.
pub fn try_sound() -> Result<String, String> {
    name_of(&open(channel().1)?)
}

fn name_of(device: &Device<f32>) -> Result<String, String> {
    device.get_name(DeviceType::Playback).map_err(|cause| cause.to_string())
}

impl Playing for Device<f32> {
    fn is_playing(&self) -> bool {
        self.is_started()
    }
}

fn serve(inbox: Receiver<Order>, notices: Sender<String>) {
    let mut output = Output::new();
    let mut clips: HashMap<Cue, Clip> = HashMap::new();
    let mut jukebox = Jukebox::default();
    let (decoder, decoded) = channel();
    for order in inbox {
        let is_to_be_heard = matches!(order, Order::Play(..) | Order::Music(Some(_)));
        if is_to_be_heard && output.reopen(Instant::now(), |changes| open(changes).ok()) {
            // The new mixer has no music. This makes the jukebox start it again at the current tick.
            jukebox.follow(None);
        }
        let changes = match order {
            Order::Play(cue, volume) => {
                if clips.len() > MOST_CLIPS {
                    clips.retain(|cue, _| matches!(cue, Cue::File(_)));
                }
                let clip = clips.entry(cue).or_insert_with_key(|cue| load_or_tell(cue, &notices));
                vec![Change::Play(clip.clone(), volume)]
            }
            Order::Music(music) => {
                // A long file takes a while to decode, and the cues must not wait for it.
                if let Some(music) = music.as_ref().filter(|music| jukebox.needs(&music.cue)) {
                    let cue = music.cue.clone();
                    let decoder = decoder.clone();
                    let notices = notices.clone();
                    let clip = move || (cue.clone(), load_or_tell(&cue, &notices));
                    std::thread::spawn(move || decoder.send(clip()).ok());
                }
                decoded.try_iter().for_each(|(cue, clip)| jukebox.store(cue, clip));
                jukebox.follow(music)
            }
            Order::Hush => vec![Change::Hush],
        };
        changes.into_iter().for_each(|change| output.send(change));
    }
}

fn load_or_tell(cue: &Cue, notices: &Sender<String>) -> Clip {
    load(cue).inspect_err(|cause| drop(notices.send(cause.clone()))).unwrap_or_default()
}

fn load(cue: &Cue) -> Result<Clip, String> {
    match cue {
        Cue::File(name) => {
            decode_or_explain(&assets::read(name)?).map_err(|cause| format!("cannot play `{name}`: {cause}"))
        }
        _ => Ok(synth::samples_of(cue).into_iter().flat_map(|sample| [sample; 2]).collect()),
    }
}

fn decode_or_explain(bytes: &[u8]) -> Result<Clip, String> {
    match unplayable(bytes) {
        Some(cause) => Err(cause),
        None => decode(bytes).map_err(|_| "it is not a whole WAV, MP3, FLAC or Ogg Vorbis file".into()),
    }
}

fn decode(bytes: &[u8]) -> maudio::MaResult<Clip> {
    let mut decoder =
        DecoderBuilder::new_f32().channels(2).sample_rate(SampleRate::Sr44100).from_memory(bytes)?;
    let frames = decoder.length_pcm()?.min(LONGEST_FILE);
    Ok(decoder.read_pcm_frames(frames)?.data.into())
}

fn open(changes: Receiver<Change>) -> Result<Device<f32>, String> {
    #[cfg(target_os = "linux")]
    quieten_drivers();
    let mut mixer = Mixer::default();
    let mix = move |_, out: &mut [f32]| {
        changes.try_iter().for_each(|change| mixer.apply(change));
        mixer.fill(out);
    };
    let opened = DeviceBuilder::playback()
        .f32()
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(mix);
    let mut device = opened.map_err(|cause| cause.to_string())?;
    // With no real device, miniaudio opens a silent null device, and would never switch to a real one.
    if name_of(&device).is_ok_and(|name| name.starts_with("NULL ")) {
        return Err("there is no sound device".into());
    }
    device.device_start().map_err(|cause| cause.to_string())?;
    Ok(device)
}

/// With no sound card, ALSA and JACK print a screenful of errors, unless they are given an error handler.
#[cfg(target_os = "linux")]
fn quieten_drivers() {
    extern "C" fn ignore() {}
    for (name, setter) in
        [("libasound.so.2", "snd_lib_error_set_handler"), ("libjack.so.0", "jack_set_error_function")]
    {
        // SAFETY: each setter is a documented function of its library. The caller cleans up a handler's
        // arguments, so a handler that reads none is sound. The library is never unloaded, so that the
        // handler stays set.
        unsafe {
            let Ok(library) = libloading::Library::new(name) else { continue };
            if let Ok(set_handler) = library.get::<extern "C" fn(extern "C" fn())>(setter.as_bytes()) {
                set_handler(ignore);
            }
            std::mem::forget(library);
        }
    }
}

#[cfg(test)]
#[path = "speaker_tests.rs"]
mod tests;
