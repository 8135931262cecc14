// The panel, links and replays.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { readAddress } from "../../web/address.js";
import { addressOf, differingBytes, launch, open, pageOf, readPng, scratchFile, succeed, until } from "./rig.js";

const browser = await launch();
after(() => browser.close());

test("the panel freezes, steps, rewinds and tweaks, by the keyboard alone", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#at=10"));
  await tab.frozenAt(10);
  await tab.button("Step").press("Enter");
  await tab.watched("x", "22");
  await tab.page.getByRole("slider", { name: "Tick" }).press("ArrowLeft");
  await tab.frozenAt(10);
  const ghosts = await tab.pixels();
  await tab.page.getByRole("slider", { name: "speed" }).press("End");
  await until(async () => differingBytes(ghosts, await tab.pixels()) > 0);
  await tab.page.keyboard.press("F4");
  await tab.watched("x", "30");
  await tab.button("Apply from the start").press("Space");
  await tab.watched("x", "110");
  await tab.page.getByRole("spinbutton", { name: "speed" }).fill("11");
  await tab.page.keyboard.press("Enter");
  await tab.page.locator(".problem", { hasText: "11" }).waitFor();
  await tab.button("Start afresh").press("Enter");
  await tab.button("Undo").press("Enter");
  await tab.frozenAt(11);
  assert.equal(await tab.page.locator(":focus").innerText(), "Undo");
});

test("a link opens the same moment, with a tweak that was moved while frozen", async (t) => {
  const tab = await open(t, browser, addressOf("shooter"), { permissions: ["clipboard-read", "clipboard-write"] });
  await tab.ticksPass(5);
  for (const key of ["ArrowLeft", "ArrowUp"]) await tab.page.keyboard.press(key, { delay: 150 });
  await tab.ticksPass(10);
  const tick = await tab.freeze();
  await tab.page.getByRole("spinbutton", { name: "player_speed" }).fill("8");
  await tab.page.keyboard.press("Enter");
  await tab.button("Reset player_speed").waitFor();
  await tab.button("Copy link").click();
  await tab.notice("Copied a link");
  const friend = await open(t, browser, await tab.page.evaluate(() => navigator.clipboard.readText()));
  await friend.frozenAt(tick);
  assert.equal(await friend.page.getByRole("spinbutton", { name: "player_speed" }).inputValue(), "8");
  await until(async () => differingBytes(await tab.pixels(), await friend.pixels()) === 0);
  assert.deepEqual(friend.warnings, []);
});

test("a replay in UTF-16 can be dropped, and a bad file costs nothing", async (t) => {
  const file = scratchFile("demo.replay");
  succeed("bullets", ["--headless", "--demo", "--seed", "42", "--ticks", "40", "--record", file]);
  const tab = await open(t, browser, addressOf("bullets", "#seed=1&at=25"));
  await tab.frozenAt(25);
  const input = await tab.page.context().newCDPSession(tab.page);
  /** @type {(name: string, content: string | Buffer) => Promise<void>} */
  const drop = async (name, content) => {
    const data = { items: [], files: [scratchFile(name, content)], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await input.send("Input.dispatchDragEvent", { type, x: 300, y: 500, data });
    }
  };
  await drop("other.replay", "sketchcade replay 2\nsketch disks\n");
  await tab.notice("other.replay, line 2: this is a replay of disks");
  await drop("huge.replay", Buffer.alloc(17 << 20));
  await tab.notice("larger than the limit of 16 MB");
  await drop("empty.replay", "");
  await tab.notice("empty.replay is empty");
  await tab.frozenAt(25);
  tab.warnings.length = 0;
  await drop(
    "notepad.replay",
    Buffer.from(`\uFEFF${fs.readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  await until(async () => (await tab.page.locator("#seed").inputValue()) === "42");
  await tab.ticksPass(45);
  assert.equal(await tab.page.locator(".notice", { hasText: "Warning" }).count(), 0);
  assert((await tab.replay()).includes(fs.readFileSync(file, "utf8").split(/\d+ check/)[0]));
});

test("a run that is too long for a link is offered as a file", async (t) => {
  const moves = Array.from(
    { length: 6000 },
    (_, tick) => `1 move ${(tick ** 3 % 9973) % 400} ${(tick ** 2 % 7919) % 300}`,
  );
  const tab = await open(t, browser, addressOf("trouble"));
  await tab.shown();
  await tab.page.locator("#chooser").setInputFiles(scratchFile("long.replay", moves.join("\n")));
  await tab.notice("Playing long.replay");
  await tab.ticksPass(3);
  await tab.button("Copy link").click();
  await tab.notice("too long for a link");
  const replay = await tab.download(() => tab.page.locator(".notice").getByText("Save replay").click());
  assert(String(replay).includes(moves.join("\n")));
});

test("a bad address says what is wrong, and the game can still be played", async (t) => {
  const tab = await open(t, browser, addressOf("bullets"));
  const messages = {
    "#seed=-1": "seed takes a whole number",
    "#sede=1": "has an option sede",
    "#set=nothing:1": "nothing",
    "#included=0": "includes no replay 0",
    "#set=lives": "set=NAME:VALUE",
    "#replay=1abcdefghz": "damaged or cut short",
    "#replay=7abc": "a later sketchcade",
    [`#replay=1${"A".repeat(500_000)}z`]: "too long to be a replay",
  };
  for (const [hash, message] of Object.entries(messages)) {
    await tab.page.goto(addressOf("bullets", hash));
    await tab.notice(message);
  }
  await tab.button("Play from the start").click();
  await tab.ticksPass(5);
});

test("titles, help, names and values stay text", async (t) => {
  const attack = "<img src=x onerror=\"document.title='value'\"> & 100%";
  const tab = await open(t, browser, addressOf("trouble", `#set=trouble:${encodeURIComponent(attack)}`));
  await tab.watched("<b>trouble</b>", `"${attack}"`);
  assert.equal(await tab.page.title(), "</title><script>document.title='title'</script> @@pack@@");
  assert.match(await tab.page.locator("#help-0").innerText(), /<img src=x/);
  assert.equal(await tab.page.locator("img, b").count(), 0);
});

test("a picture that the sketch saves is offered", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:save&scale=1&uncapped&ticks=40"));
  const picture = readPng(await tab.download(() => tab.button("Download").click()));
  assert.deepEqual([picture.width, picture.data[0], picture.data[4 * (20 * 400 + 60)]], [400, 255, 0]);
});

test("so is a text", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:list&uncapped&ticks=40"));
  await tab.notice("mine.txt is ready");
  assert.equal(String(await tab.download(() => tab.button("Download").click())), "é\n2\n");
});

test("every file of a film is offered", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#set=trouble:film&scale=1&uncapped&ticks=20"));
  /** @type {string[]} */
  const names = [];
  tab.page.on("download", (download) => names.push(download.suggestedFilename()));
  await tab.notice("12 files are ready");
  await tab.button("Download").click();
  await until(() => names.length === 12);
  assert.deepEqual(new Set(names), new Set(Array.from({ length: 12 }, (_, index) => `frame${index + 1}.png`)));
});

test("a link after a rewind holds the later input, and no cut of it opens another game", async (t) => {
  const tab = await open(t, browser, addressOf("trouble"));
  await tab.shown();
  const replay = "seed 42\n400 down Left\n420 up Left\n500 end\n";
  await tab.page.locator("#chooser").setInputFiles(scratchFile("jump.replay", replay));
  await tab.notice("Playing jump.replay");
  await tab.openPanel();
  await until(async () => (await tab.page.locator("#seed").inputValue()) === "42");
  await tab.page.getByRole("slider", { name: "Tick" }).fill("125");
  await tab.frozenAt(125);
  await tab.button("Copy link").click();
  const link = await tab.page.locator("#link").inputValue();
  const friend = await open(t, browser, link);
  await friend.frozenAt(125);
  assert.match(await friend.page.locator("#readout").innerText(), /tick 125 of 500/);
  await friend.page.getByRole("slider", { name: "Tick" }).press("End");
  await friend.frozenAt(500);
  assert.match(await friend.replay(), /400 down Left\n420 up Left/);
  const { hash } = new URL(link);
  for (let length = 2; length < hash.length; length++) {
    if (!hash.slice(0, length + 1).includes("&")) assert.throws(() => readAddress(hash.slice(0, length)));
    else
      assert.deepEqual({ ...readAddress(hash.slice(0, length)), freshSeed: 0 }, { ...readAddress(hash), freshSeed: 0 });
  }
});

test("a link that begins with its tick, and is cut there, says so", async (t) => {
  const tab = await open(t, browser, addressOf("trouble", "#at=12"));
  await tab.notice("it was cut short");
});

test("a page that is cut short says so", async (t) => {
  const page = fs.readFileSync(pageOf("trouble"));
  for (const length of [2000, page.length >> 1, page.length - 200]) {
    const tab = await open(t, browser, `file://${scratchFile("cut.html", page.subarray(0, length))}`);
    assert.match(await tab.page.locator("body").innerText(), /its file is cut short/);
  }
});

/** @type {(name: string, replay: string) => string} The address of trouble's page, with a replay as a gallery adds it. */
function including(name, replay) {
  const page = fs.readFileSync(pageOf("trouble"), "utf8").replace(/(?<=id="pack"[^>]*>)[^<]*/, (packed) => {
    const pack = inflateSync(Buffer.from(packed, "base64"));
    const end = 4 + pack.readUInt32LE();
    const list = Buffer.from(
      JSON.stringify({ ...JSON.parse(String(pack.subarray(4, end))), replays: [[name, replay]] }),
    );
    pack.writeUInt32LE(list.length);
    return deflateSync(Buffer.concat([pack.subarray(0, 4), list, pack.subarray(end)])).toString("base64");
  });
  return `file://${scratchFile("play.html", page)}`;
}

test("an included replay says whose it is, and stops at its end", async (t) => {
  const tab = await open(t, browser, `${including("Émile's best", "seed 3\n45 end\n10 tap Left\n")}#included=0`);
  await tab.notice("Replay: Émile's best. It ends here.");
  await tab.watched("x", "90");
  await tab.button("Play it yourself").click();
  await tab.page.locator(".notice").waitFor({ state: "detached" });
  await tab.ticksPass(60);
});
