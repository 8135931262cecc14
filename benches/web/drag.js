// Dragging a number in the studio's editor: the time from each move of the pointer to its picture.

import { launch } from "../../tests/browser/rig.js";
import { ClassServer } from "../../tests/browser/server.js";
import { StudioTab } from "../../tests/browser/studio_tab.js";

const MOVES = 15;
/** The background's red is a number of `view`, and its green is one of `update`. */
const SKETCH = `use sketchcade::prelude::*;

fn view(canvas: &mut Canvas, (green, balls): &(u8, Vec<Vec2>)) {
    canvas.background(rgb(40, *green, 9));
    for ball in balls {
        canvas.circle(ball.x, ball.y, 8.0);
    }
}

fn update(game: &mut Game, (green, balls): &mut (u8, Vec<Vec2>)) {
    *green = 70;
    for ball in balls {
        ball.x = (ball.x + game.random(0.0, 3.0)) % game.width();
    }
}

fn main() {
    sketch(|_| (0, (0..50).map(|row| vec2(0.0, 30.0 + row as f32 * 6.0)).collect())).update(update).view(view).run();
}
`;

/** Runs in each frame of the page, before its own code. */
function markMovesAndPictures() {
  addEventListener("pointermove", () => performance.mark("moved"), true);
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (/** @type {ImageData} */ image) {
    Reflect.apply(putImageData, this, [image, 0, 0]);
    performance.mark("drawn");
  };
}

/** @type {(frame: Pick<import("../../tests/browser/rig.js").Page, "evaluate">, name: string) => Promise<number>} */
function lastMark(frame, name) {
  return frame.evaluate(
    (name) => performance.timeOrigin + performance.getEntriesByName(name).slice(-1)[0].startTime,
    name,
  );
}

/**
 * Gives the milliseconds of the first move, and the median of the later ones.
 * @type {(tab: StudioTab, spelling: string, colourAfter: (moves: number) => number[]) => Promise<string[]>}
 */
async function drag(tab, spelling, colourAfter) {
  const { page } = tab;
  const { x = 0, y = 0 } = (await page.locator(".draggable").getByText(spelling, { exact: true }).boundingBox()) ?? {};
  await page.mouse.move(x + 4, y + 8);
  await page.mouse.down();
  const waits = [];
  for (let moves = 1; moves <= MOVES; moves++) {
    await page.mouse.move(x + 4 + 5 * moves, y + 8);
    await tab.cornerIs(colourAfter(moves));
    waits.push((await lastMark(page.frames()[1], "drawn")) - (await lastMark(page, "moved")));
  }
  await page.mouse.up();
  const [first, ...later] = waits;
  return [first, later.sort((a, b) => a - b)[later.length >> 1]].map((wait) => wait.toFixed(0));
}

const [browser, server] = [await launch(), await new ClassServer().start()];
console.log("| ms | A number of `view`, first move | Later moves | Of `update`, first move | Later moves |");
console.log("|---|---|---|---|---|");
for (const [title, ticks] of Object.entries({ "5 seconds in": 300, "10 minutes in": 36_000 })) {
  const cells = [title];
  for (const isOfView of [true, false]) {
    const student = await server.student(`Student ${ticks} ${isOfView}`);
    await student.json("POST", "/new", { name: "balls" });
    await student.save("balls", SKETCH);
    const page = await browser.newPage({ viewport: { width: 1366, height: 700 } });
    await page.addInitScript(markMovesAndPictures);
    const [name, value] = student.cookie.split("=");
    await page.context().addCookies([{ name, value, url: server.address.origin }]);
    await page.goto(`${server.address.origin}/#balls`);
    const tab = new StudioTab(page);
    await tab.cornerIs([40, 70, 9]);
    const show = JSON.stringify({ replay: ["a run", `${ticks} end`], at: ticks, any_name: true });
    await page.evaluate((show) => frames[0].postMessage({ show }, location.origin), show);
    await tab.shows("#freeze", "Play");
    // The run is played once to get there, and that is not to be timed.
    await page.waitForTimeout(3000);
    if (isOfView) cells.push(...(await drag(tab, "40", (moves) => [40 + 5 * moves, 70, 9])));
    else cells.push(...(await drag(tab, "70", (moves) => [40, 70 + 5 * moves, 9])));
    await page.close();
  }
  console.log(`| ${cells.join(" | ")} |`);
}
await Promise.all([browser.close(), server.stop()]);
