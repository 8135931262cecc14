// The editor, with a tab for each file.

import { acceptCompletion, closeCompletion, moveCompletionSelection, startCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, redo, undo } from "@codemirror/commands";
import { rust } from "@codemirror/lang-rust";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLine, highlightSpecialChars } from "@codemirror/view";
import { keymap, lineNumbers } from "@codemirror/view";
import { make, part } from "#dom";
import { get } from "./api.js";
import { colours } from "./code.js";
import { completion } from "./completion.js";
import { colourOf, dragStep, dragging } from "./dragging.js";
import { drawings } from "./drawings.js";

/**
 * @typedef {object} Listener
 * @property {(file: string, text: string) => void} typed
 * @property {(message: ToGame) => void} tellGame
 */

/** Marks a change that was not typed here. */
const fromServer = Annotation.define();

const COMPLETION_KEYS = [
  { key: "Tab", run: acceptCompletion },
  { key: "Escape", run: closeCompletion },
  { key: "Ctrl-Space", run: startCompletion },
  { key: "ArrowDown", run: moveCompletionSelection(true) },
  { key: "ArrowUp", run: moveCompletionSelection(false) },
];

/**
 * The smallest change that makes the one text into the other, so that the cursor stays where it can.
 * @type {(old: string, text: string) => { from: number, to: number, insert: string }}
 */
function changeFrom(old, text) {
  let [from, tail] = [0, 0];
  while (from < old.length && old[from] === text[from]) from++;
  while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export class Editor {
  /** The file that is showing. */
  file = "";
  /** @type {Map<string, EditorState>} Each file keeps its own cursor and undo. */
  #states = new Map();
  #view = new EditorView({ parent: part("editor") });
  #extensions;
  /** @type {{ advice: Advice, isError: boolean } | null} */
  #underlined = null;
  /** The file and the line that the game was last told to light up. */
  #lit = "";

  /**
   * @param {boolean} isReadOnly
   * @param {Record<string, string>} palette
   * @param {Listener} listener
   */
  constructor(isReadOnly, palette, listener) {
    this.listener = listener;
    this.#extensions = [
      [lineNumbers(), drawSelection(), highlightActiveLine(), highlightSpecialChars(), highlightSelectionMatches()],
      [rust(), colours, indentUnit.of("    "), indentOnInput(), bracketMatching(), EditorView.lineWrapping],
      [history(), search({ top: true }), completion(get("words").catch(() => []))],
      keymap.of([...COMPLETION_KEYS, indentWithTab, ...historyKeymap, ...searchKeymap, ...defaultKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Your code" }),
      [EditorView.darkTheme.of(true), EditorState.readOnly.of(isReadOnly)],
      [
        isReadOnly ? [] : [dragging(palette), drawings((tune) => listener.tellGame({ tune }))],
        EditorView.updateListener.of((update) => this.#hear(update)),
      ],
    ];
    part("undo").onclick = () => undo(this.#view);
    part("redo").onclick = () => redo(this.#view);
    part("find").onclick = () => openSearchPanel(this.#view);
  }

  /** @param {import("@codemirror/view").ViewUpdate} update */
  #hear({ docChanged, state, transactions }) {
    this.#states.set(this.file, state);
    const step = transactions.map((change) => change.annotation(dragStep)).find(Boolean);
    const line = state.doc.lineAt(step?.from ?? state.selection.main.head);
    if (docChanged) this.#tellTexts();
    if (step) this.#tellTweak(line.text);
    const isTyped = docChanged && !transactions.some((change) => change.annotation(fromServer));
    if (step ? step.needsBuild : isTyped) this.listener.typed(this.file, String(state.doc));
    if (this.#lit === `${this.file}:${line.number}`) return;
    this.#lit = `${this.file}:${line.number}`;
    this.listener.tellGame({ order: { Inspect: { Light: { file: this.file, line: line.number, column: 1 } } } });
  }

  #tellTexts() {
    this.listener.tellGame({ texts: [...this.#states].map(([name, state]) => [name, String(state.doc)]) });
  }

  /**
   * A default in `tweaks!` is not a live number, so during a drag its value is sent to the game as a tweak.
   * @param {string} line
   */
  #tellTweak(line) {
    const [, name, code] = /^\s*(\w+): \w+ = (\w+\([^)]*\)|[^,;]*)/.exec(line) ?? [];
    const value = name && (colourOf(code) ?? code.replace(/^vec2\(|\)$/g, ""));
    if (value) this.listener.tellGame({ tweak: { file: this.file, name, value } });
  }

  /** @param {Place} place */
  showLine({ file, line }) {
    if (this.#fileMeant(file) !== this.file) this.show(this.#fileMeant(file));
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).to;
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  get isMainFile() {
    return this.file === [...this.#states.keys()][0];
  }

  clear() {
    this.#states.clear();
    this.#underlined = null;
    this.file = "";
  }

  /** @param {{ name: string, text: string }[]} files Files that are open already keep their text, cursor and undo. */
  list(files) {
    const stateOf = (/** @type {string} */ doc) => EditorState.create({ doc, extensions: this.#extensions });
    this.#states = new Map(files.map(({ name, text }) => [name, this.#states.get(name) ?? stateOf(text)]));
    part("tabs").replaceChildren(...files.map(({ name }) => make("button", { onclick: () => this.show(name) }, name)));
    this.show(this.#states.has(this.file) ? this.file : files[0].name);
  }

  /** @param {string} file */
  show(file) {
    const state = this.#states.get(file);
    if (!state) return;
    this.file = file;
    this.#view.setState(state);
    this.showCursor();
    for (const tab of part("tabs").children) tab.ariaPressed = String(tab.textContent === file);
    this.underline(this.#underlined);
  }

  showCursor() {
    this.#view.dispatch({ effects: EditorView.scrollIntoView(this.#view.state.selection.main.head, { yMargin: 40 }) });
  }

  get hasFocus() {
    return this.#view.hasFocus;
  }

  focus() {
    this.#view.focus();
  }

  /** @type {(file: string, text: string) => void} */
  replace(file, text) {
    const state = this.#states.get(file);
    if (!state) return;
    const annotations = [fromServer.of(true), isolateHistory.of("full")];
    const change = state.update({ changes: changeFrom(String(state.doc), text), annotations });
    if (file === this.file) this.#view.dispatch(change);
    else this.#states.set(file, change.state);
    this.#tellTexts();
  }

  /**
   * Replaces the text that is showing, as one edit that undo takes back.
   * @param {string} text
   */
  edit(text) {
    const changes = changeFrom(String(this.#view.state.doc), text);
    const selection = { anchor: changes.from + changes.insert.length };
    this.#view.dispatch({ changes, selection, annotations: isolateHistory.of("full"), scrollIntoView: true });
  }

  /**
   * The editor's name for a file that the compiler names, perhaps with more folders. An unknown name means the main
   * file.
   * @param {string} name
   */
  #fileMeant(name) {
    const names = [...this.#states.keys()];
    return names.find((own) => `/${name.replaceAll("\\", "/")}`.endsWith(`/${own}`)) ?? names[0];
  }

  /** @type {(quote: Quote) => { from: number, to: number } | undefined} Nothing if the line has changed. */
  #rangeOf({ place, before, marked }) {
    const { doc } = this.#view.state;
    if (this.#fileMeant(place.file) !== this.file || place.line > doc.lines) return undefined;
    const line = doc.line(place.line);
    const start = [...line.text].slice(0, place.column - 1).join("");
    if (start.trimStart().replaceAll("\t", " ") !== before) return undefined;
    const from = line.from + start.length;
    return { from, to: Math.min(from + marked.length, line.to) };
  }

  /** @param {{ advice: Advice, isError: boolean } | null} problem */
  underline(problem) {
    this.#underlined = problem;
    const range = problem?.advice.quote && this.#rangeOf(problem.advice.quote);
    const severity = /** @type {"error" | "warning"} */ (problem?.isError ? "error" : "warning");
    const marks = problem && range ? [{ ...range, severity, message: problem.advice.text.replaceAll("`", "") }] : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** @param {Quote} quote */
  goTo(quote) {
    this.show(this.#fileMeant(quote.place.file));
    const { from } = this.#rangeOf(quote) ?? {};
    if (from !== undefined)
      this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.focus();
  }

  /**
   * Applies a cure. Returns false, and changes nothing, if the lines have been edited since the cure was made.
   * @param {Cure} cure
   */
  cure({ file, line, old, new: cured }) {
    this.show(this.#fileMeant(file));
    const lines = String(this.#view.state.doc).split("\n");
    const count = old.split("\n").length;
    if (lines.splice(line - 1, count, ...(cured ? [cured] : [])).join("\n") !== old) return false;
    this.edit(lines.join("\n"));
    this.focus();
    return true;
  }
}
