// Tells the supervisor what the gamepads are doing. The supervisor turns their buttons and sticks into keys.

import { isCovered } from "#notices";

/** Each button's place in the browser's standard layout. */
const BUTTONS = { South: 0, East: 1, West: 2, North: 3, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };

/** @param {Gamepad} pad */
function stateOf(pad) {
  const buttons = Object.entries(BUTTONS).flatMap(([name, place]) => (pad.buttons[place]?.pressed ? [name] : []));
  return { buttons, stick: [pad.axes[0] ?? 0, pad.axes[1] ?? 0] };
}

/**
 * A browser has no event for a pad's buttons, so they are read in each frame while a pad is plugged in.
 * @param {import("#shell").Shell} shell
 */
export function listenToGamepads(shell) {
  let told = "[]";
  let request = 0;
  const read = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const states = isCovered() ? [] : pads.map(stateOf);
    if (JSON.stringify(states) !== told) shell.followPads(states);
    told = JSON.stringify(states);
    cancelAnimationFrame(request);
    if (pads.length > 0) request = requestAnimationFrame(read);
  };
  addEventListener("gamepadconnected", read);
}
