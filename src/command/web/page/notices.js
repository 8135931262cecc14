// Messages over the game. A subject has one at a time.

import { make, part } from "./dom.js";

/** @type {Map<string, { text: string, element: HTMLElement }>} */
const shownNotices = new Map();

/**
 * Shows a message until the subject has another, or none.
 * @param {string} subject
 * @param {string | null} text
 * @param {{ isTrouble?: boolean, buttons?: Record<string, () => void> }} [how]
 */
export function showNotice(subject, text, { isTrouble = false, buttons = {} } = {}) {
  const old = shownNotices.get(subject);
  if ((old?.text ?? null) === text) return;
  old?.element.remove();
  shownNotices.delete(subject);
  if (text === null) return;
  const words = text.split("`").map((words, index) => (index % 2 ? make("code", {}, words) : words));
  const element = make("div", { className: isTrouble ? "notice trouble" : "notice" }, make("p", {}, ...words));
  element.setAttribute("role", isTrouble ? "alert" : "status");
  element.append(...Object.entries(buttons).map(([label, onclick]) => make("button", { onclick }, label)));
  shownNotices.set(subject, { text, element });
  part("notices").append(element);
}

let sayingTimer = 0;

/**
 * Shows a message for about as long as it takes to read.
 * @param {string} text
 */
export function say(text) {
  showNotice("passing", text);
  clearTimeout(sayingTimer);
  sayingTimer = window.setTimeout(() => showNotice("passing", null), 2500 + 50 * text.length);
}

/**
 * Shows what has gone wrong until it is closed.
 * @param {string} text
 */
export function complain(text) {
  console.error(text);
  showNotice("complaint", text, { isTrouble: true, buttons: { Close: () => showNotice("complaint", null) } });
}
