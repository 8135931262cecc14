// A replay as a short text for an address: a version, and then base64url of a checksum and the coded replay.

import { Coder } from "#coder";
import { fromBase64 } from "#pack";

const LINK_VERSION = "1";
/** In letters. Few chat programs and servers pass a longer address on. */
export const LONGEST_LINK = 8000;
/** Limits on a decoded replay, so that a forged link cannot keep the page busy. No real link reaches them. */
const MOST_EVENTS = 40_000;
const MOST_LETTERS = 1_000_000;

const DAMAGED_LINK = "This link is damaged or cut short. Ask for it again, or for the replay as a file.";

/** @typedef {{ tick: number, words: string }} Happening */

/**
 * @param {string} replay As the mirror writes it.
 * @returns {string | undefined} Nothing if it is too long for a link.
 */
export function toLink(replay) {
  const lines = replay.trimEnd().split("\n");
  const header = lines.filter((line) => !/^\d/.test(line)).join("\n");
  const end = parseInt(lines.at(-1) ?? "");
  const events = lines
    .filter((line) => /^\d/.test(line))
    .map((line) => ({ tick: parseInt(line), words: line.slice(line.indexOf(" ") + 1) }))
    // The last checks are enough to tell that the game has changed.
    .filter(({ tick, words }) => tick === end || !words.startsWith("check"));
  if (events.length > MOST_EVENTS || header.length > 8 * LONGEST_LINK || replay.length > 2 * MOST_LETTERS) {
    return undefined;
  }
  const coder = new Coder();
  if (!codeReplay(coder, header, events)) return undefined;
  const bytes = coder.finish();
  if (bytes.length > LONGEST_LINK) return undefined;
  const base64 = btoa(String.fromCharCode(...sumOf(bytes), ...bytes));
  // A chat program may take a last `-` or `_` for punctuation, so a letter follows.
  const link = `${LINK_VERSION}${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}z`;
  return link.length <= LONGEST_LINK ? link : undefined;
}

/** @param {string} link */
export function fromLink(link) {
  if (link.length > LONGEST_LINK) throw new Error("This link is too long to be a replay. Open the replay as a file.");
  if (/^[2-9]/.test(link)) throw new Error("This link was made by a later sketchcade than this page was.");
  if (!/^1([\w-]{4})*([\w-]{2,3})?z$/.test(link)) throw new Error(DAMAGED_LINK);
  const bytes = fromBase64(link.slice(1, -1).replaceAll("-", "+").replaceAll("_", "/"));
  if (String(bytes.subarray(0, 3)) !== String(sumOf(bytes.subarray(3)))) throw new Error(DAMAGED_LINK);
  let replay;
  try {
    replay = codeReplay(new Coder(bytes.subarray(3)), "", []);
  } catch {
    throw new Error(DAMAGED_LINK);
  }
  if (!replay) throw new Error(DAMAGED_LINK);
  return replay;
}

/**
 * Writes or reads a replay, and gives its text unless that is too long.
 * @param {Coder} coder
 * @param {string} header
 * @param {Happening[]} events
 */
function codeReplay(coder, header, events) {
  let text = coder.text(header) + "\n";
  const count = coder.number(events.length, ["count"]);
  /** @type {string[]} Each kind of event is spelt once, and then goes by its number. */
  const kinds = [];
  const held = new Set();
  const mouse = [0, 0];
  let [tick, last] = [0, ""];
  for (let index = 0; index < count; index++) {
    if (count > MOST_EVENTS || text.length > MOST_LETTERS) return undefined;
    const given = events[index] ?? { tick, words: "" };
    const [, move, ...place] = /^(move) (0|-?[1-9]\d{0,5}) (0|-?[1-9]\d{0,5})$/.exec(given.words) ?? [];
    const keys = `kind ${[...held].sort()}`;
    const number = coder.number(kinds.indexOf(move ?? given.words) + 1, ["kind", keys, `${keys} ${last}`]);
    if (number === 0) kinds.push(coder.text(move ?? given.words));
    const kind = kinds[(number || kinds.length) - 1];
    const [verb, key] = kind.split(" ");
    tick += coder.number(given.tick - tick, ["wait", `wait ${verb}`, `wait ${number}`, `wait ${number} ${last}`]);
    for (let axis = 0; kind === "move" && axis < 2; axis++) {
      const step = Number(place[axis] ?? 0) - mouse[axis];
      const folded = coder.number(step < 0 ? -2 * step - 1 : 2 * step, ["step"]);
      mouse[axis] += folded % 2 ? -(folded + 1) / 2 : folded / 2;
    }
    if (verb === "down" && held.size < 8) held.add(key.slice(0, 20));
    if (verb === "up") held.delete(key);
    if (verb === "unfocus") held.clear();
    last = String(number);
    text += `${tick} ${kind === "move" ? `move ${mouse.join(" ")}` : kind}\n`;
  }
  return text;
}

/**
 * Three bytes of FNV-1a.
 * @param {Uint8Array} bytes
 */
function sumOf(bytes) {
  const sum = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return [(sum >>> 24) & 255, (sum >>> 16) & 255, (sum >>> 8) & 255];
}
