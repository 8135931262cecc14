// Links, replays and the files that a sketch saves, on their way out of the page and into it.

import { writeAddress } from "#address";
import { byId, download, messageOf, part } from "#dom";
import { toPng } from "#exports";
import { complain, say, showNotice } from "#notices";

/** In megabytes. That is a day of play with the keyboard. */
const LARGEST_REPLAY = 16;
/** The shortest limit among the common chat programs. */
const SHORTEST_CHAT_LIMIT = 2000;
/** As in crates/engine/src/render/ghosts.rs. */
const GHOST_TICKS = 120;
const MOST_OFFERED_FILES = 5000;
/** In milliseconds. Chrome drops downloads that come quicker than ten a second. */
const DOWNLOAD_GAP = 200;

/** @type {Map<string, Promise<Blob>>} What the sketch has saved. Saving under a name again replaces the file. */
const offeredFiles = new Map();

export class Sharing {
  #field = byId("link", HTMLInputElement);

  /**
   * @param {import("#shell").Shell} shell
   * @param {(name: string, text: string) => void} play
   */
  constructor(shell, play) {
    this.shell = shell;
    const chooser = byId("chooser", HTMLInputElement);
    /** @param {File | undefined} file */
    const open = (file) =>
      file &&
      readReplay(file).then(
        (text) => play(file.name, text),
        (error) => complain(messageOf(error)),
      );
    part("copy").onclick = () => this.#copyLink();
    part("save-replay").onclick = () => this.saveReplay();
    part("open-replay").onclick = () => chooser.click();
    chooser.onchange = () => {
      open(chooser.files?.[0]);
      chooser.value = "";
    };
    shell.on("SavedFile", ([name, content]) => offerFile(name, content));
    this.#field.onfocus = () => this.#field.select();
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      open(event.dataTransfer?.files[0]);
    });
  }

  saveReplay() {
    const { mirror, pack } = this.shell;
    download(new Blob([mirror.replay(mirror.ask("LastTick"))]), `${pack.name}.replay`);
  }

  async #copyLink() {
    const { status, mirror } = this.shell;
    if (!status) return;
    // A tweak that was moved while frozen belongs to the next tick.
    const hasNextTweak = mirror.replay(status.tick + 1).includes(`\n${status.tick + 1} set `);
    const end = Math.max(status.end, mirror.ask("LastTick"), status.tick + Number(hasNextTweak));
    const upTo = (/** @type {number} */ last) => writeAddress(mirror.replay(last), status.tick);
    const hash = upTo(end) ?? upTo(Math.min(end, status.tick + GHOST_TICKS));
    this.#field.hidden = !hash;
    if (!hash) {
      const close = () => showNotice("link", null);
      const save = () => {
        close();
        this.saveReplay();
      };
      const text = "This run is too long for a link. Send its replay: your friend can drop that file on this page.";
      return showNotice("link", text, { buttons: { "Save replay": save, Close: close } });
    }
    const link = location.href.split("#")[0] + hash;
    this.#field.value = link;
    try {
      await navigator.clipboard.writeText(link);
      say(`Copied a link to this moment.${limitOf(link)}`);
    } catch {
      // A frame on another site is seldom allowed the clipboard.
      this.#field.focus();
      say(`Copy the link from the panel.${limitOf(link)}`);
    }
  }
}

/**
 * Nothing is downloaded unasked, as a sketch may save in every tick.
 * @type {(name: string, content: ArrayBuffer) => void}
 */
function offerFile(name, content) {
  if (offeredFiles.size >= MOST_OFFERED_FILES && !offeredFiles.has(name)) {
    return say(`${name} is not saved: ${MOST_OFFERED_FILES} files are waiting, which is the most.`);
  }
  offeredFiles.set(name, /\.png$/i.test(name) ? toPng(content) : Promise.resolve(new Blob([content])));
  const [first] = offeredFiles.keys();
  const text =
    offeredFiles.size === 1 ? `${name} is ready.` : `${offeredFiles.size} files are ready. The first is ${first}.`;
  showNotice("files", text, { buttons: { Download: downloadOfferedFiles, Discard: takeOfferedFiles } });
}

function takeOfferedFiles() {
  const files = [...offeredFiles];
  offeredFiles.clear();
  showNotice("files", null);
  return files;
}

async function downloadOfferedFiles() {
  for (const [name, file] of takeOfferedFiles()) {
    download(await file, name);
    await new Promise((resolve) => setTimeout(resolve, DOWNLOAD_GAP));
  }
}

/** @param {string} link */
function limitOf(link) {
  if (location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname)) {
    return " It works only on this computer, until the page is on a web site.";
  }
  return link.length > SHORTEST_CHAT_LIMIT ? " If it is too long for your chat, send the replay." : "";
}

/**
 * UTF-8, or UTF-16 with its byte-order mark, as on the desktop.
 * @param {File} file
 */
async function readReplay(file) {
  if (file.size > LARGEST_REPLAY << 20) {
    throw new Error(`${file.name} is larger than the limit of ${LARGEST_REPLAY} MB for a replay.`);
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsText(file);
  });
}
