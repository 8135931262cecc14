// `class`, with two students and a teacher at once.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ENVIRONMENT, ROOT, launch, open, scratchFile, until } from "./rig.js";
import { ClassServer } from "./server.js";
import { StudioTab } from "./studio_tab.js";

const browser = await launch();
const server = await new ClassServer().start();
after(() => Promise.all([browser.close(), server.stop()]));

/** @type {(tab: StudioTab, name: string) => Promise<void>} */
async function knock({ page }, name) {
  await page.getByLabel("Class code").fill(server.code.toLowerCase());
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
}

/** @type {(test: import("node:test").TestContext, name: string) => Promise<StudioTab>} */
async function join(test, name) {
  const tab = await StudioTab.open(test, browser, server.address.origin);
  await knock(tab, name);
  await tab.click("Got it");
  return tab;
}

test("two students work, and the teacher sees who is stuck, opens their game and marks them", async (t) => {
  const [teacher, quick, stuck] = [
    await StudioTab.open(t, browser, server.address.href),
    await join(t, "Quick"),
    await join(t, "Stuck"),
  ];
  await quick.typeBelow("fn view", "canvas.background(rgb(10, 20, 90));");
  await quick.cornerIs([10, 20, 90]);
  await quick.page.getByRole("button", { name: /^Step 1 .*, done$/ }).waitFor();

  await stuck.typeBelow("fn view", 'canvas.circle(300.0, 200, 20.0); // <img src=x onerror="alert(1)">');
  await stuck.shows("#problem", "needs a point");
  await stuck.shows(".cm-lintRange-error", /^200$/);
  await teacher.shows("tr", /Quick.*1 of 23.*Step 2/);
  await teacher.shows("tr", /Stuck.*needs a point/);
  const [page] = await Promise.all([
    teacher.page.context().waitForEvent("page"),
    teacher.page.getByRole("link", { name: "Stuck" }).click(),
  ]);
  const guest = new StudioTab(page);
  await guest.hasCode("onerror");
  await guest.shows("#problem", "onerror");
  await guest.shows("#saved", "You see their game as they did");
  assert.equal(await page.locator("#problem img").count(), 0);
  await stuck.click("Fix it");
  await guest.hasCode("300.0, 200.0, 20.0");
  await page.close();

  const marks = fs.readFileSync(await teacher.download(() => teacher.click("Download the marks")), "utf8");
  assert.match(marks, /Quick,.*1 of 23/);
  const gallery = await teacher.download(() => teacher.click("Make the gallery"));
  assert.match(String(execFileSync("unzip", ["-p", gallery, "gallery/index.html"])), /Quick[^]*Stuck/);
});

test("a student signs out of a shared machine, and comes back on another with their key", async (t) => {
  const first = await join(t, "Mover");
  await first.typeBelow("fn view", "// from the first machine");
  await first.click("Mover");
  const key = await first.page.locator(".key").innerText();
  await first.click("Sign out");
  await first.page.getByLabel("Class code").waitFor();
  const second = await StudioTab.open(t, browser, server.address.origin);
  await knock(second, "mover");
  await second.page.getByLabel("Your key").fill(key);
  await second.page.keyboard.press("Enter");
  await second.hasCode("from the first machine");
});

test("the teacher hands out a sketch, renames, removes and closes the door", async (t) => {
  const [teacher, student] = [await StudioTab.open(t, browser, server.address.href), await join(t, "Xx silly xx")];
  const manage = (/** @type {string} */ name) =>
    teacher.page.locator("tr", { hasText: name }).getByRole("button").click();
  await teacher.click("Hand out a sketch");
  await teacher.page.getByLabel("Sketch").last().selectOption("shooter");
  await teacher.click("Hand it out");
  await student.page.getByLabel("Your sketches").selectOption("shooter");
  await student.game.locator("#canvas.shown").waitFor();

  await manage("Xx silly xx");
  await teacher.click("Rename");
  await teacher.page.getByLabel("Name", { exact: true }).fill("Renamed");
  await teacher.page.keyboard.press("Enter");
  await teacher.shows("tr", "Renamed");
  await student.typeBelow("use sketchcade", "// after the new name");
  await student.saved();
  assert.match(server.read("Renamed/sketches/shooter/main.rs"), /after the new name/);

  await manage("Renamed");
  await teacher.click("Remove");
  await teacher.click("Remove");
  await student.shows("#banner", "You are signed out");
  assert.match(fs.readdirSync(path.join(server.folder, ".removed"))[0], /^Renamed/);
  const door = teacher.page.getByLabel("New students can join");
  await door.uncheck();
  await until(() => !JSON.parse(server.read(".class.json")).is_open);
  await student.click("Sign in");
  await knock(student, "Again");
  await student.shows("#refusal", "no new students");
  await door.check();
  await until(() => JSON.parse(server.read(".class.json")).is_open);
});

test("typing outlives a dropped network, a restarted server and a reload", async (t) => {
  const tab = await join(t, "Typist");
  const source = () => server.read("Typist/sketches/paddle/main.rs");
  await tab.page.context().setOffline(true);
  await tab.typeBelow("fn view", "// with no network");
  await tab.shows("#saved", "Not saved");
  await tab.page.context().setOffline(false);
  await tab.saved();

  await server.stop();
  await tab.typeBelow("fn view", "canvas.background(rgb(1, 2, 3));");
  await tab.shows("#saved", "Not saved");
  await server.start();
  await tab.cornerIs([1, 2, 3]);

  await tab.page.route("**/files/*", (route) => route.abort());
  await tab.typeBelow("fn view", "// just before the reload");
  tab.page.once("dialog", (dialog) => dialog.accept());
  await tab.page.goto("about:blank");
  await tab.page.unrouteAll();
  assert.doesNotMatch(source(), /before the reload/);
  await tab.page.goto(server.address.origin);
  await tab.hasCode("just before the reload");
  assert.match(source(), /before the reload[^]*rgb\(1, 2, 3\)[^]*with no network/);
});

test("after a restart of the server, a student comes back to the sketch that they opened last", async () => {
  const student = await server.student("Returner");
  for (const name of ["first", "second"]) {
    await student.json("POST", "/new", { name });
    await student.news(name);
  }
  await server.stop();
  await server.start();
  assert.equal((await student.json("GET", "/home")).progress.sketch, "second");
});

test("a second tab follows the first, and when both have typed, both texts are kept", async (t) => {
  const first = await join(t, "Two tabs");
  const second = new StudioTab(await first.page.context().newPage());
  await second.page.goto(server.address.origin);
  await first.typeBelow("fn view", "// shared");
  await second.hasCode("// shared");
  await second.page.route("**/files/*", (route) => route.abort());
  await second.typeBelow("fn view", "// only in the second");
  await first.typeBelow("fn view", "// only in the first");
  await first.saved();
  await second.page.unrouteAll();
  await second.click("Take the other");
  await second.hasCode("only in the first");
  await second.click("Earlier versions");
  const versions = second.page.getByRole("listbox", { name: "Versions" });
  await versions.selectOption({ index: 0 });
  await second.shows("dialog .listing", "only in the second");
  await second.click("Bring this one back");
  await first.hasCode("only in the second");
});

test("an exercise gives hints, ticks itself off, and begins again", async (t) => {
  const tab = await join(t, "Solver");
  await tab.page.getByRole("combobox", { name: "Lesson" }).selectOption("lessons/03-keys.md");
  await tab.shows("#card h2", /keys/i);
  await tab.click("Exercises");
  await tab.click("▸ bounce");
  await tab.shows("#verdict", "Not yet");
  await tab.click("Hint");
  await tab.page.locator("#verdict .hint").waitFor();
  await tab.page.locator(".cm-content").press("Control+a");
  await tab.page.keyboard.insertText(fs.readFileSync(path.join(ROOT, "lessons/solutions/bounce.rs"), "utf8"));
  await tab.shows("#verdict", "bounce works");
  await tab.click("Begin again");
  await tab.click("Replace my code");
  await tab.shows("#verdict", "Not yet");
});

test("a new sketch with a second file and a picture is played by the robot, and goes home as a page and a project", async (t) => {
  const tab = await join(t, "Maker");
  await tab.click("New");
  await tab.page.keyboard.insertText("My Game");
  await tab.click("Make it");
  await tab.page.waitForURL(/#my_game$/);
  await tab.click("Pictures and sounds");
  await tab.page.getByLabel("Add some").setInputFiles({
    name: "My Hero.PNG",
    mimeType: "image/png",
    buffer: fs.readFileSync(path.join(ROOT, "crates/engine/art/player.png")),
  });
  await tab.shows("dialog", "my_hero.png");
  await tab.page
    .getByLabel("Add some")
    .setInputFiles({ name: "long.wav", mimeType: "audio/wav", buffer: Buffer.alloc(30_000_000) });
  await tab.shows("dialog", "too large");
  await tab.shows("dialog", 'load_image("my_hero.png")');
  await tab.page.keyboard.press("Escape");
  await tab.click("Add a file");
  await tab.click("Add it");
  await tab.shows("#tabs [aria-pressed=true]", "enemy.rs");
  await tab.page.locator(".cm-content").fill("pub fn lives(hits: u32) -> u32 {\n    0 - hits\n}\n");
  await tab.click("main.rs");
  await tab.typeBelow("use sketchcade", "mod enemy;");
  await tab.typeBelow("fn view", 'canvas.image(&load_image("my_hero.png"), 0.0, 0.0);');
  await tab.typeBelow("fn update", 'println!("{}", enemy::lives(game.held(Key::Q).into()));');
  await tab.click("Playtest");
  await tab.shows("dialog", /enemy.rs[^]*0 - hits[^]*Q/);
  await tab.click("Show me, a tick before");
  await tab.shows("#freeze", "Play");

  await tab.click("Download");
  const page = scratchFile("my_game.html", fs.readFileSync(await tab.download(() => tab.click("As a page"))));
  await (await open(t, browser, pathToFileURL(page).href)).ticksPass(3);
  const project = await tab.download(() => tab.click("As a project"));
  const home = path.dirname(scratchFile("home"));
  execFileSync("unzip", ["-q", project, "-d", home]);
  // Only to spare the test's time.
  const quickly = ["", "-engine", "-desktop"].map(
    (part) => `--config=profile.dev.package.sketchcade${part}.opt-level=0`,
  );
  const options = ["run", "--quiet", ...quickly, "--", "--headless", "--ticks", "2"];
  const played = await promisify(execFile)("cargo", options, { cwd: path.join(home, "my_game"), env: ENVIRONMENT });
  assert.match(played.stdout, /"tick":2/);
});
