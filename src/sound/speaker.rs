//! Plays cues through miniaudio, on a thread of its own so that a slow device stalls nothing.

#[path = "synth.rs"]
mod synth;

use maudio::audio::sample_rate::SampleRate;
use maudio::data_source::sources::decoder::{DecoderBuilder, DecoderOps};
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::device_type::DeviceType;
use maudio::device::{Device, DeviceOps};
use sketchcade_engine::game::effects::Cue;
use sketchcade_engine::system::assets;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

/// Left and right samples in turn.
type Clip = Arc<[f32]>;

const MOST_VOICES: usize = 24;
/// Ten minutes.
const LONGEST_FILE: u64 = 600 * synth::SAMPLE_RATE as u64;

pub struct Speaker {
    /// `None` asks for silence.
    orders: Sender<Option<Cue>>,
}

impl Speaker {
    /// The device is opened at the first cue. With none, cues are dropped.
    pub fn new(notices: Sender<String>) -> Speaker {
        let (orders, inbox) = channel();
        std::thread::spawn(move || serve(inbox, notices));
        Speaker { orders }
    }

    pub fn play(&self, cue: &Cue) {
        self.orders.send(Some(cue.clone())).ok();
    }

    pub fn hush(&self) {
        self.orders.send(None).ok();
    }
}

/// The name of the sound device, or why there will be silence.
pub fn try_sound() -> Result<String, String> {
    let name = open(channel().1)?.get_name(DeviceType::Playback).map_err(|cause| cause.to_string())?;
    // With no real device, miniaudio opens one that plays to nobody.
    if name.starts_with("NULL ") { Err("there is no sound device".into()) } else { Ok(name) }
}

fn serve(inbox: Receiver<Option<Cue>>, notices: Sender<String>) {
    let (mixer, clips_to_mix) = channel();
    let (mut unopened, mut _device) = (Some(clips_to_mix), None);
    let mut clips: HashMap<Cue, Clip> = HashMap::new();
    for order in inbox {
        if let Some(clips_to_mix) = unopened.take_if(|_| order.is_some()) {
            _device = open(clips_to_mix).ok();
        }
        // A tone may be new in every tick, so tones are not kept.
        clips.retain(|cue, _| !matches!(cue, Cue::Tone { .. }));
        let load =
            |cue: &Cue| load(cue).inspect_err(|cause| drop(notices.send(cause.clone()))).unwrap_or_default();
        mixer.send(order.map(|cue| clips.entry(cue).or_insert_with_key(load).clone())).ok();
    }
}

fn load(cue: &Cue) -> Result<Clip, String> {
    let mono = match cue {
        Cue::Sound(sound) => synth::sound(*sound),
        Cue::Tone { centihertz, milliseconds } => {
            synth::tone(*centihertz as f32 / 100.0, *milliseconds as f32 / 1000.0)
        }
        Cue::File(name) => {
            return decode(&assets::read(name)?).map_err(|_| {
                format!("cannot play `{name}`: it is not a whole WAV, MP3, FLAC or Ogg Vorbis file")
            });
        }
    };
    Ok(mono.into_iter().flat_map(|sample| [sample; 2]).collect())
}

fn decode(bytes: &[u8]) -> maudio::MaResult<Clip> {
    let mut decoder =
        DecoderBuilder::new_f32().channels(2).sample_rate(SampleRate::Sr44100).from_memory(bytes)?;
    let frames = decoder.length_pcm()?.min(LONGEST_FILE);
    Ok(decoder.read_pcm_frames(frames)?.data.into())
}

fn open(clips: Receiver<Option<Clip>>) -> Result<Device<f32>, String> {
    #[cfg(target_os = "linux")]
    quieten_drivers();
    let mut voices: Vec<(Clip, usize)> = Vec::with_capacity(MOST_VOICES);
    let mix = move |_, out: &mut [f32]| {
        for clip in clips.try_iter() {
            match clip {
                // The same sound twice at one instant would only be louder.
                Some(clip)
                    if voices.iter().any(|(other, played)| *played == 0 && Arc::ptr_eq(other, &clip)) => {}
                Some(clip) if voices.len() < MOST_VOICES => voices.push((clip, 0)),
                Some(_) => {}
                None => voices.clear(),
            }
        }
        out.fill(0.0);
        voices.retain_mut(|(clip, played)| {
            out.iter_mut()
                .zip(&clip[*played..])
                .for_each(|(sum, sample)| *sum = (*sum + sample).clamp(-1.0, 1.0));
            *played += out.len();
            *played < clip.len()
        });
    };
    let opened = DeviceBuilder::playback()
        .f32()
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(mix);
    let mut device = opened.map_err(|cause| cause.to_string())?;
    device.device_start().map_err(|cause| cause.to_string())?;
    Ok(device)
}

/// With no sound card, ALSA and JACK print a screenful of errors unless given somewhere to put them.
#[cfg(target_os = "linux")]
fn quieten_drivers() {
    extern "C" fn ignore() {}
    for (name, setter) in
        [("libasound.so.2", "snd_lib_error_set_handler"), ("libjack.so.0", "jack_set_error_function")]
    {
        // SAFETY: each is its library's documented call. A handler's arguments are the caller's to
        // clean up, so one that reads none is sound. The library stays loaded so that it stays set.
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
