// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${id}.`);
}

/** @param {string} id */
export function part(id) {
  return byId(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Sets the text only if it differs, so that a selection survives and a screen reader does not read it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * What is between backticks becomes code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((words, index) => (index % 2 ? make("code", {}, words) : words));
}

/**
 * A line of the source, with its place marked.
 * @param {Quote} quote
 */
export function quoted({ place, before, marked, after }) {
  const where = make("small", {}, `${place.file}, line ${place.line}`);
  return make("samp", {}, where, before, make("mark", {}, marked || " "), after);
}

/** @type {(file: Blob, name: string) => void} */
export function download(file, name) {
  const href = URL.createObjectURL(new Blob([file], { type: file.type || "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
