// One engine, as the page sees it: a worker that may stop answering at any moment.

import { part } from "#dom";

/** @param {string} name */
function sourceOf(name) {
  return part(`script-${name}`).textContent ?? "";
}

const workerSource = URL.createObjectURL(new Blob([sourceOf("worker")], { type: "text/javascript" }));

/**
 * @typedef {object} Listener
 * @property {(letter: FromWorker) => void} hear
 * @property {(cause: Cause) => void} die
 */

export class Engine {
  /** @type {Call} The last of the sketch's functions to begin. At first that is `main`. */
  call = [0, 0, 0];
  /** @type {ArrayBuffer | undefined} A picture that has been shown, for the worker to fill again. */
  spare;
  #worker = new Worker(workerSource);
  #unanswered = 0;
  #lastHeard = 0;

  /**
   * @param {Pack} pack
   * @param {string} request
   * @param {Listener} listener
   */
  constructor(pack, request, listener) {
    this.listener = listener;
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => listener.die({ Crash: message ?? "this site does not allow a worker" });
    this.#post({ modules: [sourceOf("wasm"), sourceOf("text")], pack, request });
  }

  /** The milliseconds that the worker has been silent while a request is unanswered. Null if no request is waiting. */
  silence() {
    // A phone stops the worker of a hidden tab, which is no fault of the sketch's.
    if (document.hidden) this.#lastHeard = performance.now();
    return this.#unanswered > 0 ? Math.round(performance.now() - this.#lastHeard) : null;
  }

  /** @param {string} json */
  order(json) {
    this.#post({ request: `{"Order":${json}}`, spare: this.spare });
    this.spare = undefined;
  }

  end() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }

  /** @param {ToWorker} letter */
  #post(letter) {
    if (this.#unanswered++ === 0) this.#lastHeard = performance.now();
    this.#worker.postMessage(letter, letter.spare ? [letter.spare] : []);
  }

  /** @param {FromWorker} letter */
  #hear(letter) {
    this.#lastHeard = performance.now();
    this.call = letter.call ?? this.call;
    if (letter.isDone) this.#unanswered--;
    this.listener.hear(letter);
    if (letter.accident) this.listener.die(letter.accident);
  }
}

/**
 * Splits a Rust enum, as serde writes it in JSON, into its variant's name and its content.
 * @param {string | Record<string, any>} value
 * @returns {[string, any]}
 */
export function split(value) {
  return typeof value === "string" ? [value, undefined] : Object.entries(value)[0];
}

/**
 * The JSON of the session's report in a message, if it holds one.
 * @param {string} message
 */
export function reportIn(message) {
  return message.startsWith('{"Report":') ? message.slice('{"Report":'.length, -1) : undefined;
}
