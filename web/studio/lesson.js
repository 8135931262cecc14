// The lesson, one card at a time. crates/studio/src/lessons.rs makes the cards.

import { byId, make, part, withCode } from "#dom";
import { ask, explain, get } from "./api.js";
import { changedCode, colouredLines } from "./code.js";
import { openDialog, openForm, paragraph } from "./dialogs.js";
import { connectLinks, finderFor } from "./page_links.js";

/** @typedef {{ name: string, lines: [string, string][] }} ChangedFile */
/** @typedef {{ game: string, number: number, title: string, files: ChangedFile[] }} Step */
/** @typedef {{ title: string, anchor: string, html: string, step: Step | null }} Card */
/**
 * @typedef {object} Contents
 * @property {{ number: number, page: string, title: string }[]} lessons
 * @property {{ name: string, steps: { lesson: number, title: string }[] }[]} games
 * @property {{ name: string, lesson: number, hints: string[] }[]} exercises
 */

/** @type {(game: string, sketch: string) => boolean} Is `sketch` a copy of `game`, as `paddle_2` is of `paddle`? */
export function isCopyOf(game, sketch) {
  return new RegExp(`^${game}(_\\d+)?$`).test(sketch);
}

/** @param {string} words */
function asSentence(words) {
  return `${words[0].toUpperCase()}${words.slice(1).replace(/\.$/, "")}${words.endsWith(";`") ? "" : "."}`;
}

export class Lesson {
  #page = "";
  /** @type {Card[]} */
  #cards = [];
  #index = 0;
  /** @type {[string, number]} The card of a lesson that was showing last. */
  #place = ["", 0];
  /** @type {Map<string, number>} How many of each exercise's hints are showing. */
  #hints = new Map();
  #list = byId("lessons", HTMLSelectElement);
  #shownVerdict = "";

  /**
   * @param {import("./main.js").Studio} studio
   * @param {Contents} contents
   */
  constructor(studio, contents) {
    this.studio = studio;
    this.contents = contents;
    this.#list.append(...contents.lessons.map(({ page, title }) => make("option", { value: page }, title)));
    this.#list.onchange = () => this.open(this.#list.value);
    part("previous").onclick = () => this.#turn(-1);
    part("next").onclick = () => this.#turn(1);
    part("return").onclick = () => this.open(...this.#place);
  }

  get #key() {
    return `sketchcade/place/${this.studio.home.id}`;
  }

  get #number() {
    return this.contents.lessons.find(({ page }) => page === this.#page)?.number;
  }

  /** Opens the card at which this person was, or else that of their next step. */
  resume() {
    const { sketch, home } = this.studio;
    try {
      const kept = home.is_guest ? null : sessionStorage.getItem(this.#key);
      if (kept) return this.open(.../** @type {[string, number]} */ (JSON.parse(kept)));
    } catch {
      // A browser with no storage begins from the next step.
    }
    const next = home.progress.done[sketch]?.indexOf(false) ?? 0;
    const steps = this.contents.games.find(({ name }) => isCopyOf(name, sketch))?.steps;
    const number = steps?.at(next)?.lesson ?? this.contents.exercises.find(({ name }) => name === sketch)?.lesson;
    const { page } = this.contents.lessons.find((lesson) => lesson.number === number) ?? this.contents.lessons[0];
    return this.open(page, (card) => next > 0 && card.step?.number === next + 1);
  }

  /**
   * @param {string} page
   * @param {number | ((card: Card) => boolean)} [which] -1 is the last card.
   */
  async open(page, which = 0) {
    try {
      this.#cards = await get(page);
    } catch (error) {
      return void openDialog("That page cannot be opened", paragraph(explain(error)));
    }
    this.#page = page;
    const index = typeof which === "function" ? Math.max(this.#cards.findIndex(which), 0) : which;
    this.#show(index < 0 ? this.#cards.length - 1 : Math.min(index, this.#cards.length - 1));
  }

  /** @param {number} way */
  #turn(way) {
    const other = this.contents.lessons.find(({ number }) => number === (this.#number ?? NaN) + way);
    if (this.#cards[this.#index + way]) this.#show(this.#index + way);
    else if (other) this.open(other.page, way < 0 ? -1 : 0);
  }

  /** @param {number} index */
  #show(index) {
    this.#index = index;
    const card = this.#cards[index];
    const isLesson = this.#number !== undefined;
    this.#list.hidden = !isLesson;
    part("return").hidden = isLesson;
    if (isLesson) {
      this.#list.value = this.#page;
      this.#place = [this.#page, index];
      try {
        sessionStorage.setItem(this.#key, JSON.stringify(this.#place));
      } catch {
        // Without storage, `resume` opens the next step instead.
      }
    }
    const { step } = card;
    const above = step ? [make("p", { className: "above" }, `Step ${step.number} of ${step.game}`)] : [];
    part("card").replaceChildren(...above, make("h2", {}, step?.title ?? card.title), ...this.#bodyOf(card));
    part("card").scrollTop = 0;
    this.showProgress();
  }

  /** @param {Card} card */
  #bodyOf({ title, html, step }) {
    // The server has turned any HTML of the page's own into text.
    const { body } = new DOMParser().parseFromString(html, "text/html");
    connectLinks(body, this.#page, this.studio);
    for (const code of body.querySelectorAll("code.language-rust")) {
      code.parentElement?.replaceWith(
        make("pre", { className: "listing" }, ...colouredLines(code.textContent?.trimEnd() ?? "")),
      );
    }
    const changed = step?.files.filter(({ lines }) => lines.some(([kind]) => kind !== "same")) ?? [];
    const diffs = [...body.querySelectorAll("code.language-diff")];
    diffs.forEach((code, index) => {
      const files = index === diffs.length - 1 ? changed.slice(index) : changed.slice(index, index + 1);
      code.parentElement?.replaceWith(
        ...(step ? files.map((file) => this.#changesIn(file)) : [mistakeIn(code.textContent ?? "")]),
      );
    });
    if (step) body.append(...this.#afterStep(step));
    if (title === "Every call") body.prepend(...finderFor(body));
    if (title === "Exercises") {
      // A paragraph that only lists their names would repeat the buttons.
      [...body.children].find((child) => /^\w+(, \w+)*$/.test(child.textContent?.trim() ?? ""))?.remove();
      body.append(this.#exercises());
    }
    return [...body.childNodes];
  }

  /** @param {ChangedFile} file */
  #changesIn({ name, lines }) {
    const whole = make("button", { className: "quiet" }, "Whole file");
    whole.onclick = () => openDialog(`${name} after this step`, changedCode(lines, true));
    return make("figure", {}, make("figcaption", {}, name, whole), changedCode(lines, false));
  }

  /** @param {Step} step */
  #afterStep({ game, number }) {
    const { studio } = this;
    const picture = make("img", {
      className: "result",
      src: `steps/${game}/${number}`,
      alt: "The game after this step",
    });
    /** @type {(label: string, after: number, words: string) => HTMLElement} */
    const offer = (label, after, words) => {
      const kept = "Your own code is kept under Earlier versions, and Undo brings it back too.";
      const work = async () => {
        await studio.openGame(game, after);
        await studio.files?.save();
        await ask("POST", `sketch/${studio.sketch}/reset`, after);
      };
      return make(
        "button",
        { onclick: () => openForm(label, [paragraph(words), paragraph(kept)], "Replace my code", work) },
        label,
      );
    };
    const buttons = [
      offer("Start from this step", number - 1, `You get the lesson's code from just before step ${number}.`),
      offer("Do it for me", number, `You get the lesson's code with step ${number} done.`),
    ];
    return [
      make("p", { className: "above" }, "It should look like this"),
      picture,
      make("div", { className: "row changes" }, ...buttons),
    ];
  }

  #exercises() {
    const exercises = this.contents.exercises.filter(({ lesson }) => lesson === this.#number);
    const button = (/** @type {{ name: string }} */ { name }) =>
      make("button", { value: name, onclick: () => this.studio.openExercise(name) }, name);
    return make("div", { className: "exercises" }, ...exercises.map(button));
  }

  /** Shows what `check` has said last. */
  showProgress() {
    const { sketch, home } = this.studio;
    const { done } = home.progress;
    const isDone = (/** @type {Step | null} */ step) =>
      step !== null && done[isCopyOf(step.game, sketch) ? sketch : step.game]?.[step.number - 1] === true;
    const dot = (/** @type {Card} */ { title, step }, /** @type {number} */ index) => {
      const ariaLabel = isDone(step) ? `${title}, done` : title;
      const className = isDone(step) ? "done" : step ? "step" : "";
      const properties = {
        title,
        ariaLabel,
        className,
        ariaCurrent: String(index === this.#index),
        onclick: () => this.#show(index),
      };
      return make("li", {}, make("button", properties, isDone(step) ? "✓" : String(step?.number ?? "")));
    };
    const focused = [...part("dots").querySelectorAll("button")].findIndex(
      (button) => button === document.activeElement,
    );
    part("dots").replaceChildren(...this.#cards.map(dot));
    part("dots").querySelectorAll("button")[focused]?.focus();
    for (const button of part("card").querySelectorAll(".exercises button")) {
      button.classList.toggle("done", done[/** @type {HTMLButtonElement} */ (button).value]?.[0] === true);
    }
    const step = this.#cards[this.#index]?.step ?? null;
    part("next").classList.toggle("main", step === null || isDone(step));
    this.#showVerdict(step);
  }

  /** @param {Step | null} step */
  #showVerdict(step) {
    const { sketch, news, standing } = this.studio;
    const exercise = this.contents.exercises.find(({ name }) => name === sketch);
    const lessonsGame = this.contents.games.find(({ steps }) => steps.some(({ lesson }) => lesson === this.#number));
    const needsGame = lessonsGame && !isCopyOf(lessonsGame.name, sketch) && (step || (this.#index === 0 && !exercise));
    const own = this.contents.exercises.filter(({ lesson }) => lesson === this.#number);
    const needsExercise = !lessonsGame && own.length > 0 && !own.some(({ name }) => name === sketch);
    const last = standing?.[step ? step.number - 1 : 0];
    // While a new build is being checked, keep showing a pass, but hide an old failure, which could mislead.
    const verdict = last?.is_done || (news?.standing && !news.is_building) ? last : undefined;
    const state = JSON.stringify([
      sketch,
      needsGame,
      needsExercise && this.#page,
      step?.number,
      verdict,
      Boolean(news?.error),
      this.#hints.get(sketch),
    ]);
    if (this.#shownVerdict === state) return;
    this.#shownVerdict = state;
    const box = Object.assign(part("verdict"), {
      hidden: !needsGame && !needsExercise && !step && !exercise,
      className: "",
    });
    if (needsGame) {
      const before = lessonsGame.steps.findIndex(({ lesson }) => lesson === this.#number);
      const onclick = () => this.studio.openGame(lessonsGame.name, step ? step.number - 1 : before);
      const open = make("button", { className: "main changes", onclick }, `Open ${lessonsGame.name}`);
      return box.replaceChildren(
        paragraph(`This lesson is about \`${lessonsGame.name}\`, and you have \`${sketch}\` open.`),
        open,
      );
    }
    if (needsExercise) {
      const onclick = () => this.studio.openExercise(own[0].name);
      return box.replaceChildren(make("button", { className: "main changes", onclick }, `Open ${own[0].name}`));
    }
    box.replaceChildren(...this.#describe(verdict, step ? "This step" : `\`${sketch}\``));
    if (exercise && !step) box.append(...this.#helpFor(exercise));
  }

  /** @type {(verdict: StepStanding | undefined, subject: string) => HTMLElement[]} */
  #describe(verdict, subject) {
    const { news, game } = this.studio;
    if (news?.error) return [paragraph("First mend the error under your code.")];
    if (news?.can_check === false) return [paragraph("This project uses other crates, so check it in a terminal.")];
    if (!verdict) return [paragraph("Checking…")];
    const { is_done, detail, opening } = verdict;
    part("verdict").className = is_done ? "done" : "";
    if (is_done) return [paragraph(`✓ ${subject} works.`)];
    const show = opening && make("button", { className: "quiet", onclick: () => game.showMoment(opening) }, "Show me");
    return [make("p", {}, make("b", {}, "Not yet. "), ...withCode(asSentence(detail)), " ", show || "")];
  }

  /** @param {Contents["exercises"][number]} exercise */
  #helpFor({ name, hints }) {
    const count = this.#hints.get(name) ?? 0;
    const more = make("button", { hidden: count >= hints.length }, count === 0 ? "Hint" : "Another hint");
    more.onclick = () => {
      this.#hints.set(name, count + 1);
      this.showProgress();
      part("verdict")
        .querySelector(/** @type {"button"} */ (".row button:not([hidden])"))
        ?.focus();
    };
    const words = paragraph("You get the exercise as it was at first. Your own code is kept under Earlier versions.");
    const again = make("button", { className: "changes" }, "Begin again");
    again.onclick = () =>
      openForm("Begin again", [words], "Replace my code", async () => {
        await this.studio.files?.save();
        await ask("POST", `sketch/${name}/reset`, 0);
      });
    return [
      ...hints.slice(0, count).map((hint) => make("p", { className: "hint" }, ...withCode(hint))),
      make("div", { className: "row" }, more, again),
    ];
  }
}

/**
 * Shows a diff that is not part of a step: a mistake that the lesson asks the student to make on purpose.
 * @param {string} diff
 */
function mistakeIn(diff) {
  /** @type {Record<string, string>} */
  const kinds = { "+": "added", "-": "removed" };
  const lines = diff.trimEnd().split("\n");
  return changedCode(
    lines.map((line) => [kinds[line[0]] ?? "same", line.slice(1)]),
    true,
  );
}
