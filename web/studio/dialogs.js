// Dialogs that the studio and the teacher's page share.

import { make, withCode } from "#dom";
import { explain } from "./api.js";

/**
 * Opens a dialog, which Escape or its button closes.
 * @param {string} title
 * @param {(Node | string)[]} content
 */
export function openDialog(title, ...content) {
  const close = make("button", { className: "quiet close", ariaLabel: "Close", onclick: () => dialog.close() }, "✕");
  const refusal = make("p", { className: "trouble", role: "alert" });
  const dialog = make(
    "dialog",
    { ariaLabel: title, onclose: () => dialog.remove() },
    make("h2", {}, title),
    ...content,
    refusal,
    close,
  );
  document.body.append(dialog);
  dialog.showModal();
  return {
    close: () => dialog.close(),
    /**
     * Does some work, and shows why if that fails. Says whether it has worked.
     * @param {() => Promise<unknown>} work
     */
    async attempt(work) {
      refusal.replaceChildren();
      dialog.ariaBusy = "true";
      try {
        await work();
        return true;
      } catch (error) {
        refusal.replaceChildren(...withCode(explain(error)));
        return false;
      } finally {
        dialog.ariaBusy = "false";
      }
    },
  };
}

/**
 * A dialog with one button, which closes when the button's work has been done.
 * @param {string} title
 * @param {(Node | string)[]} content
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
export function openForm(title, content, label, work) {
  const button = make("button", { className: "main" }, label);
  const form = make("form", {}, ...content, button);
  const dialog = openDialog(title, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    if (await dialog.attempt(work)) dialog.close();
    button.disabled = false;
  };
}

/** @type {(label: string, value?: string) => [HTMLLabelElement, HTMLInputElement]} */
export function field(label, value = "") {
  const input = make("input", { value, required: true, autocapitalize: "off", spellcheck: false, autocomplete: "off" });
  return [make("label", {}, label, input), input];
}

/** @param {string} text */
export function paragraph(text) {
  return make("p", {}, ...withCode(text));
}

/**
 * A class code or a key, in two halves that are easier to read out.
 * @param {string} code
 */
export function spaced(code) {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
