// The studio: joins the lesson, the editor and the game, and passes the server's news to each.

import { byId, make, part, setText } from "#dom";
import { Refusal, ask, askAs, explain, get, pause } from "./api.js";
import { openDialog, paragraph } from "./dialogs.js";
import { Editor } from "./editor.js";
import { Files, sendOldDrafts } from "./files.js";
import { Game } from "./game.js";
import { Lesson, isCopyOf } from "./lesson.js";
import { Problem } from "./problem.js";
import * as tools from "./tools.js";

/**
 * @typedef {object} Home
 * @property {string} id
 * @property {{ name: string, key: string } | null} who Only a student of a class has these.
 * @property {boolean} is_guest The teacher is looking at a student's work.
 * @property {string[]} sketches
 * @property {{ name: string, summary: string }[]} examples
 * @property {{ sketch: string, done: Record<string, boolean[]> }} progress
 */

export class Studio {
  sketch = "";
  /** @type {Files | undefined} */
  files;
  /** @type {News | undefined} */
  news;
  /** @type {StepStanding[] | undefined} What `check` said last. It stays while a new build is checked. */
  standing;
  /** Ends the wait for the news of the sketch that was open before. */
  #following = new AbortController();
  #list = byId("sketches", HTMLSelectElement);

  /**
   * @param {Home} home
   * @param {import("./lesson.js").Contents} contents
   * @param {Record<string, string>} palette
   */
  constructor(home, contents, palette) {
    this.home = home;
    this.contents = contents;
    this.editor = new Editor(home.is_guest, palette, {
      typed: (file, text) => {
        this.problem.noteTyping();
        this.files?.type(file, text);
      },
      tellGame: (message) => this.game.tell(message),
    });
    this.problem = new Problem(this.editor, home.is_guest);
    this.lesson = new Lesson(this, contents);
    this.game = new Game(({ trouble, pane, picked }) => {
      if (picked) this.editor.showLine(picked);
      if (pane) this.#focus(pane);
      if (trouble === undefined) return;
      this.problem.trouble = trouble;
      this.problem.show();
    });
    this.#connectButtons();
    addEventListener("keydown", (event) => this.#press(event), true);
    addEventListener("beforeunload", (event) => this.files?.isSaved === false && event.preventDefault());
    addEventListener("online", () => this.files?.save());
  }

  #connectButtons() {
    const { who, is_guest } = this.home;
    this.#list.onchange = () => this.open(this.#list.value);
    part("new").onclick = () => tools.newSketch(this);
    part("add-file").onclick = () => tools.addFile(this);
    part("assets").onclick = () => tools.manageAssets();
    part("history").onclick = () => tools.showHistory(this);
    part("playtest").onclick = () => tools.playtest(this);
    part("download").onclick = () => tools.offerDownloads(this);
    part("reference").onclick = () =>
      this.lesson.open("docs/calls.md").then(() => part("card").querySelector("input")?.focus());
    Object.assign(part("moment"), { hidden: !is_guest, onclick: () => this.showTheirMoment() });
    if (who)
      Object.assign(part("me"), { hidden: false, textContent: who.name, onclick: () => tools.showKey(this, who) });
    document.body.classList.toggle("guest", is_guest);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand && event.key === "s") this.files?.save();
    else if (isCommand && event.key === "Enter") this.game.restart();
    // On a Mac, Alt and a digit may type a sign that code needs, such as the British #.
    else if (!event.altKey || event.ctrlKey || /^[#@[\]{}|\\]$/.test(event.key) || !this.#focus(event.code)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {string} digit */
  #focus(digit) {
    /** @type {Record<string, () => void>} */
    const panes = {
      Digit1: () => part("card").focus(),
      Digit2: () => this.editor.focus(),
      Digit3: () => this.game.tell({ focus: true }),
    };
    panes[digit]?.();
    return digit in panes;
  }

  /** @param {{ name: string, example?: string, call?: string, own?: string, after?: number }} sketch */
  async create(sketch) {
    await ask("POST", "new", sketch);
    await this.#loadHome();
    await this.open(sketch.name);
  }

  /** @type {(game: string, after: number) => Promise<void>} Opens the newest copy, or makes one at step `after`. */
  async openGame(game, after) {
    const copies = this.home.sketches.filter((name) => isCopyOf(game, name));
    copies.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
    const copy = isCopyOf(game, this.sketch) ? this.sketch : copies.at(-1);
    await (copy ? this.open(copy) : this.create({ name: game, after }));
  }

  /** @param {string} name */
  async openExercise(name) {
    await (this.home.is_guest ? this.open(name) : this.create({ name })).catch(complain);
  }

  /** @param {string} example */
  async openExample(example) {
    await this.#openOrCreate({ name: `my_${example}`, example });
  }

  /** @param {string} call Such as `canvas-circle`. */
  async tryCall(call) {
    await this.#openOrCreate({ name: `try_${call.replace("-", "_")}`, call });
  }

  /** @param {{ name: string, example?: string, call?: string }} sketch */
  async #openOrCreate(sketch) {
    await (this.home.sketches.includes(sketch.name) ? this.open(sketch.name) : this.create(sketch)).catch(complain);
  }

  async #loadHome() {
    this.home = await get("home");
    this.#listSketches();
  }

  #listSketches() {
    const names = new Set([...this.home.sketches, ...Object.keys(this.home.progress.done), this.sketch]);
    const isExercise = (/** @type {string} */ name) =>
      this.contents.exercises.some((exercise) => exercise.name === name);
    const group = (/** @type {string} */ label, /** @type {string[]} */ members) =>
      members.length > 0 ? make("optgroup", { label }, ...members.map((name) => make("option", {}, name))) : "";
    this.#list.replaceChildren(
      group("Sketches", this.home.sketches),
      group("Exercises", [...names].filter(isExercise)),
    );
    this.#list.value = this.sketch;
  }

  /** @param {string} sketch */
  async open(sketch) {
    if (sketch === this.sketch) return;
    // If the server cannot be reached, `follow` fails below, so the present sketch stays open with its typing.
    await this.files?.save();
    const files = new Files(this.home.id, sketch, this.#listenerFor(sketch));
    const before = this.sketch;
    try {
      this.sketch = sketch;
      await files.follow();
    } catch (error) {
      this.sketch = before;
      this.#listSketches();
      return complain(error);
    }
    if (this.sketch !== sketch) return;
    this.files = files;
    this.news = this.standing = undefined;
    Object.assign(this.problem, { error: null, hint: null, trouble: null }).show();
    part("banner").hidden = true;
    this.#listSketches();
    document.title = `${sketch} · sketchcade`;
    history.replaceState(null, "", `#${sketch}`);
    this.game.open(this.home.id, sketch);
    this.lesson.showProgress();
    this.#following.abort();
    this.#following = new AbortController();
    this.#followNews(files, this.#following.signal);
  }

  /**
   * @param {string} sketch
   * @returns {import("./files.js").Listener}
   */
  #listenerFor(sketch) {
    const isOpen = () => this.sketch === sketch;
    let isNew = true;
    return {
      listed: (files) => {
        if (!isOpen()) return;
        if (isNew) this.editor.clear();
        isNew = false;
        this.editor.list(files);
      },
      replaced: (name, text) => isOpen() && this.editor.replace(name, text),
      clashed: (name, resolve) => {
        const words = `\`${name}\` was changed in another tab or editor. Both texts are kept under Earlier versions.`;
        if (isOpen()) showBanner(words, { "Keep mine": () => resolve(true), "Take the other": () => resolve(false) });
      },
      status: showStatus,
    };
  }

  /** @type {(files: Files, signal: AbortSignal) => Promise<void>} */
  async #followNews(files, signal) {
    let [seen, hasFailed] = ["", false];
    while (!signal.aborted) {
      // A browser allows only six connections to a server, so a hidden tab stops polling until it is shown.
      if (document.hidden && seen)
        await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      try {
        /** @type {News} */
        const news = await get(`sketch/${files.sketch}/news?seen=${seen}`, signal);
        await files.follow(news.versions);
        if (signal.aborted) return;
        if (hasFailed) await files.save();
        this.#take(news);
        [seen, hasFailed] = [String(news.number), false];
      } catch (error) {
        if (signal.aborted) return;
        hasFailed = true;
        if (files.isSaved) showStatus(explain(error), true);
        if (error instanceof Refusal && error.status === 401) {
          return showBanner("You are signed out. Your typing is kept in this browser.", {
            "Sign in": () => location.reload(),
          });
        }
        await pause(1500);
      }
    }
  }

  /** @param {News} news */
  #take(news) {
    const before = this.news;
    this.news = news;
    this.game.follow(news);
    if (!news.is_building) Object.assign(this.problem, { error: news.error, hint: news.hint }).show();
    if (news.standing) this.standing = news.standing.steps;
    if (news.done) this.home.progress.done[this.sketch] = news.done;
    this.lesson.showProgress();
    if (news.sketches !== this.home.sketches.length) this.#loadHome().catch(console.warn);
    const isAsked = before !== undefined && before.moments_wanted < news.moments_wanted;
    if (isAsked && !this.home.is_guest) this.game.tell({ tellsMoment: true });
  }

  async showTheirMoment() {
    const opening = await get(`sketch/${this.sketch}/moment`).catch(() => null);
    if (opening) this.game.showMoment(opening);
    showStatus(opening ? "You see their game as they did just now" : "Their page is not open, so this is a new game");
  }
}

/** @type {(words: string, isTrouble?: boolean) => void} */
function showStatus(words, isTrouble = false) {
  setText(part("saved"), words);
  part("saved").className = isTrouble ? "trouble" : "";
}

/** @type {(words: string, buttons: Record<string, () => void>) => void} */
function showBanner(words, buttons) {
  const button = (/** @type {[string, () => void]} */ [label, act]) => {
    const onclick = () => {
      part("banner").hidden = true;
      act();
    };
    return make("button", { onclick }, label);
  };
  Object.assign(part("banner"), { hidden: false }).replaceChildren(
    paragraph(words),
    ...Object.entries(buttons).map(button),
  );
}

/** @param {unknown} error */
function complain(error) {
  console.warn(error);
  openDialog("That did not work", paragraph(explain(error)));
}

async function main() {
  /** @type {[Home, import("./lesson.js").Contents, Record<string, string>]} */
  const [home, contents, palette] = await Promise.all([get("home"), get("contents"), get("palette")]);
  if (!home.is_guest) askAs(home.id);
  const clashes = home.is_guest ? [] : await sendOldDrafts(home.id);
  const studio = new Studio(home, contents, palette);
  const [game] = contents.games;
  const known = [...home.sketches, ...contents.exercises.map(({ name }) => name)];
  const sketch = [location.hash.slice(1), home.progress.sketch, game.name].find((name) => known.includes(name));
  const isNewStudent = home.who !== null && !home.is_guest && !sketch;
  if (isNewStudent) await studio.create({ name: game.name });
  else await studio.open(sketch ?? home.sketches[0]);
  await studio.lesson.resume();
  if (isNewStudent && home.who) tools.showKey(studio, home.who);
  if (home.is_guest) await studio.showTheirMoment();
  if (clashes.length > 0) {
    const words = `\`${clashes[0]}\` has changed since you typed in it here. That typing is kept under Earlier versions.`;
    showBanner(words, { OK: () => {} });
  }
}

main().catch(complain);
