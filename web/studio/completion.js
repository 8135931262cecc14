// Completes our calls, and the student's own fields. crates/command/src/advice/vocabulary.rs lists the calls.

import { autocompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { make, withCode } from "#dom";

/** @typedef {{ owner: string, name: string, parameters: [string, string][] | null, summary: string }} Item */
/** @typedef {import("@codemirror/autocomplete").Completion} Completion */

/** @type {Record<string, string[]>} The types behind the names that every sketch has. */
const OWNERS = { canvas: ["Canvas", "Input"], game: ["Game", "Input"], watch: ["Watch"], camera: ["Camera"] };

/**
 * @param {Item} item
 * @returns {Completion}
 */
function completionOf({ name, parameters, summary }) {
  return {
    label: name,
    detail: parameters ? `(${parameters.map(([name]) => name).join(", ")})` : undefined,
    info: summary ? () => make("div", {}, ...withCode(summary)) : undefined,
  };
}

/** @type {(source: string, name: string) => string[][]} Each field's name and type. */
function fieldsOf(source, name) {
  const body = new RegExp(`struct ${name} \\{([^}]*)`).exec(source)?.[1] ?? "";
  return [...body.matchAll(/^\s*(?:pub )?(\w+): (\w+)/gm)].map((match) => match.slice(1));
}

/** @param {Promise<Item[]>} loading */
export function completion(loading) {
  /** @param {import("@codemirror/autocomplete").CompletionContext} context */
  const complete = async (context) => {
    const typed = context.matchBefore(/(\w+(\.|::))?\w*/);
    if (!typed?.text || /Comment|String/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name))
      return null;
    const [, before, sign, start] = /^(?:(\w+)(\.|::))?(\w*)$/.exec(typed.text) ?? [];
    // Nothing is offered within a number, nor for a short word, which may be the student's own new name.
    if (/^\d/.test(typed.text) || (!sign && start.length < 3 && !context.explicit)) return null;
    const source = String(context.state.doc);
    const type = before === "model" ? "Model" : fieldsOf(source, "Model").find(([name]) => name === before)?.[1];
    const owners = sign === "::" ? [before] : sign ? (OWNERS[before] ?? [type ?? "?"]) : [""];
    const ours = (await loading).filter((item) => owners.includes(item.owner)).map(completionOf);
    const own = sign === "." && type ? fieldsOf(source, type).map(([label, detail]) => ({ label, detail })) : [];
    return { from: context.pos - start.length, options: [...own, ...ours], validFor: /^\w*$/ };
  };
  // Enter always makes a new line, as a beginner who copies a lesson expects. Tab completes.
  return autocompletion({ override: [complete], icons: false, defaultKeymap: false });
}
