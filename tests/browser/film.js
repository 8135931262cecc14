// Takes the frames of the docs' film, for docs/pictures/remake: a jump's ghosts bend as its number is dragged.

import path from "node:path";
import { launch } from "./rig.js";
import { ClassServer } from "./server.js";
import { StudioTab } from "./studio_tab.js";

const JUMP = "1 down Right\n26 up Right\n40 down Right\n41 tap Space\n112 up Right\n200 end";

const [browser, server] = [await launch(), await new ClassServer().start()];
const student = await server.student("Student");
await student.json("POST", "/new", { name: "jumper", after: 15 });
const page = await browser.newPage({ viewport: { width: 1140, height: 1000 } });
const [name, value] = student.cookie.split("=");
await page.context().addCookies([{ name, value, url: server.address.origin }]);
await page.goto(`${server.address.origin}/#jumper`);
const tab = new StudioTab(page);
await tab.game.locator("#canvas.shown").waitFor();
const show = JSON.stringify({ replay: ["the jump", JUMP], at: 40, any_name: true });
await page.evaluate((show) => frames[0].postMessage({ show }, location.origin), show);
await tab.shows("#freeze", "Play");

// A screenshot has no pointer, so one is drawn.
await page.evaluate(() => {
  const pointer = document.body.appendChild(document.createElement("div"));
  pointer.textContent = "⟷";
  addEventListener("pointermove", ({ clientX, clientY }) => {
    pointer.style.cssText = `position: fixed; left: ${clientX - 14}px; top: ${clientY - 4}px; font-size: 26px`;
    pointer.style.pointerEvents = "none";
  });
});
const number = page.locator(".draggable").getByText("-11.5");
await page.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTo(0, 1010));
const { x = 0, y = 0 } = (await number.boundingBox()) ?? {};
await page.mouse.move(x + 20, y + 8);
await page.mouse.down();
for (let frame = 0; frame < 48; frame++) {
  await page.mouse.move(x + 20 - 100 * Math.sin((frame / 48) * 2 * Math.PI), y + 8);
  await page.waitForTimeout(250);
  const clip = { x: 0, y: 54, width: 1140, height: 416 };
  await page.screenshot({ path: path.join(process.argv[2], `${frame}.png`), clip });
}
await Promise.all([browser.close(), server.stop()]);
