// A page plays as the desktop does.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { PROJECT, RELEASED_GAMES, ROOT, Tab, addressOf, differingBytes, launch, open } from "./rig.js";
import { run, scratchFile, succeed, until } from "./rig.js";
import { toLink } from "../../web/link.js";

const browser = await launch();
after(() => browser.close());

for (const game of RELEASED_GAMES) {
  test(`the first release's replay of ${game} plays as it did`, async (t) => {
    const stem = `${ROOT}tests/games/released/${game}`;
    const last = fs.readFileSync(`${stem}.jsonl`, "utf8").split("\n")[5];
    const events = fs
      .readFileSync(`${stem}.replay`, "utf8")
      .split("\n")
      .filter((line) => line && !(parseInt(line) > 6000));
    const link = toLink(`${events.join("\n")}\n6000 end\n`);
    const tab = await open(t, browser, addressOf(game, `#headless&replay=${link}`));
    await until(() => tab.lines.length + tab.warnings.length > 0);
    assert.deepEqual([tab.lines, tab.warnings], [[last], []]);
  });
}

test("the address takes the command line's options, and the page stops at `ticks`", async (t) => {
  const seed = "18446744073709551615";
  const line = succeed("shooter", ["--headless", "--demo", "--seed", seed, "--ticks", "90", "--set", "player_speed=9"]);
  const tab = await open(t, browser, addressOf("shooter", `#seed=${seed}&demo&ticks=90&set=player_speed:9`));
  await until(() => tab.lines.length > 0);
  await tab.openPanel();
  assert.deepEqual([tab.lines, await tab.tick()], [[line.trim()], 90]);
});

test("real keys are recorded, and the desktop plays them to the same end", async (t) => {
  const tab = await open(t, browser, addressOf("bullets", "#seed=3"));
  await tab.shown();
  await tab.page.evaluate(() =>
    addEventListener("keydown", (event) => event.defaultPrevented || console.log(event.key)),
  );
  for (const key of ["ArrowLeft", "Space", "KeyW", "ArrowDown"]) await tab.page.keyboard.press(key, { delay: 40 });
  await tab.ticksPass(70);
  await tab.freeze();
  const replay = await tab.replay();
  assert.deepEqual(replay.match(/(?<= down )\w+/g), ["Left", "Space", "W", "Down"]);
  assert.deepEqual(tab.lines, [], "no key may scroll the page");
  assert.match(replay, /check look/);
  const { out, err } = run("bullets", ["--headless", "--replay", scratchFile("keys.replay", replay)]);
  assert.deepEqual([JSON.parse(out).tick, err], [await tab.tick(), ""]);
});

for (const hertz of [30, 60, 144]) {
  test(`a screen of ${hertz} hertz gets 60 ticks a second`, async (t) => {
    const tab = await open(t, browser, "about:blank");
    // The page's clock moves on by one refresh whenever its engine is idle.
    await tab.page.addInitScript((hertz) => {
      let [now, unanswered] = [0, 0];
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (/** @type {any} */ letter) {
        this.addEventListener("message", answered);
        unanswered++;
        postMessage.call(this, letter);
      };
      const answered = (/** @type {MessageEvent} */ { data }) => data.isDone && unanswered--;
      /** @type {(callback: FrameRequestCallback) => number} */
      const refresh = (callback) =>
        window.setTimeout(() => (unanswered ? refresh(callback) : callback((now += 1000 / hertz))));
      window.requestAnimationFrame = refresh;
      performance.now = () => now;
      console.log = () => console.info(now);
    }, hertz);
    await tab.page.goto(addressOf("bullets", "#ticks=60"));
    await until(() => tab.warnings.length > 0);
    assert(Math.abs(Number(tab.warnings[0]) - 1000) < 70, tab.warnings[0]);
  });
}

test("the canvas fits the window, with a pixel for each of a dense screen's", async (t) => {
  const tab = await open(t, browser, addressOf("bullets", "#ticks=1"), { deviceScaleFactor: 2 });
  await tab.shown();
  assert.deepEqual(await tab.page.locator("#canvas").boundingBox(), { x: 180, y: 0, width: 640, height: 640 });
  assert.equal((await tab.pixels()).width, 1280);
  await tab.page.setViewportSize({ width: 500, height: 560 });
  await until(async () => (await tab.pixels()).width === 1000);
  await tab.button("Full screen").click();
  await tab.page.waitForFunction(() => document.fullscreenElement);
});

test("a tab that is hidden pauses its game", async (t) => {
  const tab = await open(t, browser, addressOf("trouble"));
  await tab.watched("state", "playing");
  // A browser under test never hides a tab, so the page is only told so.
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.watched("state", "paused");
});

test("sounds and music begin at the first key, and music stops while frozen", async (t) => {
  const before = () => {
    const { start, stop } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when = 0, offset = 0) {
      const isHeard = this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
      console.log(`${this.loop ? "music" : "sound"} ${isHeard} ${this.context.state}`);
      start.call(this, when, offset);
    };
    AudioBufferSourceNode.prototype.stop = function () {
      if (this.loop) console.log("silence");
      stop.call(this);
    };
  };
  const tab = await open(t, browser, addressOf("platformer"), { before });
  await tab.shown();
  assert.deepEqual(tab.lines, []);
  await until(async () => {
    await tab.page.keyboard.press("Space", { delay: 100 });
    return tab.lines.includes("sound true running") && tab.lines.includes("music true running");
  });
  await tab.freeze();
  await until(() => tab.lines.findLast((line) => !line.startsWith("sound")) === "silence");
});

test("Chinese can be typed through an input method, and is drawn", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:type&set=speed:0&scale=1"));
  await tab.page.locator("#typing:focus").waitFor();
  const input = await tab.page.context().newCDPSession(tab.page);
  /** @param {string} text */
  const pictureOf = async (text) => {
    await input.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
    await input.send("Input.insertText", { text });
    await tab.watched("name", `"${text}"`);
    await tab.ticksPass(2);
    const picture = await tab.pixels();
    await tab.page.keyboard.press("Backspace");
    await tab.watched("name", '""');
    return picture;
  };
  await tab.openPanel();
  // Two missing letters would look the same.
  assert(differingBytes(await pictureOf("你"), await pictureOf("好")) > 300);
  await tab.page.keyboard.type("Mr é");
  await tab.watched("name", '"Mr é"');
});

test("the best score and saved data last, and damaged ones are kept aside", async (t) => {
  const store = `sketchcade/trouble-${fs.readFileSync(`${PROJECT}/.sketchcade-id`, "utf8").trim()}`;
  const tab = await open(t, browser, addressOf("trouble"));
  const stored = () => tab.page.evaluate(() => ({ ...localStorage }));
  /** @param {string} text */
  const reloadWith = async (text) => {
    await tab.page.evaluate(([key, text]) => localStorage.setItem(key, text), [`${store}/saved`, text]);
    await tab.page.reload();
  };
  await tab.watched("visits", "1");
  await until(async () => (await stored())[`${store}/best`] === '{"version":1,"best":7}');
  await tab.page.reload();
  await tab.watched("visits", "2");
  await reloadWith('{"version":1,"sav');
  await tab.notice("could not be read");
  await tab.watched("visits", "1");
  assert(Object.values(await stored()).includes('{"version":1,"sav'));
  await reloadWith('{"version":2}');
  await tab.notice("A later version");
  assert.equal((await stored())[`${store}/saved`], '{"version":2}');
});

test("two tabs each add to what the other has saved", async (t) => {
  const first = await open(t, browser, addressOf("trouble", "#set=trouble:rows"));
  await first.watched("visits", "1");
  const second = new Tab(await first.page.context().newPage());
  await second.page.goto(addressOf("trouble", "#set=trouble:rows"));
  await second.watched("visits", "2");
  let rows = "";
  for (const tab of [first, second, first]) {
    await tab.watched("name", `"${rows}"`);
    await tab.page.keyboard.press("Space");
    rows += tab === first ? "1" : "2";
  }
  await second.page.reload();
  await second.watched("name", '"121"');
});

test("another project's game of the same name has its own saved data", async (t) => {
  const tab = await open(t, browser, addressOf("trouble"));
  await tab.watched("visits", "1");
  await tab.page.goto(addressOf("namesake"));
  await tab.watched("visits", "1");
  await tab.page.goto(addressOf("trouble"));
  await tab.watched("visits", "2");
});

test("it plays in a sandboxed frame, which has no storage", async (t) => {
  const frame = `<iframe sandbox="allow-scripts" width="700" height="500" src="${addressOf("trouble", "#ticks=20")}">`;
  const tab = await open(t, browser, `file://${scratchFile("course.html", frame)}`);
  await until(() => tab.lines.length > 0);
  assert.equal(JSON.parse(tab.lines[0]).x, 40);
  await tab.page.frameLocator("iframe").getByText("lets the page store nothing").waitFor();
});
