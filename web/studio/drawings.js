// Puts a button before each sprite, map and tune in the code.

import { syntaxTree } from "@codemirror/language";
import { Decoration, WidgetType } from "@codemirror/view";
import { make } from "#dom";
import { decorating } from "./decorating.js";
import { Gesture } from "./dragging.js";
import { openPixelEditor } from "./pixels.js";

/** @typedef {"sprite" | "map" | "tune"} Kind */

/** @type {[Kind, string][]} The calls that take each kind of text. */
const CALLS = [
  ["sprite", String.raw`\bsprite(?:_frames)?`],
  ["map", "TileMap::new"],
  ["tune", String.raw`\b(?:play|music)_tune`],
];
const LABELS = { sprite: "✎ Draw", map: "✎ Map", tune: "▶ Hear" };

/**
 * Is this string a sprite, a map or a tune? The call that it is passed to decides, directly or through a name. If this
 * file has no such call, the string's shape decides.
 * @type {(code: string, node: import("@lezer/common").SyntaxNode) => Kind | undefined}
 */
function kindOf(code, node) {
  let holder = node.parent;
  while (holder?.name === "ArrayExpression" || holder?.name === "ReferenceExpression") holder = holder.parent;
  const binding = holder?.getChild("BoundIdentifier");
  const name = binding && code.slice(binding.from, binding.to);
  const before = code.slice(Math.max(node.from - 60, 0), node.from);
  for (const [kind, call] of CALLS) {
    if (new RegExp(String.raw`${call}\(\s*$`).test(before)) return kind;
    if (name && new RegExp(String.raw`${call}\(\s*(?:\w+::)?${name}\b`).test(code)) return kind;
  }
  const text = code.slice(node.from + 1, node.to - 1);
  const rows = text.trim().split(/\s*\n\s*/);
  if (!name || rows.length < 3 || rows.some((row) => row.length !== rows[0].length)) return undefined;
  if (/^[.roygbpswk\s]+$/i.test(text)) return "sprite";
  return text.includes("..") ? "map" : undefined;
}

class Opener extends WidgetType {
  /**
   * @param {Kind} kind
   * @param {string} code A text with its quotes, or the path of a ready-made sprite.
   * @param {(tune: string) => void} play
   */
  constructor(kind, code, play) {
    super();
    this.kind = kind;
    this.code = code;
    this.play = play;
  }

  /** @param {Opener} other */
  eq(other) {
    return this.kind === other.kind && this.code === other.code;
  }

  /** @param {import("@codemirror/view").EditorView} view */
  toDOM(view) {
    const { kind, code } = this;
    const button = make("button", { className: "opener", tabIndex: -1 }, LABELS[kind]);
    button.onclick = () => {
      if (kind === "tune")
        return this.play(
          code
            .slice(1, -1)
            .replace(/\\\n\s*/g, "")
            .replaceAll("\\n", "\n"),
        );
      const from = view.posAtDOM(button);
      const gesture = new Gesture(view, from, code);
      /** @param {string} text */
      const keep = (text) => {
        if (!gesture.follow()) return false;
        gesture.step(text, true);
        return true;
      };
      const finish = () => {
        gesture.finish();
        // On a touch screen, the focus would bring up the keyboard.
        if (matchMedia("(pointer: fine)").matches) view.focus();
      };
      const indent = /^ */.exec(view.state.doc.lineAt(from).text)?.[0] ?? "";
      openPixelEditor({ kind, code, indent: `${indent}    `, source: view.state.doc.toString(), keep, finish });
    };
    return button;
  }
}

/** @param {(tune: string) => void} play */
export function drawings(play) {
  return decorating(({ state, viewport }) => {
    const source = state.doc.toString();
    /** @type {import("@codemirror/state").Range<Decoration>[]} */
    const found = [];
    /** @param {import("@lezer/common").SyntaxNodeRef} node */
    const enter = ({ name, from, to, node }) => {
      const code = name === "String" || name === "ScopedIdentifier" ? source.slice(from, to) : "";
      const isText = /^".*"$/s.test(code);
      const kind = /^sprites::[A-Z]+$/.test(code) ? "sprite" : isText && kindOf(source, node);
      if (kind) found.push(Decoration.widget({ widget: new Opener(kind, code, play), side: 1 }).range(from));
    };
    syntaxTree(state).iterate({ ...viewport, enter });
    return Decoration.set(found, true);
  });
}
