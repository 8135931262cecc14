// What lies over the game: notices, at most one for each subject, and the cover of an embedded game.

import { make, part, quoted, withCode } from "#dom";

/** @type {Map<string, { content: string | null, labels: string, element: HTMLElement }>} */
const shownNotices = new Map();

/**
 * Shows a message until the subject has another, or none.
 * @param {string} subject
 * @param {string | null} text
 * @param {{ isTrouble?: boolean, buttons?: Record<string, () => void>, quote?: Quote | null, details?: string }} [how]
 */
export function showNotice(subject, text, { isTrouble = false, buttons = {}, quote, details } = {}) {
  const old = shownNotices.get(subject);
  const content = text && JSON.stringify([text, quote]);
  if ((old?.content ?? null) === content) return;
  if (text === null) {
    old?.element.remove();
    shownNotices.delete(subject);
    return;
  }
  const element = old?.element ?? part("notices").appendChild(make("div", {}));
  element.className = isTrouble ? "notice trouble" : "notice";
  element.setAttribute("role", isTrouble ? "alert" : "status");
  const labels = String(Object.keys(buttons));
  // The text may change in every tick, and a button that is replaced so often cannot be pressed.
  if (labels !== old?.labels) {
    element.replaceChildren(make("p", {}), ...Object.keys(buttons).map((label) => make("button", {}, label)));
  }
  element.querySelectorAll("button").forEach((button, index) => (button.onclick = Object.values(buttons)[index]));
  const whole = details ? [make("details", {}, make("summary", {}, "Rust's own words"), details)] : [];
  element.querySelector("p")?.replaceChildren(...(quote ? [quoted(quote)] : []), ...withCode(text), ...whole);
  shownNotices.set(subject, { content, labels, element });
}

let sayingTimer = 0;

/**
 * Shows a message for about as long as it takes to read.
 * @param {string} text
 * @param {Record<string, () => void>} [buttons]
 */
export function say(text, buttons) {
  showNotice("passing", text, { buttons });
  clearTimeout(sayingTimer);
  sayingTimer = window.setTimeout(() => showNotice("passing", null), (buttons ? 8000 : 2500) + 50 * text.length);
}

/**
 * Shows what has gone wrong until it is closed.
 * @param {string} text
 */
export function complain(text) {
  console.error(text);
  showNotice("complaint", text, { isTrouble: true, buttons: { Close: () => showNotice("complaint", null) } });
}

/** An embedded game is paused and covered when less than this share of its frame is visible. */
const LEAST_IN_SIGHT = 0.3;

export function isCovered() {
  return !part("cover").hidden;
}

/**
 * In a frame of another page, such as a lesson, the game runs only while the reader is at it.
 * At other times the cover lies over the game, and leaves the wheel, swipes and keys to the outer page.
 */
export class Cover {
  /** @type {(() => void) | undefined} What a click on the cover does. */
  #resume;

  /** @param {import("#shell").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    part("cover").onclick = () => {
      this.#show(null);
      part("canvas").focus({ preventScroll: true });
      this.#resume?.();
      this.#resume = undefined;
    };
    addEventListener("blur", () => this.#leave());
    const check = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      if (entries.some((entry) => entry.intersectionRatio < LEAST_IN_SIGHT)) this.#leave();
    };
    new IntersectionObserver(check, { threshold: [0, LEAST_IN_SIGHT] }).observe(document.body);
    shell.on("Status", () => isCovered() && this.#holdStill());
    this.#show("play");
  }

  /** @param {() => void} start Begins the run, at the first click. */
  waitToStart(start) {
    this.#resume = start;
  }

  #leave() {
    if (isCovered()) return;
    this.#show("go on");
    this.shell.input("Unfocus");
    this.#holdStill();
  }

  #holdStill() {
    const { shell } = this;
    if (!shell.status || shell.status.playback.frozen || this.#resume) return;
    const { best, is_fair, shows_ghosts } = shell.status.playback;
    // A game with a score pauses itself at `Unfocus`. Freezing it would keep that score from counting.
    if (best !== null && is_fair) {
      if (shell.status.state === "playing") shell.input("Unfocus");
      return;
    }
    shell.order({ Ghosts: false });
    shell.order({ Freeze: true });
    this.#resume = () => {
      // Restore the ghosts before unfreezing. Otherwise a game that is left again at once would record them as off.
      shell.order({ Ghosts: shows_ghosts });
      shell.order({ Freeze: false });
    };
  }

  /** @param {string | null} purpose */
  #show(purpose) {
    part("cover").hidden = purpose === null;
    part("invitation").textContent = `${document.body.classList.contains("touch") ? "Tap" : "Click"} to ${purpose}`;
    for (const element of document.querySelectorAll("main, #panel")) element.toggleAttribute("inert", isCovered());
  }
}
