// The canvas: as large as fits, with one of its pixels to each of the screen's.

import { byId, part } from "#dom";

/** More than a 4K screen shows of any canvas. */
const MOST_PIXELS = 8_400_000;
/** A device that takes longer than this many milliseconds for most frames gets fewer pixels. */
const LONGEST_FRAME = 19;
const FRAMES_JUDGED = 120;
/** Very slow frames are judged sooner: when there are this many, and they have taken this many milliseconds. */
const FEWEST_JUDGED = 8;
const TIME_JUDGED = 2500;

export const canvas = byId("canvas", HTMLCanvasElement);

/** What the page or the sketch last asked for. */
let isFullScreenWanted = false;

export class Display {
  /** @type {[number, number]} In the sketch's own pixels. */
  size = [600, 400];
  /** @type {number | undefined} A density that the address has chosen. */
  scale;
  /** Called when the frames stay slow, though they have the fewest pixels that they can. */
  onTooSlow = () => {};
  #context = canvas.getContext("2d", { alpha: false });
  #sharpness = 1;
  /** @type {number[]} */
  #times = [];
  #isAskedFull = false;

  /** @param {import("#shell").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    new ResizeObserver(() => this.#fit()).observe(part("stage"));
    this.#followDensity();
    shell.on("Hello", ({ size, title, name }) => {
      this.size = size;
      document.title = part("title").textContent = canvas.ariaLabel = title ?? name;
      this.#fit();
    });
    shell.on("Picture", (picture) => this.#show(picture));
    shell.on("Timed", (time) => this.#judge(time));
    shell.on("Status", ({ is_full_screen }) => {
      if (is_full_screen !== this.#isAskedFull) setFullScreen((this.#isAskedFull = is_full_screen));
    });
    // A browser allows a full screen only just after a key or a touch, so a sketch may have to wait for one.
    const first = () => this.#isAskedFull && setFullScreen(true);
    for (const name of ["keydown", "pointerup"]) addEventListener(name, first, { once: true });
    // The page never gets the Esc that ends full screen, but the player expects that key to pause the game.
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement && isFullScreenWanted) shell.input("Unfocus");
    });
    part("full").hidden = !document.fullscreenEnabled;
    part("full").onclick = () => setFullScreen(!document.fullscreenElement);
  }

  /**
   * In whole pixels of the sketch.
   * @param {MouseEvent} event
   */
  placeOf({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    return shares.map((share, axis) => Math.floor(share * this.size[axis]) || 0);
  }

  /** Refits when the pixel density changes, as a window may move to another screen without being resized. */
  #followDensity() {
    const change = () => {
      this.#fit();
      this.#followDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", change, { once: true });
  }

  #fit() {
    const [width, height] = this.size;
    const room = part("stage").getBoundingClientRect();
    const fitting = Math.min(room.width / width, room.height / height) * devicePixelRatio;
    if (!(fitting > 0)) return;
    canvas.style.width = `${Math.round(width * fitting) / devicePixelRatio}px`;
    canvas.style.height = `${Math.round(height * fitting) / devicePixelRatio}px`;
    const wanted = this.scale ?? Math.max(fitting * this.#sharpness, Math.min(fitting, 1));
    this.shell.view.density = Math.min(wanted, Math.max(Math.sqrt(MOST_PIXELS / width / height), 1));
    this.shell.redraw();
    const [tools, game] = [part("tools").getBoundingClientRect(), canvas.getBoundingClientRect()];
    part("tools").classList.toggle("covering", tools.left < game.right && tools.bottom > game.top);
  }

  /** @param {Picture} picture */
  #show({ width, height, buffer }) {
    if (width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context?.putImageData(new ImageData(new Uint8ClampedArray(buffer), width, height), 0, 0);
    if (!canvas.className) {
      canvas.className = "shown";
      performance.mark("first frame");
    }
  }

  /** @param {number} time */
  #judge(time) {
    const count = this.#times.push(time);
    const total = this.#times.reduce((sum, time) => sum + time);
    if (count < (total > TIME_JUDGED ? FEWEST_JUDGED : FRAMES_JUDGED)) return;
    const slow = this.#times.splice(0).filter((time) => time > LONGEST_FRAME);
    if (slow.length <= count * 0.75) return;
    if (this.shell.view.density <= 1) return this.onTooSlow();
    this.#sharpness *= 0.75;
    this.#fit();
  }
}

/** @param {boolean} isOn */
function setFullScreen(isOn) {
  isFullScreenWanted = isOn;
  if (!document.fullscreenEnabled || isOn === Boolean(document.fullscreenElement)) return;
  (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}
