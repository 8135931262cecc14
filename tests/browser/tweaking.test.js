// Dragging numbers, finding a shape's line and getting art out, in the studio.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { launch, readPng, until } from "./rig.js";
import { ClassServer } from "./server.js";
import { StudioTab } from "./studio_tab.js";

const MAIN = `use sketchcade::prelude::*;
mod sky;

const BLUE_LEVEL: u8 = 30;

fn main() {
    sketch(|game| game.random(100.0, 500.0)).view(view).run();
}

fn view(canvas: &mut Canvas, x: &f32) {
    canvas.background(rgb(40, sky::green(), BLUE_LEVEL));
    canvas.fill(GOLD);
    canvas.circle(*x, 100.0, 50.0);
    sky::draw(canvas);
}
`;
const SKY = `use sketchcade::prelude::*;

tweaks! {
    green: u32 = 20, 0..=255;
}

pub fn draw(canvas: &mut Canvas) {
    canvas.rect(250.0, 250.0, 100.0, 100.0);
}
`;
const HEAVY = `use sketchcade::prelude::*;

fn main() {
    sketch(|_| ()).view(view).run();
}

fn view(canvas: &mut Canvas, _: &()) {
    canvas.background(rgb(40, 20, 30));
    let mut x: f32 = 0.3;
    for _ in 0..30_000_000 {
        x = 3.9 * x * (1.0 - x);
    }
    canvas.circle(300.0 + x, 200.0, 50.0);
}
`;

const [browser, server] = [await launch(), await new ClassServer().start()];
after(() => Promise.all([browser.close(), server.stop()]));

/** @type {(test: import("node:test").TestContext, name: string) => Promise<StudioTab>} */
async function openFrozen(test, name) {
  const student = await server.student(name);
  await student.json("POST", "/new", { name: "art" });
  await student.json("PUT", "/sketch/art/files/sky.rs", { text: SKY });
  await student.save("art", MAIN);
  const tab = await StudioTab.openAs(test, browser, student, "#art");
  await tab.cornerIs([40, 20, 30]);
  await tab.page.getByRole("button", { name: "Freeze" }).click();
  return tab;
}

test("a dragged number shows with no server, and letting go is one edit", async (t) => {
  const tab = await openFrozen(t, "Dragger");
  const { page } = tab;
  await page.context().setOffline(true);
  await tab.dragNumber("40", 60);
  await tab.cornerIs([100, 20, 30]);
  await page.mouse.up();
  await tab.hasCode("rgb(100, sky");
  await tab.dragNumber("100", -30);
  await page.mouse.up();
  await tab.click("Undo");
  await tab.hasCode("rgb(100, sky");
  await tab.click("Undo");
  await tab.hasCode("rgb(40, sky");
  await tab.cornerIs([40, 20, 30]);
  await tab.click("Redo");
  await page.context().setOffline(false);

  await tab.dragNumber("30", 10);
  await page.mouse.up();
  await tab.cornerIs([100, 20, 40]);

  await tab.click("sky.rs");
  await tab.dragNumber("20", 30);
  await tab.cornerIs([100, 50, 40]);
  await page.mouse.up();
  await until(() => server.read("Dragger/sketches/art/sky.rs").includes("green: u32 = 50,"));
});

test("a heavy sketch goes on optimised, also after a save, and its numbers can still be dragged", async (t) => {
  const student = await server.student("Heavy");
  await student.json("POST", "/new", { name: "heavy" });
  await student.save("heavy", HEAVY);
  const tab = await StudioTab.openAs(t, browser, student, "#heavy");
  await tab.cornerIs([40, 20, 30]);
  await tab.inGame("#canvas", () => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (/** @type {any} */ letter, /** @type {any} */ transfer) {
      const { pack } = letter;
      if (pack) document.body.dataset.module = pack.module === pack.optimised ? "optimised" : "live";
      postMessage.call(this, letter, transfer);
    };
  });
  const runs = (/** @type {string} */ module) => tab.game.locator(`body[data-module=${module}]`).waitFor();
  await runs("optimised");
  await tab.click("Freeze");

  await tab.dragNumber("40", 60);
  await tab.cornerIs([100, 20, 30]);
  await runs("live");
  await tab.page.mouse.up();
  await runs("optimised");
  await tab.cornerIs([100, 20, 30]);
});

test("a colour is picked where it stands", async (t) => {
  const tab = await openFrozen(t, "Painter");
  await tab.page.locator(".swatch").click();
  await tab.page.locator("#picker").fill("#0a141e");
  await tab.hasCode("canvas.fill(rgb(10, 20, 30));");
  await tab.click("Undo");
  await tab.hasCode("canvas.fill(GOLD);");
});

test("a click on a shape goes to its line, and the picture leaves as vectors and as a poster", async (t) => {
  const tab = await openFrozen(t, "Artist");
  const canvas = tab.game.locator("#canvas");
  const { width, height } = (await canvas.boundingBox()) ?? assert.fail();
  await canvas.click({ position: { x: width / 2, y: height * 0.75 } });
  await tab.shows(".cm-activeLine", "canvas.rect(250.0");

  await tab.game.locator("#seed").fill("18446744073709551615");
  await tab.game.locator("#seed").press("Enter");
  const [svg] = await Promise.all([tab.page.waitForEvent("download"), tab.game.locator("#save-svg").click()]);
  assert.equal(svg.suggestedFilename(), "art-seed18446744073709551615.svg");
  assert.match(fs.readFileSync(await svg.path(), "utf8"), /<path d="M250 250L350 250L350 350L250 350Z" fill="#f7c51e"/);

  const poster = readPng(fs.readFileSync(await tab.download(() => tab.game.locator("#poster").selectOption("A3"))));
  assert.deepEqual([poster.width, poster.height], [4961, 3307]);
  assert.deepEqual([...poster.data.subarray(-4)], [40, 20, 30, 255]);
});
