// The game's frame, and the buttons above it. web/live.js is the other end.

import { make, part, setText } from "#dom";

/** @type {Record<string, Order>} The game's F keys work from the editor too. */
const KEYS = { F2: "ToggleFreeze", F3: "Back", F4: "Step", F5: "StartAfresh" };

export class Game {
  #frame = make("iframe", {});
  /** @type {ToGame} What a frame that has just loaded must be told. */
  #news = {};
  /** @type {string | undefined} An opening that waits for the game to run. */
  #waiting;
  #isRunning = false;

  /** @param {(message: FromGame) => void} listener */
  constructor(listener) {
    addEventListener("message", ({ source, origin, data }) => {
      if (source !== this.#frame.contentWindow || origin !== location.origin) return;
      this.#hear(data);
      listener(data);
    });
    part("restart").onclick = () => this.restart();
    // If the game lost the focus, it would pause before it freezes.
    part("freeze").onmousedown = (event) => event.preventDefault();
    part("freeze").onclick = () => this.tell({ order: "ToggleFreeze", focus: true });
    addEventListener("keydown", (event) => {
      if (!KEYS[event.key] || event.ctrlKey || event.shiftKey || event.defaultPrevented) return;
      event.preventDefault();
      this.tell({ order: KEYS[event.key] });
    });
  }

  /** @type {(person: string, sketch: string) => void} */
  open(person, sketch) {
    this.#news = {};
    this.#isRunning = false;
    this.#waiting = undefined;
    // A new frame adds nothing to the browser's history. The address includes the person, as it is the key under which
    // the run is kept through a reload.
    this.#frame = make("iframe", {
      title: "Your game",
      src: `sketch/${sketch}/?studio=${person}`,
      allow: "fullscreen",
    });
    part("frame").replaceChildren(this.#frame);
  }

  /** @param {News} news */
  follow({ build, opening, is_building, error }) {
    this.#news = { build, opening: opening ?? this.#news.opening };
    this.tell(this.#news);
    const waits = build ? "Last good code" : "Has an error";
    setText(part("building"), is_building ? "Building…" : error ? waits : "");
  }

  restart() {
    this.tell({ order: "StartAfresh", focus: true });
  }

  /**
   * Opens the game frozen at a moment of a replay.
   * @param {string} opening
   */
  showMoment(opening) {
    if (this.#isRunning) this.tell({ show: opening });
    else this.#waiting = opening;
  }

  /** @param {ToGame} message */
  tell(message) {
    this.#frame.contentWindow?.postMessage(message, location.origin);
  }

  /** @param {FromGame} message */
  #hear({ isReady, isFrozen }) {
    if (isReady) this.tell(this.#news);
    if (isFrozen === undefined) return;
    setText(part("freeze"), isFrozen ? "▶ Play" : "Freeze");
    this.#isRunning = true;
    if (this.#waiting) this.showMoment(this.#waiting);
    this.#waiting = undefined;
  }
}
