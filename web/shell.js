// Runs the engines that the supervisor asks for, and sets the pace. crates/engine/src/session/supervisor.rs decides.

import { Engine, reportIn, split } from "#engine";

const BEAT = 1000 / 60;
/** In milliseconds. The supervisor hears this often how long the sketch's call has run. */
const WATCH_GAP = 250;
/** In milliseconds. After this long in one call of a headless run, Stop is offered. */
const SLOW_HEADLESS = 2000;
/** The supervisor's numbers for a pack's two modules. */
const [USUAL, OPTIMISED] = [0, 1];

export class Shell {
  /** @type {Status | undefined} */
  status;
  /** The fields of the next `Frame` order, except `beats`. */
  view = { density: 1, wants_watched: false, shows_handles: false, hides_pause: false };
  /** One tick for every frame, with no waiting. */
  isUncapped = false;
  /** @type {Map<string, ((content: any) => void)[]>} */
  #listeners = new Map();
  /** @type {Map<number, Engine>} */
  #engines = new Map();
  /** @type {Engine | undefined} A whole run, which takes no orders and has no supervisor. */
  #headless;
  /** @type {Outcome | undefined} The supervisor's latest answer. */
  #outcome;
  /** @type {string[]} Events that a listener gave while effects were being carried out. */
  #waiting = [];
  /** @type {[string, string][]} */
  #texts = [];
  #isHandling = false;
  #isDescribed = false;
  #isScheduled = false;
  #isLate = false;
  #clock = 0;
  #frameBegan = 0;

  /**
   * @param {Pack} pack
   * @param {import("#mirror").Mirror} mirror
   */
  constructor(pack, mirror) {
    this.pack = pack;
    this.mirror = mirror;
    setInterval(() => this.#watch(), WATCH_GAP);
  }

  /**
   * @template {keyof Heard} Kind
   * @param {Kind} kind
   * @param {(content: Heard[Kind]) => void} listener
   */
  on(kind, listener) {
    this.#listeners.set(kind, [...(this.#listeners.get(kind) ?? []), listener]);
  }

  /** @param {string} opening */
  begin(opening) {
    this.#endRun();
    this.mirror.bytes("Begin", opening);
    this.rebuild(this.pack);
  }

  /** @param {Pack} pack */
  rebuild(pack) {
    this.pack = pack;
    const usual = `[${USUAL},${pack.liveFiles ?? "[]"}]`;
    // Live numbers slow a tight loop, so a heavy sketch does without them until one changes.
    const builds = pack.optimised
      ? [`{"Built":[${OPTIMISED},[]]}`, `{"BuiltLiveCopy":${usual}}`]
      : [`{"Built":${usual}}`];
    // A new run's supervisor has not heard what is being typed.
    this.#handle(JSON.stringify({ Edited: [this.#texts, "Quiet"] }), ...builds);
  }

  /**
   * Tells the supervisor the editor's current text of each file, so that changed numbers show at once.
   * @param {[string, string][]} texts
   */
  edit(texts) {
    this.#texts = texts;
    if (this.#outcome) this.#handle(JSON.stringify({ Edited: [texts, "Quiet"] }));
  }

  /** @param {string} request */
  runHeadless(request) {
    this.#endRun();
    const engine = new Engine(this.pack, request, {
      hear: ({ messages, picture, saved }) => {
        // First, so that whoever waits for a line in the console finds its picture there.
        if (picture) this.#emit("Picture", picture);
        saved?.forEach((file) => this.#emit("SavedFile", file));
        for (const message of messages) {
          const [kind, content] = split(JSON.parse(reportIn(message) ?? message));
          this.#emit(kind, kind === "Refused" ? this.mirror.ask("ExplainRefusal", content) : content);
        }
      },
      die: (cause) => {
        this.#endRun();
        this.#emit("Refused", this.mirror.ask("ExplainAccident", [this.#callOf(engine), cause]));
      },
    });
    this.#headless = engine;
  }

  /**
   * Tries an opening in a separate engine, and gives the reason if it is refused. The present run goes on.
   * @param {string} opening
   * @returns {Promise<string | undefined>}
   */
  check(opening) {
    return new Promise((resolve) => {
      /** @param {unknown} [refusal] */
      const finish = (refusal) => {
        engine.end();
        resolve(refusal ? this.mirror.ask("ExplainRefusal", refusal) : undefined);
      };
      const engine = new Engine(this.pack, JSON.stringify({ Name: this.pack.name }), {
        hear: ({ messages, call }) => {
          const refusal = messages.map((message) => JSON.parse(message).Report?.Refused).find(Boolean);
          // The first call into the sketch comes after the opening has been read, so it means that the opening is
          // valid.
          if (refusal || call) finish(refusal);
        },
        die: () => finish(),
      });
      engine.order(`{"Open":${opening}}`);
    });
  }

  /** @param {Order} order */
  order(order) {
    if (this.#outcome) this.#handle(JSON.stringify({ Order: order }));
  }

  /** @param {Action} action */
  input(action) {
    this.order({ Input: action });
  }

  /** @param {{ buttons: string[], stick: number[] }[]} pads */
  followPads(pads) {
    if (this.#outcome) this.#handle(JSON.stringify({ Pads: pads }));
  }

  /** Asks for a frame, even of a frozen run. */
  redraw() {
    if (!this.#outcome) return;
    this.mirror.ask("Refresh");
    this.#handle();
  }

  /** Ends a call that does not end by itself. */
  stop() {
    if (this.#headless) return this.#headless.listener.die("Stopped");
    this.#watch();
    this.#handle('"Stop"');
  }

  describe() {
    this.#isDescribed = true;
    this.#emit("Described", this.mirror.ask("Describe"));
  }

  /** @type {(kind: string, content?: unknown) => void} */
  #emit(kind, content) {
    this.#listeners.get(kind)?.forEach((listener) => listener(content));
  }

  #endRun() {
    [...this.#engines.values(), this.#headless].forEach((engine) => engine?.end());
    this.#engines.clear();
    this.#headless = this.#outcome = this.status = undefined;
    this.#emit("Hush");
    this.#emit("Alert", null);
  }

  /** @param {Engine} engine */
  #callOf(engine) {
    return this.mirror.ask("ReadCall", engine.call);
  }

  #watch() {
    if (this.#headless) {
      const isSlow = (this.#headless.silence() ?? 0) > SLOW_HEADLESS;
      return this.#emit("Alert", isSlow ? { kind: "SlowCall", text: "This run is taking a long time." } : null);
    }
    const engine = this.#engines.get(this.#outcome?.engine ?? 0);
    if (!engine) return;
    const silence = engine.silence();
    this.#handle(JSON.stringify({ Running: silence === null ? null : [this.#callOf(engine), silence] }));
  }

  /** @param {string[]} events Each as JSON. */
  #handle(...events) {
    this.#waiting.push(...events);
    if (this.#isHandling) return;
    this.#isHandling = true;
    try {
      do {
        const outcome = this.mirror.askInJson("Handle", `[${this.#waiting.splice(0)}]`);
        this.#outcome = outcome;
        outcome.effects.forEach((/** @type {Order} */ effect) => this.#carryOut(...split(effect)));
        this.#emit("Alert", outcome.alert);
        this.#emit("Readout", outcome.readout);
      } while (this.#waiting.length > 0);
    } finally {
      this.#isHandling = false;
    }
    this.#goOn();
  }

  /** @type {(kind: string, content: any) => void} */
  #carryOut(kind, content) {
    switch (kind) {
      case "Start":
        return this.#start(content[0], content[1]);
      case "Send":
        return this.#engines.get(content[0])?.order(content[1]);
      case "End":
        this.#engines.get(content)?.end();
        return void this.#engines.delete(content);
      case "Show":
        return this.#show(...split(content));
      case "Refuse":
        return this.#emit("Refused", content);
      default:
        return this.#emit(kind, content);
    }
  }

  /** @type {(kind: string, content: any) => void} */
  #show(kind, content) {
    if (kind === "Hello") this.#isDescribed = false;
    if (kind === "Status") this.status = content;
    if (kind === "Status" && !this.#isDescribed) this.describe();
    if (kind === "FrameDone" && this.#frameBegan) this.#emit("Timed", performance.now() - this.#frameBegan);
    this.#emit(kind, content);
  }

  /** @type {(id: number, build: number) => void} */
  #start(id, build) {
    const module = (build === OPTIMISED && this.pack.optimised) || this.pack.module;
    const engine = new Engine({ ...this.pack, module }, JSON.stringify({ Name: this.pack.name }), {
      hear: ({ messages, picture, saved, exported }) => {
        // First, so that whoever waits for a line in the console finds its picture there.
        if (picture) this.#emit("Picture", picture);
        exported?.forEach((pixels) => this.#emit("Exported", pixels));
        if (picture) engine.spare = picture.buffer;
        saved?.forEach((file) => this.#emit("SavedFile", file));
        const reports = messages.flatMap((message) => reportIn(message) ?? []);
        const events = reports.map((report) => `{"Report":[${id},${report}]}`);
        if (events.length > 0) this.#handle('{"Running":null}', ...events);
        messages.filter((message) => !reportIn(message)).forEach((other) => this.#emit(...split(JSON.parse(other))));
      },
      die: (cause) => this.#handle(JSON.stringify({ Ended: [id, this.#callOf(engine), cause] })),
    });
    this.#engines.set(id, engine);
  }

  #goOn() {
    if (!this.#outcome?.is_ready) return;
    const { is_playing, has_work } = this.#outcome;
    if (!this.status || this.status.needs === "Time") this.#frame(0);
    else if (is_playing && this.isUncapped) this.#frame(1);
    else if (this.#isLate) this.#refresh(performance.now());
    else if (is_playing || has_work) this.#schedule();
  }

  /** A hidden tab gets no animation frames, and so no ticks. */
  #schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame((now) => {
      this.#isScheduled = false;
      this.#refresh(now);
    });
  }

  /** @param {number} now */
  #refresh(now) {
    this.#isLate = !this.#outcome?.is_ready;
    if (!this.#outcome || this.#isLate) return;
    // On a screen of 60 hertz, jitter must not give one frame two ticks and the next none.
    const isSteady = Math.abs(now - this.#clock - BEAT) < BEAT / 4;
    this.#clock = isSteady ? this.#clock + BEAT : Math.max(now, this.#clock);
    const due = this.mirror.ask("Beats", Math.round(this.#clock * 1000));
    const { is_playing, has_work } = this.#outcome;
    if (is_playing) this.#schedule();
    if (has_work || (is_playing && due > 0)) this.#frame(is_playing ? due : 0);
  }

  /** @param {number} beats */
  #frame(beats) {
    this.#isLate = false;
    this.#frameBegan = beats > 0 ? performance.now() : 0;
    this.order({ Frame: { ...this.view, beats } });
  }
}
