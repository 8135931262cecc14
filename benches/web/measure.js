// The measurements. Name some of sizes, start, shapes, calls and games to run only those.

import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { GAMES, P5, ROOT, addressOf, launch, makeProject, pageOf, succeed } from "../../tests/browser/rig.js";
import { p5Shapes } from "./p5_shapes.js";

const KINDS = ["circles", "turned rectangles", "lines", "sprites", "changing text", "polygons", "mixed"];
const SHAPES = 50_000;
const SLOWING = 4;

/** @type {(...rows: (string | number)[][]) => void} */
function table(heads, ...rows) {
  for (const row of [heads, heads.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}

function makePages() {
  const project = makeProject("shapes", { "sketches/shapes.rs": "benches/web/shapes.rs" });
  succeed("sketchcade", ["web", "shapes", "--out", pageOf("shapes")], project);
  const calls = makeProject("calls", { "sketches/calls.rs": "benches/shapes/calls.rs" });
  succeed("sketchcade", ["web", "calls", "--out", pageOf("calls")], calls);
  for (const game of GAMES) succeed("sketchcade", ["web", game, "--out", pageOf(game)]);
  const sprite = `data:image/png;base64,${fs.readFileSync(path.join(ROOT, "crates/engine/art/enemy.png"), "base64")}`;
  const sketch = `new p5((p) => (${p5Shapes})(p, "${sprite}"))`;
  fs.copyFileSync(P5, path.join(path.dirname(pageOf("p5")), "p5.min.js"));
  fs.writeFileSync(
    pageOf("p5"),
    `<!doctype html><meta charset="utf-8"><body style="margin:0"><script src="p5.min.js"></script><script>${sketch}</script>`,
  );
}

/**
 * Opens an address in a fresh profile, and gives the page to `measure` once it has drawn.
 * @template T
 * @param {string} address
 * @param {(page: import("../../tests/browser/rig.js").Page) => Promise<T>} measure
 * @param {number} [deviceScaleFactor]
 */
async function visit(address, measure, deviceScaleFactor = 1) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, deviceScaleFactor });
  page.on("pageerror", (error) => console.error(error));
  await page.addInitScript(() => {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (/** @type {ImageData} */ image) {
      Reflect.apply(putImageData, this, [image, 0, 0]);
      dispatchEvent(new Event("drawn"));
    };
  });
  await page.goto(address, { waitUntil: "commit" });
  await page.waitForFunction(() => performance.getEntriesByName("first frame").length > 0);
  const result = await measure(page);
  await page.close();
  return result;
}

/**
 * Over a second and a half, after half a second of warm-up, and two frames at least.
 * @param {import("../../tests/browser/rig.js").Page} page
 * @param {string} event
 * @returns {Promise<number>}
 */
function millisecondsBetween(page, event) {
  return page.evaluate(
    (event) =>
      new Promise((resolve) => {
        const [warm, times] = [performance.now() + 500, /** @type {number[]} */ ([])];
        addEventListener(event, () => {
          const now = performance.now();
          if (now > warm && times.push(now) > 2 && now > times[0] + 1500)
            resolve((now - times[0]) / (times.length - 1));
        });
      }),
    event,
  );
}

/**
 * Chromium slows only the page's own thread. So the worker waits, before each message, for as many
 * times as long as it has worked.
 * @type {(page: import("../../tests/browser/rig.js").Page, rate: number) => Promise<void>}
 */
async function slowDown(page, rate) {
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
  await page.workers()[0].evaluate((rate) => {
    const [{ onmessage }, post] = [self, self.postMessage.bind(self)];
    let began = 0;
    self.onmessage = (event) => {
      began = performance.now();
      onmessage?.call(self, event);
    };
    self.postMessage = (/** @type {unknown} */ letter, /** @type {any} */ options) => {
      const end = began + (performance.now() - began) * rate;
      while ((began = performance.now()) < end);
      post(letter, options);
    };
  }, rate);
}

/**
 * A game's picture may stay the same for some ticks, so this counts the frames that the engine finishes.
 * @param {import("../../tests/browser/rig.js").Page} page
 */
async function framesASecond(page) {
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (/** @type {any} */ letter, /** @type {any} */ transfer) {
      if (letter.request.includes('"Frame"')) dispatchEvent(new Event("frame"));
      postMessage.call(this, letter, transfer);
    };
  });
  return Math.round(1000 / (await millisecondsBetween(page, "frame")));
}

/** @type {Record<string, () => Promise<void>>} */
const PARTS = {
  async sizes() {
    const row = (/** @type {string} */ name, file = pageOf(name)) => {
      const bytes = fs.readFileSync(file);
      return [name, ...[bytes, gzipSync(bytes, { level: 9 })].map(({ length }) => Math.round(length / 1000))];
    };
    table(["Page", "kB", "Zipped"], ...GAMES.map((game) => row(game)), row("p5.js alone", P5));
  },

  async start() {
    const medians = [];
    for (const address of [addressOf("shapes"), addressOf("p5", "#0,0")]) {
      const times = [];
      for (let round = 0; round < 5; round++) {
        times.push(
          await visit(address, (page) => page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime)),
        );
      }
      medians.push(Math.round(times.sort((a, b) => a - b)[2]));
    }
    table(["ms", "sketchcade", "p5.js"], ["From the disk to the first frame", ...medians]);
  },

  async shapes() {
    const rows = [];
    for (const [kind, name] of KINDS.entries()) {
      const frame = (/** @type {string} */ address) => visit(address, (page) => millisecondsBetween(page, "drawn"));
      const ours = await frame(addressOf("shapes", `#set=kind:${kind}&set=count:${SHAPES}`));
      const theirs = await frame(addressOf("p5", `#${kind},${SHAPES}`));
      rows.push([
        `${SHAPES.toLocaleString("en")} ${name}`,
        ours.toFixed(1),
        theirs.toFixed(1),
        `${(theirs / ours).toFixed(1)}×`,
      ]);
    }
    table(["ms a frame, 16.7 at best", "sketchcade", "p5.js", "p5.js / ours"], ...rows);
  },

  async calls() {
    const page = await browser.newPage();
    const line = page.waitForEvent("console", { timeout: 0 });
    await page.goto(addressOf("calls", "#headless&ticks=1000"));
    const message = await line;
    if (message.type() !== "log") throw new Error(message.text());
    console.log(JSON.parse(message.text()).table);
    await page.close();
  },

  async games() {
    const rows = [];
    for (const game of GAMES) {
      const address = addressOf(game, "#demo&seed=1");
      const dense = await visit(address, framesASecond, 2);
      const both = await visit(address, async (page) => {
        const plain = await framesASecond(page);
        await slowDown(page, SLOWING);
        return [plain, Math.round(1000 / (await millisecondsBetween(page, "frame")))];
      });
      rows.push([game, both[0], dense, both[1]]);
    }
    table(["Frames a second", "1200×800", "Twice as dense", `Slowed ${SLOWING} times`], ...rows);
  },
};

makePages();
const browser = await launch();
console.log(`Chromium ${browser.version()}, ${/p5\.js v\S+/.exec(fs.readFileSync(P5, "utf8"))}\n`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[name]();
await browser.close();
