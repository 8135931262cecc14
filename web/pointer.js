// Mouse input. The latest finger on the canvas also acts as the mouse.

import { canvas } from "#screen";

/** In the order of the bits in `event.buttons`. */
const MOUSE_KEYS = ["Mouse", "RightMouse", "MiddleMouse"];
/** A wheel's notch in pixels, in lines and in pages. */
const NOTCH = [100, 3, 1];

/**
 * @param {import("#shell").Shell} shell
 * @param {import("#screen").Display} display
 */
export function listenToPointer(shell, display) {
  /** @type {number | undefined} */
  let pointer;
  let [buttons, place, wantsWheel] = [0, "", false];
  /** @param {number} now */
  const hold = (now) => {
    MOUSE_KEYS.forEach((key, bit) => {
      if ((now ^ buttons) & (1 << bit)) shell.input(now & (1 << bit) ? { Down: key } : { Up: key });
    });
    buttons = now;
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.type === "pointerdown") {
      // A finger that rests on the canvas gives way to this one.
      hold(0);
      canvas.setPointerCapture((pointer = event.pointerId));
    }
    const isHovering = pointer === undefined && event.pointerType !== "touch";
    if (pointer !== event.pointerId && !isHovering) return;
    const to = display.placeOf(event);
    const isCancelled = event.type === "pointercancel";
    if (String(to) !== place && !isCancelled) {
      place = String(to);
      shell.input({ Move: to });
    }
    // A drag that began on the panel is not the game's.
    hold(isHovering || isCancelled ? 0 : event.buttons);
    if (buttons === 0) pointer = undefined;
  };
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = follow;
  canvas.oncontextmenu = (event) => event.preventDefault();
  shell.on("Hello", () => (place = ""));
  shell.on("Asks", ({ wheel }) => (wantsWheel = wheel));
  /** @param {WheelEvent} event */
  const turn = (event) => {
    // The wheel zooms a frozen game, unless the game is embedded in another site's page, which must still scroll.
    const zooms = shell.status?.playback.frozen && (window === top || document.body.matches(".tweaking, .in-studio"));
    if (!(wantsWheel || zooms) || event.ctrlKey) return;
    event.preventDefault();
    shell.input({ Wheel: Math.round((100 * event.deltaY) / NOTCH[event.deltaMode]) / 100 });
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}
