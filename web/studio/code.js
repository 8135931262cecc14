// Rust's colours, for the editor and for the code in a lesson.

import { rustLanguage } from "@codemirror/lang-rust";
import { syntaxHighlighting } from "@codemirror/language";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { make } from "#dom";

/** studio.css has a colour for each class. */
const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.self], class: "keyword" },
  { tag: [tags.number, tags.bool], class: "number" },
  { tag: [tags.string, tags.character], class: "text" },
  { tag: [tags.comment, tags.meta], class: "comment" },
  { tag: [tags.typeName, tags.namespace], class: "type" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.macroName], class: "call" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "call" },
]);

export const colours = syntaxHighlighting(highlighter);

/**
 * An element for each line.
 * @param {string} code
 */
export function colouredLines(code) {
  // The parser knows a statement only inside a function, and a part of one may be all that a lesson shows.
  const [before, after] = /^(use|fn|struct|mod|\/\/!)/m.test(code) ? ["", ""] : ["fn a() {", "}"];
  const lines = [make("span", { className: "line" })];
  const add = (/** @type {string} */ text, /** @type {string} */ className) =>
    lines[lines.length - 1].append(className ? make("span", { className }, text) : text);
  const whole = before + code + after;
  const tree = rustLanguage.parser.parse(whole);
  const breakLine = () => lines.push(make("span", { className: "line" }));
  highlightCode(whole, tree, highlighter, add, breakLine, before.length, before.length + code.length);
  return lines;
}

/**
 * Code with its changes marked in place. Each line is "same", "added" or "removed".
 * @param {[string, string][]} lines
 * @param {boolean} isWhole If false, only the changes show, each with the line that begins its block.
 */
export function changedCode(lines, isWhole) {
  const elements = colouredLines(lines.map(([, text]) => text).join("\n"));
  const isChanged = (/** @type {number} */ index) => lines[index] !== undefined && lines[index][0] !== "same";
  const shown = new Set();
  lines.forEach(([kind], index) => {
    elements[index].classList.add(kind);
    if (isWhole || isChanged(index - 1) || isChanged(index) || isChanged(index + 1)) shown.add(index);
    if (isChanged(index) && lines[index][1].startsWith(" ")) {
      shown.add(lines.findLastIndex(([, text], other) => other < index && /^\S/.test(text)));
    }
  });
  const listing = make("pre", { className: "listing" });
  let last = -1;
  elements.forEach((element, index) => {
    if (!shown.has(index)) return;
    if (last >= 0 && index > last + 1) listing.append(make("span", { className: "line skipped" }, "⋯"));
    const label = { added: "Type this line", removed: "Remove this line" }[lines[index][0]];
    if (label) Object.assign(element, { title: label, role: lines[index][0] === "added" ? "insertion" : "deletion" });
    listing.append(element);
    last = index;
  });
  return listing;
}
