// Who gets a key: the game, the panel or the browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { addressOf, launch, open, until } from "./rig.js";

const browser = await launch();
after(() => browser.close());

/** @type {(tab: import("./rig.js").Tab, event: string) => Promise<void>} */
async function recorded(tab, event) {
  await tab.ticksPass(5);
  await until(async () => (await tab.replay()).includes(event));
}

test("while the game runs, it has the keys that a control of the panel does not need", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:pong"));
  const { keyboard } = tab.page;
  await tab.openPanel();
  await tab.page.locator("#speed").focus();
  await tab.page.locator("#speed").selectOption("0.5");
  await keyboard.press("ArrowUp");
  await recorded(tab, "down Up");
  assert.equal(await tab.page.locator("#speed").inputValue(), "0.5");
  const number = tab.page.getByRole("spinbutton", { name: "speed" });
  await number.click({ clickCount: 3, position: { x: 10, y: 10 } });
  await keyboard.type("3.5");
  await keyboard.press("ArrowDown");
  await recorded(tab, "down Down");
  await recorded(tab, "set speed 3.5");
  assert.doesNotMatch(await tab.replay(), /down (3|5|Period)/);
  await keyboard.press("Tab");
  assert.equal(await tab.page.locator(":focus").getAttribute("id"), "canvas");
  await tab.freeze();
  await keyboard.press("Tab");
  assert.equal(await tab.page.locator("button:focus").count(), 1);
});

test("F5 starts afresh with the sliders, and F9 brings the run back", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#seed=1&at=500"));
  await tab.frozenAt(500);
  await tab.page.getByRole("slider", { name: "speed" }).press("End");
  await tab.button("Reset speed").waitFor();
  await tab.page.keyboard.press("F5");
  await tab.button("Freeze").waitFor();
  await recorded(tab, "\n0 set speed 10");
  await tab.page.keyboard.press("F9");
  await tab.frozenAt(500);
});

test("the end of a full screen pauses the game", async (t) => {
  const tab = await open(t, browser, addressOf("trouble"));
  await tab.watched("state", "playing");
  await tab.button("Full screen").click();
  await tab.page.waitForFunction(() => document.fullscreenElement);
  // This is all that a page learns of that Esc.
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.watched("state", "paused");
});

test("a held key types nothing into a name, and the input method goes off after it", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:name"));
  const { keyboard } = tab.page;
  await tab.ticksPass(2);
  // The name begins while A is still down, as at the end of a game.
  await keyboard.down("a");
  await tab.page.locator("#typing:focus").waitFor();
  for (let repeat = 0; repeat < 4; repeat++) await keyboard.down("a");
  await keyboard.up("a");
  await keyboard.type("Anna");
  await tab.watched("name", '"Anna"');
  await keyboard.press("Enter");
  await tab.page.locator("#canvas:focus").waitFor();
});

test("mute is shown, and remembered", async (t) => {
  const tab = await open(t, browser, addressOf("trouble"));
  await tab.ticksPass(2);
  assert(await tab.button("Turn the sound on").isHidden());
  await tab.page.keyboard.press("m");
  await tab.button("Turn the sound on").waitFor();
  await tab.page.reload();
  await tab.button("Turn the sound on").click();
  await tab.button("Turn the sound on").waitFor({ state: "hidden" });
  await tab.page.reload();
  await tab.ticksPass(5);
  assert(await tab.button("Turn the sound on").isHidden());
  assert.doesNotMatch(await tab.replay(), / M\n/);
});

test("the first sound asks an iPhone to play it whatever its silent switch says", async (t) => {
  const before = () => (navigator.audioSession = { type: "auto" });
  const tab = await open(t, browser, addressOf("platformer"), { before });
  await tab.shown();
  assert.equal(await tab.page.evaluate(() => navigator.audioSession?.type), "auto");
  await tab.page.keyboard.press("Space");
  await tab.page.waitForFunction(() => navigator.audioSession?.type === "playback");
});
