// The page's main tests, in each of the three engines that browsers are built on.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, before, describe, test } from "node:test";
import { Key } from "selenium-webdriver";
import { BROWSERS, Browser, asFile, onSite } from "./drivers.js";
import { GAMES, differingBytes, readPng, run, scratchFile, succeed, until } from "./rig.js";
import { ClassServer } from "./server.js";
import { readAddress } from "../../web/address.js";
import { toLink } from "../../web/link.js";

/** What version 0.2.0 stored after real play of two games, and a link that it gave during `breakout`. */
const RELEASED = JSON.parse(fs.readFileSync(new URL("fixtures/released.json", import.meta.url), "utf8"));

const ACCIDENTS = {
  panic: /update panicked at tick 30, in sketches.trouble.rs:\d+:\d+: index out of bounds/,
  recurse: /update overflowed its stack at tick 30/,
  memory: /update ran out of memory at tick 30/,
  loop: /update did not finish at tick 30/,
};

/** @param {string} game */
function playOnDesktop(game) {
  const [replay, shot] = [scratchFile("demo.replay"), scratchFile("shot.png")];
  const play = ["--headless", "--trace", "--demo", "--seed", "7", "--ticks", "900"];
  const lines = succeed(game, [...play, "--record", replay, "--screenshot", shot]);
  return {
    link: toLink(fs.readFileSync(replay, "utf8")),
    lines: lines.trimEnd().split("\n"),
    picture: readPng(fs.readFileSync(shot)),
  };
}

const onDesktop = new Map(GAMES.map((game) => [game, playOnDesktop(game)]));

for (const [name, kind] of Object.entries(BROWSERS)) {
  describe(name, () => {
    /** @type {Browser} */
    let browser;
    before(async () => (browser = await Browser.start(kind)));
    afterEach(() => browser.leave());
    after(() => browser.close());

    test("a student joins a class, mends a mistake, and sees the step ticked off", async (t) => {
      const server = await new ClassServer().start();
      t.after(() => server.stop());
      await browser.open(server.address.origin);
      await (await browser.find('//*[@id="code"]')).sendKeys(server.code);
      await (await browser.find('//*[@id="name"]')).sendKeys(name, Key.ENTER);
      await browser.click("Got it");
      await (await browser.find('//*[contains(@class, "cm-line")][contains(., "//!")]')).click();
      // `fn view` is the sixth line from the end.
      await browser.driver.actions().sendKeys(Key.DOWN.repeat(40), Key.UP.repeat(5)).perform();
      await browser.driver.actions().sendKeys(Key.END, Key.ENTER, "background(NIGHT);").perform();
      await browser.click("Fix it");
      await until(async () => (await browser.texts("#dots .done")).length === 1);
      await browser.driver.switchTo().frame(0);
      await browser.shown();
      await browser.driver.switchTo().defaultContent();
    });

    for (const [game, { link, lines, picture }] of onDesktop) {
      test(`a replay of ${game} gives the desktop's JSON at each tick, and its pixels`, async () => {
        await browser.open(`${asFile(game)}#headless&trace&replay=${link}`);
        await browser.logged(lines.length);
        assert.deepEqual(await browser.log(), { lines, warnings: [], exceptions: [] });
        assert.equal(differingBytes(await browser.pixels(), picture), 0);
      });
    }

    test("keys play, and the desktop plays the link's input to the same end", async (t) => {
      await browser.open(`${await onSite(t, "bullets")}#seed=3`);
      await browser.ticksPass(1);
      for (const key of [Key.ARROW_LEFT, Key.SPACE, "w", Key.ARROW_DOWN]) await browser.press(key);
      await browser.ticksPass(10);
      const tick = await browser.freeze();
      const replay = readAddress(new URL(await browser.copyLink()).hash).replay?.[1] ?? "";
      assert.deepEqual(replay.match(/(?<= down )\w+/g), ["Left", "Space", "W", "Down"]);
      assert.match(replay, /check rules/);
      const { out, err } = run("bullets", ["--headless", "--replay", scratchFile("keys.replay", replay)]);
      assert.deepEqual([JSON.parse(out).tick, err], [tick, ""]);
    });

    test("the panel steps and rewinds, and a dragged slider changes the next tick", async (t) => {
      await browser.open(`${await onSite(t, "trouble")}#at=10`);
      await browser.frozenAt(10);
      await browser.click("Step");
      await browser.watched("x", "22");
      await browser.click("Back");
      await browser.watched("x", "20");
      await browser.dragToEnd("speed");
      await browser.click("Step");
      await browser.watched("x", "30");
    });

    test("ghosts show the future, and follow a slider", async (t) => {
      await browser.open(`${await onSite(t, "trouble")}#at=10&scale=1`);
      await browser.frozenAt(10);
      /** The circle is at 20, and has 120 ticks to go. */
      const reach = async () => {
        const { data, width } = await browser.pixels();
        const row = data.subarray(20 * width * 4, 21 * width * 4);
        return Math.floor(row.findLastIndex((byte) => byte < 255) / 4);
      };
      await until(async () => Math.abs((await reach()) - 260) < 10);
      await browser.dragToEnd("speed");
      await until(async () => (await reach()) > 300);
      await (await browser.find('//*[@id="ghosts"]')).click();
      await until(async () => Math.abs((await reach()) - 20) < 10);
    });

    test("a link opens the same moment, with a tweak that was moved while frozen", async (t) => {
      await browser.open(await onSite(t, "platformer"));
      await browser.ticksPass(5);
      for (const key of [Key.SPACE, Key.ARROW_RIGHT, Key.SPACE]) await browser.press(key);
      await browser.ticksPass(5);
      const tick = await browser.freeze();
      const gravity = await browser.dragToEnd("gravity");
      const [link, values] = [await browser.copyLink(), await browser.texts("#watched .value")];
      await browser.open(link);
      await browser.frozenAt(tick);
      await until(async () => String(await browser.texts("#watched .value")) === String(values));
      assert.equal(await browser.tweak("gravity"), gravity);
      assert.deepEqual((await browser.log()).warnings, []);
    });

    for (const [place, addressOf] of Object.entries({ "a web site": onSite, "a file": () => asFile("trouble") })) {
      test(`saved data lasts over a reload of ${place}`, async (t) => {
        await browser.open(await addressOf(t, "trouble"));
        await browser.watched("visits", "1");
        await browser.driver.navigate().refresh();
        await browser.watched("visits", "2");
      });
    }

    test("a link from version 0.2.0 opens with its tweaks, saved data and input", async (t) => {
      const { hash, tick, tweaks, watched, json } = RELEASED.link;
      const address = await onSite(t, "breakout");
      await browser.open(address + hash);
      await browser.frozenAt(tick);
      for (const [name, value] of Object.entries(watched)) await browser.watched(name, value);
      for (const [name, value] of Object.entries(tweaks)) assert.equal(await browser.tweak(name), value);
      await browser.open(address + hash.replace(`at=${tick}`, "headless"));
      await browser.logged(1);
      assert.deepEqual(await browser.log(), { lines: [json], warnings: [], exceptions: [] });
    });

    /** @type {(test: import("node:test").TestContext, game: string, storage: object) => Promise<string>} */
    const onSiteWith = async (test, game, storage) => {
      const address = await onSite(test, game);
      await browser.open(new URL("blank", address).href);
      await browser.driver.executeScript("Object.assign(localStorage, arguments[0])", storage);
      return address;
    };

    test("a game has the saved data that version 0.2.0 stored, at each visit", async (t) => {
      await browser.open(await onSiteWith(t, "breakout", RELEASED.storage));
      await browser.watched("table", RELEASED.link.watched.table);
      await browser.driver.navigate().refresh();
      await browser.watched("table", RELEASED.link.watched.table);
    });

    test("a game shows the best score that version 0.2.0 stored, at each visit", async (t) => {
      const pause = toLink("sketchcade replay 2\nsketch disks\nseed 1\n2 down Space\n10 down Escape\n30 end\n");
      /** @param {string} address */
      const pauseCard = async (address) => {
        await browser.open(`${address}#scale=1&at=30&replay=${pause}`);
        await browser.frozenAt(30);
        return browser.pixels();
      };
      // The score is only painted. With nothing stored, the card says "Best 0".
      const withNone = await pauseCard(await onSite(t, "disks"));
      const address = await onSiteWith(t, "disks", RELEASED.storage);
      for (let visit = 1; visit <= 2; visit++) {
        await pauseCard(address);
        await until(async () => differingBytes(await browser.pixels(), withNone) > 0);
      }
    });

    // Last, as WebKit cannot end a worker that loops in WebAssembly. It takes a core until the browser closes.
    for (const [trouble, message] of Object.entries(ACCIDENTS)) {
      test(`${trouble} freezes at the tick before, and play can go on`, async (t) => {
        await browser.open(`${await onSite(t, "trouble")}#set=trouble:${trouble}&uncapped`);
        if (trouble === "loop") await browser.click("Stop");
        await browser.notice(message);
        await browser.frozenAt(29);
        await browser.watched("x", "58");
        await browser.click("×");
        await browser.click("Play");
        await browser.ticksPass(5);
        assert.deepEqual(await browser.texts(".trouble"), []);
      });
    }
  });
}
