// Makes the links and the pictures of a lesson's or a manual's page work inside the studio.

import { make } from "#dom";

/** @typedef {import("./main.js").Studio} Studio */

/** @type {(body: HTMLElement, page: string, studio: Studio) => void} */
export function connectLinks(body, page, studio) {
  const pathOf = (/** @type {string} */ link) => new URL(link, `http://page/${page}`).pathname.slice(1);
  for (const picture of body.querySelectorAll("img")) {
    // An example's picture is drawn when it is first asked for.
    picture.loading = "lazy";
    picture.src = pathOf(picture.getAttribute("src") ?? "");
  }
  for (const link of body.querySelectorAll("a")) {
    const address = link.getAttribute("href") ?? "";
    if (/^https?:/.test(address)) {
      Object.assign(link, { target: "_blank", rel: "noreferrer" });
      continue;
    }
    const path = pathOf(address);
    const example = studio.home.examples.find(({ name }) => path === `sketches/${name}.rs`);
    const call = /^examples\/(.+)\.rs$/.exec(path)?.[1];
    if (call) link.replaceWith(make("button", { className: "changes", onclick: () => studio.tryCall(call) }, "Try it"));
    else if (!example && !path.endsWith(".md")) link.replaceWith(...link.childNodes);
    if (example) link.title = "Opens a copy of your own";
    link.onclick = (event) => {
      event.preventDefault();
      if (example) studio.openExample(example.name);
      else follow(path, address.split("#")[1], studio);
    };
  }
}

/** @type {(page: string, anchor: string | undefined, studio: Studio) => Promise<void>} */
async function follow(page, anchor, studio) {
  await studio.lesson.open(page, (card) => card.anchor === anchor || card.html.includes(`id="${anchor}"`));
  if (anchor) document.querySelector(`#card h4[id="${CSS.escape(anchor)}"]`)?.scrollIntoView();
}

/**
 * A field that narrows the list of calls as one types, and the line that says when none is left.
 * @param {HTMLElement} body
 */
export function finderFor(body) {
  const groups = [...body.querySelectorAll("p:has(> strong)")].map((group) => ({
    group: /** @type {HTMLElement} */ (group),
    title: /** @type {HTMLElement} */ (group.querySelector("strong")),
    links: [...group.querySelectorAll("a")],
  }));
  const field = make("input", { className: "find", placeholder: "Find a call", ariaLabel: "Find a call" });
  const nothing = make("p", { className: "aside", role: "status" });
  field.oninput = () => {
    const words = field.value.toLowerCase().split(/\s+/);
    const hasAll = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
    // A name is what a search most likely means. The other words count only if no name has what was typed.
    const isName = groups.some(({ links }) => links.some((link) => hasAll(link.text)));
    for (const { group, title, links } of groups) {
      const isFound = (/** @type {HTMLAnchorElement} */ link) =>
        hasAll(isName ? link.text : `${link.text} ${link.title}`);
      const found = hasAll(title.textContent ?? "") ? links : links.filter(isFound);
      group.replaceChildren(title, ...found.flatMap((link, index) => [index === 0 ? " " : ", ", link]));
      group.hidden = found.length === 0;
    }
    nothing.textContent = groups.every(({ group }) => group.hidden) ? "No call has those words." : "";
  };
  return [field, nothing];
}
