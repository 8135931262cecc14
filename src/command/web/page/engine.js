// One engine, as the page sees it: a worker that may stop answering at any moment.

import { part } from "./dom.js";

/** A call that has run for this many milliseconds may be an endless loop. */
const SLOW = 2000;

const workerSource = URL.createObjectURL(new Blob([part("worker").textContent ?? ""], { type: "text/javascript" }));

/**
 * @typedef {object} Listener
 * @property {(letter: FromWorker) => void} hear
 * @property {(cause: Cause) => void} die
 * @property {(isSlow: boolean) => void} lag
 */

export class Engine {
  /** @type {Call} The last of the sketch's functions to begin. At first that is `main`. */
  call = [0, 0, 0];
  /** @type {ArrayBuffer | undefined} A picture that has been shown, for the worker to fill again. */
  spare;
  #worker = new Worker(workerSource);
  #unanswered = 0;
  #lastHeard = 0;
  isSlow = false;
  #watchdog = setInterval(() => this.#check(), 250);

  /**
   * @param {Pack} pack
   * @param {string} request
   * @param {Listener} listener
   */
  constructor(pack, request, listener) {
    this.listener = listener;
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => listener.die({ Crash: message ?? "this site does not allow a worker" });
    this.#post({ pack, request });
  }

  get isBusy() {
    return this.#unanswered > 0;
  }

  /** @param {string} json */
  order(json) {
    this.#post({ request: `{"Order":${json}}`, spare: this.spare });
    this.spare = undefined;
  }

  end() {
    clearInterval(this.#watchdog);
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#setSlow(false);
  }

  /** @param {ToWorker} letter */
  #post(letter) {
    if (this.#unanswered++ === 0) this.#lastHeard = performance.now();
    this.#worker.postMessage(letter, letter.spare ? [letter.spare] : []);
  }

  /** @param {FromWorker} letter */
  #hear(letter) {
    this.#lastHeard = performance.now();
    this.#setSlow(false);
    this.call = letter.call ?? this.call;
    if (letter.isDone) this.#unanswered--;
    this.listener.hear(letter);
    if (letter.accident) this.listener.die(letter.accident);
  }

  #check() {
    // A phone stops the worker of a hidden tab, which is no fault of the sketch's.
    if (document.hidden) this.#lastHeard = performance.now();
    if (this.isBusy && performance.now() - this.#lastHeard > SLOW) this.#setSlow(true);
  }

  /** @param {boolean} isSlow */
  #setSlow(isSlow) {
    if (isSlow === this.isSlow) return;
    this.isSlow = isSlow;
    this.listener.lag(isSlow);
  }
}

/**
 * A message's kind and its content, and its JSON if it is a session's report.
 * @param {string} message
 * @returns {[string, any, string | undefined]}
 */
export function readMessage(message) {
  const report = message.startsWith('{"Report":') ? message.slice('{"Report":'.length, -1) : undefined;
  const value = JSON.parse(report ?? message);
  const [kind, content] = typeof value === "string" ? [value, undefined] : Object.entries(value)[0];
  return [kind, content, report];
}
