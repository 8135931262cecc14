// A control for each tweak.

import { make, part, setText } from "#dom";

/** @typedef {{ elements: HTMLElement[], show: (value: string) => void }} Control */

export class Tweaks {
  /** @type {((status: Status) => void)[]} */
  #rows = [];

  /** @param {import("#shell").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    let built = "";
    shell.on("Described", ([{ tweaks }, inSource]) => {
      // Keep the controls if the tweaks are the same, so that an engine's restart does not interrupt a drag.
      if (built === JSON.stringify([tweaks, inSource])) return;
      built = JSON.stringify([tweaks, inSource]);
      this.#rows = [];
      part("tweaks").replaceChildren();
      tweaks.forEach((tweak, index) => {
        const group = groupOf(tweak);
        if (group !== (index > 0 ? groupOf(tweaks[index - 1]) : "")) part("tweaks").append(make("h2", {}, group));
        part("tweaks").append(this.#row(tweak, index, inSource[index][0]));
      });
      part("tweaks-section").hidden = tweaks.length === 0;
    });
    part("apply").onclick = () => shell.order("ApplyFromStart");
  }

  /** @param {Status} status */
  show(status) {
    this.#rows.forEach((show) => show(status));
  }

  /** @type {(tweak: TweakInfo, index: number, usual: string) => HTMLElement} */
  #row(tweak, index, usual) {
    const set = (/** @type {string} */ value) => this.shell.order({ Set: [index, value] });
    const control = controlFor(tweak, set);
    const help = make("span", { id: `help-${index}`, className: "aside" }, tweak.help);
    const reset = make(
      "button",
      { className: "reset", title: "Reset", ariaLabel: `Reset ${tweak.name}`, onclick: () => set(usual) },
      "×",
    );
    const problem = make("p", { className: "problem" });
    control.elements[0].id = `tweak-${index}`;
    control.elements[0].setAttribute("aria-describedby", help.id);
    const label = make("label", { htmlFor: `tweak-${index}`, title: tweak.help }, lastWord(tweak.name));
    const controls = make("div", { className: "row" }, label, ...control.elements, reset);
    const row = make("div", { className: "tweak" }, controls, help, problem);
    let shown = "";
    this.#rows.push(({ tweaks, rejected }) => {
      const [value, cause] = [tweaks[index], rejected?.[0] === index ? rejected[1] : ""];
      setText(problem, cause);
      if (value === shown || value === undefined) return;
      shown = value;
      control.show(value);
      row.classList.toggle("changed", value !== usual);
    });
    // When the focus leaves, replace any half-typed text with the tweak's real value.
    row.addEventListener("focusout", () => setTimeout(() => control.show(shown)));
    return row;
  }
}

/** @param {TweakInfo} tweak */
function groupOf({ name }) {
  return name.split(".").slice(0, -1).join(".");
}

/** @param {string} path */
function lastWord(path) {
  return path.split(/[.:]/).at(-1)?.trim() ?? path;
}

/** @type {(tweak: TweakInfo, set: (value: string) => void) => Control} */
function controlFor({ name, kind, is_logarithmic, choices }, set) {
  if (kind === "Choice") {
    const options = choices.map((choice) => make("option", {}, lastWord(choice)));
    const list = make("select", { oninput: () => set(list.value) }, ...options);
    return { elements: [list], show: (value) => (list.value = value) };
  }
  if (kind === "Switch") {
    const box = make("input", { type: "checkbox", oninput: () => set(box.checked ? "on" : "off") });
    return { elements: [box], show: (value) => (box.checked = value === "on") };
  }
  const field = make("input", { type: "text", spellcheck: false, oninput: () => set(field.value) });
  field.ariaLabel = name;
  /** @param {string} value */
  const fill = (value) => {
    if (document.activeElement !== field) field.value = value;
  };
  if (kind === "Text" || kind === "Point") return { elements: [field], show: fill };
  if (kind === "Color") {
    // The picker has no alpha, so that stays as the field has it.
    const picker = make("input", { type: "color", oninput: () => set(picker.value + field.value.slice(7)) });
    /** @param {string} value */
    const show = (value) => {
      picker.value = value.slice(0, 7);
      fill(value);
    };
    return { elements: [picker, field], show };
  }
  const [bounds, isWhole] = "Whole" in kind ? [kind.Whole, true] : [kind.Number, false];
  Object.assign(field, { type: "number", step: isWhole ? "1" : "any", className: "number" });
  // Set a number only when it is complete, or typing 45 would first set it to 4.
  field.oninput = null;
  field.onchange = () => set(field.value);
  if (!bounds.has_range) return { elements: [field], show: fill };
  const slider = sliderFor(bounds, isWhole, is_logarithmic, set);
  /** @param {string} value */
  const show = (value) => {
    slider.show(value);
    fill(value);
  };
  return { elements: [...slider.elements, field], show };
}

/** @type {(bounds: Bounds, isWhole: boolean, isLogarithmic: boolean, set: (value: string) => void) => Control} */
function sliderFor({ low, high }, isWhole, isLogarithmic, set) {
  // The logarithm of 0 is not finite, so a range that reaches 0 is shifted by 1.
  const shift = low > 0 ? 0 : 1;
  const toPlace = (/** @type {number} */ value) => (isLogarithmic ? Math.log(value + shift) : value);
  const step = isWhole ? 1 : 10 ** Math.floor(Math.log10((high - low) / 100));
  const slider = make("input", { type: "range", min: String(toPlace(low)), max: String(toPlace(high)) });
  slider.step = isLogarithmic ? "any" : String(step);
  slider.oninput = () => {
    const place = slider.valueAsNumber;
    const value = isLogarithmic ? Number((Math.exp(place) - shift).toPrecision(3)) : place;
    set(String(Math.min(Math.max(isWhole ? Math.round(value) : value, low), high)));
  };
  /** @param {string} value */
  const show = (value) => {
    if (document.activeElement !== slider) slider.value = String(toPlace(Number(value)));
    slider.ariaValueText = value;
  };
  return { elements: [slider], show };
}
