// The one problem to mend next, under the editor.

import { make, part, quoted, withCode } from "#dom";

/** In milliseconds. A line that is still being typed is no mistake yet. */
const GRACE = 1600;

export class Problem {
  /** @type {Advice | null} From the compiler. */
  error = null;
  /** @type {Advice | null} About the source of a sketch that compiles. */
  hint = null;
  /** @type {Advice | null} From the running game, which shows it too. */
  trouble = null;
  #typedAt = -Infinity;
  #timer = 0;
  #shown = "";

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {boolean} isReadOnly
   */
  constructor(editor, isReadOnly) {
    this.editor = editor;
    this.isReadOnly = isReadOnly;
  }

  noteTyping() {
    this.#typedAt = performance.now();
  }

  show() {
    clearTimeout(this.#timer);
    const advice = this.error ?? this.hint;
    const wait = this.#typedAt + GRACE - performance.now();
    if (advice && wait > 0) {
      this.#timer = window.setTimeout(() => this.show(), wait);
      return;
    }
    const underlined = advice ?? this.trouble;
    this.editor.underline(underlined && { advice: underlined, isError: underlined !== this.hint });
    if (this.#shown === JSON.stringify(advice)) return;
    this.#shown = JSON.stringify(advice);
    Object.assign(part("problem"), { hidden: !advice, className: this.error ? "error" : "hint" });
    part("problem").replaceChildren(...(advice ? this.#describe(advice) : []));
    // The problem's box has made the editor smaller, which may have hidden the cursor.
    if (advice && this.editor.hasFocus) this.editor.showCursor();
  }

  /** @param {Advice} advice */
  #describe({ quote, text, cure, details }) {
    const parts = [];
    if (quote)
      parts.push(make("button", { className: "quote", onclick: () => this.editor.goTo(quote) }, quoted(quote)));
    parts.push(make("p", {}, ...withCode(text)));
    if (cure) {
      const mend = make("button", { className: "main", hidden: this.isReadOnly }, "Fix it");
      mend.onclick = () => {
        mend.disabled = true;
        if (!this.editor.cure(cure)) mend.textContent = "That line has changed";
      };
      const indentation = /^ */.exec(cure.new)?.[0] ?? "";
      const lines = cure.new.split("\n").map((line) => line.replace(indentation, ""));
      parts.push(
        make(
          "div",
          { className: "cure" },
          mend,
          make("code", {}, cure.new.trim() ? lines.join("\n") : "Delete the line"),
        ),
      );
    }
    if (details) parts.push(make("details", {}, make("summary", {}, "Rust's own words"), make("pre", {}, details)));
    return parts;
  }
}
