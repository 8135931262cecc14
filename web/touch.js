// On-screen controls for the keys that the sketch has asked about.

import { make, part } from "#dom";

/** Up, left, right and down. */
const PADS = [
  ["Up", "Left", "Right", "Down"],
  ["W", "A", "D", "S"],
];
/** @type {Record<string, string>} */
const KEY_LABELS = { RightMouse: "Right click", MiddleMouse: "Middle click", Escape: "Esc" };
/** @type {Record<string, string>} The keys of every arcade game. */
const SHARED_KEYS = { Escape: "Pause", R: "Restart", M: "Mute" };

export class TouchControls {
  /** @type {Map<number, string[]>} The keys under each finger. */
  #fingers = new Map();
  /** @type {Set<string>} */
  #down = new Set();
  /** Every key that the sketch has asked about. They are collected here, as a new engine starts with none. */
  #keys = new Set();
  #hasEitherSet = false;
  #hasWheel = false;
  #isArcade = false;
  #instructions = "";
  #shown = "";

  /** @param {import("#shell").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    // Show the controls on pointerup. On pointerdown, the new layout would move the canvas under the finger.
    addEventListener("pointerup", ({ pointerType }) => pointerType === "touch" && document.body.classList.add("touch"));
    const shared = Object.fromEntries(Object.keys(SHARED_KEYS).map((key) => [key, this.#sharedKey(key)]));
    shell.on("Hello", ({ is_arcade, controls, ready_prompt }) => {
      this.#isArcade = is_arcade;
      this.#instructions = controls;
      const phrases = controls.split("·").filter((phrase) => phrase.trim());
      part("instructions").replaceChildren(...phrases.map((phrase) => make("span", {}, phrase)));
      if (ready_prompt) part("instructions").prepend(make("span", { className: "prompt" }, ready_prompt));
      part("shared-keys").replaceChildren(...(is_arcade ? Object.values(shared) : []));
      this.#build();
    });
    shell.on("Status", ({ playback, state, wants_text }) => {
      part("instructions").classList.toggle("ready", state === "ready");
      shared.M.ariaPressed = String(playback.muted);
      // While a name is being typed, R and M are letters.
      shared.R.ariaDisabled = shared.M.ariaDisabled = String(wants_text);
    });
    shell.on("Asks", ({ keys, any_key, either_set, wheel }) => {
      const named = shell.pack.keys.some((key) => key !== "Mouse") ? shell.pack.keys : ["Space"];
      [...keys, ...(any_key ? named : [])].forEach((key) => this.#keys.add(key));
      this.#hasEitherSet ||= either_set;
      this.#hasWheel ||= wheel;
      this.#build();
    });
    for (const side of [part("left-keys"), part("right-keys")]) {
      side.onpointerdown = (event) => {
        side.setPointerCapture(event.pointerId);
        this.#move(event);
      };
      side.onpointermove = (event) => this.#fingers.has(event.pointerId) && this.#move(event);
      side.onpointerup = side.onpointercancel = ({ pointerId }) => {
        this.#fingers.delete(pointerId);
        this.#press();
      };
      side.oncontextmenu = (event) => event.preventDefault();
    }
  }

  /**
   * A button for Pause, Restart or Mute. These can end a game, so a finger must both land and lift on the button. A
   * click would not do, as a browser sends none while another finger is down.
   * @param {string} key
   */
  #sharedKey(key) {
    const button = touchKey(key, SHARED_KEYS[key]);
    button.onpointerdown = ({ pointerId }) => button.setPointerCapture(pointerId);
    button.onpointerup = ({ pointerId, clientX, clientY }) => {
      if (!button.hasPointerCapture(pointerId) || document.elementFromPoint(clientX, clientY) !== button) return;
      this.shell.input({ Down: key });
      this.shell.input({ Up: key });
    };
    return button;
  }

  #build() {
    const has = (/** @type {string} */ key) => this.#keys.has(key);
    const [arrows, letters] = PADS;
    // A lone A or S is a letter, not a way to steer.
    const steersByLetters = (has("W") && has("S")) || (has("A") && has("D"));
    const isDoubled = (/** @type {string} */ key) => this.#hasEitherSet && has(arrows[letters.indexOf(key)]);
    const offered = [...this.#keys].filter((key) => key !== "Mouse" && !isDoubled(key));
    const wanted = JSON.stringify([offered, this.#isArcade, this.#hasWheel, this.#instructions]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const padded = steersByLetters ? [letters, arrows] : [arrows];
    const pads = padded.filter((keys) => keys.some((key) => offered.includes(key))).map((keys) => pad(keys, offered));
    const buttons = offered.filter((key) => !padded.flat().includes(key) && !(this.#isArcade && key in SHARED_KEYS));
    const others = buttons.map((key) => touchKey(key, KEY_LABELS[key] ?? key.replace("Digit", "")));
    others.forEach((button) => addPurpose(button, this.#instructions));
    if (this.#hasWheel) others.push(touchKey("1", "Wheel down"), touchKey("-1", "Wheel up"));
    part("left-keys").replaceChildren(...pads.slice(0, 1));
    part("right-keys").replaceChildren(...pads.slice(1), ...others);
  }

  /**
   * A finger may slide from key to key.
   * @param {PointerEvent} event
   */
  #move({ pointerId, clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY)?.closest(":is(#left-keys, #right-keys) [data-keys]");
    const keys = under instanceof HTMLElement ? under.dataset.keys?.split(" ") : undefined;
    this.#fingers.set(pointerId, keys ?? this.#fingers.get(pointerId) ?? []);
    this.#press();
  }

  #press() {
    const down = new Set([...this.#fingers.values()].flat());
    for (const key of this.#down) {
      if (!down.has(key) && !Number(key)) this.shell.input({ Up: key });
    }
    for (const key of down) {
      if (!this.#down.has(key)) this.shell.input(Number(key) ? { Wheel: Number(key) } : { Down: key });
    }
    this.#down = down;
    for (const button of document.querySelectorAll("button[data-keys]")) {
      button.classList.toggle("down", down.has(button.getAttribute("data-keys") ?? ""));
    }
  }
}

/** @type {(key: string, label: string) => HTMLElement} */
function touchKey(key, label) {
  const button = make("button", { className: label.length > 2 ? "wide" : "", tabIndex: -1 }, label);
  button.dataset.keys = key;
  return button;
}

/**
 * Instructions such as "Space drop · C hold" say what a key does, in the few words after its name.
 * @type {(button: HTMLElement, instructions: string) => void}
 */
function addPurpose(button, instructions) {
  const pattern = new RegExp(`(?:^| )${button.textContent}:? (?!or |and )([^·,.]{2,14}?) *(?:[·,.]|$)`);
  const purpose = pattern.exec(instructions)?.[1];
  if (purpose) button.append(make("small", {}, purpose));
}

/** @type {(keys: string[], offered: string[]) => HTMLElement} */
function pad(keys, offered) {
  const element = make("div", { className: "pad" });
  keys.forEach((key, index) => {
    if (!offered.includes(key)) return;
    const button = touchKey(key, key.length === 1 ? key : "");
    button.ariaLabel = key;
    button.className = `${["up", "left", "right", "below"][index]} ${key.length === 1 ? "" : "arrow"}`;
    element.append(button);
  });
  // The corners hold two keys at once.
  for (const [row, column] of [
    [0, 1],
    [0, 2],
    [3, 1],
    [3, 2],
  ]) {
    if (!offered.includes(keys[row]) || !offered.includes(keys[column])) continue;
    const corner = make("span", {});
    corner.dataset.keys = `${keys[row]} ${keys[column]}`;
    corner.style.gridArea = `${row ? 3 : 1} / ${column === 1 ? 1 : 3}`;
    element.append(corner);
  }
  return element;
}
