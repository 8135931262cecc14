// From the browser's idea of a key to ours, and typed text.

import { byId, part } from "#dom";
import { isCovered } from "#notices";
import { canvas } from "#screen";

const NAMED_KEYS = ["Enter", "Escape", "Tab", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown"];
const SIGNS = ["Space", "Minus", "Comma", "Period", "Slash", "Backslash", "Semicolon"];
/** @type {Record<string, string>} The values of `event.code` that are not our names. */
const PLACES = { Equal: "Equals", Quote: "Apostrophe", BracketLeft: "LeftBracket", BracketRight: "RightBracket" };
/** @type {Record<string, string>} Keys that go by their letter. Looked up by position and typed character. */
const EXCEPTIONS = { "Y Z": "Z", "Z Y": "Y", "Semicolon M": "M", "M ,": "Semicolon" };
const ARROWS = ["Left", "Right", "Up", "Down"];
const SCROLLING_KEYS = [...ARROWS, "Space", "PageUp", "PageDown", "Home", "End"];
/** The field always holds this, so that a phone's Backspace has something to delete. */
const FILLER = " ";

/**
 * Our name for a key, by the rules of crates/desktop/src/keyboard.rs. Letters, digits and signs go by their position on
 * a US keyboard, except for the German Y and Z and the French M.
 * @param {{ key: string, code: string }} event
 * @returns {string | undefined}
 */
export function keyOf({ key, code }) {
  const sign = SIGNS.includes(code) ? code : PLACES[code];
  const placed = /^(?:Key([A-Z])|(Digit\d))$/.exec(code)?.slice(1).join("") ?? sign;
  if (placed) return EXCEPTIONS[`${placed} ${key.toUpperCase()}`] ?? placed;
  if (/^\d$/.test(key)) return `Digit${key}`;
  if (key.startsWith("Arrow")) return key.slice("Arrow".length);
  return [...NAMED_KEYS, "Shift", "Control", "Alt"].includes(key) ? key : undefined;
}

/** @param {EventTarget | null} target */
function isControl(target) {
  return target instanceof Element && target.closest("#panel, button") !== null;
}

/**
 * Does a control with the focus keep this key while the game runs? In a frozen game it keeps every key.
 * @type {(control: EventTarget | null, key: string, typed: string) => boolean}
 */
function isNeededBy(control, key, typed) {
  if (["Tab", "Shift"].includes(key)) return true;
  if (!(control instanceof HTMLInputElement && ["text", "number"].includes(control.type))) return key === "Enter";
  if (ARROWS.includes(key) || key === "Escape") return false;
  return control.type === "text" || typed.length > 1 || /[\d.,+e-]/.test(typed);
}

export class Keys {
  /** @type {Map<string, string>} Maps each physical key that is held to the key name that was sent. */
  #down = new Map();
  /** @type {string[]} */
  #asked = [];
  #wantsText = false;
  #field = byId("typing", HTMLInputElement);

  /**
   * @param {import("#shell").Shell} shell
   * @param {Record<string, () => void>} shortcuts By `event.key`.
   */
  constructor(shell, shortcuts) {
    this.shell = shell;
    this.shortcuts = shortcuts;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#release(event.code || event.key));
    addEventListener("blur", () => this.#unfocus());
    document.addEventListener("visibilitychange", () => document.hidden && this.#unfocus());
    // After a click on a button or a slider, the arrows and Space belong to the game again.
    addEventListener("click", ({ target, detail }) => {
      const keepsFocus =
        target instanceof Element && target.closest("select, [type=text], [type=number], #type, .value, p");
      if (detail > 0 && !keepsFocus && document.activeElement !== part("link")) this.#focusGame();
    });
    // A phone's keyboard holds a word back until it is finished. The game must have it before a tap on "Done".
    addEventListener("pointerdown", () => this.#takeText(), true);
    shell.on("Asks", ({ keys }) => (this.#asked = keys));
    shell.on("Status", ({ wants_text }) => {
      if (wants_text === this.#wantsText) return;
      this.#wantsText = wants_text;
      part("type").hidden = !wants_text;
      if (document.hasFocus() && !isControl(document.activeElement)) this.#focusGame();
    });
    part("type").onclick = () => this.#field.focus();
    canvas.onfocus = () => this.#focusGame();
    this.#field.value = FILLER;
    this.#field.oninput = (event) => (event instanceof InputEvent && event.isComposing) || this.#takeText();
    this.#field.addEventListener("compositionstart", () => this.#field.classList.add("composing"));
    this.#field.addEventListener("compositionend", () => this.#takeText());
  }

  /**
   * Focuses the canvas, or the text field if the sketch wants text. On a touch screen the field would bring up a
   * keyboard over the game, so there only the "type" button focuses it.
   */
  #focusGame() {
    const types = this.#wantsText && !document.body.classList.contains("touch");
    // Shift-Tab from the field must not be caught by the canvas.
    canvas.tabIndex = types ? -1 : 0;
    this.#field.tabIndex = types ? 0 : -1;
    (types ? this.#field : canvas).focus({ preventScroll: true });
  }

  #isPlaying() {
    return this.shell.status?.playback.frozen === false;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (isCovered()) return;
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const isTyping = this.#wantsText || (event.target instanceof HTMLInputElement && event.target.type === "text");
    const shortcut = this.shortcuts[event.code === "Backquote" && !isTyping ? "F1" : event.key];
    // If there is no run to restart, F5 reloads the page as usual.
    if (shortcut && !isModified && !(event.key === "F5" && (event.shiftKey || !this.shell.status))) {
      event.preventDefault();
      if (!event.repeat || ["F3", "F4"].includes(event.key)) shortcut();
      return;
    }
    const key = keyOf(event);
    if (isControl(event.target)) {
      if (!key || isModified || !this.#isPlaying() || isNeededBy(event.target, key, event.key)) return;
      event.preventDefault();
      this.#focusGame();
    }
    if (key) this.#pressKey(key, event);
    const isText = [...event.key].length === 1 && !event.ctrlKey && !event.metaKey;
    if (!isText) return;
    // A key that steered a moment ago may still be held when the game asks for a name.
    if (event.repeat) event.preventDefault();
    // The field hears no text until it has the focus, and on a touch screen it may never have it.
    else if (event.target !== this.#field) this.shell.input({ Type: event.key });
  }

  /** @type {(key: string, event: KeyboardEvent) => void} */
  #pressKey(key, event) {
    if (event.metaKey) return;
    // The browser keeps its shortcuts, such as Ctrl-R, unless the sketch has a use for that modifier.
    const isBrowsers =
      (event.ctrlKey && !this.#asked.includes("Control")) || (event.altKey && !this.#asked.includes("Alt"));
    if (isBrowsers || (event.isComposing && key.length > 1)) return;
    if (key === "Enter") this.#takeText();
    const types = event.target === this.#field && event.key.length === 1;
    const leavesByTab = key === "Tab" && event.shiftKey;
    const isWanted = SCROLLING_KEYS.includes(key) || key === "Backspace" || this.#asked.includes(key);
    const staysInGame = key === "Tab" && this.#isPlaying();
    if ((isWanted || staysInGame) && !types && !leavesByTab) event.preventDefault();
    if (this.#down.has(event.code || event.key)) return;
    this.#down.set(event.code || event.key, key);
    this.shell.input({ Down: key });
  }

  /** @param {string} place */
  #release(place) {
    // A Mac sends no keyup for other keys while Command is down, so release them all with Command.
    if (place.startsWith("Meta")) [...this.#down.keys()].forEach((other) => this.#release(other));
    const key = this.#down.get(place);
    this.#down.delete(place);
    if (key && ![...this.#down.values()].includes(key)) this.shell.input({ Up: key });
  }

  #unfocus() {
    this.#takeText();
    this.#down.clear();
    this.shell.input("Unfocus");
  }

  #takeText() {
    const { value } = this.#field;
    this.#field.classList.remove("composing");
    if (value === FILLER) return;
    this.#field.value = FILLER;
    if (value === "") this.shell.input({ Tap: "Backspace" });
    else this.shell.input({ Type: value.replace(/^ /, "").slice(0, 1000) });
  }
}
