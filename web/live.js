// Under `watch --web` and in the studio: follows each build, and saves tweaks to the source.
// crates/studio/src/routes/sketch.rs answers.

import { messageOf, part } from "#dom";
import { complain, say, showNotice } from "#notices";
import { readPack } from "#pack";
import { toText } from "#wasm";

/** In milliseconds. */
const RETRY_PAUSE = 500;

/** True in the studio's game frame. There the studio polls for builds, and shows the compiler's errors itself. */
export const isInStudio = window !== parent && location.search.startsWith("?studio");

/** @param {FromGame} message */
function tellStudio(message) {
  if (isInStudio) parent.postMessage(message, location.origin);
}

/** @param {(message: ToGame) => void} listener */
function hearStudio(listener) {
  addEventListener(
    "message",
    ({ source, origin, data }) => source === parent && origin === location.origin && listener(data),
  );
}

/**
 * Splits bytes in which each part comes after its length.
 * @param {ArrayBuffer} buffer
 */
function partsOf(buffer) {
  const parts = [];
  for (let place = 0; place < buffer.byteLength;) {
    const length = new DataView(buffer).getUint32(place, true);
    parts.push(new Uint8Array(buffer, place + 4, length));
    place += 4 + length;
  }
  return parts;
}

/**
 * Hands over each build that compiles, until the server ends.
 * @param {(pack: Pack, opening: string) => Promise<void>} take
 */
export async function followBuilds(take) {
  let [running, opening] = ["", ""];
  /** @type {{ sum: number, bytes: ArrayBuffer } | undefined} The assets seldom change, so they are kept. */
  let pack;
  const get = async (/** @type {string} */ path) => {
    const response = await fetch(path);
    if (!response.ok) throw new Error(await response.text());
    return response.arrayBuffer();
  };
  /** @param {ToGame} news */
  const follow = async ({ build, opening: given }) => {
    opening = given ?? opening;
    if (!build || String(build) === running) return;
    const [numbers, code, optimisedCode] = partsOf(await get("code"));
    const module = WebAssembly.compile(code);
    if (pack?.sum !== build[1]) pack = { sum: build[1], bytes: await get("pack") };
    const optimised = optimisedCode.length > 0 ? await WebAssembly.compile(optimisedCode) : undefined;
    await take({ ...(await readPack(module, pack.bytes)), liveFiles: toText(numbers), optimised }, opening);
    running = String(build);
  };
  if (isInStudio) {
    let last = Promise.resolve();
    // A build that cannot be fetched is tried again with the next news.
    hearStudio((message) => (last = last.then(() => follow(message)).catch(console.warn)));
    return tellStudio({ isReady: true });
  }
  for (let seen = ""; ;) {
    const response = await fetch(`news?seen=${seen}`).catch(() => null);
    if (!response) return showNotice("build", "`watch` has ended, so this page follows no more saves.");
    /** @type {News} */
    let news;
    try {
      if (!response.ok) throw new Error(await response.text());
      news = await response.json();
      await follow({ build: news.build, opening: news.opening ?? undefined });
    } catch (error) {
      // The sketch's file may be gone for a moment, as when an editor or git replaces it.
      showNotice("build", messageOf(error), { isTrouble: true });
      await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE));
      seen = "";
      continue;
    }
    seen = String(news.number);
    const advice = news.is_building ? null : (news.error ?? news.hint);
    const cure = advice?.cure ? `\nWrite: \`${advice.cure.new.trim()}\`` : "";
    const text = advice ? advice.text + cure : news.is_building ? "Building…" : null;
    showNotice("build", text, {
      isTrouble: advice !== null && advice === news.error,
      quote: advice?.quote,
      details: advice?.details,
    });
  }
}

/**
 * The line that an alert is about. The studio underlines it.
 * @param {Alert | null} alert
 * @returns {Promise<Quote | null>}
 */
export async function quoteAt(alert) {
  const quote = alert?.place ? await fetchQuote(alert.place) : null;
  tellStudio({ trouble: alert && quote && { quote, text: alert.text, cure: null, details: "" } });
  return quote;
}

/** @type {(place: Place) => Promise<Quote | null>} */
function fetchQuote({ file, line, column }) {
  const asked = fetch(`quote/${encodeURIComponent(file)}/${line}/${column}`);
  return asked.then((response) => response.json()).catch(() => null);
}

/**
 * With no editor beside it, the page itself shows the line of a shape that is clicked.
 * @param {import("#shell").Shell} shell
 */
export function quotePicks(shell) {
  const close = () => {
    showNotice("picked", null);
    shell.order({ Inspect: { Light: null } });
  };
  shell.on("Picked", async (place) => {
    showNotice("picked", "This line drew it.", { quote: await fetchQuote(place), buttons: { Close: close } });
  });
  shell.on("Status", ({ playback }) => playback.frozen || showNotice("picked", null));
}

/**
 * Lets the studio's buttons and keys reach the game.
 * @param {import("#shell").Shell} shell
 * @param {import("#speaker").Speaker} speaker
 * @param {import("#screen").Display} display
 */
export function serveStudio(shell, speaker, display) {
  document.body.classList.add("in-studio");
  display.onTooSlow = () => {
    if (!shell.pack.optimised) fetch("heavy", { method: "POST" }).catch(console.warn);
  };
  /** @type {TweakInfo[]} */
  let tweaks = [];
  shell.on("Described", ([description]) => (tweaks = description.tweaks));
  shell.on("Picked", (picked) => tellStudio({ picked }));
  hearStudio(({ show, order, tellsMoment, focus, texts, tweak, tune }) => {
    if (tune !== undefined) speaker.playTune(tune);
    if (texts) shell.edit(texts);
    if (tweak) {
      const isMeant = (/** @type {TweakInfo} */ { name, file }) =>
        name.split(".").at(-1) === tweak.name && `/${file}`.endsWith(`/${tweak.file}`);
      const index = tweaks.findIndex(isMeant);
      if (index >= 0) shell.order({ Set: [index, tweak.value] });
    }
    if (show || order === "StartAfresh") showNotice("passing", null);
    if (show) shell.begin(show);
    if (order) shell.order(order);
    if (focus) part("canvas").focus();
    if (tellsMoment && shell.status) {
      const moment = { replay: shell.mirror.replay(shell.status.end), tick: shell.status.tick };
      fetch("moment", { method: "POST", body: JSON.stringify(moment) }).catch(console.warn);
    }
  });
  /** @type {boolean | undefined} */
  let isFrozen;
  shell.on("Status", ({ playback }) => {
    if (isFrozen !== playback.frozen) tellStudio({ isFrozen: (isFrozen = playback.frozen) });
  });
  addEventListener("keydown", ({ altKey, code }) => altKey && code.startsWith("Digit") && tellStudio({ pane: code }));
}

/** @param {import("#shell").Shell} shell */
export function offerSaveToSource(shell) {
  // A game pauses whenever the editor takes the focus. Hide the pause screen then, so that edits can be seen.
  const hidePause = () => {
    shell.view.hides_pause = !document.hasFocus();
    shell.redraw();
  };
  addEventListener("blur", hidePause);
  addEventListener("focus", hidePause);
  part("to-source").hidden = false;
  part("to-source").onclick = () => saveToSource(shell).catch((error) => complain(`Not saved: ${messageOf(error)}`));
}

/** @param {import("#shell").Shell} shell */
async function saveToSource(shell) {
  /** @type {Heard["Described"]} */
  const [{ tweaks }, inSource] = shell.mirror.ask("Describe");
  const all = tweaks.map((tweak, index) => ({
    index,
    tweak,
    old: inSource[index][1],
    new: shell.status?.tweaks[index],
  }));
  const changes = all.filter((change) => change.new !== inSource[change.index][0]);
  if (changes.length === 0) return say("The source has these values already.");
  const response = await fetch("save", { method: "POST", body: JSON.stringify(changes) });
  if (!response.ok) throw new Error(await response.text());
  /** @type {{ file: string, spellings: string[] }} */
  const { file, spellings } = await response.json();
  changes.forEach((change, place) => shell.mirror.ask("NoteSource", [change.index, [change.new, spellings[place]]]));
  shell.describe();
  say(`Saved to ${file}.`);
}

/**
 * Keeps the run through a reload. The storage key includes the address, which holds the server's secret, so a restarted
 * `watch` begins a new run.
 * @param {import("#shell").Shell} shell
 * @returns {string | undefined} The opening that the last page at this address left.
 */
export function keepThroughReload(shell) {
  const key = () => `sketchcade/run/${location.href}`;
  try {
    const kept = sessionStorage.getItem(key());
    sessionStorage.removeItem(key());
    addEventListener("pagehide", () => {
      if (!shell.status) return;
      // No key is held in the next page.
      shell.input("Unfocus");
      // The empty value remains if the run is too large to store, which tells the next page to say so.
      sessionStorage.setItem(key(), "");
      sessionStorage.setItem(key(), shell.mirror.opening("Rebuilt"));
    });
    if (kept === "") complain("The run was too long to keep through the reload, so this is a new one.");
    return kept || undefined;
  } catch {
    say("This browser lets the page store nothing, so a reload starts a new run.");
    return undefined;
  }
}
