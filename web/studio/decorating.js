// Keeps the marks in the editor up to date with the code that is in sight.

import { syntaxTree } from "@codemirror/language";
import { ViewPlugin } from "@codemirror/view";

/** @param {(view: import("@codemirror/view").EditorView) => import("@codemirror/view").DecorationSet} decorate */
export function decorating(decorate) {
  return ViewPlugin.define(
    (view) => ({
      decorations: decorate(view),
      /** @param {import("@codemirror/view").ViewUpdate} update */
      update({ view, state, startState, docChanged, viewportChanged }) {
        const isParsed = syntaxTree(state) !== syntaxTree(startState);
        if (docChanged || viewportChanged || isParsed) this.decorations = decorate(view);
      },
    }),
    { decorations: (value) => value.decorations },
  );
}
