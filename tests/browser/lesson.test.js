// A game in a lesson's frame, written as docs/sharing.md says.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { PHONE, ROOT, addressOf, launch, open, scratchFile, until } from "./rig.js";

const browser = await launch();
after(() => browser.close());

const FRAME = /<iframe[^>]*><\/iframe>/.exec(fs.readFileSync(`${ROOT}docs/sharing.md`, "utf8"))?.[0] ?? "";

/** @type {(t: import("node:test").TestContext, game: string, device?: Parameters<typeof open>[3]) => Promise<Lesson>} */
async function openLesson(t, game, device) {
  const frame = FRAME.replace(/src="[^"]*"/, `src="${addressOf(game)}"`);
  const head = '<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">';
  const file = scratchFile("lesson.html", `${head}<h1>Lesson</h1>${frame}<p style="height: 4000px">Read on.</p>`);
  const lesson = new Lesson(await open(t, browser, `file://${file}`, device));
  await lesson.game.locator("#canvas.shown").waitFor();
  return lesson;
}

class Lesson {
  /** @param {import("./rig.js").Tab} tab */
  constructor(tab) {
    this.tab = tab;
    this.page = tab.page;
    this.game = tab.page.frameLocator("iframe");
  }

  /** @param {string} words */
  async covered(words) {
    // A missing cover must not cost the test its whole patience.
    assert.equal(await this.game.locator("#cover").count(), 1);
    await this.game.getByRole("button", { name: words }).waitFor();
  }

  async scrolled() {
    await this.page.waitForFunction(() => scrollY > 50);
  }

  /** @param {string} name */
  watched(name) {
    return this.game.locator(`#watched .name:text-is("${name}") + .value`);
  }
}

test("it waits for a click, saves nothing until then, and pauses when it is left", async (t) => {
  const lesson = await openLesson(t, "trouble");
  const { page, game } = lesson;
  await lesson.covered("Click to play");
  assert.deepEqual(await game.locator("body").evaluate(() => Object.keys(localStorage)), []);
  await game.locator("#cover").click();
  await page.keyboard.press("F1");
  await lesson.watched("state").getByText("playing").waitFor();
  assert.equal(await lesson.watched("visits").innerText(), "1");
  await until(() => game.locator("body").evaluate(() => Object.keys(localStorage).some((key) => /best$/.test(key))));
  await page.locator("h1").click();
  await lesson.covered("Click to go on");
  await lesson.watched("state").getByText("paused").waitFor();
});

test("a sketch with no pause stands still while it is out of sight, and then goes on", async (t) => {
  const lesson = await openLesson(t, "bullets");
  const { page, game } = lesson;
  await lesson.covered("Click to play");
  await game.locator("#cover").click();
  await page.keyboard.press("F1");
  await game.locator("#readout", { hasText: /^tick [1-9]/ }).waitFor();
  await page.evaluate(() => scrollTo(0, 2000));
  await lesson.covered("Click to go on");
  await page.evaluate(() => scrollTo(0, 0));
  await game.locator("#freeze", { hasText: "Play" }).waitFor();
  await page.keyboard.press("PageDown");
  await lesson.scrolled();
  // The key's smooth scrolling can take the game out of sight again just after a click.
  await page.evaluate(() => scrollTo(0, 0));
  await until(async () => {
    if (await game.locator("#cover").isVisible()) await game.locator("#cover").click();
    return game.locator("#freeze", { hasText: "Freeze" }).isVisible();
  });
  await until(() => game.locator("#ghosts").isChecked());
});

test("its music stops when it is left", async (t) => {
  const before = () => {
    for (const name of /** @type {const} */ (["start", "stop"])) {
      const original = AudioBufferSourceNode.prototype[name];
      AudioBufferSourceNode.prototype[name] = function () {
        if (this.loop) console.log(name);
        original.call(this);
      };
    }
  };
  const { page, game, tab } = await openLesson(t, "platformer", { before });
  await game.locator("body").click();
  await until(() => tab.lines.at(-1) === "start");
  await page.locator("h1").click();
  await until(() => tab.lines.at(-1) === "stop");
});

test("on a phone it fits, and a swipe on it scrolls the lesson", async (t) => {
  const lesson = await openLesson(t, "falling_blocks", PHONE);
  const { page } = lesson;
  await lesson.covered("Tap to play");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport?.width);
  const input = await page.context().newCDPSession(page);
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 200, y: 400 }] });
  for (let y = 380; y > 200; y -= 20) {
    await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 200, y }] });
  }
  await lesson.scrolled();
});
