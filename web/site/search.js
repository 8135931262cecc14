// The site's search. `sections.js`, which is made with the site, has the text.

/* global SECTIONS */

const MOST_FOUND = 30;
const field = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const list = /** @type {HTMLElement} */ (document.getElementById("found"));

/**
 * How well a section matches. A whole word of the title scores highest, and then a part of a name such as `one_way`.
 * The score is 0 if any word is missing.
 * @type {(section: SiteSection, words: string[]) => number}
 */
function scoreOf({ title, text }, words) {
  const [heading, body] = [title.toLowerCase(), text.toLowerCase()];
  const name = heading.split("(")[0];
  const scores = words.map((word) => {
    if (name.split(/\W+/).includes(word)) return 100;
    if (name.split(/[\W_]+/).includes(word)) return 80;
    return (name.includes(word) ? 20 : 0) + Math.min(`${heading} ${body}`.split(word).length - 1, 10);
  });
  return scores.includes(0) ? 0 : scores.reduce((sum, score) => sum + score, 0);
}

/** @type {(section: SiteSection, word: string) => HTMLElement} */
function itemFor({ address, page, title, text }, word) {
  const start = Math.max(text.toLowerCase().indexOf(word) - 50, 0);
  const link = Object.assign(document.createElement("a"), { href: list.dataset.top + address, textContent: title });
  const about = Object.assign(document.createElement("small"), {
    textContent: `${page || title}: ${start > 0 ? "…" : ""}${text.slice(start, start + 150)}…`,
  });
  const item = document.createElement("li");
  item.append(link, about);
  return item;
}

field.oninput = () => {
  const words = field.value.toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];
  const scored = SECTIONS.map((section) => ({ section, score: scoreOf(section, words) }));
  const best = scored.filter(({ score }) => score > 0).sort((one, other) => other.score - one.score);
  const items = best.slice(0, MOST_FOUND).map(({ section }) => itemFor(section, words[0] ?? ""));
  list.replaceChildren(...(items.length > 0 ? items : ["Nothing has those words."]));
  list.hidden = words.length === 0;
};
field.addEventListener("keydown", ({ key }) => key === "Enter" && list.querySelector("a")?.click());
list.onclick = () => (list.hidden = true);
