// The options after `#`, which have the command line's names.

import { fromLink, toLink } from "#link";

const SWITCHES = ["demo", "mute", "any-name", "headless", "trace", "uncapped"];
const OPTIONS = ["seed", "set", "ticks", "at", "replay", "included", "scale", ...SWITCHES];
/** As in crates/engine/src/timeline/replay.rs. */
const LAST_TICK = 1_000_000_000n;

/**
 * @typedef {object} Options
 * @property {bigint} [seed]
 * @property {number} freshSeed For a run whose seed nobody chose.
 * @property {string[]} sets Each as `NAME=VALUE`.
 * @property {number} [ticks]
 * @property {number} [at]
 * @property {number} [scale]
 * @property {[string, string]} [replay] Its name for messages, and its text.
 * @property {boolean} isIncluded The replay is one of those in the page.
 * @property {string[]} switches
 */

/**
 * @param {string} hash
 * @param {Pack["replays"]} [replays] The replays that are included in the page.
 * @returns {Options}
 */
export function readAddress(hash, replays = []) {
  hash = restoreTick(hash);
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
  /** @type {[string, string] | undefined} */
  const replay = link === undefined ? own : ["the link", fromLink(link)];
  const isIncluded = own !== undefined && replay === own;
  return {
    freshSeed: crypto.getRandomValues(new Uint32Array(1))[0],
    seed: whole("seed", 2n ** 64n - 1n),
    sets: given.getAll("set").map(readSetting),
    ticks: ticks ? Number(ticks) : isIncluded ? lastTickOf(own[1]) : undefined,
    at: at ? Number(at) : undefined,
    scale: scale ? Number(scale) : undefined,
    replay,
    isIncluded,
    switches: SWITCHES.filter((name) => given.has(name)),
  };
}

/**
 * The end of an address that opens a replay frozen at a tick, or nothing if that would be too long.
 * @type {(replay: string, tick: number) => string | undefined}
 */
export function writeAddress(replay, tick) {
  const link = toLink(`# at ${tick}\n${replay}`);
  return link && hashOf(link, String(tick));
}

/**
 * The replay comes before `at`, so that a link that is cut short cannot become `#at=90`, which opens a new game.
 * @type {(link: string, tick: string) => string}
 */
function hashOf(link, tick) {
  return `#replay=${link}&at=${tick}`;
}

/**
 * Restores the `&at=` of a link that was cut short after its replay. The replay's first line holds the tick too.
 * @param {string} hash
 */
function restoreTick(hash) {
  const link = /^#replay=([\w-]+)(&|$)/.exec(hash)?.[1];
  const tick = link && /^# at (\d+)\n/.exec(fromLink(link))?.[1];
  return tick && hashOf(link, tick).startsWith(hash) ? hashOf(link, tick) : hash;
}

/** @param {string} replay Its lines may be in any order. */
function lastTickOf(replay) {
  return replay.split("\n").reduce((last, line) => Math.max(last, parseInt(line) || 0), 0);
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
export function toOpening({ seed, freshSeed, sets, ticks, at, scale, replay, switches }, saved) {
  const [demo, muted, any_name] = ["demo", "mute", "any-name"].map((name) => switches.includes(name));
  const json = JSON.stringify({ replay, any_name, fresh_seed: freshSeed, sets, demo, at, ticks, scale, muted, saved });
  return `{"seed":${seed ?? null},${json.slice(1)}`;
}
