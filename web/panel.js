// The panel, and its controls for time. It shows the status, and gives orders.

import { byId, make, part, setText } from "#dom";
import { Tweaks } from "#tweaks";
import { showWatched } from "#watched";

export class Panel {
  #timeline = byId("timeline", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  #ghosts = byId("ghosts", HTMLInputElement);
  #hitboxes = byId("hitboxes", HTMLInputElement);
  #seed = byId("seed", HTMLInputElement);
  #isDragging = false;
  #landmarks = "";

  /** @param {import("#shell").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.tweaks = new Tweaks(shell);
    part("tweak").onclick = part("close").onclick = () => this.toggle();
    part("freeze").onclick = part("play").onclick = () => shell.order("ToggleFreeze");
    part("back").onclick = () => shell.order("Back");
    part("step").onclick = () => shell.order("Step");
    part("undo").onclick = () => shell.order("Undo");
    part("afresh").onclick = () => shell.order("StartAfresh");
    this.#timeline.oninput = () => shell.order({ Seek: this.#timeline.valueAsNumber });
    this.#timeline.onpointerdown = () => {
      this.#isDragging = true;
      shell.order({ Freeze: true });
    };
    this.#timeline.onpointerup = this.#timeline.onpointercancel = () => (this.#isDragging = false);
    this.#speed.oninput = () => shell.order({ Speed: Number(this.#speed.value) });
    this.#ghosts.oninput = () => shell.order({ Ghosts: this.#ghosts.checked });
    this.#connectInspection();
    shell.on("Readout", (words) => part("panel").hidden || setText(part("readout"), words));
    shell.on("Status", (status) => this.#show(status));
    shell.on("Watched", (values) => showWatched(values, (name) => shell.order({ SeekChange: name })));
    shell.on("Landmarks", (landmarks) => this.#mark(landmarks));
  }

  #connectInspection() {
    const { shell } = this;
    const inspect = (/** @type {Order} */ order) => shell.order({ Inspect: order });
    this.#hitboxes.oninput = () => inspect({ Hitboxes: this.#hitboxes.checked });
    // Hide the handles while the mouse is over the save button, so that they are not in the saved picture.
    for (const [name, shows_handles] of Object.entries({ pointerenter: false, pointerleave: true })) {
      part("save-picture").addEventListener(name, () => {
        Object.assign(shell.view, { shows_handles: shows_handles && shell.view.wants_watched });
        shell.redraw();
      });
    }
    part("zoom-in").onclick = () => inspect({ Zoom: 1.5 });
    part("zoom-out").onclick = () => inspect({ Zoom: 1 / 1.5 });
    part("fit").onclick = () => inspect("Whole");
    part("seeds").onclick = () => inspect({ Seeds: !shell.status?.playback.inspection.shows_seeds });
    part("previous-seed").onclick = () => shell.order({ Seed: "Previous" });
    part("next-seed").onclick = () => shell.order({ Seed: "Next" });
    this.#seed.onchange = () => shell.order({ Seed: { Typed: this.#seed.value } });
  }

  /** @param {Heard["Landmarks"]} landmarks */
  #mark(landmarks) {
    const end = Math.max(this.shell.status?.end ?? 0, 1);
    part("landmarks").style.setProperty("--end", String(end));
    if (this.#landmarks === JSON.stringify(landmarks)) return;
    this.#landmarks = JSON.stringify(landmarks);
    const marks = landmarks.map(([tick, kind]) => {
      const what = kind === "Tweak" ? "tweaked" : kind.State;
      const onclick = () => this.shell.order({ Seek: tick });
      return make("i", { className: what, title: `Tick ${tick}: ${what}`, style: `--tick: ${tick}`, onclick });
    });
    part("landmarks").replaceChildren(...marks);
  }

  toggle(isOpen = Boolean(part("panel").hidden)) {
    part("panel").hidden = !isOpen;
    part("tweak").ariaExpanded = String(isOpen);
    document.body.classList.toggle("tweaking", isOpen);
    this.shell.view.wants_watched = this.shell.view.shows_handles = isOpen;
    this.shell.redraw();
  }

  /** @param {Status} status */
  #show(status) {
    const { tick, end, playback, undoable, failure, seed } = status;
    part("play").toggleAttribute("hidden", !playback.frozen || failure !== null);
    if (part("panel").hidden) return;
    setText(part("freeze"), playback.frozen ? "Play" : "Freeze");
    part("freeze").classList.toggle("main", playback.frozen);
    if (!this.#isDragging) Object.assign(this.#timeline, { max: Math.max(end, tick, 1), value: tick });
    if (document.activeElement !== this.#seed) this.#seed.value = seed;
    part("seeds").classList.toggle("main", playback.inspection.shows_seeds);
    part("zooming").hidden = !playback.frozen;
    this.#hitboxes.checked = playback.inspection.shows_hitboxes;
    if (document.activeElement !== this.#speed) this.#speed.value = String(playback.speed);
    this.#ghosts.checked = playback.shows_ghosts;
    // A button that is really disabled would lose the keyboard's focus, and miss a key that comes before this status.
    part("undo").ariaDisabled = String(undoable === 0);
    this.tweaks.show(status);
  }
}
