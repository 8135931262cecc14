// Keeps one sketch's files and the server's in step, and loses no typing.
//
// Each change is first put into the browser's storage as a draft, and stays there until the server has it. A save
// names the version that it was typed on. If the file has changed since, the server keeps both texts.

import { Refusal, ask, explain, get } from "./api.js";

/** In milliseconds: the pause in typing that counts as a save, and the wait before a failed one is tried again. */
const QUIET = 450;
const RETRY = 2000;
const DRAFTS = "sketchcade/draft/";
/** Part of each draft's key, so that two tabs do not overwrite each other's drafts. */
const TAB = Math.random().toString(36).slice(2);

/** @typedef {{ name: string, text: string, version: string }} SavedFile */
/** @typedef {{ sketch: string, file: string, text: string, base: string }} Draft */

/**
 * @typedef {object} Listener
 * @property {(files: SavedFile[]) => void} listed The files are not the same ones as before.
 * @property {(name: string, text: string) => void} replaced Somebody else has changed a file.
 * @property {(name: string, resolve: (keepsMine: boolean) => void) => void} clashed Changed both here and elsewhere.
 * @property {(words: string, isTrouble?: boolean) => void} status
 */

/** @type {(sketch: string, file: string) => string} */
export function addressOf(sketch, file) {
  return `sketch/${sketch}/files/${encodeURIComponent(file)}`;
}

/**
 * Sends the drafts that earlier pages have left.
 * @param {string} person
 * @returns {Promise<string[]>} The sketches whose files had changed meanwhile.
 */
export async function sendOldDrafts(person) {
  const clashes = [];
  for (const key of draftKeys(person)) {
    const json = localStorage.getItem(key);
    if (json === null) continue;
    /** @type {Draft} */
    const { sketch, file, text, base } = JSON.parse(json);
    try {
      await ask("PUT", addressOf(sketch, file), { text, base });
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) continue;
      clashes.push(sketch);
    }
    // The draft's tab may still be open and have stored a newer draft, which must stay.
    if (localStorage.getItem(key) === json) localStorage.removeItem(key);
  }
  return clashes;
}

/** @param {string} person */
export function draftKeys(person) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(`${DRAFTS}${person}/`));
  } catch {
    return [];
  }
}

export class Files {
  /** @type {Map<string, SavedFile>} Each file as it was when this page and the server last agreed on it. */
  #saved = new Map();
  /** @type {Map<string, string>} What has been typed since. */
  #typed = new Map();
  /** @type {Set<string>} The files with a clash, which are not saved until the user chooses a text. */
  #clashing = new Set();
  #timer = 0;
  /** Saving and loading take turns, so that neither sees the other half done. */
  #turn = Promise.resolve();

  /**
   * @param {string} person
   * @param {string} sketch
   * @param {Listener} listener
   */
  constructor(person, sketch, listener) {
    this.person = person;
    this.sketch = sketch;
    this.listener = listener;
  }

  get isSaved() {
    return this.#typed.size === 0;
  }

  /** @type {(name: string, text: string) => void} */
  type(name, text) {
    this.#typed.set(name, text);
    this.#storeDraft(name);
    this.listener.status("Saving…");
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.save(), QUIET);
  }

  save() {
    clearTimeout(this.#timer);
    return this.#inTurn(async () => {
      try {
        for (const name of [...this.#typed.keys()]) await this.#send(name);
        if (this.isSaved) this.listener.status("Saved");
      } catch (error) {
        this.listener.status(`Not saved. ${explain(error)} Your typing is kept in this browser.`, true);
        this.#timer = window.setTimeout(() => this.save(), RETRY);
      }
    });
  }

  /**
   * Loads the files, if these versions show that one has changed elsewhere.
   * @param {News["versions"]} [versions]
   */
  follow(versions) {
    return this.#inTurn(async () => {
      const isKnown = (/** @type {[string, string]} */ [name, version]) => this.#saved.get(name)?.version === version;
      if (versions?.length === this.#saved.size && versions.every(isKnown)) return;
      /** @type {SavedFile[]} */
      const files = await get(`sketch/${this.sketch}/files`);
      // A file that is being typed in stays, even if it was removed elsewhere.
      for (const [name, file] of this.#saved) {
        if (this.#typed.has(name) && !files.some((other) => other.name === name)) files.push(file);
      }
      const before = this.#saved;
      this.#saved = new Map(
        files.map((file) => [file.name, (this.#typed.has(file.name) && before.get(file.name)) || file]),
      );
      if (String([...before.keys()]) !== String([...this.#saved.keys()])) this.listener.listed(files);
      for (const { name, text, version } of this.#saved.values()) {
        if (before.has(name) && before.get(name)?.version !== version) this.listener.replaced(name, text);
      }
    });
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** @param {string} name */
  async #send(name) {
    const text = this.#typed.get(name);
    if (text === undefined || this.#clashing.has(name)) return;
    try {
      const version = await ask("PUT", addressOf(this.sketch, name), { text, base: this.#saved.get(name)?.version });
      this.#saved.set(name, { name, text, version });
      if (this.#typed.get(name) === text) this.#typed.delete(name);
      this.#storeDraft(name);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      this.#clash(JSON.parse(error.message));
    }
  }

  /** @param {SavedFile} theirs */
  #clash(theirs) {
    const { name } = theirs;
    this.#clashing.add(name);
    this.listener.status("Waiting for your choice", true);
    this.listener.clashed(name, async (keepsMine) => {
      this.#clashing.delete(name);
      if (!keepsMine) {
        // An empty `base` never matches, so the server puts what was typed since the clash into the history.
        const mine = { text: this.#typed.get(name), base: "" };
        await ask("PUT", addressOf(this.sketch, name), mine).catch(() => {});
        this.#typed.delete(name);
        this.listener.replaced(name, theirs.text);
      }
      this.#saved.set(name, theirs);
      this.#storeDraft(name);
      await this.save();
    });
  }

  /** @param {string} file */
  #storeDraft(file) {
    const key = `${DRAFTS}${this.person}/${this.sketch}/${file}/${TAB}`;
    const text = this.#typed.get(file);
    try {
      if (text === undefined) localStorage.removeItem(key);
      else
        localStorage.setItem(
          key,
          JSON.stringify({ sketch: this.sketch, file, text, base: this.#saved.get(file)?.version }),
        );
    } catch {
      // With no storage, the page still asks before it is closed with typing unsaved.
    }
  }
}
