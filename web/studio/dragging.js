// Dragging a number, and picking a colour, where they stand in the code.

import { isolateHistory } from "@codemirror/commands";
import { syntaxTree } from "@codemirror/language";
import { Annotation, Transaction } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { make } from "#dom";
import { decorating } from "./decorating.js";

/**
 * Marks a step of a drag. `from` is where the dragged text begins. `needsBuild` is true for the last step, and for a
 * step that changes more than numbers.
 */
export const dragStep =
  /** @type {import("@codemirror/state").AnnotationType<{ from: number, needsBuild: boolean }>} */ (
    Annotation.define()
  );

/** A press that moves farther than this many pixels is a drag. */
const CLICK_REACH = 4;
const PLAIN_NUMBER = /^-?\d+(\.\d*)?/;
const COLOUR_CALL = /^(?:hex\(0x(\w{6})\)|gray\((\d+)\)|rgba?\((\d+), *(\d+), *(\d+)(, *\d+)?\))$/;

/** @type {Record<string, string>} The library's named colours, each as `#rrggbb`. */
let palette = {};
const draggable = Decoration.mark({ class: "draggable", attributes: { title: "Drag left or right" } });

/** @param {string} code */
function withoutNumbers(code) {
  return code.replace(/-?\b\d[\w.]*/g, "0");
}

/** Changes one piece of the text many times, and leaves one edit for undo to take back. */
export class Gesture {
  /** @type {number | undefined} When the first step was made. Edits with the same time are undone together. */
  #began;

  /**
   * @param {EditorView} view
   * @param {number} from
   * @param {string} text
   */
  constructor(view, from, text) {
    this.view = view;
    this.from = from;
    this.first = this.text = text;
  }

  /** False if something else has changed the text meanwhile, such as a save in another tab. */
  get #isWhole() {
    return this.view.state.sliceDoc(this.from, this.from + this.text.length) === this.text;
  }

  /** Finds the text again if an edit elsewhere has moved it. False if it has changed, or is there twice. */
  follow() {
    const code = String(this.view.state.doc);
    const from = code.indexOf(this.text);
    if (from >= 0 && from === code.lastIndexOf(this.text)) this.from = from;
    return this.#isWhole;
  }

  /**
   * @param {string} text
   * @param {boolean} [needsBuild]
   */
  step(text, needsBuild = withoutNumbers(text) !== withoutNumbers(this.text)) {
    if (text === this.text || !this.#isWhole) return;
    const isolation = this.#began === undefined ? [isolateHistory.of("before")] : [];
    this.#began ??= Date.now();
    const annotations = [dragStep.of({ from: this.from, needsBuild }), Transaction.time.of(this.#began), ...isolation];
    const changes = { from: this.from, to: this.from + this.text.length, insert: text };
    this.text = text;
    this.view.dispatch({ changes, annotations });
  }

  finish() {
    if (this.#began === undefined) return;
    this.#began = undefined;
    const from = Math.min(this.from, this.view.state.doc.length);
    this.view.dispatch({ annotations: [dragStep.of({ from, needsBuild: true }), isolateHistory.of("after")] });
  }
}

/**
 * A number after a drag. It keeps its count of decimals, so it stays of its type.
 * @type {(spelling: string, pixels: number) => string}
 */
function dragged(spelling, pixels) {
  const [first, decimals] = [Number(spelling), spelling.split(".")[1]?.length];
  if (decimals === undefined) {
    const whole = first + Math.round(pixels / (Math.abs(first) < 20 ? 10 : 1));
    // The number's type may be unsigned, so a number that was not negative stops at 0.
    return String(first < 0 ? whole : Math.max(whole, 0));
  }
  const isSmall = first !== 0 && Math.abs(first) < 1;
  const places = Math.max(decimals, isSmall ? 2 : 1);
  const steps = Math.abs(first) >= 20 || first === 0 ? pixels : Math.round(pixels / 3) / 10 ** places;
  return pixels === 0 ? spelling : (first + steps).toFixed(places);
}

/** @type {(view: EditorView, event: PointerEvent) => void} */
function press(view, event) {
  const number = event.target instanceof Element && event.target.closest(".draggable");
  if (!number || event.button !== 0 || event.shiftKey) return;
  const gesture = new Gesture(view, view.posAtDOM(number), number.textContent ?? "");
  const listening = new AbortController();
  let isDrag = false;
  /** @param {PointerEvent} moved */
  const move = (moved) => {
    const pixels = Math.round(moved.clientX - event.clientX);
    // The number's own element is made anew at each step, so it cannot hold the pointer.
    if (!isDrag && Math.abs(pixels) > CLICK_REACH) view.contentDOM.setPointerCapture(event.pointerId);
    isDrag ||= Math.abs(pixels) > CLICK_REACH;
    if (isDrag) gesture.step(dragged(gesture.first, pixels));
  };
  /** @param {PointerEvent} ended */
  const end = (ended) => {
    listening.abort();
    gesture.finish();
    if (ended.type === "pointercancel" || event.pointerType === "touch") return;
    view.dispatch({ selection: { anchor: isDrag ? gesture.from : view.posAtCoords(ended, false) } });
    view.focus();
  };
  addEventListener("pointermove", move, listening);
  addEventListener("pointerup", end, listening);
  addEventListener("pointercancel", end, listening);
}

/** @type {(code: string) => string | undefined} As `#rrggbb`. */
export function colourOf(code) {
  const [whole, digits, gray, ...levels] = COLOUR_CALL.exec(code) ?? [];
  if (!whole) return Object.hasOwn(palette, code) ? palette[code] : undefined;
  const inHex = (/** @type {string} */ level) => Math.min(Number(level), 255).toString(16).padStart(2, "0");
  return `#${digits ?? (gray ? [gray, gray, gray] : levels.slice(0, 3)).map(inHex).join("")}`;
}

/** @type {(code: string, colour: string) => string} The code with another colour, in its own form if it can be. */
function recoloured(code, colour) {
  if (code.startsWith("hex")) return `hex(0x${colour.slice(1).toUpperCase()})`;
  const levels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)).join(", ");
  const alpha = COLOUR_CALL.exec(code)?.[6];
  return alpha ? `rgba(${levels}${alpha})` : `rgb(${levels})`;
}

/** All swatches share one picker. A swatch is rebuilt at each step, which would close a picker inside it. */
const picker = document.body.appendChild(
  make("input", { type: "color", id: "picker", tabIndex: -1, ariaHidden: "true" }),
);

class Swatch extends WidgetType {
  /**
   * @param {string} code
   * @param {string} colour
   */
  constructor(code, colour) {
    super();
    this.code = code;
    this.colour = colour;
  }

  /** @param {Swatch} other */
  eq(other) {
    return this.code === other.code;
  }

  /** @param {EditorView} view */
  toDOM(view) {
    const swatch = make("span", { className: "swatch", title: "Pick a colour", style: `background: ${this.colour}` });
    swatch.onclick = () => {
      const gesture = new Gesture(view, view.posAtDOM(swatch), this.code);
      const { left, bottom } = swatch.getBoundingClientRect();
      Object.assign(picker, { value: this.colour, style: `left: ${left}px; top: ${bottom}px` });
      picker.oninput = () => gesture.step(recoloured(this.code, picker.value));
      picker.onchange = () => gesture.finish();
      // The browser places its picker by where the field lies, so that must be worked out first.
      picker.getBoundingClientRect();
      picker.click();
    };
    return swatch;
  }
}

/** @param {EditorView} view */
function decorate({ state, viewport }) {
  /** @type {import("@codemirror/state").Range<Decoration>[]} */
  const found = [];
  /** @param {import("@lezer/common").SyntaxNodeRef} node */
  const enter = ({ name, from, to }) => {
    const before = state.sliceDoc(Math.max(from - 24, 0), from);
    if (name === "Integer" || name === "Float") {
      const code = state.sliceDoc(from, to);
      const [digits] = PLAIN_NUMBER.exec(code) ?? [""];
      const hasSign = /([^\w\s)\]]|\b(?:return|in))\s*-$/.test(before);
      const isPlain = /^(_?[fiu]\w+)?$/.test(code.slice(digits.length)) && !/[\w)\]]\.$/.test(before);
      if (digits && isPlain) found.push(draggable.range(from - Number(hasSign), from + digits.length));
    } else if (/Identifier$/.test(name) && !/[.:]$|const $/.test(before.replace(/\.\.$/, ""))) {
      // Within a macro a call has no node of its own, so it is found by its text.
      const [code] = /^(?:hex|gray|rgba?)\([^()]*\)|^\w+/.exec(state.sliceDoc(from, from + 32)) ?? [""];
      const colour = colourOf(code);
      if (colour) found.push(Decoration.widget({ widget: new Swatch(code, colour), side: 1 }).range(from));
    }
  };
  syntaxTree(state).iterate({ ...viewport, enter });
  return Decoration.set(found, true);
}

/** @param {Record<string, string>} colours */
export function dragging(colours) {
  palette = colours;
  const handlers = EditorView.domEventHandlers({
    pointerdown: (event, view) => press(view, event),
    // A drag of a number must not select. A double click, and Shift, still do.
    mousedown: ({ target, detail, shiftKey, button }) =>
      target instanceof Element && target.closest(".draggable") !== null && detail === 1 && !shiftKey && button === 0,
  });
  return [decorating(decorate), handlers];
}
