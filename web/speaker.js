// Sounds and music. A browser allows none before the first key or touch.

import { part } from "#dom";
import { isCovered } from "#notices";

/** Shared by all the games of a site, as whoever mutes one in a classroom wants the next quiet too. */
const MUTED_KEY = "sketchcade/muted";
const SAMPLE_RATE = 44100;
const MOST_VOICES = 24;
/** A sketch may play a new tone or tune in every tick, so only this many are kept. */
const MOST_CLIPS = 64;
/** In seconds. Music that drifts further than this from the game's tick is restarted at the right position. */
const MOST_DRIFT = 0.3;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, Promise<AudioBuffer | undefined>>} */
  #clips = new Map();
  /** @type {Map<AudioBufferSourceNode, number>} Each with the time at which it began. */
  #voices = new Map();
  /** @type {{ name: string, zero: number, source: AudioBufferSourceNode, gain: GainNode } | undefined} */
  #music;
  /** @type {boolean | undefined} Unknown until a new engine has given its status. */
  #isMuted;

  /**
   * @param {import("#shell").Shell} shell
   * @param {(notice: string) => void} say
   */
  constructor(shell, say) {
    this.shell = shell;
    this.say = say;
    for (const name of ["keydown", "pointerup", "mousedown"]) addEventListener(name, () => this.#wake(), true);
    document.addEventListener("visibilitychange", () => this.#hush());
    shell.on("Play", ([cue, volume]) => this.#play(cue, volume));
    shell.on("Hush", () => this.#hush());
    shell.on("Hello", () => {
      this.#clips.clear();
      this.#isMuted = undefined;
    });
    shell.on("Status", ({ music, playback }) => {
      this.#follow(document.hidden || isCovered() ? null : music);
      // Only a game with a score has the key M.
      if (playback.best !== null) this.#followMute(playback.muted);
    });
    part("unmute").onclick = () => this.#toggleMute();
  }

  /** @param {string} text A tune from the studio's editor. */
  async playTune(text) {
    this.#wake();
    this.#hush();
    const mistake = this.shell.mirror.ask("CheckTune", text);
    if (mistake) return this.say(mistake);
    await this.#play({ Tune: text }, 1);
  }

  /** @param {boolean} isMuted */
  #followMute(isMuted) {
    const wasMuted = this.#isMuted;
    if (isMuted === wasMuted) return;
    this.#isMuted = isMuted;
    part("unmute").hidden = !isMuted;
    try {
      if (wasMuted !== undefined) localStorage.setItem(MUTED_KEY, String(isMuted));
      else if (!isMuted && localStorage.getItem(MUTED_KEY) === "true") this.#toggleMute();
    } catch {
      // Where storage is blocked, the choice lasts until the page closes.
    }
  }

  #toggleMute() {
    this.shell.input({ Down: "M" });
    this.shell.input({ Up: "M" });
  }

  #wake() {
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  /** @type {(context: AudioContext, cue: Cue) => Promise<AudioBuffer | undefined>} */
  #clip(context, cue) {
    // Without a "playback" session, an iPhone's silent switch mutes the game. Such a session stops other apps' music,
    // so it is set only when the game has a sound to play.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    const json = JSON.stringify(cue);
    const clip =
      this.#clips.get(json) ?? (cue.File === undefined ? this.#make(context, json) : this.#decode(context, cue.File));
    if (this.#clips.size > MOST_CLIPS) {
      for (const kept of this.#clips.keys()) if (!("File" in JSON.parse(kept))) this.#clips.delete(kept);
    }
    this.#clips.set(json, clip);
    return clip;
  }

  /** @type {(context: AudioContext, cue: string) => Promise<AudioBuffer | undefined>} */
  async #make(context, cue) {
    const samples = new Float32Array(this.shell.mirror.bytes("Samples", cue).buffer);
    if (samples.length === 0) return undefined;
    const clip = context.createBuffer(1, samples.length, SAMPLE_RATE);
    clip.copyToChannel(samples, 0);
    return clip;
  }

  /** @type {(context: AudioContext, name: string) => Promise<AudioBuffer | undefined>} */
  async #decode(context, name) {
    const file = this.shell.pack.assets.get(this.shell.mirror.ask("AssetKey", name.normalize()));
    const clip = file && (await context.decodeAudioData(file.slice().buffer).catch(() => undefined));
    if (!clip) this.say(`cannot play \`${name}\`: ${file ? "this browser cannot read it" : "it is not in this page"}`);
    return clip;
  }

  /** @type {(cue: Cue, volume: number) => Promise<void>} */
  async #play(cue, volume) {
    const context = this.#context;
    const buffer = context && (await this.#clip(context, cue));
    if (!context || !buffer || isCovered() || this.#voices.size >= MOST_VOICES) return;
    // The same sound twice at one instant would only be louder.
    if ([...this.#voices].some(([voice, began]) => voice.buffer === buffer && began === context.currentTime)) return;
    const voice = new AudioBufferSourceNode(context, { buffer });
    this.#voices.set(voice, context.currentTime);
    voice.onended = () => this.#voices.delete(voice);
    voice.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    voice.start();
  }

  /** @param {Music | null} music */
  #follow(music) {
    const context = this.#context;
    if (!music || context?.state !== "running") return this.#stopMusic();
    const zero = context.currentTime - music.ticks / 60;
    const name = JSON.stringify(music.cue);
    if (this.#music?.name !== name || Math.abs(this.#music.zero - zero) > MOST_DRIFT) {
      this.#stopMusic();
      const [source, gain] = [new AudioBufferSourceNode(context, { loop: true }), new GainNode(context)];
      source.connect(gain).connect(context.destination);
      this.#music = { name, zero, source, gain };
      this.#clip(context, music.cue).then((buffer) => {
        if (!buffer || this.#music?.source !== source) return;
        source.buffer = buffer;
        source.start(0, (context.currentTime - zero) % buffer.duration);
      });
    }
    this.#music.gain.gain.value = music.volume;
  }

  #stopMusic() {
    if (this.#music?.source.buffer) this.#music.source.stop();
    this.#music = undefined;
  }

  #hush() {
    for (const voice of this.#voices.keys()) voice.stop();
    this.#voices.clear();
    this.#stopMusic();
  }
}
