// `studio`, in a project from `new`.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { launch, makeProject, until } from "./rig.js";
import { Client, Server } from "./server.js";
import { StudioTab } from "./studio_tab.js";

const browser = await launch();
const project = makeProject("own", { "sketches/own.rs": "tests/browser/fixtures/trouble.rs" });
const server = await new Server(["studio"], project).start();
after(() => Promise.all([browser.close(), server.stop()]));

test("an edit shows at the same tick, by keyboard alone, and another editor's change comes in", async (t) => {
  const file = path.join(project, "sketches/own.rs");
  const tab = await StudioTab.open(t, browser, server.address.href);
  const { keyboard } = tab.page;
  await tab.game.locator("#canvas.shown").waitFor();
  await tab.page.getByRole("button", { name: "Freeze" }).press("Enter");
  await tab.shows("#freeze", "Play");
  const readout = tab.game.locator("#readout");
  await until(async () => /^tick \d+/.test((await readout.textContent()) ?? ""));
  const before = await readout.textContent();

  await keyboard.press("Alt+2");
  await keyboard.press("Control+f");
  await keyboard.type("canvas.fill(BLACK);");
  await keyboard.press("Enter");
  await keyboard.press("Escape");
  await keyboard.type("canvas.backg");
  await tab.shows(".cm-tooltip-autocomplete", "background");
  await until(async () => {
    await keyboard.press("Control+Space");
    return tab.page.locator(".cm-completionInfo").isVisible();
  });
  await keyboard.type("round(rgb(7, 8, 9));");
  await tab.cornerIs([7, 8, 9]);
  assert.equal((await readout.textContent())?.split(" of")[0], before?.split(" of")[0]);

  const windowsText = fs.readFileSync(file, "utf8").replace("rgb(7, 8, 9)", "rgb(9, 8, 7)").replaceAll("\n", "\r\n");
  fs.writeFileSync(file, windowsText);
  await tab.cornerIs([9, 8, 7]);
  await tab.hasCode("rgb(9, 8, 7)");
  await keyboard.type(" // mine");
  await until(() => fs.readFileSync(file, "utf8").includes("// mine"));
  assert.equal(fs.readFileSync(file, "utf8").replace(" // mine", ""), windowsText);
});

test("a guided game is added to the project, and starts from any step", async (t) => {
  const tab = await StudioTab.open(t, browser, server.address.href);
  await tab.page.getByRole("button", { name: /^Step 3 / }).click();
  await until(() => tab.page.locator("img.result").evaluate((/** @type {HTMLImageElement} */ img) => img.naturalWidth));
  await tab.click("Start from this step");
  await tab.click("Replace my code");
  await tab.page.getByRole("button", { name: /^Step 2 .*, done$/ }).waitFor();
  await tab.shows("#verdict", "Not yet");
  assert.match(fs.readFileSync(path.join(project, "Cargo.toml"), "utf8"), /sketches\/paddle\/main.rs/);
});

test("`studio` answers only its own page, on this machine", async () => {
  const [client, home] = [new Client(server.address), `${server.address.pathname}home`];
  assert.equal(server.address.hostname, "127.0.0.1");
  assert.equal(await client.status("GET", home), 200);
  assert.equal(await client.status("GET", "/home"), 403);
  assert.equal(await client.status("GET", home, undefined, { host: "other.invalid", origin: undefined }), 403);
  assert.equal(await client.status("GET", home, undefined, { origin: "https://other.invalid" }), 403);
  // The kernel's list of listening sockets, in which an address is written backwards in hexadecimal.
  const port = Number(server.address.port).toString(16).toUpperCase().padStart(4, "0");
  assert.match(fs.readFileSync("/proc/net/tcp", "utf8"), new RegExp(` 0100007F:${port} 00000000:0000 0A `));
});
