// Whatever a sketch does, the page freezes a tick earlier and keeps the run.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { addressOf, launch, open } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const MESSAGES = {
  panic: /update panicked at tick 30, in sketches.trouble.rs:\d+:\d+: index out of bounds/,
  view: /view panicked at tick 30.*too late/,
  recurse: /update overflowed its stack at tick 30/,
  memory: /update ran out of memory at tick 30/,
  exit: /update crashed at tick 30: it called exit/,
  loop: /update did not finish at tick 30/,
  endless_view: /view did not finish at tick 30/,
};

for (const [trouble, message] of Object.entries(MESSAGES)) {
  test(`${trouble} freezes at the tick before, and play can go on`, async (t) => {
    const tab = await open(t, browser, addressOf("trouble", `#set=trouble:${trouble}&uncapped`));
    if (["loop", "endless_view"].includes(trouble)) await tab.button("Stop").click();
    await tab.notice(message);
    await tab.frozenAt(29);
    await tab.watched("x", "58");
    assert.match(await tab.replay(), /\n30 end\n$/);
    await tab.page.getByRole("textbox", { name: "trouble" }).fill("");
    await tab.button("Play").click();
    await tab.ticksPass(5);
    assert.equal(await tab.page.locator(".trouble").count(), 0);
  });
}

for (const trouble of ["panic", "loop"]) {
  test(`a ghost's ${trouble} leaves the present alone`, async (t) => {
    const tab = await open(t, browser, addressOf("trouble", `#set=trouble:${trouble}&at=10`));
    await tab.notice(/run into trouble: update .* at tick 30/);
    await tab.frozenAt(10);
    await tab.watched("x", "20");
  });
}

test("a `model` that panics can be put right in the panel", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:model"));
  await tab.notice("no model today");
  await tab.page.keyboard.press("F1");
  await tab.page.getByRole("textbox", { name: "trouble" }).fill("");
  await tab.page.locator("#afresh").click();
  await tab.ticksPass(5);
});

test("a missing picture is named", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:missing"));
  await tab.notice("cannot find absent.png in this page");
});

test("ghosts do no harm to a game that keeps state in a static", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:static"));
  await tab.ticksPass(5);
  const tick = await tab.freeze();
  await tab.notice("came out differently");
  await tab.page.keyboard.press("F4");
  await tab.frozenAt(tick + 1);
  await tab.watched("x", `${tick}`);
});

test("after `quit` the game can be played again", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:quit&uncapped"));
  await tab.button("Play again").click();
  await tab.watched("visits", "2");
});

test("a typed number that is out of range changes nothing, not even by its first digit", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#at=10"));
  await tab.frozenAt(10);
  await tab.page.getByRole("spinbutton", { name: "speed" }).selectText();
  await tab.page.keyboard.type("45\n");
  await tab.page.locator(".problem", { hasText: "45" }).waitFor();
  await tab.button("Step").click();
  await tab.watched("x", "22");
});
