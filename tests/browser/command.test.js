// `web` and `watch --web`, in a project from `new`.

import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync, inflateSync } from "node:zlib";
import { PROJECT, ROOT, WORK, addressOf, differingBytes, launch, open, pageOf } from "./rig.js";
import { run, scratchFile, until } from "./rig.js";
import { Client, Server } from "./server.js";

const browser = await launch();
after(() => browser.close());

// The limit is a little above today's size, which varies with the version of Rust.
test("hunger_snake's page stays under 475 kB, zipped", () => {
  assert(gzipSync(fs.readFileSync(pageOf("hunger_snake"))).length < 475_000);
});

test("a page holds and lists only the assets that its sketch can need", async (t) => {
  const listed = fs.readFileSync(path.join(WORK, "trouble.txt"), "utf8").match(/(?<=^ {2})\S+(?= \()/gm);
  assert.deepEqual(listed, ["photo.jpg", "walk/Step0.PNG", "walk/step1.png"]);
  const pictures = [];
  for (const trouble of ["", "frames", "photo"]) {
    const tab = await open(t, browser, addressOf("trouble", `#headless&ticks=2&set=trouble:${trouble}`));
    await tab.shown();
    pictures.push(await tab.pixels());
  }
  assert(differingBytes(pictures[0], pictures[1]) > 100 && differingBytes(pictures[0], pictures[2]) > 100);
});

test("a page does not tell where it was made", () => {
  const code = /id="code"[^>]*>([^<]*)/.exec(fs.readFileSync(pageOf("trouble"), "utf8"))?.[1] ?? "";
  const module = inflateSync(Buffer.from(code, "base64"));
  assert(module.includes("sketches/trouble.rs"));
  assert(!module.includes(PROJECT) && !module.includes(`${os.homedir()}/`));
});

test("`web` replaces no file but its own pages, and names a call that cannot run there", () => {
  const mine = scratchFile("index.html", "<p>My own page</p>");
  assert.match(run("sketchcade", ["web", "hello", "--out", mine]).err, /is there already/);
  assert.match(run("sketchcade", ["web", "hello", "--out", "sketches/hello.rs"]).err, /must end in .html/);
  assert.match(run("sketchcade", ["web", "helo"]).err, /hello/);
  assert.match(run("sketchcade", ["web", "plain_nannou"]).err, /cannot become a page: .*nannou/i);
  assert.equal(fs.readFileSync(mine, "utf8"), "<p>My own page</p>");
});

/** @type {(test: import("node:test").TestContext, cwd: string, options: string[]) => Promise<string>} */
async function watch(test, cwd, options) {
  const server = await new Server(["watch", ...options], cwd).start();
  test.after(() => server.stop());
  return server.address.href;
}

test("`watch --web` follows each save at the same tick, and saves to the source", async (t) => {
  const file = path.join(PROJECT, "sketches/trouble.rs");
  const source = fs.readFileSync(file, "utf8");
  t.after(() => fs.writeFileSync(file, source));
  const tab = await open(t, browser, await watch(t, PROJECT, ["trouble", "--web", "--at", "10"]), { offline: false });
  await tab.watched("x", "20");
  fs.writeFileSync(file, source.replace("model.x += speed();", "model.x += speed() + true;"));
  await tab.notice(/trouble.rs[^]*speed\(\) \+ true/);
  fs.writeFileSync(file, source.replace("canvas.fill(BLACK);", "canvas.draw();"));
  await tab.notice("canvas.draw() draws with nannou");
  fs.rmSync(file);
  await tab.page.locator(".notice", { hasText: "canvas.draw() draws" }).waitFor({ state: "hidden" });
  const edited = source.replace("model.x += speed();", "model.x += speed() * 3.0;");
  fs.writeFileSync(file, edited);
  await tab.watched("x", "60");
  await tab.frozenAt(10);
  await tab.page.getByRole("spinbutton", { name: "speed" }).fill("5");
  await tab.page.getByRole("textbox", { name: "trouble" }).fill('"; evil()');
  await tab.button("Reset trouble").waitFor();
  await tab.button("Save to source").click();
  await until(() => fs.readFileSync(file, "utf8") !== edited);
  const saved = edited.replace("f32 = 2.0", "f32 = 5.0").replace('&str = ""', '&str = "\\"; evil()"');
  assert.equal(fs.readFileSync(file, "utf8"), saved);
  await tab.button("Reset speed").waitFor({ state: "hidden" });
});

test("under `watch --web` a reload keeps the run and its sliders", async (t) => {
  const tab = await open(t, browser, await watch(t, PROJECT, ["trouble", "--web"]), { offline: false });
  await tab.ticksPass(5);
  await tab.page.keyboard.press("ArrowLeft");
  await tab.ticksPass(5);
  const tick = await tab.freeze();
  await tab.page.getByRole("slider", { name: "speed" }).press("End");
  await tab.button("Reset speed").waitFor();
  const seed = /^seed \d+/m.exec(await tab.replay())?.[0];
  await tab.page.reload();
  await tab.openPanel();
  assert.match(await tab.replay(), new RegExp(`${seed}\\n[^]*down Left`));
  await tab.frozenAt(tick);
  assert.equal(await tab.page.getByRole("spinbutton", { name: "speed" }).inputValue(), "10");
});

test("`watch --web` runs an exercise, and answers only its own page", async (t) => {
  const address = new URL(await watch(t, ROOT, ["bounce", "--web"]));
  await (await open(t, browser, address.href, { offline: false })).ticksPass(5);
  const client = new Client(address);
  /** @type {(path: string, headers?: Record<string, string>, method?: string) => Promise<number>} */
  const status = (path, headers, method = "GET") =>
    client.status(method, path, undefined, { origin: undefined, ...headers });
  const own = address.pathname;
  assert.equal(address.hostname, "127.0.0.1");
  assert.equal(await status(own), 200);
  assert.equal(await status(own, { host: `localhost:${address.port}` }), 200);
  assert.equal(await status("/"), 403);
  assert.equal(await status(`/${"0".repeat(32)}/code`), 403);
  assert.equal(await status(`${own}code`, { host: `other.invalid:${address.port}` }), 403);
  assert.equal(await status(`${own}save`, { origin: "https://other.invalid" }, "POST"), 403);
  assert.equal(await status(`${own}save`, {}, "POST"), 403);
  for (const file of ["Cargo.toml", "../Cargo.toml", "assets/player.svg"]) assert.equal(await status(own + file), 404);
});
