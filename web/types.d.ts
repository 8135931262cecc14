// The engine's JSON, as serde writes it. crates/engine/src/session/protocol.rs says what each field means.

type Cause = string | Record<string, unknown>;
type Failure = { function: string; tick: number; cause: Cause };
type Reason = "Rebuilt" | "Accident" | "Trial";
type Action = string | Record<string, string | number | number[]>;
type Order = string | Record<string, unknown>;
type Cue = { File?: string; Tune?: string };
type SiteSection = { address: string; page: string; title: string; text: string };
declare const SECTIONS: SiteSection[];
type Music = { cue: Cue; volume: number; ticks: number };
type Shown = { name: string; summary: string; parts: Shown[] };
type Watched = { value: Shown; plot: [number, number][] };
type Asks = { keys: string[]; any_key: boolean; either_set: boolean; wheel: boolean };
type Bounds = { low: number; high: number; has_range: boolean };

type Place = { file: string; line: number; column: number };
type Quote = { place: Place; before: string; marked: string; after: string };
type Cure = { file: string; line: number; old: string; new: string };
type Advice = { quote: Quote | null; text: string; cure: Cure | null; details: string };
type Alert = {
  kind: "SlowCall" | "Failure" | "FailureAhead" | "Unrepeatable" | "CatchingUp" | "Hint";
  text: string;
  place?: Place | null;
};

type StepStanding = { is_done: boolean; detail: string; opening: string | null };
/** What the server says of a sketch. crates/studio/src/routes/sketch.rs writes it. */
type News = {
  number: number;
  versions: [string, string][];
  sketches: number;
  is_building: boolean;
  error: Advice | null;
  hint: Advice | null;
  /** The checksums of the module and of the pack. */
  build: [number, number] | null;
  can_check: boolean;
  standing: { steps: StepStanding[] } | null;
  /** The steps that have their ticks. An accident takes none away. */
  done: boolean[] | null;
  moments_wanted: number;
  opening: string | null;
};

/** Between the studio and the game's frame in it. */
type ToGame = {
  build?: News["build"];
  opening?: string;
  show?: string;
  order?: Order;
  tellsMoment?: true;
  focus?: true;
  /** The text of a tune to play once. */
  tune?: string;
  /** The name and the text of each file in the editor. */
  texts?: [string, string][];
  /** The default of this tweak is being dragged. */
  tweak?: { file: string; name: string; value: string };
};
type FromGame = { isReady?: true; isFrozen?: boolean; trouble?: Advice | null; pane?: string; picked?: Place };

type Outcome = { engine: number | null; is_ready: boolean; is_playing: boolean; has_work: boolean };

type StoreUpdate = {
  set_aside: Record<string, string>;
  data: Record<string, string> | null;
  news: Record<string, string>;
};

type TweakInfo = {
  name: string;
  file: string;
  help: string;
  choices: string[];
  kind: "Switch" | "Color" | "Point" | "Choice" | "Text" | { Number: Bounds } | { Whole: Bounds };
  is_logarithmic: boolean;
  default: string;
  source: string;
};

type Description = {
  name: string;
  title: string | null;
  size: [number, number];
  frame_rate: number;
  is_arcade: boolean;
  controls: string;
  ready_prompt: string | null;
  tweaks: TweakInfo[];
};

type Status = {
  tick: number;
  progress: number | null;
  end: number;
  seed: string;
  mouse: [number, number] | null;
  state: "ready" | "playing" | "paused" | "won" | "lost" | null;
  playback: {
    frozen: boolean;
    speed: number;
    shows_ghosts: boolean;
    inspection: { shows_hitboxes: boolean; shows_seeds: boolean; lit: Place | null };
    muted: boolean;
    best: number | null;
    is_fair: boolean;
    unrepeatable_at: number | null;
  };
  tweaks: string[];
  rejected: [number, string] | null;
  failure: Failure | null;
  foreseen: Failure | null;
  undoable: number;
  music: Music | null;
  is_full_screen: boolean;
  wants_text: boolean;
  needs: "Time" | "Beats" | "Orders" | "Closing";
};

/** The function, the tick and the purpose, as `News::Call` numbers them. */
type Call = [number, number, number];
type Picture = { width: number; height: number; buffer: ArrayBuffer };

/** What a shell's listeners can hear: the engine's messages, and then some of the shell's own. */
type Heard = {
  Hello: Description;
  Refused: string;
  Status: Status;
  Watched: Watched[];
  Landmarks: [number, "Tweak" | { State: string }][];
  Picked: Place;
  Exported: ArrayBuffer;
  Svg: { name: string; text: string; remarks: string };
  Band: { name: string; size: [number, number]; top: number };
  Play: [Cue, number];
  Hush: undefined;
  Store: undefined;
  Quit: undefined;
  Notice: { topic: string; text: string; remedy: "StartAfresh" | "Undo" | null };
  Warning: string;
  Log: string;
  Line: string;
  Asks: Asks;
  Picture: Picture;
  SavedFile: [string, ArrayBuffer];
  /** The mirror has taken a description, and each tweak's default in the source with its spelling. */
  Described: [Description, [string, string][]];
  Alert: Alert | null;
  Readout: string;
  /** The milliseconds that a frame of play took. */
  Timed: number;
};

type Pack = {
  name: string;
  store: string;
  /** What is stored under this name is read until `store` has something. */
  formerStore: string;
  /** The keys that the source names. */
  keys: string[];
  /** Each with its name. */
  replays: [string, string][];
  module: WebAssembly.Module;
  /** In the studio, the JSON of the files that have live numbers. */
  liveFiles?: string;
  /** In the studio, a heavy sketch's second module, which has no live numbers. */
  optimised?: WebAssembly.Module;
  assets: Map<string, Uint8Array<ArrayBuffer>>;
};

type ToWorker = { modules?: string[]; pack?: Pack; request?: string; spare?: ArrayBuffer };
type FromWorker = {
  messages: string[];
  call?: Call;
  picture?: Picture;
  saved?: [string, ArrayBuffer][];
  exported?: ArrayBuffer[];
  accident?: Cause;
  isDone?: boolean;
};

interface Navigator {
  /** Only Safari has it. */
  audioSession?: { type: string };
}
