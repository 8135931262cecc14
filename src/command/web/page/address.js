// The options after `#`, which have the command line's names.

import { fromLink } from "./link.js";

const SWITCHES = ["demo", "mute", "any-name", "headless", "trace", "uncapped"];
const OPTIONS = ["seed", "set", "ticks", "at", "replay", "included", "scale", ...SWITCHES];
/** As in engine/src/timeline/replay.rs. */
const LAST_TICK = 1_000_000_000n;

/**
 * @typedef {object} Options
 * @property {bigint} [seed]
 * @property {string[]} sets Each as `NAME=VALUE`.
 * @property {number} [ticks]
 * @property {number} [at]
 * @property {number} [scale]
 * @property {[string, string]} [replay] Its name for messages, and its text.
 * @property {string[]} switches
 */

/**
 * @param {string} hash
 * @param {Pack["replays"]} [replays] Those in the page.
 * @returns {Options}
 */
export function readAddress(hash, replays = []) {
  // In a query `+` would be a space, but a tweak's text may need it.
  const given = new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));
  for (const [name, value] of given) {
    if (!OPTIONS.includes(name)) {
      throw new Error(`The address has an option \`${excerpt(name)}\`. A page takes only ${OPTIONS.join(", ")}.`);
    }
    if (SWITCHES.includes(name) && value) throw new Error(`In the address, write \`${name}\` with no value.`);
  }
  /** @param {string} name */
  const last = (name) => given.getAll(name).at(-1);
  /** @type {(name: string, most: bigint) => bigint | undefined} */
  const whole = (name, most) => {
    const text = last(name);
    if (text === undefined) return undefined;
    if (/^\d{1,20}$/.test(text) && BigInt(text) <= most) return BigInt(text);
    throw new Error(`In the address, \`${name}\` takes a whole number from 0 to ${most}, not \`${excerpt(text)}\`.`);
  };
  const [ticks, at] = [whole("ticks", LAST_TICK), whole("at", LAST_TICK)].map((tick) => tick?.toString());
  const [link, scale] = [last("replay"), last("scale")];
  if (scale !== undefined && !(Number(scale) >= 0.1 && Number(scale) <= 8)) {
    throw new Error(`In the address, \`scale\` takes a number from 0.1 to 8, not \`${excerpt(scale)}\`.`);
  }
  const included = last("included");
  const own = replays.find((_, index) => String(index) === included);
  if (included !== undefined && !own) throw new Error(`This page includes no replay \`${excerpt(included)}\`.`);
  return {
    seed: whole("seed", 2n ** 64n - 1n),
    sets: given.getAll("set").map(readSetting),
    ticks: ticks ? Number(ticks) : undefined,
    at: at ? Number(at) : undefined,
    scale: scale ? Number(scale) : undefined,
    replay: link === undefined ? own : ["the link", fromLink(link)],
    switches: SWITCHES.filter((name) => given.has(name)),
  };
}

/** @param {string} setting */
function readSetting(setting) {
  if (!/[:=]/.test(setting))
    throw new Error(`In the address, write \`set=NAME:VALUE\`, not \`set=${excerpt(setting)}\`.`);
  return setting.replace(/[:=]/, "=");
}

/** @param {string} text */
function excerpt(text) {
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}

/**
 * The JSON of an `Opening`.
 * @param {Options} options
 * @param {Record<string, string>} saved
 */
export function toOpening({ seed, sets, ticks, at, replay, switches }, saved) {
  const [demo, muted, any_name] = ["demo", "mute", "any-name"].map((name) => switches.includes(name));
  const [fresh_seed] = crypto.getRandomValues(new Uint32Array(1));
  const json = JSON.stringify({ replay, any_name, fresh_seed, sets, demo, at, ticks, muted, saved });
  return `{"seed":${seed ?? null},${json.slice(1)}`;
}
