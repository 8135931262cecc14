// The watched values, and a plot of each number's last ten seconds.

import { make, part, setText } from "#dom";

const PLOTTED_TICKS = 600;
const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {Watched[]} values
 * @param {(name: string) => void} seekChange
 */
export function showWatched(values, seekChange) {
  part("watched-section").hidden = values.length === 0;
  const shown = values.map(({ value }) => value);
  showRows(part("watched"), shown).forEach((row, index) => {
    const line = row.querySelector("polyline") ?? addTools(row, seekChange);
    line.setAttribute("points", pointsOf(values[index].plot));
  });
}

/**
 * Keeps the rows that are there, so that those that are open stay open. Only an open row has its parts.
 * @type {(parent: HTMLElement, values: Shown[]) => HTMLDetailsElement[]}
 */
function showRows(parent, values) {
  const rows = [...parent.children].filter((child) => child instanceof HTMLDetailsElement);
  rows.splice(values.length).forEach((row) => row.remove());
  return values.map(({ name, summary, parts }, index) => {
    const row = rows[index] ?? parent.appendChild(emptyRow());
    const [label, value] = row.children[0].children;
    setText(label, name);
    setText(value, summary);
    row.classList.toggle("branch", parts.length > 0);
    row.ontoggle = () => showRows(row, row.open ? parts : []);
    showRows(row, row.open ? parts : []);
    return row;
  });
}

function emptyRow() {
  const cells = ["name", "value"].map((className) => make("span", { className }));
  return make("details", {}, make("summary", {}, ...cells));
}

/** @type {(row: HTMLElement, seekChange: (name: string) => void) => Element} */
function addTools(row, seekChange) {
  const [plot, line] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "polyline")];
  plot.setAttribute("viewBox", `0 -1 ${PLOTTED_TICKS} 22`);
  plot.setAttribute("preserveAspectRatio", "none");
  plot.ariaHidden = "true";
  plot.append(line);
  const title = "Go to where this next changes";
  const onclick = () => seekChange(row.querySelector(".name")?.textContent ?? "");
  row.children[0].append(plot, make("button", { title, ariaLabel: title, onclick }, "»"));
  return line;
}

/** @param {[number, number][]} plot */
function pointsOf(plot) {
  const values = plot.map(([, value]) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const heightOf = (/** @type {number} */ value) => (high > low ? (20 * (high - value)) / (high - low) : 10);
  return plot.map(([age, value]) => `${PLOTTED_TICKS - age},${heightOf(value).toFixed(1)}`).join(" ");
}
