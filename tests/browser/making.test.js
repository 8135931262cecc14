// Sprites, maps, tunes and gamepads, and the manual in the studio and as a site.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { SITE, launch, open, run, scratchFile, until } from "./rig.js";
import { ClassServer } from "./server.js";
import { StudioTab } from "./studio_tab.js";

const MAIN = `use sketchcade::prelude::*;

const LEVEL: &str = "
    ...
    #.o";

fn main() {
    sketch(|_| 0).update(update).view(view).run();
}

fn update(game: &mut Game, count: &mut u32) {
    if game.pressed(Key::Space) {
        game.play_tune("A4 - C5");
        *count += 1;
    }
    if game.pressed(Key::A) {
        *count += 10;
    }
}

fn view(canvas: &mut Canvas, count: &u32) {
    canvas.background(rgb(*count, 0, 0));
    canvas.image_sized(&sprite(sprites::HERO), 0.0, 0.0, 160.0, 160.0);
    canvas.fill(WHITE);
    canvas.no_stroke();
    canvas.tiles(&TileMap::new(LEVEL, 40.0, "#o@"), '@');
}
`;

const [browser, server] = [await launch(), await new ClassServer().start()];
after(() => Promise.all([browser.close(), server.stop()]));

/** @type {(test: import("node:test").TestContext, student: import("./server.js").Client, main?: string) => Promise<StudioTab>} */
async function openGame(test, student, main = MAIN) {
  await student.json("POST", "/new", { name: "game" });
  await student.save("game", main);
  const tab = await StudioTab.openAs(test, browser, student, "#game");
  await tab.cornerIs([0, 0, 0]);
  return tab;
}

test("a ready-made sprite is painted into one's own, and a map into its text", async (t) => {
  const tab = await openGame(t, await server.student("Painter"));
  const source = () => server.read("Painter/sketches/game/main.rs");
  await tab.click("✎ Draw");
  await tab.click("B");
  await tab.page.locator('[data-place="0,0,0"]').click();
  await tab.cornerIs([0x35, 0x75, 0xdd]);
  await tab.click("Drop a frame");
  await tab.click("Wider");
  await until(() => source().includes('sprite("\n        Bppppp...\n'));
  await tab.page.keyboard.press("Control+z");
  await until(() => source().includes('sprite("\n        Bppppp..\n'));
  await tab.click("Close");
  await tab.page.locator(".cm-focused").waitFor();
  await tab.page.keyboard.press("Control+z");
  await until(() => source() === MAIN);

  await tab.click("✎ Map");
  await tab.click("@");
  await tab.page.locator('[data-place="0,0,0"]').dragTo(tab.page.locator('[data-place="0,0,2"]'));
  await tab.cornerIs([255, 255, 255]);
  assert.equal(source(), MAIN.replace("    ...\n", "    @@@\n"));
});

test("a map that another tab has moved is still drawn on, and one that it has changed is not", async (t) => {
  const student = await server.student("Twin");
  const tab = await openGame(t, student);
  const source = () => server.read("Twin/sketches/game/main.rs");
  await tab.click("✎ Map");
  await student.save("game", `// Moved.\n${MAIN}`);
  await tab.hasCode("// Moved.");
  await tab.page.locator('[data-place="0,0,0"]').click();
  await until(() => source() === `// Moved.\n${MAIN.replace("    ...\n", "    #..\n")}`);
  await student.save("game", MAIN.replace("#.o", "ooo"));
  await tab.hasCode("ooo");
  await tab.page.locator('[data-place="0,0,1"]').click();
  await tab.shows("dialog", "changed in another tab");
  assert.equal(source(), MAIN.replace("#.o", "ooo"));
});

test("a wrong letter in a map is shown on its own line of the code", async (t) => {
  const student = await server.student("Typist");
  const tab = await openGame(t, student);
  await student.save("game", MAIN.replace("#.o", "#.z"));
  await tab.shows(".cm-lintRange-error", "#.z");
});

test("a tune can be heard from the editor", async (t) => {
  const tab = await openGame(t, await server.student("Singer"));
  const frame = tab.game.locator("html");
  await frame.evaluate((html) => {
    AudioBufferSourceNode.prototype.start = function () {
      html.dataset.heard = this.buffer?.duration.toFixed(2);
    };
  });
  await tab.click("▶ Hear");
  await until(async () => (await frame.getAttribute("data-heard")) === "0.75");
});

test("asking to hear a tune with a wrong note names the note", async (t) => {
  const tab = await openGame(t, await server.student("Hummer"), MAIN.replace("C5", "H5"));
  await tab.click("▶ Hear");
  await tab.game.getByText("has H5, which is no note").waitFor();
});

test("the first gamepad's button is Space, and the second's stick is WASD", async (t) => {
  const tab = await openGame(t, await server.student("Player"));
  /** @param {unknown[]} pads */
  const plugIn = (pads) =>
    tab.game.locator("html").evaluate((_, pads) => {
      Object.assign(navigator, { getGamepads: () => pads });
      dispatchEvent(new Event("gamepadconnected"));
    }, pads);
  const pressing = { buttons: [{ pressed: true }], axes: [0, 0] };
  await plugIn([null, pressing]);
  await tab.cornerIs([1, 0, 0]);
  await plugIn([pressing, { buttons: [], axes: [-0.9, 0] }]);
  await tab.cornerIs([11, 0, 0]);
});

test("a call is found in the reference, has its picture, and can be tried twice", async (t) => {
  const tab = await openGame(t, await server.student("Reader"));
  const { page } = tab;
  for (const sketch of ["game", "try_canvas_background"]) {
    await page.locator("#sketches").selectOption(sketch);
    await tab.click("Reference");
    await page.getByLabel("Find a call").fill("canvas.backg");
    await page.locator("#card p:has(strong) a:visible").click();
    const picture = page.locator('img[src$="canvas-background.png"]');
    await until(() => picture.evaluate((image) => image instanceof HTMLImageElement && image.naturalWidth === 300));
    await page.locator("#canvas-background ~ p button").first().click();
    await tab.cornerIs([0x35, 0x75, 0xdd]);
  }
});

test("the reference finds a call by its words, or by Processing's name", async (t) => {
  const tab = await openGame(t, await server.student("Seeker"));
  await tab.click("Reference");
  const sought = { "one way": "level.one_way", collision: "hitbox.overlaps", mouseX: "game.mouse" };
  for (const [words, call] of Object.entries(sought)) {
    await tab.page.getByLabel("Find a call").fill(words);
    await tab.page.getByRole("link", { name: call, exact: true }).waitFor();
  }
  await tab.page.getByLabel("Find a call").fill("xyzzy");
  await tab.shows("#card", "No call has those words.");
});

test("every lesson opens in the studio", async () => {
  const student = await server.student("Browser");
  const { lessons } = await student.json("GET", "/contents");
  for (const { page } of lessons) assert((await student.json("GET", `/${page}`)).length > 1, page);
});

test("the site has a picture for every call, and no broken link", async () => {
  const { cookie } = await server.student("Checker");
  /** @type {{ owner: string, name: string, parameters: unknown }[]} */
  const words = await (await fetch(`${server.address.origin}/words`, { headers: { cookie } })).json();
  const calls = words.filter(({ parameters }) => parameters);
  const pictureOf = (/** @type {(typeof calls)[0]} */ { owner, name }) =>
    path.join(SITE, "examples", `${owner && `${owner.toLowerCase()}-`}${name}.png`);
  assert(calls.length > 300);
  assert.deepEqual(
    calls.filter((call) => !fs.existsSync(pictureOf(call))),
    [],
  );

  const pages = ["docs", "lessons"].flatMap((top) =>
    fs.readdirSync(path.join(SITE, top)).map((name) => `${top}/${name}`),
  );
  for (const name of ["index.html", ...pages.filter((name) => name.endsWith(".html"))]) {
    const file = path.join(SITE, name);
    for (const [, link] of fs.readFileSync(file, "utf8").matchAll(/(?:href|src)="((?!https:|data:)[^"]*)"/g)) {
      const [place, anchor] = link.split("#");
      const target = place ? path.join(file, "..", place) : file;
      assert(fs.existsSync(target), `${name}: ${link}`);
      assert(!anchor || fs.readFileSync(target, "utf8").includes(`id="${anchor}"`), `${name}: ${link}`);
    }
  }
});

test("the site's search leads to a call, its card is one page, and its game plays", async (t) => {
  const { page } = await open(t, browser, pathToFileURL(path.join(SITE, "index.html")).href);
  await page.getByLabel("Search").fill("Rounded_rect");
  await page.keyboard.press("Enter");
  await page.waitForURL(/calls\.html#canvas-rounded_rect$/);
  await page.getByRole("link", { name: "Card", exact: true }).click();
  await page.getByText("canvas.circle(x, y, across)").waitFor();
  assert.equal((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)?.length, 1);
  await page.getByRole("link", { name: "sketchcade" }).click();
  await page.getByRole("link", { name: "shooter" }).click();
  await page.locator("#canvas.shown").waitFor();
});

test("`docs` leaves somebody else's folder alone", () => {
  const file = scratchFile("index.html", "mine");
  const { status, err } = run("sketchcade", ["docs", "--out", path.dirname(file)]);
  assert(status === 2 && err.includes("did not make"), err);
  assert.equal(fs.readFileSync(file, "utf8"), "mine");
});
