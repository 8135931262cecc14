// The dialog in which a sprite or a map is drawn. Each stroke goes into the code at once, and all
// of them are one edit for the code's undo.

import { make } from "#dom";
import { explain, get } from "./api.js";
import { openDialog, paragraph } from "./dialogs.js";
import { Drawing } from "./drawing.js";

/**
 * @typedef {object} Subject
 * @property {"sprite" | "map"} kind
 * @property {string} code A text with its quotes, or the path of a ready-made sprite.
 * @property {string} indent
 * @property {string} source The whole file.
 * @property {(code: string) => boolean} keep Gives false if the text is no longer in the code.
 * @property {() => void} finish
 */

/** @param {Subject} subject */
export async function openPixelEditor(subject) {
  const { kind, code, indent } = subject;
  const title = kind === "map" ? "Draw the map" : "Draw the sprite";
  /** @type {{ colours: [string, string][], ready: Record<string, string> }} */
  let kit;
  try {
    kit = await get("sprites");
  } catch (error) {
    return void openDialog(title, paragraph(explain(error)));
  }
  const ready = kit.ready[code.slice("sprites::".length)]?.replace(/\n +/g, "\n");
  const text = code.startsWith('"') ? code.slice(1, -1) : ready;
  if (text === undefined) return void openDialog(title, paragraph(`There is no \`${code}\`.`));
  const drawing = new Drawing(kind, text, indent);
  if (/[\\"]/.test(drawing.frames.flat(2).join(""))) {
    return void openDialog(title, paragraph("This text has a `\\` in it, so change it by typing."));
  }
  const colours = kind === "map" ? mapColours(drawing, subject.source) : spriteColours(drawing, kit.colours);
  const editor = new PixelEditor(drawing, colours, subject);
  openDialog(title, editor.element);
  editor.element.parentElement?.addEventListener("close", subject.finish);
  // The browser would undo or redo in the code behind the dialog, which the drawing knows nothing of.
  editor.element.parentElement?.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(event.key.toLowerCase())) return;
    event.preventDefault();
    if (event.key === "z" && !event.shiftKey) editor.undo();
  });
}

/** @type {(drawing: Drawing, usual: [string, string][]) => Map<string, string>} */
function spriteColours({ colourLines }, usual) {
  const own = colourLines.map((line) => /^(\S)\s*=\s*(#[\da-f]{6})$/i.exec(line)).filter((found) => found !== null);
  return new Map([...usual, ...own.map(([, letter, colour]) => /** @type {[string, string]} */ ([letter, colour]))]);
}

/** @type {(drawing: Drawing, source: string) => Map<string, string>} The map's letters, and those that it may have. */
function mapColours({ frames }, source) {
  const allowed = [...source.matchAll(/TileMap::new\([^;]*?,\s*"([^"\\\n]*)"\s*,?\s*\)/g)].map((found) => found[1]);
  const letters = [...new Set([...allowed.join(""), ...frames.flat(2)])].filter((letter) => letter !== ".");
  return new Map(letters.map((letter, index) => [letter, `hsl(${(160 + index * 247) % 360} 70% 60%)`]));
}

class PixelEditor {
  #frames = make("div", { className: "frames" });
  #pens = make("div", { className: "row pens" });
  /** @type {string[][][][]} The frames before each change. */
  #earlier = [];

  /**
   * @param {Drawing} drawing
   * @param {Map<string, string>} colours
   * @param {Subject} subject
   */
  constructor(drawing, colours, { kind, keep }) {
    this.drawing = drawing;
    this.colours = colours;
    this.keep = keep;
    this.isMap = kind === "map";
    this.pen = [...colours.keys()][0] ?? ".";
    /** @type {(label: string, change: () => void) => HTMLElement} */
    const button = (label, change) => make("button", { onclick: () => this.#change(change) }, label);
    const sizes = [
      button("Wider", () => drawing.grow(1, 0)),
      button("Narrower", () => drawing.grow(-1, 0)),
      button("Taller", () => drawing.grow(0, 1)),
      button("Shorter", () => drawing.grow(0, -1)),
    ];
    const frames = [
      button("Add a frame", () => drawing.frames.push(structuredClone(drawing.frames[drawing.frames.length - 1]))),
      button("Drop a frame", () => drawing.frames.splice(Math.max(drawing.frames.length - 1, 1))),
    ];
    const undo = make("button", { onclick: () => this.undo() }, "Undo");
    const tools = make("div", { className: "row" }, undo, ...sizes, ...(this.isMap ? [] : frames));
    const about = this.isMap ? "" : " `sprite` shows only the first frame, and `sprite_frames` has them all.";
    const help = Object.assign(paragraph(`Your game changes as you draw.${about}`), { className: "aside" });
    this.element = make("div", { className: "pixels" }, this.#pens, this.#frames, tools, help);
    this.#frames.onpointerdown = (event) => this.#stroke(event);
    this.#showPens();
    this.#showFrames();
  }

  #write() {
    if (this.keep(this.drawing.code)) return;
    const words =
      "This text was changed in another tab or editor. Close this and open it again, to draw on the new one.";
    this.element.replaceChildren(make("p", { className: "trouble", role: "alert" }, words));
  }

  /** @param {() => void} change */
  #change(change) {
    this.#earlier.push(structuredClone(this.drawing.frames));
    change();
    this.#showFrames();
    this.#write();
  }

  undo() {
    const frames = this.#earlier.pop();
    if (!frames) return;
    this.drawing.frames = frames;
    this.#showFrames();
    this.#write();
  }

  #showPens() {
    const penFor = (/** @type {string} */ letter) => {
      const ariaPressed = String(letter === this.pen);
      const pen = make("button", { ariaPressed, value: letter }, letter === "." ? "Rubber" : letter);
      pen.style.background = this.colours.get(letter) ?? "";
      pen.onclick = () => {
        this.pen = letter;
        for (const other of this.#pens.children) other.ariaPressed = String(other === pen);
      };
      return pen;
    };
    this.#pens.append(...[...this.colours.keys(), "."].map(penFor));
  }

  #showFrames() {
    const { frames } = this.drawing;
    const columns = frames[0][0].length;
    const side = Math.max(Math.min(660 / (columns * frames.length), 380 / frames[0].length, 44), 14);
    const grids = frames.map((rows, frame) => {
      const cells = rows.flatMap((row, y) => row.map((_, x) => this.#cell(frame, y, x)));
      const style = `grid-template-columns: repeat(${columns}, var(--side)); --side: ${Math.floor(side)}px`;
      return make("div", { style }, ...cells);
    });
    this.#frames.replaceChildren(...grids);
  }

  /** @type {(frame: number, y: number, x: number) => HTMLElement} */
  #cell(frame, y, x) {
    const letter = this.drawing.frames[frame][y][x];
    const colour = this.colours.get(letter);
    const cell = make("span", {}, letter !== "." && (this.isMap || !colour) ? letter : "");
    cell.style.background = colour ?? (letter === "." ? "" : "var(--coral)");
    cell.dataset.place = [frame, y, x].join();
    return cell;
  }

  /** @param {PointerEvent} first */
  #stroke(first) {
    if (first.target === this.#frames) return;
    const before = structuredClone(this.drawing.frames);
    let last = first;
    /** @param {PointerEvent} event */
    const paint = (event) => {
      // A quick hand skips cells, so the points on the way are painted too.
      const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      const steps = Math.ceil(Math.hypot(across, down) / 8) || 1;
      for (let step = 1; step <= steps; step++) {
        this.#paintAt(last.clientX + (across * step) / steps, last.clientY + (down * step) / steps);
      }
      last = event;
    };
    const listening = new AbortController();
    const end = () => {
      listening.abort();
      if (String(this.drawing.frames) === String(before)) return;
      this.#earlier.push(before);
      this.#write();
    };
    // The cell under the pointer is replaced, so it cannot hold the pointer.
    this.#frames.setPointerCapture(first.pointerId);
    addEventListener("pointermove", paint, listening);
    addEventListener("pointerup", end, listening);
    addEventListener("pointercancel", end, listening);
    paint(first);
  }

  /** @type {(left: number, top: number) => void} */
  #paintAt(left, top) {
    const cell = document.elementFromPoint(left, top);
    if (!(cell instanceof HTMLElement) || !cell.dataset.place) return;
    const [frame, y, x] = cell.dataset.place.split(",").map(Number);
    this.drawing.frames[frame][y][x] = this.pen;
    cell.replaceWith(this.#cell(frame, y, x));
  }
}
